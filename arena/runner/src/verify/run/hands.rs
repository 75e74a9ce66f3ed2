//! Checking `hands.csv`, row by row, against the director and the rules.

use holdem_engine::director::HandAssignment;
use holdem_engine::{Game, Table};
use holdem_sdk::HandId;
use holdem_sdk::host::actions_text;

use super::faults::FaultChecker;
use crate::error::Result;
use crate::play::{BotDriver, BotOutput, LogFollower};
use crate::records::hands::PlayedHand;
use crate::records::logged_hand::{Difference, HandComparer, HandsReader, play_order};
use crate::saved::{LoadedBots, SavedRun};
use crate::verify::Findings;

pub(super) struct HandChecker<'a> {
    run: &'a SavedRun,
    bots: Option<&'a LoadedBots>,
    /// `None` for a run without a log, whose hands only its bots can give.
    sheet: Option<HandsReader>,
    comparer: HandComparer<'a>,
    faults: FaultChecker<'a>,
    ran_out: bool,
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
        let sheet = run.hands_near(1)?;
        Ok(Self {
            run,
            bots,
            sheet,
            comparer: HandComparer::new(run.event()),
            faults: FaultChecker::open(run)?,
            ran_out: false,
        })
    }

    /// Whether the log ended early, after which nothing can be checked.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }

    /// Plays `game` out from the log. If all its hands pass, returns each participant's faults.
    pub fn check_game(
        &mut self,
        number: u32,
        game: &mut Game,
        findings: &mut Findings,
    ) -> Result<Option<Vec<u64>>> {
        let driver = self.bots.map(|bots| BotDriver::new(self.run.event(), &bots.field, game.participants()));
        let mut progress =
            GameCheckState { driver, faults: vec![0; game.participants().len()], is_sound: true };
        while let Some(id) = game.next_hand().map(Table::hand_id) {
            let goes_on = self.find_row(game.assignment(), findings)?
                && self.check_hand(game, &mut progress, findings)?;
            if !goes_on {
                self.skip_game(number, id, findings)?;
                return Ok(None);
            }
        }
        Ok(progress.is_sound.then_some(progress.faults))
    }

    pub fn check_end(&mut self, findings: &mut Findings) -> Result<()> {
        if let Some(row) = self.sheet.as_mut().map(HandsReader::row).transpose()?.flatten() {
            let id = row.id()?;
            findings.fail(row.path(), Some(row.line), id, Difference::new("hand_id", "no more hands", id));
        }
        self.faults.check_end(findings)
    }

    /// Moves to the row of `hand`, past any that are out of place. False if there is none.
    fn find_row(&mut self, hand: &HandAssignment, findings: &mut Findings) -> Result<bool> {
        let Some(sheet) = &mut self.sheet else { return Ok(true) };
        loop {
            let Some(row) = sheet.row()? else {
                findings.fail(
                    sheet.path(),
                    None,
                    hand.id,
                    Difference::new("hand_id", hand.id, "the end of the file"),
                );
                self.ran_out = true;
                return Ok(false);
            };
            let found = row.id()?;
            if found == hand.id {
                return Ok(true);
            }
            let (line, has_its_cards) = (row.line, row.deal_seed()? == hand.deal_seed);
            let is_later = play_order(found) > play_order(hand.id);
            let next = sheet.peek(1)?.map(|next| next.id()).transpose()?;
            let is_extra = next == Some(hand.id) || !is_later;
            // A row with the right cards in the right place is this hand's, with its id edited.
            if has_its_cards
                && next != Some(hand.id)
                && next.is_none_or(|next| play_order(next) <= play_order(found) || !is_later)
            {
                return Ok(true);
            }
            let remark = if is_extra {
                "a row is duplicated or out of order"
            } else {
                "a row is missing or out of order"
            };
            findings.fail(
                sheet.path(),
                Some(line),
                hand.id,
                Difference::new("hand_id", hand.id, format_args!("{found} ({remark})")),
            );
            if !is_extra {
                return Ok(false);
            }
            sheet.skip();
        }
    }

    /// False if the game cannot be followed past this hand.
    fn check_hand(
        &mut self,
        game: &mut Game,
        progress: &mut GameCheckState<'_>,
        findings: &mut Findings,
    ) -> Result<bool> {
        findings.hands += 1;
        let id = game.table().hand_id();
        let row = self.sheet.as_mut().map(HandsReader::row).transpose()?.flatten();
        let logged = row.map(|row| row.moves()).transpose()?;
        let (mut rerun, mut remarks) = (None, None::<Vec<BotOutput>>);
        if let (Some(driver), Some(bots)) = (&mut progress.driver, self.bots) {
            let mut follower =
                LogFollower::free(logged.as_deref(), game.assignment(), game.participants(), &bots.field)
                    .bound();
            let mut table = game.table().clone();
            driver.play(game.assignment(), &mut table, &mut follower)?;
            rerun = Some((table.moves().to_vec(), follower.parting));
            remarks = Some(follower.remarks);
        }
        let moves =
            logged.as_ref().or(rerun.as_ref().map(|(moves, _)| moves)).expect("a run has a log or is rerun");
        let retold = game.hand_mut().1.replay(moves, |_| {}).map(|()| PlayedHand::of(game));

        if let Some(row) = row {
            let decided = |(index, played)| {
                let expected = format_args!(
                    "{} as action {}, which the bot now plays",
                    actions_text(&[played]),
                    index + 1
                );
                Difference::new("actions", expected, row.actions_text())
            };
            let difference = match &retold {
                Ok(hand) => self
                    .comparer
                    .difference(&row, hand)?
                    .or(rerun.as_ref().and_then(|(_, parting)| *parting).map(decided)),
                Err(misplay) => Some(Difference::new("actions", misplay, row.actions_text())),
            };
            if let Some(difference) = difference {
                // After a failure, other stacks or seats are its consequence and no new finding.
                if !progress.is_sound
                    && ["dead_small_blind", "seats", "players", "stacks_before"].contains(&difference.field)
                {
                    return Ok(false);
                }
                findings.fail(row.path(), Some(row.line), id, difference);
                progress.is_sound = false;
            }
        }
        let Ok(hand) = retold else { return Ok(false) };
        self.sheet.iter_mut().for_each(HandsReader::skip);
        let expected = remarks.as_deref().zip(self.bots).filter(|_| progress.is_sound);
        progress.is_sound &= self.faults.check_hand(&hand, expected, &mut progress.faults, findings)?;
        Ok(true)
    }

    fn skip_game(&mut self, number: u32, from: HandId, findings: &mut Findings) -> Result<()> {
        findings.note(format!(
            "{}: game {number} cannot be followed past {from}, so the rest of it is unchecked",
            self.run.folder().display()
        ));
        if let Some(sheet) = &mut self.sheet {
            sheet.skip_through(number, |row| Some(row.id().ok()?.game()))?;
        }
        self.faults.skip_game(number)
    }
}
