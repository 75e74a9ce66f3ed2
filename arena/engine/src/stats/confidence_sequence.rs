//! An interval that may be looked at after every game: the asymptotic confidence sequence of
//! Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas (2024), with its Gaussian mixture boundary.

use super::sample_sums::SampleSums;

/// Large swings that are taken to be still unseen. Without them, an edge that is made of one rare
/// all-in looks like no edge, with no doubt about it.
pub(super) const UNSEEN_SWINGS: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct ConfidenceSequence {
    /// The chance that it ever excludes the true mean.
    pub risk: f64,
    /// The number of samples at which it is tightest.
    pub tuned_for: f64,
    /// How far one all-in moves one sample.
    pub swing: f64,
}

impl ConfidenceSequence {
    /// It takes two samples.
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
        let variance = (squared_deviations + UNSEEN_SWINGS * self.swing * self.swing) / samples;
        // `libm` gives the same digits on every platform.
        let surprise = -2.0 * libm::log(self.risk);
        let mixing = (surprise + libm::log(surprise + 1.0)) / self.tuned_for;
        let spread = samples * mixing + 1.0;
        (variance * spread / (samples * samples * mixing) * (libm::log(spread) + surprise)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Sample;

    fn alternating(size: i128, count: i128) -> SampleSums {
        let mut tally = SampleSums::default();
        (0..count)
            .for_each(|nth| tally.add(Sample { value: size * (1 - 2 * (nth % 2)), unit: 1, weight: 1 }));
        tally
    }

    #[test]
    fn the_width_is_the_published_formulas() {
        // With rho^2 = 7.93616 / 500: sqrt(2 (t rho^2 + 1) / (t^2 rho^2) * ln(sqrt(t rho^2 + 1) / 0.05)).
        let sequence = ConfidenceSequence { risk: 0.05, tuned_for: 500.0, swing: 0.0 };
        assert!((sequence.half_width(&alternating(1, 500)) - 0.135_736).abs() < 1e-5);
        // Three unseen swings of 50 are as much doubt as 500 deviations of sqrt(15).
        let doubtful = ConfidenceSequence { swing: 50.0, ..sequence };
        assert!((doubtful.half_width(&alternating(0, 500)) - 0.135_736 * 15_f64.sqrt()).abs() < 1e-4);
    }

    #[test]
    fn the_forecast_is_where_the_width_is_reached() {
        let sequence = ConfidenceSequence { risk: 0.05, tuned_for: 500.0, swing: 50.0 };
        let more = sequence.samples_to_reach(&alternating(40, 200), 3.0).unwrap() as i128;
        let width_at = |count| sequence.half_width(&alternating(40, count));
        assert!(width_at(190 + more) > 3.0 && width_at(201 + more) < 3.0);
        assert_eq!(sequence.samples_to_reach(&alternating(40, 200), 0.0), None);
    }
}
