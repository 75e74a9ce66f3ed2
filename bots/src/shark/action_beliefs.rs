//! A belief about how a player answers one kind of question, kept by Bayes' rule.
//!
//! A player is taken to say yes mostly above some grade of hand, and mostly no below it. The belief is a
//! weight on each of a few hundred such rules, from the rock's to that of a player who ignores the cards.

use std::array;

use super::spot::{Question, QuestionGroup};
use super::strength_grades::{ByGrade, grade_of};

/// Where the rule puts its cut, as a multiple of the ordinary player's grade, and the prior weight of that.
const LOOSENESS: [(f32, f32); 8] =
    [(0.5, 1.0), (0.66, 2.0), (0.82, 4.0), (0.97, 5.0), (1.13, 4.0), (1.32, 2.5), (1.56, 1.5), (1.9, 0.7)];
/// How far the cut follows the spot, and the prior weight of that.
const AWARENESS: [(f32, f32); 3] = [(0.1, 1.0), (0.6, 2.0), (1.05, 3.0)];
const CUTS: usize = LOOSENESS.len() * AWARENESS.len();

/// The chance of a yes below the cut and above it. Then its prior weight in calling, raising and sizing up.
const MANNERS: [(f32, f32, [f32; 3]); 11] = [
    (0.004, 0.99, [66.0, 30.0, 14.0]),
    (0.07, 0.92, [12.0, 24.0, 4.0]),
    (0.22, 0.92, [4.0, 12.0, 2.0]),
    (0.5, 0.95, [2.0, 4.0, 1.0]),
    (0.02, 0.5, [2.0, 14.0, 8.0]),
    // The rest pay no heed to the cards.
    (0.002, 0.002, [2.0, 6.0, 58.0]),
    (0.15, 0.15, [0.5, 2.0, 3.0]),
    (0.33, 0.33, [1.0, 3.0, 2.0]),
    (0.5, 0.5, [2.0, 1.5, 2.0]),
    (0.75, 0.75, [1.5, 1.0, 2.0]),
    (0.998, 0.998, [6.0, 2.0, 4.0]),
];

/// The chances below the cut are for a spot in which this share of hands usually says yes.
const WIDE: f32 = 0.35;
/// After each observation this much goes back to the prior, so that a player who changes is believed to.
const FORGETTING: f32 = 0.002;

/// Weights by manner and cut. They add up to 1.
#[derive(Clone)]
pub(super) struct ActionBelief([[f32; CUTS]; MANNERS.len()]);

/// A belief, cut down to what a forecast needs.
#[derive(Clone)]
pub(super) struct ActionForecast {
    /// The chance of a yes from the rules that ignore the cards.
    blind: f32,
    /// For the other rules with each cut, their part in the chance below it and above it.
    lows: [f32; CUTS],
    highs: [f32; CUTS],
}

impl ActionBelief {
    pub fn prior(family: QuestionGroup) -> Self {
        let cut = |index: usize| LOOSENESS[index % LOOSENESS.len()].1 * AWARENESS[index / LOOSENESS.len()].1;
        Self(MANNERS.map(|(_, _, weights)| array::from_fn(|index| weights[family as usize] * cut(index))))
            .normalised()
    }

    /// Takes in an answer from a player whose hands are spread over the grades as in `range`.
    #[inline(always)]
    pub fn learn(&mut self, question: Question, yes: bool, range: ByGrade, prior: &Self) {
        let (cuts, mut above) = (Cuts::of(question), [0.0; CUTS]);
        for (cut, share) in above.iter_mut().enumerate() {
            *share = (cuts.above(cut) * range).sum();
        }
        for (weights, (low, high, _)) in self.0.iter_mut().zip(MANNERS) {
            let low = if low < high { low * looseness_below(question) } else { low };
            let (low, high) = if yes { (low, high) } else { (1.0 - low, 1.0 - high) };
            weights.iter_mut().zip(above).for_each(|(weight, above)| *weight *= low + (high - low) * above);
        }
        let kept = (1.0 - FORGETTING) / self.total();
        self.combine(prior, |own, prior| kept * own + FORGETTING * prior);
    }

