//! The luck of board cards: what the pots were worth to each player after them, less before.
//!
//! Both worths are means over run-outs from the cards that nobody holds, folded hands included. The
//! two are drawn apart, and their number is fixed by the betting, so sampling adds noise but no bias.

use arrayvec::ArrayVec;
use holdem_sdk::equity::{for_each_board, ways_to_draw};
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Card, CardSet, Rank, Rng, Street, Strength, Suit};

use super::{OpenHand, PARTS};
use crate::rules::{Hand, PerPlayer};

/// A player's share of the pots; the part of it that is won with top pair or better; and what others
/// win with that. Such hands get bet, so they move more chips than the pot holds yet.
pub(super) const TERMS: usize = 3;

/// A pot in so many pieces can be split evenly between any number of players.
const WHOLE: u64 = 2_520;

type PotShares = [[f64; TERMS]; MAX_PLAYERS];

/// One pot as it stands, and how it has fared in the run-outs so far.
#[derive(Clone)]
struct PotState {
    big_blinds: f64,
    contenders: PerPlayer<usize>,
    /// Pieces won by each player: with less than top pair, and with top pair or better.
    won: [[u64; 2]; MAX_PLAYERS],
}

/// More run-outs take out next to no more variance than one for each big blind that will be in the
/// pot. A raised pot with more betting to come is likely to grow several times over.
pub(super) fn samples_for(pot_in_big_blinds: u64, may_grow: bool) -> u64 {
    pot_in_big_blinds.clamp(if may_grow { 48 } else { 16 }, 1_000)
}

/// By player, for the cards that take the board from the street `dealt` to the hand's.
pub(super) fn change(
    open: &OpenHand<'_>,
    hand: &Hand,
    dealt: Street,
    deck: CardSet,
    samples: impl Fn(u64) -> u64,
) -> PerPlayer<[i128; TERMS]> {
    let (pots, anyone) = (hand.pots(), [(); MAX_PLAYERS]);
    let stakes = pots.pots.iter().map(|pot| PotState {
        big_blinds: pot.chips.as_f64() / open.big_blind.as_f64(),
        contenders: hand.winners(pot, &anyone),
        won: Default::default(),
    });
    let live: PerPlayer<(usize, CardSet)> =
        hand.live().map(|player| (player, open.holes[player].iter().collect())).collect();
    let (held, samples) =
        (CardSet::from_iter(open.holes.as_flattened()), samples(pots.total().0 / open.big_blind.0));
    let worth_on = |street: Street| {
        let board: CardSet = open.board[..street.board_len()].iter().collect();
        let is_undealt = |&card: &Card| deck.contains(card) && !(held | board).contains(card);
        let (mut undealt, mut stakes): (ArrayVec<Card, 52>, Vec<PotState>) =
            (Card::ALL.into_iter().filter(is_undealt).collect(), stakes.clone().collect());
        let rng = || open.seed.rng(dealt as u32, street as u32);
        let count = for_some_run_outs(board, &mut undealt, samples, rng, |board| {
            show_down(board, &live, &mut stakes)
        });
        mean_worth(&stakes, count)
    };
    let (before, after) = (worth_on(dealt), worth_on(hand.street()));
    let in_parts =
        |player: usize, term: usize| ((after[player][term] - before[player][term]) * PARTS as f64) as i128;
    let mut changes: PerPlayer<[i128; TERMS]> =
        (0..open.holes.len()).map(|player| std::array::from_fn(|term| in_parts(player, term))).collect();
    // What one player gains the others lose, whatever was rounded.
    changes[live[0].0][0] -= changes.iter().map(|change| change[0]).sum::<i128>();
    changes
}

/// Visits `samples` run-outs, or all if there are no more, and returns how many.
///
/// They are dealt one after another from a shuffled deck. Each is as likely as any, and together
/// they cover the cards more evenly than separate draws would.
fn for_some_run_outs(
    board: CardSet,
    undealt: &mut [Card],
    samples: u64,
    rng: impl FnOnce() -> Rng,
    mut visit: impl FnMut(CardSet),
) -> u64 {
    let to_come = 5 - board.len();
    let all = ways_to_draw(to_come, undealt.len()) as u64;
    if all <= samples {
        for_each_board(board, undealt, &mut visit);
        return all;
    }
    let (mut rng, mut left) = (rng(), samples as usize);
    while left > 0 {
        let count = left.min(undealt.len() / to_come);
        rng.draw(undealt, count * to_come)
            .chunks(to_come)
            .for_each(|cards| visit(board | cards.iter().collect()));
        left -= count;
    }
    samples
}

#[inline]
fn show_down(board: CardSet, live: &[(usize, CardSet)], stakes: &mut [PotState]) {
    let mut strengths = [0; MAX_PLAYERS];
    live.iter().for_each(|&(player, hole)| strengths[player] = Strength::of(board | hole).value());
    let top_pair = top_pair_on(board).value();
    for PotState { contenders, won, .. } in stakes {
        let best = contenders.iter().fold(0, |best, &player| best.max(strengths[player]));
        let pieces = WHOLE / contenders.iter().filter(|&&player| strengths[player] == best).count() as u64;
        for &player in &*contenders {
            won[player][usize::from(best >= top_pair)] += pieces * u64::from(strengths[player] == best);
        }
    }
}

/// What the board makes with another card of its highest rank.
#[inline]
fn top_pair_on(board: CardSet) -> Strength {
    let ranks = Suit::ALL.map(|suit| board.ranks_in(suit));
    let top = (ranks[0] | ranks[1] | ranks[2] | ranks[3]).ilog2();
    let suit = ranks.iter().position(|ranks| ranks >> top == 0).unwrap_or(0);
    Strength::of(board.with(Card::new(Rank::ALL[top as usize], Suit::ALL[suit])))
}

fn mean_worth(stakes: &[PotState], run_outs: u64) -> PotShares {
    let mut worth = PotShares::default();
    for PotState { big_blinds, contenders, won } in stakes {
        let (each_piece, strong) =
            (big_blinds / (WHOLE * run_outs) as f64, won.iter().map(|won| won[1]).sum::<u64>());
        for &player in contenders {
            let [weak, own_strong] = won[player];
            let pieces = [weak + own_strong, own_strong, strong - own_strong];
            worth[player]
                .iter_mut()
                .zip(pieces)
                .for_each(|(worth, pieces)| *worth += pieces as f64 * each_piece);
        }
    }
    worth
}
