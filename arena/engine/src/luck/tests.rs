//! Each term's mean, by enumeration.

use holdem_sdk::host::Level;
use holdem_sdk::{Action, Rng, Strength, parse_cards};

use super::*;
use crate::rules::Structure;

const BIG_BLIND: Chips = Chips(20);
const HOLES: &str = "AhKh 9c9d 7s6s QcJd";
/// With flushes, straights, sets and split pots in it.
const UNDEALT: &str = "Qh 8h 5s Ts 9s Ac Kd 8d 2h Jh";

type Strategy = fn(&Hand, bool) -> Action;

fn setup(stacks: &[u64]) -> Setup {
    let level =
        Level { small_blind: Chips(10), big_blind: BIG_BLIND, ante: Chips(1), big_blind_ante: Chips(3) };
    let stacks: Vec<Chips> = stacks.iter().copied().map(Chips).collect();
    Setup::new(Structure::NoLimit, &level, &stacks, false)
}

/// Bets a made hand and folds the rest to a bet, so the pots and the players depend on the cards.
fn by_the_cards(hand: &Hand, is_made: bool) -> Action {
    let turn = hand.turn().unwrap();
    match turn.raise {
        _ if hand.street() == Street::Preflop => {
            if turn.player.number() == 4 {
                Action::Fold
            } else {
                Action::Call
            }
        }
        Some(range) if is_made && turn.to_call == Chips::ZERO => {
            Action::RaiseTo(hand.pot().clamp(range.min, range.max))
        }
        _ if is_made => Action::Call,
        _ => turn.check_or_fold(),
    }
}

fn after_a_raise(hand: &Hand, is_made: bool) -> Action {
    if hand.to_match() == BIG_BLIND { Action::RaiseTo(Chips(50)) } else { by_the_cards(hand, is_made) }
}

fn all_in(hand: &Hand, _: bool) -> Action {
    if hand.turn().unwrap().player.number() == 3 { Action::Fold } else { Action::AllIn }
}

/// Each player's terms, for every flop, turn and river of the small deck.
fn every_board(
    stacks: &[u64],
    strategy: Strategy,
    samples: fn(u64, bool) -> u64,
) -> Vec<PerPlayer<LuckTerms>> {
    let (cards, undealt, setup) = (parse_cards(HOLES).unwrap(), parse_cards(UNDEALT).unwrap(), setup(stacks));
    let (holes, deck, count) =
        (cards.as_chunks::<2>().0, cards.iter().chain(&undealt).collect(), undealt.len());
    let picks =
        (0..count.pow(5)).map(|number| [0, 1, 2, 3, 4].map(|place| number / count.pow(place) % count));
    let boards = picks.filter(|picks| picks[..3].is_sorted()).map(|picks| picks.map(|pick| undealt[pick]));
    let play = |(number, board): (u64, [Card; 5])| {
        let (mut hand, mut moves) = (Hand::new(&setup), Vec::new());
        while let Some(turn) = hand.turn() {
            let seen = &board[..hand.street().board_len()];
            let [own, bare] = [&holes[turn.player.index()][..], &[]]
                .map(|hole| Strength::of(hole.iter().chain(seen).collect()));
            moves.push(hand.act(strategy(&hand, own.category() > bare.category())).unwrap());
        }
        let (board, seed) = (&board[..hand.street().board_len()], SampleSeed::of_outside_hand(number));
        OpenHand { setup: &setup, big_blind: BIG_BLIND, holes, board, moves: &moves, seed }
            .luck_from(deck, samples)
    };
    (0..).zip(boards.filter(|board| CardSet::from_iter(board).len() == 5)).map(play).collect()
}

/// The mean and the root mean square of one term, in big blinds.
fn mean_and_size(hands: &[PerPlayer<LuckTerms>], player: usize, term: usize) -> (f64, f64) {
    let values = hands.iter().map(|luck| luck[player].0[term] as f64 / PARTS as f64);
    let count = hands.len() as f64;
    (values.clone().sum::<f64>() / count, (values.map(|value| value * value).sum::<f64>() / count).sqrt())
}

