use holdem_runner::error::{Error, Result};
use holdem_runner::text::{cards_text, counted};
use holdem_sdk::equity::{self, Equity};
use holdem_sdk::{Card, Rng, parse_cards};
use serde::Serialize;

use super::output::{self, Align};

const DEFAULT_SAMPLES: u32 = 1_000_000;

/// Calculate each hand's equity, which is its expected share of the pot at a showdown
///
/// Two or more hands are compared exactly. A single hand is compared with random hands, by sampling.
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Two cards for each player, such as AhKd or "10♥ 9♥"
    #[arg(required = true, value_name = "HAND")]
    hands: Vec<String>,
    /// The board so far, such as 7h8h2c or "7h 8h 2c"
    #[arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)]
    board: String,
    /// For one hand: the number of opponents with random cards [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=9))]
    opponents: Option<u8>,
    /// For one hand: how many deals to sample [default: 1000000]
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

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let report = calculate(arguments)?;
    if json { output::print_json(&report) } else { output::print(describe(&report)) }
}

fn calculate(arguments: &Arguments) -> Result<EquityReport> {
    let (hands, board) =
        (read_hands(&arguments.hands)?, parse_cards(&arguments.board).map_err(Error::input)?);
    if board.len() < 3 && !board.is_empty() {
        return Err(Error::input("a board has 3 to 5 cards; write them as one word, as in --board 7h8h2c"));
    }
    let (equities, random_opponents) = match (&hands[..], arguments.opponents, arguments.samples) {
        (&[hole], opponents, samples) => {
            let (opponents, samples) = (opponents.unwrap_or(1), samples.unwrap_or(DEFAULT_SAMPLES));
            // A fixed seed, so that one question has one answer.
            let equity = equity::sampled(hole, &board, opponents.into(), samples, &mut Rng::new(0));
            (equity.map(|equity| vec![equity]), opponents)
        }
        (_, None, None) => (equity::exact(&hands, &board), 0),
        _ => {
            return Err(Error::input(
                "--opponents and --samples are for a single hand; two or more hands are compared exactly",
            ));
        }
    };
    let (equities, exact) = (equities.map_err(Error::input)?, random_opponents == 0);
    let report_on = |(hole, equity): (&[Card; 2], &Equity)| HandReport {
        hand: cards_text(hole, ""),
        equity: equity.share(),
        win: equity.win(),
        tie: equity.tie(),
        stderr: equity.standard_error(),
    };
    let hands = hands.iter().zip(&equities).map(report_on).collect();
    Ok(EquityReport {
        board: cards_text(&board, ""),
        exact,
        deals: equities[0].deals(),
        random_opponents,
        hands,
    })
}

/// Each word is one hand, or each is one card, as when `ah kd qs qc` is typed without quotes.
fn read_hands(words: &[String]) -> Result<Vec<[Card; 2]>> {
    let (mut hands, mut held) = (Vec::new(), Vec::new());
    for word in words.iter().filter(|word| !word.eq_ignore_ascii_case("vs")) {
        held.extend(parse_cards(word).map_err(Error::input)?);
        match held[..] {
            [first, second] => hands.push([first, second]),
            [] | [_] => continue,
            _ => break,
        }
        held.clear();
    }
    if held.is_empty() {
        return Ok(hands);
    }
    let count = counted(held.len() as u64, "card");
    Err(Error::input(format_args!(
        "a hand has 2 cards, but {} has {count}; write the board as one word, as in --board 7h8h2c",
        cards_text(&held, " ")
    )))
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
        format!("Calculated exactly, over {}.", counted(report.deals, "board"))
    } else {
        format!(
            "Estimated against {}, from {}. The margin of error is {} at 95% confidence.",
            counted(report.random_opponents, "random hand"),
            counted(report.deals, "sampled deal"),
            percent(1.96 * report.hands[0].stderr)
        )
    };
    format!("{}\n\n{method}", output::table(&columns, rows))
}
