use holdem_runner::error::Result;
use holdem_runner::players::Registry;
use holdem_runner::text::printable;
use holdem_runner::verify::Findings;
use serde::Serialize;

use super::{LeagueFolder, NightReport, night_summary, show};
use crate::cli::{Status, output, verify};

/// Verify a league or its published copy: the commitments, every hand and the standings
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// Also play the bots again, and compare their decisions and faults
    #[arg(long)]
    rerun: bool,
}

#[derive(Serialize)]
struct VerifyReport<'a> {
    #[serde(flatten)]
    findings: &'a Findings,
    nights: Vec<NightReport<'a>>,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let league = arguments.folder.open()?;
    let (league_state, findings) =
        output::while_busy("Checking", || league.verify(arguments.rerun.then_some(registry)))?;
    let report = VerifyReport {
        findings: &findings,
        nights: league_state
            .iter()
            .flat_map(|league_state| &league_state.nights)
            .map(NightReport::of)
            .collect(),
    };
    show(json, &report, || {
        let mut parts: Vec<String> = report.nights.iter().map(night_summary).collect();
        parts.push(verify::describe(&findings));
        let always = [
            (!arguments.rerun)
                .then_some("the bots' decisions were taken from the log; --rerun checks those too"),
            Some(
                "only you can check that the commitments and entries above match the ones that you \
                 were sent before each night",
            ),
        ];
        let notes = findings.notes.iter().map(String::as_str).chain(always.into_iter().flatten());
        parts.push(notes.map(|note| format!("Note: {}", printable(note))).collect::<Vec<_>>().join("\n"));
        parts.join("\n\n")
    })?;
    Ok(if findings.failed == 0 { Status::Done } else { Status::Mismatch })
}
