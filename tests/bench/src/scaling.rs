//! What a second thread gains, and what a longer run costs.

use anyhow::Result;

use crate::measure::{Arena, medians, medians_by};
use crate::{cash, judge, six};

/// Callers' stacks walk at random, so some of these last many times as long as others.
const UNEVEN: &str = "games = 100\nstack = 2000\nentrants = [{ bot = 'call', copies = 3 }]";

pub fn threads(arena: &Arena) -> Result<()> {
    let cases: [(&str, &str, &[&str]); 4] = [
        ("callers, --no-log", &six("call", 3_000_000), &["--no-log"]),
        ("callers, logged", &six("call", 2_000_000), &[]),
        ("uneven tournaments, logged", UNEVEN, &[]),
        ("games of 250,000 hands, logged", &cash("call", 6, 8, 250_000), &[]),
    ];
    for (what, event, flags) in cases {
        let on = |threads| Ok(arena.run_on(threads, event, flags)?.0);
        let [one, two] = medians_by(|cost| cost.wall_seconds, [&|| on(1), &|| on(2)])?;
        println!(
            "  {what}: {:.2} s and {:.1} MiB on one thread, {:.2} s and {:.1} MiB on two",
            one.wall_seconds, one.peak_mib, two.wall_seconds, two.peak_mib
        );
        let ratio = one.wall_seconds / two.wall_seconds;
        judge("two threads, against one", ratio, "at least 1.8", ratio >= 1.8);
    }
    Ok(())
}

pub fn length(arena: &Arena) -> Result<()> {
    let play = |hands| Ok(arena.run(&six("call", hands), &[])?.0);
    let [short, long] = medians([&|| play(300_000), &|| play(3_000_000)])?;
    println!(
        "  300,000 logged hands: {:.2} CPU s and {:.1} MiB; 3,000,000: {:.2} CPU s and {:.1} MiB",
        short.cpu_seconds, short.peak_mib, long.cpu_seconds, long.peak_mib
    );
    let (time, memory) = (long.cpu_seconds / short.cpu_seconds, long.peak_mib / short.peak_mib);
    judge("time, for ten times the hands", time, "at most 11", time <= 11.0);
    judge("peak memory, for ten times the hands", memory, "at most 1.1", memory <= 1.1);
    Ok(())
}
