use holdem_runner::text::{counted, grouped};
use holdem_sdk::Format;

use super::night::{progress, state_of};
use super::run_sections::MAX_LINES;
use super::{Page, kind_of};
use crate::league::{Night, SeasonRow, Snapshot, Status};
use crate::report::number_format::ranks;
use crate::report::parts::{Buttons, Cell, Column, HtmlTable, IntervalScale, Line, LineChart, Link, Section};
use crate::report::site::PageContext;
use crate::report::{EVENT_FILE, PageAddress};

pub(in crate::report) fn season(ctx: PageContext<'_>, league: &Snapshot) -> Page {
    let kind = kind_of(&league.event, league.event.config().seats());
    let subtitle = match league.table.nights {
        0 => format!("{kind}. No night counts yet."),
        nights => format!("{kind}. Standings after {}.", counted(nights as u64, "night")),
    };
    let leaders: Vec<usize> =
        league.table.rows.iter().take(MAX_LINES).filter_map(|row| league.id_of(&row.player)).collect();
    Page::new(ctx, None, &league.name, subtitle)
        .with(progress(
            ctx,
            league,
            league.league_state.pending_night().unwrap_or(league.league_state.open_night()),
        ))
        .with(league.table.format.map(|format| standings(ctx, league, format)))
        .with(ratings(ctx, league, &leaders))
        .with([nights(ctx, league)])
        .with(newcomers(ctx, league))
}

pub(super) fn ratings(ctx: PageContext<'_>, league: &Snapshot, bots: &[usize]) -> Option<Section> {
    let line = |&bot: &usize| Line {
        name: ctx.bot_season(&league.league_state.bots[bot].name),
        points: league.rating_histories[bot].iter().map(|&(night, rating)| (night.into(), rating)).collect(),
        ..Line::default()
    };
    let lines: Vec<Line> = bots.iter().map(line).collect();
    lines.iter().any(|line| line.points.len() > 1).then(|| {
        Section::new("Rating over time")
            .with(LineChart::new("Nights", "Rating", lines))
            .note("Early ratings are based on fewer games, so luck affects them more.")
            .note_if(bots.len() == MAX_LINES, format!("Only the best {MAX_LINES} are shown."))
    })
}

pub(super) fn meaning_of_rating(format: Format) -> &'static str {
    match format {
        Format::Cash => "A rating is the bb/100 that a bot's latest version would win against the others.",
        _ => "A rating is how much a bot's latest version wins: 100 is average, and 200 is twice that.",
    }
}

pub(super) fn byline(author: Option<&str>, status: Status) -> String {
    format!("{}{}", author.unwrap_or("house bot"), status.suffix())
}

pub(super) fn event_link(ctx: PageContext<'_>) -> Link {
    Link { text: "Download the event file".to_owned(), href: Some(ctx.top() + EVENT_FILE) }
}

fn standings(ctx: PageContext<'_>, league: &Snapshot, format: Format) -> Section {
    let (table, ends) = (&league.table, |row: &SeasonRow| row.low.zip(row.high));
    let par = if format == Format::Cash { 0.0 } else { 100.0 };
    let estimates = IntervalScale::new(par, table.rows.iter().map(|row| (Some(row.rating), ends(row))));
    let rows = table.rows.iter().map(|row| {
        let moved = match row.moved {
            None if table.nights > 1 && row.rank.is_some() => "new".to_owned(),
            None | Some(0) => String::new(),
            Some(ranks) => format!("{}{}", if ranks > 0 { '▲' } else { '▼' }, ranks.abs()),
        };
        let [rating, span] = estimates.cells(Some(row.rating), ends(row));
        [
            Cell::from(row.rank.map_or_else(|| "–".to_owned(), |rank| rank.to_string())).over(moved),
            Cell::from(ctx.bot_season(&row.player)).over(byline(row.author.as_deref(), row.status)),
            grouped(row.points as u64).into(),
            rating,
            span,
            ranks(row.skill_ranks[0], row.skill_ranks[1]).into(),
            row.nights.to_string().into(),
            row.version.to_string().into(),
        ]
    });
    let columns = [
        Column::number("Rank"),
        Column::text("Bot"),
        Column::number("Points"),
        Column::number("Rating"),
        Column::spans(),
        Column::number("Skill rank").wide(),
        Column::number("Nights").wide(),
        Column::number("Version").wide(),
    ];
    let last = league
        .last_played()
        .map(|night| ctx.link(format!("See night {}", night.number), PageAddress::of_night(night.number)));
    Section::new("Standings")
        .with(HtmlTable::new(columns, rows))
        .with(Buttons(last.into_iter().collect()))
        .note("Each night, a bot gets a point for every bot ranked below it. Luck affects points.")
        .note(meaning_of_rating(format))
        .note("The bar is its 95% interval. Skill rank is the range of possible ranks by rating.")
        .note_if(table.rows.iter().any(|row| row.low.is_none()), "An interval needs 10 games a night.")
}

fn nights(ctx: PageContext<'_>, league: &Snapshot) -> Section {
    let row = |night: &Night| {
        let rows = league.facts_of(night).rows.iter();
        let mut winners = rows.filter(|row| row.placing.rank == 1 && night.void_reason.is_none());
        let winner = Cell::from(winners.next().map(|row| ctx.bot_season(&row.player)));
        let others = winners.count() as u64;
        [
            ctx.link(format!("Night {}", night.number), PageAddress::of_night(night.number)).into(),
            state_of(night).to_owned().into(),
            if others > 0 { winner.over(format!("with {}", counted(others, "other"))) } else { winner },
            (!night.entries.is_empty()).then(|| grouped(night.entries.len() as u64)).into(),
        ]
    };
    let columns =
        [Column::text("Night"), Column::text("State"), Column::text("Won by"), Column::number("Bots")];
    Section::new("Nights")
        .with(HtmlTable::new(columns, league.league_state.nights.iter().rev().map(row)))
        .with(Buttons(vec![event_link(ctx)]))
}

fn newcomers(ctx: PageContext<'_>, league: &Snapshot) -> Option<Section> {
    let bots = league.league_state.bots.iter().zip(&league.rating_histories);
    let waiting = bots.filter(|(bot, history)| bot.status == Status::Entered && history.is_empty());
    let rows: Vec<[Cell; 2]> = waiting
        .map(|(bot, _)| [ctx.bot_season(&bot.name).into(), byline(bot.author.as_deref(), bot.status).into()])
        .collect();
    let columns = [Column::text("Bot"), Column::text("Author")];
    (!rows.is_empty())
        .then(|| Section::new("Entered, but not played yet").with(HtmlTable::new(columns, rows)))
}
