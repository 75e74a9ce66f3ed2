//! A 95% interval for a number of games that was fixed beforehand, where a rare all-in may not have come yet.

use super::confidence_sequence::UNSEEN_SWINGS;
use super::interval::{MIN_SAMPLES, t_quantile};
use super::sample_sums::SampleSums;

/// Student's t interval, with the doubt of a few more samples that are off by `swing`.
pub fn fixed_interval(tally: &SampleSums, swing: f64) -> Option<(f64, f64)> {
    let mean = tally.mean().filter(|_| tally.count() >= MIN_SAMPLES)?;
    let swing = swing / tally.count() as f64;
    let variance = tally.variance_of_mean() + UNSEEN_SWINGS * swing * swing;
    let margin = t_quantile(tally.count() - 1) * variance.sqrt();
    Some((mean - margin, mean + margin))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Sample;

    #[test]
    fn equal_games_still_leave_the_doubt_of_unseen_all_ins() {
        let mut tally = SampleSums::default();
        (0..10).for_each(|_| tally.add(Sample { value: 75, unit: 1, weight: 1 }));
        assert_eq!(fixed_interval(&tally, 0.0), Some((75.0, 75.0)));
        // 2.262157 * sqrt(3) * 50 / 10
        let (low, high) = fixed_interval(&tally, 50.0).unwrap();
        assert!((low - 55.409).abs() < 1e-3 && (high - 94.591).abs() < 1e-3, "{low} {high}");
    }
}
