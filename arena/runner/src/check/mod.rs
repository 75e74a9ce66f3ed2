//! Testing one bot against edge cases, before it meets them in a real event.

mod edge_case_run;
mod edge_cases;
mod findings;
mod fuel_estimate;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cpu_time::ThreadTime;

use crate::error::{Error, Result};
use crate::event::{BotSource, BotSpec, EntrantOverrides, Event, Limits};
use crate::players::{FaultKind, Field, FuelAndMemory, Identity, LoadedBot, Loader, Registry};
pub use edge_case_run::{EdgeCaseFailure, EdgeCaseRun};
use edge_cases::{EdgeCase, TEST_OPPONENTS, edge_cases};
pub use findings::{CheckReport, describe, first_problem, report, summarise};
pub use fuel_estimate::FuelEstimate;

/// Enough for two full tables.
const OPPONENT_COUNT: usize = 17;
/// The limit on a compiled Wasm bot's check. It is CPU time, so that a busy machine fails no bot.
const CPU_LIMIT: Duration = Duration::from_secs(60);

/// For a thread that checks bots: as much as the command line checks one with.
pub const STACK_BYTES: usize = 8 << 20;

/// Set it, from any thread, to stop a check.
pub type Cancel = Arc<AtomicBool>;

pub struct CheckResult {
    pub identity: Identity,
    pub trials: Vec<EdgeCaseRun>,
    /// The edge cases left out after a timeout, since each could take the whole clock, or once time ran out.
    pub untried: Vec<&'static str>,
    pub limits: Limits,
    /// Whether a second run played as the first did. It is not tried after a fault, or without time.
    pub repeats: Option<bool>,
    /// Measured only for a Wasm bot.
    pub speed: Option<CheckCpuUsage>,
    /// Set by [`Self::estimate_fuel`].
    pub fuel_estimate: Option<FuelEstimate>,
}

/// What it took to play the edge cases once.
#[derive(Clone, Copy)]
pub struct CheckCpuUsage {
    pub cpu_time: Duration,
    pub cpu_limit: Duration,
    pub messages: u64,
    pub is_too_slow: bool,
}

/// The entrants with whom to read the event that a check is given.
pub fn with_test_opponents(bot: &BotSpec) -> EntrantOverrides {
    let opponents =
        TEST_OPPONENTS.iter().cycle().take(OPPONENT_COUNT).map(|&name| BotSource::Named(name.into()).into());
    EntrantOverrides::only([bot.clone()].into_iter().chain(opponents))
}

/// Checks a bot. Any `rules` must have been read [`with_test_opponents`]. A cancelled check is an error.
pub fn check(
    bot: &BotSpec,
    rules: Option<&Event>,
    registry: &Registry,
    cancel: &Cancel,
) -> Result<CheckResult> {
    check_within(CPU_LIMIT, bot, rules, registry, cancel)
}

fn check_within(
    cpu_limit: Duration,
    bot: &BotSpec,
    rules: Option<&Event>,
    registry: &Registry,
    cancel: &Cancel,
) -> Result<CheckResult> {
    let edge_cases = edge_cases(bot, rules)?;
    let limits = rules.map_or(Limits::DEFAULT, Event::limits);
    let mut loader = Loader::new(registry, limits).with_cancel(cancel).with_cpu_limit(cpu_limit);
    let program = loader.load(&bot.source)?.with_params(&bot.params);

    let started = ThreadTime::now().as_duration();
    let cpu_time = move || ThreadTime::now().as_duration() - started;
    let cancelled = cancel.clone();
    program.interrupt_when(move || cancelled.load(Ordering::Relaxed) || cpu_time() >= cpu_limit);

    let identity = program.identity.clone();
    let mut check_result = CheckResult {
        identity,
        trials: Vec::new(),
        untried: Vec::new(),
        limits,
        repeats: None,
        speed: None,
        fuel_estimate: None,
    };
    let mut messages = 0;
    for edge_case in &edge_cases {
        let has_timed_out = check_result.failures().any(|failure| failure.fault.kind() == FaultKind::Timeout);
        let trial = (!has_timed_out).then(|| play(edge_case, &program)).transpose()?;
        messages += trial.as_ref().map_or(0, |trial| trial.messages);
        match trial.filter(|_| !program.is_interrupted()) {
            Some(trial) => check_result.trials.push(trial),
            None => check_result.untried.push(edge_case.name),
        }
    }
    let speed =
        CheckCpuUsage { cpu_time: cpu_time(), cpu_limit, messages, is_too_slow: program.is_interrupted() };
    check_result.speed = matches!(check_result.identity, Identity::Wasm { .. }).then_some(speed);
    if check_result.passed() {
        check_result.repeats = play_again(&edge_cases, &mut check_result.trials, &program)?;
    }
    if cancel.load(Ordering::Relaxed) { Err(Error::host("the check was stopped")) } else { Ok(check_result) }
}

