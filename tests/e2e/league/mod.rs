//! Leagues, each in the folder `club` of a scratch folder.

mod admission;
mod bad_input;
mod bulk_submit;
mod collusion;
mod entries;
mod fairness;
mod finals;
mod fixture;
mod invites;
mod privacy;
mod publishing;
mod rule_changes;
mod season;
mod site;
mod skill;
mod teams;
mod time_limit;

use serde_json::Value;

use crate::guests::{CALLER, Script};
use crate::support::{Finished, Scratch};

const SHORT_NIGHTS: &str = "games = 20\nstack = 200\nhands_per_level = 5\n\
    levels = [{ small_blind = 10, big_blind = 20 }, { small_blind = 100, big_blind = 200 }]\n";

/// Here luck plays no part: `fold` loses exactly its blinds to `all-in`, and breaks even with itself.
const EXACT_NIGHTS: &str = "format = 'cash'\nseats = 2\nduplicate = true\ngames = 60\nhands_per_game = 2\n";

impl Scratch {
    /// Its baselines take ranks and points, so that a few house bots make a whole table.
    fn with_league(event: &str, baselines: &[&str]) -> Self {
        Self::new().init_league(event, &["--rank-baselines"], baselines)
    }

    /// With the default settings. Each entrant is a house bot, with its name and its author in the league.
    fn with_contest(event: &str, baselines: &[&str], entrants: &[[&str; 3]]) -> Self {
        let scratch = Self::new().init_league(event, &[], baselines);
        for [bot, name, author] in entrants {
            scratch.league("submit", &[bot, "--name", name, "--author", author]).succeeded();
        }
        scratch
    }

    fn init_league(self, event: &str, flags: &[&str], baselines: &[&str]) -> Self {
        self.write("rules.toml", event);
        self.league("init", &[&["--event", "rules.toml"], flags].concat()).succeeded();
        baselines.iter().for_each(|bot| drop(self.league("submit", &[bot]).succeeded()));
        self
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
