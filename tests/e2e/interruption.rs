//! Runs that the machine or the user cuts short.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Finished, LIVELY_CASH, Scratch, finish};

/// Starts a run that would take hours, and sends it `signal` once some games are in the folder.
fn signalled(scratch: &Scratch, signal: &str) -> Finished {
    scratch.write("event.toml", LIVELY_CASH);
    let mut command =
        scratch.command(&["run", "event.toml", "--out", "run", "--seed", "test", "--games", "100000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while scratch.path("run/journal.bin").metadata().map_or(0, |file| file.len()) < 1_000 {
        assert!(child.try_wait().unwrap().is_none(), "the run ended by itself");
        std::thread::sleep(Duration::from_millis(5));
    }
    finish(Command::new("bash").args(["-c", &format!("kill -{signal} {}", child.id())])).succeeded();
    child.wait_with_output().unwrap().into()
}

/// The folder says that it is incomplete, and ranks just as a whole run of its finished games does.
fn assert_incomplete_but_sound(scratch: &Scratch) {
    assert!(scratch.json("run/run.json")["complete"] == false && !scratch.path("run/standings.csv").exists());
    let partial = scratch.arena(&["standings", "run", "--json"]).succeeded();
    assert!(partial.stderr.contains("run is incomplete"));
    let whole =
        scratch.run("whole", LIVELY_CASH, &["--json", "--games", &partial.json()["games"].to_string()]);
    assert_eq!(partial.json()["standings"], whole.json()["standings"]);
    assert!(scratch.read("run/hands.csv").starts_with(&scratch.read("whole/hands.csv")));
}

#[test]
fn ctrl_c_keeps_the_whole_games() {
    let scratch = Scratch::new();
    assert!(signalled(&scratch, "INT").exited(130).stderr.contains("Stopped after"));
    assert_incomplete_but_sound(&scratch);
    assert!(scratch.read("run/hands.csv") == scratch.read("whole/hands.csv"));
}

#[test]
fn a_killed_run_keeps_the_games_in_its_journal() {
    let scratch = Scratch::new();
    assert_eq!(signalled(&scratch, "KILL").status, None);
    assert_incomplete_but_sound(&scratch);
}

#[test]
fn a_full_disk_exits_3_and_leaves_the_run_incomplete() {
    let scratch = Scratch::new();
    scratch.write("event.toml", LIVELY_CASH);
    // A limit on the size of files fails a write just as a full disk does, and needs no privileges.
    let failed =
        scratch.shell("ulimit -f 900; $ARENA run event.toml --out run --seed test --games 5000").exited(3);
    assert!(
        failed.stderr.contains("hands.csv: cannot be written") && failed.stderr.contains("incomplete"),
        "{}",
        failed.stderr
    );
    assert_incomplete_but_sound(&scratch);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let scratch = Scratch::new();
    scratch.write("event.toml", LIVELY_CASH);
    for arguments in [
        "run event.toml --out run",
        "standings run",
        "standings run --json",
        "bot list",
        "equity AsAh",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished =
            finish(scratch.command(&arguments.split(' ').collect::<Vec<_>>()).stdout(writer)).succeeded();
        assert!(
            !finished.stderr.contains("error") && !finished.stderr.contains("panic"),
            "{}",
            finished.stderr
        );
    }
}
