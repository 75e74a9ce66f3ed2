//! `arena standings`.

use std::path::PathBuf;

use holdem_sdk::Format;
use serde::Serialize;

use super::sources::Sources;
use super::{Status, output, table, verify};
use crate::compare::LuckRemover;
use crate::error::{Error, Result};
use crate::records::phh::{FINE, PhhHand};
use crate::records::standings::{StandingRecord, records};
use crate::rules::Style;
use crate::run::{SavedRun, doubts_about_pooling, pooled};
use crate::stats::{Measure, Play, Sample, Scoreboard, Standings};
use crate::text::{counted, grouped};
use crate::verify::{Findings, Outcome};

/// Rank the players of a run, of several runs together, or of PHH hands
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Run folders, .phh and .phhs files, or folders of those files. Players are pooled by name
    #[arg(required = true, value_name = "RUN_OR_PHH")]
    sources: Vec<PathBuf>,
    /// Take the luck of the cards out of cash results, which narrows their intervals
    #[arg(long)]
    luck: bool,
}

#[derive(Serialize)]
pub(super) struct Report<'a> {
    format: &'static str,
    games: u64,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unadjusted_hands: Option<u64>,
    standings: Vec<StandingRecord<'a>>,
}

impl<'a> Report<'a> {
    pub fn new(standings: &'a Standings, games: u64, complete: bool) -> Self {
        Self {
            format: standings.format().as_str(),
            games,
            complete,
            unadjusted_hands: None,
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
    let score = |hand: &PhhHand, outcome: &Outcome| {
        let Some(nets) = &outcome.nets else { return };
        for ((player, &net), style) in
            hand.players.iter().zip(nets).zip(Style::in_hand(nets.len(), &outcome.moves))
        {
            board.enter(player);
            board.note(player, Play { hands: 1, faults: 0, style: Some(style) });
            board.add(player, Sample::of_winnings(net, hand.big_blind.0 * FINE as u64, 1));
        }
        remover.iter_mut().for_each(|remover| remover.add_outside_hand(hand, outcome, nets, &mut board));
        scored += 1;
    };
    output::while_busy("Checking hands", || sources.check_histories(&mut findings, score))?;
    findings.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
    if findings.failed > 0 {
        if json {
            output::print_json(&findings)?
        } else {
            output::print(verify::describe(&findings))?
        }
        return Ok(Status::Mismatch);
    }
    if scored < findings.hands {
        output::note(format_args!(
            "note: {} left out, for want of a known result",
            counted(findings.hands - scored, "hand")
        ));
    }
    remover.iter().for_each(note_hidden_hands);
    runs.iter().for_each(warn_if_incomplete);
    runs.iter().for_each(note_if_left_early);
    doubts_about_pooling(runs).iter().for_each(|doubt| output::note(format_args!("warning: {doubt}")));

    let standings = board.into_standings();
    if json {
        let games = scored + runs.iter().map(|run| u64::from(run.games())).sum::<u64>();
        let report = Report::new(&standings, games, runs.iter().all(|run| run.manifest().complete));
        output::print_json(&Report {
            unadjusted_hands: remover.map(|remover| remover.hidden_hands),
            ..report
        })?;
    } else {
        output::print(table::describe(&standings, usize::MAX, !runs.is_empty()))?;
    }
    Ok(Status::Done)
}

fn note_hidden_hands(remover: &LuckRemover) {
    if remover.hidden_hands > 0 {
        output::note(format_args!(
            "note: {} left unadjusted, since cards are hidden",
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
