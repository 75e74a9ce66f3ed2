//! `arena replay`.

mod narration;

use std::path::PathBuf;

use holdem_runner::error::{Error, Result};
use holdem_runner::event::{BotSource, Event};
use holdem_runner::players::Registry;
use holdem_runner::records::logged_hand::Difference;
use holdem_runner::replay::{LineOfPlay, Replay, Swap, games_held, replay};
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{cards_text, excerpt, printable};
use holdem_sdk::host::actions_text;
use holdem_sdk::{HandId, Move};
use serde::Serialize;

use super::{Status, output};
use narration::HandNarration;

/// Play one hand of a run again, and show it street by street
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A run folder
    run: PathBuf,
    /// As in hands.csv: g3t2h41 is game 3, table 2, round 41
    hand_id: String,
    /// Let another bot, by name, .wasm path or cmd:COMMAND, decide this hand for one player
    #[arg(long, value_name = "PLAYER=BOT")]
    swap: Option<String>,
}

#[derive(Serialize)]
struct ReplayReport<'a> {
    hand_id: String,
    matches_log: Option<bool>,
    actions: String,
    stacks_after: Option<Vec<u64>>,
    logged_actions: Option<&'a str>,
    parted_at: Option<usize>,
    stopped: bool,
    difference: Option<&'a Difference>,
    earlier_difference: Option<String>,
    players: Vec<&'a str>,
    stacks_before: Vec<u64>,
    hole_cards: Vec<String>,
    board: String,
    not_rerun: Vec<Absence<'a>>,
    faults: Vec<FaultReport<'a>>,
    logs: Vec<LogReport<'a>>,
}

#[derive(Serialize)]
struct Absence<'a> {
    player: &'a str,
    reason: &'a str,
}

#[derive(Serialize)]
struct FaultReport<'a> {
    player: &'a str,
    kind: &'a str,
    detail: &'a str,
}

#[derive(Serialize)]
struct LogReport<'a> {
    player: &'a str,
    line: &'a str,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let run = SavedRun::open(&arguments.run)?;
    let id: HandId =
        arguments.hand_id.parse().map_err(|cause| Error::input(cause).adding(games_held(&run)))?;
    let swap = arguments.swap.as_deref().map(|text| read_swap(text, run.event())).transpose()?;
    let replay = output::while_busy("Playing up to the hand", || replay(&run, registry, id, swap.as_ref()))?;
    let story = HandNarration::new(run.event(), &replay, replay.swapped.as_ref().unwrap_or(&replay.original));
    if json {
        output::print_json(&report(&story, &replay))?;
    } else {
        let verdict = verdict(&story, &replay, swap.as_ref());
        let lines: Vec<_> =
            story.lines().iter().chain(&verdict).map(|line| printable(line).into_owned()).collect();
        output::print(lines.join("\n"))?;
    }
    Ok(if replay.difference.is_some() && swap.is_none() { Status::Mismatch } else { Status::Done })
}

/// A name and a path may both hold `=`, so the longest name that fits is taken.
fn read_swap(text: &str, event: &Event) -> Result<Swap> {
    let mut splits = text
        .rmatch_indices('=')
        .map(|(at, _)| (text[..at].trim(), text[at + 1..].trim()))
        .filter(|(_, bot)| !bot.is_empty());
    let known = splits.clone().find(|(player, _)| event.entrant_named(player).is_ok());
    let usage = || {
        Error::input(format_args!("--swap takes PLAYER=BOT, as in ann=new.wasm, not \"{}\"", excerpt(text)))
    };
    let (player, bot) = known.or(splits.next_back()).ok_or_else(usage)?;
    Ok(Swap { entrant: event.entrant_named(player)?, bot: BotSource::from_argument(bot)? })
}

