//! Keeping every entered module checked under the rules that it will play by.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use holdem_runner::check::{Cancel, STACK_BYTES, summarise};
use holdem_runner::error::{Error, ErrorKind, Result};
use holdem_runner::event::BotSource;
use holdem_runner::players::Registry;
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::text::counted;

use super::{League, LeagueState, Rules};

impl League {
    /// The field's modules that have not passed a check under these rules, as versions with their files.
    pub(super) fn unchecked(
        &self,
        league_state: &LeagueState,
        rules: &Rules,
        field: &[usize],
    ) -> Result<Vec<(usize, BotSource)>> {
        let hash = rules.hash()?;
        // Schema 1 kept no checks. A bot that has played a night by these rules needs none.
        let last_night = league_state.counted_nights().next_back();
        let proven = match last_night {
            Some(night) if self.rules_of(night).hash()? == hash => night.field(),
            _ => Vec::new(),
        };
        let unchecked = field.iter().filter_map(|&id| {
            let version = &league_state.versions[id];
            let BotRecord::Wasm { sha256 } = &version.code else { return None };
            let is_checked =
                version.checked_under.as_ref().map_or_else(|| proven.contains(&id), |under| *under == hash);
            (!is_checked).then(|| (id, BotSource::Module(self.module_file(sha256))))
        });
        Ok(unchecked.collect())
    }

    /// Checks the unchecked modules, and fails with the names of any that no longer pass.
    pub(super) fn check_again(
        &self,
        league_state: &LeagueState,
        rules: &Rules,
        field: &[usize],
        registry: &Registry,
        notify: &dyn Fn(&str),
    ) -> Result<()> {
        let unchecked = self.unchecked(league_state, rules, field)?;
        if unchecked.is_empty() {
            return Ok(());
        }
        notify(&format!(
            "Checking {} again, under the current rules.",
            counted(unchecked.len() as u64, "bot")
        ));
        let mut failures = Vec::new();
        let check = |(_, bot): &(usize, BotSource), cancel: &Cancel| rules.check(bot, registry, cancel);
        on_all_cores(&unchecked, check, |&(version, _), check_result| {
            let reason = match check_result {
                Ok(check_result) if check_result.passed() => {
                    return self.change(|_| self.record_check(version, rules));
                }
                Ok(check_result) => summarise(&check_result),
                Err(error) if error.kind() == ErrorKind::Input => error.cause(),
                Err(error) => return Err(error),
            };
            failures.push(format!("{} ({reason})", league_state.bot_of(version).name));
            Ok(())
        })?;
        if failures.is_empty() {
            return Ok(());
        }
        let (state, wait) = match league_state.passed_deadline() {
            Some(_) => ("The deadline has passed, so new versions of them come too late", ""),
            None => ("Entries are still open", "or wait for new versions of these bots, "),
        };
        let problem = format_args!(
            "these entered bots fail their check under its rules: {}. {state}. To continue, change the rules \
             back, {wait}or withdraw them with `arena league withdraw`",
            failures.join(", ")
        );
        Err(Error::input(problem).in_file(&self.event_file()))
    }

    /// Records that a version passed its check under these rules. Call it in a transaction.
    pub(super) fn record_check(&self, version: usize, rules: &Rules) -> Result<()> {
        self.database.execute("INSERT OR REPLACE INTO checks VALUES (?, ?)", (version, rules.hash()?))
    }
}

/// Checks the items side by side, and gives `take` each outcome in order. If that fails, the rest are cancelled.
pub(super) fn on_all_cores<T: Sync, R: Send>(
    items: &[T],
    check: impl Fn(&T, &Cancel) -> R + Sync,
    mut take: impl FnMut(&T, R) -> Result<()>,
) -> Result<()> {
    let cancel = Cancel::default();
    let next = AtomicUsize::new(0);
    let work = |outcomes: mpsc::Sender<(usize, R)>| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index).filter(|_| !cancel.load(Ordering::Relaxed)) else { return };
            let _ = outcomes.send((index, check(item, &cancel)));
        }
    };
    thread::scope(|scope| {
        let mut start_and_take = || {
            let (sender, outcomes) = mpsc::channel();
            for _ in 0..thread::available_parallelism().map_or(1, NonZeroUsize::get).min(items.len()) {
                let sender = sender.clone();
                let started =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(sender));
                started.map_err(|cause| Error::host(format_args!("a thread could not start: {cause}")))?;
            }
            drop(sender);
            let mut early = BTreeMap::new();
            let mut due = 0;
            for (index, outcome) in outcomes {
                early.insert(index, outcome);
                while let Some(outcome) = early.remove(&due) {
                    take(&items[due], outcome)?;
                    due += 1;
                }
            }
            Ok(())
        };
        start_and_take().inspect_err(|_| cancel.store(true, Ordering::Relaxed))
    })
}
