//! Hand strength and equity, worked out for a bot. An answer depends on its query alone.

mod equity;
mod ranges;

use std::ops::RangeInclusive;

use holdem_sdk::Card;
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;

use crate::event::QUERY_VERSION;
use equity::EquityQuery;

/// Room for ten ranges of weights with all their digits.
pub(super) const MAX_RANGE_QUERY_BYTES: usize = 512 << 10;
const MAX_PLAIN_QUERY_BYTES: usize = 1 << 10;
const MAX_SAMPLES: u64 = 1_000_000;
/// Prices that keep a query about as slow for its fuel as compiled code is.
const QUERY_FUEL: u64 = 20_000;

/// The answer to a bot that has no use for `hand_end`.
#[cfg(feature = "sandbox")]
pub(super) const SKIPPING_HAND_END: &str = r#"{"type":"answer","skip_hand_end":true}"#;

/// Takes fuel for work that is about to be done.
type Pay<'a> = &'a mut dyn FnMut(u64) -> Result<(), Unanswered>;

enum Unanswered {
    /// With the reason, in our own words: a parser's could change between builds.
    Invalid(String),
    Unpaid,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "answer")]
struct Answer {
    #[serde(flatten)]
    body: AnswerBody,
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnswerBody {
    Strength { strength: u32, category: String },
    Equity { equity: f64, win: f64, tie: f64 },
    RangeEquity { equity: f64, win: f64, tie: f64, stderr: f64, exact: bool },
    Equities { equities: Vec<Option<f64>> },
    Strengths { strengths: Vec<u32> },
    Weights { weights: Vec<f64> },
    SkipHandEnd { skip_hand_end: bool },
    Error { error: String },
}

/// Whether a line is an object with a `query` and no `action`.
pub(super) fn is_query(line: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        query: Option<IgnoredAny>,
        action: Option<IgnoredAny>,
    }
    // No reply has a q in it, so most lines are parsed only once.
    line.contains(&b'q')
        && (EquityQuery::as_kits_write_it(line).is_some()
            || serde_json::from_slice(line)
                .is_ok_and(|keys: Keys| keys.query.is_some() && keys.action.is_none()))
}

/// Whether a line is one of the queries that may be long.
pub(super) fn is_range_query(line: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Name {
        query: String,
    }
    line.len() <= MAX_RANGE_QUERY_BYTES
        && serde_json::from_slice(line).is_ok_and(|name: Name| ranges::NAMES.contains(&&*name.query))
}

/// The answer, as one line without its newline. `pay` is given the fuel for each step before it is taken,
/// and its error stops the work.
pub(super) fn answer<E>(line: &[u8], pay: impl FnMut(u64) -> Result<(), E>) -> Result<String, E> {
    answer_in_version(QUERY_VERSION, line, pay)
}

/// [`answer`], as an arena with that [`QUERY_VERSION`] gave it.
pub(super) fn answer_in_version<E>(
    version: u32,
    line: &[u8],
    mut pay: impl FnMut(u64) -> Result<(), E>,
) -> Result<String, E> {
    let mut payment = Ok(());
    let pay = &mut |fuel| {
        payment = pay(fuel);
        if payment.is_ok() { Ok(()) } else { Err(Unanswered::Unpaid) }
    };
    let body = match EquityQuery::as_kits_write_it(line).filter(|_| version >= 2) {
        Some(query) => pay(QUERY_FUEL).and_then(|()| query.answer(pay)),
        None if is_range_query(line) => ranges::answer(line, pay),
        None => answer_plain(version, line, pay),
    };
    payment?;
    let body = body.unwrap_or_else(|unanswered| match unanswered {
        Unanswered::Invalid(error) => AnswerBody::Error { error },
        Unanswered::Unpaid => unreachable!("the payment's own error is returned"),
    });
    Ok(serde_json::to_string(&Answer { body }).expect("an answer is plain data"))
}

fn answer_plain(version: u32, line: &[u8], pay: Pay<'_>) -> Result<AnswerBody, Unanswered> {
    pay(QUERY_FUEL)?;
    if line.len() > MAX_PLAIN_QUERY_BYTES {
        return Err("a query may be at most 1 KiB long".into());
    }
    let query: Value = serde_json::from_slice(line).map_err(|_| "a query must be valid JSON")?;
    match query["query"].as_str() {
        Some("strength") => {
            let strength = holdem_sdk::strength(&cards_in(&query["cards"], "cards", 1..=7)?);
            Ok(AnswerBody::Strength { strength: strength.value(), category: strength.category().to_string() })
        }
        Some("equity") => EquityQuery::of(&query, version)?.answer(pay),
        Some("skip_hand_end") if version >= 2 => Ok(AnswerBody::SkipHandEnd { skip_hand_end: true }),
        _ => {
            Err("the queries are equity, strength, range_equity, hand_equities, range_weights and strengths"
                .into())
        }
    }
}

