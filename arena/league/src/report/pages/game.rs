use holdem_runner::error::Result;
use holdem_runner::text::grouped;
use holdem_sdk::{Format, HandId};

use super::{MAX_ROWS, Page, kind_of};
use crate::report::analysis::GameProgress;
use crate::report::number_format::{chips_won, short};
use crate::report::parts::{Buttons, Column, HtmlTable, Line, LineChart, Section};
use crate::report::site::PageContext;
use crate::report::{PageKind, RunAnalysis};

pub(in crate::report) fn game(
    ctx: PageContext<'_>,
    analysis: &RunAnalysis,
    number: u32,
) -> Result<Option<Page>> {
    if number > analysis.run.games() || !analysis.run.manifest().hands_logged {
        return Ok(None);
    }
    let progress = match analysis.first_game.as_ref().filter(|progress| progress.game == number) {
        Some(progress) => progress,
        None => &GameProgress::of(&analysis.run, number)?,
    };
    let neighbours = [("← Previous game", number - 1), ("Next game →", number + 1)];
    let neighbours = neighbours.into_iter().filter(|(_, game)| (1..=analysis.run.games()).contains(game));
    let buttons = Buttons(neighbours.map(|(text, game)| ctx.nearby(text, PageKind::Game(game))).collect());
    let title = format!("Game {} of {}", grouped(number), grouped(analysis.run.games()));
    let page = Page::new(ctx, title, kind_of(analysis.run.event(), analysis.ranked.len()) + ".");
    Ok(Some(
        page.with([
            Section::new("")
                .with(Buttons(vec![ctx.nearby("Watch it on the big screen", PageKind::Watch(number))])),
            chart(ctx, analysis, progress),
            finishers(ctx, analysis, progress, MAX_ROWS).with(buttons),
        ]),
    ))
}

pub(super) fn chart(ctx: PageContext<'_>, analysis: &RunAnalysis, progress: &GameProgress) -> Section {
    let lines = progress.finishers.iter().filter_map(|finisher| {
        Some(Line {
            points: finisher.curve.as_ref()?.points().collect(),
            name: ctx.entrant(&analysis.run, finisher.entrant),
            style: ctx.line_style(analysis, finisher.entrant),
            is_knocked_out: finisher.knocked_out_in.is_some(),
            ..Line::default()
        })
    });
    let lines: Vec<Line> = lines.collect();
    let (drawn, is_cash) = (lines.len(), analysis.standings.format() == Format::Cash);
    let (title, unit) = if is_cash { ("Winnings", "Chips won") } else { ("Stacks", "Chips") };
    Section::new(format!("{title} by round in game {}", grouped(progress.game)))
        .with(LineChart::new("Rounds", unit, lines))
        .note_if(!is_cash, "A cross marks where a bot was knocked out.")
        .note_if(drawn < progress.finishers.len(), format!("Only the best {drawn} are shown."))
        .note("The result of one game is mostly luck.")
}

pub(super) fn finishers(
    ctx: PageContext<'_>,
    analysis: &RunAnalysis,
    progress: &GameProgress,
    max_rows: usize,
) -> Section {
    let knock_out = |id: HandId| ctx.nearby(format!("Round {}", grouped(id.round())), PageKind::Hand(id));
    let rows = progress.finishers.iter().take(max_rows).map(|finisher| {
        let (place, prize) = finisher.place.unzip();
        [
            place.map(|place| place.to_string()).into(),
            ctx.entrant(&analysis.run, finisher.entrant).into(),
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
    Section::new(format!("How game {} ended", grouped(progress.game))).with(HtmlTable::new(columns, rows))
}
