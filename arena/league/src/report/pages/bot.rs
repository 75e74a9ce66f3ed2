use std::sync::Arc;

use holdem_engine::rules::POSITIONS;
use holdem_engine::stats::Standing;
use holdem_runner::text::{counted, grouped, printable};

use super::run_sections::{hand_link, timeline};
use super::{Page, bot_leaks, score_title};
use crate::report::analysis::{EntrantCounts, Faults, LoggedHand};
use crate::report::number_format::{chips_won, decimal, estimate, percent, ranks};
use crate::report::parts::{
    Buttons, Cards, Cell, Column, HeadlineFigures, HtmlTable, IntervalScale, Link, Section, StartingHands,
};
use crate::report::site::PageContext;
use crate::report::{PageKind, RunAnalysis};

pub(in crate::report) fn bot(ctx: PageContext<'_>, analysis: &RunAnalysis, entrant: usize) -> Option<Page> {
    let slot = analysis.slot_of(entrant)?;
    let (standing, profile) = (analysis.standing_of(entrant), &analysis.counts.profiles[slot]);
    let season = Link { text: "See its whole season".to_owned(), ..ctx.bot_season(&standing.player) };
    let all_hands =
        ctx.nearby("List its hands", PageKind::HandList).followed_by(&format!("?bot={}", entrant + 1));
    let all_hands =
        Link { href: all_hands.href.filter(|_| analysis.run.manifest().hands_logged), ..all_hands };
    let played = format!("{} in {}.", counted(standing.hands, "hand"), counted(standing.games, "game"));
    let hands = (analysis.run.manifest().hands_logged && standing.hands > 0).then(|| {
        [
            starting_hands(profile),
            by_position(profile),
            largest(ctx, "Biggest wins", entrant, profile.wins.hands().collect()),
            largest(ctx, "Biggest losses", entrant, profile.losses.hands().collect()),
        ]
    });
    let leak_report = analysis.leaks.get(slot).filter(|_| hands.is_some());
    let leaks = match leak_report {
        Some(report) => Some(bot_leaks::leaks(ctx, analysis, report)),
        None => (!analysis.run.manifest().hands_logged)
            .then(|| Section::new("Leaks").note("This run has no hand log, so leaks cannot be found.")),
    };
    let page = Page::new(ctx, &standing.player, played)
        .with([result(analysis, standing).with(Buttons(vec![season, all_hands])), style(standing)])
        .with(leaks)
        .with(hands.into_iter().flatten())
        .with(leak_report.into_iter().flat_map(bot_leaks::figures))
        .with(timeline(ctx, analysis, &[entrant]))
        .with([faults(ctx, entrant, &analysis.faults[slot])]);
    Some(page)
}

fn result(analysis: &RunAnalysis, standing: &Standing) -> Section {
    let ((best, worst), (score, ends)) =
        (standing.possible_ranks, estimate(standing.score, standing.interval));
    let could_be = if best < worst { format!("could be {}", ranks(best, worst)) } else { String::new() };
    let rank = format!("{} of {}", grouped(standing.rank as u64), grouped(analysis.ranked.len() as u64));
    Section::new("Result")
        .with(HeadlineFigures(vec![
            ("Place among all bots", rank, could_be),
            (score_title(analysis.standings.format()), score, ends),
        ]))
        .half()
}

fn style(Standing { rates, .. }: &Standing) -> Section {
    let tiles = [
        ("VPIP", rates.vpip, "of hands played"),
        ("PFR", rates.pfr, "raised before the flop"),
        ("Aggression", rates.aggression, "bets and raises after the flop"),
        ("Showdown", rates.showdown, "of hands reach a showdown"),
    ];
    let tiles = tiles.map(|(label, share, meaning)| (label, percent(share), meaning.to_owned()));
    Section::new("Style").with(HeadlineFigures(tiles.into())).half()
}

fn starting_hands(profile: &EntrantCounts) -> Section {
    Section::new("Starting hands")
        .with(StartingHands::new(&profile.first_moves))
        .note("This is the bot's first decision with each hand. Suited hands are above the diagonal.")
        .half()
}

fn by_position(profile: &EntrantCounts) -> Section {
    let seats = POSITIONS.iter().zip(&profile.by_position).filter(|(_, rate)| rate.hands() > 0);
    let estimates = IntervalScale::new(0.0, seats.clone().map(|(_, rate)| (rate.mean(), rate.interval())));
    let rows = seats.map(|(&name, rate)| {
        let [score, span] = estimates.cells(rate.mean(), rate.interval());
        [Cell::from(name.to_owned()).over(counted(rate.hands(), "hand")), score, span]
    });
    Section::new("By position")
        .with(HtmlTable::new([Column::text("Position"), Column::number("bb/100"), Column::spans()], rows))
        .note("bb/100 is big blinds won per 100 hands. An interval needs at least 10 games.")
        .half()
}

fn largest(ctx: PageContext<'_>, title: &str, entrant: usize, hands: Vec<&Arc<LoggedHand>>) -> Section {
    let rows = hands.iter().filter_map(|hand| {
        let player = hand.entrants.iter().position(|&seated| seated == entrant)?;
        let (net, big_blind) = (hand.net(player), hand.level.big_blind.as_f64());
        let won =
            Cell::from(chips_won(net.into())).over(format!("{} bb", decimal(net as f64 / big_blind, 1)));
        Some([hand_link(ctx, hand), Cards::of(&hand.holes[player]).into(), won])
    });
    let table = HtmlTable::new([Column::text("Hand"), Column::text("With"), Column::number("Chips")], rows);
    let section = Section::new(title).half();
    if hands.is_empty() { section.note("None.") } else { section.with(table) }
}

fn faults(ctx: PageContext<'_>, entrant: usize, Faults { by_kind, examples }: &Faults) -> Section {
    let section = Section::new("Faults");
    if by_kind.is_empty() {
        return section.note("None.");
    }
    let counts =
        by_kind.iter().map(|(kind, &count)| [printable(kind).into_owned().into(), grouped(count).into()]);
    let section = section.with(HtmlTable::new([Column::text("Kind"), Column::number("Times")], counts));
    let all = ctx.nearby("List the hands with its faults", PageKind::HandList);
    let section = section.with(Buttons(vec![all.followed_by(&format!("?bot={}&fault=on", entrant + 1))]));
    // A detail can quote what the bot printed, which in a league is its author's own.
    if ctx.site.league.is_some() {
        return section.note("The bot's author can read the details on their own page.");
    }
    let rows = examples.iter().map(|fault| {
        let hand = Cell::from(ctx.nearby(fault.hand.to_string(), PageKind::Hand(fault.hand)));
        [hand.over(printable(&fault.kind)), fault.detail.clone().into()]
    });
    section
        .with(HtmlTable::new([Column::text("Hand"), Column::text("Detail")], rows))
        .note("These are the first faults of each kind. faults.csv lists all of them.")
}
