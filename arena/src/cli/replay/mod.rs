//! `arena replay`.

mod narration;

use std::path::PathBuf;

use holdem_runner::error::{Error, Result};
use holdem_runner::event::Event;
use holdem_runner::players::Registry;
use holdem_runner::replay::{LineOfPlay, ReplayTrace, ReplayedHand, Swap, parse_hand_id, replay};
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{excerpt, printable};
use holdem_sdk::Move;
use holdem_sdk::host::actions_text;

use super::{Status, output};
use crate::cli::unsandboxed::Unsandboxed;
use narration::HandNarration;

/// Play one hand of a run again, and show it street by street
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A run folder
    run: PathBuf,
    /// The hand's id from hands.csv. For example, g3t2h41 is game 3, table 2, round 41
    hand_id: String,
    /// Let another bot play this hand for one player. BOT is a house bot's name, a folder, a .py, .onnx, .zip or .wasm file, or cmd:COMMAND
    #[arg(long, value_name = "PLAYER=BOT")]
    swap: Option<String>,
    #[command(flatten)]
    unsandboxed: Unsandboxed,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let registry = &arguments.unsandboxed.applied_to(registry, false);
    let run = SavedRun::open(&arguments.run)?;
    let id = parse_hand_id(&run, &arguments.hand_id)?;
    let swap = arguments.swap.as_deref().map(|text| read_swap(text, run.event())).transpose()?;
    let replay = output::while_busy("Playing up to the hand", || replay(&run, registry, id, swap.as_ref()))?;
    output::show(json, &ReplayedHand::new(run.event(), &replay), || {
        describe(run.event(), &replay, swap.as_ref())
    })?;
    Ok(if replay.difference.is_some() && swap.is_none() { Status::Mismatch } else { Status::Done })
}

pub fn describe(event: &Event, replay: &ReplayTrace, swap: Option<&Swap>) -> String {
    let story = HandNarration::new(event, replay, replay.main_line());
    let verdict = verdict(&story, replay, swap);
    story.lines().iter().chain(&verdict).map(|line| printable(line)).collect::<Vec<_>>().join("\n")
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
    Swap::new(event, player, bot)
}

fn verdict(story: &HandNarration<'_>, replay: &ReplayTrace, swap: Option<&Swap>) -> Vec<String> {
    let explain = |(&entrant, reason): (&usize, &String)| {
        let player = &story.event.entrants()[entrant].name;
        if swap.is_some_and(|swap| swap.entrant == entrant) {
            format!(
                "The original {player} cannot be rerun, so its logged actions were used for the hand before the swap: {reason}."
            )
        } else {
            format!("{player} cannot be rerun, so its logged actions were played: {reason}.")
        }
    };
    let mut lines: Vec<String> = replay.absent.iter().map(explain).collect();
    if let Some(id) = replay.earlier_difference {
        lines.push(format!(
            "In {id}, earlier in this game, a bot did not decide as the log says. The log was followed."
        ));
    }
    lines.push(match &replay.difference {
        Some(difference) => format!("With the original bots, the hand does NOT match the log. {difference}."),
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
            "The hands first differ at action {} ({}): {} {} instead of \"{}\".",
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
