//! Compiling a module in a child process, since a small file can take minutes and gigabytes.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use super::Kind;
use super::engine::engine;
use crate::error::{Error, Result};

/// The hidden command that makes an arena act as the child.
pub(crate) const HELPER_COMMAND: &str = "compile-module";

/// Stands before the compiled module and its length, since a user's own `main` may print too.
const MARKER: &[u8] = b"\0holdem-arena module\0";

/// What a module of a given size may take to compile. Honest modules stay far below it.
struct Allowance {
    cpu_seconds: u64,
    memory_mb: u64,
}

impl Allowance {
    fn for_module(module: &[u8]) -> Self {
        let size_mb = (module.len() >> 20) as u64;
        Self { cpu_seconds: (15 + 10 * size_mb).min(180), memory_mb: 1_024 + 32 * size_mb }
    }

    /// Processor time rather than a clock, so that a busy machine refuses no module.
    #[cfg(unix)]
    fn impose(&self) -> io::Result<()> {
        use rlimit::Resource;
        for (resource, limit) in
            [(Resource::CPU, self.cpu_seconds), (Resource::DATA, self.memory_mb << 20), (Resource::CORE, 0)]
        {
            let limit = limit.min(resource.get_hard()?);
            resource.set(limit, limit)?;
        }
        Ok(())
    }

    #[cfg(not(unix))]
    fn impose(&self) -> io::Result<()> {
        Ok(())
    }
}

/// The child's whole job: a module on stdin, and its compiled form on stdout.
pub(crate) fn serve_as_helper() -> Result<()> {
    let failed = |cause: io::Error| Error::host(format_args!("the compiler could not run: {cause}"));
    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module).map_err(failed)?;
    Allowance::for_module(&module).impose().map_err(failed)?;
    let compiled = match Kind::of(&module)? {
        Kind::Module => engine()?.precompile_module(&module),
        Kind::Component => engine()?.precompile_component(&module),
    };
    let compiled = compiled.map_err(super::unrunnable)?;
    let mut stdout = io::stdout().lock();
    let parts = [MARKER, &(compiled.len() as u64).to_le_bytes(), &compiled];
    parts
        .into_iter()
        .try_for_each(|part| stdout.write_all(part))
        .and_then(|()| stdout.flush())
        .map_err(failed)
}

/// Has `helper`, an arena's executable, compile `module`.
pub(super) fn compile(helper: &Path, module: &[u8]) -> Result<Vec<u8>> {
    let failed = |cause: io::Error| {
        Error::host(format_args!("{} could not be run to compile a bot: {cause}", helper.display()))
    };
    let mut command = Command::new(helper);
    // A fixed number of threads, so that the machine's cores do not decide what fits the allowance.
    command.arg(HELPER_COMMAND).env("RAYON_NUM_THREADS", "4").env("RUST_BACKTRACE", "0");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(failed)?;
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let output = thread::scope(|scope| {
        // If the child dies before it has read all, its exit status tells more than the broken pipe.
        scope.spawn(move || stdin.write_all(module));
        child.wait_with_output().map_err(failed)
    })?;

    let stderr = String::from_utf8_lossy(&output.stderr);
    let message = stderr.trim().trim_start_matches("error: ");
    match output.status.code() {
        Some(0) => unwrapped(&output.stdout)
            .map(<[u8]>::to_vec)
            .ok_or_else(|| failed(io::Error::other("it gave no module"))),
        Some(2) => Err(Error::input(message)),
        Some(3) => Err(Error::host(message)),
        _ => {
            let Allowance { cpu_seconds, memory_mb } = Allowance::for_module(module);
            Err(Error::input(format_args!(
                "cannot be compiled within {cpu_seconds} seconds and {memory_mb} MB; build it with optimisation, or split its largest functions"
            )))
        }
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
}
