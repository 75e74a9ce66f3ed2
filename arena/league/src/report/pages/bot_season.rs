use holdem_runner::records::manifest::BotRecord;
use holdem_runner::text::{counted, cut, grouped, printable};

use super::season::{byline, meaning_of_rating, ratings};
use super::{Page, par, score_title};
use crate::league::{SeasonRow, Snapshot};
use crate::report::number_format::{estimate, ranks};
use crate::report::parts::{Buttons, Cell, Column, HeadlineFigures, HtmlTable, IntervalScale, Section};
use crate::report::site::PageContext;
use crate::report::{PageAddress, PageKind};

pub(in crate::report) fn bot_season(ctx: PageContext<'_>, league: &Snapshot, id: usize) -> Option<Page> {
    let bot = league.league_state.bots.get(id)?;
    let reason = bot.reason.as_deref().map(|reason| format!(": {}", printable(reason))).unwrap_or_default();
    let by = if bot.author.is_some() { "By" } else { "A" };
    let subtitle = format!("{by} {}{reason}", byline(bot.author.as_deref(), bot.status));
    let result = match league.row_of(id) {
        Some(row) => result(league, row).with(latest_play(ctx, league, id)),
        None => Section::new("Season").note("It has not played a night that counts."),
    };
    let page = Page::new(ctx, None, &bot.name, subtitle).with([result]).with(ratings(ctx, league, &[id]));
    Some(page.with(nights(ctx, league, id)).with([versions(league, id)]))
}

fn result(league: &Snapshot, row: &SeasonRow) -> Section {
    let (rating, ends) = estimate(Some(row.rating), row.low.zip(row.high));
    let tiles = HeadlineFigures(vec![
        ("Rank", row.rank.map_or_else(|| "–".to_owned(), |rank| rank.to_string()), "by points".to_owned()),
        ("Points", grouped(row.points as u64), format!("in {}", counted(row.nights as u64, "night"))),
        ("Rating", rating, ends),
        ("Skill rank", ranks(row.skill_ranks[0], row.skill_ranks[1]), "possible ranks by rating".to_owned()),
    ]);
    Section::new("Season").with(tiles).note(league.table.format.map(meaning_of_rating).unwrap_or_default())
}

/// The page about its play on each night, from the latest.
fn appearances(league: &Snapshot, id: usize) -> impl Iterator<Item = (u32, PageAddress)> {
    league.league_state.counted_nights().rev().filter_map(move |night| {
        let entrant = night.entrant_of(&league.league_state.bots[id])?;
        Some((night.number, PageAddress { night: Some(night.number), subject: PageKind::Bot(entrant) }))
    })
}

fn latest_play(ctx: PageContext<'_>, league: &Snapshot, id: usize) -> Buttons {
    let links = appearances(league, id)
        .map(|(night, page)| ctx.link(format!("Its style and hands on night {night}"), page));
    Buttons(links.filter(|link| link.href.is_some()).take(1).collect())
}

fn nights(ctx: PageContext<'_>, league: &Snapshot, id: usize) -> Option<Section> {
    let (format, name) = (league.table.format?, &league.league_state.bots[id].name);
    let results = appearances(league, id).filter_map(|(number, page)| {
        let rows = &league.facts_of(league.league_state.night(number).ok()?).rows;
        Some((number, page, rows, rows.iter().find(|row| row.player == *name)?))
    });
    let results: Vec<_> = results.collect();
    let scores = results.iter().map(|(.., row)| (row.placing.score, row.placing.low.zip(row.placing.high)));
    let par = par(format, results.first()?.2.iter().map(|row| row.placing.score));
    let estimates = IntervalScale::new(par, scores.clone());
    let rows = results.iter().zip(scores).map(|(&(number, page, all, row), (score, ends))| {
        let [own, whole] =
            [page, PageAddress::of_night(number)].map(|to| ctx.link(format!("Night {number}"), to));
        let [score, span] = estimates.cells(score, ends);
        [
            Cell::from(if own.href.is_some() { own } else { whole }).over(format!("version {}", row.version)),
            Cell::from(row.placing.rank.to_string()).over(format!("of {}", all.len())),
            score,
            span,
            (row.placing.faults > 0).then(|| grouped(row.placing.faults)).into(),
        ]
    });
    let columns = [
        Column::text("Night"),
        Column::number("Rank"),
        Column::number(score_title(format)),
        Column::spans(),
        Column::number("Faults").wide(),
    ];
    Some(
        Section::new("Nights")
            .with(HtmlTable::new(columns, rows))
            .note("The dashed line is the average on its latest night."),
    )
}

fn versions(league: &Snapshot, id: usize) -> Section {
    let rows = league.league_state.bots[id].versions.iter().rev().map(|&version| {
        let version = &league.league_state.versions[version];
        let code = match &version.code {
            BotRecord::Wasm { sha256 } => cut(sha256, 12).into_owned(),
            _ => String::new(),
        };
        [version.number.to_string(), version.submitted_at.replace('T', " ").replace('Z', " UTC"), code]
            .map(Cell::from)
    });
    Section::new("Versions").with(HtmlTable::new(
        [Column::number("Version"), Column::text("Submitted"), Column::text("SHA-256")],
        rows,
    ))
}
