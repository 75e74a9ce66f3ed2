//! One running guest, driven a message at a time.
//!
//! A module or a component runs as a future that is pending whenever it wants a message and there
//! is none, so a message is one poll.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use wasmtime::{OutOfMemory, Trap};

use super::guest::{Exit, Guest};
use super::limiter::{GrowthFailed, OverCap};
use super::pipes::SharedPipes;
use super::{Linked, WasmBot, component, module};
use crate::error::{Error, Result};
use crate::players::fault::{Fault, FaultKind};
use crate::players::speech::Speech;
use crate::players::{Response, Usage};
use crate::text::{excerpt, grouped};

pub(in crate::players) struct WasmInstance {
    program: Pin<Box<dyn Future<Output = wasmtime::Result<()>> + Send>>,
    pipes: SharedPipes,
    fuel: u64,
    /// What this kind of guest has done if it gave no reply.
    silence: &'static str,
}

impl WasmInstance {
    /// Runs the guest until it wants a message. The outer error is the host's, the inner the bot's.
    pub fn start(bot: &WasmBot, seed: u64, log: &mut Vec<u8>) -> Result<Result<Self, Fault>> {
        let (pipes, fuel) = (SharedPipes::default(), bot.limits.fuel);
        let guest = Guest::new(pipes.clone(), bot.limits, seed);
        let budget = guest.start_up_fuel();
        let mut instance = match bot.linked.clone() {
            Linked::Module(linked) => {
                Self { program: Box::pin(module::run(linked, guest)), pipes, fuel, silence: module::SILENCE }
            }
            Linked::Component(linked) => Self {
                program: Box::pin(component::run(linked, guest)),
                pipes,
                fuel,
                silence: component::SILENCE,
            },
        };
        Ok(instance.resume(budget, log)?.map_or(Ok(instance), Err))
    }

    pub fn send(
        &mut self,
        wants_reply: bool,
        write_line: impl FnOnce(&mut Vec<u8>),
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        let mut pipes = self.pipes.lock();
        pipes.post(write_line);
        pipes.speech.listen(wants_reply);
        drop(pipes);
        let death = self.resume(self.fuel, log)?;
        Ok(self.pipes.lock().speech.response(death, self.silence))
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        self.pipes.lock().speech.reply().map(<[u8]>::to_vec)
    }

    pub fn last_usage(&self) -> Usage {
        self.pipes.lock().usage
    }

    /// Runs the guest until it wants another message, or returns the fault that ended it.
    fn resume(&mut self, budget: u64, log: &mut Vec<u8>) -> Result<Option<Fault>> {
        let mut first_pause = None;
        loop {
            let progress = self.program.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            let mut pipes = self.pipes.lock();
            let death = match progress {
                Poll::Pending if pipes.blocked => None,
                Poll::Pending => {
                    watch(first_pause.get_or_insert_with(Instant::now).elapsed(), budget)?;
                    continue;
                }
                Poll::Ready(ending) => {
                    pipes.speech.break_off();
                    Some(cause_of_death(
                        ending.err().unwrap_or_else(|| Exit(0).into()),
                        budget,
                        &pipes.speech,
                    )?)
                }
            };
            pipes.speech.pass_log(log);
            return Ok(death);
        }
    }
}

/// Time never decides a result. Fuel that burns thousands of times too slowly stops the run.
fn watch(elapsed: Duration, budget: u64) -> Result<()> {
    let allowed = Duration::from_secs(60) + Duration::from_micros(budget);
    if elapsed > allowed {
        let seconds = allowed.as_secs();
        return Err(Error::host(format_args!(
            "a Wasm bot had fuel left after {seconds} seconds, so this machine has stalled"
        )));
    }
    Ok(())
}

fn cause_of_death(cause: wasmtime::Error, budget: u64, speech: &Speech) -> Result<Fault> {
    if is_the_machines(&cause) {
        return Err(Error::host(format_args!("this machine could not run a Wasm bot: {cause:#}")));
    }
    Ok(match (cause.downcast_ref::<OverCap>(), cause.downcast_ref::<Trap>()) {
        (Some(over), _) => Fault::new(FaultKind::Memory, over),
        (_, Some(Trap::OutOfFuel)) => {
            Fault::new(FaultKind::Fuel, format_args!("spent all of its {} fuel", grouped(budget)))
        }
        (_, Some(trap)) => speech.crash(trap),
        _ => match cause.downcast_ref::<Exit>() {
            Some(exit) => speech.crash(exit),
            None => speech.crash(format_args!("bad call: {}", excerpt(&cause.root_cause().to_string()))),
        },
    })
}

/// A component's bad pointers and handles are errors of no particular type, so it is the operating
/// system's refusals that must be told apart.
fn is_the_machines(cause: &wasmtime::Error) -> bool {
    #[cfg(unix)]
    if cause.is::<rustix::io::Errno>() {
        return true;
    }
    cause.is::<GrowthFailed>() || cause.is::<OutOfMemory>() || cause.is::<std::io::Error>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn the_watchdog_is_generous_and_blames_the_host() {
        assert!(watch(Duration::from_secs(260), 200_000_000).is_ok());
        assert_eq!(watch(Duration::from_secs(261), 200_000_000).unwrap_err().kind(), ErrorKind::Host);
    }
}
