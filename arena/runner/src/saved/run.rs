//! A run folder, opened for reading.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use holdem_engine::director::GameSchedule;
use holdem_engine::seeds::RunSeed;
use holdem_engine::stats::{Scoreboard, Standings};
use holdem_sdk::HandId;

use super::scoring;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::records::journal::Journal;
use crate::records::manifest::{self, Manifest, PLAY_VERSION};
use crate::records::{CsvReader, EntrantIndex, PerRunFile, RunFile, faults, games};

pub struct SavedRun {
    folder: PathBuf,
    manifest: Manifest,
    event: Event,
    entrant_index: EntrantIndex,
    seed: RunSeed,
    /// How many whole games it holds. In an incomplete run, anything may follow their rows.
    games: u32,
}

impl SavedRun {
    /// Refuses a shard, whose games do not start at 1 and are no result by themselves.
    pub fn open(folder: &Path) -> Result<Self> {
        let run = Self::open_run_or_shard(folder)?;
        let Some(shard) = run.manifest.shard else { return Ok(run) };
        let problem = format_args!(
            "is shard {shard} of a run; join the shards first with `arena merge SHARD... --out DIR`"
        );
        Err(Error::input(problem).in_file(folder))
    }

    /// Only for resuming and merging: nothing here reads a shard's rows.
    pub fn open_run_or_shard(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        let event = manifest.checked_event(folder)?;
        let seed = RunSeed::new(&manifest.seed)
            .map_err(|cause| Error::input(cause).in_file(&folder.join(manifest::FILE_NAME)))?;
        Self::new(folder, manifest, event, seed)
    }

    pub(crate) fn new(folder: &Path, manifest: Manifest, event: Event, seed: RunSeed) -> Result<Self> {
        let (games, entrant_index) = (manifest.games_due(), EntrantIndex::of(&event));
        let mut run = Self { folder: folder.to_owned(), manifest, event, entrant_index, seed, games };
        if !run.manifest.complete {
            run.games = Journal::open(folder)?.games_within(run.games, &run.lengths())?;
        }
        Ok(run)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn event(&self) -> &Event {
        &self.event
    }

    pub fn entrant_index(&self) -> &EntrantIndex {
        &self.entrant_index
    }

    pub fn seed(&self) -> &RunSeed {
        &self.seed
    }

    /// How many whole games the folder holds.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// How many hands those games have, if the journal is there to say.
    pub fn hands(&self) -> Result<Option<u64>> {
        Ok(Journal::open(&self.folder)?.entry(self.games)?.map(|last| last.hands))
    }

    /// For working the run's games out again from its seed.
    pub fn schedule(&self) -> Result<GameSchedule<'_>> {
        if self.manifest.play_version > PLAY_VERSION {
            let problem = format_args!(
                "was played by a newer arena ({}), whose deals this one cannot work out",
                self.manifest.arena_version
            );
            return Err(Error::input(problem).in_file(&self.folder));
        }
        Ok(GameSchedule::new(self.event.config(), &self.seed).ending_with(self.manifest.ended_with()))
    }

    pub fn path_of(&self, run_file: RunFile) -> PathBuf {
        self.folder.join(run_file.file_name())
    }

    /// Opens a file at the rows of `game` if the journal can say where they are, else at its top.
    pub fn reader_near<const N: usize>(
        &self,
        run_file: RunFile,
        columns: [&'static str; N],
        game: u32,
    ) -> Result<CsvReader<N>> {
        let mut sheet =
            CsvReader::open(&self.path_of(run_file), columns)?.with_torn_end(!self.manifest.complete);
        let journal = Journal::open(&self.folder)?;
        if let (Some(before), Some(last)) = (journal.entry(game - 1)?, journal.entry(self.games)?) {
            let same_length = !self.manifest.complete || last.lengths[run_file] == self.lengths()[run_file];
            if same_length && self.has_own_header(run_file) {
                sheet.seek(before.lengths[run_file], before.hands)?;
            }
        }
        Ok(sheet)
    }

    /// Reads the rows of `games.csv`, in any order, and checks that none is missing.
    pub fn each_game_row(&self, visit: impl FnMut(games::GameRow)) -> Result<()> {
        if self.games == 0 {
            return Ok(());
        }
        games::read(&self.folder, &self.event, &self.entrant_index, self.games, &self.manifest, visit)
    }

    /// Shows `visit` the entrant, the hand, the kind and the detail of each fault in these games.
    pub fn each_fault(
        &self,
        games: RangeInclusive<u32>,
        mut visit: impl FnMut(usize, HandId, &str, &str),
    ) -> Result<()> {
        if games.is_empty() {
            return Ok(());
        }
        let mut sheet = self.reader_near(RunFile::Faults, faults::COLUMNS, *games.start())?;
        while let Some([hand, player, kind, detail]) = sheet.row()?.map(|row| row.cells()) {
            match hand.hand_id() {
                Ok(id) if id.game() < *games.start() => {}
                Ok(id) if id.game() <= *games.end() => {
                    visit(self.entrant_index.find(player)?, id, kind.text(), detail.text())
                }
                Err(error) if self.manifest.complete => return Err(error),
                _ => break,
            }
            sheet.skip();
        }
        Ok(())
    }

    pub fn standings(&self) -> Result<Standings> {
        let mut board = Scoreboard::new(scoring::measure(&self.event));
        self.add_to(&mut board)?;
        Ok(board.into_standings())
    }

    pub(crate) fn add_to(&self, board: &mut Scoreboard) -> Result<()> {
        self.event.entrants().iter().for_each(|entrant| board.enter(&entrant.name));
        self.each_game_row(|row| scoring::tally_row(&self.event, &row, board))?;
        board.close_pairs();
        Ok(())
    }

    /// Zero for a file that is absent.
    pub(crate) fn lengths(&self) -> PerRunFile<u64> {
        PerRunFile(
            RunFile::ALL.map(|run_file| self.path_of(run_file).metadata().map_or(0, |file| file.len())),
        )
    }

    /// Whether the file, as far as it goes, starts as the arena started it.
    pub(crate) fn has_own_header(&self, run_file: RunFile) -> bool {
        let (header, mut start) = (run_file.header(), Vec::new());
        // A file that cannot be read has no other header, and fails where it is needed.
        let _ = File::open(self.path_of(run_file))
            .and_then(|file| file.take(header.len() as u64).read_to_end(&mut start));
        header.as_bytes().starts_with(&start)
    }
}
