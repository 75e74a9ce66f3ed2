//! Seeded randomness that is the same on every platform and in every release.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng as _;

/// A PCG64 generator. Ranges and shuffles are made here from its raw output, because those of
/// `rand` may change between versions.
#[derive(Clone, Debug)]
pub struct Rng(Pcg64);

/// PCG's default stream.
const STREAM: u128 = 0x0a02_bdbf_7bb3_c0a7_ac28_fa16_a64a_bf96;

impl Rng {
    /// The generator for a seed.
    #[inline]
    pub fn new(seed: u128) -> Self {
        Self(Pcg64::new(seed, STREAM))
    }

    /// The next 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`, each equally likely.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        assert!(bound > 0, "there is no number below 0");
        let mut product = self.times(bound);
        // 2^64 mod bound is below bound, so this test spares nearly every division.
        if (product as u64) < bound {
            std::hint::cold_path();
            while (product as u64) < bound.wrapping_neg() % bound {
                product = self.times(bound);
            }
        }
        (product >> 64) as u64
    }

    /// True with the given probability, from 0 (never) to 1 (always).
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        const STEPS: u64 = 1 << 53;
        (self.below(STEPS) as f64) < probability * STEPS as f64
    }

    /// Moves `count` random items to the front, in random order, and returns them. A `count` of
    /// the whole length shuffles the slice, and a smaller one gives the start of that shuffle.
    ///
    /// # Panics
    /// If `count` is more than the number of items.
    #[inline]
    pub fn draw<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        assert!(count <= items.len(), "there are too few items to draw from");
        for top in 0..count {
            let chosen = top + self.below((items.len() - top) as u64) as usize;
            items.swap(top, chosen);
        }
        &items[..count]
    }

    #[inline]
    fn times(&mut self, bound: u64) -> u128 {
        u128::from(self.next_u64()) * u128::from(bound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_near_the_word_size_is_unbiased() {
        // Without rejection, multiples of 3 would come up half the time rather than a third.
        let mut rng = Rng::new(1);
        let multiples = (0..30_000).filter(|_| rng.below(3 << 62).is_multiple_of(3)).count();
        assert!((9_700..10_300).contains(&multiples), "{multiples}");
    }

    #[test]
    fn a_short_draw_is_the_start_of_the_whole_shuffle() {
        let (mut whole, mut part): (Vec<u8>, Vec<u8>) = ((0..52).collect(), (0..52).collect());
        assert_eq!(Rng::new(7).draw(&mut part, 9), &Rng::new(7).draw(&mut whole, 52)[..9]);
    }

    #[test]
    fn chance_follows_its_probability() {
        let mut rng = Rng::new(2);
        let mut hits = |probability| (0..10_000).filter(|_| rng.chance(probability)).count();
        assert_eq!((hits(0.0), hits(1.0)), (0, 10_000));
        assert!((2_350..2_650).contains(&hits(0.25)));
    }
}
