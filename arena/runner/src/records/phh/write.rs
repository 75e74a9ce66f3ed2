//! One of the arena's hands as a table of a `.phhs` file.

use std::fmt::{Display, Result, Write};

use holdem_engine::rules::{Hand, Structure, blind_positions};
use holdem_sdk::{Action, Chips, Street};

use super::deal_id;
use crate::event::Event;
use crate::records::hands::PlayedHand;
use crate::text::cards_text;

/// Appends hand `number`. With a `viewer`, who is a player's index, cards that they never saw are
/// unknown. `betting` is the hand with its betting over.
pub fn write(
    hand: &PlayedHand<'_>,
    number: u64,
    event: &Event,
    viewer: Option<usize>,
    betting: &Hand,
    out: &mut String,
) -> Result {
    let (assignment, level) = (hand.assignment, &hand.assignment.level);
    writeln!(out, "[{number}]")?;
    if let Structure::FixedLimit { cap } = event.structure() {
        writeln!(
            out,
            "variant = 'FT'\nsmall_bet = {}\nbig_bet = {}\n_raise_cap = {cap}",
            level.big_blind,
            level.big_blind * 2
        )?;
    } else {
        writeln!(out, "variant = 'NT'\nmin_bet = {}", level.big_blind)?;
    }
    if event.structure() == Structure::PotLimit {
        writeln!(out, "_betting_structure = 'pot-limit'")?;
    }
    write_forced_bets(hand, out)?;
    list(out, "starting_stacks", &assignment.stacks)?;
    list(out, "actions", actions(hand, event, viewer, betting).iter().map(|action| format!("'{action}'")))?;
    list(out, "finishing_stacks", &hand.ending.stacks)?;
    list(out, "players", hand.entrants.iter().map(|&entrant| quoted(&event.entrants()[entrant].name)))?;
    list(out, "seats", assignment.seats.iter().map(|seat| seat.number()))?;
    if let Some(name) = event.name() {
        writeln!(out, "event = {}", quoted(name))?;
    }
    let id = assignment.id;
    writeln!(
        out,
        "seat_count = {}\ntable = {}\nhand = {number}\n_hand_id = '{id}'",
        event.config().seats(),
        id.table()
    )?;
    // The deal seed would give every card away.
    match viewer {
        None => writeln!(out, "_deal_seed = '{}'", assignment.deal_seed)?,
        Some(_) => writeln!(out, "_deal_id = '{}'", deal_id(assignment.deal_seed))?,
    }
    writeln!(out)
}

fn write_forced_bets(hand: &PlayedHand<'_>, out: &mut String) -> Result {
    let (level, count) = (&hand.assignment.level, hand.entrants.len());
    let (small, big) = blind_positions(count, hand.assignment.dead_small_blind);
    let (mut antes, mut blinds) = (vec![level.ante; count], vec![Chips::ZERO; count]);
    antes[big] += level.big_blind_ante;
    blinds[big] = level.big_blind;
    match small {
        Some(small) => blinds[small] = level.small_blind,
        None => writeln!(out, "_dead_small_blind = {}", level.small_blind)?,
    }
    if count == 2 {
        antes.reverse();
        blinds.reverse();
    }
    // PHH has one kind of ante for a whole hand. With both, this says how much is the big blind's.
    if level.ante > Chips::ZERO && level.big_blind_ante > Chips::ZERO {
        writeln!(out, "_big_blind_ante = {}", level.big_blind_ante)?;
    }
    writeln!(out, "ante_trimming_status = {}", level.big_blind_ante == Chips::ZERO)?;
    list(out, "antes", antes)?;
    list(out, "blinds_or_straddles", blinds)
}

fn actions(hand: &PlayedHand<'_>, event: &Event, viewer: Option<usize>, betting: &Hand) -> Vec<String> {
    let hole = |player: usize| cards_text(&hand.deal.holes()[player], "");
    let dealt = |player: usize| {
        if viewer.is_none_or(|viewer| viewer == player) { hole(player) } else { "????".to_owned() }
    };
    let mut actions: Vec<String> =
        (0..hand.entrants.len()).map(|player| format!("d dh p{} {}", player + 1, dealt(player))).collect();

    let last_bet = hand.moves.last().map_or(Street::Preflop, |played| played.street());
    for street in Street::ALL.into_iter().filter(|&street| street <= hand.last_street) {
        if street > Street::Preflop {
            actions.push(format!("d db {}", cards_text(hand.deal.dealt_on(street), "")));
        }
        actions.extend(hand.moves.iter().filter(|played| played.street() == street).map(|played| {
            match played.action() {
                Action::Fold => format!("p{} f", played.player()),
                Action::RaiseTo(total) => format!("p{} cbr {total}", played.player()),
                _ => format!("p{} cc", played.player()),
            }
        }));
        if street == last_bet && betting.live().len() > 1 {
            actions.extend(spared_check(hand, event, betting).map(|player| format!("p{} cc", player + 1)));
            // Hands go on their backs as soon as the betting is over, before the rest of the board.
            actions.extend(betting.showdown_order().map(|player| match hand.ending.showed(player) {
                true => format!("p{} sm {}", player + 1, hole(player)),
                false => format!("p{} sm", player + 1),
            }));
        }
    }
    actions
}

/// Our rules spare the last player with chips a check that could change nothing. PHH has that
/// check if, when the street began, someone could still have bet more than that player.
fn spared_check(hand: &PlayedHand<'_>, event: &Event, betting: &Hand) -> Option<usize> {
    let street = hand.moves.last()?.street();
    let has_acted = |player| {
        hand.moves.iter().any(|played| (played.street(), played.player().index()) == (street, player))
    };
    let player =
        betting.live().find(|&player| betting.stacks()[player] > Chips::ZERO && !has_acted(player))?;
    let start = Hand::new(&hand.assignment.setup(event.structure()));
    let could_bet_more =
        |other: usize| other != player && start.bets()[other] + start.stacks()[other] > start.bets()[player];
    (street > Street::Preflop || (0..hand.entrants.len()).any(could_bet_more)).then_some(player)
}

/// Names hold no control characters, so only an apostrophe needs more than plain quotes.
fn quoted(name: &str) -> String {
    if name.contains('\'') { toml::Value::from(name).to_string() } else { format!("'{name}'") }
}

fn list(out: &mut String, key: &str, items: impl IntoIterator<Item: Display>) -> Result {
    writeln!(
        out,
        "{key} = [{}]",
        items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
    )
}