fn report<'a>(story: &HandNarration<'a>, replay: &'a Replay) -> ReplayReport<'a> {
    let line = story.line;
    let swap_kept_the_line = replay.swapped.as_ref().is_none_or(|swapped| swapped.parted_at.is_none());
    let faults = line.remarks.iter().flat_map(|remark| {
        let player = story.name_of(remark.participant);
        remark.faults.iter().map(move |fault| FaultReport {
            player,
            kind: fault.kind().as_str(),
            detail: fault.detail(),
        })
    });
    let logs = line.remarks.iter().flat_map(|remark| {
        let player = story.name_of(remark.participant);
        remark.log.lines().map(move |line| LogReport { player, line })
    });
    ReplayReport {
        hand_id: replay.assignment.id.to_string(),
        matches_log: replay.has_log.then_some(replay.difference.is_none() && swap_kept_the_line),
        actions: actions_text(&line.moves),
        stacks_after: story.ending.as_ref().map(|ending| ending.stacks.iter().map(|stack| stack.0).collect()),
        logged_actions: replay.logged_actions.as_deref(),
        parted_at: line.parted_at.map(|index| index + 1),
        stopped: !line.is_whole,
        difference: replay.difference.as_ref(),
        earlier_difference: replay.earlier_difference.map(|id| id.to_string()),
        players: story.names.to_vec(),
        stacks_before: replay.assignment.stacks.iter().map(|stack| stack.0).collect(),
        hole_cards: story.deal.holes().iter().map(|hole| cards_text(hole, "")).collect(),
        board: cards_text(story.deal.board(story.hand.street()), ""),
        not_rerun: absences(story, replay).collect(),
        faults: faults.collect(),
        logs: logs.collect(),
    }
}

fn absences<'a>(story: &HandNarration<'a>, replay: &'a Replay) -> impl Iterator<Item = Absence<'a>> {
    let entrants = story.event.entrants();
    replay.absent.iter().map(|(&entrant, reason)| Absence { player: &entrants[entrant].name, reason })
}

fn verdict(story: &HandNarration<'_>, replay: &Replay, swap: Option<&Swap>) -> Vec<String> {
    let swapped_name = swap.map(|swap| story.event.entrants()[swap.entrant].name.as_str());
    let explain = |Absence { player, reason }| match swapped_name == Some(player) {
        true => format!(
            "The original {player} cannot be rerun, so the line before the swap has its logged actions: {reason}."
        ),
        false => format!("{player} cannot be rerun, so its logged actions were played: {reason}."),
    };
    let mut lines: Vec<String> = absences(story, replay).map(explain).collect();
    if let Some(id) = replay.earlier_difference {
        lines.push(format!(
            "In {id}, earlier in this game, a bot did not decide as the log says. The log was followed."
        ));
    }
    lines.push(match &replay.difference {
        Some(difference) => format!("Played again as it was, the hand does NOT match the log. {difference}."),
        None if !replay.has_log => "The run has no log to compare this with.".to_owned(),
        None if swap.is_some() => "Before the swap, the hand matches the log.".to_owned(),
        None => "This matches the log.".to_owned(),
    });
    if let Some((swap, swapped)) = swap.zip(replay.swapped.as_ref()) {
        lines.extend(compare_lines(
            &HandNarration::new(story.event, replay, &replay.original),
            story,
            swapped,
            swap,
        ));
    }
    lines
}

fn compare_lines(
    before: &HandNarration<'_>,
    after: &HandNarration<'_>,
    swapped: &LineOfPlay,
    swap: &Swap,
) -> Vec<String> {
    let name = &after.event.entrants()[swap.entrant].name;
    let Some(index) = swapped.parted_at else {
        return vec![format!("The swapped bot plays this hand just as {name} did.")];
    };
    let told = |story: &HandNarration<'_>| {
        story.steps.get(index).map_or_else(|| "nothing".to_owned(), narration::in_words)
    };
    let parting: Move = swapped.moves[index];
    let outcome = |story: &HandNarration<'_>| {
        let net = story.names.iter().position(|player| player == name).and_then(|player| story.net(player));
        format!(
            "{}  ({})",
            actions_text(&story.line.moves),
            net.map_or_else(|| "stopped".to_owned(), |net| format!("{name} {net:+}"))
        )
    };
    vec![
        format!(
            "The lines part at action {} ({}): {} {} instead of \"{}\".",
            index + 1,
            parting.street(),
            after.names[parting.player().index()],
            told(after),
            told(before)
        ),
        format!("  Before   {}", outcome(before)),
        format!("  Swapped  {}", outcome(after)),
        "One hand is mostly luck, so this does not say which bot is better.".to_owned(),
    ]
}
