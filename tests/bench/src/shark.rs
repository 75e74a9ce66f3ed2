//! How long `shark` takes to decide.

use std::fs;
use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use holdem_sdk::{Card, CardSet, Rng, Strength};

use crate::judge;
use crate::measure::{Arena, medians};

/// All of a run's time is charged to the decisions, so learning at the end of each hand counts too.
pub fn decisions(arena: &Arena) -> Result<()> {
    let evaluation = evaluation_micros();
    for (what, sharks, others) in [("heads-up", 2, 0), ("six sharks", 6, 0), ("among eight textbooks", 1, 8)]
    {
        let others =
            if others > 0 { format!("{{ bot = 'textbook', copies = {others} }}") } else { String::new() };
        let event = format!(
            "format = 'cash'\nstack = 2000\ngames = {}\nentrants = [{{ bot = 'shark', copies = {sharks} }}, {others}]",
            60 / sharks
        );
        let decisions =
            shark_decisions(&fs::read_to_string(arena.run(&event, &[])?.1.path().join("run/hands.csv"))?);
        let [cost] = medians([&|| Ok(arena.run(&event, &["--no-log"])?.0)])?;
        let micros = 1e6 * cost.cpu_seconds / decisions as f64;
        println!(
            "  {what}: {micros:.0} µs a decision, for a target of 200 µs; an evaluation takes {:.1} ns",
            1e3 * evaluation
        );
        judge(
            "a decision, against one evaluation",
            micros / evaluation,
            "at most 30,000",
            micros / evaluation <= 30_000.0,
        );
    }
    Ok(())
}

/// No cell of this log is quoted, since the names are plain.
fn shark_decisions(log: &str) -> usize {
    let mut rows = log.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap_or_default();
    let [players, actions] =
        ["players", "actions"].map(|name| header.iter().position(|&column| column == name).unwrap_or(0));
    let in_hand = |row: Vec<&str>| {
        let names: Vec<&str> = row[players].split('|').collect();
        let movers = row[actions].split([' ', '/']).filter_map(|token| token.get(..1)?.parse::<usize>().ok());
        movers.filter(|number| names[number - 1].starts_with("shark")).count()
    };
    rows.map(in_hand).sum()
}

/// The time to evaluate seven random cards that are already dealt.
fn evaluation_micros() -> f64 {
    const PASSES: usize = 200;
    let (mut rng, mut deck) = (Rng::new(1), Card::ALL);
    let hands: Vec<CardSet> = (0..100_000).map(|_| rng.draw(&mut deck, 7).iter().collect()).collect();
    let started = Instant::now();
    for _ in 0..PASSES {
        black_box(black_box(&hands).iter().map(|&hand| Strength::of(hand)).max());
    }
    1e6 * started.elapsed().as_secs_f64() / (PASSES * hands.len()) as f64
}
