//! What a check found, as JSON and in words.

use serde::Serialize;

use super::{CheckCpuUsage, CheckResult, EdgeCaseFailure, EdgeCaseRun, FuelEstimate};
use crate::players::FaultKind;
use crate::text::{counted, cut, grouped, printable};

const MAX_SHOWN_CHARS: usize = 1_500;
/// A bot that comes this near to a limit is likely to pass it in a longer game.
const NEAR_PERCENT: u64 = 80;

#[derive(Serialize)]
pub struct CheckReport<'a> {
    passed: bool,
    corners: Vec<EdgeCaseReport<'a>>,
    untried: &'a [&'a str],
    peak_fuel: Option<u64>,
    fuel_limit: u64,
    fuel_needed: Option<FuelEstimate>,
    peak_memory_bytes: Option<u64>,
    memory_limit_bytes: u64,
    repeats: Option<bool>,
    cpu_seconds: Option<f64>,
    too_slow: bool,
}

#[derive(Serialize)]
struct EdgeCaseReport<'a> {
    name: &'a str,
    passed: bool,
    decisions: u32,
    fault: Option<FaultReport<'a>>,
    same_cause_as: Option<&'a str>,
}

#[derive(Serialize)]
struct FaultReport<'a> {
    kind: &'a str,
    detail: &'a str,
    message: Option<&'a str>,
    reply: Option<&'a str>,
    legal: Option<&'a str>,
    log: &'a [String],
}

pub fn report(check_result: &CheckResult) -> CheckReport<'_> {
    let corners = check_result.trials.iter().map(|trial| EdgeCaseReport {
        name: trial.edge_case,
        passed: trial.failure.is_none(),
        decisions: trial.decisions,
        fault: trial.failure.as_ref().map(FaultReport::of),
        same_cause_as: earlier_with_same_cause(check_result, trial),
    });
    CheckReport {
        passed: check_result.passed(),
        corners: corners.collect(),
        untried: &check_result.untried,
        peak_fuel: check_result.peak().map(|peak| peak.fuel),
        fuel_limit: check_result.limits.fuel,
        fuel_needed: check_result.fuel_estimate,
        peak_memory_bytes: check_result.peak().map(|peak| peak.memory_bytes),
        memory_limit_bytes: check_result.limits.memory_mb << 20,
        repeats: check_result.repeats,
        cpu_seconds: check_result.speed.map(|speed| speed.cpu_time.as_secs_f64()),
        too_slow: check_result.is_too_slow(),
    }
}

/// The first edge case that failed as `trial` did, unless that is its own.
fn earlier_with_same_cause(check_result: &CheckResult, trial: &EdgeCaseRun) -> Option<&'static str> {
    let failure = trial.failure.as_ref()?;
    let is_alike =
        |other: &&EdgeCaseRun| other.failure.as_ref().is_some_and(|other| other.has_same_cause(failure));
    check_result
        .trials
        .iter()
        .find(is_alike)
        .map(|first| first.edge_case)
        .filter(|&first| first != trial.edge_case)
}

fn ran_out(trial: &EdgeCaseRun, limits: &[FaultKind]) -> bool {
    trial.failure.as_ref().is_some_and(|failure| limits.contains(&failure.fault.kind()))
}

impl<'a> FaultReport<'a> {
    fn of(EdgeCaseFailure { fault, exchange, legal, log }: &'a EdgeCaseFailure) -> Self {
        Self {
            kind: fault.kind().as_str(),
            detail: fault.detail(),
            message: exchange.as_ref().map(|exchange| &*exchange.message),
            reply: exchange.as_ref().and_then(|exchange| exchange.reply.as_deref()),
            legal: legal.as_deref(),
            log,
        }
    }

    fn lines(&self) -> Vec<String> {
        let reply = self.reply.or(self.legal.map(|_| "none"));
        let parts = [
            ("Fault", Some(self.detail)),
            ("Message", self.message),
            ("Reply", reply),
            ("Legal", self.legal),
        ];
        let output = self.log.iter().enumerate();
        parts
            .into_iter()
            .filter_map(|(label, text)| Some((label, text?)))
            .chain(output.map(|(index, line)| (if index == 0 { "Output" } else { "" }, &**line)))
            .map(|(label, text)| format!("    {label:<9}{}", cut(text, MAX_SHOWN_CHARS)))
            .collect()
    }
}

