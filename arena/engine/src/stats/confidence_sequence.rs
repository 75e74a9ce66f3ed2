//! An interval that may be looked at after every game: the anytime-valid t interval of Wang and
//! Ramdas (2024), with its Gaussian mixture, and an allowance for large results that are still unseen.

use super::sample_sums::SampleSums;

/// Large swings that are taken to be still unseen. Without them, an edge that is made of one rare
/// all-in looks like no edge, with no doubt about it.
pub const UNSEEN_SWINGS: f64 = 3.0;
/// By this many samples an early swing has probably been seen, unless it is rarer than 3 in 100.
const EARLY_SWINGS_END: f64 = 100.0;
/// A t interval that is tuned for many samples is unbounded at first, so a second one is tuned for few.
const EARLY_TUNED_FOR: f64 = 20.0;
/// The second interval's share of the risk. It is small, because the mean of a few samples is often skewed.
const EARLY_RISK_SHARE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct ConfidenceSequence {
    /// The chance that it ever excludes the true mean.
    pub risk: f64,
    /// The number of samples at which it is tightest.
    pub tuned_for: f64,
    /// How far one all-in moves one sample.
    pub swing: f64,
    /// How far a sample moves if a whole game goes wrong. It is only allowed for while samples are few.
    pub early_swing: f64,
}

impl ConfidenceSequence {
    /// It takes two samples, and is infinite for the first few.
    pub fn half_width(&self, tally: &SampleSums) -> f64 {
        self.half_width_after(tally, tally.count())
    }

    /// How many more samples like these would bring the half-width below `goal`, if any would.
    pub fn samples_to_reach(&self, tally: &SampleSums, goal: f64) -> Option<u64> {
        const MOST: u64 = 1 << 40;
        let is_enough = |more: u64| self.half_width_after(tally, tally.count() + more) < goal;
        let (mut too_few, mut enough) = (0, Some(MOST).filter(|&most| is_enough(most))?);
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            *(if is_enough(middle) { &mut enough } else { &mut too_few }) = middle;
        }
        Some(enough)
    }

    fn half_width_after(&self, tally: &SampleSums, samples: u64) -> f64 {
        let (seen, samples) = (tally.count() as f64, samples as f64);
        let squared_deviations = tally.variance_of_mean() * seen * (samples - 1.0);
        let early_weight = (1.0 - samples / EARLY_SWINGS_END).max(0.0);
        let squared_swings = self.swing * self.swing + early_weight * self.early_swing * self.early_swing;
        let variance = (squared_deviations + UNSEEN_SWINGS * squared_swings) / samples;
        // The two risks add up to the whole, so both intervals hold together and the narrower may be used.
        let main = t_radius(samples, self.risk * (1.0 - EARLY_RISK_SHARE), self.tuned_for);
        let early = t_radius(samples, self.risk * EARLY_RISK_SHARE, EARLY_TUNED_FOR);
        let radius = main.min(early);
        if radius.is_finite() { radius * variance.sqrt() } else { f64::INFINITY }
    }
}

/// The half-width of the anytime-valid t interval, in standard deviations of one sample.
fn t_radius(samples: f64, risk: f64, tuned_for: f64) -> f64 {
    // `libm` gives the same digits on every platform.
    let threshold = -2.0 * libm::log(risk);
    let prior_variance = (threshold + libm::log1p(threshold)) / tuned_for;
    let precision_gain = samples * prior_variance;
    // This is 1/q - 1 for the q of the published formula, in which 1 - q loses its digits as samples grow.
    let growth = libm::expm1((threshold + libm::log1p(precision_gain)) / samples);
    if growth >= precision_gain {
        return f64::INFINITY;
    }
    ((1.0 + precision_gain) * growth / (precision_gain - growth)).sqrt()
}

#[cfg(test)]
mod tests {
    use holdem_sdk::Rng;

    use super::*;
    use crate::stats::Sample;

    const PLAIN: ConfidenceSequence =
        ConfidenceSequence { risk: 0.05, tuned_for: 500.0, swing: 0.0, early_swing: 0.0 };

    fn alternating(size: i128, count: i128) -> SampleSums {
        let mut tally = SampleSums::default();
        (0..count)
            .for_each(|nth| tally.add(Sample { value: size * (1 - 2 * (nth % 2)), unit: 1, weight: 1 }));
        tally
    }

    /// How many of 400 seeded runs leave out `mean` after any sample from the 20th to the 60th.
    fn misses(sequence: ConfidenceSequence, mean: f64, draw: impl Fn(&mut Rng) -> u64) -> usize {
        let ever_misses = |seed: &u128| {
            let mut rng = Rng::new(*seed);
            let mut tally = SampleSums::default();
            (1..=60).any(|count| {
                tally.add(Sample { value: draw(&mut rng).into(), unit: 1, weight: 1 });
                count >= 20 && (tally.mean().unwrap() - mean).abs() > sequence.half_width(&tally)
            })
        };
        (0..400).filter(ever_misses).count()
    }

