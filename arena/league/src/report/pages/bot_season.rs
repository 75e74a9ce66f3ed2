use holdem_runner::records::manifest::BotRecord;
use holdem_runner::text::{counted, cut, grouped, printable};

use super::league_status::title_of;
use super::season::{byline, meaning_of_rating, rated_version, ratings};
use super::{Page, par, score_title};
use crate::league::{Night, NightRow, SeasonRow, Snapshot};
use crate::report::number_format::{estimate, ranks};
use crate::report::parts::{Buttons, Cell, Column, HeadlineFigures, HtmlTable, IntervalScale, Section};
use crate::report::site::PageContext;
use crate::report::{PageAddress, PageKind, SitePart};

pub(in crate::report) fn bot_season(ctx: PageContext<'_>, league: &Snapshot, id: usize) -> Option<Page> {
    let bot = league.league_state.bots.get(id)?;
    let reason = bot.reason.as_deref().map(|reason| format!(": {}", printable(reason))).unwrap_or_default();
    let by = if bot.author.is_some() { "By" } else { "A" };
    let subtitle = format!("{by} {}{reason}", byline(bot.author.as_deref(), bot.status));
    let result = match league.row_of(id) {
        Some(row) => result(league, row).with(latest_play(ctx, league, id)),
        None => Section::new("Season").note("It has not played a night that counts."),
    };
    let page = Page::new(ctx, &bot.name, subtitle).following_the_league(ctx).with([result]).with(ratings(
        ctx,
        league,
        &[id],
    ));
    Some(page.with(nights(ctx, league, id)).with([versions(league, id)]))
}

pub(super) fn result(league: &Snapshot, row: &SeasonRow) -> Section {
    let (rating, ends) = estimate(Some(row.rating), row.low.zip(row.high));
    let ranked = league.table.rows.iter().filter(|row| row.rank.is_some()).count();
    let mut tiles = vec![("Rating", rating, format!("{ends}, for {}", rated_version(league, row)))];
    if row.competes {
        let rank = row.rank.map_or_else(|| "–".to_owned(), |rank| format!("{rank} of {ranked}"));
        let points =
            ("Points", grouped(row.points as u64), format!("in {}", counted(row.nights as u64, "night")));
        tiles.splice(..0, [("Rank", rank, "by points".to_owned()), points]);
        tiles.push((
            "Skill rank",
            ranks(row.skill_ranks[0], row.skill_ranks[1]),
            "possible ranks by rating".to_owned(),
        ));
    }
    let meaning = league.table.format.map(meaning_of_rating).unwrap_or_default();
    Section::new("Season").with(HeadlineFigures(tiles)).note(meaning)
}

/// Each night whose result stands and that the bot has played, from the latest, with its entrant and its row.
pub(super) fn appearances(league: &Snapshot, id: usize) -> impl Iterator<Item = (&Night, usize, &NightRow)> {
    let bot = &league.league_state.bots[id];
    league.league_state.valid_nights().rev().filter_map(move |night| {
        let row = league.facts_of(night).rows.iter().find(|row| row.player == bot.name)?;
        Some((night, night.entrant_of(bot)?, row))
    })
}

/// A night's rank, over the number of bots that had one.
pub(super) fn night_rank(league: &Snapshot, night: &Night, row: &NightRow) -> Cell {
    let ranked = league.facts_of(night).rows.iter().filter(|row| row.rank.is_some()).count();
    row.rank.map(|rank| Cell::from(rank.to_string()).over(format!("of {ranked}"))).into()
}

fn latest_play(ctx: PageContext<'_>, league: &Snapshot, id: usize) -> Buttons {
    let links = appearances(league, id).map(|(night, entrant, _)| {
        let page = SitePart::Night(night.number).page(PageKind::Bot(entrant));
        ctx.link(format!("Its style and hands on night {}", night.number), page)
    });
    Buttons(links.filter(|link| link.href.is_some()).take(1).collect())
}

fn nights(ctx: PageContext<'_>, league: &Snapshot, id: usize) -> Option<Section> {
    let (format, results) = (league.table.format?, Vec::from_iter(appearances(league, id)));
    let par = par(format, league.facts_of(results.first()?.0).rows.iter().map(|row| row.score));
    let estimates = IntervalScale::new(par, results.iter().map(|(.., row)| (row.score, row.interval())));
    let rows = results.iter().map(|&(night, entrant, row)| {
        let pages =
            [SitePart::Night(night.number).page(PageKind::Bot(entrant)), PageAddress::of_night(night.number)];
        let [own, whole] = pages.map(|to| ctx.link(title_of(league, night), to));
        let [score, span] = estimates.cells(row.score, row.interval());
        [
            Cell::from(if own.href.is_some() { own } else { whole }).over(format!("version {}", row.version)),
            night_rank(league, night, row),
            score,
            span,
            (row.faults > 0).then(|| grouped(row.faults)).into(),
        ]
    });
    let columns = [
        Column::text("Night"),
        Column::number("Rank"),
        Column::number(score_title(format)),
        Column::spans(),
        Column::number("Faults"),
    ];
    Some(
        Section::new("Nights")
            .with(HtmlTable::new(columns, rows))
            .note("Under each score is its 95% interval."),
    )
}

pub(super) fn versions(league: &Snapshot, id: usize) -> Section {
    let rows = league.league_state.bots[id].versions.iter().rev().map(|&version| {
        let version = &league.league_state.versions[version];
        let code = match &version.code {
            BotRecord::Wasm { sha256 } => cut(sha256, 12).into_owned(),
            _ => String::new(),
        };
        let submitted =
            version.submitted_at.parse().map(|time| league.league_state.local_time(time)).unwrap_or_default();
        [version.number.to_string(), submitted, code].map(Cell::from)
    });
    Section::new("Versions").with(HtmlTable::new(
        [Column::number("Version"), Column::text("Submitted"), Column::text("SHA-256").wide()],
        rows,
    ))
}