impl Unanswered {
    fn because(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }
}

impl<T: Into<String>> From<T> for Unanswered {
    fn from(reason: T) -> Self {
        Self::Invalid(reason.into())
    }
}

fn cards_in(value: &Value, key: &str, count: RangeInclusive<usize>) -> Result<Vec<Card>, String> {
    let expected = || match (count.start(), count.end()) {
        (least, most) if least == most => format!("{key} must be a list of {most} cards, written like As"),
        (least, most) => format!("{key} must be a list of {least} to {most} cards, written like As"),
    };
    let items = if value.is_null() { &[][..] } else { value.as_array().ok_or_else(expected)? };
    let cards: Option<Vec<Card>> = items.iter().map(|item| item.as_str()?.parse().ok()).collect();
    let cards = cards.filter(|cards| count.contains(&cards.len())).ok_or_else(expected)?;
    match (1..cards.len()).find(|&index| cards[..index].contains(&cards[index])) {
        Some(index) => Err(format!("{} is given twice", cards[index])),
        None => Ok(cards),
    }
}

fn number(query: &Value, key: &str, range: RangeInclusive<u64>, default: u64) -> Result<u64, String> {
    let value = &query[key];
    let whole_float =
        || value.as_f64().filter(|&float| float as u64 as f64 == float).map(|float| float as u64);
    let number = if value.is_null() { Some(default) } else { value.as_u64().or_else(whole_float) };
    number
        .filter(|number| range.contains(number))
        .ok_or_else(|| format!("{key} must be a whole number from {} to {}", range.start(), range.end()))
}

#[cfg(test)]
mod tests {
    use holdem_sdk::{Rng, equity, parse_cards, strength};

    use super::*;

    /// The answer and its price, or nothing if that is more than `fuel`.
    fn priced(query: &str, fuel: u64) -> Option<(String, u64)> {
        let mut left = fuel;
        let answer = super::answer(query.as_bytes(), |price| {
            left.checked_sub(price).map(|rest| left = rest).ok_or(())
        });
        Some((answer.ok()?, fuel - left))
    }

    fn answer(query: &str) -> Value {
        serde_json::from_str(&priced(query, u64::MAX).unwrap().0).unwrap()
    }