/// Describes a check's result, in lines that are safe to print.
pub fn describe(check_result: &CheckResult) -> String {
    let mut lines = Vec::new();
    for trial @ EdgeCaseRun { edge_case, decisions, failure, .. } in &check_result.trials {
        let Some(fault) = failure.as_ref().map(FaultReport::of) else {
            lines.push(format!("✓ {edge_case:<18}{}", counted(*decisions, "decision")));
            continue;
        };
        if let Some(first) = earlier_with_same_cause(check_result, trial) {
            // Where a limit is reached says little about why.
            let alike = if ran_out(trial, &[FaultKind::Fuel, FaultKind::Memory]) {
                ""
            } else {
                "with the same cause "
            };
            lines.push(format!("✗ {edge_case:<18}{}, {alike}as in {first}", fault.kind));
        } else {
            lines.push(format!("✗ {edge_case:<18}{}", fault.kind));
            lines.extend(fault.lines());
        }
    }
    let why_untried =
        if check_result.is_too_slow() { "not finished in time" } else { "not tried after a timeout" };
    lines.extend(check_result.untried.iter().map(|edge_case| format!("- {edge_case:<18}{why_untried}")));
    lines.push(String::new());
    if let Some(peak) = check_result.peak() {
        let (fuel, memory_mb) = (check_result.limits.fuel, check_result.limits.memory_mb);
        let (used_fuel, used_mb) = (grouped(peak.fuel), peak.memory_bytes as f64 / f64::from(1 << 20));
        let remark = |used, limit, kind| match check_result.trials.iter().any(|trial| ran_out(trial, &[kind]))
        {
            true => "(without the messages in which it ran out)".to_owned(),
            false => share(used, limit),
        };
        lines.push(format!(
            "Peak fuel    {used_fuel} of {} per message {}",
            grouped(fuel),
            remark(peak.fuel, fuel, FaultKind::Fuel)
        ));
        lines.push(format!(
            "Peak memory  {used_mb:.1} of {memory_mb} MB {}",
            remark(peak.memory_bytes, memory_mb << 20, FaultKind::Memory)
        ));
    }
    lines.extend(check_result.speed.map(|speed| {
        format!(
            "CPU time     {:.1} of {} s, at {}",
            speed.cpu_time.as_secs_f64(),
            speed.cpu_limit.as_secs(),
            pace(speed)
        )
    }));
    lines.extend(check_result.repeats.map(|repeats| {
        match repeats {
            true => "The bot played the same way in two runs.".to_owned(),
            false => {
                "The bot played differently in two runs. Take all randomness from the seed in game_start."
                    .to_owned()
            }
        }
    }));
    let failed = check_result.trials.iter().filter(|trial| trial.failure.is_some()).count();
    if failed > 0 {
        lines.push(format!(
            "The bot failed in {failed} of {}.",
            counted(check_result.trials.len() as u64, "edge case")
        ));
    }
    lines.extend(check_result.fuel_estimate.and_then(fuel_advice));
    if check_result.is_too_slow() {
        lines.push("The bot is too slow: it used all of the check's CPU time. Make it do less work for each message.".to_owned());
    }
    lines.extend(check_result.passed().then(|| "The bot passed.".to_owned()));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}

/// Why the bot failed, for someone who will read only a few lines: its first fault, and what it printed.
pub fn first_problem(check_result: &CheckResult) -> String {
    let failed =
        check_result.trials.iter().find_map(|trial| Some((trial.edge_case, trial.failure.as_ref()?)));
    let Some((edge_case, EdgeCaseFailure { fault, log, .. })) = failed else {
        return format!("The bot is {}.", summarise(check_result));
    };
    let first = format!(
        "The bot failed the test \"{edge_case}\". Fault: {}: {}",
        fault.kind().as_str(),
        fault.detail()
    );
    let lines =
        [&first].into_iter().chain(log).map(|line| printable(&cut(line, MAX_SHOWN_CHARS)).into_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// The first reason why the bot failed, in a few words.
pub fn summarise(check_result: &CheckResult) -> String {
    match (check_result.failures().next(), check_result.speed) {
        (Some(EdgeCaseFailure { fault, .. }), _) => format!("a {} fault", fault.kind().as_str()),
        (None, Some(speed)) if speed.is_too_slow => format!("too slow, at {}", pace(speed)),
        (None, _) => "no fault".to_owned(),
    }
}

fn fuel_advice(estimate: FuelEstimate) -> Option<String> {
    if let Some(fuel) = estimate.more_than {
        return Some(format!(
            "Even {} fuel for one message was not enough. Look for a loop that never ends.",
            grouped(fuel)
        ));
    }
    let settings: Vec<String> = [("fuel", estimate.fuel), ("fuel_per_hand", estimate.fuel_per_hand)]
        .into_iter()
        .filter_map(|(key, fuel)| Some(format!("{key} = {}", grouped(fuel?).replace(',', "_"))))
        .collect();
    (!settings.is_empty()).then(|| {
        format!(
            "About {} would do, under [limits] in the event file. Or make the bot do less work.",
            settings.join(" and ")
        )
    })
}

fn pace(speed: CheckCpuUsage) -> String {
    format!("{:.2} ms per message", 1e3 * speed.cpu_time.as_secs_f64() / speed.messages.max(1) as f64)
}

fn share(used: u64, limit: u64) -> String {
    match 100 * used / limit {
        0 => "(under 1%)".to_owned(),
        percent @ NEAR_PERCENT.. => format!("({percent}%, which is close to the limit)"),
        percent => format!("({percent}%)"),
    }
}
