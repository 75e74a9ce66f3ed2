//! Saying how far a long job has come.

use std::ops::Range;
use std::time::{Duration, Instant};

const BATCH: u64 = 200;
const BETWEEN_REPORTS: Duration = Duration::from_secs(10);

/// Cuts `boards` into batches, and reports between them.
pub fn in_batches(job: &str, boards: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let (Range { start, end }, started) = (boards.clone(), Instant::now());
    let mut reported = started;
    boards.step_by(BATCH as usize).map(move |done| {
        if done > start && reported.elapsed() >= BETWEEN_REPORTS {
            let rate = (done - start) as f64 / started.elapsed().as_secs_f64();
            let minutes = (end - done) as f64 / rate / 60.0;
            eprintln!("{job}: {done} of {end} boards, {rate:.0} a second, {minutes:.1} minutes left");
            reported = Instant::now();
        }
        done..end.min(done + BATCH)
    })
}
