//! How far a count of favours is above what was expected.

use std::ops::AddAssign;

/// No rate is expected to be closer than this to never or to always.
const LEAST_RATE: f64 = 1e-4;
/// The share of the score that is left for favours which break even. It rises with their losses,
/// and is whole when they lose 70 of every 100 chips that they move.
const BREAK_EVEN_SHARE: f64 = 0.2;
const BISECTIONS: usize = 24;

/// One bot's favours of one kind for one opponent.
#[derive(Clone, Copy, Default)]
pub(super) struct FavourCounts {
    pub chances: f64,
    pub favours: f64,
    pub expected: f64,
    /// How far the bot's honest match-ups are from the baseline, apart from luck. It is a variance
    /// of the logarithm of the odds.
    pub style_variance: f64,
    pub cost: FavourCost,
}

/// What some favours cost the bot that did them, in big blinds.
#[derive(Clone, Copy, Default)]
pub(super) struct FavourCost {
    /// Losses minus gains.
    pub net: f64,
    /// Losses plus gains.
    pub gross: f64,
}

impl FavourCounts {
    /// The surprise, reduced if the favours cost little. A bot that learns to call a bluffer treats
    /// it differently from the rest, but does it no favour.
    pub fn score(&self) -> f64 {
        let lost = if self.cost.gross > 0.0 { self.cost.net / self.cost.gross } else { 0.0 };
        self.surprise() * (BREAK_EVEN_SHARE + 2.0 * lost).clamp(0.0, 1.0)
    }

    /// In standard deviations, or 0 if there are no more favours than expected.
    ///
    /// Part of the gap is put down to style and the rest to luck, in the way that makes the two
    /// least surprising together. So more hands cannot make a small, steady difference stand out.
    fn surprise(&self) -> f64 {
        let seen = self.favours / self.chances;
        let expected = (self.expected / self.chances).clamp(LEAST_RATE, 1.0 - LEAST_RATE);
        if seen.min(1.0 - LEAST_RATE) <= expected {
            return 0.0;
        }
        let mut low = 0.0;
        // No rate between the limits is 20 from another, in the logarithm of the odds.
        let mut high = 20.0;
        for _ in 0..BISECTIONS {
            let style = f64::midpoint(low, high);
            let unexplained = self.chances * (seen - shifted(expected, style));
            if unexplained > style / self.style_variance { low = style } else { high = style }
        }
        let luck = self.chances * deviance(seen, shifted(expected, low));
        (luck.max(0.0) + low * low / self.style_variance).sqrt()
    }

    /// The logarithm of the seen odds over the expected odds.
    pub fn gap(&self) -> f64 {
        let log_odds = |count: f64| libm::log((count + 0.5) / (self.chances - count + 0.5));
        log_odds(self.favours) - log_odds(self.expected)
    }

    /// One over the variance that luck alone gives to [`Self::gap`].
    pub fn precision(&self) -> f64 {
        let mean = f64::midpoint(self.favours, self.expected);
        mean * (1.0 - mean / self.chances)
    }
}

impl AddAssign for FavourCounts {
    fn add_assign(&mut self, other: Self) {
        self.chances += other.chances;
        self.favours += other.favours;
        self.expected += other.expected;
        self.style_variance += (other.style_variance - self.style_variance) * other.chances / self.chances;
        self.cost += other.cost;
    }
}

impl AddAssign for FavourCost {
    fn add_assign(&mut self, other: Self) {
        self.net += other.net;
        self.gross += other.gross;
    }
}

/// The rate whose odds have a logarithm that is greater by `shift`.
pub(super) fn shifted(rate: f64, shift: f64) -> f64 {
    rate / (rate + (1.0 - rate) * libm::exp(-shift))
}

/// The binomial deviance for each chance: twice the logarithm of the likelihood ratio.
fn deviance(seen: f64, expected: f64) -> f64 {
    let term = |seen: f64, expected: f64| if seen > 0.0 { seen * libm::log(seen / expected) } else { 0.0 };
    2.0 * (term(seen, expected) + term(1.0 - seen, 1.0 - expected))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn evidence(chances: f64, favours: f64, expected: f64) -> FavourCounts {
        FavourCounts {
            chances,
            favours,
            expected,
            style_variance: 0.25,
            cost: FavourCost { net: 50.0, gross: 50.0 },
        }
    }

    #[test]
    fn a_steady_difference_of_style_stays_small_however_many_hands_are_played() {
        // The odds are 1 to 2 in place of 1 to 4, and style has a standard deviation of 0.5.
        let limit = std::f64::consts::LN_2 / 0.5;
        assert!((evidence(1.5e7, 5e6, 3e6).score() - limit).abs() < 0.001);
        assert!(evidence(15.0, 5.0, 3.0).score() < 0.8 * limit);
    }

    #[test]
    fn a_favour_that_is_repeated_outweighs_a_single_surprise() {
        assert!(evidence(5_000.0, 1.0, 0.0).score() < 2.0);
        assert!(evidence(5_000.0, 40.0, 0.0).score() > 7.0);
    }

    #[test]
    fn play_that_makes_a_profit_is_no_favour() {
        let winning =
            FavourCounts { cost: FavourCost { net: -20.0, gross: 50.0 }, ..evidence(5_000.0, 40.0, 0.0) };
        assert_eq!(winning.score(), 0.0);
    }

    #[test]
    fn rates_of_never_and_always_have_finite_scores() {
        for (chances, favours, expected) in [(10.0, 0.0, 0.0), (10.0, 3.0, 10.0), (1e7, 1e7, 1e7)] {
            assert_eq!(evidence(chances, favours, expected).score(), 0.0);
        }
        assert!(evidence(1e7, 1e7, 0.0).score().is_finite());
    }
}
