//! One night of a league. Until it is over, the page has only its field and its progress.

use holdem_runner::text::{counted, grouped, printable};

use super::league_status::{banner, champion, title_of};
use super::season::byline;
use super::{Page, explained, lead, par, run_sections, score_title};
use crate::league::{Night, NightPhase, NightReport, NightRow, Snapshot, Status};
use crate::report::PageKind;
use crate::report::parts::{Cell, Column, FactList, HtmlTable, IntervalScale, Section, Statement};
use crate::report::site::PageContext;

pub(in crate::report) fn night(ctx: PageContext<'_>, league: &Snapshot, night: &Night) -> Page {
    let analysis = ctx.analysis;
    let games =
        counted(night.stopped_early.map_or(league.facts_of(night).games, |stop| stop.games_played), "game");
    let hands = analysis.map(run_sections::and_hands).unwrap_or_default();
    let bots = counted(night.entries.len() as u64, "bot");
    let subtitle = match night.state {
        NightPhase::Open if league.league_state.finished_at.is_some() => {
            "The season ended before it.".to_owned()
        }
        NightPhase::Open => format!("It will have {games}."),
        _ if night.as_final.is_some() => format!("The best {bots}, {games}{hands}. It adds no points."),
        _ => format!("{bots}, {games}{hands}."),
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
    let is_the_final = league.league_state.played_final().is_some_and(|played| played.number == night.number);
    Page::new(ctx, title_of(league, night), subtitle)
        .following_the_league(ctx)
        .with(champion(ctx, league).filter(|_| is_the_final))
        .with(banner(ctx, league, night))
        .with(if is_played { Some(standings(ctx, league, night)) } else { field(ctx, league, night) })
        .with(analysis.into_iter().flat_map(|analysis| run_sections::sections(ctx, analysis)))
        .with((is_played && analysis.is_none()).then(|| Section::new("Hands").note(absence)))
        .with([seed_facts(night)])
}

fn standings(ctx: PageContext<'_>, league: &Snapshot, night: &Night) -> Section {
    let (format, all) = (league.facts_of(night).format, &league.facts_of(night).rows);
    let scores = all.iter().map(|row| (row.score, row.interval()));
    let estimates = IntervalScale::new(par(format, scores.clone().map(|(score, _)| score)), scores.clone());
    let gives_points = night.void_reason.is_none() && night.as_final.is_none();
    let rows = all.iter().zip(scores).map(|(row, (score, ends))| {
        let entrant = ctx.analysis.and_then(|analysis| analysis.run.event().entrant_named(&row.player).ok());
        let tonight = entrant.map(|entrant| ctx.nearby(&row.player, PageKind::Bot(entrant)));
        let name = tonight.filter(|link| link.href.is_some()).unwrap_or_else(|| ctx.bot_season(&row.player));
        let [score, span] = estimates.cells(score, ends);
        [
            row.rank.map_or_else(|| "–".to_owned(), |rank| rank.to_string()).into(),
            Cell::from(name).over(byline(row.author.as_deref(), Status::Entered)),
            score,
            span,
            (gives_points && row.rank.is_some()).then(|| grouped(row.points as u64)).into(),
            grouped(row.hands).into(),
            (row.faults > 0).then(|| grouped(row.faults)).into(),
        ]
    });
    let columns = [
        Column::number("Rank"),
        Column::text("Bot"),
        Column::number(score_title(format)),
        Column::spans(),
        Column::number("Points"),
        Column::number("Hands").wide(),
        Column::number("Faults"),
    ];
    let section = Section::new("Standings")
        .with_all(night_lead(all).filter(|_| night.void_reason.is_none()))
        .with(HtmlTable::new(columns, rows));
    explained(section, format, all.iter().any(|row| row.low.is_none()))
        .note_if(all.iter().any(|row| row.rank.is_none()), "House bots take no rank or points.")
}

fn night_lead(rows: &[NightRow]) -> Option<Statement> {
    let mut ranked = rows.iter().filter(|row| row.rank.is_some());
    let first = ranked.next().filter(|_| ranked.clone().next().is_some())?;
    let is_tied = ranked.clone().any(|other| other.rank == first.rank);
    let rivals =
        first.low.map(|low| ranked.filter(|other| other.high.is_none_or(|high| high >= low)).count());
    let Statement(words) = lead(&first.player, is_tied, rivals);
    let has_better_baseline = rows.iter().any(|row| row.place < first.place);
    Some(Statement(if has_better_baseline { format!("Of the ranked bots, {words}") } else { words }))
}

fn field(ctx: PageContext<'_>, league: &Snapshot, night: &Night) -> Option<Section> {
    let league_state = &league.league_state;
    let versions = if night.state == NightPhase::Open {
        league_state.field_at(league_state.passed_deadline())
    } else {
        night.field()
    };
    let rows = versions.iter().map(|&version| {
        let bot = league_state.bot_of(version);
        let name = Cell::from(ctx.bot_season(&bot.name)).over(byline(bot.author.as_deref(), bot.status));
        [name, league_state.versions[version].number.to_string().into()]
    });
    let section = Section::new("Entrants")
        .with(HtmlTable::new([Column::text("Bot"), Column::number("Version")], rows))
        .note_if(
            night.void_reason.is_none(),
            "Cards and results are shown once the night is over, or the final is revealed.",
        );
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
