//! Hands on one thread, beside `rs_poker` and PokerKit.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::measure::{Arena, Cost, instructions, measure, medians};
use crate::{cash, judge, pokerkit_python};

const COLUMNS: [Column; 3] = [
    Column { name: "heads-up", seats: 2, is_logged: false, target: 9.0 },
    Column { name: "six seats", seats: 6, is_logged: false, target: 9.0 },
    Column { name: "six, logged", seats: 6, is_logged: true, target: 5.5 },
];

#[derive(Clone, Copy)]
struct Column {
    name: &'static str,
    seats: u64,
    is_logged: bool,
    /// Against `rs_poker` with its log off.
    target: f64,
}

/// Makes the command that plays so many hands of a column, in a scratch folder.
type Engine<'a> = &'a dyn Fn(Column, u64, &Path) -> Result<Command>;

pub fn beside_peers(arena: &Arena) -> Result<()> {
    let ours: Engine<'_> = &|column, hands, scratch| {
        let flags: &[&str] = if column.is_logged { &[] } else { &["--no-log"] };
        arena.playing(1, &cash("call", column.seats, hands / 100, 100), flags, scratch)
    };
    let [two, six_seats, logged] = COLUMNS;
    // Each takes about a second.
    let [our_two, peer_two, our_six, peer_six, our_logged, peer_logged] = medians([
        &|| time(ours, two, 4_000_000),
        &|| time(&rs_poker, two, 500_000),
        &|| time(ours, six_seats, 2_000_000),
        &|| time(&rs_poker, six_seats, 300_000),
        &|| time(ours, logged, 1_000_000),
        &|| time(&rs_poker, logged, 50_000),
    ])?;
    let speeds = |costs: [Cost; 3]| costs.map(|cost| Ok(Some(cost.hands_a_second())));

    heading("hands a CPU second");
    row("arena", speeds([our_two, our_six, our_logged]))?;
    row("rs_poker 5.0.0", speeds([peer_two, peer_six, peer_logged]))?;
    row("PokerKit 0.7.7", COLUMNS.map(pokerkit))?;
    heading("instructions a hand");
    row("arena", COLUMNS.map(|column| instructions_a_hand(ours, column)))?;
    row("rs_poker 5.0.0", COLUMNS.map(|column| instructions_a_hand(&rs_poker, column)))?;
    let pairs = [(our_two, peer_two), (our_six, peer_six), (our_logged, peer_six)];
    for (Column { name, target, .. }, (ours, peer)) in COLUMNS.into_iter().zip(pairs) {
        let ratio = ours.hands_a_second() / peer.hands_a_second();
        judge(
            &format!("{name}, against rs_poker unlogged"),
            ratio,
            &format!("at least {target}"),
            ratio >= target,
        );
    }
    Ok(())
}

fn rs_poker(column: Column, hands: u64, scratch: &Path) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--peer", &hands.to_string(), &column.seats.to_string()]);
    command.args(column.is_logged.then(|| scratch.join("log")));
    Ok(command)
}

/// It times itself, since importing it takes as long as dozens of its hands.
fn pokerkit(column: Column) -> Result<Option<f64>> {
    let Some(python) = pokerkit_python().filter(|_| !column.is_logged) else { return Ok(None) };
    let mut command = Command::new(python);
    command.args(["tests/bench/pokerkit_play.py", &column.seats.to_string()]);
    let mut speed = None;
    measure(&mut command, |output| {
        speed = Some(output.trim().parse()?);
        Ok(0)
    })?;
    Ok(speed)
}

fn time(engine: Engine<'_>, column: Column, hands: u64) -> Result<Cost> {
    let scratch = TempDir::new()?;
    measure(&mut engine(column, hands, scratch.path())?, |_| Ok(hands))
}

/// The difference between two runs, which leaves out starting up.
fn instructions_a_hand(engine: Engine<'_>, column: Column) -> Result<Option<f64>> {
    const HANDS: [u64; 2] = [1_000, 6_000];
    let count = |hands| {
        let scratch = TempDir::new()?;
        instructions(&engine(column, hands, scratch.path())?)
    };
    let counts = count(HANDS[0])?.zip(count(HANDS[1])?);
    Ok(counts.map(|(short, long)| (long - short) as f64 / (HANDS[1] - HANDS[0]) as f64))
}

fn heading(unit: &str) {
    println!("  {unit:<30}{}", COLUMNS.map(|column| format!("{:>13}", column.name)).concat());
}

/// A dash stands for what is not measured, or needs a tool that is missing.
fn row(engine: &str, figures: [Result<Option<f64>>; 3]) -> Result<()> {
    let cell =
        |figure: Option<f64>| figure.map_or(format!("{:>13}", "-"), |figure| format!("{figure:>13.0}"));
    let cells: Result<String> = figures.into_iter().map(|figure| figure.map(cell)).collect();
    println!("    {engine:<28}{}", cells?);
    Ok(())
}
