//! A run folder, opened for reading.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::event::{Event, GameRules};
use crate::records::manifest::Manifest;
use crate::records::{Ledger, games, journal};
use crate::stats::{Measure, Sample, Scoreboard, Standings};

pub(crate) struct SavedRun {
    folder: PathBuf,
    manifest: Manifest,
    event: Event,
    /// For an incomplete run: its last whole game, beyond which the files may hold anything.
    cut_off: Option<journal::Entry>,
}

impl Standings {
    /// Works out the standings of the run in `folder`. If the run is incomplete, they cover the
    /// games that were finished.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        SavedRun::open(folder.as_ref())?.standings()
    }
}

impl SavedRun {
    pub fn open(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        let event = manifest.checked_event(folder)?;
        Self::new(folder, manifest, event)
    }

    pub(super) fn new(folder: &Path, manifest: Manifest, event: Event) -> Result<Self> {
        let cut_off =
            if manifest.complete { None } else { Some(journal::last_entry(folder)?.unwrap_or_default()) };
        Ok(Self { folder: folder.to_owned(), manifest, event, cut_off })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// How many whole games the folder holds.
    pub fn games(&self) -> u32 {
        self.cut_off.map_or(self.manifest.games_played, |entry| entry.game)
    }

    pub fn standings(&self) -> Result<Standings> {
        pooled_standings(std::slice::from_ref(self))
    }

    fn measure(&self) -> Measure {
        match self.event.rules() {
            GameRules::Tournament(rules) => {
                let prizes = (1..=self.event.entrants().len()).map(|place| rules.payout(place));
                Measure::MeanPrize {
                    least: prizes.clone().min().unwrap_or_default(),
                    most: prizes.max().unwrap_or_default(),
                }
            }
            GameRules::Cash(_) => Measure::BigBlindsPer100,
        }
    }

    fn add_to(&self, board: &mut Scoreboard) -> Result<()> {
        let entrants = self.event.entrants();
        entrants.iter().for_each(|entrant| board.enter(&entrant.name));
        if self.games() == 0 {
            return Ok(());
        }
        let len = self.cut_off.map(|entry| entry.lengths[Ledger::Games]);
        games::read(&self.folder, &self.event, self.games(), len, |row| {
            let sample = match self.event.rules() {
                GameRules::Tournament(_) => Sample::of_prize(row.prize_micros),
                GameRules::Cash(rules) => Sample::of_winnings(row.net, rules.level.big_blind.0, row.hands),
            };
            board.add(&entrants[row.entrant].name, sample, row.hands, row.faults);
        })
    }

    /// Whether the two runs' first games are the very same games.
    fn repeats(&self, other: &SavedRun) -> bool {
        let (mine, theirs) = (&self.manifest, &other.manifest);
        mine.seed == theirs.seed && mine.entrants == theirs.entrants && mine.event.plays_like(&theirs.event)
    }
}

/// The standings over the games of all `runs`, of which there is at least one. Players go by name.
pub(crate) fn pooled_standings(runs: &[SavedRun]) -> Result<Standings> {
    let mut measure = runs[0].measure();
    for (index, run) in runs.iter().enumerate() {
        let clash = |other: &SavedRun, problem: &str| {
            Error::input(format_args!("{} and {} {problem}", other.folder.display(), run.folder.display()))
        };
        let mixed = || clash(&runs[0], "are a tournament and a cash game, whose scores cannot be pooled");
        measure = measure.joined(run.measure()).ok_or_else(mixed)?;
        if let Some(twin) = runs[..index].iter().find(|earlier| earlier.repeats(run)) {
            return Err(clash(
                twin,
                "hold the same games, and counting them twice would overstate what is known",
            ));
        }
    }
    let mut board = Scoreboard::new(measure);
    runs.iter().try_for_each(|run| run.add_to(&mut board))?;
    Ok(board.standings())
}
