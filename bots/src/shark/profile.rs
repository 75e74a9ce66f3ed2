//! All that is believed about one opponent.

use std::cell::OnceCell;
use std::sync::LazyLock;

use holdem_sdk::{Street, vectorized};

use super::action_beliefs::{ActionBelief, ActionForecast};
use super::spot::{Question, QuestionGroup, QuestionKind};
use super::strength_grades::ByGrade;

const TOPICS: usize = QuestionKind::ALL.len();
/// The most of a habit's prior that the player's related habits can replace.
const KINSHIP: f32 = 0.85;
/// A habit seen this many times has half the say that it could have about the others.
const HALF_KNOWN: f32 = 3.0;
/// In pots. Anything larger might as well be all in, and would swamp the average.
const LARGEST_SIZE: f32 = 8.0;

static PRIORS: LazyLock<[ActionBelief; 3]> = LazyLock::new(|| {
    [QuestionGroup::Calling, QuestionGroup::Raising, QuestionGroup::Sizing].map(ActionBelief::prior)
});

pub(super) struct Profile {
    /// Lists are by topic.
    beliefs: [ActionBelief; TOPICS],
    observations: [f32; TOPICS],
    habits: [OnceCell<ActionForecast>; TOPICS],
    /// The forecast for each topic's typical spot.
    typical: [OnceCell<ByGrade>; TOPICS],
    /// The usual raise in pots, before the flop and after it.
    sizes: [f32; 2],
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            beliefs: QuestionKind::ALL.map(|topic| prior(topic).clone()),
            observations: [0.0; TOPICS],
            habits: Default::default(),
            typical: Default::default(),
            sizes: [1.0, 0.75],
        }
    }
}

impl Profile {
    /// The chance that the player says yes, with each grade of hand.
    pub fn forecast(&self, question: Question) -> ByGrade {
        let (topic, habit) = (question.topic, &self.habits[question.topic as usize]);
        let habit = habit.get_or_init(|| self.habit(topic));
        let chances = vectorized(
            #[inline(always)]
            || habit.forecast(question),
        );
        // Big bets are rare, but a hand that folds to a small one will not call them.
        match topic
            .at_a_lower_price()
            .filter(|&cheaper| self.observations[cheaper as usize] > self.observations[topic as usize])
        {
            Some(topic) => {
                let typical = || self.forecast(Question { topic, usual: topic.typical() });
                chances.min(*self.typical[topic as usize].get_or_init(typical))
            }
            None => chances,
        }
    }

    /// How many pots the player's next raise is likely to be.
    pub fn size(&self, street: Street) -> f32 {
        let size = self.sizes[usize::from(street != Street::Preflop)];
        if size > 0.8 * LARGEST_SIZE { f32::INFINITY } else { size }
    }

    /// Takes in an answer, given with a hand from `range`.
    pub fn learn(&mut self, question: Question, yes: bool, range: ByGrade) {
        let topic = question.topic;
        vectorized(
            #[inline(always)]
            || self.beliefs[topic as usize].learn(question, yes, range, prior(topic)),
        );
        self.observations[topic as usize] += 1.0;
        for related in family_of(topic) {
            self.habits[related as usize].take();
            self.typical[related as usize].take();
        }
    }

    pub fn learn_size(&mut self, street: Street, pots: f32) {
        let size = &mut self.sizes[usize::from(street != Street::Preflop)];
        *size += 0.2 * (pots.min(LARGEST_SIZE) - *size);
    }

    fn habit(&self, topic: QuestionKind) -> ActionForecast {
        let say = |other: QuestionKind| {
            self.observations[other as usize] / (self.observations[other as usize] + HALF_KNOWN)
        };
        let related = family_of(topic).filter(|&other| other != topic && say(other) > 0.0);
        let scale = KINSHIP / related.clone().map(say).sum::<f32>().max(1.0);
        let hints = related.map(|other| (scale * say(other), &self.beliefs[other as usize]));
        vectorized(
            #[inline(always)]
            || self.beliefs[topic as usize].habit(prior(topic), hints),
        )
    }
}

fn prior(topic: QuestionKind) -> &'static ActionBelief {
    &PRIORS[topic.family() as usize]
}

fn family_of(topic: QuestionKind) -> impl Iterator<Item = QuestionKind> + Clone {
    QuestionKind::ALL.into_iter().filter(move |other| other.family() == topic.family())
}
