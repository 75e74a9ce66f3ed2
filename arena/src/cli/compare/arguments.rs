//! The flags of `arena compare`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use holdem_runner::compare::{BOT_COUNTS, CompareSettings, DEFAULT_MAX_HANDS, Requirement, check_margin};

use crate::cli::game_flags::{GameFlags, hand_count, number};
use crate::cli::unsandboxed::Unsandboxed;

/// Find out which bot is better, and stop as soon as the answer is statistically clear
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// Two bots, or more to compare every pair. Each is a house bot's name, a folder, a .py, .onnx, .zip or .wasm file,
    /// "cmd:COMMAND" or "acpc:COMMAND". Parameters may follow, as in "BOT?bluff=0.2"
    #[arg(required = true, num_args = BOT_COUNTS, value_name = "BOT")]
    bots: Vec<String>,
    /// Have each bot play the same seat against these opponents, instead of against each other
    #[arg(long, value_name = "BOT,...", value_delimiter = ',')]
    field: Vec<String>,
    /// Play under this event's rules, and against its entrants unless there is a --field
    #[arg(long, value_name = "FILE", conflicts_with_all = ["stack", "betting"])]
    event: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
    /// The most hands to play for each pair
    #[arg(long, value_name = "MAX", default_value_t = DEFAULT_MAX_HANDS, value_parser = hand_count, allow_negative_numbers = true)]
    hands: u64,
    /// Treat a smaller difference than this as no difference [default: 5 bb/100, or a tenth of the mean prize]
    #[arg(long, value_name = "BB100", value_parser = margin, allow_negative_numbers = true)]
    margin: Option<f64>,
    /// Exit with status 1 unless this claim is shown for the first bot against each of the others
    #[arg(long, value_name = "CLAIM", value_parser = requirement())]
    pub(super) require: Option<Requirement>,
    /// Play all the hands, even after a verdict
    #[arg(long)]
    no_stop: bool,
    /// The seed for the cards, as text or a number [default: the event's, or a random one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// A new or empty folder for the hands [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many games to play at once. This never changes the results [default: one per core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do not write hands.csv
    #[arg(long)]
    pub(super) no_log: bool,
    /// Allow the event's command bots to run. They are not sandboxed
    #[arg(long)]
    allow_commands: bool,
    #[command(flatten)]
    pub unsandboxed: Unsandboxed,
    /// Keep the processes of the commands and --unsandboxed bots given here from game to game, instead of starting new ones
    #[arg(long)]
    pub reuse: bool,
}

impl Arguments {
    pub(super) fn request(&self) -> CompareSettings {
        CompareSettings {
            bots: self.bots.clone(),
            field: self.field.clone(),
            game: self.game.settings(self.event.clone()),
            max_hands: self.hands,
            margin: self.margin,
            requirement: self.require,
            stops_early: !self.no_stop,
            seed: self.seed.clone(),
            folder: self.out.clone(),
            jobs: self.jobs,
            log_hands: !self.no_log,
            allow_commands: self.allow_commands,
            reuse: self.reuse,
        }
    }
}

fn requirement() -> impl TypedValueParser<Value = Requirement> {
    let not_worse = PossibleValue::new("not-worse").help("It is ahead, or behind by less than the margin");
    PossibleValuesParser::new([not_worse, PossibleValue::new("better").help("It is ahead")])
        .map(|name| if name == "better" { Requirement::Better } else { Requirement::NotWorse })
}

fn margin(text: &str) -> Result<f64, &'static str> {
    check_margin(number(text))
}
