//! The hands that a player may hold, narrowed by each thing that they do.

use holdem_sdk::Street;

use super::betting_state::{Choice, Decision};
use super::opponent_holdings::CardAnalysis;
use super::profile::Profile;
use super::spot::Question;
use super::strength_grades::{ByGrade, GRADES};

/// No hand is ever quite ruled out. That also keeps the weights within what a float can hold.
const LEAST_FIT: f32 = 1e-5;

#[derive(Clone)]
pub(super) struct Range<'a> {
    cards: &'a CardAnalysis,
    /// The holes that the player could have been dealt.
    holes: &'a [usize],
    street: Street,
    /// How well each grade fits what the player did, on each street.
    fits: [ByGrade; 4],
    /// The weight of each grade as this street began.
    start: ByGrade,
}

/// An answer, and the hands that it could have been given with.
pub(super) struct Observation {
    pub question: Question,
    pub yes: bool,
    pub range: ByGrade,
}

impl<'a> Range<'a> {
    pub fn new(cards: &'a CardAnalysis, holes: &'a [usize]) -> Self {
        let mut range =
            Self { cards, holes, street: Street::Preflop, fits: [ByGrade::ONE; 4], start: ByGrade::ONE };
        range.start = range.total_by_grade(|_| 1.0);
        range
    }

    /// Narrows the range by one decision of a player with this profile, and passes on what was seen.
    pub fn follow(&mut self, decision: &Decision, profile: &Profile, mut seen: impl FnMut(Observation)) {
        let Decision { spot, choice, .. } = decision;
        self.move_on_to(spot.street);
        let raise = spot.can_raise.then(|| (spot.raises(), matches!(choice, Choice::Raise(_))));
        let then = match *choice {
            Choice::Raise(pots) => Some(spot.sizes_up(pots)),
            choice => (spot.to_call > 0.0).then(|| (spot.calls(), matches!(choice, Choice::Stay))),
        };
        for (question, yes) in raise.into_iter().chain(then) {
            seen(Observation { question, yes, range: self.by_grade() });
            let (chances, fits) = (profile.forecast(question), &mut self.fits[self.street as usize]);
            let narrowed = (*fits * if yes { chances } else { chances.opposite() }).normalised();
            *fits = narrowed + ByGrade::ONE * LEAST_FIT;
        }
    }

    /// New cards give every hole a new grade.
    pub fn move_on_to(&mut self, street: Street) {
        if street != self.street {
            self.street = street;
            self.start = self.total_by_grade(|_| 1.0);
        }
    }

    /// The chance that the player's hand is of each grade.
    pub fn by_grade(&self) -> ByGrade {
        (self.start * self.fits[self.street as usize]).normalised()
    }

    /// The mean of a figure that each hole has, over the player's hands of each grade.
    pub fn mean_by_grade(&self, figures: &[f32]) -> ByGrade {
        let totals = self.total_by_grade(|hole| figures[hole]);
        totals * ByGrade(self.start.0.map(|weight| if weight > 0.0 { 1.0 / weight } else { 0.0 }))
    }

    /// Each hole is weighted by how well it fits the earlier streets.
    fn total_by_grade(&self, figure: impl Fn(usize) -> f32) -> ByGrade {
        let earlier = Street::ALL.into_iter().take(self.street as usize);
        let earlier: Vec<_> =
            earlier.map(|street| (self.cards.grades(street), &self.fits[street as usize].0)).collect();
        let (grades, mut totals) = (self.cards.grades(self.street), ByGrade::ZERO);
        for &hole in self.holes {
            let fit: f32 =
                earlier.iter().map(|(grades, fits)| fits[usize::from(grades[hole]) % GRADES]).product();
            totals.0[usize::from(grades[hole]) % GRADES] += fit * figure(hole);
        }
        totals
    }
}
