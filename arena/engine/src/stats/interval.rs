//! Intervals for a mean. They are 95% intervals unless they take a [`Confidence`].

use super::fixed_interval;
use super::sample_sums::SampleSums;

/// With fewer independent samples than this, an interval would claim more than is known.
pub(super) const MIN_SAMPLES: u64 = 10;

/// Student's t interval.
pub(super) fn unbounded(tally: &SampleSums) -> Option<(f64, f64)> {
    fixed_interval(tally, 0.0)
}

/// Wilson's score interval, carried over to any values between `least` and `most`.
///
/// A t interval would say that a bot which has not won yet never will. Here the variance is taken
/// to follow the true mean, as a fixed part of the most that the bounds allow at that mean. With
/// only the two bounds as values that part is 1, and this is Wilson's interval itself.
pub(super) fn bounded(tally: &SampleSums, least: f64, most: f64) -> Option<(f64, f64)> {
    let mean = tally.mean().filter(|_| tally.count() >= MIN_SAMPLES)?;
    let (count, width) = (tally.count() as f64, most - least);
    if width == 0.0 {
        return Some((mean, mean));
    }
    let share = ((mean - least) / width).clamp(0.0, 1.0);
    let squared_deviations = tally.variance_of_mean() * count * (count - 1.0) / (width * width);
    let part = part_of_most_variance(share, count, squared_deviations);

    let t = t_quantile(tally.count() - 1);
    Some(wilson(share, t * t * part / count, least, width))
}

/// The variance of `count` values from 0 to 1 with the mean `share`, as a part of the most it could be.
pub(super) fn part_of_most_variance(share: f64, count: f64, squared_deviations: f64) -> f64 {
    /// Samples that are all alike would make the part 0. This is two samples' worth of doubt.
    const PRIOR: f64 = 0.5;
    (squared_deviations + PRIOR) / (count * share * (1.0 - share) + PRIOR)
}

/// `k` is the squared quantile over the number of independent samples. A share of 0 stands for `least`.
pub(super) fn wilson(share: f64, k: f64, least: f64, width: f64) -> (f64, f64) {
    let margin = (k * share * (1.0 - share) + k * k / 4.0).sqrt();
    let bound = |margin: f64| least + width * (share + k / 2.0 + margin) / (1.0 + k);
    (bound(-margin), bound(margin))
}

/// The 97.5th percentile of Student's t, within 0.00002 from 9 degrees of freedom up.
pub(super) fn t_quantile(degrees_of_freedom: u64) -> f64 {
    Confidence::USUAL.t_quantile(degrees_of_freedom)
}

/// How sure each end of an interval is.
#[derive(Clone, Copy, Debug)]
pub struct Confidence {
    normal_quantile: f64,
}

impl Confidence {
    /// For a 95% interval.
    pub const USUAL: Self = Self { normal_quantile: 1.959_963_984_540_054 };

    /// The truth is beyond any one end with the chance `risk`.
    pub fn one_sided(risk: f64) -> Self {
        let (mut low, mut high) = (0.0_f64, 10.0);
        for _ in 0..50 {
            let middle = low.midpoint(high);
            // `libm` gives the same digits on every platform.
            let tail = libm::erfc(middle / std::f64::consts::SQRT_2) / 2.0;
            *(if tail > risk { &mut low } else { &mut high }) = middle;
        }
        Self { normal_quantile: high }
    }

    /// By the Cornish-Fisher series. A statistics crate would call the platform's maths library.
    pub(super) fn t_quantile(self, degrees_of_freedom: u64) -> f64 {
        let z = self.normal_quantile;
        let zz = z * z;
        let terms = [
            1.0,
            (zz + 1.0) / 4.0,
            ((5.0 * zz + 16.0) * zz + 3.0) / 96.0,
            (((3.0 * zz + 19.0) * zz + 17.0) * zz - 15.0) / 384.0,
            ((((79.0 * zz + 776.0) * zz + 1482.0) * zz - 1920.0) * zz - 945.0) / 92160.0,
        ];
        z * terms.iter().rev().fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term)
    }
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
    fn far_quantiles_agree_with_the_printed_tables() {
        for (risk, degrees, printed) in [(0.0005, 9, 4.781), (0.0005, 30, 3.646), (0.001, 1_000_000, 3.090)] {
            assert!((Confidence::one_sided(risk).t_quantile(degrees) - printed).abs() < 3e-3, "{degrees}");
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
