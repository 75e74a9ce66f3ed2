//! The mean of values that come in games, with the game as the independent unit.
//!
//! It is the standings' method in floating point, for where there are too many means for big integers.

use super::interval::{Confidence, MIN_SAMPLES, part_of_most_variance, wilson};

#[derive(Clone, Copy, Debug, Default)]
pub struct ClusteredMean {
    /// The game being added, which is not yet in the sums below.
    game: u32,
    total_in_game: f64,
    count_in_game: f64,
    /// Only games with a value count.
    games: u64,
    total: f64,
    count: f64,
    squared_totals: f64,
    squared_counts: f64,
    products: f64,
}

impl ClusteredMean {
    /// The values of one game must come together.
    #[inline]
    pub fn add(&mut self, game: u32, value: f64) {
        if game != self.game {
            self.begin(game);
        }
        self.total_in_game += value;
        self.count_in_game += 1.0;
    }

    /// `other` has other games.
    pub fn merge(&mut self, other: &Self) {
        let other = other.closed();
        self.games += other.games;
        self.total += other.total;
        self.count += other.count;
        self.squared_totals += other.squared_totals;
        self.squared_counts += other.squared_counts;
        self.products += other.products;
    }

    /// As if each value had had the other sign.
    pub fn negated(self) -> Self {
        Self { total_in_game: -self.total_in_game, total: -self.total, products: -self.products, ..self }
    }

    pub fn count(&self) -> u64 {
        (self.count + self.count_in_game) as u64
    }

    pub fn total(&self) -> f64 {
        self.total + self.total_in_game
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count() > 0).then(|| self.total() / self.count() as f64)
    }

    /// Whether enough games have a value.
    pub fn has_interval(&self) -> bool {
        self.closed().games >= MIN_SAMPLES
    }

    /// Student's t interval, by the delta method for a ratio. `unseen` is added to the games' squared
    /// deviations, for rare large values that may not have come yet.
    pub fn interval(&self, confidence: Confidence, unseen: f64) -> Option<(f64, f64)> {
        let all = self.has_interval().then(|| self.closed())?;
        let error = (all.squared_deviations() + unseen).sqrt() / all.count;
        let (mean, margin) = (all.total / all.count, confidence.t_quantile(all.games - 1) * error);
        Some((mean - margin, mean + margin))
    }

    /// Student's t interval for the total of so many `games`, of which those without a value count as 0.
    pub fn total_interval(&self, confidence: Confidence, games: u32, unseen: f64) -> Option<(f64, f64)> {
        let (all, count) = (self.has_interval().then(|| self.closed())?, f64::from(games));
        let squared_deviations = (all.squared_totals - all.total * all.total / count).max(0.0);
        let error = (squared_deviations * count / (count - 1.0) + unseen).sqrt();
        let margin = confidence.t_quantile(u64::from(games) - 1) * error;
        Some((all.total - margin, all.total + margin))
    }

    /// Wilson's interval for values that are 0 or 1, widened by as much as those of a game go together.
    pub fn share_interval(&self, confidence: Confidence) -> Option<(f64, f64)> {
        let all = self.has_interval().then(|| self.closed())?;
        let (share, t) = (all.total / all.count, confidence.t_quantile(all.games - 1));
        let design_effect = part_of_most_variance(share, all.count, all.squared_deviations()).max(1.0);
        let (low, high) = wilson(share, t * t * design_effect / all.count, 0.0, 1.0);
        Some((low.max(0.0), high.min(1.0)))
    }

    /// Of the closed games' totals from what the mean would give them, without the bias of a sample.
    fn squared_deviations(&self) -> f64 {
        let (mean, games) = (self.total / self.count, self.games as f64);
        let residuals = self.squared_totals - 2.0 * mean * self.products + mean * mean * self.squared_counts;
        residuals.max(0.0) * games / (games - 1.0)
    }

    #[inline(never)]
    fn begin(&mut self, game: u32) {
        *self = Self { game, ..self.closed() };
    }

    fn closed(&self) -> Self {
        let (total, count) = (self.total_in_game, self.count_in_game);
        Self {
            game: self.game,
            total_in_game: 0.0,
            count_in_game: 0.0,
            games: self.games + u64::from(count > 0.0),
            total: self.total + total,
            count: self.count + count,
            squared_totals: self.squared_totals + total * total,
            squared_counts: self.squared_counts + count * count,
            products: self.products + total * count,
        }
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::Rng;

    use super::*;

    #[test]
    fn a_share_of_none_has_wilsons_upper_bound() {
        let mut never = ClusteredMean::default();
        (0..200).for_each(|nth| never.add(1 + nth / 2, 0.0));
        // t^2 / (n + t^2), with 99 degrees of freedom.
        let (low, high) = never.share_interval(Confidence::USUAL).unwrap();
        assert!(low < 1e-12 && (high - 0.019_306).abs() < 1e-5, "{low} {high}");
    }

    #[test]
    fn a_share_is_covered_even_if_each_game_has_a_habit_of_its_own() {
        let mut rng = Rng::new(7);
        for habits in [[0.3, 0.3], [0.05, 0.55], [0.0, 0.6]] {
            let covers = |_: &u32| {
                let mut share = ClusteredMean::default();
                for game in 1..=30 {
                    let habit = habits[rng.below(2) as usize];
                    (0..rng.below(40)).for_each(|_| share.add(game, rng.chance(habit).into()));
                }
                let (low, high) = share.share_interval(Confidence::USUAL).unwrap();
                (low..=high).contains(&0.3)
            };
            let covered = (0..2_000).filter(covers).count();
            assert!((1_870..=1_970).contains(&covered), "{habits:?}: {covered} of 2,000");
        }
    }
}
