//! The hands that a player may hold, narrowed by each thing that they do.

use std::cell::OnceCell;

use holdem_sdk::Street;

use super::betting_state::{Choice, Decision};
use super::opponent_holdings::{ByHole, CardAnalysis};
use super::profile::Profile;
use super::spot::Question;
use super::strength_grades::{ByGrade, GRADES};

/// No hand is ever quite ruled out. That also keeps the weights within what a float can hold.
const LEAST_FIT: f32 = 1e-5;

#[derive(Clone)]
pub(super) struct Range<'a> {
    cards: &'a CardAnalysis,
    /// The holes that the player could have been dealt.
    holes: &'a [u16],
    street: Street,
    /// How well each grade fits what the player did, on each street.
    fits: [ByGrade; 4],
    /// The weight of each grade as this street began.
    start: OnceCell<ByGrade>,
}

/// An answer, and the hands that it could have been given with.
pub(super) struct Observation {
    pub question: Question,
    pub yes: bool,
    pub range: ByGrade,
}

impl<'a> Range<'a> {
    pub fn new(cards: &'a CardAnalysis, holes: &'a [u16]) -> Self {
        Self { cards, holes, street: Street::Preflop, fits: [ByGrade::ONE; 4], start: OnceCell::new() }
    }

    /// Any hole that we cannot see.
    pub fn unread(cards: &'a CardAnalysis) -> Self {
        Self { start: cards.preflop_counts().into(), ..Self::new(cards, cards.possible()) }
    }

    /// Narrows the range by one decision of a player with this profile, and adds what was seen to `seen`.
    pub fn follow(
        &mut self,
        decision: &Decision,
        profile: &Profile,
        mut seen: Option<&mut Vec<Observation>>,
    ) {
        let Decision { spot, choice, .. } = decision;
        self.move_on_to(spot.street);
        let raise = spot.can_raise.then(|| (spot.raises(), matches!(choice, Choice::Raise(_))));
        let then = match *choice {
            Choice::Raise(pots) => Some(spot.sizes_up(pots)),
            choice => (spot.to_call > 0.0).then(|| (spot.calls(), matches!(choice, Choice::Stay))),
        };
        for (question, yes) in raise.into_iter().chain(then) {
            if let Some(seen) = &mut seen {
                seen.push(Observation { question, yes, range: self.by_grade() });
            }
            let (chances, fits) = (profile.forecast(question), &mut self.fits[self.street as usize]);
            let narrowed = (*fits * if yes { chances } else { chances.opposite() }).normalised();
            *fits = narrowed + ByGrade::ONE * LEAST_FIT;
        }
    }

    /// New cards give every hole a new grade.
    pub fn move_on_to(&mut self, street: Street) {
        if street != self.street {
            (self.street, self.start) = (street, OnceCell::new());
        }
    }

    /// The chance that the player's hand is of each grade.
    pub fn by_grade(&self) -> ByGrade {
        (self.start() * self.fits[self.street as usize]).normalised()
    }

    /// The mean of a figure that each hole has, over the player's hands of each grade.
    pub fn mean_by_grade(&self, figures: &ByHole<f32>) -> ByGrade {
        let totals = match self.start.get() {
            Some(_) => self.totals_by_grade(|hole| [figures[hole]])[0],
            None => {
                let [start, totals] = self.totals_by_grade(|hole| [1.0, figures[hole]]);
                self.start.get_or_init(|| start);
                totals
            }
        };
        totals * ByGrade(self.start().0.map(|weight| if weight > 0.0 { 1.0 / weight } else { 0.0 }))
    }

    fn start(&self) -> ByGrade {
        *self.start.get_or_init(|| self.totals_by_grade(|_| [1.0])[0])
    }

    /// Each hole is weighted by how well it fits the earlier streets.
    fn totals_by_grade<const N: usize>(&self, figures: impl Fn(usize) -> [f32; N]) -> [ByGrade; N] {
        match self.street {
            Street::Preflop => self.totals_after::<0, N>(figures),
            Street::Flop => self.totals_after::<1, N>(figures),
            Street::Turn => self.totals_after::<2, N>(figures),
            Street::River => self.totals_after::<3, N>(figures),
        }
    }

    fn totals_after<const STREETS: usize, const N: usize>(
        &self,
        figures: impl Fn(usize) -> [f32; N],
    ) -> [ByGrade; N] {
        let earlier: [_; STREETS] =
            std::array::from_fn(|street| (self.cards.grades(Street::ALL[street]), &self.fits[street].0));
        let (grades, mut totals) = (self.cards.grades(self.street), [[0.0; N]; GRADES]);
        for hole in self.holes.iter().copied().map(usize::from) {
            let fit: f32 =
                earlier.iter().map(|(grades, fits)| fits[usize::from(grades[hole]) % GRADES]).product();
            for (total, figure) in totals[usize::from(grades[hole]) % GRADES].iter_mut().zip(figures(hole)) {
                *total += fit * figure;
            }
        }
        std::array::from_fn(|figure| ByGrade(totals.map(|totals| totals[figure])))
    }
}
