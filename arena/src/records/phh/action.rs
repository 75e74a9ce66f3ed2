//! One entry of a PHH hand's `actions`, such as `p3 cbr 225`.

use arrayvec::ArrayVec;
use holdem_sdk::Card;

use super::Amount;

/// `None` is a card that the file does not know.
pub(crate) type Cards = ArrayVec<Option<Card>, 5>;

/// An action, and its text without any commentary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub text: String,
    pub act: Act,
}

/// Players are indexes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Act {
    DealHole(usize, Cards),
    DealBoard(Cards),
    Fold(usize),
    CheckOrCall(usize),
    RaiseTo(usize, Amount),
    /// `sm -` shows whatever was dealt, and is held as two unknown cards.
    Show(usize, Cards),
    Muck(usize),
}

/// `Ok(None)` for an entry that is empty or only commentary.
pub(super) fn parse(entry: &str, players: usize) -> Result<Option<Entry>, &'static str> {
    let text = entry.split('#').next().unwrap_or_default().trim();
    let player = |word: &str| {
        let number = word.strip_prefix(['p', 'P']).and_then(|digits| digits.parse::<usize>().ok());
        number
            .filter(|number| (1..=players).contains(number))
            .map(|number| number - 1)
            .ok_or("names no player of this hand")
    };
    let hole =
        |words: &[&str]| cards(words).ok().filter(|cards| cards.len() == 2).ok_or("does not give two cards");
    let words: Vec<&str> = text.split_whitespace().collect();
    let act = match words[..] {
        [] => return Ok(None),
        ["d", "dh", who, ref words @ ..] => Act::DealHole(player(who)?, hole(words)?),
        ["d", "db", ref words @ ..] => Act::DealBoard(cards(words)?),
        [who, "f"] => Act::Fold(player(who)?),
        [who, "cc"] => Act::CheckOrCall(player(who)?),
        [who, "cbr", amount] => {
            let amount = amount.parse::<Amount>().ok().filter(|amount| !amount.is_negative());
            Act::RaiseTo(player(who)?, amount.ok_or("has no amount that can be read")?)
        }
        [who, "sm"] => Act::Muck(player(who)?),
        [who, "sm", "-"] => Act::Show(player(who)?, hole(&["????"])?),
        // A player may show just one card.
        [who, "sm", ref words @ ..] => {
            Act::Show(player(who)?, hole(words).or_else(|_| hole(&[words, &["??"]].concat()))?)
        }
        _ => return Err("is not an action of Texas Hold'em"),
    };
    Ok(Some(Entry { text: text.to_owned(), act }))
}

fn cards(words: &[&str]) -> Result<Cards, &'static str> {
    const PROBLEM: &str = "does not give one to five cards";
    let letters: Vec<char> = words.concat().replace("10", "T").chars().collect();
    let mut cards = Cards::new();
    for pair in letters.chunks(2) {
        let unknown = pair.len() == 2 && pair.contains(&'?');
        let card = if unknown { None } else { Some(String::from_iter(pair).parse().map_err(|_| PROBLEM)?) };
        cards.try_push(card).map_err(|_| PROBLEM)?;
    }
    if cards.is_empty() { Err(PROBLEM) } else { Ok(cards) }
}
