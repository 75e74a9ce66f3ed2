//! Checking records against the rules: a run against its seed, and PHH hands against their results.

mod phh;
mod run;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use crate::records::logged_hand::Difference;
use crate::text::{excerpt, printable};
pub use phh::{PhhResult, check_file};
pub use run::{check_rows, check_run};

/// So that memory does not grow with a log that is wrong throughout.
const MAX_LISTED: usize = 100;

/// What checking has found so far.
#[derive(Debug, Default, Serialize)]
pub struct Findings {
    /// How many hands were checked.
    pub hands: u64,
    pub failed: u64,
    /// The first failures.
    pub failures: Vec<Failure>,
    /// PHH hands that passed because a rake explains them.
    pub raked: u64,
    /// PHH hands that stop before their end.
    pub unfinished: u64,
    /// PHH hands whose showdown has unknown cards, so that the winner cannot be checked.
    pub unknown_cards: u64,
    /// PHH hands that passed only under a rule of PokerKit's, by the rule's name.
    pub other_rules: BTreeMap<&'static str, u64>,
    /// PHH hands of other games than Texas Hold'em.
    pub other_variants: u64,
    /// Runs that hold only some of their games.
    pub incomplete_runs: u64,
    /// Entrants whose decisions a rerun had to take from the log.
    pub not_rerun: u64,
    /// What could not be checked, and why.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Failure {
    pub file: String,
    pub line: Option<u64>,
    /// A hand's id, a PHH table's name, or what else the row is about.
    pub hand: String,
    #[serde(flatten)]
    pub difference: Difference,
}

impl Findings {
    pub fn fail(&mut self, file: &Path, line: Option<u64>, hand: impl ToString, difference: Difference) {
        self.failed += 1;
        if self.failures.len() < MAX_LISTED {
            self.failures.push(Failure {
                file: file.display().to_string(),
                line,
                hand: hand.to_string(),
                difference,
            });
        }
    }

    pub fn note(&mut self, note: String) {
        if self.notes.len() < MAX_LISTED {
            self.notes.push(note);
        }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        formatter.write_str(&printable(&format!(
            "{}{line}: {}: {}",
            self.file,
            excerpt(&self.hand),
            self.difference
        )))
    }
}