    /// The habit, had its prior been partly the `hints` of the player's other habits, each with its share.
    #[inline(always)]
    pub fn habit<'a>(&self, prior: &Self, hints: impl Iterator<Item = (f32, &'a Self)>) -> ActionForecast {
        let mut informed = prior.clone();
        for (share, hint) in hints {
            let cells = informed
                .0
                .as_flattened_mut()
                .iter_mut()
                .zip(hint.0.as_flattened())
                .zip(prior.0.as_flattened());
            cells.for_each(|((cell, hint), prior)| *cell += share * (hint - prior));
        }
        informed.combine(prior, |informed, prior| informed / prior);
        informed.combine(self, |ratio, own| ratio * own);

        let (mut habit, scale) =
            (ActionForecast { blind: 0.0, lows: [0.0; CUTS], highs: [0.0; CUTS] }, 1.0 / informed.total());
        for (weights, (low, high, _)) in informed.0.iter().zip(MANNERS) {
            if low == high {
                habit.blind += scale * low * weights.iter().sum::<f32>();
                continue;
            }
            for (cut, weight) in weights.iter().enumerate() {
                habit.lows[cut] += scale * low * weight;
                habit.highs[cut] += scale * high * weight;
            }
        }
        habit
    }

    #[inline(always)]
    fn combine(&mut self, other: &Self, operation: impl Fn(f32, f32) -> f32) {
        let cells = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        cells.for_each(|(own, &other)| *own = operation(*own, other));
    }

    #[inline(always)]
    fn total(&self) -> f32 {
        let by_cut = self
            .0
            .iter()
            .fold([0.0; CUTS], |sums: [f32; CUTS], row| array::from_fn(|cut| sums[cut] + row[cut]));
        by_cut.iter().sum()
    }

    fn normalised(self) -> Self {
        let total = self.total();
        Self(self.0.map(|row| row.map(|weight| weight / total)))
    }
}

impl ActionForecast {
    /// The chance of a yes with each grade of hand.
    #[inline(always)]
    pub fn forecast(&self, question: Question) -> ByGrade {
        let (mut chances, mut floor, looseness) = (ByGrade::ZERO, self.blind, looseness_below(question));
        let (cuts, mut floors, mut rises) = (Cuts::of(question), self.lows, self.highs);
        for cut in 0..CUTS {
            floors[cut] *= looseness;
            rises[cut] -= floors[cut];
        }
        for cut in 0..CUTS {
            floor += floors[cut];
            chances = chances + cuts.above(cut) * rises[cut];
        }
        chances + ByGrade::ONE * floor
    }
}

/// Where few good hands say yes, a player who heeds the cards bluffs or chases less too.
fn looseness_below(question: Question) -> f32 {
    (question.usual / WIDE).min(1.0)
}

/// Where each rule turns from yes to no. The edge is soft, since no two players rank hands quite alike.
struct Cuts {
    grades: [f32; CUTS],
    steepness: [f32; CUTS],
}

impl Cuts {
    #[inline(always)]
    fn of(question: Question) -> Self {
        let (typical, here) = (grade_of(question.topic.typical()), grade_of(question.usual));
        let mut cuts = Self { grades: [0.0; CUTS], steepness: [0.0; CUTS] };
        for (grades, (awareness, _)) in cuts.grades.as_chunks_mut().0.iter_mut().zip(AWARENESS) {
            *grades = LOOSENESS.map(|(looseness, _)| looseness * (typical + awareness * (here - typical)));
        }
        for cut in 0..CUTS {
            cuts.steepness[cut] = 1.0 / (1.0 + 0.25 * cuts.grades[cut]);
        }
        cuts
    }

    /// How far each grade counts as above a cut.
    #[inline(always)]
    fn above(&self, cut: usize) -> ByGrade {
        let mut shares = ByGrade::MIDDLES;
        for grade in &mut shares.0 {
            *grade = (0.5 + (self.grades[cut] - *grade) * self.steepness[cut]).clamp(0.0, 1.0);
        }
        shares
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shark::spot::QuestionKind;
    use crate::shark::strength_grades::GRADES;

    /// The forecast after seeing each grade's answer three times.
    fn after(says_yes: impl Fn(usize, usize) -> bool) -> [f32; GRADES] {
        let (question, prior) =
            (Question { topic: QuestionKind::Bet, usual: 0.3 }, ActionBelief::prior(QuestionGroup::Raising));
        let mut belief = prior.clone();
        for (round, shown) in (0..3).flat_map(|round| (0..GRADES).map(move |grade| (round, grade))) {
            belief.learn(
                question,
                says_yes(round, shown),
                ByGrade(array::from_fn(|grade| f32::from(grade == shown))),
                &prior,
            );
        }
        belief.habit(&prior, [].into_iter()).forecast(question).0
    }

    #[test]
    fn showdowns_tell_an_honest_player_from_one_who_ignores_the_cards() {
        let honest = after(|_, grade| grade < 6);
        assert!(honest[2] > 0.9 && honest[10] < 0.05, "{honest:?}");
        let blind = after(|round, grade| (round + grade) % 3 == 0);
        assert!(blind.iter().all(|chance| (0.25..0.42).contains(chance)), "{blind:?}");
    }
}
