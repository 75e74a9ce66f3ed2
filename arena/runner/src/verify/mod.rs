//! Checking records against the rules: a run against its seed, and PHH hands against their results.

mod phh;
mod run;
mod sources;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{Error, Result};
use crate::players::Registry;
use crate::records::CsvRow;
use crate::records::difference::Difference;
use crate::text::{excerpt, printable};
pub use phh::{PhhHandOutcome, check_file};
pub use run::{check_rows, check_run};
pub(crate) use sources::Sources;

/// So that memory does not grow with a log that is wrong throughout.
const MAX_LISTED: usize = 100;

/// Hears often, on the calling thread, how many hands have been checked. Its error ends the check.
pub type OnHand<'a> = &'a dyn Fn(u64) -> Result<()>;

/// A check of run folders against their seeds, or of PHH hands against the rules, as by `arena verify`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Verify {
    paths: Vec<PathBuf>,
    rerun: bool,
}

impl Verify {
    /// Each path is a run folder, a `.phh` or `.phhs` file, or a folder of those files.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), rerun: false }
    }

    /// Sets whether a run's bots also play again, to check their decisions. The default is false.
    pub fn rerun(self, rerun: bool) -> Self {
        Self { rerun, ..self }
    }

    /// Checks everything. A wrong hand is not an error: it is counted in [`Findings::failed`].
    pub fn check(self, registry: &Registry) -> Result<Findings> {
        let mut findings = Findings::default();
        self.check_into(registry, &mut findings, &|_| Ok(())).map(|()| findings)
    }

    /// After an error, `findings` has what was found before it.
    #[doc(hidden)]
    pub fn check_into(self, registry: &Registry, findings: &mut Findings, on_hand: OnHand<'_>) -> Result<()> {
        if self.paths.is_empty() {
            return Err(Error::input("there is nothing to check; give a run folder or a PHH file"));
        }
        let sources = Sources::open(&self.paths)?;
        findings.has_runs = !sources.runs.is_empty();
        sources
            .runs
            .iter()
            .try_for_each(|run| check_run(run, self.rerun.then_some(registry), findings, on_hand))?;
        sources.check_histories(findings, on_hand, |_, _, _| {})
    }
}

/// What a check has found. It serialises as `arena verify --json` prints it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// How many hands were checked.
    pub hands: u64,
    /// How many hands and other records are wrong.
    pub failed: u64,
    /// The first 100 failures.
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
    #[doc(hidden)]
    #[serde(skip)]
    pub has_runs: bool,
}

/// A record that is wrong. It displays as one line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The file or folder that holds the record.
    pub file: String,
    /// The line in that file, if there is one.
    pub line: Option<u64>,
    /// A hand's id, a PHH table's name, or what else the row is about.
    pub hand: String,
    /// What is wrong.
    #[serde(flatten)]
    pub difference: Difference,
}

#[doc(hidden)]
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

    fn fail_row<const N: usize>(&mut self, row: &CsvRow<'_, N>, hand: impl ToString, difference: Difference) {
        self.fail(row.path(), Some(row.line), hand, difference);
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
