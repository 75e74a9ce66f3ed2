//! The holes that the bot may have, weighted by how well they fit what it has done.
//!
//! A few dozen twins could not stand for a narrow range. So each answer is taken to hold for the holes that
//! are most like the twin's.

use std::ops;

use holdem_engine::rules::Hand;
use holdem_sdk::{Action, Rng};

use super::situation::raise_in_pots;
use super::street_cards::{HOLES, Hole, StreetCards};
use super::twins::Answer;

/// Holes that are less far apart than this share each other's answers.
const BLUR: f32 = 0.0004;
/// How well a raise fits one of a quite different size, as it would for a bot that draws its sizes.
const OTHER_SIZE_FIT: f32 = 0.03;
/// Keeps the weights within what a float can hold, however long the betting.
const LEAST_WEIGHT: f32 = 1e-20;

pub(super) struct WeightedRange {
    /// By [`Hole`]. Those of the possible holes add up to 1.
    pub weights: Vec<f32>,
}

/// Holes of like strength, for which one twin stands.
pub(super) struct Stratum {
    /// Places in [`StreetCards::possible`].
    pub places: ops::Range<usize>,
    /// One of them, drawn by weight.
    pub sample: Hole,
}

impl WeightedRange {
    pub fn any() -> Self {
        Self { weights: vec![1.0; HOLES] }
    }

    pub fn normalise(&mut self, cards: &StreetCards) {
        let total: f32 = cards.possible.iter().map(|&hole| self.weights[hole]).sum();
        cards.possible.iter().for_each(|&hole| self.weights[hole] /= total);
    }

    /// Applies Bayes' rule to the bot's `action` in `hand`, for which the twins gave `answers`.
    pub fn narrow(&mut self, cards: &StreetCards, hand: &Hand, action: Action, answers: &[Answer]) {
        let (mut fitting, mut all) = ([0.0; HOLES], [f32::MIN_POSITIVE; HOLES]);
        for answer in answers {
            let fit = fit(hand, action, answer.action);
            for ((fitting, all), distance) in
                fitting.iter_mut().zip(&mut all).zip(cards.distances(answer.hole))
            {
                let weight = 1.0 / ((distance + BLUR) * (distance + BLUR));
                *fitting += weight * fit;
                *all += weight;
            }
        }
        for &hole in &cards.possible {
            let fit = (fitting[hole] / all[hole]).max(least_fit(action, cards.strength[hole]));
            self.weights[hole] = (self.weights[hole] * fit).max(LEAST_WEIGHT);
        }
        self.normalise(cards);
    }

    /// At most `count` parts of the range. They are narrowest at its top, where a large bet is decided.
    pub fn strata(&self, cards: &StreetCards, count: usize, rng: &mut Rng) -> Vec<Stratum> {
        let mut total = 0.0;
        let add = |&hole: &Hole| {
            total += self.weights[hole];
            total
        };
        let sums: Vec<f32> = cards.possible.iter().map(add).collect();
        let place_at = |share: f32| {
            let sum = total * share * share.sqrt();
            sums.partition_point(|&other| other <= sum)
        };
        let stratum = |index: usize| {
            let [start, within, end] = [0.0, rng.below(1_000) as f32 / 1e3, 1.0]
                .map(|offset| place_at((index as f32 + offset) / count as f32));
            (start < end).then(|| Stratum { places: start..end, sample: cards.possible[within.min(end - 1)] })
        };
        (0..count).filter_map(stratum).collect()
    }
}

/// From 0 to 1: how much a twin's `answer` is like the bot's `action`.
pub(super) fn fit(hand: &Hand, action: Action, answer: Action) -> f32 {
    match [action, answer].map(|action| raise_in_pots(hand, action)) {
        [Some(a), Some(b)] => {
            let ratio = (a.min(b) / a.max(b)) as f32;
            (ratio * ratio * ratio * ratio).max(OTHER_SIZE_FIT)
        }
        _ => f32::from(action == answer),
    }
}

/// No hole is ever ruled out. Chips that no twin would have put in most likely mean a strong hand.
fn least_fit(action: Action, strength: f32) -> f32 {
    let fourth_power = (strength * strength) * (strength * strength);
    0.001 + if action == Action::Check { 0.0 } else { 0.02 * fourth_power * fourth_power }
}
