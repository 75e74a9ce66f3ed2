//! What a change of play would gain in one kind of spot, and whether that could be noise.

use arrayvec::ArrayVec;
use holdem_engine::stats::{ClusteredMean, Confidence, UNSEEN_SWINGS, rounded};
use holdem_sdk::HandId;

const EXAMPLES: usize = 3;

/// In big blinds, for each decision.
#[derive(Default)]
pub(super) struct Gain {
    values: ClusteredMean,
    /// The sum of how far each decision could have turned out otherwise.
    swings: f64,
}

/// All that a player was in, with the spot or without.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub games: u32,
    pub hands: u64,
}

/// The hands that weigh most. Of equals, the earlier is kept.
#[derive(Default)]
pub(super) struct Examples(ArrayVec<(f64, HandId), { EXAMPLES + 1 }>);

impl Gain {
    pub fn add(&mut self, game: u32, value: f64, swing: f64) {
        self.values.add(game, value);
        self.swings += swing;
    }

    pub fn values(&self) -> &ClusteredMean {
        &self.values
    }

    pub fn is_surely_positive(&self, confidence: Confidence) -> bool {
        self.values.interval(confidence, self.unseen()).is_some_and(|(low, _)| low > 0.0)
    }

    /// The gain for 100 of the player's hands, and the ends of its 95% interval. How often the spot comes up
    /// is part of the doubt.
    pub fn per_100(&self, played: Played) -> Option<[f64; 3]> {
        let (low, high) = self.values.total_interval(Confidence::USUAL, played.games, self.unseen())?;
        Some([self.values.total(), low, high].map(|gain| rounded(100.0 * gain / played.hands as f64)))
    }

    /// A call with a draw mostly loses a little and rarely wins a lot. Until such wins have come it would
    /// look like a sure loss.
    fn unseen(&self) -> f64 {
        let swing = self.swings / self.values.count() as f64;
        UNSEEN_SWINGS * swing * swing
    }
}

impl Examples {
    pub fn offer(&mut self, weight: f64, hand: HandId) {
        self.0.insert(self.0.partition_point(|&(kept, _)| kept >= weight), (weight, hand));
        self.0.truncate(EXAMPLES);
    }

    pub fn hands(&self) -> Vec<HandId> {
        self.0.iter().map(|&(_, hand)| hand).collect()
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::Rng;

    use super::*;

    #[test]
    fn the_worth_is_covered_when_only_the_number_of_spots_varies() {
        let mut rng = Rng::new(3);
        let covers = |_: &u32| {
            let mut gain = Gain::default();
            // Of 30 games of 100 hands, one hand in 20 gains 2 big blinds.
            (0..3_000).filter(|_| rng.chance(0.05)).for_each(|hand| gain.add(1 + hand / 100, 2.0, 0.0));
            let [_, low, high] = gain.per_100(Played { games: 30, hands: 3_000 }).unwrap();
            (low..=high).contains(&10.0)
        };
        let covered = (0..1_000).filter(covers).count();
        assert!((930..=970).contains(&covered), "{covered} of 1,000");
    }

    #[test]
    fn a_fair_long_shot_is_rarely_taken_for_a_loss() {
        // Each call breaks even: it loses 1, or once in 51 times wins 50.
        let (mut rng, confidence) = (Rng::new(9), Confidence::one_sided(0.001));
        let mut alarms = |calls: u32, swing: f64| {
            let is_alarm = |_: &u32| {
                let mut folding = Gain::default();
                for call in 0..calls {
                    folding.add(1 + call / 3, if rng.below(51) == 0 { -50.0 } else { 1.0 }, swing);
                }
                folding.is_surely_positive(confidence)
            };
            (0..4_000).filter(is_alarm).count()
        };
        assert!(alarms(100, 0.0) > 400, "a plain t test would do");
        for calls in [100, 300, 1_000] {
            let alarms = alarms(calls, 51.0);
            assert!(alarms <= 16, "{calls} calls: {alarms} of 4,000");
        }
    }
}
