//! The rules by which a kind of decision is a fault.
//!
//! A spot is defined only by what the bot could see. Hidden cards and results enter only its value,
//! which is a mean over all its decisions, so no rule asks the bot to know the cards.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use holdem_engine::stats::Confidence;
use holdem_sdk::{Action, Betting, Chips, Street};

use super::decision::{Decision, ReviewedHand};
use super::gain::{Examples, Gain, Played};
use super::hand_class::{BetSize, HandClass};
use super::report::{Leak, LeakKind};
use super::wording;

/// A sound player with the weaker range defends less often than would stop all bluffs. This part of
/// those defences may be folds.
const FOLD_ALLOWANCE: f64 = 0.2;
/// The pot odds against a bet of a little more than the pot.
const STEEP_PRICE: f64 = 0.35;
/// The part of its equity that a hand is taken to keep when more bets can follow.
const REALISED_EQUITY: f64 = 0.5;
const REALISED_EQUITY_IF_STRONG: f64 = 0.75;
/// A missed value bet is valued at this share of the pot, and as called this often.
const VALUE_BET: f64 = 0.5;
const VALUE_BET_CALLS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    /// Facing one opponent's bet. Before the flop that is the first raise.
    FacingBet(Street, BetSize),
    /// Facing one opponent's raise. Before the flop that is a 3-bet or more.
    FacingRaise(Street),
    Fold(Street, HandClass),
    /// Apart, since right folds to huge bets would hide wrong folds to ordinary ones.
    FoldToOverbet(Street, HandClass),
    /// With nothing to call.
    FreeFold(Street),
    Call(Street, HandClass),
    /// Before the flop, the first raise.
    Bet(Street, HandClass),
    Raise(Street, HandClass),
    /// Checking last on the river, against one opponent.
    CheckBack(HandClass),
}

#[derive(Default)]
pub(super) struct SpotTally(BTreeMap<Spot, SpotSums>);

#[derive(Default)]
struct SpotSums {
    gain: Gain,
    examples: Examples,
    observed: f64,
    needed: f64,
}

/// One decision in a spot.
struct Observation {
    spot: Spot,
    /// In big blinds: what the other play would gain, and how far that could have been otherwise.
    gain: f64,
    swing: f64,
    /// The figures that [`wording::spot`] quotes the means of.
    observed: f64,
    needed: f64,
}

impl SpotTally {
    pub fn add(&mut self, hand: &ReviewedHand, player: usize) {
        let mut seen: Vec<Spot> = Vec::new();
        for (index, decision) in hand.decisions_of(player) {
            let own = match decision.action() {
                Action::Fold => fold(hand, decision),
                Action::Check => check_back(hand, index),
                _ => Some(chips_put_in(hand, decision)),
            };
            for observation in [bluff_against(hand, index), own].into_iter().flatten() {
                // A hand's result counts once for a spot, however often the spot comes up in it.
                if !seen.contains(&observation.spot) {
                    seen.push(observation.spot);
                    let sums = self.0.entry(observation.spot).or_default();
                    sums.gain.add(hand.id.game(), observation.gain, observation.swing);
                    sums.examples.offer(observation.gain, hand.id);
                    sums.observed += observation.observed;
                    sums.needed += observation.needed;
                }
            }
        }
    }

    pub fn tests(&self) -> usize {
        self.0.values().filter(|sums| sums.gain.values().has_interval()).count()
    }

    pub fn leaks(&self, confidence: Confidence, played: Played) -> Vec<Leak> {
        let leak = |(&spot, sums): (&Spot, &SpotSums)| {
            let ([worth, low, high], decisions) = (sums.gain.per_100(played)?, sums.gain.values().count());
            let [observed, needed] = [sums.observed, sums.needed].map(|sum| sum / decisions as f64);
            let (summary, evidence) = wording::spot(spot, decisions, observed, needed);
            let ((kind, street), hands) = (spot.kind_and_street(), sums.examples.hands());
            Some(Leak {
                kind,
                street: street.as_str(),
                summary,
                evidence,
                decisions,
                worth,
                low,
                high,
                hands,
            })
        };
        self.0.iter().filter(|(_, sums)| sums.gain.is_surely_positive(confidence)).filter_map(leak).collect()
    }
}

impl Spot {
    fn kind_and_street(self) -> (LeakKind, Street) {
        match self {
            Self::FacingBet(street, _) | Self::FacingRaise(street) => (LeakKind::FoldsTooOften, street),
            Self::Fold(street, _) | Self::FoldToOverbet(street, _) | Self::FreeFold(street) => {
                (LeakKind::FoldsWithOdds, street)
            }
            Self::Call(street, _) => (LeakKind::LosingCalls, street),
            Self::Bet(street, _) | Self::Raise(street, _) => (LeakKind::LosingBets, street),
            Self::CheckBack(_) => (LeakKind::MissedValue, Street::River),
        }
    }
}

