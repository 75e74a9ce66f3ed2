//! Equity against random hands, a batch of deals at a time.

use super::dealer::Dealer;
use super::{Equity, EquityError, dealt, undealt};
use crate::host::MAX_PLAYERS;
use crate::simd::vectorized;
use crate::strength::batch::{BATCH, HandBatch};
use crate::{Card, CardSet, Rng};

/// The equity of `hole` against `opponents` random hands, over `samples` random deals.
///
/// [`fast_sampled`] is as precise and faster, but draws different deals.
pub fn sampled(
    hole: [Card; 2],
    board: &[Card],
    opponents: usize,
    samples: u32,
    rng: &mut Rng,
) -> Result<Equity, EquityError> {
    let mut deck = undealt(&[hole], opponents.saturating_add(1), board)?;
    let (hole, known_board, to_come) = (CardSet::from_iter(hole), CardSet::from_iter(board), 5 - board.len());
    let mut hands = [[CardSet::EMPTY; BATCH]; MAX_PLAYERS];
    in_batches(samples, |_, count, equity| {
        for lane in 0..count {
            let (run_out, holes) = rng.draw(&mut deck, to_come + 2 * opponents).split_at(to_come);
            let board = known_board | run_out.iter().collect();
            hands[0][lane] = board | hole;
            for (hands, &[first, second]) in hands[1..].iter_mut().zip(holes.as_chunks().0) {
                hands[lane] = board.with(first).with(second);
            }
        }
        vectorized(
            #[inline(always)]
            || {
                let mut showdowns = Showdowns::new(&HandBatch::of(&hands[0]));
                for hands in &hands[1..=opponents] {
                    showdowns.meet(&HandBatch::of(hands));
                }
                showdowns.record(count, opponents, equity);
            },
        );
    })
}

/// The equity of `hole` against `opponents` random hands, over `samples` random deals that follow `seed`.
///
/// It is the answer that `equity` gives in the other kits.
pub fn fast_sampled(
    hole: [Card; 2],
    board: &[Card],
    opponents: usize,
    samples: u32,
    seed: u64,
) -> Result<Equity, EquityError> {
    dealt(&[hole], opponents.saturating_add(1), board)?;
    let (mut dealer, to_come) = (Dealer::new(&hole, board, seed), 5 - board.len());
    let (known_board, own_hole) = (HandBatch::EMPTY.joined(board.iter().collect()), hole.iter().collect());
    in_batches(samples, |first, count, equity| {
        vectorized(
            #[inline(always)]
            || {
                let (run_out, holes) = dealer.deal(first, to_come + 2 * opponents).split_at(to_come);
                let mut board = known_board;
                for cards in run_out {
                    board.add(cards);
                }
                let mut showdowns = Showdowns::new(&board.joined(own_hole));
                for [first, second] in holes.as_chunks().0 {
                    let mut theirs = board;
                    theirs.add(first);
                    theirs.add(second);
                    showdowns.meet(&theirs);
                }
                showdowns.record(count, opponents, equity);
            },
        );
    })
}

/// `play` is given the number of a batch's first deal, and how many deals it has.
fn in_batches(samples: u32, mut play: impl FnMut(u32, usize, &mut Equity)) -> Result<Equity, EquityError> {
    let mut equity = Equity { is_sampled: true, deals: samples.into(), ..Equity::NO_DEALS };
    for first in (0..samples).step_by(BATCH) {
        play(first, BATCH.min((samples - first) as usize), &mut equity);
    }
    if samples == 0 { Err(EquityError::NoSamples) } else { Ok(equity) }
}

/// How a hand of seven cards has fared so far, in each deal.
struct Showdowns {
    mine: [[u16; BATCH]; 2],
    /// How many opponents are as good, or [`Self::LOST`] and more.
    ties: [u16; BATCH],
}

impl Showdowns {
    const LOST: u16 = MAX_PLAYERS as u16;

    #[inline(always)]
    fn new(mine: &HandBatch) -> Self {
        Self { mine: mine.halves_of_strengths::<7>(), ties: [0; BATCH] }
    }

    #[inline(always)]
    fn meet(&mut self, theirs: &HandBatch) {
        let ([highs, lows], [my_highs, my_lows]) = (theirs.halves_of_strengths::<7>(), &self.mine);
        for lane in 0..BATCH {
            let is_close = highs[lane] == my_highs[lane];
            let is_lost = (highs[lane] > my_highs[lane]) | (is_close & (lows[lane] > my_lows[lane]));
            self.ties[lane] +=
                Self::LOST * u16::from(is_lost) + u16::from(is_close & (lows[lane] == my_lows[lane]));
        }
    }

    /// Adds the first `count` deals.
    #[inline(always)]
    fn record(mut self, count: usize, opponents: usize, equity: &mut Equity) {
        if count < BATCH {
            self.ties[count..].fill(Self::LOST);
        }
        let mut lost = count as u16;
        for (others, total) in (0..).zip(&mut equity.best_with[..=opponents]) {
            let mut deals = 0_u16;
            for ties in self.ties {
                deals = deals.wrapping_add(u16::from(ties == others));
            }
            *total += f64::from(deals);
            lost -= deals;
        }
        equity.lost += f64::from(lost);
    }
}
