//! Compiling a module in a child process, since a small file can take minutes and gigabytes.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use sysinfo::System;

use super::WasmKind;
use super::compile_limits::CompileLimits;
use super::engine::engine;
use crate::error::{Error, Result};
use crate::platform::{Termination, termination};
use crate::players::HELPER_COMMAND;

/// Stands before the compiled module and its length, since a user's own `main` may print too.
const MARKER: &[u8] = b"\0holdem-arena module\0";
/// Fixed, so that the machine's cores do not decide what fits the allowance.
const THREADS: usize = 4;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How the Rust runtime reports a panic, a failed allocation and a stack overflow.
const PANIC_STATUS: i32 = 101;
const ALLOCATION_FAILED: &str = "memory allocation of";
const STACK_OVERFLOWED: &str = "has overflowed its stack";

enum KillReason {
    Cancelled,
    OverAllowance,
}

/// The child's whole job: a module on stdin, and its compiled form on stdout.
pub fn serve_as_helper() -> Result<()> {
    let failed = |cause: io::Error| Error::host(format_args!("the compiler could not run: {cause}"));
    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module).map_err(failed)?;
    CompileLimits::for_module(&module).impose();
    let threads = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build();
    let threads = threads.map_err(|cause| failed(io::Error::other(cause)))?;
    let engine = engine()?;
    let compiled = match WasmKind::of(&module)? {
        WasmKind::Module => threads.install(|| engine.precompile_module(&module)),
        WasmKind::Component => threads.install(|| engine.precompile_component(&module)),
    };
    let compiled = compiled.map_err(|cause| match cause.is::<wasmtime::OutOfMemory>() {
        true => Error::host(format_args!("{ALLOCATION_FAILED} the compiler failed")),
        false => super::unrunnable(cause),
    })?;
    let mut stdout = io::stdout().lock();
    let parts = [MARKER, &(compiled.len() as u64).to_le_bytes(), &compiled];
    parts
        .into_iter()
        .try_for_each(|part| stdout.write_all(part))
        .and_then(|()| stdout.flush())
        .map_err(failed)
}

/// Has `helper`, the words of an `arena` command, compile `module`. Setting `cancel` kills it.
pub(super) fn compile(helper: &[OsString], module: &[u8], cancel: &AtomicBool) -> Result<Vec<u8>> {
    let mut command = Command::new(&helper[0]);
    command.args(&helper[1..]).arg(HELPER_COMMAND).env("RUST_BACKTRACE", "0");
    compile_with(&mut command, module, CompileLimits::for_module(module), cancel)
}

fn compile_with(
    command: &mut Command,
    module: &[u8],
    allowance: CompileLimits,
    cancel: &AtomicBool,
) -> Result<Vec<u8>> {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let failed = |cause: io::Error| {
        let helper = command.get_program().display();
        Error::host(format_args!("{helper} could not be run to compile a bot: {cause}"))
    };
    match spawned.and_then(|child| supervise(child, module, allowance, cancel)).map_err(failed)? {
        (Some(KillReason::Cancelled), _) => {
            Err(Error::host("was not compiled, because the work was cancelled"))
        }
        (Some(KillReason::OverAllowance), _) => Err(allowance.exceeded_error()),
        (None, output) if output.status.success() => unwrapped(&output.stdout)
            .map(<[u8]>::to_vec)
            .ok_or_else(|| failed(io::Error::other("it returned no module"))),
        (None, output) => Err(failure(&output, allowance)),
    }
}

/// Feeds the child and waits for its end, killing it if it is cancelled or takes too much.
fn supervise(
    mut child: Child,
    module: &[u8],
    allowance: CompileLimits,
    cancel: &AtomicBool,
) -> io::Result<(Option<KillReason>, Output)> {
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let stdout = child.stdout.take().expect("stdout is piped");
    let stderr = child.stderr.take().expect("stderr is piped");
    let mut system = System::new().ok();
    thread::scope(|scope| {
        // If the child dies before it has read all, its exit status tells more than the broken pipe.
        scope.spawn(move || stdin.write_all(module));
        let (sender, stdout_closed) = mpsc::channel();
        let stdout = scope.spawn(move || read_all(stdout).inspect(|_| sender.send(()).unwrap_or_default()));
        let stderr = scope.spawn(move || read_all(stderr));
        let mut killed = None;
        while killed.is_none() && stdout_closed.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout)
        {
            if cancel.load(Ordering::Relaxed) {
                killed = Some(KillReason::Cancelled);
            } else if system.as_mut().is_some_and(|system| allowance.is_exceeded_by(child.id(), system)) {
                killed = Some(KillReason::OverAllowance);
            }
        }
        if killed.is_some() {
            child.kill()?;
        }
        let status = child.wait()?;
        let stdout = stdout.join().expect("reading does not panic")?;
        let stderr = stderr.join().expect("reading does not panic")?;
        Ok((killed, Output { status, stdout, stderr }))
    })
}

