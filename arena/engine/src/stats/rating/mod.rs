//! Skill ratings over nights with different fields, and intervals from resampling whole games.
//!
//! In tournaments each player has a weight, and expects that share of its field's prizes. In cash
//! it expects to win its skill, less the mean skill of its opponents.

mod fit;
#[cfg(test)]
mod tests;

use holdem_sdk::{Format, Rng};

use super::interval::MIN_SAMPLES;
use fit::{RatingFit, Totals};

/// With this many, the 10th from either end bound 95%.
const RESAMPLES: usize = 399;
const TAIL: usize = 10;
/// The prior in tournaments is half a win, which is Jeffreys's.
const PRIOR_WINS: f64 = 0.5;
/// In cash it is one hand at even, give or take ten big blinds.
const PRIOR_HANDS: f64 = 1.0;
const PRIOR_BB100: f64 = 1_000.0;

pub struct Night {
    /// The players, by their numbers from 0.
    pub field: Vec<usize>,
    pub games: usize,
    /// In cash, how many hands each player of a game is dealt.
    pub hands_a_game: f64,
    pub scores: Vec<Score>,
}

/// A share of one tournament's prizes, which may be left out if 0, or one cash game's bb/100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// From 0.
    pub game: usize,
    /// An index into the night's field.
    pub entrant: usize,
    pub value: f64,
}

/// In tournaments, 100 is the mean of those rated together. In cash, bb/100 against the rest of them.
pub struct Rating {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    resampled: Vec<f64>,
}

/// Fits all the `players`, and rates those who are `shown` against each other.
pub fn rate(format: Format, nights: &[Night], players: usize, shown: &[usize]) -> Vec<Rating> {
    let is_cash = format == Format::Cash;
    let totals = totals_as_played(is_cash, nights, players);
    let (fit, skills) = RatingFit::new(is_cash, nights, &totals);
    let rating = |value| Rating { value: to_hundredths(value), interval: None, resampled: Vec::new() };
    let mut ratings: Vec<Rating> = scaled(is_cash, &skills, shown).map(rating).collect();

    let mut rng = Rng::new(0);
    for _ in 0..RESAMPLES {
        // The prior is drawn afresh too. Otherwise a bot that has not won yet, or a field that has
        // met no other, would look certain.
        let prior =
            |draw: f64| if is_cash { draw * PRIOR_BB100 * PRIOR_HANDS } else { draw * draw * PRIOR_WINS };
        let priors = (0..players).map(|_| prior(normal(&mut rng))).collect();
        let skills =
            fit.near(&Totals::of(is_cash, nights, priors, |night| drawn_counts(night.games, &mut rng)));
        ratings
            .iter_mut()
            .zip(scaled(is_cash, &skills, shown))
            .for_each(|(rating, value)| rating.resampled.push(value));
    }

    let has_interval = have_enough_games(is_cash, nights, players);
    for (rating, &player) in ratings.iter_mut().zip(shown).filter(|&(_, &player)| has_interval[player]) {
        let mut sorted = rating.resampled.clone();
        sorted.sort_by(f64::total_cmp);
        let has_no_prize = !is_cash && totals.won[player] == PRIOR_WINS;
        let low = if has_no_prize { 0.0 } else { sorted[TAIL - 1] };
        rating.interval = Some((to_hundredths(low), to_hundredths(sorted[RESAMPLES - TAIL])));
    }
    ratings
}

/// The values of [`rate`], without the work of their intervals.
pub fn values(format: Format, nights: &[Night], players: usize, shown: &[usize]) -> Vec<f64> {
    let is_cash = format == Format::Cash;
    let (_, skills) = RatingFit::new(is_cash, nights, &totals_as_played(is_cash, nights, players));
    scaled(is_cash, &skills, shown).map(to_hundredths).collect()
}

impl Rating {
    /// Whether the 95% interval of the difference leaves out 0.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        let leads = self.resampled.iter().zip(&other.resampled).filter(|(own, other)| own > other).count();
        self.interval.is_some() && other.interval.is_some() && !(TAIL..=RESAMPLES - TAIL).contains(&leads)
    }
}

fn totals_as_played(is_cash: bool, nights: &[Night], players: usize) -> Totals {
    let priors = vec![if is_cash { 0.0 } else { PRIOR_WINS }; players];
    Totals::of(is_cash, nights, priors, |night| vec![1.0; night.games])
}

fn scaled(is_cash: bool, skills: &[f64], shown: &[usize]) -> impl Iterator<Item = f64> {
    let (count, total) = (shown.len() as f64, shown.iter().map(|&player| skills[player]).sum::<f64>());
    shown.iter().map(move |&player| match skills[player] {
        skill if is_cash => skill - (total - skill) / (count - 1.0),
        weight => 100.0 * weight * count / total,
    })
}

/// Games are resampled within their night, so many short nights do not make up for a long one. A
/// player has an interval if at least half of its games were in nights with enough of them.
fn have_enough_games(is_cash: bool, nights: &[Night], players: usize) -> Vec<bool> {
    let mut short_and_long = vec![[0, 0]; players];
    for night in nights {
        let mut games = vec![if is_cash { 0 } else { night.games as u64 }; night.field.len()];
        night.scores.iter().filter(|_| is_cash).for_each(|score| games[score.entrant] += 1);
        for (&player, games) in night.field.iter().zip(games) {
            short_and_long[player][usize::from(games >= MIN_SAMPLES)] += games;
        }
    }
    short_and_long.into_iter().map(|[short, long]| long > 0 && long >= short).collect()
}

/// How often each game comes up, in as many draws as there are games.
fn drawn_counts(games: usize, rng: &mut Rng) -> Vec<f64> {
    let mut counts = vec![0.0; games];
    (0..games).for_each(|_| counts[rng.below(games as u64) as usize] += 1.0);
    counts
}

/// By Box and Muller's method.
fn normal(rng: &mut Rng) -> f64 {
    let [radius, angle] = [(); 2].map(|()| ((rng.next_u64() >> 12) as f64 + 0.5) / (1_u64 << 52) as f64);
    (-2.0 * libm::log(radius)).sqrt() * libm::cos(std::f64::consts::TAU * angle)
}

fn to_hundredths(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0 + 0.0
}
