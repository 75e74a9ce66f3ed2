//! The evaluator without tables or branches, so that the compiler can work on many hands at once.

use std::hint::select_unpredictable as select;

use super::{Category, RANK_BITS, Strength};
use crate::CardSet;

/// How many hands are worked on together.
pub const BATCH: usize = 32;

/// Sets of cards, laid out by suit. Call its methods within [`crate::vectorized`].
#[derive(Clone, Copy)]
pub struct HandBatch([[u16; BATCH]; 4]);

impl HandBatch {
    pub const EMPTY: Self = Self([[0; BATCH]; 4]);

    /// A batch of these hands.
    #[inline(always)]
    pub fn of(hands: &[CardSet; BATCH]) -> Self {
        let mut suits = [[0; BATCH]; 4];
        for (lane, hand) in hands.iter().enumerate() {
            [suits[0][lane], suits[1][lane], suits[2][lane], suits[3][lane]] = hand.suits();
        }
        Self(suits)
    }

    /// Each hand together with `cards`.
    #[inline(always)]
    #[must_use]
    pub fn joined(mut self, cards: CardSet) -> Self {
        for (lanes, more) in self.0.iter_mut().zip(cards.suits()) {
            for ranks in lanes {
                *ranks |= more;
            }
        }
        self
    }

    /// Gives each hand one more card, by its [`crate::Card::index`].
    #[inline(always)]
    pub fn add(&mut self, cards: &[i8; BATCH]) {
        for (lane, &card) in cards.iter().enumerate() {
            let card = card as u16;
            // Few processors can shift each lane by a count of its own, so each bit of the rank rules out half.
            let half = |rank_bit: u16, lower: u16| select(card & rank_bit << 2 == 0, lower, !lower);
            let bit = half(1, 0x5555) & half(2, 0x3333) & half(4, 0x0f0f) & half(8, 0x00ff);
            for (suit, ranks) in (0..).zip(&mut self.0) {
                ranks[lane] |= select(card & 3 == suit, bit, 0);
            }
        }
    }

    /// [`Strength::of`] each hand that has `CARDS` cards, from 5 to 7.
    #[inline(always)]
    pub fn strengths<const CARDS: usize>(&self) -> [Strength; BATCH] {
        let [highs, lows] = self.halves_of_strengths::<CARDS>();
        let mut strengths = [Strength::NOTHING; BATCH];
        for lane in 0..BATCH {
            strengths[lane] = Strength(u32::from(highs[lane]) << u16::BITS | u32::from(lows[lane]));
        }
        strengths
    }

    /// The high halves, and the low ones. A vector holds twice as many of them.
    #[inline(always)]
    pub fn halves_of_strengths<const CARDS: usize>(&self) -> [[u16; BATCH]; 2] {
        let ([a, b, c, d], mut highs, mut lows) = (&self.0, [0; BATCH], [0; BATCH]);
        for lane in 0..BATCH {
            let (category, made, kickers) = evaluate::<CARDS>([a[lane], b[lane], c[lane], d[lane]]);
            highs[lane] = category << (2 * RANK_BITS - u16::BITS) | made >> (u16::BITS - RANK_BITS);
            lows[lane] = made << RANK_BITS | kickers;
        }
        [highs, lows]
    }
}

/// The category, the ranks that make it, and the kickers.
#[inline(always)]
fn evaluate<const CARDS: usize>([a, b, c, d]: [u16; 4]) -> (u16, u16, u16) {
    use Category::*;
    const { assert!(5 <= CARDS && CARDS <= 7) };
    let once = a | b | c | d;
    let twice = (a & b) | (c & d) | ((a | b) & (c | d));
    let thrice = ((a & b) & (c | d)) | ((c & d) & (a | b));
    let quads = a & b & c & d;

    let has_pairs = without_lowest(twice, 1) != 0;
    let pairs = select(without_lowest(twice, 2) != 0, without_lowest(twice, 1), twice);
    let trips = drop_lowest_of_several(thrice);
    let made = select(quads != 0, quads, select(thrice != 0, trips, pairs));
    let category = select(
        thrice != 0,
        select(quads != 0, FourOfAKind as u16, select(has_pairs, FullHouse as u16, ThreeOfAKind as u16)),
        u16::from(twice != 0) + u16::from(has_pairs),
    );
    let rest = select(category == FullHouse as u16, twice, once) ^ made;
    let highest = drop_lowest_of_several(drop_lowest_of_several(rest));
    let kickers = select(has_pairs | (quads != 0), highest, without_lowest(rest, CARDS - 5));

    // Seven cards with a flush or a straight hold no full house, and no second flush.
    let [a4, b4, c4, d4] =
        [without_lowest(a, 4), without_lowest(b, 4), without_lowest(c, 4), without_lowest(d, 4)];
    let past_four = a4 | b4 | c4 | d4;
    let suited =
        select(a4 != 0, a, 0) | select(b4 != 0, b, 0) | select(c4 != 0, c, 0) | select(d4 != 0, d, 0);
    let flush = select(without_lowest(past_four, 1) != 0, without_lowest(suited, 1), suited);
    let flush = select(without_lowest(past_four, 2) != 0, without_lowest(flush, 1), flush);
    let straight = top_of_straight(select(suited != 0, suited, once));

    let run_category =
        select(straight != 0, select(suited != 0, StraightFlush as u16, Straight as u16), Flush as u16);
    let run = select(straight != 0, straight, flush);
    (select(run != 0, run_category, category), select(run != 0, run, made), select(run != 0, 0, kickers))
}

#[inline(always)]
fn without_lowest(ranks: u16, count: usize) -> u16 {
    (0..count).fold(ranks, |ranks, _| ranks & ranks.wrapping_sub(1))
}

#[inline(always)]
fn drop_lowest_of_several(ranks: u16) -> u16 {
    select(without_lowest(ranks, 1) != 0, without_lowest(ranks, 1), ranks)
}

/// Zero if there is none. All the straights among seven cards have neighbouring tops.
#[inline(always)]
fn top_of_straight(ranks: u16) -> u16 {
    // Shifted up by one, so that the ace can also stand below the two.
    let run = (ranks << 1) | (ranks >> 12);
    let twos = run & run << 1;
    let tops = (twos & twos << 2 & run << 4) >> 1;
    tops & !(tops >> 1)
}