fn read_all(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.read_to_end(&mut bytes).map(|_| bytes)
}

/// Tells a failure that the module caused, which is bad input, from a failure of the machine.
fn failure(output: &Output, allowance: CompileLimits) -> Error {
    let stderr = String::from_utf8_lossy(&output.stderr);
    let message = stderr.trim().trim_start_matches("error: ");
    let lacked_memory = stderr.contains(ALLOCATION_FAILED);
    let termination = termination(output.status);
    // Inside Python, Rust has no handler that would report a stack overflow.
    let crashed = termination == Some(Termination::Crashed) || stderr.contains(STACK_OVERFLOWED);
    match output.status.code() {
        Some(2) => Error::input(message),
        _ if termination == Some(Termination::OutOfTime) => allowance.exceeded_error(),
        _ if lacked_memory && allowance.is_the_memory_limit() => allowance.exceeded_error(),
        _ if lacked_memory => Error::host(format_args!(
            "was not compiled, because this machine gives the compiler less than the {} MB that it may need; free some memory or raise the limit, and try again",
            allowance.memory_mb
        )),
        Some(3) => Error::host(message),
        code if code == Some(PANIC_STATUS) || crashed => Error::input(
            "makes the compiler crash; build it with optimisation, or split its largest functions",
        ),
        _ => Error::host(format_args!(
            "was not compiled, because this machine stopped the compiler ({}); it may have run out of memory, so free some and try again",
            output.status
        )),
    }
}

fn unwrapped(stdout: &[u8]) -> Option<&[u8]> {
    let start = stdout.windows(MARKER.len()).position(|window| window == MARKER)? + MARKER.len();
    let (len, rest) = stdout[start..].split_first_chunk()?;
    rest.get(..u64::from_le_bytes(*len).try_into().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_module_is_found_among_other_output() {
        let stdout = [b"my bots\n", MARKER, &4_u64.to_le_bytes(), b"code", b"bye\n"].concat();
        assert_eq!(unwrapped(&stdout), Some(&b"code"[..]));
        assert_eq!([unwrapped(b"code"), unwrapped(&stdout[..stdout.len() - 5])], [None, None]);
    }

    #[cfg(unix)]
    fn error_of(script: &str, allowance: CompileLimits, is_cancelled: bool) -> Error {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("ulimit -c 0; {script}"));
        compile_with(&mut shell, &[0; 200_000], allowance, &AtomicBool::new(is_cancelled)).unwrap_err()
    }

    #[test]
    #[cfg(unix)]
    fn only_what_the_module_caused_is_blamed_on_it() {
        use crate::error::ErrorKind::{Host, Input};
        for (script, kind, cause) in [
            ("kill -KILL $$", Host, "this machine stopped the compiler (signal: 9"),
            ("kill -TERM $$", Host, "this machine stopped the compiler (signal: 15"),
            ("kill -XCPU $$", Input, "cannot be compiled within 15 seconds"),
            (
                "echo memory allocation of 8 bytes failed >&2; kill -ABRT $$",
                Input,
                "cannot be compiled within",
            ),
            ("exit 101", Input, "makes the compiler crash"),
            ("kill -SEGV $$", Input, "makes the compiler crash"),
            ("kill -BUS $$", Input, "makes the compiler crash"),
        ] {
            let error = error_of(script, CompileLimits::for_module(&[]), false);
            assert!(error.kind() == kind && error.to_string().contains(cause), "{script}: {error}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn cancelling_kills_the_child() {
        let error = error_of("exec sleep 1000", CompileLimits::for_module(&[]), true);
        assert!(
            error.kind() == crate::error::ErrorKind::Host && error.to_string().contains("cancelled"),
            "{error}"
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_child_that_sets_no_limits_on_itself_is_still_held_to_the_allowance() {
        for (script, allowance) in [
            ("while :; do :; done", CompileLimits { cpu_seconds: 0, memory_mb: 1_000 }),
            ("exec sleep 1000", CompileLimits { cpu_seconds: 1_000, memory_mb: 0 }),
        ] {
            assert_eq!(
                error_of(script, allowance, false).to_string(),
                allowance.exceeded_error().to_string()
            );
        }
    }
}
