//! The luck of hole cards: which traits they have, less how often any cards have them.
//!
//! The blinds times a hand's equity would cancel between duplicate tables, and so take nothing out.
//! What is left there is that one bot makes more of good cards than the other, and weights can learn that.

use std::sync::LazyLock;

use holdem_sdk::{Card, Rank};

use crate::rules::Setup;

const TRAITS: usize = 7;
const CLASHES: usize = 6;
/// The traits of a player's own cards in the big blind, of those elsewhere, and of all other hands.
/// Then how the player's cards clash with each other hand.
pub(super) const TERMS: usize = 3 * TRAITS + CLASHES;

/// In order.
const HANDS: i64 = 52 * 51;
const PAIRS_OF_HANDS: i64 = HANDS * 50 * 49;

/// The ranks of two cards, the higher first.
#[derive(Clone, Copy)]
struct HoleRanks(Rank, Rank);

/// Each trait's sum over every hand.
static TRAIT_TOTALS: LazyLock<[i64; TRAITS]> = LazyLock::new(|| {
    let hands = Card::ALL.into_iter().flat_map(|first| Card::ALL.map(|second| [first, second]));
    weighted_sum(hands.filter(|[first, second]| first != second).map(|hole| (1, traits(hole))))
});

/// Each clash's sum over every two hands. Suits matter to it only by their number.
static CLASH_TOTALS: LazyLock<[i64; CLASHES]> = LazyLock::new(|| {
    weighted_sum((0..13_usize.pow(4)).map(|number| {
        let ranks = [0, 1, 2, 3].map(|place| Rank::ALL[number / 13_usize.pow(place) % 13]);
        let suits_left =
            |place: usize| 4 - ranks[..place].iter().filter(|&&rank| rank == ranks[place]).count() as i64;
        (
            (0..4).map(suits_left).product(),
            clashes(HoleRanks::of(ranks[0], ranks[1]), HoleRanks::of(ranks[2], ranks[3])),
        )
    }))
});

pub(super) fn write_terms(holes: &[[Card; 2]], player: usize, setup: &Setup, terms: &mut [i128]) {
    let is_big_blind = (player + 1) % holes.len() == setup.opener.index();
    let ranks = |[first, second]: [Card; 2]| HoleRanks::of(first.rank(), second.rank());
    for (holder, &hole) in holes.iter().enumerate() {
        let group = if holder == player { usize::from(!is_big_blind) } else { 2 };
        add_centred(&mut terms[group * TRAITS..], traits(hole), HANDS, &TRAIT_TOTALS);
        if holder != player {
            add_centred(
                &mut terms[3 * TRAITS..],
                clashes(ranks(holes[player]), ranks(hole)),
                PAIRS_OF_HANDS,
                &CLASH_TOTALS,
            );
        }
    }
}

fn traits([first, second]: [Card; 2]) -> [i64; TRAITS] {
    let ranks @ HoleRanks(high, low) = HoleRanks::of(first.rank(), second.rank());
    [
        (high.value() + low.value()).into(),
        (high == low).into(),
        (high == low && low >= Rank::Queen).into(),
        ranks.is_premium().into(),
        (low >= Rank::Ten).into(),
        (high == Rank::Ace).into(),
        (first.suit() == second.suit()).into(),
    ]
}

/// It matters who is ahead when good hands are out, since those build the large pots.
fn clashes(own: HoleRanks, other: HoleRanks) -> [i64; CLASHES] {
    let lead = own.lead_over(other) - other.lead_over(own);
    let [own_premium, other_premium] = [own, other].map(|ranks| i64::from(ranks.is_premium()));
    let [own_good, other_good] = [own, other]
        .map(|HoleRanks(high, low)| i64::from(high == low || low >= Rank::Ten || high == Rank::Ace));
    [
        own_premium * lead,
        other_premium * lead,
        own_good * lead,
        other_good * lead,
        own_premium * other_good * lead,
        other_premium * own_good * lead,
    ]
}

impl HoleRanks {
    fn of(first: Rank, second: Rank) -> Self {
        Self(first.max(second), first.min(second))
    }

    fn is_premium(self) -> bool {
        if self.0 == self.1 { self.1 >= Rank::Ten } else { self.0 == Rank::Ace && self.1 >= Rank::Queen }
    }

    /// Roughly by how many points in a hundred it is the favourite, or 0 if it is not.
    fn lead_over(self, other: Self) -> i64 {
        let (Self(high, low), Self(other_high, other_low)) = (self, other);
        match (high == low, other_high == other_low) {
            (true, true) => 32 * i64::from(high > other_high),
            (true, false) => [4, 19, 35][usize::from(high >= other_high) + usize::from(high > other_low)],
            (false, true) => 0,
            _ if (high, low) <= (other_high, other_low) => 0,
            _ if high == other_high || low == other_high || low == other_low => 22,
            _ => 8 + 4 * i64::from(low > other_low) + 4 * i64::from(low > other_high),
        }
    }
}

fn weighted_sum<const N: usize>(cases: impl Iterator<Item = (i64, [i64; N])>) -> [i64; N] {
    cases.fold([0; N], |sums, (ways, values)| std::array::from_fn(|index| sums[index] + ways * values[index]))
}

/// Scaled by the number of `cases`, so that the mean which is taken off is a whole number.
fn add_centred<const N: usize>(terms: &mut [i128], values: [i64; N], cases: i64, totals: &[i64; N]) {
    for ((term, value), total) in terms.iter_mut().zip(values).zip(totals) {
        *term += i128::from(cases * value - total);
    }
}