    #[test]
    fn answers_are_the_sdks() {
        let cards = parse_cards("As Kd Ah 7c 2d").unwrap();
        assert_eq!(
            priced(r#"{"query":"strength","cards":["As","Kd","Ah","7c","2d"]}"#, QUERY_FUEL).unwrap().0,
            format!(r#"{{"type":"answer","strength":{},"category":"pair"}}"#, strength(&cards).value())
        );
        let expected = equity::sampled([cards[0], cards[1]], &cards[2..], 2, 500, &mut Rng::new(9)).unwrap();
        let found = answer(
            r#"{"query":"equity","hole":["As","Kd"],"board":["Ah","7c","2d"],"opponents":2,"samples":500.0,"seed":9}"#,
        );
        assert_eq!(
            [&found["equity"], &found["win"], &found["tie"]],
            [expected.share(), expected.win(), expected.tie()].each_ref()
        );
    }

    #[test]
    fn a_range_is_text_or_cards_or_weights() {
        let weights = &answer(r#"{"query":"range_weights","range":"QQ+,AKs:0.5"}"#)["weights"];
        let ask = |own: &str, other: &str| {
            answer(&format!(r#"{{"query":"range_equity","ranges":[{own},{other}],"seed":3}}"#))
        };
        let found = ask(r#"["Jh","Th"]"#, &weights.to_string());
        assert_eq!(found, ask(r#""JhTh""#, r#""QQ+,AKs:0.5""#));
        let ranges = ["JhTh", "QQ+,AKs:0.5"].map(|text| text.parse::<holdem_sdk::Range>().unwrap());
        let expected = equity::Matchup::new(&ranges, &[]).unwrap().equity(1_000, &mut Rng::new(3)).unwrap();
        assert_eq!((&found["equity"], &found["exact"]), (&expected[0].share().into(), &false.into()));
    }

    #[test]
    fn each_of_many_hands_has_the_equity_that_it_has_alone() {
        let rest = r#""board":["2c","7d","Kh"],"samples":50,"seed":4"#;
        let alone = |hand| {
            answer(&format!(r#"{{"query":"range_equity","ranges":["{hand}","AA"],{rest}}}"#))["equity"].take()
        };
        let hands = r#"[["7h","8h"],["Kh","Kd"],["As","Ks"]]"#;
        let found =
            answer(&format!(r#"{{"query":"hand_equities","hands":{hands},"opponents":["AA"],{rest}}}"#));
        assert_eq!(found["equities"], serde_json::json!([alone("7h8h"), null, alone("AsKs")]));
        assert!(found["equities"][0].is_f64());
    }

    /// Stored runs are rerun with these answers.
    #[test]
    fn neither_sampler_ever_changes() {
        let share = |sampler| {
            let question =
                r#""hole":["Jc","Td"],"board":["9s","8h","2d"],"opponents":3,"samples":500,"seed":1"#;
            answer(&format!(r#"{{"query":"equity",{question},"sampler":{sampler}}}"#))["equity"].take()
        };
        assert_eq!([share(1), share(2)], [0.3746666666666667, 0.39]);
    }

    /// Stored runs are rerun at these prices.
    #[test]
    fn prices_never_change() {
        for (query, price) in [
            (r#"{"query":"equity","hole":["As","Kd"],"opponents":2}"#, 620_000),
            (r#"{"query":"equity","hole":["As","Kd"],"board":["As"]}"#, 420_000),
            (r#"{"query":"equity","hole":["As","Kd"],"opponents":2,"sampler":2}"#, 170_000),
            (r#"{"query":"equity","hole":["As"]}"#, 20_000),
            (r#"{"query":"skip_hand_end"}"#, 20_000),
            (r#"{"query":"strengths"}"#, 20_000 + 21 * 100 + 1_326 * 150),
            (r#"{"query":"range_weights","range":"QQ+"}"#, 20_000 + 39 * 100 + 3 * 600 + 1_326 * 150),
            (r#"{"query":"range_equity","ranges":["AsKd","QQ+"]}"#, 129_500 + 1_000 * 2 * 300),
            (
                r#"{"query":"range_equity","ranges":["AsKd","QQ+"],"board":["2c","3c","4c","9d"]}"#,
                133_000 + 12 * 44 * 2 * 50,
            ),
            (
                r#"{"query":"range_equity","ranges":["AA","AA","AA"]}"#,
                179_100 + 1_000 * 3 * 300 + 50_000 * 3 * 120,
            ),
        ] {
            assert_eq!(priced(query, u64::MAX).unwrap().1, price, "{query}");
            assert_eq!(priced(query, price - 1), None);
        }
    }

    #[test]
    fn a_bad_query_is_told_why() {
        for (query, cause) in [
            (r#"{"query":"luck"}"#, "the queries are"),
            (r#"{"query":"strength","cards":["As","As"]}"#, "As is given twice"),
            (r#"{"query":"strength"}"#, "cards must be a list of 1 to 7 cards"),
            (r#"{"query":"equity","hole":["As","Xx"]}"#, "hole must be a list of 2 cards"),
            (r#"{"query":"equity","hole":["As","Kd"],"board":["As"]}"#, "As is given twice"),
            (r#"{"query":"equity","hole":["As","Kd"],"opponents":10}"#, "opponents must be"),
            (r#"{"query":"equity","hole":["As","Kd"],"samples":1e18}"#, "samples must be"),
            (r#"{"query":"equity","hole":["As","Kd"],"seed":-1}"#, "seed must be"),
            (r#"{"query":"equity","hole":["As","Kd"],"sampler":3}"#, "sampler must be"),
            (r#"{"query":"range_equity","ranges":["AA"]}"#, "ranges must be a list of 2 to 10"),
            (r#"{"query":"range_equity","ranges":["AA","AKz"]}"#, r#""AKz" is not part of a range"#),
            (r#"{"query":"range_equity","ranges":["AA",[1,2]]}"#, "1,326 weights, not 2"),
            (r#"{"query":"range_equity","ranges":["AA",7]}"#, "a range must be text"),
            (r#"{"query":"range_equity","ranges":[["As","As"],"KK"]}"#, "As is given twice"),
            (r#"{"query":"range_equity","ranges":["AA","AA","AA"]}"#, "need the same cards"),
            (r#"{"query":"hand_equities","opponents":["AA",""]}"#, "range 2 has no hands"),
            (r#"{"query":"range_weights","range":"AA:2"}"#, "not a weight"),
            (r#"{"query":"strengths","hands":[["As"]]}"#, "a hand must be a list of 2 cards"),
            (r#"{"query":"strengths","hands":[{}]}"#, "an object inside it"),
            ("[", "valid JSON"),
            (&" ".repeat(2_000), "at most 1 KiB"),
        ] {
            assert!(answer(query)["error"].as_str().unwrap().contains(cause), "{query}");
        }
    }

    #[test]
    fn a_reply_that_mentions_a_query_is_a_reply() {
        assert!(is_query(br#"{ "cards": [], "query": "strength" }"#));
        assert!(!is_query(br#"{"action":"call","query":"why?"}"#) && !is_query(br#"{"query":"#));
    }
}