fn play(edge_case: &EdgeCase, program: &LoadedBot) -> Result<EdgeCaseRun> {
    EdgeCaseRun::of(edge_case, &fields_for(edge_case, program)?, u64::MAX)
}

/// A field for each of the edge case's events.
fn fields_for(edge_case: &EdgeCase, program: &LoadedBot) -> Result<Vec<Field>> {
    // The true house bots, whatever else has been registered under their names.
    let house = Registry::house();
    let mut loader = Loader::new(&house, Limits::DEFAULT);
    let field_of = |event: &Event| {
        let opponents = event.entrants()[1..].iter().map(|entrant| loader.load(&entrant.bot).map(Some));
        [Ok(Some(program.clone()))].into_iter().chain(opponents).collect::<Result<_>>().map(Field::of)
    };
    edge_case.events.iter().map(field_of).collect()
}

/// Whether the bot plays as it did, unless it now faults or the time runs out.
fn play_again(
    edge_cases: &[EdgeCase],
    trials: &mut [EdgeCaseRun],
    program: &LoadedBot,
) -> Result<Option<bool>> {
    for (edge_case, first) in edge_cases.iter().zip(trials) {
        let again = play(edge_case, program)?;
        if again.failure.is_some() || program.is_interrupted() {
            first.failure = again.failure;
            return Ok(None);
        }
        if !first.plays_like(&again) {
            return Ok(Some(false));
        }
    }
    Ok(Some(true))
}

impl CheckResult {
    /// Plays the edge cases in which the bot ran out of fuel again, to see how much would do. That can take
    /// far more time than the limits allow, so it is not part of a check.
    pub fn estimate_fuel(
        mut self,
        bot: &BotSpec,
        rules: Option<&Event>,
        registry: &Registry,
    ) -> Result<Self> {
        let ran_out = |edge_case: &EdgeCase| {
            let trial = self.trials.iter().find(|trial| trial.edge_case == edge_case.name);
            trial
                .and_then(|trial| trial.failure.as_ref())
                .is_some_and(|failure| failure.fault.kind() == FaultKind::Fuel)
        };
        let failed: Vec<EdgeCase> = edge_cases(bot, rules)?.into_iter().filter(ran_out).collect();
        if !failed.is_empty() {
            self.fuel_estimate = Some(FuelEstimate::measure(bot, &failed, self.limits, registry)?);
        }
        Ok(self)
    }

    pub fn passed(&self) -> bool {
        self.failures().next().is_none() && !self.is_too_slow()
    }

    fn is_too_slow(&self) -> bool {
        self.speed.is_some_and(|speed| speed.is_too_slow)
    }

    /// A Wasm bot's highest usage for any one message.
    pub fn peak(&self) -> Option<FuelAndMemory> {
        self.trials.iter().filter_map(|trial| trial.peak).reduce(FuelAndMemory::most_of)
    }

    fn failures(&self) -> impl Iterator<Item = &EdgeCaseFailure> {
        self.trials.iter().filter_map(|trial| trial.failure.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_rock(cpu_limit: Duration, is_cancelled: bool) -> Result<CheckResult> {
        let cancel = Arc::new(AtomicBool::new(is_cancelled));
        check_within(cpu_limit, &BotSource::Named("rock".into()).into(), None, &Registry::house(), &cancel)
    }

    #[test]
    fn a_bot_that_uses_up_the_processor_time_fails_as_too_slow() {
        let slow = check_rock(Duration::from_millis(1), false).unwrap();
        assert!(!slow.passed() && slow.untried.contains(&"unknown messages"));
        assert!(describe(&slow).contains("The bot is too slow") && summarise(&slow).contains("too slow"));
        assert_eq!(serde_json::json!(report(&slow))["too_slow"], true);

        let fast = check_rock(CPU_LIMIT, false).unwrap();
        assert!(fast.passed() && fast.untried.is_empty() && fast.repeats == Some(true));
    }

    #[test]
    fn a_cancelled_check_gives_no_verdict() {
        assert_eq!(check_rock(CPU_LIMIT, true).err().unwrap().kind(), crate::error::ErrorKind::Host);
    }
}
