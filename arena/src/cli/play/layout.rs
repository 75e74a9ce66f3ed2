//! What the person is shown when they are due: the table, their cards and their choices.

use holdem_engine::rules::position_name;
use holdem_runner::play::HumanView;
use holdem_runner::text::grouped;
use holdem_sdk::host::RaiseRange;
use holdem_sdk::{Betting, Chips};

use super::commentary::Commentary;
use super::reply::{pot_raise, raise_verb};
use super::screen::TextStyler;
use crate::cli::output::{self, Align};

pub(super) fn table(view: &HumanView<'_>, commentary: &Commentary) -> Vec<String> {
    let (hand, styler, players) = (view.hand, commentary.styler, view.entrants.len());
    let row = |player: usize| {
        let (stack, bet) = (hand.stacks()[player], hand.bets()[player]);
        let state = match stack {
            _ if hand.folded()[player] => "folded",
            Chips::ZERO => "all in",
            _ if player == view.you => "<- to act",
            _ => "",
        };
        vec![
            position_name(player, players, view.dead_small_blind).to_owned(),
            commentary.name(view, player).to_owned(),
            grouped(stack.0),
            if bet == Chips::ZERO { String::new() } else { grouped(bet.0) },
            state.to_owned(),
        ]
    };
    let (left, right) = (Align::Left, Align::Right);
    let columns = [("Seat", left), ("Player", left), ("Stack", right), ("Bet", right), ("", left)];
    let rows = output::table(&columns, (0..players).map(row));
    let styled = rows.lines().enumerate().map(|(index, row)| match index.checked_sub(1) {
        Some(player) if player == view.you => styler.strong(row),
        Some(player) if !hand.folded()[player] => row.to_owned(),
        _ => styler.faint(row),
    });

    let to_call = hand.turn().map_or(Chips::ZERO, |turn| turn.to_call);
    let facts = [
        Some(format!("Your cards {}", styler.cards(&view.hole))),
        (!view.board.is_empty()).then(|| format!("Board {}", styler.cards(view.board))),
        Some(format!("Pot {}", styler.strong(grouped(hand.pot().0)))),
        (to_call > Chips::ZERO).then(|| format!("To call {}", styler.strong(grouped(to_call.0)))),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join("    ");
    let lines = styled.map(|row| format!("    {row}"));
    [String::new()].into_iter().chain(lines).chain([String::new(), format!("  {facts}")]).collect()
}

/// The actions that may be typed, each with its price.
pub(super) fn menu(view: &HumanView<'_>, betting: Betting, styler: TextStyler) -> String {
    let (hand, verb) = (view.hand, raise_verb(view.hand));
    let (turn, stack) = (hand.turn().expect("the human is due"), hand.stacks()[view.you]);
    let choice = |key: &str, meaning: &str| format!("{} {meaning}", styler.strong(format_args!("[{key}]")));
    let mut choices = match turn.to_call {
        Chips::ZERO => vec![choice("c", "check")],
        price => {
            let all_in = if price == stack { ", all in" } else { "" };
            vec![choice("f", "fold"), choice("c", &format!("call {}{all_in}", grouped(price.0)))]
        }
    };
    if let Some(range @ RaiseRange { min, max }) = turn.raise {
        let (pot, all_in) = (pot_raise(hand, turn, range, betting), hand.bets()[view.you] + stack);
        if min < max {
            choices.push(choice("r N", &format!("{verb} {}-{}", grouped(min.0), grouped(max.0))));
            choices.extend((pot < all_in).then(|| choice("pot", &grouped(pot.0))));
        } else if max < all_in {
            choices.push(choice("r", &format!("{verb} {}", grouped(min.0))));
        }
        choices.extend((max == all_in).then(|| choice("all in", &grouped(all_in.0))));
    }
    format!("  {}", choices.join("  "))
}
