//! The benchmark. Start it with `tests/bench/run`; `docs/internals/performance.md` explains the figures.

mod bots;
mod evaluator;
mod league;
mod luck;
mod measure;
mod peer;
mod scaling;
mod shark;
mod site;
mod table;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use measure::{Arena, Cost, measure, medians};

type Section = fn(&Arena) -> Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("speed", speed),
    ("memory", memory),
    ("field", field),
    ("verify", verify),
    ("phh", phh),
    ("decisions", bots::decisions),
    ("crowd", bots::crowd),
    ("luck", luck::gains),
    ("shark", shark::decisions),
    ("league", league::standings),
    ("report", site::report),
    ("serve", site::serve),
];

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [mode, hands, seats, log @ ..] if mode == "--peer" => {
            peer::play(hands.parse()?, seats.parse()?, log.first().map(Path::new))
        }
        [mode] if mode == "--evaluator" => evaluator::beside_peer(),
        [arena, chosen @ ..] if chosen.iter().all(|name| SECTIONS.iter().any(|(known, _)| known == name)) => {
            let arena = Arena(std::fs::canonicalize(arena)?);
            for &(name, section) in SECTIONS {
                if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
                    println!("{name}");
                    section(&arena)?;
                }
            }
            Ok(())
        }
        _ => {
            let names: Vec<&str> = SECTIONS.iter().map(|&(name, _)| name).collect();
            bail!("usage: tests/bench/run [{}]...", names.join("|"))
        }
    }
}

/// A six-handed cash game of `hands` hands between copies of one bot.
fn six(bot: &str, hands: u64) -> String {
    cash(bot, 6, hands / 100, 100)
}

/// No-limit, 100 big blinds deep, between copies of one bot.
fn cash(bot: &str, seats: u64, games: u64, hands_per_game: u64) -> String {
    format!(
        "format = 'cash'\nstack = 2000\ngames = {games}\nhands_per_game = {hands_per_game}\n\
         entrants = [{{ bot = '{bot}', copies = {seats} }}]"
    )
}

/// The Python that `tests/run` installs PokerKit in, if it has.
fn pokerkit_python() -> Option<PathBuf> {
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    Some(target.join("test-tools/python/bin/python")).filter(|python| python.exists())
}

fn show(what: &str, cost: Cost) {
    println!("  {what:<46}{:>10.0} hands a CPU second", cost.hands_a_second());
}

fn judge(what: &str, ratio: f64, target: &str, met: bool) {
    println!(
        "  {what:<46}{ratio:>10.2} times, for a target of {target}: {}",
        if met { "met" } else { "MISSED" }
    );
}

fn speed(arena: &Arena) -> Result<()> {
    table::beside_peers(arena)?;
    // Apart, since its hands would count towards the peak memory of every later child.
    ensure!(Command::new(std::env::current_exe()?).arg("--evaluator").status()?.success());
    scaling::threads(arena)?;
    scaling::length(arena)
}

/// A short run against a long one: playing them, reading them, and finding a hand in them.
fn memory(arena: &Arena) -> Result<()> {
    let (small, large) = (arena.run(&six("call", 100_000), &[])?, arena.run(&six("call", 10_000_000), &[])?);
    let verified = |run: &(Cost, TempDir)| arena.report(run.1.path(), &["verify", "run"]);
    for (what, small, large) in [("run", small.0, large.0), ("verify", verified(&small)?, verified(&large)?)]
    {
        println!(
            "  {what}: {:.1} MiB for 100,000 hands, {:.1} MiB for 10,000,000",
            small.peak_mib, large.peak_mib
        );
        let ratio = large.peak_mib / small.peak_mib;
        judge("peak memory, large against small", ratio, "at most 1.1", ratio <= 1.1);
    }
    let replay = |id: &str| {
        measure(Command::new(&arena.0).current_dir(large.1.path()).args(["replay", "run", id]), |_| Ok(1))
    };
    let [first, last] = medians([&|| replay("g1t1h100"), &|| replay("g100000t1h100")])?;
    println!(
        "  replay from the first game {:.1} ms, from the last {:.1} ms",
        1e3 * first.cpu_seconds,
        1e3 * last.cpu_seconds
    );
    let ratio = last.cpu_seconds / first.cpu_seconds;
    judge("replay, last game against first", ratio, "at most 2", ratio <= 2.0);
    Ok(())
}

fn verify(arena: &Arena) -> Result<()> {
    let event = six("call", 1_000_000);
    let (_, folder) = arena.run(&event, &[])?;
    let [played, verified] =
        medians([&|| Ok(arena.run(&event, &[])?.0), &|| arena.report(folder.path(), &["verify", "run"])])?;
    show("run, six callers, log on", played);
    show("verify of that run", verified);
    let ratio = verified.cpu_seconds / played.cpu_seconds;
    judge("time to verify, against time to play", ratio, "at most 3", ratio <= 3.0);
    Ok(())
}

fn phh(arena: &Arena) -> Result<()> {
    const FILE: &str = "../shared/hands/pluribus.phhs";
    let Some(python) = pokerkit_python().filter(|_| Path::new(FILE).exists()) else {
        println!("  SKIPPED: this needs {FILE}, and the PokerKit that tests/run installs");
        return Ok(());
    };
    let [ours, theirs] = medians([&|| arena.report(Path::new("."), &["verify", FILE]), &|| {
        measure(Command::new(&python).args(["tests/bench/pokerkit_replay.py", FILE]), |count| {
            Ok(count.trim().parse()?)
        })
    }])?;
    show("PokerKit 0.7.7, pluribus.phhs", theirs);
    show("arena verify, pluribus.phhs", ours);
    let ratio = ours.hands_a_second() / theirs.hands_a_second();
    judge("verify, against PokerKit", ratio, "at least 100", ratio >= 100.0);
    Ok(())
}

fn field(arena: &Arena) -> Result<()> {
    let levels: Vec<String> =
        (0..20).map(|n| format!("{{ small_blind = {}, big_blind = {} }}", 10 << n, 20 << n)).collect();
    // Bots that go all in make the most table moves for each hand.
    for (bot, entries) in [("call", 30_000), ("all-in", 500_000)] {
        let tournaments = |entrants: u32| {
            let (games, levels) = (entries / entrants, levels.join(", "));
            let event = format!(
                "games = {games}\nlevels = [{levels}]\nentrants = [{{ bot = '{bot}', copies = {entrants} }}]"
            );
            Ok(arena.run(&event, &[])?.0)
        };
        let [small, large] = medians([&|| tournaments(1_000), &|| tournaments(10_000)])?;
        show(&format!("tournaments of 1,000 {bot} bots"), small);
        show(&format!("tournaments of 10,000 {bot} bots"), large);
        let ratio = small.hands_a_second() / large.hands_a_second();
        judge("cost of a hand, large against small", ratio, "at most 2", ratio <= 2.0);
    }
    Ok(())
}
