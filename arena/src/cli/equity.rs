use holdem_runner::error::{Error, Result};
use holdem_runner::text::{cards_text, counted, excerpt};
use holdem_sdk::equity::{Equity, EquityError, Matchup};
use holdem_sdk::{Card, Range, Rng, parse_cards};
use serde::Serialize;

use super::output::{self, Align};

const DEFAULT_SAMPLES: u32 = 1_000_000;
/// The most hands that are ranked for an exact answer, which takes a second or two.
const MAX_COUNTED_HANDS: u64 = 250_000_000;

/// Calculate the equity of each hand or range, which is its expected share of the pot at a showdown
///
/// The answer is exact where that is quick, and otherwise sampled. A single hand or range is compared with
/// random hands.
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// For each player, two cards such as AhKd or "10♥ 9♥", or a range such as "QQ+,AKs,A5s-A2s:0.5"
    #[arg(required = true, value_name = "HAND")]
    hands: Vec<String>,
    /// The board so far, such as 7h8h2c or "7h 8h 2c"
    #[arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)]
    board: String,
    /// For one hand or range: the number of opponents with random cards [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=9))]
    opponents: Option<u8>,
    /// How many deals to sample, where the answer is not exact [default: 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(100..))]
    samples: Option<u32>,
}

#[derive(Serialize)]
struct EquityReport {
    board: String,
    exact: bool,
    deals: u64,
    random_opponents: u8,
    hands: Vec<HandReport>,
}

#[derive(Serialize)]
struct HandReport {
    hand: String,
    equity: f64,
    win: f64,
    tie: f64,
    stderr: f64,
}

/// A hand or a range, with its name in the report.
type NamedRange = (String, Range);

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let report = calculate(arguments)?;
    if json { output::print_json(&report) } else { output::print(describe(&report)) }
}

fn calculate(arguments: &Arguments) -> Result<EquityReport> {
    let (names, mut ranges): (Vec<String>, Vec<Range>) = read_players(&arguments.hands)?.into_iter().unzip();
    let board = parse_cards(&arguments.board).map_err(Error::input)?;
    if board.len() < 3 && !board.is_empty() {
        return Err(Error::input("a board has 3 to 5 cards; write them as one word, as in --board 7h8h2c"));
    }
    let random_opponents = match (ranges.len(), arguments.opponents) {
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
    let equities = equities(&ranges, &board, random_opponents, arguments.samples).map_err(Error::input)?;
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

fn describe(report: &EquityReport) -> String {
    let percent = |share: f64| format!("{:.2}%", 100.0 * share);
    let rows = report
        .hands
        .iter()
        .map(|hand| vec![hand.hand.clone(), percent(hand.equity), percent(hand.win), percent(hand.tie)]);
    let columns =
        [("Hand", Align::Left), ("Equity", Align::Right), ("Wins", Align::Right), ("Ties", Align::Right)];
    let method = if report.exact {
        let is_range = |hand: &HandReport| !parse_cards(&hand.hand).is_ok_and(|cards| cards.len() == 2);
        let unit = if report.hands.iter().any(is_range) { "deal" } else { "board" };
        format!("Calculated exactly, over {}.", counted(report.deals, unit))
    } else {
        let against = match report.random_opponents {
            0 => String::new(),
            opponents => format!(" against {},", counted(opponents, "random hand")),
        };
        let stderr = report.hands.iter().map(|hand| hand.stderr).fold(0.0, f64::max);
        format!(
            "Estimated{against} from {}. The margin of error is {} at 95% confidence.",
            counted(report.deals, "sampled deal"),
            percent(1.96 * stderr)
        )
    };
    format!("{}\n\n{method}", output::table(&columns, rows))
}
