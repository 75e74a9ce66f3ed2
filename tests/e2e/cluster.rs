//! `arena-cluster`, on Dask clusters that listen only on loopback.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::free_folders::add_system_files;
use crate::guests::CALLER;
use crate::support::{ARENA, Finished, LIVELY_CASH, Scratch, python, repository};

const DRIVER_ARGUMENTS: [&str; 7] =
    ["event.toml", "--arena", ARENA, "--worker-arena", "./arena", "--out", "run"];

/// Makes the scheduler or the worker, whichever the file `other-python` names, report another version.
const OTHER_PYTHON: &str = r#"
import pathlib
from distributed import versions
def dask_setup(server: object) -> None:
    true_info = versions.get_system_info()
    def info() -> dict[str, object]:
        is_chosen = pathlib.Path("other-python").read_text() == type(server).__name__
        return {**true_info, "python": "3.2.0.final.0"} if is_chosen else true_info
    versions.get_system_info = info
"#;

fn python_in(scratch: &Scratch, folder: &str, module: &str, arguments: &str) -> Command {
    let mut command = python();
    command.current_dir(scratch.path(folder)).args(["-m", module]).args(arguments.split_whitespace());
    command.env("PYTHONPATH", repository().join("arena/cluster")).env("PYTHONDONTWRITEBYTECODE", "1");
    command.env("ARENA", ARENA).env("ARENA_CACHE", scratch.path("cache")).env("SCRATCH", scratch.path(""));
    command
}

/// The driver, whose workers run the script `./arena` of their own working folder.
fn driver(scratch: &Scratch, arguments: &str) -> Command {
    let mut command = python_in(scratch, "", "holdem_cluster", arguments);
    command.args(DRIVER_ARGUMENTS);
    command
}

fn drive(scratch: &Scratch, arguments: &str) -> Finished {
    let file = |name| File::create(scratch.path(name)).unwrap();
    let mut driver =
        Daemon(driver(scratch, arguments).stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap());
    wait_until("the driver ends", || driver.0.try_wait().unwrap().is_some());
    let status = driver.0.wait().unwrap().code();
    Finished { status, stdout: scratch.read("stdout"), stderr: scratch.read("stderr") }
}

/// An arena that notes each shard in `started`, and first runs `mischief` with `$try` such as `3:1`
/// for shard 3's first start.
fn write_worker_arena(scratch: &Scratch, path: &str, mischief: &str) {
    let script = format!(
        r#"#!/bin/bash
        if [[ $1 == run ]]; then
          folder=${{3#--out=}}
          shard=$(sed 's|.*"shard": "\([0-9]*\)/.*|\1|' "$folder/run.json")
          echo "$shard" >>"$SCRATCH/started"
          try=$shard:$(grep -cx "$shard" "$SCRATCH/started")
        fi
        {mischief}
        exec "$ARENA" "$@""#
    );
    scratch.write(path, script);
    scratch.shell(&format!("chmod +x {path}")).succeeded();
}

fn starts(scratch: &Scratch, shard: u32) -> usize {
    scratch.read("started").lines().filter(|line| *line == shard.to_string()).count()
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    // Ten minutes: only so that a broken driver fails the test, and does not hang it.
    for _ in 0..12_000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("waited in vain until {what}");
}

/// An event with a module from a file, and no seed.
fn lively_scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("bots/caller.wasm", CALLER.module());
    scratch.write("event.toml", LIVELY_CASH.replace("bot = \"random\"", "bot = \"bots/caller.wasm\""));
    scratch
}

#[track_caller]
fn assert_unsharded_bytes(scratch: &Scratch, report: Finished, flags: &[&str]) {
    let mut report = report.succeeded().json();
    let seed = report["seed"].as_str().unwrap();
    let whole = [&["run", "event.toml", "--out", "whole", "--json", "--seed", seed], flags].concat();
    let whole = scratch.arena(&whole).succeeded().json();
    report["folder"] = "whole".into();
    assert_eq!(report, whole);
    assert_eq!(scratch.differences("whole", "run"), [""; 0]);
    assert!(!scratch.path("run.shards").exists());
}

#[test]
#[ignore = "needs dask"]
fn a_worker_that_is_killed_in_mid_run_changes_no_byte() {
    let scratch = lively_scratch();
    // The script's parent is its worker. A limit on file sizes stops the shard partway.
    let mischief = r#"if [[ $try == 2:1 ]]; then
      (ulimit -f 40; "$ARENA" "$@"); cp "$folder/run.json" cut.json
      trap 'touch orphan-stopped; exit' TERM
      kill -KILL $PPID; sleep 900 & wait; exit 1
    fi"#;
    write_worker_arena(&scratch, "arena", mischief);
    assert_unsharded_bytes(&scratch, drive(&scratch, "--workers 2 --shards 4 --json"), &[]);
    assert_eq!(scratch.json("cut.json")["complete"], false);
    assert_eq!(starts(&scratch, 2), 2);
    wait_until("the dead worker's arena stops", || scratch.path("orphan-stopped").exists());
}

#[test]
#[ignore = "needs dask"]
fn a_shard_whose_worker_dies_while_it_is_fetched_is_played_again() {
    let scratch = lively_scratch();
    // Opening a named pipe waits for its reader.
    let mischief = r#"if [[ $try == 1:1 ]]; then
      "$ARENA" "$@"; mkfifo "$folder/pipe"
      trap '' TERM; (exec 4>"$folder/pipe"; kill -KILL $PPID) & exit 0
    fi"#;
    write_worker_arena(&scratch, "arena", mischief);
    let report = drive(&scratch, "--workers 1 --shards 2 --no-log --json");
    assert!(report.stderr.contains("playing shard 1/2 again"), "{}", report.stderr);
    assert_unsharded_bytes(&scratch, report, &["--no-log"]);
}

#[test]
#[ignore = "needs dask"]
fn a_failed_shard_goes_to_another_worker_and_outlives_that_one_too() {
    let scratch = lively_scratch();
    let mischief = r#"case $try in
      1:1) echo $PPID >first; exit 3 ;;
      1:2) echo $PPID >second; kill -KILL $PPID; exit 1 ;;
    esac"#;
    write_worker_arena(&scratch, "arena", mischief);
    assert_unsharded_bytes(&scratch, drive(&scratch, "--workers 2 --shards 1 --json"), &[]);
    assert_ne!(scratch.read("first"), scratch.read("second"));
}

