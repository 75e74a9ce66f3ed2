//! The operations of the library, which must give what the commands print.

use std::sync::{Arc, Mutex, mpsc};
use std::{panic, thread};

use holdem_arena::sdk::{Action, Betting, Bot, Context, View};
use holdem_arena::{
    CancelToken, Compare, ErrorKind, Event, Registry, Replay, Requirement, Results, Run, Verdict, Verify,
};
use serde_json::{Value, to_value};

use crate::support::Scratch;

const HEADS_UP: &str = r#"
format = "cash"
entrants = [{ bot = "textbook" }, { bot = "call" }]
"#;

fn run_of(event: &str) -> Run {
    Run::new(Event::from_toml(event).unwrap()).seed("test")
}

/// Checks that `compare` gives the JSON and the files of the command with these arguments, and the same
/// figures without a folder.
fn check_compares_as(scratch: &Scratch, compare: Compare, arguments: &str) -> Value {
    let folder = scratch.path("out");
    let compare = compare.seed("test");
    let mut comparison = compare.clone().play(&Registry::house(), &folder).unwrap();
    std::fs::rename(&folder, scratch.path("library")).unwrap();
    let common = ["compare", "--json", "--seed", "test", "--out", folder.to_str().unwrap()];
    let printed = scratch.arena(&common.into_iter().chain(arguments.split(' ')).collect::<Vec<_>>());
    assert_eq!(printed.stdout.trim_end(), serde_json::to_string(&comparison).unwrap());
    assert_eq!(scratch.differences("library", "out"), [""; 0]);
    comparison.pairs.iter_mut().for_each(|pair| pair.folder.clear());
    assert_eq!(compare.play_in_memory(&Registry::house()).unwrap(), comparison);
    printed.json()
}

#[test]
fn a_run_without_a_folder_has_the_results_of_one_with_a_folder() {
    let faulty = HEADS_UP.replace("call", "panics");
    let registry = Registry::house().with("panics", "1", || Panics);
    let tournament = r#"entrants = [{ bot = "textbook", copies = 2 }, { bot = "random", copies = 9 }]"#;
    let duplicate = format!("duplicate = true{HEADS_UP}");
    for (event, games) in [(tournament, 30), (HEADS_UP, 30), (&duplicate, 30), (&faulty, 1)] {
        let scratch = Scratch::new();
        let run = run_of(event).games(games).jobs(3.try_into().unwrap());
        let in_memory = run.clone().play_in_memory(&registry).unwrap();
        assert!(in_memory.is_complete());
        assert_eq!(in_memory, run.play(&registry, scratch.path("run")).unwrap());
        assert_eq!(in_memory, Results::read(scratch.path("run")).unwrap());
    }
}

#[test]
fn results_serialise_as_the_command_prints_them() {
    let scratch = Scratch::new();
    let mut printed = scratch.run("run", HEADS_UP, &["--games", "12", "--json"]).json();
    printed.as_object_mut().unwrap().retain(|key, _| key != "folder" && key != "hands");
    assert_eq!(to_value(Results::read(scratch.path("run")).unwrap()).unwrap(), printed);
}

#[test]
fn progress_never_falls_and_ends_at_the_whole_run() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let reports = seen.clone();
    let run = run_of(HEADS_UP).games(50).on_progress(move |progress| reports.lock().unwrap().push(progress));
    let results = run.play_in_memory(&Registry::house()).unwrap();
    let seen = seen.lock().unwrap();
    assert!(seen.is_sorted_by_key(|progress| progress.games));
    let last = seen.last().unwrap();
    assert_eq!((last.games, last.hands), (50, results.standings().rows()[0].hands));
}

#[test]
fn a_run_that_another_thread_cancels_keeps_its_whole_games() {
    for has_folder in [true, false] {
        let scratch = Scratch::new();
        let token = CancelToken::default();
        let (sender, receiver) = mpsc::channel();
        let run = run_of(HEADS_UP).games(1_000_000_000).log_hands(false).cancel_token(&token);
        let run = run.on_progress(move |progress| sender.send(progress).unwrap());
        let folder = scratch.path("run");
        let playing = thread::spawn(move || match has_folder {
            true => run.play(&Registry::house(), folder),
            false => run.play_in_memory(&Registry::house()),
        });
        receiver.iter().find(|progress| progress.games > 0).unwrap();
        token.cancel();
        let results = playing.join().unwrap().unwrap();
        assert!(token.is_cancelled() && !results.is_complete());
        let shorter = run_of(HEADS_UP).games(results.games()).play_in_memory(&Registry::house()).unwrap();
        assert_eq!(results.standings(), shorter.standings());
        if has_folder {
            assert_eq!(results, Results::read(scratch.path("run")).unwrap());
        }
    }
}