    #[test]
    fn the_radius_is_where_the_published_martingale_reaches_one_over_the_risk() {
        // For a sum s, a sum of squares v and a prior of precision c, the martingale is
        // sqrt(c / (n + c)) * ((n + c) v / ((n + c) v - s^2))^(n / 2).
        for (n, tuned_for) in [(8.0, 20.0), (30.0, 500.0), (500.0, 500.0), (1e5, 500.0)] {
            let c: f64 = tuned_for / 7.936_229_7;
            let mean = t_radius(n, 0.05, tuned_for);
            let (s, v) = (n * mean, n * (1.0 + mean * mean));
            let martingale = (c / (n + c)).sqrt() * ((n + c) * v / ((n + c) * v - s * s)).powf(n / 2.0);
            assert!((martingale - 20.0).abs() < 1e-2, "{martingale} after {n}");
        }
        assert_eq!(t_radius(20.0, 0.05, 500.0), f64::INFINITY);
    }

    #[test]
    fn an_unknown_variance_costs_little_after_many_samples() {
        // With a known variance and rho^2 = 7.93616 / 500, the half-width would be
        // sqrt(2 (t rho^2 + 1) / (t^2 rho^2) * ln(sqrt(t rho^2 + 1) / 0.05)).
        let ratio = PLAIN.half_width(&alternating(1, 500)) / 0.135_736;
        assert!((1.0..1.012).contains(&ratio), "{ratio}");
    }

    #[test]
    fn ten_samples_bound_the_mean_even_for_the_190_pairs_of_20_bots_and_one_deal_games() {
        let sequence = ConfidenceSequence { risk: 0.05 / 190.0, tuned_for: 50_000.0, ..PLAIN };
        assert!(sequence.half_width(&alternating(1, 10)).is_finite());
        assert_eq!(sequence.half_width(&alternating(0, 4)), f64::INFINITY);
    }

    #[test]
    fn unseen_swings_count_as_deviations_and_early_ones_fade() {
        let ratio = |sequence: ConfidenceSequence, count| {
            sequence.half_width(&alternating(0, count)) / PLAIN.half_width(&alternating(1, count))
        };
        // Three swings of 50 are as much doubt as 500 deviations of sqrt(15).
        assert!((ratio(ConfidenceSequence { swing: 50.0, ..PLAIN }, 500) - 15_f64.sqrt()).abs() < 1e-9);
        let early = ConfidenceSequence { early_swing: 50.0, ..PLAIN };
        assert!((ratio(early, 50) - 75_f64.sqrt()).abs() < 1e-9);
        assert_eq!([100, 500].map(|count| ratio(early, count)), [0.0; 2]);
    }

    #[test]
    fn few_samples_of_an_unknown_variance_are_covered() {
        let bell = |rng: &mut Rng| (0..4).map(|_| rng.below(101)).sum();
        let misses_at = |risk| misses(ConfidenceSequence { risk, tuned_for: 20.0, ..PLAIN }, 200.0, bell);
        assert!(misses_at(0.05) <= 20);
        assert!((21..=200).contains(&misses_at(0.5)));
    }

    #[test]
    fn a_rare_large_sample_is_only_covered_with_its_allowance() {
        let rare = |rng: &mut Rng| if rng.below(10) == 0 { 75 } else { 0 };
        assert!(misses(PLAIN, 7.5, rare) > 30);
        assert!(misses(ConfidenceSequence { swing: 75.0, ..PLAIN }, 7.5, rare) <= 20);
        assert!(misses(ConfidenceSequence { early_swing: 75.0, ..PLAIN }, 7.5, rare) <= 20);
    }

    #[test]
    fn the_forecast_is_where_the_width_is_reached() {
        let sequence = ConfidenceSequence { swing: 50.0, early_swing: 75.0, ..PLAIN };
        let width_at = |count| sequence.half_width(&alternating(40, count));
        let more = sequence.samples_to_reach(&alternating(40, 200), 3.0).unwrap() as i128;
        assert!(width_at(190 + more) > 3.0 && width_at(201 + more) < 3.0);
        assert_eq!(sequence.samples_to_reach(&alternating(40, 200), 0.0), None);

        // Four samples have no interval yet, but they do have a forecast.
        let total = 4 + sequence.samples_to_reach(&alternating(0, 4), 20.0).unwrap() as i128;
        let width_at = |count| sequence.half_width(&alternating(0, count));
        assert!(width_at(total - 1) >= 20.0 && width_at(total) < 20.0);
    }
}
