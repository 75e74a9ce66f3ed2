//! How many hands, and how much time, `compare` saves over plain play.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;

use crate::bots::build;
use crate::judge;
use crate::measure::{Arena, measure, medians};

const HANDS: u64 = 100_000;
const HANDS_TIMED: u64 = 40_000;

pub fn gains(arena: &Arena) -> Result<()> {
    let listed = json(arena, &["bot", "list"])?;
    let names = listed["bots"].as_array().context("no bots")?.iter().filter_map(|bot| bot["name"].as_str());
    // `blueprint.py` measures AIVAT.
    let bots: Vec<&str> = names.filter(|&name| name != "blueprint").collect();
    let mut gains = Vec::new();
    for (a, b) in bots.iter().enumerate().flat_map(|(index, a)| bots[index + 1..].iter().map(move |b| (a, b)))
    {
        let [plain, paired, adjusted] = errors(arena, a, b, HANDS)?;
        if plain > 0.0 {
            let [by_pairing, in_all] = [paired, adjusted].map(|error| (plain / error).powi(2));
            println!(
                "  {a:<10}{b:<10} errors {plain:>6.2} {paired:>6.2} {adjusted:>6.2}, gains {by_pairing:>6.1} {in_all:>6.1}"
            );
            gains.extend(Some(in_all).filter(|gain| gain.is_finite()));
        }
    }
    gains.sort_by(f64::total_cmp);
    let median = gains[(gains.len() - 1) / 2].midpoint(gains[gains.len() / 2]);
    judge("fewer hands, median of the finite gains", median, "at least 3", median >= 3.0);

    let folder = TempDir::new()?;
    let [rust, c] = ["rust", "c"].map(|language| build(arena, &folder.path().join(language), language, None));
    let (rust, c) = (rust?.display().to_string(), c?.display().to_string());
    for (what, a, b) in [
        ("Rust and C starters", &*rust, &*c),
        ("Rust starter and rock", &rust, "rock"),
        ("rock and textbook", "rock", "textbook"),
    ] {
        let event = format!(
            "format = 'cash'\nstack = 2000\ngames = {}\nentrants = [{{ name = 'a', bot = '{a}' }}, {{ name = 'b', bot = '{b}' }}]",
            HANDS_TIMED / 100
        );
        let [played, compared] = medians([&|| Ok(arena.run(&event, &["--no-log"])?.0), &|| {
            measure(&mut comparison(arena, [a, b], HANDS_TIMED, TempDir::new()?.path()), |_| Ok(HANDS_TIMED))
        }])?;
        let [plain, _, adjusted] = errors(arena, a, b, 4 * HANDS_TIMED)?;
        let ratio = (plain / adjusted).powi(2) * played.cpu_seconds / compared.cpu_seconds;
        judge(&format!("less CPU time, {what}"), ratio, "over 1", ratio > 1.0);
    }
    Ok(())
}

/// The standard error of plain play, of duplicate play, and of that with its luck taken out.
fn errors(arena: &Arena, a: &str, b: &str, hands: u64) -> Result<[f64; 3]> {
    let report: Value =
        serde_json::from_slice(&comparison(arena, [a, b], hands, TempDir::new()?.path()).output()?.stdout)?;
    Ok(["plain_stderr", "raw_stderr", "stderr"].map(|field| report[field].as_f64().unwrap_or(f64::NAN)))
}

fn comparison(arena: &Arena, bots: [&str; 2], hands: u64, out: &Path) -> Command {
    let mut command = Command::new(&arena.0);
    command.arg("compare").args(bots).args(["--hands", &hands.to_string(), "--out"]).arg(out);
    command.args(["--no-stop", "--no-log", "--seed", "bench", "--jobs", "1", "--json"]);
    command
}

fn json(arena: &Arena, arguments: &[&str]) -> Result<Value> {
    Ok(serde_json::from_slice(&Command::new(&arena.0).args(arguments).arg("--json").output()?.stdout)?)
}
