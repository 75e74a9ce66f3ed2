//! What a hand was worth to each player.

use holdem_sdk::{Chips, Street};

use crate::luck::{OpenHand, PARTS};
use crate::rules::{PerPlayer, Setup};
use crate::seeds::SampleSeed;
use crate::{DealSeed, Table};

/// The big blinds that each player won, in player order, or `None` while the hand goes on.
///
/// With a `luck_seed`, what the board cards added to each player's share of the pots is taken out. That has
/// a mean of zero whatever anyone does, so the best strategy stays the same. The seed picks sampled run-outs.
pub fn rewards(table: &Table, luck_seed: Option<DealSeed>) -> Option<PerPlayer<f64>> {
    let (nets, opening) = (table.nets()?, table.opening());
    let big_blind = opening.level.big_blind;
    let mut rewards: PerPlayer<f64> = nets.iter().map(|&net| net as f64 / big_blind.as_f64()).collect();
    if let Some(seed) = luck_seed.filter(|_| table.street() > Street::Preflop) {
        let before = |(after, &net): (&Chips, &i64)| Chips(after.0.strict_sub_signed(net));
        let stacks: PerPlayer<Chips> = table.ending().stacks.iter().zip(nets).map(before).collect();
        let hand = OpenHand {
            setup: &Setup::new(
                table.betting().structure(),
                &opening.level,
                &stacks,
                opening.dead_small_blind,
            ),
            big_blind,
            holes: table.deal().holes(),
            board: table.board(),
            moves: table.moves(),
            seed: SampleSeed::of_deal(seed),
        };
        for (reward, luck) in rewards.iter_mut().zip(hand.luck()) {
            *reward -= luck.of_the_pots() as f64 / PARTS as f64;
        }
    }
    Some(rewards)
}
