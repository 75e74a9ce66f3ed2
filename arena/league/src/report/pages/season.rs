use holdem_runner::text::{counted, grouped, printable};
use holdem_sdk::Format;

use super::league_status::{banners, champion, state_of, title_of};
use super::run_sections::MAX_LINES;
use super::{Page, kind_of};
use crate::league::{Night, NightPhase, SeasonRow, Snapshot, Status};
use crate::report::names::isolated;
use crate::report::number_format::ranks;
use crate::report::parts::{
    Buttons, Cell, Column, HtmlTable, IntervalScale, Line, LineChart, Link, Markdown, Section, Statement,
};
use crate::report::site::PageContext;
use crate::report::{PRACTICE_FILE, PageAddress};

pub(in crate::report) fn season(ctx: PageContext<'_>, league: &Snapshot) -> Page {
    let kind = kind_of(&league.event, league.event.config().seats());
    let over = if league.league_state.finished_at.is_some() { " The season is over." } else { "" };
    let subtitle = match league.table.nights {
        0 => format!("{kind}. No night counts yet.{over}"),
        nights => format!("{kind}. Standings after {}.{over}", counted(nights as u64, "night")),
    };
    let ids = |rows: &[&SeasonRow]| {
        Vec::from_iter(rows.iter().take(MAX_LINES).filter_map(|row| league.id_of(&row.player)))
    };
    let by_points = Vec::from_iter(league.table.rows.iter().filter(|row| row.competes));
    let mut by_rating = Vec::from_iter(&league.table.rows);
    by_rating.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    Page::new(ctx, &league.name, subtitle)
        .following_the_league(ctx)
        .with(champion(ctx, league))
        .with(banners(ctx, league))
        .with((!league.about.trim().is_empty()).then(|| Section::new("").with(Markdown::of(&league.about))))
        .with((!by_points.is_empty()).then(|| standings(ctx, league, &by_points)))
        .with(points_over_time(ctx, league, &ids(&by_points)))
        .with(league.table.format.map(|format| skill(ctx, league, format, &by_rating)))
        .with(ratings(ctx, league, &ids(&by_rating)))
        .with([nights(ctx, league)])
        .with(newcomers(ctx, league))
}

pub(super) fn ratings(ctx: PageContext<'_>, league: &Snapshot, bots: &[usize]) -> Option<Section> {
    let history = |bot: usize| {
        league.rating_histories[bot].iter().map(|&(night, rating)| (night.into(), rating)).collect()
    };
    let section = chart(ctx, league, "Rating", bots, history)?;
    Some(section.note("Early ratings are based on fewer games, so luck affects them more."))
}

pub(super) fn meaning_of_rating(format: Format) -> &'static str {
    match format {
        Format::Cash => {
            "A rating is the bb/100 that a bot would win against the others. It is for the last version that has played for points."
        }
        _ => {
            "A rating is how much a bot wins: 100 is average, and 200 is twice that. It is for the last version that has played for points."
        }
    }
}

/// Which version has the rating, and whether there is a newer one.
pub(super) fn rated_version(league: &Snapshot, row: &SeasonRow) -> String {
    let newest = league.id_of(&row.player).map_or(0, |id| league.league_state.bots[id].versions.len());
    let newer =
        if newest > row.version { format!("; version {newest} is not rated yet") } else { String::new() };
    format!("version {}{newer}", row.version)
}

pub(super) fn byline(author: Option<&str>, status: Status) -> String {
    format!("{}{}", isolated(author.unwrap_or("house bot")), status.suffix())
}

pub(super) fn rules_link(ctx: PageContext<'_>) -> Link {
    Link { text: format!("Download the rules ({PRACTICE_FILE})"), href: Some(ctx.top() + PRACTICE_FILE) }
}

fn standings(ctx: PageContext<'_>, league: &Snapshot, ranked: &[&SeasonRow]) -> Section {
    let most = ranked.iter().map(|row| row.points).max().unwrap_or(0);
    let rows = ranked.iter().map(|row| {
        let moved = match row.moved {
            None if league.table.nights > 1 && row.rank.is_some() => "new".to_owned(),
            None | Some(0) => String::new(),
            Some(ranks) => format!("{}{}", if ranks > 0 { '▲' } else { '▼' }, ranks.abs()),
        };
        [
            Cell::from(row.rank.map_or_else(|| "–".to_owned(), |rank| rank.to_string())).over(moved),
            Cell::from(ctx.bot_season(&row.player)).over(byline(row.author.as_deref(), row.status)),
            grouped(row.points as u64).into(),
            Cell::bar(row.points, most),
            row.nights.to_string().into(),
        ]
    });
    let columns = [
        Column::number("Rank"),
        Column::text("Bot"),
        Column::number("Points"),
        Column::bars(),
        Column::number("Nights").wide(),
    ];
    let last = league.league_state.counted_nights().next_back();
    let last = last
        .map(|night| ctx.link(format!("See night {}", night.number), PageAddress::of_night(night.number)));
    Section::new("Standings")
        .with_all(season_lead(ranked))
        .with(HtmlTable::new(columns, rows))
        .with(Buttons(last.into_iter().collect()))
        .note("Each night, a bot gets a point for every bot ranked below it. Luck affects points.")
        .note_if(!league.league_state.ranks_baselines, "House bots play too, but take no rank or points.")
}

