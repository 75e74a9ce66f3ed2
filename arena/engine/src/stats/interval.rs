//! 95% intervals for a mean.

use super::sample_sums::SampleSums;

/// With fewer independent samples than this, an interval would claim more than is known.
pub(super) const MIN_SAMPLES: u64 = 10;

/// Student's t interval.
pub(super) fn unbounded(tally: &SampleSums) -> Option<(f64, f64)> {
    let mean = tally.mean().filter(|_| tally.count() >= MIN_SAMPLES)?;
    let margin = t_quantile(tally.count() - 1) * tally.variance_of_mean().sqrt();
    Some((mean - margin, mean + margin))
}

/// Wilson's score interval, carried over to any values between `least` and `most`.
///
/// A t interval would say that a bot which has not won yet never will. Here the variance is taken
/// to follow the true mean, as a fixed part of the most that the bounds allow at that mean. With
/// only the two bounds as values that part is 1, and this is Wilson's interval itself.
pub(super) fn bounded(tally: &SampleSums, least: f64, most: f64) -> Option<(f64, f64)> {
    /// Samples that are all alike would make the part 0. This is two samples' worth of doubt.
    const PRIOR: f64 = 0.5;
    let mean = tally.mean().filter(|_| tally.count() >= MIN_SAMPLES)?;
    let (count, width) = (tally.count() as f64, most - least);
    if width == 0.0 {
        return Some((mean, mean));
    }
    let share = ((mean - least) / width).clamp(0.0, 1.0);
    let squared_deviations = tally.variance_of_mean() * count * (count - 1.0) / (width * width);
    let part = (squared_deviations + PRIOR) / (count * share * (1.0 - share) + PRIOR);

    let t = t_quantile(tally.count() - 1);
    let k = t * t * part / count;
    let margin = (k * share * (1.0 - share) + k * k / 4.0).sqrt();
    let bound = |margin: f64| least + width * (share + k / 2.0 + margin) / (1.0 + k);
    Some((bound(-margin), bound(margin)))
}

/// The 97.5th percentile of Student's t, by its Cornish-Fisher series: within 0.00002 from 9
/// degrees of freedom up. A statistics crate would call the platform's maths library.
pub(super) fn t_quantile(degrees_of_freedom: u64) -> f64 {
    const Z: f64 = 1.959_963_984_540_054;
    const ZZ: f64 = Z * Z;
    const TERMS: [f64; 5] = [
        1.0,
        (ZZ + 1.0) / 4.0,
        ((5.0 * ZZ + 16.0) * ZZ + 3.0) / 96.0,
        (((3.0 * ZZ + 19.0) * ZZ + 17.0) * ZZ - 15.0) / 384.0,
        ((((79.0 * ZZ + 776.0) * ZZ + 1482.0) * ZZ - 1920.0) * ZZ - 945.0) / 92160.0,
    ];
    Z * TERMS.iter().rev().fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term)
}

#[cfg(test)]
mod tests {
    use holdem_sdk::Rng;

    use super::*;
    use crate::stats::Sample;

    fn tally(values: impl IntoIterator<Item = i128>) -> SampleSums {
        let mut tally = SampleSums::default();
        values.into_iter().for_each(|value| tally.add(Sample { value, unit: 1, weight: 1 }));
        tally
    }

    #[test]
    fn quantiles_agree_with_the_printed_tables() {
        for (degrees, printed) in [(9, 2.262157), (19, 2.093024), (99, 1.984217), (1_000_000, 1.959966)] {
            assert!((t_quantile(degrees) - printed).abs() < 2e-5, "{degrees}");
        }
    }

    #[test]
    fn nine_samples_give_no_interval_and_ten_do() {
        assert_eq!((unbounded(&tally(1..=9)), bounded(&tally(1..=9), 0.0, 10.0)), (None, None));
        let (low, high) = unbounded(&tally(1..=10)).unwrap();
        assert!((low - 3.3341).abs() < 1e-4 && (high - 7.6659).abs() < 1e-4, "{low} {high}");
    }

    #[test]
    fn a_bot_that_has_not_won_yet_still_might() {
        // Wilson's upper bound for no wins in n is t^2 / (n + t^2).
        let (low, high) = bounded(&tally([0; 100]), 0.0, 100.0).unwrap();
        assert!(low.abs() < 1e-9 && (high - 3.788).abs() < 1e-3, "{low} {high}");
    }

    #[test]
    fn prize_intervals_cover_the_true_mean() {
        let mut rng = Rng::new(11);
        let cases: [(&[i128], u64, usize); 5] = [
            (&[100], 27, 100),
            (&[100], 2, 30),
            (&[50, 30, 20], 40, 30),
            (&[50, 30, 20], 6, 10),
            (&[50, 30, 20], 9, 500),
        ];
        for (payouts, entrants, games) in cases {
            let truth = payouts.iter().sum::<i128>() as f64 / entrants as f64;
            let covers = |_: &u32| {
                let prizes =
                    (0..games).map(|_| payouts.get(rng.below(entrants) as usize).copied().unwrap_or(0));
                let (low, high) = bounded(&tally(prizes), 0.0, payouts[0] as f64).unwrap();
                (low..=high).contains(&truth)
            };
            let covered = (0..2_000).filter(covers).count();
            assert!((1_870..=1_980).contains(&covered), "{payouts:?} {entrants} {games}: {covered} of 2,000");
        }
    }
}
