//! The files of a run folder. Each format has its own types here, so that no change elsewhere can
//! alter a column or a field. `docs/files.md` is the specification.

pub mod comparison;
pub mod faults;
mod free_folder;
pub mod games;
pub mod hands;
pub mod journal;
pub mod logged_hand;
pub mod logs;
pub mod manifest;
pub mod phh;
mod rows;
mod sheet;
pub mod standings;
mod whole_file;

pub use free_folder::{is_free, is_free_except, is_hidden};
pub use rows::{Names, Value, write_row};
pub use sheet::{Cell, Sheet, SheetRow};
pub use whole_file::{copy_whole, write_whole};

/// A CSV file that grows game by game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ledger {
    Hands,
    Games,
    Finishes,
    Faults,
}

/// One value for each [`Ledger`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerLedger<T>(pub [T; Ledger::ALL.len()]);

pub const BOTS_FOLDER: &str = "bots";

impl Ledger {
    pub const ALL: [Ledger; 4] = [Ledger::Hands, Ledger::Games, Ledger::Finishes, Ledger::Faults];

    pub fn file_name(self) -> &'static str {
        match self {
            Ledger::Hands => "hands.csv",
            Ledger::Games => "games.csv",
            Ledger::Finishes => "finishes.csv",
            Ledger::Faults => "faults.csv",
        }
    }

    fn columns(self) -> &'static [&'static str] {
        match self {
            Ledger::Hands => &hands::COLUMNS,
            Ledger::Games => &games::COLUMNS,
            Ledger::Finishes => &games::FINISH_COLUMNS,
            Ledger::Faults => &faults::COLUMNS,
        }
    }
}

impl<T> std::ops::Index<Ledger> for PerLedger<T> {
    type Output = T;

    fn index(&self, ledger: Ledger) -> &T {
        &self.0[ledger as usize]
    }
}

impl<T> std::ops::IndexMut<Ledger> for PerLedger<T> {
    fn index_mut(&mut self, ledger: Ledger) -> &mut T {
        &mut self.0[ledger as usize]
    }
}

/// Where a run keeps the module with this hash, relative to its folder.
pub fn module_path(sha256: &str) -> String {
    format!("{BOTS_FOLDER}/{sha256}.wasm")
}
