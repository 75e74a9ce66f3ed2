//! What an action is worth: the chips that the exploiter expects to end the hand with.

use std::collections::BTreeMap;

use holdem_engine::rules::Hand;
use holdem_sdk::Action;

use super::range::WeightedRange;
use super::river_model::RiverModel;
use super::situation::{raise_in_pots, showdown_value, size_class};
use super::street_cards::{HOLES, Hole, StreetCards};
use super::twins::Answer;

/// The exploiter's bets and raises, in pots. The last is the largest that is legal.
pub(super) const BET_SIZES: [f64; 4] = [0.4, 0.9, 2.0, f64::INFINITY];
/// The share of a raise that is taken off its value. The best of several estimates tends to be a lucky one,
/// and the more so the more is at stake.
pub(super) const RISK: f64 = 0.06;

pub(super) struct Valuation<'a> {
    /// The exploiter's position.
    pub you: usize,
    pub cards: &'a StreetCards,
    pub range: &'a WeightedRange,
    pub river: &'a RiverModel,
}

/// Answers that the exploiter would treat alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reply {
    Fold,
    Call,
    /// With its class of size.
    Raise(usize),
}

impl Valuation<'_> {
    pub fn of_folding(&self, hand: &Hand) -> f64 {
        hand.stacks()[self.you].as_f64()
    }

    /// Of a check or call that ends the street, whoever makes it.
    pub fn of_closing(&self, hand: &Hand, holes: &[Hole]) -> f64 {
        let weights = &self.range.weights;
        let won: f32 = holes.iter().map(|&hole| weights[hole] * self.cards.equity[hole]).sum();
        let mut next_street = hand.clone();
        next_street.act(Action::Call).expect("a call is always legal");
        let later = self.river.gain(&next_street, 1 - self.you, self.cards, holes, weights);
        showdown_value(hand, self.you, f64::from(won) / self.weight_of(holes)) + f64::from(later)
    }

    /// Of having the bot due in `hand`, where the twins gave these `answers`. The exploiter would not raise again.
    pub fn of_answers(&self, hand: &Hand, answers: &[Answer]) -> f64 {
        let (mut nearest, mut least) = ([u32::MAX; HOLES], [f32::INFINITY; HOLES]);
        for (index, answer) in (0..).zip(answers) {
            for ((nearest, least), distance) in
                nearest.iter_mut().zip(&mut least).zip(self.cards.distances(answer.hole))
            {
                (*nearest, *least) = if distance < *least { (index, distance) } else { (*nearest, *least) };
            }
        }
        let replies: Vec<Reply> = answers.iter().map(|answer| Reply::of(hand, answer.action)).collect();
        let mut parts: BTreeMap<Reply, (Action, Vec<Hole>)> = BTreeMap::new();
        for holes in self.cards.possible.chunk_by(|&a, &b| nearest[a] == nearest[b]) {
            let index = nearest[holes[0]] as usize;
            // With no twin left to ask, the bot is taken to call.
            let (reply, action) = answers
                .get(index)
                .map_or((Reply::Call, Action::Call), |answer| (replies[index], answer.action));
            parts.entry(reply).or_insert((action, Vec::new())).1.extend_from_slice(holes);
        }
        let value = |reply: &Reply, action: Action, holes: &[Hole]| match reply {
            Reply::Fold => (hand.stacks()[self.you] + hand.pot()).as_f64(),
            Reply::Call => self.of_closing(hand, holes),
            Reply::Raise(_) => {
                let mut raised = hand.clone();
                raised.act(action).expect("an answer is as it would be played");
                self.of_closing(&raised, holes).max(self.of_folding(&raised))
            }
        };
        // Rounding leaves the weights a little off 1, which must not count against a deep stack.
        let base = self.of_folding(hand);
        let gain = |(reply, (action, holes)): (&Reply, &(Action, Vec<Hole>))| {
            self.weight_of(holes) * (value(reply, *action, holes) - base)
        };
        base + parts.iter().map(gain).sum::<f64>()
    }

    /// The most that being all in can be worth, if the bot calls with its better holes rather than its worse.
    pub fn most_of_all_in(&self, hand: &Hand) -> f64 {
        let uncalled = (hand.stacks()[self.you] + hand.pot()).as_f64();
        let [lost, won] = [0.0, 1.0].map(|equity| showdown_value(hand, self.you, equity));
        let values = self.cards.possible.iter().scan(uncalled, |value, &hole| {
            let called = lost + f64::from(self.cards.equity[hole]) * (won - lost);
            *value += f64::from(self.range.weights[hole]) * (called - uncalled);
            Some(*value)
        });
        values.fold(uncalled, f64::max)
    }

    fn weight_of(&self, holes: &[Hole]) -> f64 {
        holes.iter().map(|&hole| self.range.weights[hole]).sum::<f32>().into()
    }
}

impl Reply {
    fn of(hand: &Hand, action: Action) -> Self {
        match raise_in_pots(hand, action) {
            Some(pots) => Self::Raise(size_class(pots)),
            None if action == Action::Fold => Self::Fold,
            None => Self::Call,
        }
    }
}
