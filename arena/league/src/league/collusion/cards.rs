//! How good each player's cards are: as far as the player can tell, and in truth.

use holdem_engine::rules::Deal;
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Card, Rng, Street, equity};

/// Starting hands are sampled once for each night, so they can be sampled more closely.
const PREFLOP_SAMPLES: u32 = 1_000;
const POSTFLOP_SAMPLES: u32 = 48;

/// Samples the equity of cards against one random hand, and remembers it.
pub(super) struct EquityCache {
    rng: Rng,
    /// A pair is on the diagonal, with suited hands on one side of it and the rest on the other.
    starting_hands: [[Option<f64>; 13]; 13],
    /// For the present deal, by player and then by street.
    dealt: [[Option<f64>; 4]; MAX_PLAYERS],
}

impl EquityCache {
    pub fn new() -> Self {
        Self { rng: Rng::new(0), starting_hands: Default::default(), dealt: Default::default() }
    }

    /// Call this before asking about another deal.
    pub fn forget_deal(&mut self) {
        self.dealt = Default::default();
    }

    /// From 0 to 1. It uses only the cards that the player can see.
    pub fn of(&mut self, deal: &Deal, player: usize, street: Street) -> f64 {
        let hole = deal.holes()[player];
        let (known, samples) = if street == Street::Preflop {
            let (row, column) = starting_hand(hole);
            (&mut self.starting_hands[row][column], PREFLOP_SAMPLES)
        } else {
            (&mut self.dealt[player][street as usize], POSTFLOP_SAMPLES)
        };
        *known.get_or_insert_with(|| {
            let equity = equity::sampled(hole, deal.board(street), 1, samples, &mut self.rng);
            equity.expect("a deal has no card twice").share()
        })
    }

    /// Whether the player has a better hand than the opponent, with the cards dealt so far.
    pub fn is_ahead(&mut self, deal: &Deal, player: usize, opponent: usize, street: Street) -> bool {
        if street == Street::Preflop {
            self.of(deal, player, street) > self.of(deal, opponent, street)
        } else {
            deal.strength(player, street) > deal.strength(opponent, street)
        }
    }
}

fn starting_hand([first, second]: [Card; 2]) -> (usize, usize) {
    let high = first.rank().max(second.rank()) as usize;
    let low = first.rank().min(second.rank()) as usize;
    if first.suit() == second.suit() { (high, low) } else { (low, high) }
}
