//! One game: the stacks by round, and who went out when.

use holdem_runner::error::Result;
use holdem_runner::text::grouped;
use holdem_sdk::{Format, HandId};

use super::{MAX_ROWS, Page, kind_of};
use crate::report::analysis::GameProgress;
use crate::report::figures::{chips_won, short};
use crate::report::parts::{Buttons, Column, HtmlTable, Line, Lines, Section};
use crate::report::site::PageContext;
use crate::report::{RunAnalysis, Subject};

pub(in crate::report) fn game(
    here: PageContext<'_>,
    study: &RunAnalysis,
    number: u32,
) -> Result<Option<Page>> {
    if number > study.run.games() || !study.run.manifest().hands_logged {
        return Ok(None);
    }
    let course = match study.first_game.as_ref().filter(|course| course.game == number) {
        Some(course) => course,
        None => &GameProgress::of(&study.run, number)?,
    };
    let neighbours = [("← Previous game", number - 1), ("Next game →", number + 1)];
    let neighbours = neighbours.into_iter().filter(|(_, game)| (1..=study.run.games()).contains(game));
    let buttons = Buttons(neighbours.map(|(text, game)| here.nearby(text, Subject::Game(game))).collect());
    let title = format!("Game {} of {}", grouped(number), grouped(study.run.games()));
    let page = Page::new(here, Some(study), title, kind_of(study.run.event(), study.ranked.len()) + ".");
    Ok(Some(page.with([chart(here, study, course), finishers(here, study, course, MAX_ROWS).with(buttons)])))
}

pub(super) fn chart(here: PageContext<'_>, study: &RunAnalysis, course: &GameProgress) -> Section {
    let lines = course.finishers.iter().filter_map(|finisher| {
        Some(Line {
            points: finisher.curve.as_ref()?.points().collect(),
            name: here.entrant(study, finisher.entrant),
            is_knocked_out: finisher.knocked_out_in.is_some(),
            ..Line::default()
        })
    });
    let lines: Vec<Line> = lines.collect();
    let (drawn, is_cash) = (lines.len(), study.standings.format() == Format::Cash);
    let (title, unit) = if is_cash { ("Winnings", "Chips won") } else { ("Stacks", "Chips") };
    Section::new(format!("{title} by round in game {}", grouped(course.game)))
        .with(Lines::new("Rounds", unit, lines))
        .noting_if(!is_cash, "A cross marks where a bot was knocked out.")
        .noting_if(drawn < course.finishers.len(), format!("Only the best {drawn} are shown."))
        .noting("The result of one game is mostly luck.")
}

pub(super) fn finishers(
    here: PageContext<'_>,
    study: &RunAnalysis,
    course: &GameProgress,
    max_rows: usize,
) -> Section {
    let knock_out = |id: HandId| here.nearby(format!("Round {}", grouped(id.round())), Subject::Hand(id));
    let rows = course.finishers.iter().take(max_rows).map(|finisher| {
        let (place, prize) = finisher.place.unzip();
        [
            place.map(|place| place.to_string()).into(),
            here.entrant(study, finisher.entrant).into(),
            prize.filter(|&prize| prize > 0.0).map(short).into(),
            place.is_none().then(|| chips_won(finisher.net)).into(),
            finisher.knocked_out_in.map(knock_out).into(),
        ]
    });
    let columns = [
        Column::number("Place"),
        Column::text("Bot"),
        Column::number("Prize"),
        Column::number("Chips won"),
        Column::number("Knocked out"),
    ];
    Section::new(format!("How game {} ended", grouped(course.game))).with(HtmlTable::new(columns, rows))
}
