//! Runs that the machine or the user cuts short.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{Finished, LIVELY_CASH, Scratch, finish};

/// Starts a run that would take hours, and returns once some games are in the folder.
fn endless_run(scratch: &Scratch) -> Child {
    scratch.write("event.toml", LIVELY_CASH);
    let mut command =
        scratch.command(&["run", "event.toml", "--out", "run", "--seed", "test", "--games", "100000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while scratch.path("run/journal.bin").metadata().map_or(0, |file| file.len()) < 1_000 {
        assert!(child.try_wait().unwrap().is_none(), "the run ended by itself");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn signal(child: Child, signal: &str) -> Finished {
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
    assert_eq!(
        scratch.arena(&["verify", "run", "--json"]).succeeded().json()["hands"],
        whole.json()["hands"]
    );
}

/// Resumes an endless run as if it had been planned a little longer than it got.
fn assert_resumes(scratch: &Scratch) {
    let games = (scratch.json("whole/run.json")["games_played"].as_u64().unwrap() + 30).to_string();
    scratch.edit("run/run.json", |text| text.replace("100000000,", &format!("{games},")));
    assert!(
        scratch.arena(&["run", "--resume", "--out", "run"]).succeeded().stderr.contains("Played 30 games")
    );
    scratch.run("unbroken", LIVELY_CASH, &["--games", &games]);
    assert_eq!(scratch.differences("run", "unbroken"), [""; 0]);
}

#[test]
fn ctrl_c_keeps_the_whole_games() {
    let scratch = Scratch::new();
    assert!(signal(endless_run(&scratch), "INT").exited(130).stderr.contains("Stopped after"));
    assert_incomplete_but_sound(&scratch);
    assert!(scratch.read("run/hands.csv") == scratch.read("whole/hands.csv"));
    assert_resumes(&scratch);
}

#[test]
fn a_killed_run_keeps_the_games_in_its_journal() {
    let scratch = Scratch::new();
    assert_eq!(signal(endless_run(&scratch), "KILL").status, None);
    assert_incomplete_but_sound(&scratch);
    assert_resumes(&scratch);
}

#[test]
fn two_processes_cannot_write_one_folder() {
    let scratch = Scratch::new();
    let first = endless_run(&scratch);
    let second = scratch.arena(&["run", "--resume", "--out", "run"]);
    signal(first, "TERM").exited(130);
    second.refused("is being written by another process");
}

#[test]
fn a_full_disk_exits_3_and_leaves_the_run_incomplete() {
    let scratch = Scratch::new();
    scratch.write("event.toml", LIVELY_CASH);
    // A limit on the size of files fails a write just as a full disk does, and needs no privileges.
    let failed = scratch
        .shell("ulimit -f 900; $ARENA run event.toml --out run --seed test --games 100000000")
        .exited(3);
    assert!(
        failed.stderr.contains("hands.csv: cannot be written") && failed.stderr.contains("incomplete"),
        "{}",
        failed.stderr
    );
    assert_incomplete_but_sound(&scratch);
    assert_resumes(&scratch);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let scratch = Scratch::new();
    scratch.write("event.toml", LIVELY_CASH);
    for arguments in [
        "run event.toml --out run",
        "standings run",
        "standings run --json",
        "verify run",
        "replay run g1t1h1",
        "export run --format seats",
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
