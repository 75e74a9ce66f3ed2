//! Big blinds won in 100 hands, added hand by hand, with the game as the independent unit.

use super::{ClusteredMean, Confidence};

#[derive(Clone, Copy, Debug, Default)]
pub struct WinRate(ClusteredMean);

impl WinRate {
    /// The hands of one game must come together.
    #[inline]
    pub fn add(&mut self, game: u32, big_blinds: f64) {
        self.0.add(game, big_blinds);
    }

    /// `other` has other games.
    pub fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    /// The same hands, as the other side has them.
    pub fn reversed(self) -> Self {
        Self(self.0.negated())
    }

    pub fn hands(&self) -> u64 {
        self.0.count()
    }

    pub fn mean(&self) -> Option<f64> {
        (self.hands() > 0).then(|| 100.0 * self.0.total() / self.hands() as f64)
    }

    pub fn interval(&self) -> Option<(f64, f64)> {
        self.0.interval(Confidence::USUAL, 0.0).map(|(low, high)| (100.0 * low, 100.0 * high))
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::Rng;

    use super::*;
    use crate::stats::{Sample, SampleSums, interval};

    #[test]
    fn it_agrees_with_the_exact_sums_however_the_games_are_divided() {
        let (mut rng, mut exact, mut halves) = (Rng::new(5), SampleSums::default(), [WinRate::default(); 2]);
        for game in 1..=30 {
            let nets: Vec<i128> = (0..=rng.below(9)).map(|_| i128::from(rng.below(400)) - 150).collect();
            nets.iter().for_each(|&net| halves[usize::from(game > 9)].add(game, net as f64 / 20.0));
            exact.add(Sample::of_winnings(nets.iter().sum(), 20, nets.len() as u64));
        }
        let [mut rate, later] = halves;
        assert_eq!(rate.interval(), None);
        rate.merge(&later);
        let ((low, high), found) = (interval::unbounded(&exact).unwrap(), rate.interval().unwrap());
        let reversed = rate.reversed().interval().unwrap();
        for (found, expected) in [
            (rate.mean().unwrap(), exact.mean().unwrap()),
            (found.0, low),
            (found.1, high),
            (reversed.0, -high),
        ] {
            assert!((found - expected).abs() < 1e-9, "{found} {expected}");
        }
    }
}
