//! Before the flop: score the two cards, and ask more of them the more players could beat them.

use holdem_sdk::{Action, Card, Rank, View};

use crate::pot::{current_bet, price, raises_this_street};

/// With this many big blinds or fewer, any raise might as well be all in.
const SHORT_STACK: u64 = 10;
/// A raise that costs more big blinds than this to call gets respect.
const BIG_BET: u64 = 8;

pub(super) fn decide(view: &View<'_>) -> Action {
    let score = chen_score(view.hole());
    match raises_this_street(view) {
        0 => unraised(view, score),
        raises => raised(view, score, raises),
    }
}

fn unraised(view: &View<'_>, score: i32) -> Action {
    let limpers = view.moves().iter().filter(|played| played.action() == Action::Call).count();
    let rivals = view.opponents().count();
    let needed = match rivals {
        1 => 4,
        2 => 5,
        3 => 6,
        4 | 5 => 7,
        6 | 7 => 8,
        _ => 9,
    } + i32::from(limpers > 0);

    if score >= needed {
        if is_short(view) {
            Action::AllIn
        } else {
            view.raise_or_call(view.big_blind() * (3 + limpers as u64))
        }
    } else if score >= needed - 2 && price(view) <= 0.25 {
        Action::Call
    } else {
        view.check_or_fold()
    }
}

fn raised(view: &View<'_>, score: i32, raises: usize) -> Action {
    let (to_call, to_reraise) = match view.players().len() {
        2 => (5, 10),
        3 | 4 => (7, 11),
        _ => (8, 12),
    };
    let respect = if view.to_call() > view.big_blind() * BIG_BET { 2 + i32::from(raises > 1) } else { 0 };
    let discount = if price(view) <= 0.25 { 4 } else { i32::from(is_short(view)) };

    if score >= to_reraise + respect + 2 * i32::from(raises > 1) {
        view.raise_or_call(current_bet(view) * 3)
    } else if score >= to_call + respect - discount {
        Action::Call
    } else {
        view.check_or_fold()
    }
}

fn is_short(view: &View<'_>) -> bool {
    let me = view.player(view.you());
    me.stack() + me.bet() <= view.big_blind() * SHORT_STACK
}

/// Bill Chen's score for a starting hand, from -1 for seven-deuce to 20 for aces.
fn chen_score([first, second]: [Card; 2]) -> i32 {
    let (high, low) = (first.rank().max(second.rank()), first.rank().min(second.rank()));
    let half_points = match high {
        Rank::Ace => 20,
        Rank::King => 16,
        Rank::Queen => 14,
        Rank::Jack => 12,
        _ => i32::from(high.value()),
    };
    if high == low {
        return half_points.max(5);
    }
    let gap = usize::from(high.value() - low.value() - 1);
    let suited = 2 * i32::from(first.suit() == second.suit());
    let connected = i32::from(gap <= 1 && high < Rank::Queen);
    (half_points + 1) / 2 + suited + connected - [0, 1, 2, 4, 5][gap.min(4)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_follow_the_formula() {
        for (cards, score) in
            [("AsAh", 20), ("AsKs", 12), ("TsTh", 10), ("AsKh", 10), ("5h7h", 6), ("2s2h", 5), ("7s2h", -1)]
        {
            assert_eq!(
                chen_score(holdem_sdk::parse_cards(cards).unwrap().try_into().unwrap()),
                score,
                "{cards}"
            );
        }
    }
}
