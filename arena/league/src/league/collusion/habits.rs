//! How often an entrant does something in each situation, against all opponents but one.

use std::collections::BTreeMap;

use super::patterns::Pattern;
use super::situation::{Situation, SituationClass};

/// A rate starts from that of a wider class of situations, which counts as so many chances.
const OUTLINE_PRIOR_CHANCES: f64 = 2.0;
const SITUATION_PRIOR_CHANCES: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub(super) struct FavourRate {
    pub chances: f64,
    pub favours: f64,
}

/// The numbers that a [`SituationIndex`] gave to a situation and to its outline.
#[derive(Clone, Copy)]
pub(super) struct SituationId {
    situation: usize,
    outline: usize,
}

/// Numbers the situations that come up, and their outlines.
#[derive(Default)]
pub(super) struct SituationIndex {
    situations: BTreeMap<Situation, usize>,
    outlines: BTreeMap<SituationClass, usize>,
}

pub(super) struct BaselineRates {
    by_situation: Vec<FavourRate>,
    by_outline: Vec<FavourRate>,
    overall: FavourRate,
}

impl SituationIndex {
    pub fn id(&mut self, situation: Situation) -> SituationId {
        let next_situation = self.situations.len();
        let next_outline = self.outlines.len();
        SituationId {
            situation: *self.situations.entry(situation).or_insert(next_situation),
            outline: *self.outlines.entry(situation.outline).or_insert(next_outline),
        }
    }
}

impl BaselineRates {
    pub fn new(index: &SituationIndex) -> Self {
        Self {
            by_situation: vec![FavourRate::default(); index.situations.len()],
            by_outline: vec![FavourRate::default(); index.outlines.len()],
            overall: FavourRate::default(),
        }
    }

    /// A `weight` of -1 takes the count out again.
    pub fn add(&mut self, id: SituationId, count: FavourRate, weight: f64) {
        for rate in
            [&mut self.by_situation[id.situation], &mut self.by_outline[id.outline], &mut self.overall]
        {
            rate.chances += weight * count.chances;
            rate.favours += weight * count.favours;
        }
    }

    /// The share of chances in a situation that the entrant is expected to take. `field` has the
    /// habits of all the other entrants.
    ///
    /// Some situations come up with one opponent only, such as a bot that alone makes huge bets.
    /// There the estimate errs on the high side, so that the pair does not stand out.
    pub fn expected_rate(&self, pattern: Pattern, id: SituationId, field: &Self) -> f64 {
        let at_least_as_others = |own: f64| own.max(field.by_outline[id.outline].estimate(own, 1.0));
        let prior = match pattern {
            // Any hand may be right to fold to a bet that is large enough.
            Pattern::FoldGoodHand | Pattern::SoftPlay => 1.0,
            // A bot that has always called is expected to call.
            Pattern::WeakCall => at_least_as_others(self.overall.estimate(1.0, 1.0)),
            Pattern::BetAndFold | Pattern::WeakBet => at_least_as_others(self.overall.estimate(0.5, 1.0)),
        };
        let in_outline = self.by_outline[id.outline].estimate(prior, OUTLINE_PRIOR_CHANCES);
        self.by_situation[id.situation].estimate(in_outline, SITUATION_PRIOR_CHANCES)
    }
}

impl FavourRate {
    /// Favours for each chance, as if there had been `prior_chances` more at the `prior` rate.
    fn estimate(self, prior: f64, prior_chances: f64) -> f64 {
        (self.favours + prior * prior_chances) / (self.chances + prior_chances)
    }
}