/// Who leads on points, and whether the ratings agree.
fn season_lead(rows: &[&SeasonRow]) -> Option<Statement> {
    let ranked = Vec::from_iter(rows.iter().filter(|row| row.rank.is_some()));
    let [first, second, ..] = ranked[..] else { return None };
    let name = isolated(&first.player);
    let points = match first.points - second.points {
        0 => format!("{name} shares the lead"),
        gap => format!("{name} leads by {}", counted(gap as u64, "point")),
    };
    let others = &ranked[1..];
    Some(Statement(match others.iter().find(|other| other.is_clearly_above(first)) {
        Some(better) => format!("{points}, but {} has a clearly higher rating.", isolated(&better.player)),
        None if others.iter().all(|other| first.is_clearly_above(other)) => {
            format!("{points}, and its rating shows that it is clearly the best of the ranked bots.")
        }
        None => format!("{points}, but that may be luck: its rating is not clearly the highest."),
    }))
}

fn points_over_time(ctx: PageContext<'_>, league: &Snapshot, bots: &[usize]) -> Option<Section> {
    chart(ctx, league, "Points", bots, |bot| {
        let name = &league.league_state.bots[bot].name;
        let totals = league.league_state.counted_nights().scan(0, |total, night| {
            *total += league
                .facts_of(night)
                .rows
                .iter()
                .find(|row| row.player == *name)
                .map_or(0, |row| row.points);
            Some((night.number.into(), *total as f64))
        });
        totals.collect()
    })
}

/// `None` until a bot has played two nights.
fn chart(
    ctx: PageContext<'_>,
    league: &Snapshot,
    figure: &str,
    bots: &[usize],
    history: impl Fn(usize) -> Vec<(f64, f64)>,
) -> Option<Section> {
    let line = |&bot: &usize| Line {
        name: ctx.bot_season(&league.league_state.bots[bot].name),
        style: bot,
        points: history(bot),
        ..Line::default()
    };
    let lines: Vec<Line> = bots.iter().map(line).collect();
    lines.iter().any(|line| line.points.len() > 1).then(|| {
        Section::new(format!("{figure} over time"))
            .with(LineChart::new("Nights", figure, lines))
            .note_if(bots.len() == MAX_LINES, format!("Only the best {MAX_LINES} are shown."))
    })
}

fn skill(ctx: PageContext<'_>, league: &Snapshot, format: Format, rated: &[&SeasonRow]) -> Section {
    let (par, ends) =
        (if format == Format::Cash { 0.0 } else { 100.0 }, |row: &SeasonRow| row.low.zip(row.high));
    let estimates = IntervalScale::new(par, rated.iter().map(|row| (Some(row.rating), ends(row))));
    let rows = rated.iter().map(|row| {
        let [rating, span] = estimates.cells(Some(row.rating), ends(row));
        let aside = if row.author.is_some() { rated_version(league, row) } else { byline(None, row.status) };
        let skill_rank = row.competes.then(|| ranks(row.skill_ranks[0], row.skill_ranks[1]));
        [Cell::from(ctx.bot_season(&row.player)).over(aside), rating, span, skill_rank.into()]
    });
    let columns =
        [Column::text("Bot"), Column::number("Rating"), Column::spans(), Column::number("Skill rank")];
    Section::new("Ratings")
        .with(HtmlTable::new(columns, rows))
        .note(meaning_of_rating(format))
        .note("Under it is its 95% interval. Skill rank is the range of possible ranks by rating.")
        .note_if(rated.iter().any(|row| row.low.is_none()), "An interval needs 10 games a night.")
}

fn nights(ctx: PageContext<'_>, league: &Snapshot) -> Section {
    let league_state = &league.league_state;
    let title = |number: u32| {
        league_state.scheduled_final(number).map_or(format!("Night {number}"), |_| "The final".to_owned())
    };
    let date = |time: Option<_>| time.map(|time| league_state.local_time(time)).unwrap_or_default();
    let row = |night: &Night| {
        let rows = league.facts_of(night).rows.iter();
        let mut winners = rows.filter(|row| row.rank == Some(1) && night.void_reason.is_none());
        let winner = Cell::from(winners.next().map(|row| ctx.bot_season(&row.player)));
        let others = winners.count() as u64;
        let coming = league_state.deadlines().next().filter(|&(number, _)| number == night.number);
        let reason = night.void_reason.as_deref().map(|reason| printable(reason).into_owned());
        [
            ctx.link(title_of(league, night), PageAddress::of_night(night.number)).into(),
            Cell::from(state_of(league, night).to_owned())
                .over(reason.unwrap_or_else(|| date(night.deadline.or(coming.map(|(_, time)| time))))),
            if others > 0 { winner.over(format!("with {}", counted(others, "other"))) } else { winner },
            (!night.entries.is_empty()).then(|| grouped(night.entries.len() as u64)).into(),
        ]
    };
    let is_listed = |night: &&Night| night.state != NightPhase::Open || league_state.finished_at.is_none();
    let later = league_state.deadlines().skip(1).map(|(number, time)| {
        [
            title(number).into(),
            Cell::from("to come".to_owned()).over(date(Some(time))),
            Cell::default(),
            Cell::default(),
        ]
    });
    let columns =
        [Column::text("Night"), Column::text("State"), Column::text("Won by"), Column::number("Bots").wide()];
    Section::new("Nights")
        .with(HtmlTable::new(columns, league_state.nights.iter().filter(is_listed).map(row).chain(later)))
        .with(Buttons(vec![rules_link(ctx)]))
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
