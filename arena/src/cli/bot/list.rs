use holdem_runner::error::Result;
use holdem_runner::players::Registry;
use serde_json::json;

use crate::cli::output::{self, Align::Left};

pub(super) fn execute(registry: &Registry, json: bool) -> Result<()> {
    let bots = registry.entries().map(|bot| (bot, if bot.version().is_some() { "compiled" } else { "wasm" }));
    if json {
        let record = bots.map(|(bot, kind)| {
            json!({ "name": bot.name, "kind": kind, "version": bot.version(), "description": bot.description })
        });
        return output::print_json(&json!({ "bots": record.collect::<Vec<_>>() }));
    }
    let rows = bots.map(|(bot, kind)| {
        [&bot.name, kind, bot.version().unwrap_or(""), bot.description].map(str::to_owned).into()
    });
    output::print(output::table(
        &[("Bot", Left), ("Kind", Left), ("Version", Left), ("How it plays", Left)],
        rows,
    ))
}
