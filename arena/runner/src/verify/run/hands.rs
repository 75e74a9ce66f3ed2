//! Checking `hands.csv`, row by row, against the director and the rules.

use holdem_engine::{Game, Table};
use holdem_sdk::HandId;
use holdem_sdk::host::actions_text;

use super::faults::FaultChecker;
use super::totals::GameResult;
use crate::error::Result;
use crate::play::{BotDriver, LogFollower};
use crate::records::difference::{Difference, HandComparer};
use crate::records::hands::PlayedHand;
use crate::records::{RunFile, manifest};
use crate::saved::game_ranges::GameRange;
use crate::saved::{HandLog, LoadedBots, SavedRun};
use crate::verify::{Findings, OnHand};

pub(super) struct HandChecker<'a> {
    run: &'a SavedRun,
    bots: Option<&'a LoadedBots>,
    /// `None` for a run without a log, whose hands only its bots can give.
    log: Option<HandLog<'a>>,
    comparer: HandComparer<'a>,
    faults: FaultChecker<'a>,
    /// Whether the log ended early, after which nothing can be checked.
    pub ran_out: bool,
}

/// What is known within one game.
struct GameCheckState<'a> {
    driver: Option<BotDriver<'a>>,
    /// By participant.
    faults: Vec<u64>,
    /// False once a hand has failed, which puts the game's totals in doubt.
    is_sound: bool,
}

impl<'a> HandChecker<'a> {
    pub fn open(run: &'a SavedRun, bots: Option<&'a LoadedBots>) -> Result<Self> {
        Ok(Self {
            run,
            bots,
            log: HandLog::open(run, 1)?,
            comparer: HandComparer::new(run.event()),
            faults: FaultChecker::open(run)?,
            ran_out: false,
        })
    }

    /// Plays `game` out from the log. If all its hands pass, returns its result.
    pub fn check_game(
        &mut self,
        number: u32,
        game: &mut Game,
        findings: &mut Findings,
        on_hand: OnHand<'_>,
    ) -> Result<Option<GameResult>> {
        let driver = self.bots.map(|bots| BotDriver::new(self.run.event(), &bots.field, game.participants()));
        let mut progress =
            GameCheckState { driver, faults: vec![0; game.participants().len()], is_sound: true };
        while let Some(id) = game.next_hand().map(Table::hand_id) {
            if !self.check_hand(game, &mut progress, findings)? {
                self.skip_game(number, id, findings)?;
                return Ok(None);
            }
            on_hand(findings.hands)?;
        }
        Ok(progress.is_sound.then(|| {
            self.check_last_hand(number, game, findings);
            GameResult::of(number, game, &progress.faults)
        }))
    }

    pub fn seek(&mut self, range: &GameRange) -> Result<()> {
        self.log.iter_mut().try_for_each(|log| log.seek(range))?;
        self.faults.seek(range)
    }

    pub fn ends_at(&mut self, range: &GameRange) -> Result<bool> {
        Ok(self.log.as_mut().map_or(Ok(true), |log| log.ends_at(range))? && self.faults.ends_at(range)?)
    }

    pub fn check_end(&mut self, findings: &mut Findings) -> Result<()> {
        if let Some(row) = self.log.as_mut().map(HandLog::next_row).transpose()?.flatten() {
            let id = row.id()?;
            findings.fail_row(&row, id, Difference::new("hand_id", "no more hands", id));
        }
        self.faults.check_end(findings)
    }

    /// False if the game cannot be followed past this hand.
    fn check_hand(
        &mut self,
        game: &mut Game,
        progress: &mut GameCheckState<'_>,
        findings: &mut Findings,
    ) -> Result<bool> {
        let id = game.table().hand_id();
        let misplaced = |line: Option<u64>, difference| {
            self.ran_out = line.is_none();
            findings.fail(&self.run.path_of(RunFile::Hands), line, id, difference);
            Ok(())
        };
        let row = match self.log.as_mut().map(|log| log.row_of(game.assignment(), misplaced)).transpose()? {
            Some(None) => return Ok(false),
            row => row.flatten(),
        };
        findings.hands += 1;
        let logged = row.map(|row| row.moves()).transpose()?;
        let mut rerun = None;
        if let (Some(driver), Some(bots)) = (&mut progress.driver, self.bots) {
            let mut follower = LogFollower::new(logged.as_deref(), game, &bots.field, true);
            let mut table = game.table().clone();
            driver.play(game.assignment(), &mut table, &mut follower)?;
            rerun = Some((table.moves().to_vec(), follower));
        }
        let moves =
            logged.as_ref().or(rerun.as_ref().map(|(moves, _)| moves)).expect("a run has a log or is rerun");
        let replayed = game.hand_mut().1.replay(moves, |_| {}).map(|()| PlayedHand::of(game));

        if let Some(row) = row {
            let decided = |(index, played)| {
                let expected = format_args!(
                    "{} as action {}, which the bot now plays",
                    actions_text(&[played]),
                    index + 1
                );
                Difference::new("actions", expected, row.actions_text())
            };
            let difference = match &replayed {
                Ok(hand) => self
                    .comparer
                    .difference(&row, hand)?
                    .or(rerun.as_ref().and_then(|(_, follower)| follower.parting).map(decided)),
                Err(misplay) => Some(Difference::new("actions", misplay, row.actions_text())),
            };
            if let Some(difference) = difference {
                // After a failure, other stacks or seats are its consequence and no new finding.
                if !progress.is_sound
                    && ["dead_small_blind", "seats", "players", "stacks_before"].contains(&difference.field)
                {
                    return Ok(false);
                }
                findings.fail_row(&row, id, difference);
                progress.is_sound = false;
            }
        }
        let Ok(hand) = replayed else { return Ok(false) };
        let remarks = rerun.as_ref().map(|(_, follower)| &follower.remarks[..]);
        let expected = remarks.zip(self.bots).filter(|_| progress.is_sound);
        progress.is_sound &= self.faults.check_hand(&hand, expected, &mut progress.faults, findings)?;
        Ok(true)
    }

    /// A `last_hand` must be what ended its game.
    fn check_last_hand(&self, number: u32, game: &Game, findings: &mut Findings) {
        let Some(hand) = self.run.manifest().ended_with().filter(|hand| hand.game() == number) else {
            return;
        };
        if game.director().cut_short_at() != Some(hand.round()) {
            let difference = Difference::new("last_hand", "null, since the game was played to its end", hand);
            findings.fail(&self.run.folder().join(manifest::FILE_NAME), None, "the run", difference);
        }
    }

    fn skip_game(&mut self, number: u32, from: HandId, findings: &mut Findings) -> Result<()> {
        findings.note(format!(
            "{}: game {number} cannot be followed past {from}, so the rest of it is unchecked",
            self.run.folder().display()
        ));
        self.log.iter_mut().try_for_each(|log| log.skip_through(number))?;
        self.faults.skip_game(number)
    }
}
