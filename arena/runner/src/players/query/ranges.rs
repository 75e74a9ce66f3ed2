//! The queries about ranges and about many hands. Each step is paid for before it is taken.

use std::iter::once;
use std::ops::RangeInclusive;

use holdem_sdk::equity::{Equity, EquityError, Matchup};
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Card, Range, Rng, Strength};
use serde_json::Value;

use super::{AnswerBody, MAX_SAMPLES, Pay, QUERY_FUEL, Unanswered, cards_in, number};

pub(super) const NAMES: [&str; 4] = ["hand_equities", "range_equity", "range_weights", "strengths"];

// Each is set by the time that its step takes. Stored runs pay them again, so they may not change.
const QUERY_BYTE_FUEL: u64 = 100;
const LIST_FUEL: u64 = 500;
const RANGE_FUEL: u64 = 50_000;
const RANGE_TEXT_BYTE_FUEL: u64 = 600;
const COUNTED_HAND_FUEL: u64 = 50;
const SAMPLED_HAND_FUEL: u64 = 300;
const COLLIDED_HAND_FUEL: u64 = 120;
const ANSWER_NUMBER_FUEL: u64 = 150;
/// Collisions are paid for this many at a time, since paying takes time too.
const COLLISION_BATCH: u64 = 16;

pub(super) fn answer(line: &[u8], pay: Pay<'_>) -> Result<AnswerBody, Unanswered> {
    let count = |bracket| line.iter().filter(|&&byte| byte == bracket).count() as u64;
    pay(QUERY_FUEL + QUERY_BYTE_FUEL * line.len() as u64 + LIST_FUEL * count(b'['))?;
    // No query needs them, and they would take a hundred times their length in memory.
    if count(b'{') > 1 {
        return Err("a query may not have an object inside it".into());
    }
    let query: Value = serde_json::from_slice(line).map_err(|_| "a query must be valid JSON")?;
    match query["query"].as_str() {
        Some("hand_equities") => hand_equities(&query, pay),
        Some("range_equity") => range_equity(&query, pay),
        Some("range_weights") => {
            pay(ANSWER_NUMBER_FUEL * Range::HANDS.len() as u64)?;
            Ok(AnswerBody::Weights { weights: range(&query["range"], pay)?.weights().to_vec() })
        }
        Some("strengths") => strengths(&query, pay),
        _ => Err("a query must be an object".into()),
    }
}

fn range_equity(query: &Value, pay: Pay<'_>) -> Result<AnswerBody, Unanswered> {
    let dealing = Dealing::read(query)?;
    let ranges = ranges(query, "ranges", 2..=MAX_PLAYERS, pay)?;
    let equity = dealing.equity(&Vec::from_iter(&ranges), pay)?.map_err(Unanswered::because)?;
    Ok(AnswerBody::RangeEquity {
        equity: equity.share(),
        win: equity.win(),
        tie: equity.tie(),
        stderr: equity.standard_error(),
        exact: equity.is_exact(),
    })
}

fn hand_equities(query: &Value, pay: Pay<'_>) -> Result<AnswerBody, Unanswered> {
    let dealing = Dealing::read(query)?;
    let opponents = ranges(query, "opponents", 1..=MAX_PLAYERS - 1, pay)?;
    if let Some(index) = opponents.iter().position(|range| range.hands().next().is_none()) {
        return Err(Unanswered::because(EquityError::EmptyRange(index + 1)));
    }
    let share_of = |hand: [Card; 2]| {
        let own = Range::from(hand);
        Ok(dealing
            .equity(&Vec::from_iter(once(&own).chain(&opponents)), pay)?
            .ok()
            .map(|found| found.share()))
    };
    let equities = hands(query)?.into_iter().map(share_of).collect::<Result<_, Unanswered>>()?;
    Ok(AnswerBody::Equities { equities })
}

