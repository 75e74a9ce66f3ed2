//! Leagues, each in the folder `club` of a scratch folder.

mod admission;
mod bad_input;
mod bulk_submit;
mod collusion;
mod entries;
mod fairness;
mod fixture;
mod invites;
mod privacy;
mod publishing;
mod rule_changes;
mod season;
mod site;
mod skill;
mod time_limit;

use serde_json::Value;

use crate::guests::{CALLER, Script};
use crate::support::{Finished, Scratch};

const SHORT_NIGHTS: &str = "games = 20\nstack = 200\nhands_per_level = 5\n\
    levels = [{ small_blind = 10, big_blind = 20 }, { small_blind = 100, big_blind = 200 }]\n";

impl Scratch {
    fn with_league(event: &str, baselines: &[&str]) -> Self {
        let scratch = Self::new();
        scratch.write("rules.toml", event);
        scratch.league("init", &["--event", "rules.toml"]).succeeded();
        baselines.iter().for_each(|bot| drop(scratch.league("submit", &[bot]).succeeded()));
        scratch
    }

    fn league(&self, command: &str, rest: &[&str]) -> Finished {
        self.arena(&[&["league", command, "club"], rest].concat())
    }

    #[track_caller]
    fn report(&self, command: &str, rest: &[&str]) -> Value {
        self.league(command, &[rest, &["--json"]].concat()).succeeded().json()
    }

    /// Hands in a module that calls. Each `build` has a hash of its own.
    fn submit(&self, build: &str, name: &str, author: &str) -> Finished {
        self.write("bot.wasm", caller(build));
        self.league("submit", &["bot.wasm", "--name", name, "--author", author])
    }

    fn database(&self, league: &str) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path(league).join("league.db")).unwrap()
    }

    /// Each night's state, from the first.
    fn states(&self) -> Vec<String> {
        column(&self.report("list", &[])["nights"], "state")
    }
}

/// It logs its `build` at the start of each game.
fn caller(build: &str) -> Vec<u8> {
    Script { text: format!("build {build}\n").as_bytes(), on_game: "(call $say)", ..CALLER }.module()
}

/// One field of each row, as text.
fn column(rows: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    rows.as_array().unwrap().iter().map(|row| text(&row[field])).collect()
}

#[track_caller]
fn row_of<'a>(report: &'a Value, player: &str) -> &'a Value {
    let row = report["standings"].as_array().unwrap().iter().find(|row| row["player"] == player);
    row.unwrap_or_else(|| panic!("no {player} in {report}"))
}
