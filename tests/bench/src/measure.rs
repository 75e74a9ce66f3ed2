//! Running one process, and what it cost.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, TempDir};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub hands: u64,
    /// User and system time, start-up included.
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    /// Never less than this process has used, since a child starts as its copy.
    pub peak_mib: f64,
}

pub struct Arena(pub PathBuf);

impl Cost {
    pub fn hands_a_second(&self) -> f64 {
        self.hands as f64 / self.cpu_seconds
    }
}

/// Runs `command` to its end. `hands` works out from its output how many it played.
pub fn measure(command: &mut Command, hands: impl FnOnce(&str) -> Result<u64>) -> Result<Cost> {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut output = String::new();
    child.stdout.take().context("no stdout")?.read_to_string(&mut output)?;
    let used = child.wait4()?;
    ensure!(used.status.success(), "{command:?} failed: {}", used.status);
    Ok(Cost {
        hands: hands(&output)?,
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        wall_seconds: started.elapsed().as_secs_f64(),
        peak_mib: used.rusage.maxrss as f64 / f64::from(1 << 20),
    })
}

impl Arena {
    /// Plays `event` on one thread. The run is the folder `run` in the directory that is returned.
    pub fn run(&self, event: &str, flags: &[&str]) -> Result<(Cost, TempDir)> {
        self.run_on(1, event, flags)
    }

    pub fn run_on(&self, threads: usize, event: &str, flags: &[&str]) -> Result<(Cost, TempDir)> {
        let scratch = TempDir::new()?;
        Ok((counted(&mut self.playing(threads, event, flags, scratch.path())?)?, scratch))
    }

    /// The command that plays `event` into the folder `run` in `scratch`.
    pub fn playing(&self, threads: usize, event: &str, flags: &[&str], scratch: &Path) -> Result<Command> {
        std::fs::write(scratch.join("event.toml"), event)?;
        let mut command = Command::new(&self.0);
        command.current_dir(scratch).args(["run", "event.toml", "--out", "run", "--seed", "bench", "--json"]);
        command.args(["--jobs", &threads.to_string()]).args(flags);
        Ok(command)
    }

    /// Runs a command whose JSON report counts `hands`.
    pub fn report(&self, folder: &Path, arguments: &[&str]) -> Result<Cost> {
        counted(Command::new(&self.0).current_dir(folder).args(arguments).arg("--json"))
    }
}

fn counted(command: &mut Command) -> Result<Cost> {
    measure(command, |output| {
        serde_json::from_str::<serde_json::Value>(output)?["hands"].as_u64().context("no count of hands")
    })
}

/// How many instructions `command` takes in user space, unless valgrind is missing.
pub fn instructions(command: &Command) -> Result<Option<u64>> {
    let (counts, mut valgrind) = (NamedTempFile::new()?, Command::new("valgrind"));
    valgrind.arg("--tool=callgrind").arg(format!("--callgrind-out-file={}", counts.path().display()));
    valgrind.arg(command.get_program()).args(command.get_args());
    valgrind.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    match valgrind.output() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        output => ensure!(output?.status.success(), "{valgrind:?} failed"),
    }
    let counts = std::fs::read_to_string(counts.path())?;
    let total = counts.lines().find_map(|line| line.strip_prefix("summary: ")).context("no summary")?;
    Ok(Some(total.parse()?))
}

/// The median cost of each job. The jobs take turns, so that a busy spell hits them all alike.
pub fn medians<const N: usize>(jobs: [&dyn Fn() -> Result<Cost>; N]) -> Result<[Cost; N]> {
    medians_by(|cost| cost.cpu_seconds, jobs)
}

pub fn medians_by<const N: usize>(
    seconds: fn(&Cost) -> f64,
    jobs: [&dyn Fn() -> Result<Cost>; N],
) -> Result<[Cost; N]> {
    const TURNS: usize = 5;
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..TURNS {
        for (job, costs) in jobs.iter().zip(&mut costs) {
            costs.push(job()?);
        }
    }
    Ok(costs.map(|mut costs| {
        costs.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        costs[TURNS / 2]
    }))
}
