//! The `equity` query, which many bots ask at every decision.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use holdem_sdk::host::card_of;
use holdem_sdk::{Card, Rng, equity};
use serde_json::Value;

use super::{AnswerBody, MAX_SAMPLES, Pay, Unanswered, cards_in, number};

/// For each hand of each sample, with sampler 1 and with sampler 2.
const SAMPLED_HAND_FUEL: [u64; 2] = [200, 50];
const OPPONENTS: RangeInclusive<u64> = 1..=9;
const SAMPLES: RangeInclusive<u64> = 1..=MAX_SAMPLES;

#[derive(Debug, PartialEq)]
pub(super) struct EquityQuery {
    hole: [Card; 2],
    board: ArrayVec<Card, 5>,
    opponents: u64,
    samples: u64,
    seed: u64,
    sampler: u64,
}

impl EquityQuery {
    pub fn of(query: &Value, version: u32) -> Result<Self, String> {
        Ok(Self {
            hole: cards_in(&query["hole"], "hole", 2..=2)?.try_into().expect("there are two"),
            board: cards_in(&query["board"], "board", 0..=5)?.into_iter().collect(),
            opponents: number(query, "opponents", OPPONENTS, 1)?,
            samples: number(query, "samples", SAMPLES, 1_000)?,
            seed: number(query, "seed", 0..=u64::MAX, 0)?,
            sampler: if version >= 2 { number(query, "sampler", 1..=2, 1)? } else { 1 },
        })
    }

    /// What [`Self::of`] would give, if the line is spelt so. Parsing it as JSON takes as long as 200 samples.
    pub fn as_kits_write_it(mut line: &[u8]) -> Option<Self> {
        let rest = &mut line;
        let query = Self {
            hole: cards_after(br#"{"query":"equity","hole":["#, rest)?.into_inner().ok()?,
            board: cards_after(br#"],"board":["#, rest)?,
            opponents: number_after(br#"],"opponents":"#, rest).filter(|count| OPPONENTS.contains(count))?,
            samples: number_after(br#","samples":"#, rest).filter(|count| SAMPLES.contains(count))?,
            seed: number_after(br#","seed":"#, rest)?,
            sampler: 2,
        };
        (*rest == br#","sampler":2}"#).then_some(query)
    }

    pub fn answer(&self, pay: Pay<'_>) -> Result<AnswerBody, Unanswered> {
        pay(self.samples * (self.opponents + 1) * SAMPLED_HAND_FUEL[self.sampler as usize - 1])?;
        let (opponents, samples) = (self.opponents as usize, self.samples as u32);
        let equity = match self.sampler {
            1 => equity::sampled(self.hole, &self.board, opponents, samples, &mut Rng::new(self.seed.into())),
            _ => equity::fast_sampled(self.hole, &self.board, opponents, samples, self.seed),
        };
        let equity = equity.map_err(Unanswered::because)?;
        Ok(AnswerBody::Equity { equity: equity.share(), win: equity.win(), tie: equity.tie() })
    }
}

fn cards_after<const MOST: usize>(text: &[u8], rest: &mut &[u8]) -> Option<ArrayVec<Card, MOST>> {
    *rest = rest.strip_prefix(text)?;
    let mut cards = ArrayVec::new();
    while let Some([b'"', rank, suit, b'"', after @ ..]) =
        if cards.is_empty() { Some(*rest) } else { rest.strip_prefix(b",") }
    {
        let card = card_of([*rank, *suit]).filter(|card| !cards.contains(card))?;
        cards.try_push(card).ok()?;
        *rest = after;
    }
    Some(cards)
}

fn number_after(text: &[u8], rest: &mut &[u8]) -> Option<u64> {
    let after = rest.strip_prefix(text)?;
    let digits;
    (digits, *rest) = after.split_at(after.iter().position(|byte| !byte.is_ascii_digit())?);
    // JSON has no leading zeros.
    str::from_utf8(digits).ok()?.parse().ok().filter(|_| digits.len() == 1 || digits[0] != b'0')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_read_quickly_is_read_as_the_parser_reads_it() {
        let line = r#"{"query":"equity","hole":["As","Ah"],"board":["7s","7c","2d"],"opponents":2,"samples":300,"seed":10,"sampler":2}"#;
        let changes = ["", "0", "7", "-", ",", "\"", "]", "A", "s", " ", "99999999999999999999"];
        let changed =
            (0..line.len()).flat_map(|at| changes.map(|new| [&line[..at], new, &line[at + 1..]].concat()));
        let mut quick_lines = 0;
        for line in changed {
            let Some(quick) = EquityQuery::as_kits_write_it(line.as_bytes()) else { continue };
            assert_eq!(EquityQuery::of(&serde_json::from_str(&line).expect(&line), 2), Ok(quick), "{line}");
            quick_lines += 1;
        }
        assert!(quick_lines > 30, "{quick_lines}");
    }
}
