//! How much each term is worth to a player, learned from earlier games only.
//!
//! Shares of the pots count in full from the start. A ridge regression adds what they miss, such as
//! the bets that a good card will win. Poor weights could cost variance, but never bias.

use super::{FLOP, LuckTerms, TERMS};

/// A run-out is followed by no play, so its weight of 1 cannot be bettered.
const FITTED: usize = TERMS - FLOP;
/// A weight is halved while its term has been seen only so often, which large pots can dominate.
const SIGHTINGS_FOR_HALF: f64 = 30.0;
/// Keeps the weights of terms that move together from growing against each other.
const LEAST_SHRINKAGE: f64 = 0.002;
const SWEEPS: usize = 30;

type Vector = [f64; FITTED];
const ZEROS: Vector = [0.0; FITTED];

/// One player's results and luck through one game.
#[derive(Clone, Debug, Default)]
pub struct GameLuck {
    won: i128,
    terms: LuckTerms,
    moments: RegressionSums,
}

/// Adjusts one player's games, which must come in a fixed order.
#[derive(Clone, Debug)]
pub struct LuckAdjuster {
    moments: RegressionSums,
    weights: Vector,
    deals_at_last_fit: f64,
}

/// Sums over deals, of the terms and of the result that shares of the pots leave unexplained.
#[derive(Clone, Debug)]
struct RegressionSums {
    deals: f64,
    results: f64,
    terms: Vector,
    with_results: Vector,
    with_terms: Vec<Vector>,
    fourth_powers: Vector,
}

impl GameLuck {
    pub const BYTES: usize = size_of::<Self>() + FITTED * size_of::<Vector>();

    /// One deal, with all the tables that played it. `won` is in parts of a big blind.
    pub fn add_deal(&mut self, won: i128, terms: &LuckTerms) {
        self.won += won;
        self.terms = self.terms.plus(terms);
        let (result, terms, sums) = ((won - terms.of_the_pots()) as f64, fitted(terms), &mut self.moments);
        sums.deals += 1.0;
        sums.results += result;
        for (index, &term) in terms.iter().enumerate().filter(|&(_, &term)| term != 0.0) {
            sums.terms[index] += term;
            sums.with_results[index] += term * result;
            sums.fourth_powers[index] += (term * term) * (term * term);
            add(&mut sums.with_terms[index], &terms.map(|other| term * other));
        }
    }
}

impl LuckAdjuster {
    /// What the game won without its luck, in parts of a big blind. Only then is it learned from.
    pub fn adjust(&mut self, game: &GameLuck) -> i128 {
        let adjusted = game.won - game.terms.of_the_pots() - dot(&self.weights, &fitted(&game.terms)) as i128;
        self.moments.add(&game.moments);
        if self.moments.deals >= (1.1 * self.deals_at_last_fit).max(200.0) {
            self.fit();
        }
        adjusted
    }

    /// By Gauss-Seidel from the last weights, which needs no library and gives the same bits anywhere.
    fn fit(&mut self) {
        let RegressionSums { deals, results, terms, with_results, with_terms, fourth_powers } = &self.moments;
        for index in (0..FITTED).cycle().take(SWEEPS * FITTED) {
            let squares = with_terms[index][index];
            if squares > 0.0 {
                let sightings = squares * squares / fourth_powers[index];
                let ridge = squares * (LEAST_SHRINKAGE + SIGHTINGS_FOR_HALF / sightings);
                // The mean result is the bot's skill, and no term may be credited with it.
                let mean_left = (results - dot(terms, &self.weights)) / deals;
                let left =
                    with_results[index] - dot(&with_terms[index], &self.weights) - terms[index] * mean_left;
                self.weights[index] += (left - ridge * self.weights[index]) / (squares + ridge);
            }
        }
        self.deals_at_last_fit = *deals;
    }
}

impl Default for LuckAdjuster {
    fn default() -> Self {
        Self { moments: RegressionSums::default(), weights: ZEROS, deals_at_last_fit: 0.0 }
    }
}

impl Default for RegressionSums {
    fn default() -> Self {
        Self {
            deals: 0.0,
            results: 0.0,
            terms: ZEROS,
            with_results: ZEROS,
            with_terms: vec![ZEROS; FITTED],
            fourth_powers: ZEROS,
        }
    }
}

impl RegressionSums {
    fn add(&mut self, other: &Self) {
        self.deals += other.deals;
        self.results += other.results;
        add(&mut self.terms, &other.terms);
        add(&mut self.with_results, &other.with_results);
        add(&mut self.fourth_powers, &other.fourth_powers);
        self.with_terms.iter_mut().zip(&other.with_terms).for_each(|(own, other)| add(own, other));
    }
}

fn fitted(terms: &LuckTerms) -> Vector {
    std::array::from_fn(|index| terms.0[FLOP + index] as f64)
}

fn add(sums: &mut Vector, more: &Vector) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

fn dot(first: &Vector, second: &Vector) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}
