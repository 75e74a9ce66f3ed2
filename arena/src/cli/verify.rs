//! `arena verify`.

use std::path::PathBuf;

use holdem_runner::error::Result;
use holdem_runner::platform::expand_wildcards;
use holdem_runner::players::Registry;
use holdem_runner::text::{counted, grouped};
use holdem_runner::verify::{Findings, Verify};

use super::{Status, output};

const MAX_SHOWN: usize = 20;

/// Check a run against its seed and the rules, or PHH hands against the rules
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Run folders, .phh and .phhs files, or folders of those files
    #[arg(required = true, value_name = "RUN_OR_PHH")]
    sources: Vec<PathBuf>,
    /// Also play a run's bots again, and compare their decisions and faults
    #[arg(long)]
    rerun: bool,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let verify = Verify::new(expand_wildcards(&arguments.sources)).rerun(arguments.rerun);
    let mut findings = Findings::default();
    let checked = output::while_busy("Checking", || verify.check_into(registry, &mut findings, &|_| Ok(())));
    // An error ends the checking, but what has failed by then still counts.
    checked.inspect_err(|_| findings.failures.iter().take(MAX_SHOWN).for_each(output::note))?;
    findings.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
    output::show(json, &findings, || describe_with_caveats(&findings, arguments.rerun))?;
    Ok(if findings.failed == 0 { Status::Done } else { Status::Mismatch })
}

/// Also says what was not checked.
pub fn describe_with_caveats(findings: &Findings, was_rerun: bool) -> String {
    let mut text = describe(findings);
    if findings.incomplete_runs > 0 {
        let runs = counted(findings.incomplete_runs, "run");
        text += &format!("\n{runs} incomplete: only finished games were checked.");
    }
    if findings.not_rerun > 0 {
        let players = counted(findings.not_rerun, "player");
        text += &format!("\n{players} could not be rerun, and their decisions were taken from the log.");
    }
    if findings.failed == 0 && !was_rerun && findings.has_runs {
        text += "\nThe bots' decisions were taken from the log. Add --rerun to check those too.";
    }
    text
}

pub(super) fn describe(findings: &Findings) -> String {
    let mut lines = failure_lines(findings);
    lines.push(format!("{} checked, {} failed.", counted(findings.hands, "hand"), grouped(findings.failed)));
    for (count, remark) in [
        (findings.raked, "passed as raked, because only the winners received too little"),
        (findings.unfinished, "unfinished, and checked as far as recorded"),
        (findings.unknown_cards, "with unknown cards at the showdown, where the winner cannot be checked"),
        (findings.other_variants, "skipped, because the game is not Texas Hold'em"),
    ] {
        lines.extend((count > 0).then(|| format!("{} {remark}.", counted(count, "hand"))));
    }
    lines.extend(other_rule_lines(findings));
    lines.join("\n")
}

pub(super) fn failure_lines(findings: &Findings) -> Vec<String> {
    let mut lines: Vec<String> = findings.failures.iter().take(MAX_SHOWN).map(ToString::to_string).collect();
    if findings.failed > MAX_SHOWN as u64 {
        lines.push(format!("... and {} more", grouped(findings.failed - MAX_SHOWN as u64)));
    }
    lines
}

pub(super) fn other_rule_lines(findings: &Findings) -> impl Iterator<Item = String> {
    findings.other_rules.iter().map(|(rule, &count)| {
        format!(
            "{} passed only under PokerKit's `{rule}` rule, which differs from the TDA's.",
            counted(count, "hand")
        )
    })
}