#[test]
fn a_panic_in_the_progress_hook_stops_the_run() {
    let run = run_of(HEADS_UP).games(1_000_000_000).log_hands(false).on_progress(|_| panic!("the hook"));
    assert!(thread::spawn(|| run.play_in_memory(&Registry::house())).join().is_err());
}

#[test]
fn a_comparison_of_two_bots_is_that_of_the_command() {
    let compare = Compare::new(["textbook", "call"]).stack(40.0).betting(Betting::PotLimit).deals(20);
    let compare = compare.margin(2.0).require(Requirement::NotWorse).max_hands(8_000).stop_early(false);
    let flags = "--stack 40 --betting pot-limit --deals 20 --margin 2 --require not-worse --hands 8000";
    let json = check_compares_as(&Scratch::new(), compare, &format!("textbook call {flags} --no-stop"));
    assert_eq!((&json["hands"], &json["confidence"]), (&8_000.into(), &0.95.into()));
}

#[test]
fn a_comparison_of_several_bots_is_that_of_the_command() {
    let scratch = Scratch::new();
    scratch.write("event.toml", HEADS_UP);
    let compare = Compare::new(["textbook", "call", "random"]).event_file(scratch.path("event.toml"));
    let compare = compare.field(["all-in"]).max_hands(4_000).log_hands(false).jobs(1.try_into().unwrap());
    let arguments = "textbook call random --event event.toml --field all-in --hands 4000 --no-log";
    let json = check_compares_as(&scratch, compare, arguments);
    assert_eq!(json["pairs"][2]["confidence"], 0.983333);
}

#[test]
fn a_verdict_settles_requirements_and_leaves_the_token_unused() {
    let token = CancelToken::default();
    let cases =
        [(["textbook", "call"], Verdict::ABetter, true), (["call", "textbook"], Verdict::BBetter, false)];
    for (bots, verdict, holds) in cases {
        let scratch = Scratch::new();
        let compare = Compare::new(bots).seed("test").log_hands(false).cancel_token(&token);
        let comparison = compare.play(&Registry::house(), scratch.path("out")).unwrap();
        assert!(comparison.is_complete());
        assert_eq!(comparison.pairs[0].verdict, verdict);
        assert_eq!([Requirement::Better, Requirement::NotWorse].map(|it| comparison.meets(it)), [holds; 2]);
    }
    assert!(!token.is_cancelled());
}

#[test]
fn a_cancelled_comparison_plays_no_further_pair_and_meets_nothing() {
    let scratch = Scratch::new();
    let token = CancelToken::default();
    let compare = Compare::new(["textbook", "call", "random"]).max_hands(1 << 40).stop_early(false);
    let compare = compare.log_hands(false).cancel_token(&token).on_progress(move |_| token.cancel());
    let comparison = compare.play(&Registry::house(), scratch.path("out")).unwrap();
    assert_eq!((comparison.pairs.len(), comparison.is_complete()), (1, false));
    assert!(!comparison.meets(Requirement::NotWorse));
    assert_eq!(to_value(&comparison).unwrap()["bots"][2], "random");
}

