//! A tidy CSV: one row for each decision.

use std::fmt::Result;

use holdem_engine::rules::position_name;
use holdem_engine::stats::rounded;
use holdem_sdk::{Action, Chips};

use super::ExportedHand;
use super::equities::equities;
use crate::records::{Value, write_row};
use crate::text::cards_text;

pub(super) const HEADER: &str = "hand_id,game,step,player,position,street,hole_cards,board,made_hand,big_blind,pot,\
                                 to_call,action,amount,pot_share,all_in,net,net_bb,equity\n";

pub(super) fn write(exported: &ExportedHand<'_>, out: &mut String) -> Result {
    let (played, assignment) = (&exported.played, exported.played.assignment);
    let big_blind = assignment.level.big_blind;
    let id = assignment.id.to_string();
    let mut rows = Vec::new();
    let equities = equities(played.deal, exported.steps, |player| exported.reveals(player));
    for (index, (step, equity)) in exported.steps.iter().zip(equities).enumerate() {
        let (player, street) = (step.played.player().index(), step.played.street());
        let (hole, made_hand) = match exported.reveals(player) {
            true => (
                cards_text(&played.deal.holes()[player], ""),
                played.deal.strength(player, street).category().to_string(),
            ),
            false => Default::default(),
        };
        let (action, amount) = match step.played.action() {
            Action::Fold => ("fold", None),
            Action::Check => ("check", None),
            Action::RaiseTo(total) if step.to_match == Chips::ZERO => ("bet", Some(total)),
            Action::RaiseTo(total) => ("raise", Some(total)),
            _ => ("call", Some(step.paid)),
        };
        let raise = Some(step.paid.saturating_sub(step.to_call)).filter(|&raise| raise > Chips::ZERO);
        let net = played.net(player);
        let row = [
            Value::Text(&id),
            Value::count(assignment.id.game()),
            Value::count(index + 1),
            Value::Text(&exported.event.entrants()[played.entrants[player]].name),
            Value::Text(position_name(player, played.entrants.len(), assignment.dead_small_blind)),
            Value::Text(street.as_str()),
            Value::Text(&hole),
            Value::Text(&cards_text(played.deal.board(street), "")),
            Value::Text(&made_hand),
            Value::count(big_blind.0),
            Value::count(step.pot.0),
            Value::count(step.to_call.0),
            Value::Text(action),
            amount.map_or(Value::Empty, |amount| Value::count(amount.0)),
            raise.map(|raise| raise.as_f64() / (step.pot + step.to_call).as_f64()).into(),
            Value::count(u8::from(step.all_in)),
            Value::Whole(net),
            Value::Decimal(net as f64 / big_blind.as_f64()),
            equity.map(rounded).into(),
        ];
        write_row(&row, &mut rows);
    }
    out.push_str(&String::from_utf8_lossy(&rows));
    Ok(())
}
