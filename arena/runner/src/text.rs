//! Keeping other people's text harmless, and helping with their slips.

use std::borrow::Cow;
use std::path::Path;

pub use holdem_engine::text::{grouped, is_printable};
use holdem_sdk::host::Level;
use holdem_sdk::{Betting, Card, Chips};

/// `text` on one line, with escapes such as `\u{1b}` for all that is not printable.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(is_printable) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_printable(letter) { safe.push(letter) } else { safe.extend(letter.escape_default()) }
    }
    safe.into()
}

/// The start of a text that may be very long, for a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    cut(text, 120)
}

pub fn cut(text: &str, max_chars: usize) -> Cow<'_, str> {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// Only the letters and digits, in lower case, so that `No Limit` meets `no-limit`.
pub fn letters_and_digits(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A kind of betting by its name, whatever the case and punctuation.
pub fn parse_betting(text: &str) -> Option<Betting> {
    let is_named = |betting: &Betting| letters_and_digits(betting.as_str()) == letters_and_digits(text);
    Betting::ALL.iter().copied().find(is_named)
}

/// A short form of `name` that is safe as part of a file name.
pub fn slug(name: &str) -> String {
    let words: Vec<String> =
        name.split([' ', '-', '_']).map(letters_and_digits).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(40).collect()
}

/// A path as an argument that cannot be taken for a flag.
pub fn path_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into_owned() }
}

/// Quoted for the user's shell, if it needs that.
pub fn shell_word(word: &str) -> String {
    crate::platform::quote(&printable(word))
}

/// What to tell someone who typed `word` where one of `known` belongs.
pub fn suggest(word: &str, known: &[&str]) -> String {
    let word = letters_and_digits(&excerpt(word));
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &letters_and_digits(candidate));
    let edits = |candidate: &str| strsim::damerau_levenshtein(&word, &letters_and_digits(candidate));
    let mistyped = known
        .iter()
        .min_by_key(|candidate| edits(candidate))
        .filter(|nearest| edits(nearest) * 3 <= word.len());
    let alike = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|nearest| likeness(nearest) > 0.8);
    match mistyped.or(alike) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.len() > 20 => format!("use one of {}, ...", known[..20].join(", ")),
        None => format!("use one of {}", known.join(", ")),
    }
}

pub fn cards_text(cards: &[Card], separator: &str) -> String {
    cards.iter().map(|card| card.as_str()).collect::<Vec<_>>().join(separator)
}

/// Such as `blinds 10/20, ante 5`, with each amount as `written`.
pub fn level_text(level: &Level, written: impl Fn(Chips) -> String) -> String {
    let antes = [("ante", level.ante), ("big blind ante", level.big_blind_ante)];
    let antes = antes.into_iter().filter(|&(_, chips)| chips > Chips::ZERO);
    let blinds = format!("blinds {}/{}", written(level.small_blind), written(level.big_blind));
    antes.fold(blinds, |text, (name, chips)| format!("{text}, {name} {}", written(chips)))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Rounds up to two significant figures.
pub fn roughly(number: u64) -> u64 {
    let step = 10_u64.pow(number.max(1).ilog10().saturating_sub(1));
    number.div_ceil(step).saturating_mul(step)
}

/// `1 game` or `2,000 games`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_escapes() {
        assert_eq!(printable("Åse\u{1b}[2J\n\u{202e}\u{9b}"), "Åse\\u{1b}[2J\\n\\u{202e}\\u{9b}");
    }

    #[test]
    fn a_slug_cannot_leave_its_folder() {
        assert_eq!(slug("../Åse's bot_2/.."), "åses-bot-2");
    }

    #[test]
    fn a_slip_gets_the_nearest_word_and_a_stranger_gets_the_list() {
        let known = ["seats", "stack", "seed", "hands_per_game", "hands_per_level"];
        for (word, nearest) in
            [("stakc", "stack"), ("Seats", "seats"), ("sead", "seed"), ("hands-per-lvl", "hands_per_level")]
        {
            assert_eq!(suggest(word, &known), format!("did you mean `{nearest}`?"));
        }
        assert!(suggest("colour", &known).starts_with("use one of seats, stack"));
    }

    #[test]
    fn counts_read_as_english() {
        assert_eq!(
            [0_u32, 1, 999, 1_234_567].map(|n| counted(n, "hand")),
            ["0 hands", "1 hand", "999 hands", "1,234,567 hands"]
        );
    }
}
