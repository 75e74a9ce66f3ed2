//! The hand evaluator: the strength of the best five cards in a set.

pub(crate) mod batch;
mod tables;

use std::fmt;
use std::hint::select_unpredictable;

use crate::{Card, CardSet, Suit, vectorized};
use batch::{BATCH, HandBatch};
use tables::{highest, is_flush, kickers, pairs_in, straight_in};

/// How good a hand is. The greater of two strengths wins, and equal ones split.
///
/// ```
/// # use holdem_sdk::{Category, Strength, parse_cards};
/// let wheel = Strength::of(parse_cards("Ah 2c 3d 4s 5h Kd Kc")?.iter().collect());
/// assert_eq!(wheel.category(), Category::Straight);
/// # Ok::<(), holdem_sdk::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(u32);

/// The kinds of hand, from the weakest up. A royal flush is the highest straight flush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

const RANK_BITS: u32 = 13;

/// The strength of the best five of `cards`: [`Strength::of`] for a list.
#[inline]
pub fn strength(cards: &[Card]) -> Strength {
    Strength::of(cards.iter().collect())
}

/// The strength of each hand on `board`, or `None` for one that repeats a card or shares one with the board.
///
/// Pass [`Range::HANDS`](crate::Range::HANDS) for all 1,326 hands.
pub fn strengths(hands: &[[Card; 2]], board: &[Card]) -> Vec<Option<Strength>> {
    let board = CardSet::from_iter(board);
    let holes: Vec<CardSet> = hands.iter().map(CardSet::from_iter).collect();
    let strengths = Strength::of_all(&Vec::from_iter(holes.iter().map(|&hole| hole | board)));
    let is_possible =
        hands.iter().zip(holes).map(|([first, second], hole)| first != second && hole.is_disjoint(board));
    is_possible.zip(strengths).map(|(is_possible, strength)| is_possible.then_some(strength)).collect()
}

impl Strength {
    /// Of no cards at all.
    const NOTHING: Self = Self(0);

    /// The strength of the best five of `cards`. Fewer than five are ranked as far as they go.
    #[inline(always)]
    pub fn of(cards: CardSet) -> Self {
        // Two suits are worked on at once, and a turn by 16 bits sets them against the other two.
        let [low, high] = cards.halves();
        let (either, both) = (low | high, low & high);
        let (other_either, other_both) = (either.rotate_left(16), both.rotate_left(16));
        let once = (either | other_either) as u16;
        let twice = (both | other_both | (either & other_either)) as u16;
        let matched = match both & other_either {
            0 => Self::of_pairs(once, twice),
            thrice => Self::of_sets(once, twice, (thrice | thrice >> 16) as u16, (both & other_both) as u16),
        };
        let straight = straight_in(once);
        let best = select_unpredictable(straight.0 > matched.0, straight, matched);
        let has_flush =
            Suit::ALL.into_iter().fold(false, |found, suit| found | is_flush(cards.ranks_in(suit)));
        if has_flush { best.max(Self::of_flushes(cards)) } else { best }
    }

    /// [`Strength::of`] each hand. It is several times as fast where they all have 5, 6 or 7 cards.
    pub fn of_all(hands: &[CardSet]) -> Vec<Self> {
        let (mut strengths, (batches, rest)) = (Vec::with_capacity(hands.len()), hands.as_chunks::<BATCH>());
        vectorized(
            #[inline(always)]
            || {
                for hands in batches {
                    let (batch, mut sizes) = (HandBatch::of(hands), 0_u64);
                    for hand in hands {
                        sizes |= 1 << hand.len();
                    }
                    strengths.extend_from_slice(&match sizes.is_power_of_two().then(|| sizes.ilog2()) {
                        Some(5) => batch.strengths::<5>(),
                        Some(6) => batch.strengths::<6>(),
                        Some(7) => batch.strengths::<7>(),
                        _ => hands.map(Self::of),
                    });
                }
            },
        );
        strengths.extend(rest.iter().copied().map(Self::of));
        strengths
    }

    /// The kind of hand.
    pub fn category(self) -> Category {
        Category::ALL[(self.0 >> (2 * RANK_BITS)) as usize]
    }

    /// The number that a `strength` query gives. Only its order means anything.
    #[inline]
    pub fn value(self) -> u32 {
        self.0
    }

    /// Rank masks with equally many bits compare as numbers the way poker compares them.
    #[inline]
    const fn new(category: Category, made: u16, kickers: u16) -> Self {
        Self((category as u32) << (2 * RANK_BITS) | (made as u32) << RANK_BITS | kickers as u32)
    }

    /// High card, one pair or two pair, without a branch that random hands would mispredict.
    #[inline]
    fn of_pairs(once: u16, twice: u16) -> Self {
        let pairs = pairs_in(twice);
        Self(pairs.0 | u32::from(kickers(pairs.0 >> (2 * RANK_BITS), once ^ pairs.made())))
    }

    #[inline]
    fn of_sets(once: u16, twice: u16, thrice: u16, four_times: u16) -> Self {
        let (quads, trips) = (highest(1, four_times), highest(1, thrice));
        if quads != 0 {
            Self::new(Category::FourOfAKind, quads, highest(1, once ^ quads))
        } else if twice != trips {
            Self::new(Category::FullHouse, trips, highest(1, twice ^ trips))
        } else {
            Self::new(Category::ThreeOfAKind, trips, highest(2, once ^ trips))
        }
    }

    /// More than nine cards can hold two.
    #[cold]
    fn of_flushes(cards: CardSet) -> Self {
        let of_flush = |suited: u16| match straight_in(suited) {
            Self::NOTHING => Self::new(Category::Flush, highest(5, suited), 0),
            straight => Self::new(Category::StraightFlush, straight.made(), 0),
        };
        let flushes =
            Suit::ALL.into_iter().map(|suit| cards.ranks_in(suit)).filter(|&suited| is_flush(suited));
        flushes.map(of_flush).fold(Self::NOTHING, Self::max)
    }

    /// The ranks that make the category, without the kickers.
    #[inline]
    fn made(self) -> u16 {
        (self.0 >> RANK_BITS) as u16 % (1 << RANK_BITS)
    }
}

impl Category {
    /// From the weakest up.
    pub const ALL: [Category; 9] = {
        use Category::*;
        [HighCard, Pair, TwoPair, ThreeOfAKind, Straight, Flush, FullHouse, FourOfAKind, StraightFlush]
    };
}

impl fmt::Display for Category {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Category::HighCard => "high card",
            Category::Pair => "pair",
            Category::TwoPair => "two pair",
            Category::ThreeOfAKind => "three of a kind",
            Category::Straight => "straight",
            Category::Flush => "flush",
            Category::FullHouse => "full house",
            Category::FourOfAKind => "four of a kind",
            Category::StraightFlush => "straight flush",
        })
    }
}
