//! Hand strength and equity, worked out for a bot. An answer depends on its query alone.

use std::ops::RangeInclusive;

use holdem_sdk::{Card, CardSet, Rng, equity};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;

const MAX_QUERY_BYTES: usize = 1 << 10;
const MAX_SAMPLES: u64 = 1_000_000;
/// Prices that keep a query about as slow for its fuel as compiled code is.
const QUERY_FUEL: u64 = 20_000;
const SAMPLED_HAND_FUEL: u64 = 200;

/// A query that has been read, so that it can be paid for before it is answered.
pub(super) enum HandEvalQuery {
    Strength(CardSet),
    Equity {
        hole: [Card; 2],
        board: Vec<Card>,
        opponents: u64,
        samples: u64,
        seed: u64,
    },
    /// With the reason, in our own words: a parser's could change between builds.
    Unanswerable(String),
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
        && serde_json::from_slice(line).is_ok_and(|keys: Keys| keys.query.is_some() && keys.action.is_none())
}

impl HandEvalQuery {
    pub fn read(line: &[u8]) -> Self {
        Self::try_read(line).unwrap_or_else(Self::Unanswerable)
    }

    pub fn fuel(&self) -> u64 {
        match self {
            HandEvalQuery::Equity { opponents, samples, .. } => {
                QUERY_FUEL + samples * (opponents + 1) * SAMPLED_HAND_FUEL
            }
            _ => QUERY_FUEL,
        }
    }

    /// One line, without its newline.
    pub fn answer(self) -> String {
        let body = match self {
            HandEvalQuery::Strength(cards) => {
                let strength = holdem_sdk::Strength::of(cards);
                AnswerBody::Strength { strength: strength.value(), category: strength.category().to_string() }
            }
            HandEvalQuery::Equity { hole, board, opponents, samples, seed } => {
                match equity::sampled(
                    hole,
                    &board,
                    opponents as usize,
                    samples as u32,
                    &mut Rng::new(seed.into()),
                ) {
                    Ok(equity) => {
                        AnswerBody::Equity { equity: equity.share(), win: equity.win(), tie: equity.tie() }
                    }
                    Err(cause) => AnswerBody::Error { error: cause.to_string() },
                }
            }
            HandEvalQuery::Unanswerable(error) => AnswerBody::Error { error },
        };
        serde_json::to_string(&Answer { body }).expect("an answer is plain data")
    }

    fn try_read(line: &[u8]) -> Result<Self, String> {
        if line.len() > MAX_QUERY_BYTES {
            return Err("a query may be at most 1 KiB long".to_owned());
        }
        let query: Value = serde_json::from_slice(line).map_err(|_| "a query must be valid JSON")?;
        match query["query"].as_str() {
            Some("strength") => Ok(Self::Strength(cards(&query, "cards", 1..=7)?.iter().collect())),
            Some("equity") => Ok(Self::Equity {
                hole: cards(&query, "hole", 2..=2)?.try_into().expect("there are two"),
                board: cards(&query, "board", 0..=5)?,
                opponents: number(&query, "opponents", 1..=9, 1)?,
                samples: number(&query, "samples", 1..=MAX_SAMPLES, 1_000)?,
                seed: number(&query, "seed", 0..=u64::MAX, 0)?,
            }),
            _ => Err("the queries are equity and strength".to_owned()),
        }
    }
}

fn cards(query: &Value, key: &str, count: RangeInclusive<usize>) -> Result<Vec<Card>, String> {
    let expected = || match (count.start(), count.end()) {
        (least, most) if least == most => format!("{key} must be a list of {most} cards, written like As"),
        (least, most) => format!("{key} must be a list of {least} to {most} cards, written like As"),
    };
    let items = if query[key].is_null() { &[][..] } else { query[key].as_array().ok_or_else(expected)? };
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
    use holdem_sdk::{parse_cards, strength};

    use super::*;

    fn answer(query: &str) -> Value {
        serde_json::from_str(&HandEvalQuery::read(query.as_bytes()).answer()).unwrap()
    }

    #[test]
    fn answers_are_the_sdks() {
        let cards = parse_cards("As Kd Ah 7c 2d").unwrap();
        assert_eq!(
            HandEvalQuery::read(br#"{"query":"strength","cards":["As","Kd","Ah","7c","2d"]}"#).answer(),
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
