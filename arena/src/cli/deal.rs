use holdem_engine::rules::Deal;
use holdem_runner::error::{Error, Result};
use holdem_runner::text::{cards_text, excerpt};
use holdem_sdk::Street;
use serde_json::json;

use super::output;

/// Show the cards that are dealt from a deal seed
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// 32 hexadecimal digits, from the deal_seed column of hands.csv
    deal_seed: String,
    /// How many players were dealt in
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=10))]
    players: u8,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let text = &arguments.deal_seed;
    let seed = text.parse().map_err(|cause| {
        Error::input(format_args!("\"{}\" is not a valid deal seed: {cause}", excerpt(text)))
    })?;
    let deal = Deal::from_seed(seed, arguments.players.into());
    let board = deal.board(Street::River);
    if json {
        let holes: Vec<String> = deal.holes().iter().map(|hole| cards_text(hole, "")).collect();
        return output::print_json(&json!({ "hole_cards": holes, "board": cards_text(board, "") }));
    }
    let lines = (1..)
        .zip(deal.holes())
        .map(|(number, hole)| format!("Player {number:<3}{}\n", cards_text(hole, " ")));
    output::print(format_args!("{}Board     {}", lines.collect::<String>(), cards_text(board, " ")))
}
