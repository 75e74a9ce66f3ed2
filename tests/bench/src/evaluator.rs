//! Evaluating random seven-card hands, beside `rs_poker`. Both get the same hands, dealt beforehand.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use holdem_sdk::{Card, CardSet, Rng, Strength, strength};
use rs_poker::core::{self as peer, CardBitSet, Rankable};

use crate::judge;
use crate::measure::{Cost, medians};

/// Too many for the processor to learn their branches.
const HANDS: usize = 1 << 20;
const PASSES: usize = 30;

pub fn beside_peer() -> Result<()> {
    let (mut rng, mut deck) = (Rng::new(1), Card::ALL);
    let lists: Vec<[Card; 7]> =
        (0..HANDS).map(|_| rng.draw(&mut deck, 7).try_into()).collect::<Result<_, _>>()?;
    let translate = |card: Card| peer::Card::new((card.rank() as u8).into(), (card.suit() as u8).into());
    let peer_lists: Vec<[peer::Card; 7]> = lists.iter().map(|cards| cards.map(translate)).collect();
    let sets: Vec<CardSet> = lists.iter().map(|cards| cards.iter().collect()).collect();
    let peer_sets: Vec<CardBitSet> = peer_lists.iter().map(|&cards| cards.into_iter().collect()).collect();
    for (ours, theirs) in lists.windows(2).zip(peer_lists.windows(2)) {
        let order = strength(&ours[0]).cmp(&strength(&ours[1]));
        ensure!(order == theirs[0].rank().cmp(&theirs[1].rank()), "the evaluators disagree on {ours:?}");
    }

    let [list, peer_list, set, peer_set] = medians([
        &|| Ok(time(&lists, |cards| strength(cards))),
        &|| Ok(time(&peer_lists, |cards| cards.rank())),
        &|| Ok(time(&sets, |&cards| Strength::of(cards))),
        &|| Ok(time(&peer_sets, CardBitSet::rank)),
    ])?;
    for (form, ours, theirs) in [("a list", list, peer_list), ("a set", set, peer_set)] {
        let [ours, theirs] = [ours, theirs].map(|cost| cost.hands_a_second() / 1e6);
        println!("  seven cards in {form}: {ours:.0} million a second, and {theirs:.0} million for rs_poker");
        judge("evaluator, against rs_poker", ours / theirs, "at least 1.5", ours / theirs >= 1.5);
    }
    Ok(())
}

#[inline(never)]
fn time<H, R>(hands: &[H], evaluate: impl Fn(&H) -> R) -> Cost {
    let started = Instant::now();
    for _ in 0..PASSES {
        for hand in black_box(hands) {
            black_box(evaluate(hand));
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    Cost { hands: (PASSES * hands.len()) as u64, cpu_seconds: seconds, wall_seconds: seconds, peak_mib: 0.0 }
}
