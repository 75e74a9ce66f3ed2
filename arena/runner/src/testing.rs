//! What the unit tests share.

use holdem_sdk::Rng;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, so that a failure repeats. `FUZZ=100` tries 100 times as many.
pub(crate) fn seeded(cases: u32) -> Config {
    let factor = std::env::var("FUZZ").map_or(1, |factor| factor.parse().expect("FUZZ is a whole number"));
    Config {
        cases: cases * factor,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// One of `samples` after a few edits, of the kinds that reach a parser's edge cases.
pub(crate) fn mutations_of(samples: Vec<String>) -> impl Strategy<Value = String> {
    const PIECES: [&str; 30] = [
        "",
        "0",
        "1",
        "2",
        "10",
        "-",
        "+",
        ".",
        ".5",
        "e17",
        "e-30",
        "inf",
        "nan",
        "?",
        "??",
        "é",
        "♥",
        " ",
        "/",
        "#",
        "\"",
        "[",
        ",",
        "999999999999999",
        "18446744073709551616",
        "0.000000001",
        "p1",
        "sm",
        "cc",
        "As",
    ];
    any::<u128>().prop_map(move |seed| {
        let mut rng = Rng::new(seed);
        let mut below = |bound: usize| rng.below(bound as u64) as usize;
        // Whole words and numbers are swapped, so that most results are still worth parsing.
        let mut tokens: Vec<String> = Vec::new();
        for letter in samples[below(samples.len())].chars() {
            match tokens.last_mut() {
                Some(last) if letter.is_alphanumeric() && last.ends_with(char::is_alphanumeric) => {
                    last.push(letter)
                }
                _ => tokens.push(letter.into()),
            }
        }
        let words: Vec<usize> =
            (0..tokens.len()).filter(|&index| tokens[index].contains(char::is_numeric)).collect();
        for _ in 0..=below(3) {
            let at = if words.is_empty() || below(4) == 0 {
                below(tokens.len())
            } else {
                words[below(words.len())]
            };
            let piece = if words.is_empty() || below(2) == 0 {
                PIECES[below(PIECES.len())].to_owned()
            } else {
                tokens[words[below(words.len())]].clone()
            };
            let kept = below(tokens[at].chars().count() + 1) * below(2);
            tokens[at] = tokens[at].chars().take(kept).chain(piece.chars()).collect();
        }
        tokens.concat()
    })
}

/// The SDK's parsers are fuzzed here, where their output is used.
mod parsers {
    use holdem_sdk::host::{actions_text, parse_actions, parse_reply};
    use holdem_sdk::{Action, HandId, parse_cards};

    use super::*;
    use crate::event::Event;
    use crate::text::cards_text;

    fn near(samples: &[&str]) -> impl Strategy<Value = String> + use<> {
        mutations_of(samples.iter().map(|&sample| sample.to_owned()).collect())
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn cards_that_parse_read_back(text in near(&["AhKd", "10♥ 9 s, 2c", "[Ts 7d]"])) {
            if let Ok(cards) = parse_cards(&text) {
                prop_assert_eq!(parse_cards(&cards_text(&cards, "")), Ok(cards));
            }
        }

        #[test]
        fn actions_that_parse_read_back(text in near(&["3r60 1c 2c/1x 2r100 3f 1c/1x 2x/1x 2x", "10f 1r5", "2c"])) {
            if let Ok(moves) = parse_actions(&text, 10) {
                prop_assert_eq!(parse_actions(&actions_text(&moves), 10), Ok(moves));
            }
        }

        #[test]
        fn hand_ids_that_parse_read_back(text in near(&["g3t2h41", "G1T1H1 "])) {
            if let Ok(id) = text.parse::<HandId>() {
                prop_assert!(id.to_string().parse() == Ok(id) && id.game().min(id.table()).min(id.round()) > 0);
            }
        }

        #[test]
        fn a_reply_raises_only_to_the_number_that_it_gives(text in near(&[r#"{"action":"raise","to":200}"#, r#"{"to":2.5e2,"action":"bet"}"#])) {
            if let Ok(Action::RaiseTo(total)) = parse_reply(text.as_bytes()) {
                prop_assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["to"].as_f64(), Some(total.as_f64()));
            }
        }

        #[test]
        fn an_event_is_sound_or_refused_in_one_line(text in near(&["seats = 6\nseed = 7\npayouts = [5, 2.5]\nlevels = [{ small_blind = 1, big_blind = 2, ante = 1 }]\n[[entrants]]\nbot = 'call'\ncopies = 3\nstack = 90"])) {
            match Event::from_toml(&text) {
                Ok(event) => prop_assert!((2..=9).contains(&event.config().seats()) && event.entrants().len() >= 2),
                Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
            }
        }
    }
}
