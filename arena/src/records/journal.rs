//! `journal.bin`: one fixed-size entry for each finished game, written after the game's rows.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{Ledger, PerLedger};
use crate::error::{Error, Result};

pub(crate) const FILE_NAME: &str = "journal.bin";
const WORDS: usize = 7;
const ENTRY_BYTES: u64 = 8 * WORDS as u64;

/// The state of a run folder at the end of a game. The default is the state before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub game: u32,
    /// In this game and all before it.
    pub hands: u64,
    /// Zero for a file that the run does not have.
    pub lengths: PerLedger<u64>,
    /// Of all the bots' logs together.
    pub log_bytes: u64,
}

/// A journal, opened for reading. One that is absent has no entries.
pub(crate) struct Journal {
    path: PathBuf,
    file: Option<File>,
    entries: u32,
}

impl Entry {
    pub fn write(&self, out: &mut Vec<u8>) {
        let words = [self.game.into(), self.hands].into_iter().chain(self.lengths.0).chain([self.log_bytes]);
        out.extend(words.flat_map(u64::to_le_bytes));
    }

    /// Whether files of these lengths hold all that the entry counts.
    pub fn fits(&self, lengths: &PerLedger<u64>) -> bool {
        Ledger::ALL.into_iter().all(|ledger| self.lengths[ledger] <= lengths[ledger])
    }
}

impl Journal {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        match File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file))) {
            Ok((len, file)) => Ok(Self {
                path,
                file: Some(file),
                entries: (len / ENTRY_BYTES).try_into().unwrap_or(u32::MAX),
            }),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Ok(Self { path, file: None, entries: 0 })
            }
            Err(cause) => Err(Error::reading(&path, cause)),
        }
    }

    /// The entry of `game`, if it is there and whole.
    pub fn entry(&self, game: u32) -> Result<Option<Entry>> {
        let Some(mut file) = self.file.as_ref().filter(|_| (1..=self.entries).contains(&game)) else {
            return Ok(None);
        };
        let mut words = [[0; 8]; WORDS];
        let read = file
            .seek(SeekFrom::Start(len_after(game - 1)))
            .and_then(|_| file.read_exact(words.as_flattened_mut()));
        read.map_err(|cause| Error::reading(&self.path, cause))?;
        let [number, hands, lengths @ .., log_bytes] = words.map(u64::from_le_bytes);
        Ok((number == u64::from(game)).then_some(Entry {
            game,
            hands,
            lengths: PerLedger(lengths),
            log_bytes,
        }))
    }

    /// The last entry within `games` that `holds`. What holds of a game must hold of those before.
    pub fn last_where(&self, games: u32, mut holds: impl FnMut(&Entry) -> Result<bool>) -> Result<Entry> {
        let (mut found, mut last_candidate) = (Entry::default(), self.entries.min(games));
        while found.game < last_candidate {
            let game = found.game + (last_candidate - found.game).div_ceil(2);
            match self.entry(game)? {
                Some(entry) if holds(&entry)? => found = entry,
                _ => last_candidate = game - 1,
            }
        }
        Ok(found)
    }
}

/// The journal's length when it holds so many games.
pub(crate) fn len_after(games: u32) -> u64 {
    u64::from(games) * ENTRY_BYTES
}
