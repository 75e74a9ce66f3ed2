//! One night of a league. Until it is over, the page has only its field and its progress.

use askama::Template;
use holdem_runner::text::{counted, grouped, printable};

use super::season::byline;
use super::{Page, explained, par, run_sections, score_title};
use crate::league::{Night, NightPhase, NightProgress, NightReport, Snapshot, Status};
use crate::report::parts::{Cell, Column, FactList, HtmlTable, IntervalScale, Link, Section};
use crate::report::site::PageContext;
use crate::report::{PageAddress, PageKind, RunAnalysis};

/// The page's script keeps it up to date, and loads the page again when the night's state changes.
#[derive(Template)]
#[template(path = "progress.html")]
struct ProgressBanner {
    api: String,
    night: Link,
    /// The night's state, as JSON.
    state: String,
    words: &'static str,
    progress: Option<NightProgress>,
}

#[derive(Template)]
#[template(path = "finder.html")]
struct HandFinder;

pub(in crate::report) fn night(
    ctx: PageContext<'_>,
    league: &Snapshot,
    night: &Night,
    analysis: Option<&RunAnalysis>,
) -> Page {
    let games =
        counted(night.stopped_early.map_or(league.facts_of(night).games, |stop| stop.games_played), "game");
    let hands = analysis.map(run_sections::and_hands).unwrap_or_default();
    let subtitle = match (&night.void_reason, night.state) {
        (Some(reason), _) => format!("It is void, and does not count: {}", printable(reason)),
        (_, NightPhase::Open) => format!("It will have {games}."),
        _ => format!("{}, {games}{hands}.", counted(night.entries.len() as u64, "bot")),
    };
    let subtitle =
        [subtitle].into_iter().chain(NightReport::of(night).remarks()).collect::<Vec<_>>().join(" ");
    let absence = match ctx.is_live() {
        true => "This night's hands are no longer in the league's folder.".to_owned(),
        false => format!(
            "This report leaves out the night's hands. `arena report --night {}` adds them.",
            night.number
        ),
    };
    let is_played = night.state == NightPhase::Played;
    Page::new(ctx, None, format!("Night {}", night.number), subtitle)
        .with(progress(ctx, league, night))
        .with(if is_played {
            Some(standings(ctx, league, night, analysis))
        } else {
            field(ctx, league, night)
        })
        .with(analysis.filter(|_| ctx.is_live()).map(|_| Section::new("Find a hand").with(HandFinder)))
        .with(analysis.into_iter().flat_map(|analysis| run_sections::sections(ctx, analysis)))
        .with((is_played && analysis.is_none()).then(|| Section::new("Hands").note(absence)))
        .with([seed_facts(night)])
}

pub(super) fn state_of(night: &Night) -> &'static str {
    match night.state {
        _ if night.void_reason.is_some() => "void",
        NightPhase::Open => "open for entries",
        NightPhase::Closed => "closed, and not played yet",
        NightPhase::Playing => "in play",
        NightPhase::Played => "played",
    }
}

pub(super) fn progress(ctx: PageContext<'_>, league: &Snapshot, night: &Night) -> Option<Section> {
    (ctx.takes_entries() && night.state != NightPhase::Played && night.void_reason.is_none()).then(|| {
        Section::new("").with(ProgressBanner {
            api: format!("{}api/v1/nights/{}", ctx.top(), night.number),
            night: ctx.link(format!("Night {}", night.number), PageAddress::of_night(night.number)),
            state: serde_json::json!(night.state).to_string(),
            words: state_of(night),
            progress: league.progress(night),
        })
    })
}

fn standings(
    ctx: PageContext<'_>,
    league: &Snapshot,
    night: &Night,
    analysis: Option<&RunAnalysis>,
) -> Section {
    let (format, all) = (league.facts_of(night).format, &league.facts_of(night).rows);
    let scores = all.iter().map(|row| (row.placing.score, row.placing.low.zip(row.placing.high)));
    let estimates = IntervalScale::new(par(format, scores.clone().map(|(score, _)| score)), scores.clone());
    let rows = all.iter().zip(scores).map(|(row, (score, ends))| {
        let entrant = analysis.and_then(|analysis| analysis.run.event().entrant_named(&row.player).ok());
        let tonight = entrant.map(|entrant| ctx.nearby(&row.player, PageKind::Bot(entrant)));
        let name = tonight.filter(|link| link.href.is_some()).unwrap_or_else(|| ctx.bot_season(&row.player));
        let [score, span] = estimates.cells(score, ends);
        [
            row.placing.rank.to_string().into(),
            Cell::from(name).over(byline(row.author.as_deref(), Status::Entered)),
            score,
            span,
            grouped(row.points as u64).into(),
            grouped(row.placing.hands).into(),
            (row.placing.faults > 0).then(|| grouped(row.placing.faults)).into(),
        ]
    });
    let columns = [
        Column::number("Rank"),
        Column::text("Bot"),
        Column::number(score_title(format)),
        Column::spans(),
        Column::number("Points").wide(),
        Column::number("Hands").wide(),
        Column::number("Faults").wide(),
    ];
    let section = Section::new("Standings").with(HtmlTable::new(columns, rows));
    explained(section, format, all.iter().any(|row| row.placing.low.is_none()))
}

fn field(ctx: PageContext<'_>, league: &Snapshot, night: &Night) -> Option<Section> {
    let league_state = &league.league_state;
    let versions = if night.state == NightPhase::Open { league_state.entered() } else { night.field() };
    let rows = versions.iter().map(|&version| {
        let bot = league_state.bot_of(version);
        let name = Cell::from(ctx.bot_season(&bot.name)).over(byline(bot.author.as_deref(), bot.status));
        [name, league_state.versions[version].number.to_string().into()]
    });
    let section = Section::new("Entrants")
        .with(HtmlTable::new([Column::text("Bot"), Column::number("Version")], rows))
        .note_if(night.void_reason.is_none(), "Cards and results are shown once the night is over.");
    (!versions.is_empty()).then_some(section)
}

fn seed_facts(night: &Night) -> Section {
    let facts =
        NightReport::of(night).facts().map(|(label, text)| (label, printable(text).into_owned())).collect();
    Section::new("How the seed was chosen")
        .with(FactList(facts))
        .note("The commitment is the hash of a secret that was drawn before entries opened.")
        .note("The seed comes from that secret, the entries and any beacon, and `arena league verify` checks it.")
}
