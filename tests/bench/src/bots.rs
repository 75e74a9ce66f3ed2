//! What sandboxed bots cost: a decision in each language, starting up, and a large field's memory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::measure::{Arena, Cost, measure, medians};

/// Callers check or call once on each street.
const DECISIONS_A_PLAYER: u64 = 4;

/// Each checks or calls, having looked at what a call costs.
const RUST: &str = "use holdem_sdk::{Action, Bot, Chips, Context, View};
struct Caller;
impl Bot for Caller {
    fn act(&mut self, view: &View<'_>, _: &mut Context) -> Action {
        if view.to_call() > Chips::ZERO { Action::Call } else { Action::Check }
    }
}
holdem_sdk::export_bot!(Caller);";
const PYTHON: &str = "from holdem import CALL, CHECK, Bot, run
class Caller(Bot):
    def act(self, view): return CALL if view.to_call else CHECK
run(Caller)";
const JS: &str = "import { CALL, CHECK, run } from './holdem/index.js';
run(class { act(view) { return view.toCall ? CALL : CHECK; } }, import.meta);";
/// The same, having looked at every player and every move too.
const THOROUGH_PYTHON: &str = "from holdem import CALL, CHECK, Bot, run
class Caller(Bot):
    def act(self, view): return CALL if (view.players, view.moves, view.to_call)[2] else CHECK
run(Caller)";
/// Looks at nothing but the first letter of the message's type.
const TRIVIAL_C: &str = r#"#include <unistd.h>
int main(void) {
    static char line[1 << 16];
    while (read(0, line, sizeof line) > 0) if (line[9] == 'a') write(1, "{\"action\":\"call\"}\n", 18);
}"#;

pub fn decisions(arena: &Arena) -> Result<()> {
    let bots = TempDir::new()?;
    let module = |name, language, file, source| -> Result<String> {
        Ok(format!(
            "bot = '{}'",
            build(arena, &bots.path().join(name), language, Some((file, source)))?.display()
        ))
    };
    let (trivial, rust) =
        (module("c", "c", "bot.c", TRIVIAL_C)?, module("rust", "rust", "src/lib.rs", RUST)?);
    let (python, js) = (module("py", "python", "bot.py", PYTHON)?, module("js", "js", "bot.js", JS)?);
    let thorough = module("thorough", "python", "bot.py", THOROUGH_PYTHON)?;
    let command = format!("command = ['python3', '{}']", bots.path().join("py/bot.py").display());

    let play = |entrant: &str, seats: u64, hands: u64| -> Result<Cost> {
        let event = format!(
            "format = 'cash'\nstack = 2000\ngames = 1\nhands_per_game = {hands}\nentrants = [{{ {entrant}, copies = {seats} }}]"
        );
        Ok(arena.run(&event, &["--no-log", "--allow-commands"])?.0)
    };
    // Compiles them, so that every turn below finds them in the cache.
    [&python, &thorough, &js].into_iter().try_for_each(|entrant| play(entrant, 2, 1).map(drop))?;
    for seats in [3, 6] {
        let costs = medians([
            &|| play(&command, seats, 9_000 / seats),
            &|| play(&trivial, seats, 300_000 / seats),
            &|| play(&rust, seats, 90_000 / seats),
            &|| play(&python, seats, 12_000 / seats),
            &|| play(&thorough, seats, 6_000 / seats),
            &|| play(&js, seats, 6_000 / seats),
        ])?;
        let micros =
            costs.map(|cost| 1e6 * cost.wall_seconds / (cost.hands * seats * DECISIONS_A_PLAYER) as f64);
        let rows = [
            ("Python kit, as a command", None),
            ("trivial core module", Some(2.0)),
            ("Rust kit", Some(8.0)),
            ("Python kit", Some(100.0)),
            ("Python kit, reading players and moves", None),
            ("JavaScript kit", None),
        ];
        for ((what, target), cost) in rows.into_iter().zip(micros) {
            let verdict = target.map_or(String::new(), |target| against(cost, target, "µs"));
            println!(
                "  {seats} seats, {what:<38}{cost:>8.2} µs a decision, {:.3} of the command's{verdict}",
                cost / micros[0]
            );
        }
    }
    let [start] = medians([&|| play(&python, 2, 1)])?;
    println!(
        "  a whole run of one hand with a cached Python bot: {:.3} s{}",
        start.wall_seconds,
        against(start.wall_seconds, 0.5, "s")
    );
    Ok(())
}

/// One tournament of 200 distinct Wasm files: 50 Python starters, and 150 of Rust and C.
pub fn crowd(arena: &Arena) -> Result<()> {
    let bots = TempDir::new()?;
    for (language, count) in [("python", 50), ("rust", 75), ("c", 75)] {
        let module = fs::read(build(arena, &bots.path().join(language), language, None)?)?;
        for number in 0..count {
            // A custom section gives each file a hash of its own, so that no two share any code.
            let file = bots.path().join(format!("{language}-{number}.wasm"));
            fs::write(file, [&module[..], &[0, 3, 1, b'n', number]].concat())?;
        }
    }
    let levels: Vec<String> =
        (0..12).map(|n| format!("{{ small_blind = {}, big_blind = {} }}", 10 << n, 20 << n)).collect();
    let event = format!(
        "games = 4\nlevels = [{}]\nentrants = [{{ bot = '{}/*.wasm' }}]",
        levels.join(", "),
        bots.path().display()
    );
    for cache in ["cold", "warm"] {
        let Cost { wall_seconds, peak_mib, .. } = arena.run(&event, &[])?.0;
        println!(
            "  with a {cache} cache: {wall_seconds:.0} s, and {peak_mib:.0} MiB{}",
            against(peak_mib, 4_096.0, "MiB")
        );
    }
    Ok(())
}

fn against(figure: f64, target: f64, unit: &str) -> String {
    format!(", for a target of {target} {unit}: {}", if figure <= target { "met" } else { "MISSED" })
}

/// Builds a starter, with one of its files `replaced` if need be.
pub fn build(
    arena: &Arena,
    folder: &Path,
    language: &str,
    replaced: Option<(&str, &str)>,
) -> Result<PathBuf> {
    measure(Command::new(&arena.0).args(["bot", "new", "--lang", language]).arg(folder), |_| Ok(0))?;
    replaced.map(|(file, source)| fs::write(folder.join(file), source)).transpose()?;
    measure(Command::new(&arena.0).args(["bot", "build"]).arg(folder), |_| Ok(0))?;
    Ok(folder.join("bot.wasm"))
}
