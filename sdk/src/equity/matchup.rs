//! Equity among ranges. The Python and JavaScript kits repeat each step, to give the same answers.

use std::borrow::Borrow;

use arrayvec::ArrayVec;

use super::{Equity, EquityError, count_boards, showdown, undealt, ways_to_draw};
use crate::host::MAX_PLAYERS;
use crate::{Card, CardSet, Range, Rng};

/// Counting a deal takes about a quarter of the time of sampling one.
const COUNTED_DEALS_PER_SAMPLE: u64 = 4;
/// Sampling stops after this many collisions for each sample, or for each of `FEW_SAMPLES` if that is more.
const COLLISIONS_PER_SAMPLE: u64 = 50;
const FEW_SAMPLES: u32 = 1_000;
/// Sampling that stopped with fewer deals than this has no answer.
const LEAST_DEALS: u32 = 100;

/// Two to ten ranges on a board.
///
/// A set of hands, one from each range, is as likely as the product of their weights. No two players ever
/// hold the same card.
///
/// ```
/// # use holdem_sdk::{Range, Rng, equity::Matchup, parse_cards};
/// let ranges: [Range; 2] = ["AhKh".parse()?, "QQ+,AKs".parse()?];
/// let matchup = Matchup::new(&ranges, &parse_cards("Qh 7h 2c 3d")?)?;
/// let equity = matchup.equity(1_000, &mut Rng::new(1))?[0];
/// assert!(equity.is_exact() && equity.share() < 0.4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matchup {
    board: CardSet,
    /// The cards that are neither on the board nor in a range of one hand.
    deck: ArrayVec<Card, 52>,
    players: Vec<Holdings>,
}

/// The hands of one range that the known cards allow.
#[derive(Clone, Debug)]
struct Holdings {
    hands: Vec<CardSet>,
    /// The greatest is 1, so that sums and products stay within what a float can hold.
    weights: Vec<f64>,
    source: Source,
}

/// Where a sample takes a player's hand from.
#[derive(Clone, Debug)]
enum Source {
    /// The range has one hand.
    Known,
    /// All hands are equally likely, so it can take any two cards that are left.
    Deck,
    /// A draw by the running totals of the weights.
    Weighted(Vec<f64>),
}

type Holes = ArrayVec<CardSet, MAX_PLAYERS>;

impl Matchup {
    /// Checks the question, and removes the hands that use a known card.
    pub fn new(ranges: &[impl Borrow<Range>], board: &[Card]) -> Result<Self, EquityError> {
        let ranges: Vec<Vec<_>> = ranges.iter().map(|range| range.borrow().hands().collect()).collect();
        let known: Vec<_> = ranges.iter().filter(|hands| hands.len() == 1).map(|hands| hands[0].0).collect();
        let deck = undealt(&known, ranges.len(), board)?;
        let undealt = deck.iter().collect();
        let players = (1..).zip(ranges).map(|(number, hands)| Holdings::new(number, hands, undealt));
        Ok(Self { board: board.iter().collect(), players: players.collect::<Result<_, _>>()?, deck })
    }

    /// At most how many deals [`Matchup::exact`] counts: the sizes of the ranges, times the ways to
    /// complete the board.
    pub fn possible_deals(&self) -> u64 {
        let cards = 52 - self.board.len() - 2 * self.players.len();
        self.possible_holes().saturating_mul(ways_to_draw(self.to_come(), cards) as u64)
    }

    /// Each range's equity: exact if that takes no longer than `samples` random deals, and else sampled.
    pub fn equity(&self, samples: u32, rng: &mut Rng) -> Result<Vec<Equity>, EquityError> {
        if self.is_exact_within(samples) { self.exact() } else { self.sampled(samples, rng) }
    }

    /// Each range's equity over every deal. See [`Matchup::possible_deals`] first, which can be vast.
    pub fn exact(&self) -> Result<Vec<Equity>, EquityError> {
        let mut totals = vec![Equity::NO_DEALS; self.players.len()];
        self.count_deals(&mut Holes::new(), CardSet::EMPTY, 1.0, &mut totals);
        if totals[0].total() > 0.0 { Ok(totals) } else { Err(EquityError::RangesCollide) }
    }

    /// Each range's equity over `samples` random deals.
    ///
    /// Where two ranges draw the same card, all of them draw again, since any other repair would favour
    /// some hands. If that happens 50 times for each sample, the result has fewer [`Equity::deals`].
    pub fn sampled(&self, samples: u32, rng: &mut Rng) -> Result<Vec<Equity>, EquityError> {
        self.sampled_while(samples, rng, || true)
    }

