//! `faults.csv`, by entrant.

use std::collections::BTreeMap;

use holdem_runner::error::Result;
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{cut, printable};
use holdem_sdk::HandId;
use serde::Serialize;

const EXAMPLES_OF_A_KIND: u64 = 3;
/// More than the arena writes, so only an edited file has kinds left out.
const MAX_KINDS: usize = 12;

#[derive(Clone, Default)]
pub struct Faults {
    pub by_kind: BTreeMap<String, u64>,
    /// The first few of each kind, in the order of play.
    pub examples: Vec<LoggedFault>,
}

#[derive(Clone, Serialize)]
pub struct LoggedFault {
    #[serde(rename = "hand_id", serialize_with = "as_text")]
    pub hand: HandId,
    pub kind: String,
    pub detail: String,
}

/// The faults of the entrants in the first `profiled` slots.
pub(super) fn summaries(run: &SavedRun, slots: &[usize], profiled: usize) -> Result<Vec<Faults>> {
    let mut summaries = vec![Faults::default(); profiled];
    run.each_fault(1..=run.games(), |entrant, hand, kind, detail| {
        let Some(Faults { by_kind, examples }) = summaries.get_mut(slots[entrant]) else { return };
        if by_kind.len() < MAX_KINDS && !by_kind.contains_key(kind) {
            by_kind.insert(kind.to_owned(), 0);
        }
        let Some(count) = by_kind.get_mut(kind) else { return };
        *count += 1;
        if *count <= EXAMPLES_OF_A_KIND {
            examples.push(LoggedFault::new(hand, kind, &cut(detail, 300)));
        }
    })?;
    Ok(summaries)
}

/// An entrant's first faults, up to `limit`.
pub(crate) fn faults_of(run: &SavedRun, entrant: usize, limit: usize) -> Result<Vec<LoggedFault>> {
    let mut found = Vec::new();
    run.each_fault(1..=run.games(), |whose, hand, kind, detail| {
        found.extend((whose == entrant && found.len() < limit).then(|| LoggedFault::new(hand, kind, detail)));
    })?;
    Ok(found)
}

impl LoggedFault {
    fn new(hand: HandId, kind: &str, detail: &str) -> Self {
        Self { hand, kind: kind.to_owned(), detail: printable(detail).into_owned() }
    }
}

fn as_text<S: serde::Serializer>(hand: &HandId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(hand)
}
