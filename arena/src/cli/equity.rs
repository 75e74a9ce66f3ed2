//! `arena equity`.

use holdem_runner::equity::{EquityQuestion, EquityReport, HandReport, calculate};
use holdem_runner::error::Result;
use holdem_runner::text::counted;
use holdem_sdk::parse_cards;

use super::output::{self, Align};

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

pub(super) fn execute(Arguments { hands, board, opponents, samples }: Arguments, json: bool) -> Result<()> {
    let report = calculate(&EquityQuestion { hands, board, opponents, samples })?;
    output::show(json, &report, || describe(&report))
}

pub fn describe(report: &EquityReport) -> String {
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