    /// As [`Matchup::sampled`], but asks after each collision whether to go on.
    #[doc(hidden)]
    pub fn sampled_while(
        &self,
        samples: u32,
        rng: &mut Rng,
        mut may_draw_again: impl FnMut() -> bool,
    ) -> Result<Vec<Equity>, EquityError> {
        if samples == 0 {
            return Err(EquityError::NoSamples);
        }
        let mut equities = vec![Equity { is_sampled: true, ..Equity::NO_DEALS }; self.players.len()];
        let mut holes: Holes = self.players.iter().map(|player| player.hands[0]).collect();
        let mut deck = self.deck.clone();
        let unknown = self.players.iter().filter(|player| !matches!(player.source, Source::Known)).count();
        let mut collisions_left = COLLISIONS_PER_SAMPLE * u64::from(samples.max(FEW_SAMPLES));
        let mut deals = 0;
        while deals < samples && collisions_left > 0 {
            let Some(held) = self.draw_weighted(&mut holes, rng) else {
                collisions_left = if may_draw_again() { collisions_left - 1 } else { 0 };
                continue;
            };
            // Enough cards even if all that are held come up.
            let drawn = rng.draw(&mut deck, self.to_come() + 2 * unknown);
            let mut cards = drawn.iter().filter(|&&card| !held.contains(card));
            let board = self.board | cards.by_ref().take(self.to_come()).collect();
            for (hole, player) in holes.iter_mut().zip(&self.players) {
                if let Source::Deck = player.source {
                    *hole = cards.by_ref().take(2).collect();
                }
            }
            showdown(&holes, board, &mut equities, 1.0);
            deals += 1;
        }
        if deals >= samples.min(LEAST_DEALS) { Ok(equities) } else { Err(EquityError::RangesCollide) }
    }

    /// Whether [`Matchup::equity`] is exact with so many samples.
    #[doc(hidden)]
    pub fn is_exact_within(&self, samples: u32) -> bool {
        self.possible_deals() <= COUNTED_DEALS_PER_SAMPLE * u64::from(samples)
    }

    /// The product of the ranges' sizes.
    fn possible_holes(&self) -> u64 {
        self.players.iter().fold(1, |product, player| product.saturating_mul(player.hands.len() as u64))
    }

    fn to_come(&self) -> usize {
        5 - self.board.len()
    }

    /// Counts every deal that starts with `holes`, which hold the cards `held` and have this `weight`.
    fn count_deals(&self, holes: &mut Holes, held: CardSet, weight: f64, totals: &mut [Equity]) {
        if let Some(player) = self.players.get(holes.len()) {
            for (&hand, own_weight) in player.hands.iter().zip(&player.weights) {
                if hand.is_disjoint(held) {
                    holes.push(hand);
                    self.count_deals(holes, held | hand, weight * own_weight, totals);
                    holes.pop();
                }
            }
        } else if self.to_come() == 0 {
            showdown(holes, self.board, totals, weight);
        } else {
            let deck: ArrayVec<_, 52> =
                self.deck.iter().copied().filter(|&card| !held.contains(card)).collect();
            // Whole counts first, so that rounding does not pile up over millions of boards.
            for (total, counts) in totals.iter_mut().zip(count_boards(holes, self.board, &deck)) {
                total.add(&counts, weight);
            }
        }
    }

    /// Draws a hand for each weighted range. Returns their cards, unless two hands collide.
    fn draw_weighted(&self, holes: &mut Holes, rng: &mut Rng) -> Option<CardSet> {
        const STEPS: u64 = 1 << 53;
        let mut held = CardSet::EMPTY;
        for (hole, player) in holes.iter_mut().zip(&self.players) {
            let Source::Weighted(totals) = &player.source else { continue };
            let (sum, limits) = totals.split_last().expect("a range has a hand");
            let point = rng.below(STEPS) as f64 / STEPS as f64 * sum;
            *hole = player.hands[limits.partition_point(|&limit| limit <= point)];
            if !hole.is_disjoint(held) {
                return None;
            }
            held = held | *hole;
        }
        Some(held)
    }
}

impl Holdings {
    fn new(number: usize, mut hands: Vec<([Card; 2], f64)>, undealt: CardSet) -> Result<Self, EquityError> {
        let size = hands.len();
        hands.retain(|(hand, _)| size == 1 || hand.iter().all(|&card| undealt.contains(card)));
        let greatest = hands.iter().fold(0.0, |greatest, &(_, weight)| weight.max(greatest));
        let weights: Vec<f64> = hands.iter().map(|(_, weight)| weight / greatest).collect();
        let has_all = 2 * hands.len() == undealt.len() * (undealt.len() - 1);
        let source = match (size, hands.len()) {
            (0, _) => return Err(EquityError::EmptyRange(number)),
            (_, 0) => return Err(EquityError::BlockedRange(number)),
            (1, _) => Source::Known,
            _ if has_all && weights.iter().all(|&weight| weight == 1.0) => Source::Deck,
            _ => Source::Weighted(running_totals(&weights)),
        };
        Ok(Self { hands: hands.iter().map(|(hand, _)| hand.iter().collect()).collect(), weights, source })
    }
}

fn running_totals(weights: &[f64]) -> Vec<f64> {
    let add = |total: &mut f64, weight| {
        *total += weight;
        Some(*total)
    };
    weights.iter().scan(0.0, add).collect()
}
