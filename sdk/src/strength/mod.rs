//! The hand evaluator: the strength of the best five cards in a set.

mod tables;

use std::fmt;

use crate::{Card, CardSet, Suit};
use tables::{highest, rank_count, straight_top};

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
pub fn strength(cards: &[Card]) -> Strength {
    Strength::of(cards.iter().collect())
}

impl Strength {
    /// The strength of the best five of `cards`. Fewer than five are ranked as far as they go.
    #[inline]
    pub fn of(cards: CardSet) -> Self {
        let suits @ [c, d, h, s] = Suit::ALL.map(|suit| cards.ranks_in(suit));
        let once = c | d | h | s;
        let twice = (c & d) | (h & s) | ((c | d) & (h | s));
        let thrice = (c & d & (h | s)) | (h & s & (c | d));

        let mut best = match thrice {
            0 => Self::of_pairs(once, twice),
            _ => Self::of_sets(once, twice, thrice, c & d & h & s),
        };
        if let Some(top) = straight_top(once) {
            best = best.max(Self::new(Category::Straight, top, 0));
        }
        for suited in suits {
            if rank_count(suited) >= 5 {
                best = best.max(Self::of_flush(suited));
            }
        }
        best
    }

    /// The kind of hand.
    pub fn category(self) -> Category {
        Category::ALL[(self.0 >> (2 * RANK_BITS)) as usize]
    }

    /// The number that a `strength` query gives. Only its order means anything.
    pub fn value(self) -> u32 {
        self.0
    }

    /// Rank masks with equally many bits compare as numbers the way poker compares them.
    #[inline]
    fn new(category: Category, made: u16, kickers: u16) -> Self {
        Self((category as u32) << (2 * RANK_BITS) | u32::from(made) << RANK_BITS | u32::from(kickers))
    }

    /// High card, one pair or two pair, without a branch that random hands would mispredict.
    #[inline]
    fn of_pairs(once: u16, twice: u16) -> Self {
        let pairs = highest(2, twice);
        let count = rank_count(pairs);
        Self::new(Category::ALL[count], pairs, highest(5 - 2 * count, once ^ pairs))
    }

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

    fn of_flush(suited: u16) -> Self {
        match straight_top(suited) {
            Some(top) => Self::new(Category::StraightFlush, top, 0),
            None => Self::new(Category::Flush, highest(5, suited), 0),
        }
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
