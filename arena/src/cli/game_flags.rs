//! The flags for the game that `compare` and `exploit` play.

use std::path::PathBuf;

use holdem_engine::{GameRules, MAX_COUNT};
use holdem_runner::compare::{GameSettings, check_hands, check_stack};
use holdem_runner::event::Event;
use holdem_runner::text::parse_betting;
use holdem_sdk::Betting;

#[derive(clap::Args)]
pub(super) struct GameFlags {
    /// Everyone's stack, in big blinds [default: 100]
    #[arg(long, value_name = "BB", value_parser = stack, allow_negative_numbers = true)]
    stack: Option<f64>,
    /// The betting structure: no-limit, pot-limit or fixed-limit [default: no-limit]
    #[arg(long, value_name = "KIND", value_parser = betting)]
    betting: Option<Betting>,
    /// The number of deals in a game. A bot keeps its memory for one game [default: 100, or the event's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT as i64))]
    deals: Option<u32>,
}

impl GameFlags {
    pub fn settings(&self, event_file: Option<PathBuf>) -> GameSettings {
        GameSettings {
            event_file,
            stack_in_big_blinds: self.stack,
            betting: self.betting,
            deals_per_game: self.deals,
        }
    }
}

/// Such as `no-limit, 100 big blinds deep`.
pub(super) fn game_in_words(event: &Event) -> String {
    let betting = event.structure().betting();
    match event.rules() {
        GameRules::Cash(rules) => {
            let depth = event.entrants()[0].stack.as_f64() / rules.level.big_blind.as_f64();
            format!("{betting}, {depth} big blinds deep")
        }
        GameRules::Tournament(_) => format!("{betting} tournaments"),
    }
}

/// Also reads `200,000`, `200_000` and `2e5`.
pub(super) fn hand_count(text: &str) -> Result<u64, &'static str> {
    check_hands(number(&text.replace([',', '_'], "")))
}

/// Other text becomes NaN, which every check refuses with its own advice.
pub(super) fn number(text: &str) -> f64 {
    text.parse().unwrap_or(f64::NAN)
}

fn betting(text: &str) -> Result<Betting, &'static str> {
    parse_betting(text).ok_or("use no-limit, pot-limit or fixed-limit")
}

fn stack(text: &str) -> Result<f64, &'static str> {
    check_stack(number(text.to_lowercase().trim_end_matches("bb").trim()))
}
