//! A tidy CSV: one row for each player in each hand.

use std::fmt::Result;

use holdem_engine::rules::{PlayStyleCounts, position_name};
use holdem_sdk::Street;

use super::ExportedHand;
use crate::records::{Value, write_row};
use crate::text::cards_text;

pub(super) const HEADER: &str = "hand_id,game,table,round,player,player_number,seat,position,players,hole_cards,board,\
                                 big_blind,stack_before,net,net_bb,vpip,pfr,saw_flop,showdown,shown\n";

pub(super) fn write(exported: &ExportedHand<'_>, out: &mut String) -> Result {
    let (played, assignment, mut rows) = (&exported.played, exported.played.assignment, Vec::new());
    let (id, count, big_blind) = (assignment.id, played.entrants.len(), assignment.level.big_blind);
    let (id_text, board) = (id.to_string(), cards_text(played.deal.board(played.last_street), ""));
    for (player, style) in PlayStyleCounts::in_hand(count, played.moves).into_iter().enumerate() {
        let hole = if exported.reveals(player) {
            cards_text(&played.deal.holes()[player], "")
        } else {
            String::new()
        };
        let net = played.net(player);
        let folded_on = played.fold_by(player).map(|fold| fold.street());
        let saw_flop = played.last_street > Street::Preflop && folded_on != Some(Street::Preflop);
        let flags = [
            style.entered,
            style.raised_preflop,
            saw_flop.into(),
            style.showdowns,
            played.ending.showed(player).into(),
        ];
        let facts = [
            Value::Text(&id_text),
            Value::count(id.game()),
            Value::count(id.table()),
            Value::count(id.round()),
            Value::Text(&exported.event.entrants()[played.entrants[player]].name),
            Value::count(player + 1),
            Value::count(assignment.seats[player].number()),
            Value::Text(position_name(player, count, assignment.dead_small_blind)),
            Value::count(count),
            Value::Text(&hole),
            Value::Text(&board),
            Value::count(big_blind.0),
            Value::count(assignment.stacks[player].0),
            Value::Whole(net),
            Value::Decimal(net as f64 / big_blind.as_f64()),
        ];
        write_row(&[&facts[..], &flags.map(Value::count)].concat(), &mut rows);
    }
    out.push_str(&String::from_utf8_lossy(&rows));
    Ok(())
}
