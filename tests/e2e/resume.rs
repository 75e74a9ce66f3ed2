//! `arena run --resume` on folders that were cut anywhere.

use holdem_sdk::Rng;

use crate::guests::{CALLER, Script};
use crate::support::{LIVELY_CASH, LIVELY_TOURNAMENT, Scratch};

/// Makes `run` a copy of `whole` that says it is incomplete.
fn unfinish(scratch: &Scratch) {
    scratch.copy("whole", "run");
    scratch.edit("run/run.json", |text| text.replace("\"complete\": true", "\"complete\": false"));
}

#[test]
fn files_cut_at_random_bytes_resume_to_the_same_bytes() {
    let mut rng = Rng::new(4);
    // This bot fills its log about half way through the run.
    let flooder =
        Script { on_end: "(call $write (i32.const 2) (i32.const 70000) (i32.const 1500))", ..CALLER }
            .module();
    let tournament = LIVELY_TOURNAMENT.replace("bot = \"rock\"", "bot = \"flooder.wasm\"");
    for (event, flags) in [(&*tournament, &[][..]), (LIVELY_CASH, &[]), (LIVELY_CASH, &["--no-log"])] {
        let scratch = Scratch::new();
        scratch.write("flooder.wasm", &flooder);
        scratch.run("whole", event, &[flags, &["--games", "40"]].concat());
        assert_eq!(
            scratch.files("whole/logs").values().any(|log| log.ends_with(b"dropped]\n")),
            event == tournament
        );
        std::fs::remove_file(scratch.path("flooder.wasm")).unwrap();
        for _ in 0..25 {
            unfinish(&scratch);
            for (name, mut bytes) in scratch
                .files("run")
                .into_iter()
                .filter(|(name, _)| name != "run.json" && !name.ends_with(".wasm"))
            {
                let (len, cut) = (bytes.len(), rng.below(bytes.len() as u64 + 1) as usize);
                match rng.below(40) {
                    0 => std::fs::remove_file(scratch.path(&format!("run/{name}"))).unwrap(),
                    1..=7 => scratch.write(&format!("run/{name}"), &bytes[..cut]),
                    8 => {
                        bytes[cut..len].fill(0);
                        scratch.write(&format!("run/{name}"), &bytes);
                    }
                    9 => {
                        bytes[cut..len.min(cut + 100)].fill(0);
                        scratch.write(&format!("run/{name}"), &bytes);
                    }
                    _ => {}
                }
            }
            scratch.arena(&["run", "--resume", "--out", "run", "--jobs", "3"]).succeeded();
            assert_eq!(scratch.differences("whole", "run"), [""; 0]);
        }
    }
}

#[test]
fn no_finished_game_is_played_again_and_a_complete_run_is_left_alone() {
    let scratch = Scratch::new();
    scratch.run("whole", LIVELY_CASH, &[]);
    unfinish(&scratch);
    scratch.edit("run/hands.csv", |text| text.trim_end().to_owned());
    let again = ["run", "event.toml", "--seed", "test", "--out", "run", "--resume"];
    assert!(scratch.arena(&again).succeeded().stderr.contains("Played 1 game and 60 hands"));
    assert_eq!(scratch.differences("whole", "run"), [""; 0]);

    scratch.edit("run/hands.csv", |text| text.replace("false", "FALSE"));
    let before = scratch.files("run");
    assert!(scratch.arena(&again).succeeded().stderr.contains("nothing to resume"));
    assert!(scratch.files("run") == before && before["hands.csv"] != scratch.files("whole")["hands.csv"]);
}

#[test]
fn a_run_that_would_now_play_differently_is_refused_untouched() {
    let scratch = Scratch::new();
    scratch.run("whole", LIVELY_TOURNAMENT, &["--games", "2"]);
    scratch.write("other.toml", LIVELY_CASH);
    for (file, from, to, flags, cause) in [
        ("run.json", "\"play_version\": ", "\"play_version\": 9", "", "the run has play version 9"),
        ("run.json", "\"wasmtime_version\": \"", "\"wasmtime_version\": \"1", "", "counted its fuel"),
        ("run.json", "\"version\": \"", "\"version\": \"old ", "", "version old 1 of `textbook` played"),
        ("run.json", "\"unruly\"", "\"gone\"", "", "no compiled-in bot `gone`"),
        ("run.json", "\"test\"", "\"other\"", "", "has another seed or other bots in run.json"),
        ("hands.csv", "\n", "\r\n", "", "was saved again by another program"),
        ("run.json", "", "", "--seed other", "another seed"),
        ("run.json", "", "", "--games 9", "another number of games"),
        ("run.json", "", "", "other.toml", "another event"),
    ] {
        unfinish(&scratch);
        scratch.edit(&format!("run/{file}"), |text| text.replace(from, to));
        let before = scratch.files("run");
        scratch.shell(&format!("$ARENA run --resume --out run {flags}")).refused(cause);
        assert!(scratch.files("run") == before);
    }
    scratch.arena(&["run", "--out", "run"]).refused("add --resume");
    scratch.arena(&["run", "--resume", "--out", "absent"]).refused("no such folder");
}

#[test]
fn a_changed_row_is_played_again_with_a_warning() {
    let scratch = Scratch::new();
    scratch.run("whole", LIVELY_CASH, &[]);
    unfinish(&scratch);
    scratch.edit("run/hands.csv", |text| text.replace("g20t1h1,", "G20T1H1,"));
    let notes = scratch.arena(&["run", "--resume", "--out", "run"]).succeeded().stderr;
    assert!(
        notes.contains("the files of 5 finished games are cut short or changed")
            && notes.contains("Played 5 games"),
        "{notes}"
    );
    assert_eq!(scratch.differences("whole", "run"), [""; 0]);
}

#[test]
fn a_run_that_failed_before_its_first_game_can_go_on() {
    let scratch = Scratch::new();
    scratch.write("mine.wasm", Script { text: &[0; 40_000], ..CALLER }.module());
    scratch.run("whole", "games = 3\nentrants = [{ bot = 'rock' }, { bot = 'mine.wasm' }]", &[]);
    scratch.shell("ulimit -f 30; $ARENA run event.toml --seed test --out run").exited(3);
    scratch.arena(&["run", "--resume", "--out", "run"]).refused("repeat the event file");
    scratch.arena(&["run", "event.toml", "--resume", "--out", "run"]).succeeded();

    scratch.shell("ulimit -f 0; $ARENA run event.toml --seed test --out stillborn").exited(3);
    scratch.arena(&["run", "event.toml", "--seed", "test", "--out", "stillborn"]).succeeded();
    assert_eq!(
        [scratch.differences("whole", "run"), scratch.differences("whole", "stillborn")],
        [[""; 0]; 2]
    );
}