/// What the bet that this decision answers would have won with cards that lose whenever they are called.
fn bluff_against(hand: &ReviewedHand, index: usize) -> Option<Observation> {
    let (answer, bet) = (&hand.decisions[index], &hand.decisions[index.checked_sub(1)?]);
    if !bet.is_raise() || bet.opponents > 1 {
        return None;
    }
    let to_call = bet.step.to_call;
    let spot = match bet.raises {
        0 => Spot::FacingBet(bet.street, BetSize::of(bet.risk() - to_call, bet.step.pot + to_call)),
        _ => Spot::FacingRaise(bet.street),
    };
    let (risk, pot) = (hand.in_big_blinds(bet.risk()), hand.in_big_blinds(bet.step.pot));
    let (folds, break_even) = (f64::from(answer.is_fold()), risk / (pot + risk));
    let gain = (folds - break_even - FOLD_ALLOWANCE * (1.0 - break_even)) * (pot + risk);
    Some(Observation { spot, gain, swing: pot + risk, observed: folds, needed: break_even })
}

/// What calling would have won, where no player who is yet to act could change the price.
fn fold(hand: &ReviewedHand, decision: &Decision) -> Option<Observation> {
    if !decision.closes_action {
        return None;
    }
    let price = hand.in_big_blinds(decision.step.to_call);
    let (pot, equity) = (hand.in_big_blinds(decision.pot_to_win) + price, hand.equity(decision));
    let ends_betting = decision.street == Street::River || decision.effective_stack() == Chips::ZERO;
    let class = hand.class(decision);
    let kept = match class {
        _ if ends_betting => 1.0,
        HandClass::Premium | HandClass::TopPair | HandClass::TwoPairOrBetter => REALISED_EQUITY_IF_STRONG,
        _ => REALISED_EQUITY,
    };
    let spot = match price / pot {
        0.0 => Spot::FreeFold(decision.street),
        ..=STEEP_PRICE => Spot::Fold(decision.street, class),
        _ => Spot::FoldToOverbet(decision.street, class),
    };
    Some(Observation {
        spot,
        gain: kept * equity * pot - price,
        swing: pot,
        observed: equity,
        needed: price / pot,
    })
}

/// What folding would have saved. The real result is used, so implied odds and fold equity are in it.
fn chips_put_in(hand: &ReviewedHand, decision: &Decision) -> Observation {
    let spot = match (decision.is_raise(), decision.raises) {
        (false, _) => Spot::Call,
        (true, 0) => Spot::Bet,
        (true, _) => Spot::Raise,
    };
    let lost = hand.in_big_blinds(decision.stack) - hand.in_big_blinds(hand.after[decision.player]);
    let to_come = match decision.street {
        Street::River => decision.risk() - decision.step.to_call,
        _ => decision.effective_stack(),
    };
    let most_to_come = hand.end.structure().most_bet_from(decision.street);
    Observation {
        spot: spot(decision.street, hand.class(decision)),
        gain: lost,
        swing: hand.in_big_blinds(decision.pot_to_win + decision.step.to_call)
            + hand.in_big_blinds(to_come).min(most_to_come),
        observed: lost,
        needed: 0.0,
    }
}

/// What a bet would have won in place of the hand's last check, if every better hand had called it.
fn check_back(hand: &ReviewedHand, index: usize) -> Option<Observation> {
    let decision = &hand.decisions[index];
    let is_last = decision.street == Street::River && index + 1 == hand.decisions.len();
    if !is_last || !decision.can_raise || decision.opponents > 1 {
        return None;
    }
    let class = Some(hand.class(decision)).filter(|class| class.is_top_pair_or_better())?;
    let bet = match hand.betting {
        Betting::FixedLimit => 2.0,
        _ => VALUE_BET * hand.in_big_blinds(decision.step.pot),
    };
    let (bet, standing) = (bet.min(hand.in_big_blinds(decision.effective_stack())), hand.standing(decision));
    // Each call is first counted as a win, and one by an equal or better hand then takes that back.
    let taken_back = match standing {
        Ordering::Greater => 0.0,
        Ordering::Equal => 1.0,
        Ordering::Less => 2.0,
    };
    let (gain, observed) = ((VALUE_BET_CALLS - taken_back) * bet, standing.is_gt().into());
    Some(Observation { spot: Spot::CheckBack(class), gain, swing: 2.0 * bet, observed, needed: 0.0 })
}
