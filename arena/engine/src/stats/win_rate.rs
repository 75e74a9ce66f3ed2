//! Big blinds won in 100 hands, added hand by hand, with the game as the independent unit.
//!
//! It is the standings' method in floating point, for where there are too many rates for big integers.

use super::interval::{MIN_SAMPLES, t_quantile};

#[derive(Clone, Copy, Debug, Default)]
pub struct WinRate {
    /// The game being added, which is not yet in the sums below.
    game: u32,
    won_in_game: f64,
    hands_in_game: f64,
    games: u64,
    won: f64,
    hands: f64,
    squared_won: f64,
    squared_hands: f64,
    products: f64,
}

impl WinRate {
    /// The hands of one game must come together.
    #[inline]
    pub fn add(&mut self, game: u32, big_blinds: f64) {
        if game != self.game {
            self.begin(game);
        }
        self.won_in_game += big_blinds;
        self.hands_in_game += 1.0;
    }

    /// `other` has other games.
    pub fn merge(&mut self, other: &Self) {
        let other = other.closed();
        self.games += other.games;
        self.won += other.won;
        self.hands += other.hands;
        self.squared_won += other.squared_won;
        self.squared_hands += other.squared_hands;
        self.products += other.products;
    }

    /// The same hands, as the other side has them.
    pub fn reversed(self) -> Self {
        Self { won_in_game: -self.won_in_game, won: -self.won, products: -self.products, ..self }
    }

    pub fn hands(&self) -> u64 {
        (self.hands + self.hands_in_game) as u64
    }

    pub fn mean(&self) -> Option<f64> {
        let Self { won, hands, .. } = self.closed();
        (hands > 0.0).then(|| 100.0 * won / hands)
    }

    /// Student's t interval, by the delta method for a ratio.
    pub fn interval(&self) -> Option<(f64, f64)> {
        let all = Some(self.closed()).filter(|all| all.games >= MIN_SAMPLES)?;
        let (mean, games) = (all.won / all.hands, all.games as f64);
        let residuals = all.squared_won - 2.0 * mean * all.products + mean * mean * all.squared_hands;
        let error = (residuals.max(0.0) * games / (games - 1.0)).sqrt() / all.hands;
        let margin = t_quantile(all.games - 1) * error;
        Some((100.0 * (mean - margin), 100.0 * (mean + margin)))
    }

    #[inline(never)]
    fn begin(&mut self, game: u32) {
        *self = Self { game, ..self.closed() };
    }

    fn closed(&self) -> Self {
        let (won, hands) = (self.won_in_game, self.hands_in_game);
        Self {
            game: self.game,
            won_in_game: 0.0,
            hands_in_game: 0.0,
            games: self.games + u64::from(hands > 0.0),
            won: self.won + won,
            hands: self.hands + hands,
            squared_won: self.squared_won + won * won,
            squared_hands: self.squared_hands + hands * hands,
            products: self.products + won * hands,
        }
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
