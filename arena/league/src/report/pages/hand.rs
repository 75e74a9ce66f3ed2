use std::path::{MAIN_SEPARATOR, Path};

use askama::Template;
use holdem_engine::rules::position_name;
use holdem_runner::error::Result;
use holdem_runner::records::logs;
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{capitalised, grouped, level_text, path_argument, printable, shell_word};

use super::Page;
use crate::report::analysis::{GameFaults, HandInContext, LoggedHand};
use crate::report::hand_frames::{Equities, Frame, HandFrames};
use crate::report::names::{isolated, name_of};
use crate::report::number_format::{chips, chips_won};
use crate::report::parts::{Buttons, Cell, Column, HtmlTable, PokerTable, Section, ShellCommand};
use crate::report::site::PageContext;
use crate::report::{PageKind, SitePart};

#[derive(Template)]
#[template(path = "replayer.html")]
struct Replayer<'a> {
    table: PokerTable,
    /// The players whose views can be chosen.
    views: Vec<&'a str>,
    frames: &'a [Frame],
    /// A heading and a text for each of the reader's own bots.
    logs: Vec<(String, String)>,
    /// JSON without a `<`, so that nothing in it can end its element.
    changes: String,
}

/// With a `viewer`, the page holds only what that entrant saw.
pub(in crate::report) fn hand(
    ctx: PageContext<'_>,
    run: &SavedRun,
    HandInContext { hand, previous, next }: &HandInContext,
    viewer: Option<usize>,
) -> Result<Page> {
    let faults = GameFaults::of(run, hand.id.game(), |id| id == hand.id)?;
    let frames = HandFrames::of(hand, run, &faults, viewer.map_or(Equities::Always, |_| Equities::Never))?;
    let seat = viewer
        .map(|viewer| hand.entrants.iter().position(|&entrant| entrant == viewer).unwrap_or(usize::MAX));
    let button = hand.entrants.len() - 1;
    let own = ctx.own_entrants(run, viewer).into_iter().filter(|entrant| hand.entrants.contains(entrant));
    let replayer = Replayer {
        table: PokerTable::new(run, hand, &frames, seat.unwrap_or(button).min(button), seat),
        views: hand
            .entrants
            .iter()
            .filter(|_| viewer.is_none())
            .map(|&entrant| name_of(run, entrant))
            .collect(),
        frames: &frames.frames,
        logs: own.map(|entrant| own_log(run, hand, entrant, &faults)).collect::<Result<_>>()?,
        changes: serde_json::to_string(&frames.changes())
            .expect("frames are plain data")
            .replace('<', "\\u003c"),
    };
    let neighbours = [("← Previous hand", previous), ("Next hand →", next)];
    let neighbours =
        neighbours.into_iter().filter_map(|(text, id)| Some(ctx.nearby(text, PageKind::Hand((*id)?))));
    let others = [
        ctx.nearby("The whole game", PageKind::Game(hand.id.game())),
        ctx.nearby("Find a hand", PageKind::HandList),
    ];
    let table = Section::new("")
        .with(replayer)
        .with(Buttons(neighbours.chain(others).collect()))
        .note("Press ← or → to step, Home or End to jump, and Space to play.")
        .note_if(viewer.is_none(), "A percentage is a player's equity in the main pot, with every card face up, if nobody else folds.");
    let page = Page::new(ctx, format!("Hand {}", hand.id), stakes(hand))
        .with([table, result(ctx, run, hand).half()])
        .with(viewer.is_none().then(|| replay(ctx, run, hand).half()));
    Ok(Page { has_replayer: true, ..page })
}

/// What the bot printed in this hand, and its faults.
fn own_log(
    run: &SavedRun,
    hand: &LoggedHand,
    entrant: usize,
    faults: &GameFaults,
) -> Result<(String, String)> {
    let log = logs::read(run.folder(), run.manifest(), entrant)?;
    let printed = logs::lines(&log).filter(|&(id, ..)| id == hand.id).map(|(_, text, _)| text.to_owned());
    let faults = faults.in_hand(hand.id, entrant).iter();
    let faults = faults.map(|fault| format!("Fault, {}: {}", fault.kind.as_str(), printable(&fault.detail)));
    let text = Vec::from_iter(printed.chain(faults)).join("\n");
    let full_since = logs::full_since(&logs::path(run.folder(), entrant, name_of(run, entrant)));
    let text = match full_since.filter(|full| full.game() <= hand.id.game()) {
        _ if !text.is_empty() => text,
        Some(full) => format!("Nothing is kept. The log became full in hand {full}."),
        None => "It printed nothing in this hand.".to_owned(),
    };
    Ok((format!("Log of {}", isolated(name_of(run, entrant))), text))
}

pub(super) fn stakes(LoggedHand { id, level, .. }: &LoggedHand) -> String {
    let [game, table, round] = [id.game(), id.table(), id.round()].map(grouped);
    format!(
        "Game {game}, table {table}, round {round}. {}.",
        capitalised(&level_text(level, |amount| chips(amount.0)))
    )
}

fn result(ctx: PageContext<'_>, run: &SavedRun, hand: &LoggedHand) -> Section {
    let rows = hand.entrants.iter().enumerate().map(|(player, &entrant)| {
        let [before, after] = [&hand.before, &hand.after].map(|stacks| Cell::from(chips(stacks[player].0)));
        let position = position_name(player, hand.entrants.len(), hand.dead_small_blind);
        [
            Cell::from(ctx.entrant(run, entrant)).over(position),
            before,
            after,
            chips_won(hand.net(player).into()).into(),
        ]
    });
    let columns = [
        Column::text("Bot"),
        Column::number("Before").wide(),
        Column::number("After"),
        Column::number("Won"),
    ];
    Section { shows_the_ending: true, ..Section::new("Result").with(HtmlTable::new(columns, rows)) }
}

fn replay(ctx: PageContext<'_>, run: &SavedRun, hand: &LoggedHand) -> Section {
    let typed = run.folder();
    let (folder, place) = match (ctx.address.part, typed.file_name()) {
        (SitePart::Night(night), _) => {
            (format!("nights/{night}"), "Run it in the league's folder, or in a published copy.")
        }
        // A report may be published, and a whole path would tell more than readers need.
        (_, Some(name)) if typed.is_absolute() => {
            (path_argument(Path::new(name)), "Run it in the folder that contains the run's folder.")
        }
        // Forward slashes suit the shell of every reader.
        _ => (
            path_argument(typed).replace(MAIN_SEPARATOR, "/"),
            "Run it in the folder where you ran `arena report` or `arena serve`.",
        ),
    };
    Section::new("Play it again")
        .with(ShellCommand(format!("arena replay {} {}", shell_word(&folder), hand.id)))
        .note(place)
        .note("With `--swap PLAYER=BOT`, another bot makes that player's decisions.")
}
