use std::path::{MAIN_SEPARATOR, Path};

use askama::Template;
use holdem_engine::rules::position_name;
use holdem_runner::error::Result;
use holdem_runner::text::{capitalised, grouped, level_text, path_argument, shell_word};

use super::Page;
use crate::report::analysis::{HandInContext, LoggedHand};
use crate::report::hand_frames::Frame;
use crate::report::number_format::{chips, chips_won};
use crate::report::parts::{Buttons, Cards, Cell, Column, HtmlTable, Section, ShellCommand};
use crate::report::site::PageContext;
use crate::report::{HandFrames, PageKind, RunAnalysis};

/// By the number of players: the places round the table, clockwise from the bottom, that they take.
const PLACES: [&[u8]; 9] = [
    &[0, 5],
    &[0, 3, 7],
    &[0, 2, 5, 8],
    &[0, 2, 4, 6, 8],
    &[0, 1, 3, 5, 7, 9],
    &[0, 1, 3, 4, 6, 7, 9],
    &[0, 1, 2, 3, 5, 7, 8, 9],
    &[0, 1, 2, 3, 4, 6, 7, 8, 9],
    &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
];

#[derive(Template)]
#[template(path = "replayer.html")]
struct Replayer<'a> {
    seats: Vec<Seat<'a>>,
    board: Cards,
    frames: &'a [Frame],
    /// JSON without a `<`, so that nothing in it can end its element.
    changes: String,
}

struct Seat<'a> {
    name: &'a str,
    position: &'static str,
    place: u8,
    cards: Cards,
}

pub(in crate::report) fn hand(
    ctx: PageContext<'_>,
    analysis: &RunAnalysis,
    HandInContext { hand, previous, next }: &HandInContext,
) -> Result<Page> {
    let (frames, players) = (HandFrames::of(hand, analysis)?, hand.entrants.len());
    let seat = |player: usize| Seat {
        name: analysis.name_of(hand.entrants[player]),
        position: position_name(player, players, hand.dead_small_blind),
        // The button, who is the last player, sits at the bottom.
        place: PLACES[players - 2][(player + 1) % players],
        cards: Cards::of(&hand.holes[player]),
    };
    let replayer = Replayer {
        seats: (0..players).map(seat).collect(),
        board: Cards::of(frames.deal.board(frames.last_street)),
        frames: &frames.frames,
        changes: serde_json::to_string(&frames.changes())
            .expect("frames are plain data")
            .replace('<', "\\u003c"),
    };
    let neighbours = [("← Previous hand", previous), ("Next hand →", next)];
    let neighbours =
        neighbours.into_iter().filter_map(|(text, id)| Some(ctx.nearby(text, PageKind::Hand((*id)?))));
    let game = ctx.nearby("The whole game", PageKind::Game(hand.id.game()));
    let sections = [
        Section::new("")
            .with(replayer)
            .note("Press ← or → to step, Home or End to jump, and Space to play.")
            .note("A percentage is a player's equity in the main pot, with every card face up, if nobody else folds."),
        result(ctx, analysis, hand).with(Buttons(neighbours.chain([game]).collect())).half(),
        replay(ctx, analysis, hand).half(),
    ];
    let page = Page::new(ctx, Some(analysis), format!("Hand {}", hand.id), stakes(hand)).with(sections);
    Ok(Page { has_replayer: true, ..page })
}

impl Seat<'_> {
    /// The name without a short number at its end. That tells copies apart, so it is never cut off.
    fn stem(&self) -> &str {
        let stem = self.name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if self.name.len() - stem.len() <= 4 && !stem.ends_with(' ') { stem } else { self.name }
    }
}

fn stakes(LoggedHand { id, level, .. }: &LoggedHand) -> String {
    let [game, table, round] = [id.game(), id.table(), id.round()].map(grouped);
    format!(
        "Game {game}, table {table}, round {round}. {}.",
        capitalised(&level_text(level, |amount| chips(amount.0)))
    )
}

fn result(ctx: PageContext<'_>, analysis: &RunAnalysis, hand: &LoggedHand) -> Section {
    let rows = hand.entrants.iter().enumerate().map(|(player, &entrant)| {
        let [before, after] = [&hand.before, &hand.after].map(|stacks| Cell::from(chips(stacks[player].0)));
        let position = position_name(player, hand.entrants.len(), hand.dead_small_blind);
        [
            Cell::from(ctx.entrant(analysis, entrant)).over(position),
            before,
            after,
            chips_won(hand.net(player).into()).into(),
        ]
    });
    let columns =
        [Column::text("Bot"), Column::number("Before"), Column::number("After"), Column::number("Won")];
    Section::new("Result").with(HtmlTable::new(columns, rows))
}

fn replay(ctx: PageContext<'_>, analysis: &RunAnalysis, hand: &LoggedHand) -> Section {
    let typed = analysis.run.folder();
    let (folder, place) = match (ctx.address.night, typed.file_name()) {
        (Some(night), _) => {
            (format!("nights/{night}"), "Run it in the league's folder, or in a published copy.")
        }
        // A report may be published, and a whole path would tell more than readers need.
        (None, Some(name)) if typed.is_absolute() => {
            (path_argument(Path::new(name)), "Run it in the folder that contains the run's folder.")
        }
        // Forward slashes suit the shell of every reader.
        (None, _) => (
            path_argument(typed).replace(MAIN_SEPARATOR, "/"),
            "Run it in the folder where the report was created.",
        ),
    };
    Section::new("Play it again")
        .with(ShellCommand(format!("arena replay {} {}", shell_word(&folder), hand.id)))
        .note(place)
        .note("With `--swap PLAYER=BOT`, another bot makes that player's decisions.")
}