fn strengths(query: &Value, pay: Pay<'_>) -> Result<AnswerBody, Unanswered> {
    let board = cards_in(&query["board"], "board", 0..=5)?;
    let hands = hands(query)?;
    pay(ANSWER_NUMBER_FUEL * hands.len() as u64)?;
    let strengths = holdem_sdk::strengths(&hands, &board).into_iter();
    Ok(AnswerBody::Strengths { strengths: strengths.map(|found| found.map_or(0, Strength::value)).collect() })
}

/// How a query wants the rest of the cards dealt.
struct Dealing {
    board: Vec<Card>,
    samples: u32,
    seed: u64,
}

impl Dealing {
    fn read(query: &Value) -> Result<Self, String> {
        Ok(Self {
            board: cards_in(&query["board"], "board", 0..=5)?,
            samples: number(query, "samples", 1..=MAX_SAMPLES, 1_000)? as u32,
            seed: number(query, "seed", 0..=u64::MAX, 0)?,
        })
    }

    /// The first range's [`Matchup::equity`], if it is paid for.
    fn equity(&self, ranges: &[&Range], pay: Pay<'_>) -> Result<Result<Equity, EquityError>, Unanswered> {
        let players = ranges.len() as u64;
        pay(RANGE_FUEL * players)?;
        let equities = match Matchup::new(ranges, &self.board) {
            Err(cause) => Err(cause),
            Ok(matchup) if matchup.is_exact_within(self.samples) => {
                pay(COUNTED_HAND_FUEL * players * matchup.possible_deals())?;
                matchup.exact()
            }
            Ok(matchup) => self.sampled(&matchup, players, pay)?,
        };
        Ok(equities.map(|equities| equities[0]))
    }

    fn sampled(
        &self,
        matchup: &Matchup,
        players: u64,
        pay: Pay<'_>,
    ) -> Result<Result<Vec<Equity>, EquityError>, Unanswered> {
        pay(SAMPLED_HAND_FUEL * players * u64::from(self.samples))?;
        let mut collisions = 0_u64;
        let mut payment = Ok(());
        let equities = matchup.sampled_while(self.samples, &mut Rng::new(self.seed.into()), || {
            if collisions.is_multiple_of(COLLISION_BATCH) {
                payment = pay(COLLIDED_HAND_FUEL * players * COLLISION_BATCH);
            }
            collisions += 1;
            payment.is_ok()
        });
        payment.map(|()| equities)
    }
}

fn ranges(
    query: &Value,
    key: &str,
    count: RangeInclusive<usize>,
    pay: Pay<'_>,
) -> Result<Vec<Range>, Unanswered> {
    let items = query[key].as_array().filter(|items| count.contains(&items.len()));
    let expected = || format!("{key} must be a list of {} to {} ranges", count.start(), count.end());
    items.ok_or_else(expected)?.iter().map(|item| range(item, pay)).collect()
}

fn range(value: &Value, pay: Pay<'_>) -> Result<Range, Unanswered> {
    match value {
        Value::String(text) => {
            pay(RANGE_TEXT_BYTE_FUEL * text.len() as u64)?;
            text.parse().map_err(Unanswered::because)
        }
        Value::Array(items) if items.first().is_some_and(Value::is_string) => Ok(hand(value)?.into()),
        Value::Array(items) => {
            Range::from_weights(items.iter().map(|item| item.as_f64().unwrap_or(f64::NAN)))
                .map_err(Unanswered::because)
        }
        _ => {
            Err("a range must be text such as QQ+,AKs, a list of 2 cards, or a list of 1,326 weights".into())
        }
    }
}

fn hands(query: &Value) -> Result<Vec<[Card; 2]>, String> {
    match &query["hands"] {
        Value::Null => Ok(Range::HANDS.to_vec()),
        Value::Array(hands) if hands.len() <= Range::HANDS.len() => hands.iter().map(hand).collect(),
        _ => Err("hands must be a list of at most 1,326 hands".into()),
    }
}

fn hand(value: &Value) -> Result<[Card; 2], String> {
    Ok(cards_in(value, "a hand", 2..=2)?.try_into().expect("there are two"))
}
