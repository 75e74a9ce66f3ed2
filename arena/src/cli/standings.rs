//! `arena standings`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use holdem_engine::rules::Style;
use holdem_engine::stats::{Measure, PlayCounts, Sample, Scoreboard, Standings};
use holdem_runner::compare::LuckRemover;
use holdem_runner::error::{Error, Result};
use holdem_runner::overlap::OverlapFinder;
use holdem_runner::records::phh::{FINE, PhhHand};
use holdem_runner::records::standings::{StandingRecord, records};
use holdem_runner::saved::{SavedRun, pooled, pooling_warnings};
use holdem_runner::text::{counted, grouped};
use holdem_runner::verify::{Findings, PhhResult};
use holdem_sdk::Format;
use serde::Serialize;

use super::sources::Sources;
use super::{Status, output, table, verify};

/// Rank the players of a run, of several runs together, or of PHH hands
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Run folders, .phh and .phhs files, or folders of those files. Players are pooled by name
    #[arg(required = true, value_name = "RUN_OR_PHH")]
    sources: Vec<PathBuf>,
    /// Take the luck of the cards out of cash results, which narrows their intervals
    #[arg(long)]
    luck: bool,
    /// Leave out the PHH hands that fail their check, and rank the others
    #[arg(long)]
    skip_failed: bool,
}

#[derive(Serialize)]
pub(super) struct StandingsReport<'a> {
    format: &'static str,
    games: u64,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unadjusted_hands: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_hands: Option<u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    other_rules: BTreeMap<&'static str, u64>,
    standings: Vec<StandingRecord<'a>>,
}

impl<'a> StandingsReport<'a> {
    pub fn new(standings: &'a Standings, games: u64, complete: bool) -> Self {
        Self {
            format: standings.format().as_str(),
            games,
            complete,
            unadjusted_hands: None,
            failed_hands: None,
            other_rules: BTreeMap::new(),
            standings: records(standings),
        }
    }
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<Status> {
    let sources = Sources::open(&arguments.sources)?;
    let runs = &sources.runs;
    let mut board = if runs.is_empty() { Scoreboard::new(Measure::BigBlindsPer100) } else { pooled(runs)? };
    if sources.has_histories() && runs.iter().any(|run| run.event().format() != Format::Cash) {
        return Err(Error::input(
            "PHH hands are scored in bb/100, and cannot be pooled with a tournament's prizes",
        ));
    }
    let (mut findings, mut scored) = (Findings::default(), 0);
    let mut remover = arguments.luck.then(LuckRemover::default);
    if let Some(remover) = &mut remover {
        output::while_busy("Taking luck out", || {
            runs.iter().try_for_each(|run| remover.add_run(run, &mut board))
        })?;
    }
    let mut overlap = OverlapFinder::default();
    let score = |file: &Path, hand: &PhhHand, outcome: &PhhResult| {
        let Some(nets) = &outcome.nets else { return };
        overlap.add_outside_hand(file, hand, outcome);
        for ((player, &net), style) in
            hand.players.iter().zip(nets).zip(Style::in_hand(nets.len(), &outcome.moves))
        {
            board.enter(player);
            board.note(player, PlayCounts { hands: 1, faults: 0, style });
            board.add(player, Sample::of_winnings(net, hand.big_blind.0 * FINE as u64, 1));
        }
        remover.iter_mut().for_each(|remover| remover.add_outside_hand(hand, outcome, nets, &mut board));
        scored += 1;
    };
    output::while_busy("Checking hands", || sources.check_histories(&mut findings, score))?;
    findings.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
    if findings.failed > 0 && !arguments.skip_failed {
        if json {
            output::print_json(&findings)?
        } else {
            output::print(verify::describe(&findings))?
        }
        output::note(
            "No standings were made, since a hand failed. To rank the other hands, add --skip-failed.",
        );
        return Ok(Status::Mismatch);
    }
    if scored > 0 {
        output::while_busy("Looking for repeated hands", || {
            runs.iter().try_for_each(|run| overlap.add_run(run))
        })?;
    }
    overlap.finish()?.iter().for_each(|doubt| output::note(format_args!("warning: {doubt}")));
    note_hands_apart(&findings, scored);
    remover.iter().for_each(note_hidden_hands);
    runs.iter().for_each(warn_if_incomplete);
    runs.iter().for_each(note_if_left_early);
    pooling_warnings(runs).iter().for_each(|doubt| output::note(format_args!("warning: {doubt}")));

    let standings = board.into_standings();
    if json {
        let games = scored + runs.iter().map(|run| u64::from(run.games())).sum::<u64>();
        let report = StandingsReport::new(&standings, games, runs.iter().all(|run| run.manifest().complete));
        output::print_json(&StandingsReport {
            unadjusted_hands: remover.map(|remover| remover.hidden_hands),
            failed_hands: arguments.skip_failed.then_some(findings.failed),
            other_rules: findings.other_rules,
            ..report
        })?;
    } else {
        output::print(table::describe(&standings, usize::MAX, !runs.is_empty()))?;
    }
    Ok(Status::Done)
}

fn note_hands_apart(findings: &Findings, scored: u64) {
    verify::failure_lines(findings).iter().for_each(output::note);
    if findings.failed > 0 {
        output::note(format_args!(
            "warning: the standings leave out {} that failed",
            counted(findings.failed, "hand")
        ));
    }
    let without_result = findings.hands - findings.failed - scored;
    if without_result > 0 {
        output::note(format_args!(
            "note: {} left out, for want of a known result",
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
        output::note(
            "warning: if the other hands' cards are known only because they were shown, the adjusted figures are biased",
        );
    }
}

fn note_if_left_early(run: &SavedRun) {
    if let Some(hand) = run.manifest().ended_with().filter(|_| run.event().format() != Format::Cash) {
        output::note(format_args!(
            "note: {} was left after {hand}, and those still in were placed by chips",
            run.folder().display()
        ));
    }
}

pub(super) fn warn_if_incomplete(run: &SavedRun) {
    if !run.manifest().complete {
        let (folder, planned) = (run.folder().display(), counted(run.manifest().games_planned, "game"));
        output::note(format_args!(
            "warning: {folder} is incomplete: it has {} of {planned}",
            grouped(run.games())
        ));
    }
}
