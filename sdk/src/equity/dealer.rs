//! Random deals that depend only on a seed and their number, so that many can be drawn at once.
//!
//! Stored runs rerun, so no deal may ever change. The Python and JavaScript kits repeat each step.

use arrayvec::ArrayVec;

use crate::host::MAX_PLAYERS;
use crate::strength::batch::BATCH;
use crate::{Card, Rng};

/// The board, the opponents' holes, and one to spare, since cards are drawn in pairs.
const MOST_DRAWN: usize = 5 + 2 * (MAX_PLAYERS - 1) + 1;
/// A draw multiplies a fraction of this many bits by the number of cards, which has the other six.
/// That makes no pair of cards likelier than another by more than 0.004%.
const FRACTION_BITS: u32 = 26;

/// Each card is picked by its place among those that are left, in the order of [`Card::ALL`].
pub(super) struct Dealer {
    key: u64,
    /// The indexes of the known cards, in order.
    known: ArrayVec<i8, 7>,
    drawn: [[i8; BATCH]; MOST_DRAWN],
}

impl Dealer {
    pub fn new(hole: &[Card], board: &[Card], seed: u64) -> Self {
        let mut known: ArrayVec<i8, 7> = hole.iter().chain(board).map(|card| card.index() as i8).collect();
        known.sort_unstable();
        Self { key: Rng::new(seed.into()).next_u64(), known, drawn: [[0; BATCH]; MOST_DRAWN] }
    }

    /// The indexes of `count` cards for each deal from `first` on.
    #[inline(always)]
    pub fn deal(&mut self, first: u32, count: usize) -> &[[i8; BATCH]] {
        self.pick_places(first, count);
        // Each card is put back, the last first, and moves up those that were drawn after it.
        for nth in (0..count).rev() {
            let (earlier, later) = self.drawn[..count].split_at_mut(nth + 1);
            make_room(earlier[nth], later);
        }
        for &card in &self.known {
            make_room([card; BATCH], &mut self.drawn[..count]);
        }
        &self.drawn[..count]
    }

    /// One hash picks two places.
    #[inline(always)]
    fn pick_places(&mut self, first: u32, count: usize) {
        let (low_key, high_key) = (self.key as u32, (self.key >> 32) as u32);
        let mut deal_keys = [0; BATCH];
        for (lane, key) in (0..).zip(&mut deal_keys) {
            *key = mix(first.wrapping_add(lane) ^ low_key) ^ high_key;
        }
        for (pair, [firsts, seconds]) in (0..).zip(&mut self.drawn.as_chunks_mut().0[..count.div_ceil(2)]) {
            let (left, pair_key) = ((Card::ALL.len() - self.known.len()) as u32 - 2 * pair, mix(pair));
            for lane in 0..BATCH {
                let scaled = (mix(deal_keys[lane] ^ pair_key) >> (u32::BITS - FRACTION_BITS)) * left;
                firsts[lane] = (scaled >> FRACTION_BITS) as i8;
                seconds[lane] = ((scaled % (1 << FRACTION_BITS) * (left - 1)) >> FRACTION_BITS) as i8;
            }
        }
    }
}

#[inline(always)]
fn make_room(place: [i8; BATCH], others: &mut [[i8; BATCH]]) {
    for other in others {
        for lane in 0..BATCH {
            other[lane] = other[lane].wrapping_add(i8::from(other[lane] >= place[lane]));
        }
    }
}

/// The last step of MurmurHash3, in which each bit changes half of the others.
#[inline(always)]
fn mix(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
    bits ^ bits >> 16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse_cards;

    #[test]
    fn every_unknown_card_is_equally_likely_in_every_place_and_none_comes_twice() {
        const DEALS: u32 = 64_000;
        let known = parse_cards("9h 2c As").unwrap();
        let (mut dealer, mut counts) = (Dealer::new(&known[..2], &known[2..], 1), [[0.0_f64; 52]; 22]);
        for first in (0..DEALS).step_by(BATCH) {
            let drawn = dealer.deal(first, counts.len());
            for lane in 0..BATCH {
                let cards = drawn.iter().map(|cards| Card::ALL[cards[lane] as usize]);
                assert_eq!(cards.clone().chain(known.clone()).collect::<crate::CardSet>().len(), 25);
                counts.iter_mut().zip(cards).for_each(|(counts, card)| counts[card.index()] += 1.0);
            }
        }
        let expected = f64::from(DEALS) / 49.0;
        for counts in counts {
            let unknown = Card::ALL.iter().filter(|card| !known.contains(card));
            let chi_square: f64 =
                unknown.map(|card| (counts[card.index()] - expected).powi(2) / expected).sum();
            // With 48 degrees of freedom, each bound is passed about once in 10,000 times.
            assert!((19.5..93.5).contains(&chi_square), "{chi_square}");
        }
    }
}