#[test]
fn a_comparison_with_bad_settings_is_refused_and_leaves_nothing() {
    let scratch = Scratch::new();
    scratch.write("event.toml", HEADS_UP.replace("call", "cmd:cat"));
    let pair = || Compare::new(["textbook", "call"]);
    let with_event = || pair().event_file(scratch.path("event.toml"));
    for (compare, cause) in [
        (Compare::new(["call"]), "from 2 to 20 bots"),
        (Compare::new(["call", "nobody"]), "unknown bot"),
        (pair().deals(0), "deals"),
        (pair().max_hands(199), "too few for one game"),
        (pair().stack(f64::NAN), "a stack is"),
        (pair().margin(-1.0), "a margin is"),
        (pair().max_hands(u64::MAX), "number of hands"),
        (with_event().stack(10.0), "its own stack"),
        (with_event().allow_commands(false), "outside the sandbox"),
    ] {
        let error = compare.play(&Registry::house(), scratch.path("out")).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(cause), "{error}");
        assert!(!error.to_string().contains(" --"), "a library caller has no flags: {error}");
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn an_error_names_no_flag_of_the_command_line() {
    let (scratch, registry) = (Scratch::new(), Registry::house());
    let [unlogged, stopped] = ["unlogged", "stopped"].map(|name| scratch.path(name));
    run_of(HEADS_UP).games(1).log_hands(false).play(&registry, &unlogged).unwrap();
    scratch.write("event.toml", HEADS_UP);
    scratch.arena(&["run", "event.toml", "--plan", "--out", "stopped"]).succeeded();
    for (error, cause) in [
        (run_of(&HEADS_UP.replace("call", "cmd:cat")).play_in_memory(&registry).unwrap_err(), "not allowed"),
        (run_of(HEADS_UP).play(&registry, &stopped).unwrap_err(), "already exists"),
        (Verify::new([&stopped]).check(&registry).unwrap_err(), "no finished game"),
        (Verify::new([&unlogged]).check(&registry).unwrap_err(), "no hand log"),
    ] {
        let message = error.to_string();
        assert!(message.contains(cause) && !message.contains(" --"), "{message}");
    }
}

#[test]
fn verify_finds_what_the_command_finds() {
    let scratch = Scratch::new();
    scratch.run("run", HEADS_UP, &["--games", "2"]).succeeded();
    let folder = scratch.path("run");
    let check = |status| {
        let findings = Verify::new([&folder]).rerun(true).check(&Registry::house()).unwrap();
        let printed = scratch.arena(&["verify", "--json", "--rerun", folder.to_str().unwrap()]);
        assert_eq!(to_value(&findings).unwrap(), printed.exited(status).json());
        findings
    };
    assert_eq!(check(0).failed, 0);
    scratch.edit("run/games.csv", |text| text.replacen("1,call,100,", "1,call,101,", 1));
    assert_eq!(check(1).failures[0].difference.field, "hands");
    assert!(Verify::new([""; 0]).check(&Registry::house()).is_err());
}

#[test]
fn a_replay_is_that_of_the_command() {
    let scratch = Scratch::new();
    scratch.run("run", HEADS_UP, &["--games", "2"]).succeeded();
    let replay = |hand| Replay::new(scratch.path("run"), hand);
    let play = |replay: Replay| replay.play(&Registry::house());

    let hand = play(replay("g2t1h7")).unwrap();
    assert_eq!(hand.matches_log, Some(true));
    assert_eq!(to_value(&hand).unwrap(), scratch.arena(&["replay", "run", "g2t1h7", "--json"]).json());

    let swapped = play(replay("g2t1h7").swap("textbook", "all-in")).unwrap();
    let printed = scratch.arena(&["replay", "run", "g2t1h7", "--swap", "textbook=all-in", "--json"]);
    assert!(swapped.parted_at.is_some());
    assert_eq!(to_value(&swapped).unwrap(), printed.json());

    for wrong in [replay("g3t1h1"), replay("seven"), replay("g1t1h1").swap("nobody", "call")] {
        assert_eq!(play(wrong).unwrap_err().kind(), ErrorKind::Input);
    }
}

struct Panics;

impl Bot for Panics {
    fn act(&mut self, _: &View<'_>, _: &mut Context) -> Action {
        panic!("on purpose")
    }
}

#[test]
fn a_panic_is_a_fault_and_still_reaches_the_callers_hook() {
    static REPORTS: Mutex<usize> = Mutex::new(0);
    struct Marker;
    struct PanicsWithMarker;
    impl Bot for PanicsWithMarker {
        fn act(&mut self, _: &View<'_>, _: &mut Context) -> Action {
            panic::panic_any(Marker)
        }
    }
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| match info.payload().is::<Marker>() {
        true => *REPORTS.lock().unwrap() += 1,
        false => previous(info),
    }));
    let registry = Registry::house().with("call", "1", || PanicsWithMarker);
    let results = run_of(HEADS_UP).games(1).play_in_memory(&registry).unwrap();
    let faults: u64 = results.standings().rows().iter().map(|row| row.faults).sum();
    assert!(faults > 0 && *REPORTS.lock().unwrap() > 0);
}
