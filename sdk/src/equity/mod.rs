//! A share of the pot if no more is bet: against known hands, random hands or ranges.

mod dealer;
mod matchup;
mod sampling;

use arrayvec::ArrayVec;

use crate::host::MAX_PLAYERS;
use crate::{Card, CardSet, Strength};
pub use matchup::Matchup;
pub use sampling::{fast_sampled, sampled};

/// How one hand or range fared over a number of ways to finish the deal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Equity {
    deals: u64,
    is_sampled: bool,
    /// The weight of the deals that it lost. Without weighted ranges, each deal weighs 1.
    lost: f64,
    /// At index `n`, the weight of the deals in which it was best together with `n` others.
    best_with: [f64; MAX_PLAYERS],
}

// A weight is never NaN.
impl Eq for Equity {}

/// Why equity could not be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EquityError {
    /// The same card was given twice.
    #[error("{0} is given twice")]
    DuplicateCard(Card),
    /// The board has this many cards, which is more than five.
    #[error("a board has at most 5 cards, not {0}")]
    BoardTooLong(usize),
    /// This many hands would take part, which is not from 2 to 10.
    #[error("equity takes 2 to 10 hands in all, not {0}")]
    HandCount(usize),
    /// No samples were asked for.
    #[error("sampled equity takes at least 1 sample")]
    NoSamples,
    /// The range with this number, counted from 1, has no hand with a weight above 0.
    #[error("range {0} has no hands")]
    EmptyRange(usize),
    /// Each hand of the range with this number, counted from 1, uses a card that is known to be elsewhere.
    #[error("every hand of range {0} uses a card that is on the board or in another player's hand")]
    BlockedRange(usize),
    /// No way to give each range a hand was found, or too few to sample from.
    #[error("the ranges need the same cards, so they can never or almost never be dealt together")]
    RangesCollide,
}

/// Each hand's equity over every way to complete the board.
///
/// That is 1.7 million boards for two hands preflop, and 990 on the flop.
pub fn exact(hands: &[[Card; 2]], board: &[Card]) -> Result<Vec<Equity>, EquityError> {
    let deck = undealt(hands, hands.len(), board)?;
    let holes: ArrayVec<CardSet, MAX_PLAYERS> = hands.iter().map(CardSet::from_iter).collect();
    Ok(count_boards(&holes, board.iter().collect(), &deck))
}

impl Equity {
    const NO_DEALS: Equity = Equity { deals: 0, is_sampled: false, lost: 0.0, best_with: [0.0; MAX_PLAYERS] };

    /// The mean share of the pot, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.mean(|share| share)
    }

    /// How often the hand wins alone, from 0 to 1.
    pub fn win(&self) -> f64 {
        self.best_with[0] / self.total()
    }

    /// How often the hand splits the pot, from 0 to 1.
    pub fn tie(&self) -> f64 {
        self.best_with[1..].iter().sum::<f64>() / self.total()
    }

    /// How many deals were counted.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// Whether every possible deal was counted.
    pub fn is_exact(&self) -> bool {
        !self.is_sampled
    }

    /// The standard error of a [`sampled`] share. An [`exact`] share has no error.
    pub fn standard_error(&self) -> f64 {
        let variance = self.mean(|share| share * share) - self.share() * self.share();
        if self.is_sampled { (variance.max(0.0) / self.deals as f64).sqrt() } else { 0.0 }
    }

    fn total(&self) -> f64 {
        self.best_with.iter().sum::<f64>() + self.lost
    }

    fn mean(&self, of_share: impl Fn(f64) -> f64) -> f64 {
        let terms =
            (1..).zip(self.best_with).map(|(winners, weight)| of_share(1.0 / f64::from(winners)) * weight);
        terms.sum::<f64>() / self.total()
    }

    /// Counts a deal that the hand lost (`None`) or shared with so many others.
    #[inline]
    fn record(&mut self, best_with: Option<usize>, weight: f64) {
        self.deals += 1;
        *best_with.map_or(&mut self.lost, |others| &mut self.best_with[others]) += weight;
    }

    /// Counts the deals of `other`, each with this weight.
    fn add(&mut self, other: &Self, weight: f64) {
        self.deals += other.deals;
        self.lost += other.lost * weight;
        self.best_with.iter_mut().zip(other.best_with).for_each(|(total, more)| *total += more * weight);
    }
}

/// Each hand's equity over every way to complete `board` with cards of `deck`.
fn count_boards(holes: &[CardSet], board: CardSet, deck: &[Card]) -> Vec<Equity> {
    let mut equities = vec![Equity::NO_DEALS; holes.len()];
    for_each_board(board, deck, &mut |board| showdown(holes, board, &mut equities, 1.0));
    equities
}

/// Counts one deal for every player.
#[inline]
fn showdown(holes: &[CardSet], board: CardSet, equities: &mut [Equity], weight: f64) {
    let mut strengths = [0; MAX_PLAYERS];
    let mut best = 0;
    for (strength, &hole) in strengths.iter_mut().zip(holes) {
        *strength = Strength::of(hole | board).value();
        best = best.max(*strength);
    }
    let others = strengths[..holes.len()].iter().filter(|&&strength| strength == best).count() - 1;
    for (equity, &strength) in equities.iter_mut().zip(&strengths) {
        equity.record((strength == best).then_some(others), weight);
    }
}

/// Checks the question, and returns the cards that are left.
fn undealt(known: &[[Card; 2]], hands: usize, board: &[Card]) -> Result<ArrayVec<Card, 52>, EquityError> {
    let dealt = dealt(known, hands, board)?;
    Ok(Card::ALL.into_iter().filter(|&card| !dealt.contains(card)).collect())
}

/// Checks the question, and returns its cards.
fn dealt(known: &[[Card; 2]], hands: usize, board: &[Card]) -> Result<CardSet, EquityError> {
    if !(2..=MAX_PLAYERS).contains(&hands) {
        return Err(EquityError::HandCount(hands));
    }
    if board.len() > 5 {
        return Err(EquityError::BoardTooLong(board.len()));
    }
    known.as_flattened().iter().chain(board).try_fold(CardSet::EMPTY, |dealt, &card| {
        if dealt.contains(card) { Err(EquityError::DuplicateCard(card)) } else { Ok(dealt.with(card)) }
    })
}

/// Visits each way to complete `board` with cards of `deck`.
#[doc(hidden)]
pub fn for_each_board(board: CardSet, deck: &[Card], visit: &mut impl FnMut(CardSet)) {
    for_each_draw(board, deck, 5 - board.len(), visit);
}

/// How many choices of `count` cards there are among `cards`.
#[doc(hidden)]
pub fn ways_to_draw(count: usize, cards: usize) -> usize {
    (0..count).fold(1, |ways, nth| ways * (cards - nth) / (nth + 1))
}

/// Visits `board` with each choice of `to_come` cards of `deck`.
#[doc(hidden)]
pub fn for_each_draw(board: CardSet, deck: &[Card], to_come: usize, visit: &mut impl FnMut(CardSet)) {
    if to_come == 0 {
        return visit(board);
    }
    for (index, &card) in deck.iter().enumerate() {
        for_each_draw(board.with(card), &deck[index + 1..], to_come - 1, visit);
    }
}
