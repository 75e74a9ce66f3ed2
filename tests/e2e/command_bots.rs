//! Bots that are programs of the user's, spoken to over pipes.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Stdio;
use std::time::Duration;

use holdem_sdk::HandId;

use crate::guest_game::{HANDS, assert_keeps_dying, assert_plays_as_a_caller, kinds, letters, log, seat};
use crate::guests::command_bot;
use crate::support::Scratch;

const GUEST: &str = "command = ['python3', '-S', 'guest.py']";

fn play(on_game: &str, on_act: &str, on_end: &str) -> Scratch {
    play_within("30", on_game, on_act, on_end)
}

fn play_within(seconds: &str, on_game: &str, on_act: &str, on_end: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("guest.py", command_bot(on_game, on_act, on_end));
    seat(&scratch, GUEST, &format!("seconds = {seconds}"));
    scratch
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let polls = (0..6_000).map(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(holds() || { polls }.any(|()| holds()), "never came true: {what}");
}

/// Whether any process named in the file `pids` is more than a zombie.
fn any_lives(scratch: &Scratch) -> bool {
    scratch.read("pids").split_whitespace().any(|pid| {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    })
}

#[test]
#[ignore = "needs python"]
fn a_command_runs_only_when_allowed_and_in_its_events_folder() {
    let scratch = Scratch::new();
    scratch.write("club/guest.py", command_bot("open('ran', 'w')", "call()", "pass"));
    for entrant in [GUEST, "command = 'python3 guest.py'", "bot = 'cmd:python3 guest.py'"] {
        scratch.write("club/event.toml", format!("entrants = [{{ {entrant} }}, {{ bot = 'all-in' }}]"));
        scratch.arena(&["run", "club/event.toml"]).refused("guest is the command `python3");
        assert!(!scratch.path("club/ran").exists());
        scratch.arena(&["run", "club/event.toml", "--allow-commands"]).succeeded();
        std::fs::remove_file(scratch.path("club/ran")).unwrap();
    }
    let run = "results/event-1";
    assert!(scratch.arena(&["verify", run, "--rerun"]).succeeded().stderr.contains("guest was not rerun"));
    assert_eq!(scratch.arena(&["replay", run, "g1t1h1", "--json"]).succeeded().json()["matches_log"], true);
    scratch
        .edit(&format!("{run}/run.json"), |text| text.replace("\"complete\": true", "\"complete\": false"));
    scratch.write(&format!("{run}/journal.bin"), "");
    scratch.arena(&["run", "--resume", "--out", run]).refused("add --allow-commands");
    assert!(!scratch.path("club/ran").exists());
    scratch.arena(&["run", "--resume", "--out", run, "--allow-commands"]).succeeded();
    assert!(scratch.path("club/ran").exists());
}

#[test]
fn a_bad_command_is_refused_before_anything_is_played() {
    let scratch = Scratch::new();
    scratch.write("guest.py", "");
    for (entrant, cause) in [
        ("command = ['pythn3', 'guest.py']", "line 1: there is no program `pythn3`"),
        ("command = ['guest.py']", "name its interpreter first"),
        ("command = []", "a command needs a program"),
        ("command = ['python3', 3]", "`command` must be text in quotes"),
        ("command = ['python3'], bot = 'call'", "cannot be used together with `bot`"),
        ("bot = 'rock', reuse = true", "is only for a `command`"),
    ] {
        scratch.write("event.toml", format!("entrants = [{{ {entrant} }}, {{ bot = 'fold' }}]"));
        scratch.arena(&["run", "event.toml", "--allow-commands"]).refused(cause);
    }
    assert!(!scratch.path("results").exists());
}

#[test]
#[ignore = "needs python"]
fn chatter_second_replies_and_early_replies_earn_nothing() {
    let late_fold = "time.sleep(0.002); say(action='fold')";
    for (on_game, on_act, on_end) in [
        ("pass", "print('thinking'); print('x' * 200_000, file=sys.stderr); call()", "print('done', end='')"),
        ("pass", &format!("call(); {late_fold}"), "pass"),
        (late_fold, "call()", late_fold),
    ] {
        let scratch = play(on_game, on_act, on_end);
        assert_plays_as_a_caller(&scratch);
        assert!(log(&scratch).starts_with("g1t1h1 ") && log(&scratch).len() <= 1 << 20);
    }
}

#[test]
#[ignore = "needs python"]
fn a_crash_costs_a_decision_only_if_it_came_in_one() {
    let scratch = play("pass", "1 / 0", "pass");
    assert_keeps_dying(
        &scratch,
        "crash",
        "exited with status 1 (last output: ZeroDivisionError: division by zero); legal",
    );
    assert!(log(&scratch).contains("guest.py\", line 7"));

    let scratch = play("pass", "call()", "time.sleep(0.01); os.abort()");
    assert_keeps_dying(&scratch, "crash", "SIGABRT");
    assert!(letters(&scratch).find('f').unwrap() >= 11 * 4, "it calls down until it sits out");
}

#[test]
#[ignore = "needs python"]
fn the_clock_ends_a_bot_that_hangs_floods_or_never_answers() {
    for on_act in [
        "time.sleep(999)",
        "pass",
        "any(print('x' * 999) for _ in iter(int, 1))",
        "os.close(1); time.sleep(999)",
        "say(query='hand_equities', opponents=['any'] * 9, samples=1_000_000)",
    ] {
        assert_keeps_dying(&play_within("0.2", "pass", on_act, "pass"), "timeout", "within 0.2 s; legal");
    }
    assert_keeps_dying(
        &play_within("0.2", "pass", "call()", "time.sleep(999)"),
        "timeout",
        "between decisions",
    );
}

#[test]
#[ignore = "needs python"]
fn a_fault_outside_a_decision_says_when_it_came() {
    assert_keeps_dying(&play("sys.exit(4)", "call()", "pass"), "crash", "status 4, while starting");

    let scratch = Scratch::new();
    scratch.write("guest.py", command_bot("pass", "call()", "sys.exit(4)"));
    let event = format!(
        "format = 'cash'\ngames = 2\nhands_per_game = 1\nentrants = [{{ {GUEST}, reuse = true }}, {{ bot = 'call' }}]"
    );
    scratch.run("run", &event, &["--allow-commands", "--jobs", "1"]);
    assert_eq!(scratch.rows("run/faults.csv")[0]["detail"], "exited with status 4, between games");
}

#[test]
#[ignore = "needs python"]
fn a_python_set_has_the_same_order_in_every_run() {
    let [first, second] = [1, 2].map(|_| log(&play("print(set('23456789TJQKAcdhs'))", "call()", "pass")));
    assert_eq!(first, second);
}

#[test]
fn a_script_with_windows_line_ends_is_told_why_it_cannot_start() {
    let scratch = Scratch::new();
    scratch.write("guest", "#!/bin/sh\r\n");
    scratch.shell("chmod +x guest && $ARENA bot check cmd:./guest").refused("check its #! line");
}

#[test]
#[ignore = "needs python"]
fn bad_replies_are_judged_as_a_modules_are() {
    let scratch =
        play("pass", "say(action='raise', to=-5) if m['to_call'] else os.write(1, b'{\\xff\\n')", "pass");
    assert_eq!(kinds(&scratch).len(), letters(&scratch).len());
    assert!(kinds(&scratch).contains(&"illegal".into()) && kinds(&scratch).contains(&"malformed".into()));
}

#[test]
#[ignore = "needs python"]
fn a_bot_has_a_moment_to_exit_and_its_last_words_are_kept() {
    let scratch = Scratch::new();
    scratch.write("guest.py", command_bot("pass", "call()", "pass") + "print('saved')\ntime.sleep(999)");
    seat(&scratch, GUEST, "");
    assert_eq!(log(&scratch), format!("g1t1h{HANDS} saved\n"));
}

#[test]
#[ignore = "needs python"]
fn a_reused_process_plays_game_after_game() {
    for (reuse, processes) in [(false, 5), (true, 1)] {
        let scratch = Scratch::new();
        scratch
            .write("guest.py", command_bot("print(os.getpid(), file=open('pids', 'a'))", "call()", "pass"));
        let event = format!("games = 5\nentrants = [{{ {GUEST}, reuse = {reuse} }}, {{ bot = 'all-in' }}]");
        scratch.run("run", &event, &["--allow-commands", "--jobs", "1"]);
        let mut pids: Vec<String> = scratch.read("pids").lines().map(str::to_owned).collect();
        assert_eq!(pids.len(), 5);
        pids.dedup();
        assert_eq!((pids.len(), any_lives(&scratch)), (processes, false));
    }
}

#[test]
#[ignore = "needs python"]
fn a_reused_process_never_plays_the_same_deal_twice() {
    let (guest, limits) = ("cmd:python3 -S guest.py", "limits = { seconds = 600 }");
    let cash = format!("format = 'cash'\nhands_per_game = 2\n{limits}");
    let tournaments = format!("max_rounds = 2\n{limits}");
    for (event, bots, processes) in [
        (&cash, &[guest, "call"][..], 2),
        (&cash, &[guest, guest], 4),
        (&cash, &["call", "fold", "--field", guest], 2),
        (&tournaments, &["call", "fold", "--field", guest], 2),
    ] {
        let scratch = Scratch::new();
        let note = "print(os.getpid(), m['hand'], file=open('seen', 'a'))";
        scratch.write("guest.py", command_bot("pass", "call()", note));
        scratch.write("event.toml", event);
        let flags = ["--event", "event.toml", "--reuse", "--hands", "24", "--jobs", "1", "--seed", "1"];
        scratch.arena(&[&["compare"], bots, &flags].concat()).succeeded();
        let mut tables: BTreeMap<(u32, u32), BTreeSet<(u32, u32)>> = BTreeMap::new();
        for (pid, hand) in scratch.read("seen").lines().filter_map(|line| line.split_once(' ')) {
            let hand: HandId = hand.parse().unwrap();
            let deals = if *event == cash { hand.game() } else { hand.game().div_ceil(2) };
            tables.entry((pid.parse().unwrap(), deals)).or_default().insert((hand.game(), hand.table()));
        }
        assert!(
            tables.len() >= 2 * processes && tables.values().all(|played| played.len() == 1),
            "{tables:?}"
        );
        assert_eq!(tables.keys().map(|(pid, _)| pid).collect::<BTreeSet<_>>().len(), processes);
    }
}

#[test]
#[ignore = "needs python"]
fn no_process_outlives_the_arena_however_it_ends() {
    let spawn = "print(os.getpid(), subprocess.Popen(['sleep', '999']).pid, file=open('pids', 'a'))";
    let scratch = play(spawn, "call()", "pass");
    wait_until("the bot's child is gone", || !any_lives(&scratch));

    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let scratch = Scratch::new();
        scratch.write("guest.py", command_bot(spawn, "open('asked', 'w'); time.sleep(999)", "pass"));
        scratch.write(
            "event.toml",
            format!("limits = {{ seconds = 999 }}\nentrants = [{{ {GUEST} }}, {{ bot = 'call' }}]"),
        );
        let mut run = scratch.command(&["run", "event.toml", "--allow-commands", "--out", "run"]);
        let mut arena = run.stderr(Stdio::null()).spawn().unwrap();
        wait_until("the bot is asked", || scratch.path("asked").exists());
        assert!(any_lives(&scratch));
        scratch.shell(&format!("kill -{signal} {}", arena.id())).succeeded();
        assert_eq!(arena.wait().unwrap().code(), status);
        wait_until("the bot and its child are gone", || !any_lives(&scratch));
        assert_eq!(scratch.rows("run/faults.csv").len(), 0);
    }
}
