//! The result of a replay.

use holdem_sdk::Chips;
use holdem_sdk::host::actions_text;
use serde::Serialize;

use super::trace::{LineOutcome, ReplayTrace};
use crate::event::Event;
use crate::records::difference::Difference;
use crate::text::cards_text;

/// A hand that was played again, with the swapped bot if there is one. Stacks and cards are in the
/// order of `players`. It serialises as `arena replay --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplayedHand {
    /// The hand's id, such as `g3t2h41`.
    pub hand_id: String,
    /// Whether the hand went as the log says. It is `None` if the run has no log.
    pub matches_log: Option<bool>,
    /// The actions, written as in `hands.csv`.
    pub actions: String,
    /// The stacks after the hand, unless it stopped before its end.
    pub stacks_after: Option<Vec<u64>>,
    /// The actions that the log has for this hand.
    pub logged_actions: Option<String>,
    /// The first action, counted from 1, that differs from the log or, after a swap, from the original.
    pub parted_at: Option<usize>,
    /// Whether the hand stopped because it needed a bot that cannot be rerun.
    pub stopped: bool,
    /// How the hand differs from the log when the run's own bots play it.
    pub difference: Option<Difference>,
    /// The first earlier hand of the game in which a bot did not decide as the log says.
    pub earlier_difference: Option<String>,
    /// The names of the players, in the order of `hands.csv`.
    pub players: Vec<String>,
    /// The stacks before the hand.
    pub stacks_before: Vec<u64>,
    /// Each player's cards, such as `AsKd`.
    pub hole_cards: Vec<String>,
    /// The board cards that were dealt.
    pub board: String,
    /// The players whose actions were taken from the log.
    pub not_rerun: Vec<NotRerun>,
    /// The bots' faults in this hand.
    pub faults: Vec<BotFault>,
    /// What the bots printed in this hand.
    pub logs: Vec<LogLine>,
}

/// A player whose bot cannot be run again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NotRerun {
    /// The player's name.
    pub player: String,
    /// Why the bot cannot be run.
    pub reason: String,
}

/// Something that a bot did wrong, as in `faults.csv`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BotFault {
    /// The player's name.
    pub player: String,
    /// The kind of fault, such as `illegal` or `crash`.
    pub kind: &'static str,
    /// What happened.
    pub detail: String,
}

/// A line that a bot printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// The player's name.
    pub player: String,
    /// The text, without its line ending.
    pub line: String,
}

impl ReplayedHand {
    #[doc(hidden)]
    pub fn new(event: &Event, trace: &ReplayTrace) -> Self {
        let line = trace.main_line();
        let LineOutcome { deal, hand, ending, .. } = trace.outcome(event, line);
        let name = |participant| trace.name_of(event, participant).to_owned();
        let amounts = |stacks: &[Chips]| stacks.iter().map(|stack| stack.0).collect();
        let swap_kept_the_line = trace.swapped.as_ref().is_none_or(|swapped| swapped.parted_at.is_none());
        let not_rerun = trace.absent.iter().map(|(&entrant, reason)| NotRerun {
            player: event.entrants()[entrant].name.clone(),
            reason: reason.clone(),
        });
        let faults = line.remarks.iter().flat_map(|remark| {
            remark.faults.iter().map(|fault| BotFault {
                player: name(remark.participant),
                kind: fault.kind().as_str(),
                detail: fault.detail().to_owned(),
            })
        });
        let logs = line.remarks.iter().flat_map(|remark| {
            remark.log.lines().map(|line| LogLine { player: name(remark.participant), line: line.to_owned() })
        });
        Self {
            hand_id: trace.assignment.id.to_string(),
            matches_log: trace.has_log.then_some(trace.difference.is_none() && swap_kept_the_line),
            actions: actions_text(&line.moves),
            stacks_after: ending.map(|ending| amounts(&ending.stacks)),
            logged_actions: trace.logged_actions.clone(),
            parted_at: line.parted_at.map(|index| index + 1),
            stopped: !line.is_whole,
            difference: trace.difference.clone(),
            earlier_difference: trace.earlier_difference.map(|id| id.to_string()),
            players: trace.assignment.participants.iter().copied().map(name).collect(),
            stacks_before: amounts(&trace.assignment.stacks),
            hole_cards: deal.holes().iter().map(|hole| cards_text(hole, "")).collect(),
            board: cards_text(deal.board(hand.street()), ""),
            not_rerun: not_rerun.collect(),
            faults: faults.collect(),
            logs: logs.collect(),
        }
    }
}
