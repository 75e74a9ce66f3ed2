//! `arena verify`.

use std::path::PathBuf;

use super::sources::Sources;
use super::{Status, output};
use crate::error::Result;
use crate::players::Registry;
use crate::text::{counted, grouped};
use crate::verify::{Findings, check_run};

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
    let (sources, mut findings) = (Sources::open(&arguments.sources)?, Findings::default());
    for run in &sources.runs {
        output::while_busy(&format!("Checking {}", run.folder().display()), || {
            check_run(run, arguments.rerun.then_some(registry), &mut findings)
        })?;
    }
    output::while_busy("Checking hands", || sources.check_histories(&mut findings, |_, _| {}))?;
    findings.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
    if json {
        output::print_json(&findings)?;
    } else {
        let advice = "\nThe bots' decisions were taken from the log. Add --rerun to check those too.";
        let took_on_trust = findings.failed == 0 && !arguments.rerun && !sources.runs.is_empty();
        output::print(describe(&findings) + if took_on_trust { advice } else { "" })?;
    }
    Ok(if findings.failed == 0 { Status::Done } else { Status::Mismatch })
}

pub(super) fn describe(findings: &Findings) -> String {
    let mut lines: Vec<String> = findings.failures.iter().take(MAX_SHOWN).map(ToString::to_string).collect();
    if findings.failed > MAX_SHOWN as u64 {
        lines.push(format!("... and {} more", grouped(findings.failed - MAX_SHOWN as u64)));
    }
    lines.push(format!("{} checked, {} failed.", counted(findings.hands, "hand"), grouped(findings.failed)));
    for (count, remark) in [
        (findings.raked, "passed as raked: only winners were short"),
        (findings.unfinished, "unfinished, and checked as far as recorded"),
        (findings.unknown_cards, "with unknown cards at the showdown, where the winner cannot be checked"),
        (findings.other_variants, "of other variants refused"),
    ] {
        lines.extend((count > 0).then(|| format!("{} {remark}.", counted(count, "hand"))));
    }
    lines.join("\n")
}
