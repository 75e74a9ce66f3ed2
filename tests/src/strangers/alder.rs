//! Estimates its equity against random hands by simulation, and weighs that against the pot odds.

use holdem_sdk::{Action, Bot, Context, View};

use super::reading::{call_if, pot_odds, raise_by_pot_percent, street_raises};

/// Shared between the players, so that a full table takes no longer than heads-up.
const HANDS_PER_DECISION: u32 = 500;

/// A bettor holds better than random cards, so a call needs more than the bare odds.
const CALL_MARGIN: f64 = 0.06;

pub struct Alder;

impl Bot for Alder {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let opponents = view.opponents().count();
        let players = opponents as u32 + 1;
        let equity = context
            .equity(view.hole(), view.board(), opponents, HANDS_PER_DECISION / players)
            .expect("a view holds a valid deal")
            .share();

        // From 0 for an average hand to 1 for a sure winner, at any size of table.
        let fair_share = 1.0 / f64::from(players);
        let edge = (equity - fair_share) / (1.0 - fair_share);
        let edge_to_raise = match street_raises(view) {
            0 => 0.15,
            1 => 0.45,
            _ => 0.7,
        };
        if edge > edge_to_raise {
            raise_by_pot_percent(view, (equity * 100.0) as u64)
        } else {
            call_if(view, equity > pot_odds(view) + CALL_MARGIN)
        }
    }
}
