//! The flags of `arena compare`, read as people type them.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use holdem_engine::MAX_COUNT;
use holdem_runner::text::letters_and_digits;
use holdem_sdk::Betting;

const MAX_BOTS: usize = 20;

/// Find out which bot is better, in as few hands as an honest answer takes
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// Two bots, or more for a table of all pairs: house bots' names, .wasm files or "cmd:COMMAND"
    #[arg(required = true, num_args = 2..=MAX_BOTS, value_name = "BOT")]
    pub(super) bots: Vec<String>,
    /// Let each take the same seat against these opponents, instead of playing each other
    #[arg(long, value_name = "BOT,...", value_delimiter = ',')]
    pub(super) field: Vec<String>,
    /// Play under this event's rules, and against its entrants unless there is a --field
    #[arg(long, value_name = "FILE", conflicts_with_all = ["stack", "betting"])]
    pub(super) event: Option<PathBuf>,
    /// Everyone's stack, in big blinds [default: 100]
    #[arg(long, value_name = "BB", value_parser = stack, allow_negative_numbers = true)]
    pub(super) stack: Option<f64>,
    /// no-limit, pot-limit or fixed-limit [default: no-limit]
    #[arg(long, value_name = "KIND", value_parser = betting)]
    pub(super) betting: Option<Betting>,
    /// The most hands to play for each pair
    #[arg(long, value_name = "MAX", default_value = "1000000", value_parser = count, allow_negative_numbers = true)]
    pub(super) hands: u64,
    /// A difference this small counts as none [default: 5 bb/100, or a tenth of the mean prize]
    #[arg(long, value_name = "BB100", value_parser = margin, allow_negative_numbers = true)]
    pub(super) margin: Option<f64>,
    /// Deals in a game, through which a bot keeps its memory [default: 100, or the event's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT as i64))]
    pub(super) deals: Option<u32>,
    /// Exit with 1 unless the first bot is shown to be this against each of the others
    #[arg(long, value_name = "CLAIM")]
    pub(super) require: Option<Requirement>,
    /// Play all the hands, even after a verdict
    #[arg(long)]
    pub(super) no_stop: bool,
    /// Text or a number that decides every card [default: the event's, or a random one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub(super) seed: Option<String>,
    /// A new or empty folder for the hands [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// How many games to play at once; it never changes a result [default: one a core]
    #[arg(long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
    /// Leave out hands.csv
    #[arg(long)]
    pub(super) no_log: bool,
    /// Let the event run its command bots, which have no sandbox
    #[arg(long)]
    pub(super) allow_commands: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Requirement {
    /// Ahead, or behind by less than the margin
    NotWorse,
    Better,
}

fn betting(text: &str) -> Result<Betting, &'static str> {
    let known = Betting::ALL
        .iter()
        .copied()
        .find(|betting| letters_and_digits(betting.as_str()) == letters_and_digits(text));
    known.ok_or("use no-limit, pot-limit or fixed-limit")
}

fn stack(text: &str) -> Result<f64, &'static str> {
    let stack = text.to_lowercase().trim_end_matches("bb").trim().parse().ok();
    stack.filter(|stack| (0.5..=1e9).contains(stack)).ok_or("a stack is from 0.5 to 1,000,000,000 big blinds")
}

fn margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|margin| (0.0..f64::INFINITY).contains(margin))
        .ok_or("a margin is a number, 0 or more")
}

/// Also as `200,000`, `200_000` or `2e5`.
fn count(text: &str) -> Result<u64, &'static str> {
    let number = text.replace([',', '_'], "").parse::<f64>().ok();
    let whole = number.filter(|number| number.fract() == 0.0 && (1.0..=1e15).contains(number));
    whole.map(|number| number as u64).ok_or("give a whole number of hands, from 1 to 10^15")
}
