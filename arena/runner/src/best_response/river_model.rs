//! How the twins have played the river so far in this game, and what that makes a hand worth before it.
//!
//! Twins cannot be asked about a street that has not been dealt, since they may remember the board. Without
//! this model, a good hand would go all in at once against a bot that would still pay on the river.

use holdem_engine::rules::Hand;
use holdem_sdk::{Action, Chips, Street};

use super::situation::{SIZE_CLASSES, raise_in_pots, size_class};
use super::street_cards::{Hole, RunOut, StreetCards};
use super::twins::Answer;
use super::valuation::{BET_SIZES, RISK};

/// The limits between grades of river hand, as the share of hands that they beat.
const GRADE_LIMITS: [f32; 7] = [0.2, 0.4, 0.55, 0.7, 0.82, 0.91, 0.97];
const GRADES: usize = GRADE_LIMITS.len() + 1;
pub(super) const NO_GRADE: usize = GRADES;
/// Until a twin says otherwise, a hand of this grade or better is taken to call, and any other to fold.
const CALLING_GRADE: usize = 5;
/// How many answers that guess counts for.
const GUESS_WEIGHT: f32 = 0.2;
/// About how many holes stand for a part of the range.
const HOLES_KEPT: f32 = 150.0;

type ByGrade = [f32; GRADES];

/// Each list is first by the bot's position.
#[derive(Default)]
pub(super) struct RiverModel {
    /// When nobody has bet.
    bets: [Rates; 2],
    /// The sum of the sizes of those bets, in pots.
    bet_sizes: [f32; 2],
    /// Against a first bet of each class of size.
    folds: [[Rates; SIZE_CLASSES]; 2],
}

#[derive(Clone, Copy, Default)]
struct Rates {
    yes: ByGrade,
    asked: ByGrade,
}

/// The river's betting with one pot, as the model expects it.
struct RiverRound {
    pot: f32,
    is_exploiter_first: bool,
    bot_bets: ByGrade,
    bot_bet: f32,
    /// The exploiter's possible bets, each with how often the bot folds to it.
    own_bets: Vec<(f32, ByGrade)>,
}

/// A part of the range on one board: its weight, and the part of that which the exploiter beats.
#[derive(Default)]
struct GradedRange {
    weight: ByGrade,
    beaten: ByGrade,
}

pub(super) fn grade_of(share_beaten: f32) -> usize {
    GRADE_LIMITS.iter().map(|&limit| usize::from(limit <= share_beaten)).sum()
}

impl RiverModel {
    /// Learns from the twins' `answers` in `hand`, if the model covers that situation.
    pub fn learn(&mut self, hand: &Hand, cards: &StreetCards, answers: &[Answer]) {
        let Some(turn) = hand.turn().filter(|_| hand.street() == Street::River) else { return };
        let bot = turn.player.index();
        for answer in answers.iter().filter(|_| hand.bets()[bot] == Chips::ZERO) {
            let grade = grade_of(cards.made[answer.hole]);
            if turn.to_call == Chips::ZERO {
                let size = raise_in_pots(hand, answer.action);
                self.bets[bot].add(grade, size.is_some());
                self.bet_sizes[bot] += size.unwrap_or(0.0) as f32;
            } else {
                let size = turn.to_call.as_f64() / (hand.pot() - hand.to_match()).as_f64();
                self.folds[bot][size_class(size)].add(grade, answer.action == Action::Fold);
            }
        }
    }

    /// The chips that betting on the river adds, against `holes` with these `weights`. `hand` is at the start
    /// of a street after that of `cards`.
    pub fn gain(&self, hand: &Hand, bot: usize, cards: &StreetCards, holes: &[Hole], weights: &[f32]) -> f32 {
        let Some(round) = self.round(hand, bot) else { return 0.0 };
        let (holes, mut gain, mut weight) = (thinned(holes, weights), 0.0, f32::MIN_POSITIVE);
        for run_out in &cards.run_outs {
            let range = GradedRange::of(run_out, &holes);
            gain += round.value(&range) - round.pot * range.beaten.iter().sum::<f32>();
            weight += range.weight.iter().sum::<f32>();
        }
        gain / weight
    }

