//! The equity of hands and ranges as a person writes them.

use holdem_sdk::equity::{Equity, EquityError, Matchup};
use holdem_sdk::{Card, Range, Rng, parse_cards};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::text::{cards_text, counted, excerpt};

const DEFAULT_SAMPLES: u32 = 1_000_000;
/// The most hands that are ranked for an exact answer, which takes a second or two.
const MAX_COUNTED_HANDS: u64 = 250_000_000;

/// The arguments of `arena equity`.
pub struct EquityQuestion {
    pub hands: Vec<String>,
    pub board: String,
    pub opponents: Option<u8>,
    pub samples: Option<u32>,
}

#[derive(Serialize)]
pub struct EquityReport {
    pub board: String,
    pub exact: bool,
    pub deals: u64,
    pub random_opponents: u8,
    pub hands: Vec<HandReport>,
}

#[derive(Serialize)]
pub struct HandReport {
    pub hand: String,
    pub equity: f64,
    pub win: f64,
    pub tie: f64,
    pub stderr: f64,
}

/// A hand or a range, with its name in the report.
type NamedRange = (String, Range);

pub fn calculate(question: &EquityQuestion) -> Result<EquityReport> {
    if question.hands.is_empty() {
        return Err(Error::input("give at least one hand or range"));
    }
    let (names, mut ranges): (Vec<String>, Vec<Range>) = read_players(&question.hands)?.into_iter().unzip();
    let board = parse_cards(&question.board).map_err(Error::input)?;
    if board.len() < 3 && !board.is_empty() {
        return Err(Error::input("a board has 3 to 5 cards; write them as one word, as in --board 7h8h2c"));
    }
    let random_opponents = match (ranges.len(), question.opponents) {
        (1, None) if parse_cards(&names[0]).is_ok_and(|cards| cards.len() > 2) => {
            return Err(Error::input(
                "hands with a comma between them are one player's range; put a space between two players' hands, \
                 or add `any` for a random opponent",
            ));
        }
        (1, opponents) => opponents.unwrap_or(1),
        (_, None) => 0,
        _ => {
            return Err(Error::input(
                "--opponents is for a single hand or range; with several, write `any` for each random hand",
            ));
        }
    };
    ranges.extend(vec![Range::any(); random_opponents.into()]);
    let equities = equities(&ranges, &board, random_opponents, question.samples).map_err(Error::input)?;
    let report_on = |(hand, equity): (String, &Equity)| HandReport {
        hand,
        equity: equity.share(),
        win: equity.win(),
        tie: equity.tie(),
        stderr: equity.standard_error(),
    };
    Ok(EquityReport {
        board: cards_text(&board, ""),
        exact: equities[0].is_exact(),
        deals: equities[0].deals(),
        random_opponents,
        hands: names.into_iter().zip(&equities).map(report_on).collect(),
    })
}

fn equities(
    ranges: &[Range],
    board: &[Card],
    random_opponents: u8,
    samples: Option<u32>,
) -> Result<Vec<Equity>, EquityError> {
    let matchup = Matchup::new(ranges, board)?;
    if random_opponents == 0 && matchup.possible_deals() <= MAX_COUNTED_HANDS / ranges.len() as u64 {
        return matchup.exact();
    }
    // A fixed seed, so that one question has one answer.
    matchup.sampled(samples.unwrap_or(DEFAULT_SAMPLES), &mut Rng::new(0))
}

/// Each word is a hand, a range or one card, as when `ah kd qs qc` is typed without quotes.
fn read_players(words: &[String]) -> Result<Vec<NamedRange>> {
    let mut players = Vec::new();
    let mut held = Vec::new();
    for word in words.iter().filter(|word| !word.eq_ignore_ascii_case("vs")) {
        match (parse_cards(word), word.parse::<Range>()) {
            _ if word.trim().is_empty() => return Err(Error::input("a hand or range is empty")),
            (Err(_), _) if word.ends_with(',') => {
                return Err(Error::input(format_args!(
                    "it is not clear where the range {} ends; write each range without spaces, or in quotes",
                    excerpt(word)
                )));
            }
            // A list of hands, as in AhKh,AsKs, is a range.
            (Ok(cards), range) if cards.len() <= 2 || range.is_err() || !word.contains(',') => {
                held.extend(cards)
            }
            (Err(cause), Err(_)) if is_meant_as_cards(word) => return Err(Error::input(cause)),
            _ if !held.is_empty() => break,
            (_, range) => {
                let name = word.split_whitespace().collect::<Vec<_>>().join(" ");
                players.push((name, range.map_err(Error::input)?));
            }
        }
        match held[..] {
            [first, second] if first == second => {
                return Err(Error::input(EquityError::DuplicateCard(first)));
            }
            [first, second] => players.push((cards_text(&held, ""), [first, second].into())),
            [] | [_] => continue,
            _ => break,
        }
        held.clear();
    }
    if held.is_empty() {
        return Ok(players);
    }
    let count = counted(held.len() as u64, "card");
    Err(Error::input(format_args!(
        "a hand has 2 cards, but {} has {count}; write the board as one word, as in --board 7h8h2c",
        cards_text(&held, " ")
    )))
}

/// Whether a word that cannot be read starts with a card, and has none of a range's signs.
fn is_meant_as_cards(word: &str) -> bool {
    let starts_with_card = word.char_indices().take(4).any(|(end, _)| word[..end].parse::<Card>().is_ok());
    starts_with_card && !word.contains([',', ':', '+', '-'])
}
