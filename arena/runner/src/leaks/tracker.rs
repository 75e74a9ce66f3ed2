//! The figures that poker trackers give, and how often the better hand was folded.

use holdem_engine::rules::POSITIONS;
use holdem_engine::stats::ClusteredMean;
use holdem_sdk::{Action, Chips, Street};

use super::decision::{Decision, ReviewedHand};
use super::report::{Figure, Frequency, Part};

#[derive(Clone, Copy)]
enum Stat {
    Vpip,
    Pfr,
    ThreeBet,
    FoldToThreeBet,
    ContinuationBet,
    FoldToContinuationBet,
    FoldToBet,
    Aggression,
    FoldedBetterHand,
    WentToShowdown,
    WonAtShowdown,
}

/// The name and the label of each [`Stat`], in its order.
const STATS: [(&str, &str); 11] = [
    ("vpip", "VPIP"),
    ("pfr", "PFR"),
    ("three_bet", "3-bet"),
    ("fold_to_three_bet", "Fold to 3-bet"),
    ("continuation_bet", "C-bet"),
    ("fold_to_continuation_bet", "Fold to c-bet"),
    ("fold_to_bet", "Fold to a bet"),
    ("aggression", "Aggression"),
    ("folded_better_hand", "Folded the better hand"),
    ("went_to_showdown", "Went to showdown"),
    ("won_at_showdown", "Won at showdown"),
];

#[derive(Default)]
pub(super) struct TrackerTally([StatTally; STATS.len()]);

#[derive(Default)]
struct StatTally {
    overall: ClusteredMean,
    by_street: [ClusteredMean; Street::ALL.len()],
    by_position: [ClusteredMean; POSITIONS.len()],
}

impl TrackerTally {
    pub fn add(&mut self, hand: &ReviewedHand, player: usize) {
        let (game, position) = (hand.id.game(), hand.position(player));
        let mut count = |stat: Stat, street: Option<Street>, happened: bool| {
            let StatTally { overall, by_street, by_position } = &mut self.0[stat as usize];
            let on_street = street.map(|street| &mut by_street[street as usize]);
            for outcomes in [overall, &mut by_position[position]].into_iter().chain(on_street) {
                outcomes.add(game, happened.into());
            }
        };
        let (mut entered, mut raised, mut opened, mut folded_preflop) = (false, false, false, false);
        for (index, decision) in hand.decisions_of(player) {
            let (folds, raises) = (decision.is_fold(), decision.is_raise());
            if decision.street == Street::Preflop {
                match decision.raises {
                    0 => opened = raises,
                    1 if decision.can_raise => count(Stat::ThreeBet, None, raises),
                    2 if opened => count(Stat::FoldToThreeBet, None, folds),
                    _ => {}
                }
                entered |= raises || decision.action() == Action::Call;
                raised |= raises;
                folded_preflop = folds;
                continue;
            }
            let (street, earlier) = (Some(decision.street), &hand.decisions[..index]);
            match decision.raises {
                0 if decision.can_raise && initiative(earlier, decision.street) == Some(player) => {
                    count(Stat::ContinuationBet, street, raises);
                }
                1 => {
                    count(Stat::FoldToBet, street, folds);
                    let bettor = earlier.iter().rfind(|it| it.is_raise()).map(|it| it.player);
                    if initiative(earlier, decision.street) == bettor {
                        count(Stat::FoldToContinuationBet, street, folds);
                    }
                }
                _ => {}
            }
            if decision.action() != Action::Check {
                count(Stat::Aggression, street, raises);
            }
            if folds {
                count(Stat::FoldedBetterHand, street, hand.standing(decision).is_gt());
            }
        }
        count(Stat::Vpip, None, entered);
        count(Stat::Pfr, None, raised);
        if !folded_preflop && hand.end.street() > Street::Preflop {
            let is_at_showdown = !hand.end.folded()[player] && hand.end.live().len() > 1;
            count(Stat::WentToShowdown, None, is_at_showdown);
            if is_at_showdown {
                count(Stat::WonAtShowdown, None, has_won_chips(hand, player));
            }
        }
    }

    pub fn figures(&self) -> Vec<Figure> {
        let figure = |(&(name, label), tally): (&(&'static str, &'static str), &StatTally)| Figure {
            name,
            label,
            overall: Frequency::of(&tally.overall),
            by_street: Part::list(Street::ALL.map(Street::as_str).into_iter().zip(&tally.by_street)),
            by_position: Part::list(POSITIONS.into_iter().zip(&tally.by_position)),
        };
        STATS.iter().zip(&self.0).map(figure).collect()
    }
}

/// Whose bet on `street` would be a continuation bet: the last raiser before the flop, if they have
/// made the only bet of each street since.
fn initiative(earlier: &[Decision], street: Street) -> Option<usize> {
    let raises_on = |street| earlier.iter().filter(move |it| it.street == street && it.is_raise());
    let raiser = raises_on(Street::Preflop).next_back()?.player;
    let mut since = Street::ALL[1..street as usize].iter();
    since.all(|&street| raises_on(street).map(|it| it.player).eq([raiser])).then_some(raiser)
}

/// A share of any pot counts, and an uncalled bet that comes back does not.
fn has_won_chips(hand: &ReviewedHand, player: usize) -> bool {
    let uncalled = hand.end.pots().uncalled.filter(|&(bettor, _)| bettor == player);
    hand.after[player] > hand.end.stacks()[player] + uncalled.map_or(Chips::ZERO, |(_, chips)| chips)
}
