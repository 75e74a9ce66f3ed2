//! `journal.bin`: one fixed-size entry for each finished game, written after the game's rows.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::PerLedger;
use crate::error::{Error, Result};

pub(crate) const FILE_NAME: &str = "journal.bin";
const ENTRY_BYTES: u64 = 48;

/// The state of a run folder at the end of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub game: u32,
    /// In this game and all before it.
    pub hands: u64,
    /// Zero for a file that the run does not have.
    pub lengths: PerLedger<u64>,
}

impl Entry {
    pub fn write(&self, out: &mut Vec<u8>) {
        out.extend(
            [self.game.into(), self.hands].into_iter().chain(self.lengths.0).flat_map(u64::to_le_bytes),
        );
    }

    fn read(file: &mut File, index: u64) -> io::Result<Self> {
        let mut words = [[0; 8]; ENTRY_BYTES as usize / 8];
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(words.as_flattened_mut())?;
        let [game, hands, lengths @ ..] = words.map(u64::from_le_bytes);
        Ok(Self { game: game.try_into().map_err(io::Error::other)?, hands, lengths: PerLedger(lengths) })
    }
}

/// The journal's length when it holds so many games.
pub(crate) fn len_after(games: u32) -> u64 {
    u64::from(games) * ENTRY_BYTES
}

/// The last whole entry, if any game has finished.
pub(crate) fn last_entry(folder: &Path) -> Result<Option<Entry>> {
    let path = folder.join(FILE_NAME);
    let read = || {
        let mut file = File::open(&path)?;
        let count = file.metadata()?.len() / ENTRY_BYTES;
        count.checked_sub(1).map(|index| Entry::read(&mut file, index)).transpose()
    };
    read().map_err(|cause| Error::reading(&path, cause))
}
