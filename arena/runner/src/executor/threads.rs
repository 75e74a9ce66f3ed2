//! Threads take whole games in turn, and the sink gets them in order.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use holdem_engine::Game;
use holdem_engine::director::GameSchedule;
use holdem_engine::seeds::RunSeed;

use super::cost_sampler::CostSampler;
use super::game::{HandCounter, SharedRun, play_game};
use super::hooks::{Progress, RunHooks};
use super::ordered_output::{OrderedOutput, OutputSink, StopReason};
use super::output_chunk::OutputChunk;
use crate::error::{Error, Result};

/// How often progress is reported, and finished games reach the files however slow the next is.
pub(crate) const TICK: Duration = Duration::from_millis(100);
/// As much as a main thread has, which is what bots' authors test with.
pub(crate) const THREAD_STACK_BYTES: usize = 8 << 20;

pub(crate) struct Executor<'a> {
    pub shared: &'a SharedRun<'a>,
    pub seed: &'a RunSeed,
    pub threads: usize,
    pub time_limit: Option<Duration>,
}

impl Executor<'_> {
    /// Returns whether the time limit stopped play.
    pub fn play(
        &self,
        games: RangeInclusive<u32>,
        sink: &mut dyn OutputSink,
        hooks: &RunHooks<'_>,
    ) -> Result<bool> {
        let shared = self.shared;
        let started = Instant::now();
        let mut is_out_of_time = false;
        let counters: Vec<HandCounter> = (0..self.threads).map(|_| HandCounter::default()).collect();
        let output = OrderedOutput::new(*games.start(), counters.len(), hooks.stop, sink);
        let next_game = AtomicU32::new(*games.start());
        let work = |hands: &HandCounter| -> Result<(), StopReason> {
            let (mut schedule, mut batch) =
                (GameSchedule::new(shared.event.config(), self.seed), OutputChunk::default());
            let mut sampler = CostSampler::new();
            loop {
                let number = next_game.fetch_add(1, Ordering::Relaxed);
                if number > *games.end() {
                    return Ok(());
                }
                play_game(
                    shared,
                    number,
                    Game::start(&mut schedule, number),
                    &mut batch,
                    &output,
                    hands,
                    &mut sampler,
                )?;
            }
        };
        thread::scope(|scope| {
            // Nothing is sent. The channel closes when the last thread has dropped its end.
            let (alive, any_alive) = mpsc::channel::<()>();
            for hands in &counters {
                let (alive, output, work) = (alive.clone(), &output, &work);
                let started =
                    thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, move || {
                        output.halt_unless_ok(|| work(hands));
                        drop(alive);
                    });
                let failed = |cause| Error::host(format_args!("a thread could not start: {cause}")).into();
                output.halt_unless_ok(|| started.map(drop).map_err(failed));
            }
            drop(alive);
            while any_alive.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                output.halt_unless_ok(|| output.flush());
                if self.time_limit.is_some_and(|limit| started.elapsed() >= limit) {
                    // Unless something else has stopped it first.
                    is_out_of_time |= !hooks.stop.swap(true, Ordering::Relaxed);
                }
                if output.check().is_err() {
                    shared.field.interrupt();
                }
                let hands = counters.iter().map(HandCounter::get).sum::<u64>();
                // If the caller's hook panics, the threads must stop, or the panic would wait for them.
                output.halt_unless_ok(|| {
                    (hooks.on_progress)(Progress { games: output.games_written(), hands });
                    Ok(())
                });
            }
        });
        output.into_result().map(|()| is_out_of_time)
    }
}
