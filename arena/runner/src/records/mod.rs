//! The files of a run folder. Each format has its own types here, so that no change elsewhere can
//! alter a column or a field. `docs/reference/files.md` is the specification.

mod atomic_write;
mod checksum;
pub mod comparison;
mod csv_reader;
mod csv_writer;
pub mod difference;
mod entrant_index;
pub mod exploitation;
pub mod faults;
mod free_folder;
pub mod games;
pub mod hands;
pub mod journal;
pub mod logged_hand;
pub mod logs;
pub mod manifest;
pub mod phh;
pub mod standings;

pub use atomic_write::{copy_atomically, write_atomically};
pub(crate) use checksum::for_each_chunk;
pub use csv_reader::{Cell, CsvReader, CsvRow};
pub use csv_writer::{EscapedNames, Value, csv_of, inert, write_row};
pub use entrant_index::EntrantIndex;
pub use free_folder::{is_free, is_free_except, is_hidden};

/// A CSV file that grows game by game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunFile {
    Hands,
    Games,
    Finishes,
    Faults,
}

/// One value for each [`RunFile`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerRunFile<T>(pub [T; RunFile::ALL.len()]);

pub const BOTS_FOLDER: &str = "bots";

impl RunFile {
    pub const ALL: [RunFile; 4] = [RunFile::Hands, RunFile::Games, RunFile::Finishes, RunFile::Faults];

    pub fn file_name(self) -> &'static str {
        match self {
            RunFile::Hands => "hands.csv",
            RunFile::Games => "games.csv",
            RunFile::Finishes => "finishes.csv",
            RunFile::Faults => "faults.csv",
        }
    }

    /// The file's first line.
    pub fn header(self) -> String {
        let columns: &[&str] = match self {
            RunFile::Hands => &hands::COLUMNS,
            RunFile::Games => &games::COLUMNS,
            RunFile::Finishes => &games::FINISH_COLUMNS,
            RunFile::Faults => &faults::COLUMNS,
        };
        columns.join(",") + "\n"
    }
}

impl<T> std::ops::Index<RunFile> for PerRunFile<T> {
    type Output = T;

    fn index(&self, run_file: RunFile) -> &T {
        &self.0[run_file as usize]
    }
}

impl<T> std::ops::IndexMut<RunFile> for PerRunFile<T> {
    fn index_mut(&mut self, run_file: RunFile) -> &mut T {
        &mut self.0[run_file as usize]
    }
}

/// Where a run keeps the module with this hash, relative to its folder.
pub fn module_path(sha256: &str) -> String {
    format!("{BOTS_FOLDER}/{sha256}.wasm")
}
