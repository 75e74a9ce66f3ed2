//! What a typed line means. Nothing that is in doubt is played.

use holdem_engine::rules::{Hand, Turn};
use holdem_runner::text::{cut, grouped, printable};
use holdem_sdk::host::RaiseRange;
use holdem_sdk::{Action, Betting, Chips};

pub(super) const HELP: &str = "\
f       fold
c       check or call
r 60    bet or raise, to a total of 60 on this street
min     the smallest bet or raise
pot     bet or raise the size of the pot
all in  the most that you may put in
q       leave the table; all hands are saved
Words work too: fold, check, call, bet 60, raise to 1,000.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TypedCommand {
    Play(TypedAction),
    Help,
    Quit,
    Blank,
}

/// An action as it was typed, which may not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TypedAction {
    Fold,
    Check,
    /// With the price, if one was typed.
    Call(Option<Chips>),
    Raise(Option<Chips>),
    Min,
    Pot,
    AllIn,
}

impl TypedCommand {
    /// Parses a typed line. The error is the advice to show.
    pub fn read(line: &str) -> Result<Self, String> {
        Self::parse(&line.to_lowercase()).ok_or_else(|| match amount(line) {
            Some(chips) => format!("To bet or raise to {}, type r {chips}.", grouped(chips.0)),
            None if line.contains('\u{1b}') => {
                "Arrow and function keys do nothing here. Type ? for help.".to_owned()
            }
            None => format!("\"{}\" is not an action. Type ? for help.", printable(&cut(line, 30))),
        })
    }

    fn parse(line: &str) -> Option<Self> {
        let (words, number) =
            line.split_at(line.find(|letter: char| letter.is_ascii_digit()).unwrap_or(line.len()));
        let chips = if number.is_empty() { None } else { Some(amount(number)?) };
        let words: Vec<&str> = words.split_whitespace().collect();
        let (is_raise, rest) = match &words[..] {
            ["r" | "raise" | "b" | "bet", "to", rest @ ..] | ["r" | "raise" | "b" | "bet", rest @ ..] => {
                (true, rest)
            }
            rest => (false, rest),
        };
        // No single letter goes all in, since a finger could land on it.
        Some(match (is_raise, rest, chips) {
            (true, [], _) => Self::Play(TypedAction::Raise(chips)),
            (_, ["min"], None) => Self::Play(TypedAction::Min),
            (_, ["pot"], None) => Self::Play(TypedAction::Pot),
            (_, ["all", "in"] | ["allin" | "all-in" | "all_in" | "shove"], None) => {
                Self::Play(TypedAction::AllIn)
            }
            (false, ["f" | "fold"], None) => Self::Play(TypedAction::Fold),
            (false, ["x" | "check"], None) => Self::Play(TypedAction::Check),
            (false, ["c" | "call"], _) => Self::Play(TypedAction::Call(chips)),
            (false, ["?" | "h" | "help"], None) => Self::Help,
            (false, ["q" | "quit" | "exit"], None) => Self::Quit,
            (false, [], None) => Self::Blank,
            _ => return None,
        })
    }
}

impl TypedAction {
    /// The legal action that is meant, or what to tell the person.
    pub fn in_hand(self, hand: &Hand, betting: Betting) -> Result<Action, String> {
        let turn = hand.turn().expect("the human is due");
        let action = match (self, turn.raise) {
            (TypedAction::Fold, _) => Action::Fold,
            (TypedAction::Check, _) => Action::Check,
            (TypedAction::Call(Some(price)), _) if price != turn.to_call => {
                return Err(price_of_a_call(turn));
            }
            (TypedAction::Call(_), _) => Action::Call,
            (TypedAction::AllIn, _) => Action::AllIn,
            (TypedAction::Raise(Some(total)), _) => Action::RaiseTo(total),
            (TypedAction::Min, Some(range)) => Action::RaiseTo(range.min),
            (TypedAction::Pot, Some(range)) => Action::RaiseTo(pot_raise(hand, turn, range, betting)),
            (TypedAction::Raise(None), Some(range)) if range.min == range.max => Action::RaiseTo(range.min),
            (TypedAction::Raise(None) | TypedAction::Min | TypedAction::Pot, _) => {
                return Err(legal_range(hand, turn));
            }
        };
        match hand.clone().act(action) {
            Ok(_) => Ok(action),
            Err(_) if action == Action::Check => Err(format!("You cannot check. {}", price_of_a_call(turn))),
            Err(_) => Err(legal_range(hand, turn)),
        }
    }
}

/// The legal total nearest to a call and then a raise by the whole pot.
pub(super) fn pot_raise(hand: &Hand, turn: &Turn, range: RaiseRange, betting: Betting) -> Chips {
    match betting {
        // Its pot counts blinds that were short or dead.
        Betting::PotLimit => range.max,
        _ => (hand.to_match() + hand.pot() + turn.to_call).clamp(range.min, range.max),
    }
}

pub(super) fn raise_verb(hand: &Hand) -> &'static str {
    if hand.to_match() == Chips::ZERO { "bet" } else { "raise to" }
}

fn price_of_a_call(turn: &Turn) -> String {
    match turn.to_call {
        Chips::ZERO => "There is nothing to call. Type c to check.".to_owned(),
        price => format!("It is {} to call: type c, or f to fold.", grouped(price.0)),
    }
}

fn legal_range(hand: &Hand, turn: &Turn) -> String {
    let verb = raise_verb(hand);
    match turn.raise {
        None => format!("You cannot raise now. {}", price_of_a_call(turn)),
        Some(RaiseRange { min, max }) if min == max => {
            format!("You can only {verb} {}: type r.", grouped(min.0))
        }
        Some(RaiseRange { min, max }) => {
            format!("You can {verb} any amount from {} to {}, as in r {min}.", grouped(min.0), grouped(max.0))
        }
    }
}

/// Digits, with commas only between thousands. A number too large to hold is as illegal as the largest.
fn amount(text: &str) -> Option<Chips> {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_whole = text.split(',').all(is_digits) && text.split(',').skip(1).all(|group| group.len() == 3);
    is_whole.then(|| Chips(text.replace(',', "").parse().unwrap_or(u64::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn actions_are_read_as_people_type_them() {
        let raise = |total| TypedCommand::Play(TypedAction::Raise(Some(Chips(total))));
        for (lines, reply) in [
            ("f|F|Fold", TypedCommand::Play(TypedAction::Fold)),
            ("x|CHECK", TypedCommand::Play(TypedAction::Check)),
            ("c|call", TypedCommand::Play(TypedAction::Call(None))),
            ("r 60|r60|R\t60|raise 60|bet 60|b60|raise  to 60|raise to60", raise(60)),
            ("r 1,000|r1000", raise(1_000)),
            ("r 99999999999999999999999", raise(u64::MAX)),
            ("pot|bet pot|r pot", TypedCommand::Play(TypedAction::Pot)),
            ("all in|All  In|allin|all-in|raise all in", TypedCommand::Play(TypedAction::AllIn)),
            ("?|help", TypedCommand::Help),
            ("q|quit", TypedCommand::Quit),
            ("", TypedCommand::Blank),
        ] {
            lines.split('|').for_each(|line| assert_eq!(TypedCommand::read(line), Ok(reply), "{line}"));
        }
    }

    #[test]
    fn what_is_in_doubt_is_no_action() {
        for line in
            "a|60|cc|c f|r -60|r 6 0|r 6o|r 60.5|r 1,5|r 60,|raise by 60|2 pot|pot 2|f 1|r fold|r ６０"
                .split('|')
        {
            assert!(TypedCommand::read(line).is_err(), "{line}");
        }
    }
}
