//! Leaks in poker's words: a summary, and the evidence for it.

use holdem_sdk::{Format, Street};

use super::hand_class::{BetSize, HandClass};
use super::report::LeakReport;
use super::spots::Spot;
use crate::text::{counted, grouped};

impl LeakReport {
    /// How to read the figures.
    pub const FIGURES_NOTE: &str = "Each figure has its 95% interval, which needs 10 games, and its number of \
        chances. A c-bet is a continuation bet. \"Folded the better hand\" is a share of the folds after the flop, \
        and sound bots do that too.";

    /// How to read the list of leaks, or what it means that there are none.
    pub fn leak_notes(&self, format: Format) -> Vec<&'static str> {
        if self.tests == 0 {
            return vec![
                "There are too few games to look for leaks. A kind of decision must come up in 10 games, so play more.",
            ];
        }
        if self.leaks.is_empty() {
            return vec![
                "No leak stands out from the noise. More games or other opponents may still show some.",
            ];
        }
        let mut notes = vec![
            "A leak's worth is what it costs in 100 hands, or what an opponent who knew it could win.",
            "It has a 95% interval. Leaks can overlap, so do not add them up.",
        ];
        if format != Format::Cash {
            notes.push("It counts chips and not prizes, so a fold near the prizes may still be right.");
        }
        notes
    }
}

/// `observed` and `needed` are the means of what the spot's rule recorded.
pub(super) fn spot(spot: Spot, decisions: u64, observed: f64, needed: f64) -> (String, String) {
    let (times, share, limit) = (counted(decisions, "time"), percent(observed), percent(needed));
    let folds_too_often = |bets: &str, street| {
        (
            format!("Folds too often to {bets} {}", on(street)),
            format!(
                "It folded to {share} of {} such bets. A bluff with any two cards profits above {limit}.",
                grouped(decisions)
            ),
        )
    };
    let folds_with_odds = |to: &str, street, class| {
        (
            format!("Folds {}{to} {} when it has the odds to call", hand(class), on(street)),
            format!("It did so {times}, with {share} equity on average. The pot odds asked for {limit}."),
        )
    };
    let loses = |plays: &str, street, class| {
        (
            format!("Loses by {plays} with {} {}", hand(class), on(street)),
            format!("It did so {times}, and folding would have saved {observed:.2} big blinds on average."),
        )
    };
    match spot {
        Spot::FacingBet(street @ Street::Preflop, bet) => {
            folds_too_often(&format!("{} raises", size(bet).2), street)
        }
        Spot::FacingBet(street, bet) => folds_too_often(&format!("{} bets", size(bet).2), street),
        Spot::FacingRaise(street @ Street::Preflop) => folds_too_often("re-raises", street),
        Spot::FacingRaise(street) => folds_too_often("raises", street),
        Spot::Fold(street, class) => folds_with_odds("", street, class),
        Spot::FoldToOverbet(street, class) => folds_with_odds(" to overbets", street, class),
        Spot::FreeFold(street) => (
            format!("Folds {} when it could check", on(street)),
            format!("It did so {times}, with {share} equity on average. A check costs nothing."),
        ),
        Spot::Call(street, class) => loses("calling", street, class),
        Spot::Bet(street @ Street::Preflop, class) => loses("raising", street, class),
        Spot::Bet(street, class) => loses("betting", street, class),
        Spot::Raise(street @ Street::Preflop, class) => loses("re-raising", street, class),
        Spot::Raise(street, class) => loses("raising", street, class),
        Spot::CheckBack(class) => (
            format!("Misses value bets with {} on the river", hand(class)),
            format!("It checked last {times}, and had the better hand in {share} of them."),
        ),
    }
}

/// `shares` and `counts` are for the bets of this size, and then for all others.
pub(super) fn size_tell(
    street: Street,
    bet: BetSize,
    shares: [f64; 2],
    counts: [u64; 2],
) -> (String, String) {
    let (meaning, bets) = (if shares[0] > shares[1] { "strength" } else { "weakness" }, size(bet).2);
    let ([own, others], [own_count, other_count]) = (shares.map(percent), counts.map(grouped));
    (
        format!("Shows {meaning} with its {bets} bets {}", on(street)),
        format!(
            "It had top pair or better in {own} of {own_count} such bets, and in {others} of {other_count} \
             bets of other sizes."
        ),
    )
}

/// A size's name in JSON, its label in a table, and the word for it in a sentence.
pub(super) fn size(size: BetSize) -> (&'static str, &'static str, &'static str) {
    match size {
        BetSize::Small => ("small", "Small", "small"),
        BetSize::Half => ("half_pot", "Half pot", "half-pot"),
        BetSize::Medium => ("three_quarter_pot", "3/4 pot", "3/4-pot"),
        BetSize::Pot => ("pot", "Pot", "pot-sized"),
        BetSize::Overbet => ("overbet", "Overbet", "larger-than-pot"),
    }
}

fn hand(class: HandClass) -> &'static str {
    match class {
        HandClass::Premium => "premium hands",
        HandClass::Good => "good hands",
        HandClass::Medium => "medium hands",
        HandClass::Weak => "weak hands",
        HandClass::NoPair => "no pair",
        HandClass::Draw => "draws",
        HandClass::WeakPair => "weak pairs",
        HandClass::TopPair => "top pair",
        HandClass::TwoPairOrBetter => "two pair or better",
    }
}

fn on(street: Street) -> String {
    if street == Street::Preflop { "before the flop".to_owned() } else { format!("on the {street}") }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
