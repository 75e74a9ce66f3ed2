//! One entry of a PHH hand's `actions`, such as `p3 cbr 225`.

use std::fmt;

use arrayvec::{ArrayString, ArrayVec};
use holdem_sdk::Card;

use super::Amount;

/// `None` is a card that the file does not know.
pub type Cards = ArrayVec<Option<Card>, 5>;

/// Players are indexes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PhhAction {
    DealHole(usize, Cards),
    DealBoard(Cards),
    Fold(usize),
    CheckOrCall(usize),
    RaiseTo(usize, Amount),
    /// An unknown card is one that the player does not show.
    Show(usize, Cards),
    ShowAsDealt(usize),
    Muck(usize),
}

/// `Ok(None)` for an entry that is empty or only commentary.
pub(super) fn parse(entry: &str, players: usize) -> Result<Option<PhhAction>, &'static str> {
    let text = &entry[..entry.bytes().position(|byte| byte == b'#').unwrap_or(entry.len())];
    let player = |word: &str| {
        let number = word.strip_prefix(['p', 'P']).and_then(|digits| digits.parse::<usize>().ok());
        number
            .filter(|number| (1..=players).contains(number))
            .map(|number| number - 1)
            .ok_or("names no player of this hand")
    };
    let hole = |words: &[&str]| {
        cards(words).ok().filter(|cards| cards.len() <= 2).ok_or("does not give one or two cards")
    };
    // No action has this many words, so one that is cut here is still refused.
    let words: ArrayVec<&str, 16> = text.split_ascii_whitespace().take(16).collect();
    let act = match words[..] {
        [] => return Ok(None),
        ["d", "dh", who, ref words @ ..] => PhhAction::DealHole(player(who)?, hole(words)?),
        ["d", "db", ref words @ ..] => PhhAction::DealBoard(cards(words)?),
        [who, "f"] => PhhAction::Fold(player(who)?),
        [who, "cc"] => PhhAction::CheckOrCall(player(who)?),
        [who, "cbr", amount] => {
            let amount = amount.parse::<Amount>().ok().filter(|amount| !amount.is_negative());
            PhhAction::RaiseTo(player(who)?, amount.ok_or("does not have a valid amount")?)
        }
        [who, "sm"] => PhhAction::Muck(player(who)?),
        [who, "sm", "-"] => PhhAction::ShowAsDealt(player(who)?),
        [who, "sm", ref words @ ..] => PhhAction::Show(player(who)?, hole(words)?),
        _ => return Err("is not an action of Texas Hold'em"),
    };
    Ok(Some(act))
}

/// As PHH writes it.
impl fmt::Display for PhhAction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            |cards: &Cards| cards.iter().map(|card| card.map_or("??", Card::as_str)).collect::<String>();
        match self {
            PhhAction::DealHole(player, cards) => write!(formatter, "d dh p{} {}", player + 1, names(cards)),
            PhhAction::DealBoard(cards) => write!(formatter, "d db {}", names(cards)),
            PhhAction::Fold(player) => write!(formatter, "p{} f", player + 1),
            PhhAction::CheckOrCall(player) => write!(formatter, "p{} cc", player + 1),
            PhhAction::RaiseTo(player, total) => write!(formatter, "p{} cbr {total}", player + 1),
            PhhAction::Show(player, cards) => write!(formatter, "p{} sm {}", player + 1, names(cards)),
            PhhAction::ShowAsDealt(player) => write!(formatter, "p{} sm -", player + 1),
            PhhAction::Muck(player) => write!(formatter, "p{} sm", player + 1),
        }
    }
}

fn cards(words: &[&str]) -> Result<Cards, &'static str> {
    const PROBLEM: &str = "does not give one to five cards";
    let mut letters = words.iter().flat_map(|word| word.chars());
    let mut cards = Cards::new();
    while let Some(first) = letters.next() {
        let rank = if first == '1' && letters.next() == Some('0') { 'T' } else { first };
        let pair = [rank, letters.next().ok_or(PROBLEM)?];
        let mut name = ArrayString::<8>::new();
        pair.into_iter().for_each(|letter| name.push(letter));
        let card = if pair.contains(&'?') { None } else { Some(name.parse().map_err(|_| PROBLEM)?) };
        cards.try_push(card).map_err(|_| PROBLEM)?;
    }
    if cards.is_empty() { Err(PROBLEM) } else { Ok(cards) }
}
