//! A bot that deals the hand out many times to see how often it wins, and weighs that against the price.

use holdem_sdk::{Action, Bot, Context, Move, Street, View};

use crate::pot::{price, raise_by, raises_this_street};

/// Good to about three points in a hundred.
const SAMPLES: u32 = 250;
/// Most players fold before the flop, so a hand need beat only this many, or those who are in a raised pot.
const LIKELY_CALLERS: usize = 3;

/// The edge, on the scale of [`RelativeEquity::edge`], that is worth a raise after the flop.
pub(crate) const RAISE: f64 = 0.45;
/// In pots. A draw is wrong to call it, and a worse pair often does.
pub(crate) const SIZE: f64 = 0.75;

pub(crate) struct Equity;

impl Bot for Equity {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let odds = RelativeEquity::sample(view, context, |_| 1.0);
        if odds.edge() > edge_to_raise(view) { raise_by(view, SIZE) } else { odds.call_or_fold(view) }
    }
}

/// How a hand stands against its opponents.
pub(crate) struct RelativeEquity {
    /// The share of the pot that it wins on average.
    share: f64,
    fair_share: f64,
}

impl RelativeEquity {
    /// Samples give opponents random cards, and those who put chips in have better. So each of their bets and
    /// calls, times the `credit` that it is given, makes the ways of losing count for more.
    pub fn sample(view: &View<'_>, context: &mut Context, credit: impl Fn(&Move) -> f64) -> Self {
        let opponents = match view.street() {
            Street::Preflop if raises_this_street(view) == 0 => view.opponents().count().min(LIKELY_CALLERS),
            Street::Preflop => {
                view.opponents().filter(|opponent| opponent.bet() > view.big_blind()).count().max(1)
            }
            _ => view.opponents().count(),
        };
        let equity = context.equity(view.hole(), view.board(), opponents, SAMPLES);
        let sampled = equity.expect("a view holds a possible deal").share();

        let is_rival =
            |played: &&Move| played.player() != view.you() && !view.player(played.player()).folded();
        let shown: f64 = view
            .moves()
            .iter()
            .filter(is_rival)
            .map(|played| credit(played) * strength_shown(played, view.players().len()))
            .sum();
        // More opponents have cost us in the samples already.
        let shown = shown / (0.3 + 0.7 * opponents as f64);
        let doubt = shown * (1.0 + shown) * (0.5 + 3.0 * price(view));
        Self {
            share: sampled / (sampled + (1.0 - sampled) * (1.0 + doubt)),
            fair_share: 1.0 / (opponents + 1) as f64,
        }
    }

    /// 0 for an average hand, and 1 for one that cannot lose, however many play.
    pub fn edge(&self) -> f64 {
        (self.share - self.fair_share) / (1.0 - self.fair_share)
    }

    pub fn call_or_fold(&self, view: &View<'_>) -> Action {
        if self.share >= price(view) { Action::Call } else { view.check_or_fold() }
    }
}

/// The edge that is worth a bet or a raise here.
pub(crate) fn edge_to_raise(view: &View<'_>) -> f64 {
    match (view.street(), raises_this_street(view)) {
        // Heads-up this opens most hands, and at a full table about one in ten.
        (Street::Preflop, 0) => 0.17 - 0.36 / view.opponents().count() as f64,
        (Street::Preflop, _) => 0.2,
        // No card is left to save a thin bet.
        (Street::River, 0) => 0.3,
        (_, 0) => 0.0,
        _ => RAISE,
    }
}

fn strength_shown(played: &Move, players: usize) -> f64 {
    match (played.street(), played.action()) {
        // It takes a better hand to raise into more players.
        (Street::Preflop, Action::RaiseTo(_)) => 0.075 * players as f64,
        (Street::Preflop, _) => 0.0,
        (_, Action::RaiseTo(_)) => 1.0,
        (_, Action::Call) => 0.5,
        _ => 0.0,
    }
}
