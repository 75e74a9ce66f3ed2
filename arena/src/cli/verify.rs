//! `arena verify`.

use std::path::PathBuf;

use holdem_runner::error::Result;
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
    let verify = Verify::new(&arguments.sources).rerun(arguments.rerun);
    let mut findings = Findings::default();
    let checked = output::while_busy("Checking", || verify.check_into(registry, &mut findings));
    // An error ends the checking, but what has failed by then still counts.
    checked.inspect_err(|_| findings.failures.iter().take(MAX_SHOWN).for_each(output::note))?;
    findings.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
    if json {
        output::print_json(&findings)?;
    } else {
        let caveats = [
            (findings.incomplete_runs > 0).then(|| {
                format!(
                    "{} incomplete: only finished games were checked.",
                    counted(findings.incomplete_runs, "run")
                )
            }),
            (findings.not_rerun > 0).then(|| {
                format!(
                    "{} could not be rerun, and their decisions were taken from the log.",
                    counted(findings.not_rerun, "player")
                )
            }),
            (findings.failed == 0 && !arguments.rerun && findings.has_runs).then(|| {
                "The bots' decisions were taken from the log. Add --rerun to check those too.".to_owned()
            }),
        ];
        output::print(
            [describe(&findings)]
                .into_iter()
                .chain(caveats.into_iter().flatten())
                .collect::<Vec<_>>()
                .join("\n"),
        )?;
    }
    Ok(if findings.failed == 0 { Status::Done } else { Status::Mismatch })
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