    /// `None` if a player is all in, or nothing is known yet.
    fn round(&self, hand: &Hand, bot: usize) -> Option<RiverRound> {
        let mut hand = hand.clone();
        while hand.turn().is_some() && hand.street() < Street::River {
            hand.act(Action::Check).expect("nobody has bet");
        }
        let legal = hand.turn()?.raise.filter(|_| self.bets[bot].is_known())?;
        let pot = hand.pot().as_f64() as f32;
        let most = hand.stacks().iter().copied().fold(legal.max, Chips::min).as_f64() as f32;
        let bet = |pots: f32| (pots * pot).max(legal.min.as_f64() as f32).min(most);
        let own_bet = |&pots: &f64| {
            let bet = bet(pots as f32);
            let folds = &self.folds[bot][size_class(f64::from(bet / pot))];
            folds.is_known().then(|| (bet, folds.rates(|grade| grade < CALLING_GRADE)))
        };
        Some(RiverRound {
            pot,
            is_exploiter_first: bot == 1,
            bot_bets: self.bets[bot].rates(|_| false),
            bot_bet: bet(self.bet_sizes[bot] / self.bets[bot].yes.iter().sum::<f32>().max(1.0)),
            own_bets: BET_SIZES.iter().filter_map(own_bet).collect(),
        })
    }
}

/// Fewer holes, each with the weight of the like holes before it.
fn thinned(holes: &[Hole], weights: &[f32]) -> Vec<(Hole, f32)> {
    let step = holes.iter().map(|&hole| weights[hole]).sum::<f32>() / HOLES_KEPT;
    let (mut kept, mut weight) = (Vec::new(), 0.0);
    for &hole in holes {
        weight += weights[hole];
        if weight >= step {
            kept.push((hole, std::mem::take(&mut weight)));
        }
    }
    kept
}

impl Rates {
    fn add(&mut self, grade: usize, yes: bool) {
        self.yes[grade] += f32::from(yes);
        self.asked[grade] += 1.0;
    }

    fn is_known(&self) -> bool {
        self.asked.iter().any(|&asked| asked > 0.0)
    }

    fn rates(&self, guess: impl Fn(usize) -> bool) -> ByGrade {
        std::array::from_fn(|grade| {
            (self.yes[grade] + GUESS_WEIGHT * f32::from(guess(grade))) / (self.asked[grade] + GUESS_WEIGHT)
        })
    }
}

impl RiverRound {
    /// What the exploiter takes from the pot and the bot's stack, if it bets and calls as well as it can.
    fn value(&self, range: &GradedRange) -> f32 {
        let checking = range.part(&self.bot_bets.map(|rate| 1.0 - rate));
        let against_a_bet = self.called(&range.part(&self.bot_bets), self.bot_bet).max(0.0);
        let checked_down = self.called(&checking, 0.0);
        if self.is_exploiter_first {
            self.best_bet(range).max(against_a_bet + checked_down)
        } else {
            against_a_bet + self.best_bet(&checking).max(checked_down)
        }
    }

    fn best_bet(&self, range: &GradedRange) -> f32 {
        let weight: f32 = range.weight.iter().sum();
        let value = |(bet, folds): &(f32, ByGrade)| {
            let calling = range.part(&folds.map(|rate| 1.0 - rate));
            let folding = weight - calling.weight.iter().sum::<f32>();
            folding * self.pot + self.called(&calling, *bet) - RISK as f32 * bet * weight
        };
        self.own_bets.iter().map(value).fold(0.0, f32::max)
    }

    fn called(&self, range: &GradedRange, bet: f32) -> f32 {
        range.beaten.iter().sum::<f32>() * (self.pot + 2.0 * bet) - range.weight.iter().sum::<f32>() * bet
    }
}

impl GradedRange {
    fn of(run_out: &RunOut, holes: &[(Hole, f32)]) -> Self {
        let mut by_result = [[0.0; 3]; NO_GRADE + 1];
        for &(hole, weight) in holes {
            by_result[usize::from(run_out.grades[hole])][usize::from(run_out.halves_won[hole])] += weight;
        }
        let [by_result @ .., _] = by_result;
        Self {
            weight: by_result.map(|[lost, split, won]| lost + split + won),
            beaten: by_result.map(|[_, split, won]| split / 2.0 + won),
        }
    }

    fn part(&self, rates: &ByGrade) -> Self {
        let times = |sums: &ByGrade| std::array::from_fn(|grade| sums[grade] * rates[grade]);
        Self { weight: times(&self.weight), beaten: times(&self.beaten) }
    }
}
