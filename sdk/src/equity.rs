//! A hand's share of the pot if no more is bet: exact against known hands, sampled against unknown.

use arrayvec::ArrayVec;

use crate::host::MAX_PLAYERS;
use crate::{Card, CardSet, Rng, Strength};

/// How one hand fared over a number of ways to finish the deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Equity {
    deals: u64,
    is_sampled: bool,
    /// At index `n`, the deals in which the hand was best together with `n` others.
    best_with: [u64; MAX_PLAYERS],
}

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
}

/// Each hand's equity over every way to complete the board.
///
/// That is 1.7 million boards for two hands preflop, and 990 on the flop.
pub fn exact(hands: &[[Card; 2]], board: &[Card]) -> Result<Vec<Equity>, EquityError> {
    let deck = undealt(hands, hands.len(), board)?;
    let holes: ArrayVec<CardSet, MAX_PLAYERS> = hands.iter().map(CardSet::from_iter).collect();
    let mut equities = vec![Equity::NO_DEALS; hands.len()];
    for_each_board(board.iter().collect(), &deck, &mut |board| {
        let strengths: ArrayVec<_, MAX_PLAYERS> =
            holes.iter().map(|&hole| Strength::of(hole | board)).collect();
        let best = strengths.iter().max();
        let others = strengths.iter().filter(|&strength| Some(strength) == best).count() - 1;
        for (equity, strength) in equities.iter_mut().zip(&strengths) {
            equity.record((Some(strength) == best).then_some(others));
        }
    });
    Ok(equities)
}

/// The equity of `hole` against `opponents` random hands, over `samples` random deals.
pub fn sampled(
    hole: [Card; 2],
    board: &[Card],
    opponents: usize,
    samples: u32,
    rng: &mut Rng,
) -> Result<Equity, EquityError> {
    let mut deck = undealt(&[hole], opponents.saturating_add(1), board)?;
    if samples == 0 {
        return Err(EquityError::NoSamples);
    }
    let (hole, known_board, to_come) = (CardSet::from_iter(hole), CardSet::from_iter(board), 5 - board.len());
    let mut equity = Equity { is_sampled: true, ..Equity::NO_DEALS };
    for _ in 0..samples {
        let (run_out, holes) = rng.draw(&mut deck, to_come + 2 * opponents).split_at(to_come);
        let board = known_board | run_out.iter().collect();
        let mine = Strength::of(hole | board);
        let mut theirs = holes.chunks_exact(2).map(|cards| Strength::of(board | cards.iter().collect()));
        equity.record(
            theirs.try_fold(0, |ties, other| (other <= mine).then(|| ties + usize::from(other == mine))),
        );
    }
    Ok(equity)
}

impl Equity {
    const NO_DEALS: Equity = Equity { deals: 0, is_sampled: false, best_with: [0; MAX_PLAYERS] };

    /// The mean share of the pot, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.mean(|share| share)
    }

    /// How often the hand wins alone, from 0 to 1.
    pub fn win(&self) -> f64 {
        self.best_with[0] as f64 / self.deals as f64
    }

    /// How often the hand splits the pot, from 0 to 1.
    pub fn tie(&self) -> f64 {
        self.best_with[1..].iter().sum::<u64>() as f64 / self.deals as f64
    }

    /// How many deals were counted.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// The standard error of a [`sampled`] share. An [`exact`] share has no error.
    pub fn standard_error(&self) -> f64 {
        let variance = self.mean(|share| share * share) - self.share() * self.share();
        if self.is_sampled { (variance.max(0.0) / self.deals as f64).sqrt() } else { 0.0 }
    }

    fn mean(&self, of_share: impl Fn(f64) -> f64) -> f64 {
        let terms = (1..)
            .zip(self.best_with)
            .map(|(winners, deals)| of_share(1.0 / f64::from(winners)) * deals as f64);
        terms.sum::<f64>() / self.deals as f64
    }

    /// Counts a deal that the hand lost (`None`) or shared with so many others.
    fn record(&mut self, best_with: Option<usize>) {
        self.deals += 1;
        if let Some(others) = best_with {
            self.best_with[others] += 1;
        }
    }
}

/// Checks the question, and returns the cards that are left.
fn undealt(known: &[[Card; 2]], hands: usize, board: &[Card]) -> Result<ArrayVec<Card, 52>, EquityError> {
    if !(2..=MAX_PLAYERS).contains(&hands) {
        return Err(EquityError::HandCount(hands));
    }
    if board.len() > 5 {
        return Err(EquityError::BoardTooLong(board.len()));
    }
    let dealt = known.as_flattened().iter().chain(board).try_fold(CardSet::EMPTY, |dealt, &card| {
        if dealt.contains(card) { Err(EquityError::DuplicateCard(card)) } else { Ok(dealt.with(card)) }
    })?;
    Ok(Card::ALL.into_iter().filter(|&card| !dealt.contains(card)).collect())
}

/// Visits each way to complete `board` with cards of `deck`.
#[doc(hidden)]
pub fn for_each_board(board: CardSet, deck: &[Card], visit: &mut impl FnMut(CardSet)) {
    add_cards(board, deck, 5 - board.len(), visit);
}

fn add_cards(board: CardSet, deck: &[Card], to_come: usize, visit: &mut impl FnMut(CardSet)) {
    if to_come == 0 {
        return visit(board);
    }
    for (index, &card) in deck.iter().enumerate() {
        add_cards(board.with(card), &deck[index + 1..], to_come - 1, visit);
    }
}
