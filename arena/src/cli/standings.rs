//! `arena standings`.

use std::path::PathBuf;

use holdem_runner::compare::LuckRemover;
use holdem_runner::error::{Error, Result};
use holdem_runner::platform::expand_wildcards;
use holdem_runner::ranking::Pool;
use holdem_runner::saved::{SavedRun, pooling_warnings};
use holdem_runner::text::{counted, grouped};
use holdem_runner::verify::Findings;
use holdem_sdk::Format;

use super::{Status, leaks, output, table, verify};

/// Rank the players of a run, of several runs together, or of PHH hands
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Run folders, .phh and .phhs files, or folders of those files. Players are pooled by name
    #[arg(required = true, value_name = "RUN_OR_PHH")]
    sources: Vec<PathBuf>,
    /// Adjust cash results for the luck of the cards (variance reduction), which narrows their intervals
    #[arg(long)]
    luck: bool,
    /// Leave out the PHH hands that fail their check, and rank the others
    #[arg(long)]
    skip_failed: bool,
    /// Show one player of one run instead: its leaks, and a tracker's figures by street and position
    #[arg(long, visible_alias = "player", value_name = "NAME", conflicts_with_all = ["luck", "skip_failed"])]
    bot: Option<String>,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<Status> {
    if let Some(name) = &arguments.bot {
        return show_leaks(&expand_wildcards(&arguments.sources), name, json);
    }
    let mut pool = output::while_busy("Scoring hands", || {
        Pool::score(&expand_wildcards(&arguments.sources), arguments.luck)
    })?;
    let findings = &pool.findings;
    findings.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
    if findings.failed > 0 && !arguments.skip_failed {
        output::show(json, findings, || verify::describe(findings))?;
        output::note(
            "There are no standings, because a hand failed its check. To rank the other hands, add --skip-failed.",
        );
        return Ok(Status::Mismatch);
    }
    let overlap = output::while_busy("Looking for repeated hands", || pool.check_overlap())?;
    overlap.iter().for_each(output::warn);
    note_hands_apart(&pool.findings, pool.scored_hands);
    pool.luck_remover.iter().for_each(note_hidden_hands);
    let runs = &pool.runs;
    runs.iter().for_each(warn_if_incomplete);
    runs.iter().for_each(note_if_left_early);
    pooling_warnings(runs).iter().for_each(output::warn);

    let standings = pool.standings();
    let report = pool.report(&standings, arguments.skip_failed);
    output::show(json, &report, || table::describe(&standings, usize::MAX, !runs.is_empty()))?;
    Ok(Status::Done)
}

fn show_leaks(sources: &[PathBuf], name: &str, json: bool) -> Result<Status> {
    let folder = match sources {
        [folder] if !folder.is_file() => folder,
        _ => return Err(Error::input("--bot reads one run folder, and not several runs or PHH files")),
    };
    let run = SavedRun::open(folder)?;
    let report = output::while_busy("Looking for leaks", || holdem_runner::leaks::of_player(&run, name))?;
    warn_if_incomplete(&run);
    output::show(json, &report, || leaks::describe(&report, folder, run.event().format()))?;
    Ok(Status::Done)
}

fn note_hands_apart(findings: &Findings, scored: u64) {
    verify::failure_lines(findings).iter().for_each(output::note);
    if findings.failed > 0 {
        output::warn(format_args!(
            "the standings leave out {} that failed",
            counted(findings.failed, "hand")
        ));
    }
    let without_result = findings.hands - findings.failed - scored;
    if without_result > 0 {
        output::note(format_args!(
            "note: the standings leave out {} whose result is not known",
            counted(without_result, "hand")
        ));
    }
    verify::other_rule_lines(findings).for_each(|line| output::note(format_args!("note: {line}")));
}

fn note_hidden_hands(remover: &LuckRemover) {
    if remover.hidden_hands > 0 {
        output::note(format_args!(
            "note: {} left unadjusted, since cards are hidden or the betting rules differ",
            counted(remover.hidden_hands, "hand")
        ));
    }
    if remover.hidden_hands > 0 && remover.open_hands > 0 {
        output::warn(
            "if the other hands' cards are known only because they were shown, the adjusted figures are biased",
        );
    }
}

fn note_if_left_early(run: &SavedRun) {
    if let Some(hand) = run.manifest().ended_with().filter(|_| run.event().format() != Format::Cash) {
        output::note(format_args!(
            "note: {} ended early after {hand}, so the remaining players were ranked by their chips",
            run.folder().display()
        ));
    }
}

pub(super) fn warn_if_incomplete(run: &SavedRun) {
    if !run.manifest().complete {
        let (folder, planned) = (run.folder().display(), counted(run.manifest().games_planned, "game"));
        output::warn(format_args!("{folder} is incomplete: it has {} of {planned}", grouped(run.games())));
    }
}