#[test]
#[ignore = "needs dask"]
fn a_worker_that_cannot_store_the_event_is_named_and_leaves_its_shards_to_another() {
    let scratch = lively_scratch();
    // The version is asked for before the event is sent.
    let mischief = r#"if [[ $1 == --version ]] && mkdir once 2>/dev/null; then
      rm -r "$(dirname "$(ls -d run.shards/scratch/*/worker-*/storage | head -n 1)")"
    fi"#;
    write_worker_arena(&scratch, "arena", mischief);
    let report = drive(&scratch, "--workers 2 --shards 4 --json");
    assert!(report.stderr.contains("again: worker tcp://127.0.0.1:"), "{}", report.stderr);
    assert!(report.stderr.contains("it could not store the event"), "{}", report.stderr);
    assert_unsharded_bytes(&scratch, report, &[]);
}

#[test]
#[ignore = "needs dask"]
fn an_arena_that_does_not_run_is_refused_and_a_warning_is_passed_on_once() {
    let scratch = Scratch::new();
    scratch.write("event.toml", "max_rounds = 2\ngames = 3\nentrants = [{ bot = 'fold', copies = 3 }]");
    write_worker_arena(&scratch, "arena", "echo 'libc is too old' >&2; exit 1");
    drive(&scratch, "--workers 1").refused("./arena ended with status 1: libc is too old");
    write_worker_arena(&scratch, "arena", "");
    let notes = drive(&scratch, "--workers 1 --shards 2").succeeded().stderr;
    assert_eq!(notes.matches("reached max_rounds").count(), 1, "{notes}");
}

#[test]
#[ignore = "needs dask"]
fn ctrl_c_while_the_workers_start_ends_in_one_line() {
    // A script's background job starts with the signal ignored.
    for inherited in ["SIG_DFL", "SIG_IGN"] {
        let scratch = lively_scratch();
        write_worker_arena(&scratch, "arena", "[[ $try ]] && exec sleep 600");
        let launcher = format!(
            "import os, signal, sys\n\
             signal.signal(signal.SIGINT, signal.{inherited})\n\
             os.execv(sys.executable, [sys.executable, '-m', *sys.argv[1:]])"
        );
        scratch.write("launcher.py", launcher);
        let mut command = python_in(&scratch, "", "launcher", "holdem_cluster --workers 2");
        command.args(DRIVER_ARGUMENTS).process_group(0).stderr(File::create(scratch.path("stderr")).unwrap());
        let mut driver = Daemon(command.spawn().unwrap());
        wait_until("the cluster starts", || scratch.path("run.shards/scratch/dask-scratch-space").exists());
        scratch.shell(&format!("kill -INT -{}", driver.0.id())).succeeded();
        wait_until("the driver ends", || driver.0.try_wait().unwrap().is_some());
        let notes = scratch.read("stderr");
        assert_eq!(driver.0.wait().unwrap().code(), Some(130), "{inherited}: {notes}");
        let is_expected = |line: &str| line.starts_with("Stopped.") || line.starts_with("Games");
        assert!(notes.lines().all(is_expected), "{inherited}: {notes}");
    }
}

