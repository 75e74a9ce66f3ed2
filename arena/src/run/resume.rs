//! Taking up an incomplete run from its last whole game.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::num::NonZeroUsize;
use std::path::Path;

use super::{Cast, Claim, Run, SavedRun, Session};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::players::Registry;
use crate::records::journal::{Entry, Journal};
use crate::records::{Ledger, logs};

pub(crate) enum Resumption {
    /// With its number of hands, if it still has its journal.
    Complete {
        hands: Option<u64>,
    },
    Ready(Box<Session>, Claim),
}

/// Prepares to go on with the run in `folder`. Nothing is changed until the session plays.
pub(crate) fn resume(folder: &Path, registry: &Registry, jobs: Option<NonZeroUsize>) -> Result<Resumption> {
    // A complete run is not claimed, so it may be read-only. Another is read again under the lock,
    // since its writer may have finished in between.
    let claim = (!SavedRun::open(folder)?.manifest().complete).then(|| Claim::again(folder)).transpose()?;
    let run = SavedRun::open(folder)?;
    let Some(claim) = claim.filter(|_| !run.manifest().complete) else {
        return Ok(Resumption::Complete {
            hands: Journal::open(folder)?.entry(run.games())?.map(|entry| entry.hands),
        });
    };
    let Cast { field, absent } = Cast::load(&run, registry, |_| true)?;
    if let Some((&entrant, reason)) = absent.first_key_value() {
        let name = &run.event().entrants()[entrant].name;
        return Err(Error::input(format_args!(
            "cannot be resumed, since {name} would play differently: {reason}"
        ))
        .in_file(folder));
    }
    let (event, seed, manifest) = (run.event().clone(), run.seed().clone(), run.manifest().clone());
    let session = Session { event, seed, field, manifest, start: last_whole_game(&run)?, jobs };
    Ok(Resumption::Ready(Box::new(session), claim))
}

impl SavedRun {
    /// Whether `event`, with the bots that it names today, is the one that this run plays.
    pub fn plays(&self, event: Event, registry: &Registry) -> Result<bool> {
        let given = Run::new(event).seed(self.seed().as_str()).prepare(registry)?.manifest;
        Ok(given.event.plays_like(&self.manifest().event))
    }
}

/// The last game whose rows and log lines are all there, however the files were cut.
fn last_whole_game(run: &SavedRun) -> Result<Entry> {
    let ledgers = Ledger::ALL.into_iter().filter(|&ledger| run.manifest().has(ledger));
    if let Some(touched) = ledgers.clone().find(|&ledger| !run.has_own_header(ledger)) {
        let problem =
            "was saved again by another program, so the run cannot go on from it; put the original back";
        return Err(Error::input(problem).in_file(&run.path_of(touched)));
    }
    let log_bytes = log_bytes_by_game(run)?;
    Journal::open(run.folder())?.last_where(run.games(), |entry| {
        let has_logs = log_bytes.range(..=entry.game).map(|(_, bytes)| bytes).sum::<u64>() == entry.log_bytes;
        // After a power cut a file can have its length but end in zeros.
        Ok(has_logs && ledgers.clone().all(|ledger| ends_a_line(&run.path_of(ledger), entry.lengths[ledger])))
    })
}

fn log_bytes_by_game(run: &SavedRun) -> Result<BTreeMap<u32, u64>> {
    let mut bytes = BTreeMap::new();
    for (index, entrant) in run.event().entrants().iter().enumerate() {
        for (hand, _, len) in logs::lines(&logs::read(&logs::path(run.folder(), index, &entrant.name))?) {
            *bytes.entry(hand.game()).or_default() += len as u64;
        }
    }
    Ok(bytes)
}

fn ends_a_line(path: &Path, len: u64) -> bool {
    let mut last = [0];
    let read = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(len.saturating_sub(1))).and_then(|_| file.read_exact(&mut last))
    });
    read.is_ok() && last == *b"\n"
}