fn cases() -> [([u64; 4], Strategy); 4] {
    [
        ([2_000; 4], after_a_raise),
        ([2_000; 4], by_the_cards),
        ([400, 15, 150, 900], by_the_cards),
        ([700, 90, 500, 333], all_in),
    ]
}

#[test]
fn board_terms_have_mean_zero_with_side_pots_and_folded_cards() {
    let mut was_tried = [false; HOLE.start];
    for (stacks, strategy) in cases() {
        let hands = every_board(&stacks, strategy, |_, _| u64::MAX);
        assert_eq!(hands.len(), 120 * 7 * 6);
        for (player, term) in (0..4).flat_map(|player| (0..HOLE.start).map(move |term| (player, term))) {
            let (mean, size) = mean_and_size(&hands, player, term);
            assert!(mean.abs() < 4.0 / PARTS as f64, "{stacks:?}, player {player}, term {term}: {mean}");
            was_tried[term] |= size > 0.01;
        }
        assert!(hands.iter().all(|luck| luck.iter().map(LuckTerms::of_the_pots).sum::<i128>() == 0));
    }
    assert_eq!(was_tried, [true; HOLE.start]);
}

#[test]
fn a_few_samples_add_noise_but_no_bias() {
    for (stacks, strategy) in cases() {
        let [sampled, exact] =
            [|_, _| 5, |_, _| u64::MAX].map(|samples| every_board(&stacks, strategy, samples));
        for term in 0..HOLE.start {
            let ((mean, size), (_, exact_size)) =
                (mean_and_size(&sampled, 0, term), mean_and_size(&exact, 0, term));
            let noise = (size * size - exact_size * exact_size).max(size * size / 20.0).sqrt();
            assert!(
                mean.abs() <= 4.0 * noise / (sampled.len() as f64).sqrt(),
                "{stacks:?}, term {term}: {mean}"
            );
        }
    }
}

#[test]
fn hole_terms_have_mean_zero() {
    let (setup, mut sums, mut sizes) =
        (setup(&[2_000; 2]), [[0; hole_card_terms::TERMS]; 2], [0; hole_card_terms::TERMS]);
    let hands: Vec<[Card; 2]> =
        (0..52).flat_map(|a| (0..a).map(move |b| [Card::ALL[a], Card::ALL[b]])).collect();
    for holes in hands.iter().flat_map(|&first| hands.iter().map(move |&second| [first, second])) {
        if CardSet::from_iter(holes.as_flattened()).len() == 4 {
            sums.iter_mut()
                .enumerate()
                .for_each(|(player, sums)| hole_card_terms::write_terms(&holes, player, &setup, sums));
        }
    }
    assert_eq!(sums, [[0; hole_card_terms::TERMS]; 2]);
    hole_card_terms::write_terms(&[hands[0], hands[1_325]], 0, &setup, &mut sizes);
    hole_card_terms::write_terms(&[hands[1_325], hands[0]], 1, &setup, &mut sizes);
    hole_card_terms::write_terms(&[hands[1_325], hands[1_000]], 1, &setup, &mut sizes);
    assert!(!sizes.contains(&0));
}

#[test]
fn weights_are_learned_and_never_from_the_game_that_they_adjust() {
    let (mut rng, mut adjuster, mut results) = (Rng::new(5), LuckAdjuster::default(), Vec::new());
    for _ in 0..40 {
        let (mut game, mut won) = (GameLuck::default(), 0);
        for _ in 0..500 {
            let mut terms = LuckTerms::default();
            terms.0[HOLE.start] = i128::from(rng.below(2_001)) - 1_000;
            // A skill of 7 a deal, and the rest is luck.
            let result = 7 + 5 * terms.0[HOLE.start];
            game.add_deal(result, &terms);
            won += result;
        }
        results.push((won - 3_500, adjuster.adjust(&game) - 3_500));
    }
    assert_eq!(results[0].0, results[0].1);
    assert!(results[20..].iter().all(|(luck, left)| left.abs() <= luck.abs() / 50 + 1), "{results:?}");
}
