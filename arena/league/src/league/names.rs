//! What people type into a league: names, which may be spelt in many ways, and short remarks.

use caseless::Caseless;
use holdem_runner::error::{Error, Result};
use holdem_runner::event::name_problem;
use holdem_runner::text::{excerpt, is_printable};
use unicode_normalization::UnicodeNormalization;

const MAX_REMARK_CHARS: usize = 1_000;

/// A bot's or an author's name as it is kept: composed, and with single spaces.
pub(super) fn tidied(role: &str, typed: &str) -> Result<String> {
    let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    match name_problem(&name).or_else(|| key(&name).is_empty().then_some("has no visible characters")) {
        Some(problem) => Err(Error::input(format_args!("the {role} \"{}\" {problem}", excerpt(typed)))),
        None => Ok(name),
    }
}

/// Equal for names that differ only by case, spacing, Unicode form or marks that cannot be seen.
pub(super) fn key(name: &str) -> String {
    let is_blank = |letter: char| {
        let joins = matches!(letter, '\u{34f}' | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}');
        let varies = matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}');
        let fills = matches!(letter, '\u{115f}' | '\u{1160}' | '\u{2800}');
        letter.is_whitespace() || joins || varies || fills
    };
    // Unicode's compatibility caseless match.
    name.nfd()
        .default_case_fold()
        .nfkd()
        .default_case_fold()
        .nfkd()
        .filter(|&letter| !is_blank(letter))
        .collect()
}

/// Trims and validates a reason or a beacon.
pub(super) fn remark<'a>(role: &str, typed: &'a str) -> Result<&'a str> {
    let text = typed.trim();
    if (1..=MAX_REMARK_CHARS).contains(&text.chars().count()) && text.chars().all(is_printable) {
        return Ok(text);
    }
    Err(Error::input(format_args!("a {role} must be 1 to 1,000 printable characters, on one line")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_a_key() {
        for other in ["ÅSES  STRASSE", "A\u{30a}sesStraße", "Åｓｅｓ\u{a0}stra\u{200d}sse\u{3164}"] {
            assert_eq!(key(other), key("Åses Straße"), "{other}");
        }
        assert_ne!(key("Ases Straße"), key("Åses Straße"));
    }

    #[test]
    fn a_name_is_tidied_and_must_be_visible() {
        assert_eq!(tidied("name", " A\u{30a}se \t bot ").unwrap(), "Åse bot");
        assert!(["\u{3164}", " =1+1", "a|b", "a\u{1b}[2J"].iter().all(|name| tidied("name", name).is_err()));
    }
}
