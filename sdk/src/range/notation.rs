//! Reading a range as people type it. The Python and JavaScript kits follow the same rules.

use super::Range;
use crate::{Card, ParseError};

const ACE: usize = 12;
const HANDS_EXPECTED: &str = "part of a range, such as QQ+, AKs, A5s-A2s, KQo:0.5 or AhKh";
const WEIGHT_EXPECTED: &str = "a weight from 0 to 1, such as 0.5, or a percentage, such as 50%";

/// Hands with the same two ranks, which count from 0 for a two.
#[derive(Clone, Copy)]
struct HandClass {
    high: usize,
    low: usize,
    /// `None` for both kinds.
    is_suited: Option<bool>,
}

pub(super) fn parse(text: &str) -> Result<Range, ParseError> {
    let mut range = Range::empty();
    for term in terms(text) {
        let (hands, weight) = term.split_once(':').unwrap_or((&term, "1"));
        let weight = read_weight(weight).ok_or_else(|| ParseError::new(weight, WEIGHT_EXPECTED))?;
        let hands = hands.replace("10", "T").to_ascii_uppercase();
        add(&mut range, hands.as_bytes(), weight).ok_or_else(|| ParseError::new(&term, HANDS_EXPECTED))?;
    }
    Ok(range)
}

/// The terms, without the spaces that may stand around a sign or between the two cards of a hand.
fn terms(text: &str) -> Vec<String> {
    let plain: String = text.chars().filter_map(plain_letter).collect();
    let mut terms: Vec<String> = Vec::new();
    for word in plain.split(' ').filter(|word| !word.is_empty()) {
        match terms.last_mut() {
            Some(last) if word.starts_with(['-', ':', '+', '%']) || is_unfinished(last) => *last += word,
            _ => terms.push(word.to_owned()),
        }
    }
    terms
}

fn plain_letter(letter: char) -> Option<char> {
    match letter {
        '♣' | '♧' => Some('c'),
        '♦' | '♢' => Some('d'),
        '♥' | '♡' | '❤' => Some('h'),
        '♠' | '♤' => Some('s'),
        '–' | '—' | '−' => Some('-'),
        ',' | ';' | '\t' | '\r' | '\n' | '\u{a0}' => Some(' '),
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(letter),
    }
}

fn is_unfinished(term: &str) -> bool {
    match term.as_bytes() {
        [.., b'-' | b':'] => true,
        [_, suit] | [b'1', b'0', suit] => b"cdhsCDHS".contains(suit),
        _ => false,
    }
}

fn read_weight(text: &str) -> Option<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let weight = number.parse::<f64>().ok()? / whole;
    (number.starts_with(|first: char| first.is_ascii_digit() || first == '.') && weight <= 1.0)
        .then_some(weight)
}

/// Gives `weight` to the hands of a term in upper case. `None` if it is not a term.
fn add(range: &mut Range, term: &[u8], weight: f64) -> Option<()> {
    if matches!(term, b"ANY" | b"RANDOM" | b"XX") {
        range.weights.fill(weight);
    } else if let Some(hand) = read_hand(term) {
        range.set(hand, weight);
    } else {
        let (first, last) = read_span(term)?;
        for low in first.low.min(last.low)..=first.low.max(last.low) {
            let high = if first.high == last.high { first.high } else { low + first.gap() };
            HandClass { high, low, ..first }.for_each_hand(|hand| range.set(hand, weight));
        }
    }
    Some(())
}

fn read_hand(term: &[u8]) -> Option<[Card; 2]> {
    let card = |rank, suit: u8| Card::from_letters([rank, suit.to_ascii_lowercase()]);
    let [first_rank, first_suit, second_rank, second_suit] = term.try_into().ok()?;
    Some([card(first_rank, first_suit)?, card(second_rank, second_suit)?]).filter(|hand| hand[0] != hand[1])
}

/// The classes at the two ends of a term. They have the same high card, or the same gap.
fn read_span(term: &[u8]) -> Option<(HandClass, HandClass)> {
    if let Some(dash) = term.iter().position(|&letter| letter == b'-') {
        let (first, last) = (HandClass::read(&term[..dash])?, HandClass::read(&term[dash + 1..])?);
        let has_one_high_card = first.high == last.high && first.gap() > 0 && last.gap() > 0;
        let is_span = first.is_suited == last.is_suited && (has_one_high_card || first.gap() == last.gap());
        return is_span.then_some((first, last));
    }
    let lowest = match term {
        [class @ .., b'+'] => HandClass::read(class)?,
        [high, b'X', kind @ ..] => {
            HandClass::read(&[&[*high, b'2'], kind].concat()).filter(|class| class.gap() > 0)?
        }
        _ => return HandClass::read(term).map(|class| (class, class)),
    };
    let (high, low) = if lowest.gap() == 0 { (ACE, ACE) } else { (lowest.high, lowest.high - 1) };
    Some((lowest, HandClass { high, low, ..lowest }))
}

impl HandClass {
    fn read(letters: &[u8]) -> Option<Self> {
        let (&ranks, kind) = letters.split_first_chunk()?;
        let [first, second] = ranks.map(|rank| Some(Card::from_letters([rank, b'c'])?.rank() as usize));
        let (high, low) = (first?.max(second?), first?.min(second?));
        let is_suited = match kind {
            b"" => None,
            b"S" | b"O" if high > low => Some(kind == b"S"),
            _ => return None,
        };
        Some(Self { high, low, is_suited })
    }

    fn gap(self) -> usize {
        self.high - self.low
    }

    fn for_each_hand(self, mut visit: impl FnMut([Card; 2])) {
        let by_rank = Card::ALL.as_chunks::<4>().0;
        for high in by_rank[self.high] {
            for low in by_rank[self.low] {
                if self.is_suited.is_none_or(|is_suited| is_suited == (high.suit() == low.suit())) {
                    visit([high, low]);
                }
            }
        }
    }
}