#[test]
#[ignore = "needs dask"]
fn a_driver_that_is_restarted_keeps_its_shards_and_its_seed() {
    let scratch = lively_scratch();
    let mischief = r#"case $try in
      5:1) until [[ -d run.shards/1 ]]; do sleep 0.05; done; touch due; exec sleep 600 ;;
      8:*) [[ -e mended ]] || { echo 'error: the disk is full' >&2; exit 3; } ;;
    esac"#;
    write_worker_arena(&scratch, "arena", mischief);
    let first = Daemon::start(driver(&scratch, "--workers 1 --shards 8"));
    wait_until("shard 5 starts", || scratch.path("due").exists());
    drive(&scratch, "--workers 1").refused("run.shards is in use by another driver");
    drop(first);
    let seed = scratch.json("run.shards/plan/run.json")["seed"].clone();

    drive(&scratch, "--games 25").refused("differs in games_planned, event");
    drive(&scratch, "--seed other").refused("differs in seed");
    drive(&scratch, "--workers 1 --shards 9").refused("was begun with 8 shards");
    let notes = drive(&scratch, "--workers 1 --retries 1").exited(3).stderr;
    assert!(notes.contains("shard 8/8 failed") && notes.contains("the disk is full"), "{notes}");
    assert_eq!(starts(&scratch, 8), 2);

    scratch.write("mended", "");
    let report = drive(&scratch, "--workers 1 --json");
    assert_eq!((&report.json()["seed"], starts(&scratch, 1)), (&seed, 1));
    assert_unsharded_bytes(&scratch, report, &[]);
    drive(&scratch, "").refused("never overwrites");
}

#[test]
#[ignore = "needs dask"]
fn a_scheduler_is_checked_and_its_workers_need_none_of_the_drivers_files() {
    let scratch = lively_scratch();
    let quiet = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0 --scheduler-file ../dask.json \
                 --preload other_python.py";
    scratch.write("far/other_python.py", OTHER_PYTHON);
    scratch.write("far/other-python", "neither");
    write_worker_arena(&scratch, "far/arena", "[[ $1 == --version ]] && echo arena 0.0.1 && exit");
    let _scheduler =
        Daemon::start(python_in(&scratch, "far", "dask", &format!("scheduler --port 0 {quiet}")));
    let worker = format!("worker --no-nanny --nthreads 2 --local-directory disk {quiet}");
    let _worker = Daemon::start(python_in(&scratch, "far", "dask", &worker));
    let announced = || serde_json::from_slice::<Value>(&std::fs::read(scratch.path("dask.json")).ok()?).ok();
    wait_until("the scheduler listens", || announced().is_some());
    let announced = announced().unwrap();
    let arguments =
        format!("--scheduler {} --shards 2 --games 800 --json", announced["address"].as_str().unwrap());

    for (server, machine) in [("Scheduler", "the scheduler has"), ("Worker", "worker tcp://127.0.0.1:")] {
        scratch.write("far/other-python", server);
        let refusal = drive(&scratch, &arguments);
        assert!(refusal.stderr.contains(&format!("error: {machine}")), "{}", refusal.stderr);
        refusal.refused("has Python 3.2, and the driver has Python 3.");
    }
    scratch.write("far/other-python", "neither");
    drive(&scratch, &arguments).refused("./arena is arena 0.0.1, and the driver has arena ");
    assert!(!scratch.path("started").exists() && !scratch.path("run.shards").exists());

    // By the time that a shard is played, the module is gone from where the event names it.
    let hide = r#"[[ $try ]] && { mv "$SCRATCH/bots" "$SCRATCH/hidden"; [[ $folder == "$PWD"/disk/* ]] || exit 2; }"#;
    write_worker_arena(&scratch, "far/arena", hide);
    let report = drive(&scratch, &arguments);
    std::fs::rename(scratch.path("hidden"), scratch.path("bots")).unwrap();
    assert_unsharded_bytes(&scratch, report, &["--games", "800"]);
    let piece = 4 << 20;
    assert!(scratch.read("run/hands.csv").len() > 2 * piece, "each shard should come in several pieces");
    assert!(!scratch.files("far/disk").keys().any(|path| path.contains("arena-")));
}

#[test]
#[ignore = "needs dask"]
fn bad_input_is_refused_before_any_cluster_starts() {
    let scratch = lively_scratch();
    // The folder counts as empty, so each refusal has another cause.
    add_system_files(&scratch, "run");
    drive(&scratch, "--shards 0").refused("must be a whole number from 1");
    drive(&scratch, "--games 0").refused("the number of games must be from 1");
    scratch.write("event.toml", "entrants = [{ bot = 'call' }, { command = ['true'] }]");
    drive(&scratch, "").refused("--allow-commands");
    assert!(!scratch.path("run.shards").exists());
    scratch.write("run.shards/notes.txt", "mine");
    drive(&scratch, "").refused("run.shards is needed for the shards");
    assert_eq!(scratch.read("run.shards/notes.txt"), "mine");
}

/// A process that is killed when the test ends, however that is.
struct Daemon(Child);

impl Daemon {
    fn start(mut command: Command) -> Self {
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
