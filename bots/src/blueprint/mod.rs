//! A fixed strategy for heads-up no-limit, near an equilibrium. `examples/train` makes its tables.
//!
//! [`buckets`] and [`texture`] reduce the cards to a few kinds, [`translation`] reduces the bets to those of a
//! [`tree`], and [`tracker`] looks the result up in the [`strategy`].

mod aivat;
mod buckets;
mod coverage;
mod strategy;
#[cfg(test)]
mod tests;
mod texture;
mod tracker;
mod translation;
mod tree;
mod values;
mod weighted_range;

use std::sync::LazyLock;

use holdem_sdk::{Action, Betting, Bot, Chips, Context, GameStart, HandEnd, Position, Rng, Street, View};

use crate::push_fold::PushFold;
use crate::shark::{Shark, Tuning};
pub use aivat::OpponentsHand;
pub use buckets::{BUCKETS, DESCRIPTIONS, LEVELS, RankedBoard};
pub use coverage::{DEPTHS, HandRules};
pub use strategy::{STEPS, Strategy, StrategyFile};
pub use texture::TEXTURES;
use tracker::Tracker;
use translation::RealBetting;
pub use tree::{BettingTree, Edge, Layout, MAX_EDGES, Node, Play};
pub use values::{ValueLayout, equity_bin, stored_value};

/// The house bot's name.
pub const NAME: &str = "blueprint";
/// Up to this many big blinds heads-up, `push-fold` is better than `shark`.
const JAM_OR_FOLD_DEPTH: u64 = 6;

/// Read when it is first needed, so that other commands do not wait for it.
static STRATEGY: LazyLock<Strategy<'static>> = LazyLock::new(|| {
    Strategy::from_bytes(include_bytes!("../../tables/blueprint.bin")).expect("the trainer wrote the table")
});

pub(crate) struct Blueprint {
    betting: Betting,
    /// For the hands that the strategy does not cover.
    shark: Shark,
    /// As of the last decision.
    has_handed_over: bool,
}

impl Default for Blueprint {
    fn default() -> Self {
        Self { betting: Betting::NoLimit, shark: Shark::new(Tuning::BEST), has_handed_over: true }
    }
}

impl Bot for Blueprint {
    fn game_start(&mut self, game: &GameStart<'_>, context: &mut Context) {
        self.betting = game.betting();
        self.shark.game_start(game, context);
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let rules = rules_of(view, self.betting);
        let stacks = (view.players().len() == 2).then(|| starting_stacks(view));
        let start = stacks.and_then(|stacks| rules.start(&stacks));
        let action = start.and_then(|start| drawn(&choices(view, start), context.rng()));
        self.has_handed_over = action.is_none();
        let is_short = |stacks: [Chips; 2]| stacks[0].min(stacks[1]) <= view.big_blind() * JAM_OR_FOLD_DEPTH;
        match action {
            Some(action) => action,
            None if self.betting == Betting::NoLimit && stacks.is_some_and(is_short) => {
                PushFold.act(view, context)
            }
            None => self.shark.act(view, context),
        }
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, context: &mut Context) {
        if self.has_handed_over {
            self.shark.hand_end(hand, context);
        }
    }
}

/// Each action that the strategy might take, with a weight in proportion to its probability. `start` is the betting
/// as the hand began.
fn choices(view: &View<'_>, start: RealBetting) -> Vec<(Action, f64)> {
    let holes = [view.hole()];
    let mut tracker = Tracker::new(view.you().index(), &holes, start);
    for street in Street::ALL.into_iter().take_while(|&street| street <= view.street()) {
        if street > Street::Preflop {
            tracker.deal(&view.board()[..street.board_len()]);
        }
        let moves = view.moves().iter().filter(|played| played.street() == street);
        moves.for_each(|played| tracker.apply(played.player().index(), played.action()));
    }
    tracker.choices().into_iter().map(|(action, next)| (action, next.total_weight())).collect()
}

/// Each action in turn replaces the choice so far, with its share of the weight so far.
fn drawn(choices: &[(Action, f64)], rng: &mut Rng) -> Option<Action> {
    let (mut chosen, mut total) = (None, 0.0);
    for &(action, weight) in choices {
        total += weight;
        if rng.chance(weight / total) {
            chosen = Some(action);
        }
    }
    chosen
}

fn rules_of(view: &View<'_>, betting: Betting) -> HandRules {
    let has_antes = view.ante() + view.big_blind_ante() > Chips::ZERO;
    HandRules { betting, blinds: [view.small_blind(), view.big_blind()], has_antes }
}

/// Of two players, who have paid the same apart from this street's bets.
fn starting_stacks(view: &View<'_>) -> [Chips; 2] {
    let players = [0, 1].map(|index| view.player(Position::from_index(index)));
    let earlier = Chips((view.pot() - players[0].bet() - players[1].bet()).0 / 2);
    players.map(|player| player.stack() + player.bet() + earlier)
}
