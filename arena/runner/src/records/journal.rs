//! `journal.bin`: one fixed-size entry for each finished game, written after the game's rows.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{PerRunFile, RunFile};
use crate::error::{Error, Result};

pub const FILE_NAME: &str = "journal.bin";
const WORDS: usize = 12;
const ENTRY_BYTES: u64 = 8 * WORDS as u64;

/// The state of a run folder at the end of a game. The default is the state before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Counted from the folder's first game, which in a shard may not be the run's.
    pub game: u32,
    /// In this game and all before it.
    pub hands: u64,
    /// Zero for a file that the run does not have.
    pub lengths: PerRunFile<u64>,
    /// Of all the bots' logs together.
    pub log_bytes: u64,
    /// The CRC-32 of each file up to its length.
    pub checksums: PerRunFile<u32>,
    /// The manifest's.
    pub fingerprint: u32,
}

/// A journal, opened for reading. One that is absent has no entries.
pub struct Journal {
    path: PathBuf,
    file: Option<File>,
    entries: u32,
}

impl Entry {
    pub fn write(&self, out: &mut Vec<u8>) {
        let words = [self.game.into(), self.hands].into_iter().chain(self.lengths.0).chain([self.log_bytes]);
        let words = words.chain(self.checksums.0.map(u64::from)).chain([self.fingerprint.into()]);
        out.extend(words.flat_map(u64::to_le_bytes));
    }

    /// Counts `rows` as added to a file.
    pub fn append(&mut self, run_file: RunFile, rows: &[u8]) {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.checksums[run_file]);
        checksum.update(rows);
        self.checksums[run_file] = checksum.finalize();
        self.lengths[run_file] += rows.len() as u64;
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
        let [number, hands, rest @ .., fingerprint] = words.map(u64::from_le_bytes);
        let entry = Entry {
            game,
            hands,
            lengths: PerRunFile(std::array::from_fn(|run_file| rest[run_file])),
            log_bytes: rest[4],
            checksums: PerRunFile(std::array::from_fn(|run_file| rest[5 + run_file] as u32)),
            fingerprint: fingerprint as u32,
        };
        Ok((number == u64::from(game)).then_some(entry))
    }

    /// How many of the first `games` have all their rows within files of these `lengths`.
    pub fn games_within(&self, games: u32, lengths: &PerRunFile<u64>) -> Result<u32> {
        let (mut found, mut last_candidate) = (0, self.entries.min(games));
        while found < last_candidate {
            let game = found + (last_candidate - found).div_ceil(2);
            match self.entry(game)? {
                Some(entry)
                    if RunFile::ALL
                        .into_iter()
                        .all(|run_file| entry.lengths[run_file] <= lengths[run_file]) =>
                {
                    found = game
                }
                _ => last_candidate = game - 1,
            }
        }
        Ok(found)
    }

    pub fn games(&self) -> u32 {
        self.entries
    }

    /// How long ago it was last written, if the file system can tell.
    pub fn age(&self) -> Option<Duration> {
        self.file.as_ref()?.metadata().ok()?.modified().ok()?.elapsed().ok()
    }
}

/// The journal's length when it holds so many games.
pub(crate) fn len_after(games: u32) -> u64 {
    u64::from(games) * ENTRY_BYTES
}
