//! What must hold in any hand, over random stacks, structures and actions.

use holdem_sdk::host::Level;
use holdem_sdk::{Action, Chips, Rng};
use proptest::prelude::*;

use super::hand::ActionError;
use super::*;
use crate::seeds::DealSeed;
use crate::testing::seeded;

/// Small numbers, so that short blinds, short all-ins and odd chips are the rule.
fn tables() -> impl Strategy<Value = (Structure, Level, Vec<Chips>, bool)> {
    let structure = prop_oneof![
        Just(Structure::NoLimit),
        Just(Structure::PotLimit),
        (1..6_u32).prop_map(|cap| Structure::FixedLimit { cap })
    ];
    let ante = || prop_oneof![Just(0), 1..8_u64];
    let level = (1..6_u64, 0..6_u64, ante(), ante()).prop_map(|(small, more, ante, big_blind_ante)| Level {
        small_blind: Chips(small),
        big_blind: Chips(small + more),
        ante: Chips(ante),
        big_blind_ante: Chips(big_blind_ante),
    });
    let stacks = prop::collection::vec(prop_oneof![1..12_u64, 1..90_u64].prop_map(Chips), 2..=10);
    (structure, level, stacks, any::<bool>()).prop_map(|(structure, level, stacks, dead)| {
        let dead = dead && stacks.len() > 2;
        (structure, level, stacks, dead)
    })
}

fn setups() -> impl Strategy<Value = Setup> {
    tables().prop_map(|(structure, level, stacks, dead)| Setup::new(structure, &level, &stacks, dead))
}

/// Plays random legal actions to the end, showing `inspect` each decision.
fn play_out(setup: &Setup, seed: u128, mut inspect: impl FnMut(&Hand, &Turn)) -> Hand {
    let (mut hand, mut rng) = (Hand::new(setup), Rng::new(seed));
    while let Some(&turn) = hand.turn() {
        inspect(&hand, &turn);
        let action = match (rng.below(10), turn.raise) {
            (0, _) => Action::Fold,
            (1, _) => Action::AllIn,
            (2 | 3, Some(range)) => Action::RaiseTo(range.min),
            (4, Some(range)) => Action::RaiseTo(range.min + Chips(rng.below((range.max - range.min).0 + 1))),
            _ => Action::Call,
        };
        hand.act(action).unwrap();
    }
    hand
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn every_offered_action_is_accepted_and_no_other(setup in setups(), seed: u128) {
        let mut over = play_out(&setup, seed, |hand, turn| {
            let raises = (0..100).chain([u64::MAX]).map(|total| {
                (Action::RaiseTo(Chips(total)), turn.raise.is_some_and(|range| (range.min.0..=range.max.0).contains(&total)))
            });
            let others = [(Action::Fold, true), (Action::Call, true), (Action::AllIn, true), (Action::Check, turn.to_call.0 == 0)];
            for (action, offered) in raises.chain(others) {
                let mut tried = hand.clone();
                assert_eq!(tried.act(action).is_ok(), offered, "{action} with {turn}");
                assert_eq!(tried == *hand, !offered, "only a refusal leaves the hand as it was");
            }
        });
        prop_assert_eq!(over.act(Action::Fold), Err(ActionError::BettingOver));
    }

    #[test]
    fn both_ways_to_start_an_ordinary_hand_agree((structure, level, stacks, dead) in tables()) {
        let mut started = Hand::blank(structure);
        started.start(&level, &stacks, dead);
        prop_assert_eq!(started, Hand::new(&Setup::new(structure, &level, &stacks, dead)));
    }

    #[test]
    fn chips_are_conserved_and_nobody_wins_more_than_they_risked(setup in setups(), seed: u128) {
        let total: Chips = setup.players.iter().map(|entry| entry.stack).sum();
        let hand = play_out(&setup, seed, |hand, turn| {
            assert_eq!(hand.stacks().iter().copied().sum::<Chips>() + hand.pot(), total);
            let player = turn.player.index();
            assert!(!hand.folded()[player] && hand.stacks()[player] > Chips::ZERO && turn.to_call <= hand.stacks()[player]);
        });
        let deal = Deal::from_seed(format!("{seed:032x}").parse::<DealSeed>().unwrap(), setup.players.len());
        let ending = showdown(&hand, &deal);
        prop_assert_eq!(ending.stacks.iter().copied().sum::<Chips>(), total);

        let dead: Chips = setup.players.iter().map(|entry| entry.dead_ante).sum();
        for (player, (entry, &after)) in setup.players.iter().zip(&ending.stacks).enumerate() {
            let covered: Chips = setup.players.iter().map(|other| other.stack.min(entry.stack)).sum();
            prop_assert!(after <= covered + dead);
            let showed = ending.shown.iter().any(|shown| shown.index() == player);
            if hand.folded()[player] {
                prop_assert!(after == hand.stacks()[player] && !showed);
            } else if after > entry.stack {
                prop_assert_eq!(showed, hand.live().len() > 1, "a winner shows unless all others folded");
            }
        }
    }
}
