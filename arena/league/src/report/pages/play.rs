//! How a run's play went. A run's first page and a night's share these sections.

use holdem_runner::text::counted;
use holdem_sdk::Format;

use super::game;
use crate::report::analysis::{KeptHand, LEADERS};
use crate::report::figures::{chips, chips_won};
use crate::report::parts::{Buttons, Cards, Cell, Column, HeatMap, HtmlTable, Line, Lines, Link, Section};
use crate::report::site::PageContext;
use crate::report::{RunAnalysis, Subject};

/// More lines would only be a smear.
pub(super) const MAX_LINES: usize = 30;
const FINAL_TABLE: usize = 9;

pub(super) fn sections(here: PageContext<'_>, study: &RunAnalysis) -> Vec<Section> {
    let leaders = &study.ranked[..study.ranked.len().min(MAX_LINES)];
    let mut sections = Vec::from_iter(timeline(here, study, leaders));
    if !study.run.manifest().hands_logged {
        let note = "This run was played with `--no-log`, so it has no hands to show. To see them, run it again \
            with the same seed and without `--no-log`.";
        sections.push(Section::new("Hands").noting(note));
    } else if study.run.games() > 0 {
        sections.push(head_to_head(here, study));
        if let Some(course) = &study.first_game {
            let all = Buttons(vec![here.nearby("All of game 1", Subject::Game(1))]);
            sections.push(game::chart(here, study, course));
            sections.push(game::finishers(here, study, course, FINAL_TABLE).with(all).half());
        }
        sections.push(Section { is_half: study.first_game.is_some(), ..largest_pots(here, study) });
    }
    sections
}

pub(super) fn timeline(here: PageContext<'_>, study: &RunAnalysis, entrants: &[usize]) -> Option<Section> {
    let line = |&entrant: &usize| {
        let points = study.timelines[study.slot_of(entrant)?].clone();
        Some(Line { name: here.entrant(study, entrant), points, ..Line::default() })
    };
    let unit = if study.standings.format() == Format::Cash { "Big blinds won" } else { "Prize points won" };
    let games = || entrants.iter().map(|&entrant| study.standing_of(entrant).games);
    let is_uneven = games().max() > games().min().map(|fewest| fewest + 1);
    (study.run.games() > 1).then(|| {
        Section::new("Winnings over time")
            .with(Lines::new("Games", unit, entrants.iter().filter_map(line).collect()))
            .noting("These running totals are not adjusted for luck.")
            .noting_if(
                is_uneven,
                "Some bots played fewer games than others, so their totals grow more slowly.",
            )
            .noting_if(entrants.len() == MAX_LINES, format!("Only the best {MAX_LINES} are shown."))
    })
}

/// To end a list of counts with, if the run's journal is there to say.
pub(super) fn and_hands(study: &RunAnalysis) -> String {
    study.hands.map(|hands| format!(", {}", counted(hands, "hand"))).unwrap_or_default()
}

pub(super) fn hand_link(here: PageContext<'_>, hand: &KeptHand) -> Cell {
    here.nearby(hand.id.to_string(), Subject::Hand(hand.id)).into()
}

fn head_to_head(here: PageContext<'_>, study: &RunAnalysis) -> Section {
    let names: Vec<Link> =
        study.ranked.iter().take(LEADERS).map(|&entrant| here.entrant(study, entrant)).collect();
    Section::new("Head to head")
        .with(HeatMap::new(&names, |row, column| study.counts.duel(row, column)))
        .noting(
            "Each square shows the big blinds that the row's bot wins from the column's bot, per 100 \
            hands at the same table.",
        )
        .noting("A square is shaded and marked ▲ or ▼ only if its 95% interval does not include zero.")
        .noting("About 1 in 20 evenly matched pairs gets a mark by luck.")
        .noting_if(study.ranked.len() > LEADERS, format!("Only the best {LEADERS} are shown."))
}

fn largest_pots(here: PageContext<'_>, study: &RunAnalysis) -> Section {
    let rows = study.counts.pots.hands().map(|hand| {
        let best = (0..hand.entrants.len())
            .max_by_key(|&player| (hand.net(player), !hand.has_folded(player)))
            .unwrap_or_default();
        let won = if hand.net(best) > 0 { chips_won(hand.net(best).into()) } else { "split".to_owned() };
        let winner = Cell::from(here.entrant(study, hand.entrants[best])).over(won);
        [hand_link(here, hand), winner, Cards::of(&hand.holes[best]).into(), chips(hand.pot.0).into()]
    });
    let columns =
        [Column::text("Hand"), Column::text("Won most"), Column::text("With"), Column::number("Pot")];
    Section::new("Largest pots").with(HtmlTable::new(columns, rows))
}
