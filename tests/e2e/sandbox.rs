//! Core modules, well and badly behaved.

use crate::guest_game::{assert_keeps_dying, assert_plays_as_a_caller, kinds, letters, log, play};
use crate::guests::{CALLER, Script, c_bot};
use crate::support::Scratch;

#[test]
#[ignore = "needs zig"]
fn a_c_bot_with_only_fgets_and_printf_plays() {
    let module = c_bot("");
    let scratch = play(&module);
    assert_plays_as_a_caller(&scratch);
    let sha256 = scratch.json("run/run.json")["entrants"][0]["sha256"].as_str().unwrap().to_owned();
    assert_eq!(
        (&scratch.files("run")[&format!("bots/{sha256}.wasm")], sha256),
        (&module, crate::golden::sha256(&module))
    );
}

#[test]
#[ignore = "needs zig"]
fn a_c_bot_that_spins_traps_or_eats_memory_earns_faults() {
    for (mischief, kind, detail) in [
        ("for (volatile int i = 0;; i = !i) {}", "fuel", "spent all of its 2,000,000 fuel; legal: fold"),
        ("fputs(\"giving up\\n\", stderr); abort()", "crash", "(last output: giving up)"),
        (
            "for (;;) { static void *volatile kept; kept = malloc(1 << 20); (void)kept; }",
            "memory",
            "memory_mb = 32",
        ),
    ] {
        let scratch = play(&c_bot(mischief));
        assert_keeps_dying(&scratch, kind, detail);
        assert!(letters(&scratch).chars().all(|letter| "xf".contains(letter)));
    }
}

#[test]
#[ignore = "needs zig"]
fn a_c_bot_has_no_files_a_virtual_clock_and_seeded_randomness() {
    let module = c_bot(
        "unsigned bits; getentropy(&bits, 4); time_t before = time(0); sleep(86400);\
         printf(\"%d %d %lld %lld %u\\n\", !fopen(\"/etc/passwd\", \"r\"), !getenv(\"PATH\"), before, time(0) - before, bits)",
    );
    let (scratch, again) = (play(&module), play(&module));
    assert_plays_as_a_caller(&scratch);
    assert_eq!(log(&scratch), log(&again));
    assert!(log(&scratch).starts_with("g1t1h1 1 1 1577836800 86400 "), "{}", log(&scratch));

    scratch.arena(&["run", "event.toml", "--out", "other", "--seed", "other"]).succeeded();
    assert_ne!(log(&scratch).lines().next(), scratch.read("other/logs/1-guest.log").lines().next());
}

#[test]
fn a_bad_reply_is_a_check_or_fold_and_the_instance_lives() {
    for (text, kind, detail) in [
        (&b"{\"action\":\"raise\",\"to\":1}\n"[..], "illegal", "raise to 1 is not legal; legal: fold, "),
        (b"{\"action\":\"raise\",\"to\":-40}\n", "illegal", "\"to\":-40}"),
        (b"{'action': 'call'}\n", "malformed", "reply {'action': 'call'} (not valid JSON); legal: fold, "),
        (b"{\xff\x1b[2J\n", "malformed", "reply {\u{fffd}\\u{1b}[2J"),
        (b"call\n", "no_reply", "; legal: fold, "),
    ] {
        let scratch = play(&Script { text, on_act: "(call $say)", ..CALLER }.module());
        assert_eq!(kinds(&scratch), vec![kind; letters(&scratch).len()]);
        assert!(
            letters(&scratch).contains("xxxx")
                && letters(&scratch).chars().all(|letter| "xf".contains(letter))
        );
        assert!(
            scratch.rows("run/faults.csv").iter().all(|fault| fault["detail"].contains(detail)),
            "{detail}"
        );
    }
}

#[test]
fn a_reply_over_the_limit_is_malformed() {
    let on_act = "(call $say) (call $write (i32.const 1) (i32.const 70000) (i32.const 70000))";
    let scratch = play(&Script { text: b"{", on_act, ..CALLER }.module());
    assert!(scratch.rows("run/faults.csv")[0]["detail"].contains("longer than 64 KiB"));
    assert!(scratch.read("run/faults.csv").lines().all(|line| line.len() < 1_000));
}

#[test]
fn other_output_goes_to_the_log_and_earns_nothing() {
    let text = b"{\"action\":\"fold\"}\n";
    for script in [
        Script { text: b"thinking\n", on_act: "(call $say) (call $call)", ..CALLER },
        Script { text, on_act: "(call $call) (call $say)", ..CALLER },
        Script { text, on_start: "(call $say)", on_game: "(call $say)", on_end: "(call $say)", ..CALLER },
    ] {
        let scratch = play(&script.module());
        assert_plays_as_a_caller(&scratch);
        assert!(log(&scratch).starts_with(&format!("g1t1h1 {}", String::from_utf8_lossy(script.text))));
    }
}

#[test]
fn a_reply_needs_no_newline_and_a_bad_pointer_does_no_harm() {
    assert_plays_as_a_caller(&play(
        &Script { text: b"{\"action\":\"call\"}", on_act: "(call $say)", ..CALLER }.module(),
    ));
    let on_act = "(call $write (i32.const 1) (i32.const -8) (i32.const 16))
        (drop (call $fd_write (i32.const 1) (i32.const -4) (i32.const -1) (i32.const -1)))
        (drop (call $fd_read (i32.const 0) (i32.const 262140) (i32.const 2) (i32.const 8)))
        (drop (call $random (i32.const 262143) (i32.const -1)))
        (call $call)";
    assert_plays_as_a_caller(&play(&Script { on_act, ..CALLER }.module()));
}

#[test]
fn every_way_to_die_has_its_kind() {
    for (on_act, kind, detail) in [
        ("(call $recurse)", "crash", "call stack exhausted"),
        ("(call $exit (i32.const 3))", "crash", "exited with status 3"),
        ("(return)", "crash", "exited with status 0"),
        ("(drop (memory.grow (i32.const 65535)))", "memory", "memory_mb = 32"),
        (
            "(drop (table.grow (ref.null func) (i32.const 1000000)))(drop (memory.grow (i32.const 400)))",
            "memory",
            "32",
        ),
        (
            "(loop (memory.fill (i32.const 9000) (i32.const 0) (i32.const 200000)) (br 0))",
            "fuel",
            "2,000,000",
        ),
        ("(loop (drop (call $random (i32.const 9000) (i32.const 200000))) (br 0))", "fuel", "2,000,000"),
        ("(loop (call $say) (br 0))", "fuel", "2,000,000"),
    ] {
        assert_keeps_dying(&play(&Script { text: b"{{{{", on_act, ..CALLER }.module()), kind, detail);
    }
}

#[test]
fn dying_before_the_first_hand_is_logged_against_it() {
    for (script, detail) in [
        (Script { on_start: "(unreachable)", ..CALLER }, "while starting"),
        (Script { on_game: "(unreachable)", ..CALLER }, "during game_start"),
    ] {
        let scratch = play(&script.module());
        assert_keeps_dying(&scratch, "crash", detail);
        assert!(scratch.rows("run/faults.csv").iter().all(|fault| fault["hand_id"] == "g1t1h1"));
    }
    let too_big =
        wat::parse_str(r#"(module (memory (export "memory") 1000) (func (export "_start")))"#).unwrap();
    assert_keeps_dying(&play(&too_big), "memory", "while starting");
}

#[test]
fn dying_outside_a_decision_forces_no_fold() {
    let scratch = play(&Script { on_game: "(call $echo)", on_end: "(unreachable)", ..CALLER }.module());
    assert_keeps_dying(&scratch, "crash", "during hand_end");
    assert_eq!(log(&scratch).matches("game_start").count(), 11);
    assert_eq!(scratch.rows("run/faults.csv")[11]["hand_id"], "g1t1h11");
    assert!(letters(&scratch).find('f').unwrap() >= 11 * 4, "it calls down until it sits out");

    let scratch = play(&Script { on_act: "(call $call) (unreachable)", ..CALLER }.module());
    assert_keeps_dying(&scratch, "crash", "after replying");
    assert!(!letters(&scratch)[..11].contains('f'));
}

#[test]
fn each_message_brings_fresh_fuel_and_starting_brings_more() {
    let burn = |fuel: u32| {
        "(memory.fill (i32.const 70000) (i32.const 0) (i32.const 100000))".repeat(fuel as usize / 100_000)
    };
    let on_act = format!("{} (call $call)", burn(1_900_000));
    assert_plays_as_a_caller(&play(
        &Script { on_start: &burn(15_000_000), on_act: &on_act, ..CALLER }.module(),
    ));
    let on_act = format!("{} (call $call)", burn(2_100_000));
    assert_keeps_dying(&play(&Script { on_act: &on_act, ..CALLER }.module()), "fuel", "2,000,000");
}

#[test]
fn a_flood_of_output_is_capped_and_made_safe() {
    let on_act = "(call $say) (call $write (i32.const 2) (i32.const 70000) (i32.const 9000)) (call $call)";
    let scratch = play(&Script { text: b"\x1b]0;title\x07\n", on_act, ..CALLER }.module());
    assert_plays_as_a_caller(&scratch);
    let log = log(&scratch);
    assert!((900_000..=1 << 20).contains(&log.len()) && log.ends_with("later lines are dropped]\n"));
    assert!(log.chars().all(|letter| letter == '\n' || !letter.is_control()));
}

#[test]
fn nans_have_one_pattern() {
    // A negative NaN with a payload, plus one. Hardware would pass its bits on.
    let on_act = "(f32.store (i32.const 300) (f32.add (f32.load (i32.const 200)) (f32.const 1)))
        (if (i32.eq (i32.load (i32.const 300)) (i32.const 0x7fc00000)) (then (call $call)))";
    assert_plays_as_a_caller(&play(&Script { text: b"\x34\x12\xc0\xff", on_act, ..CALLER }.module()));
}

#[test]
#[ignore = "needs python"]
fn a_large_table_is_carried_once_the_limits_are_raised_and_is_shared() {
    const TABLE_MB: usize = 80;
    // Calls only if the table's last byte is there.
    let on_act = format!("(if (i32.load8_u (i32.const {})) (then (call $call)))", ((TABLE_MB + 1) << 20) - 1);
    let scratch = Scratch::new();
    scratch.write("guest.wasm", Script { on_act: &on_act, ..CALLER }.carrying(TABLE_MB));
    let event = "games = 1\nmax_rounds = 3\nentrants = [{ bot = 'guest.wasm', copies = 40 }]";
    scratch.write("event.toml", event);
    scratch.arena(&["run", "event.toml"]).refused("over the limit of module_mb = 64");

    // Once to fill the cache, since the compiler has copies of its own.
    scratch.run("first", &format!("limits = {{ module_mb = 100 }}\n{event}"), &[]);
    assert_eq!(scratch.rows("first/faults.csv").len(), 0);
    let measure = "import os, resource, subprocess
subprocess.run([os.environ['ARENA'], 'run', 'event.toml'], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)";
    scratch.write("measure.py", measure);
    let peak_mb: usize = scratch.shell("python3 measure.py").succeeded().stdout.trim().parse().unwrap();
    assert!(peak_mb < 4 * TABLE_MB, "40 instances took {peak_mb} MB");
}

#[test]
fn caps_that_the_machine_cannot_honour_are_warned_about_and_change_nothing() {
    let scratch = Scratch::new();
    let event = |memory_mb| {
        format!(
            "games = 2\nmax_rounds = 2\nlimits = {{ memory_mb = {memory_mb} }}\nentrants = [{{ bot = 'rock', copies = 900 }}]"
        )
    };
    assert!(!scratch.run("small", &event(2), &["--jobs", "1"]).stderr.contains("memory_mb"));
    let warned = scratch.run("large", &event(4_096), &["--jobs", "2"]).stderr;
    assert!(warned.contains("may take 3,686,400 MB") && warned.contains("one at a time"), "{warned}");
    assert_eq!(scratch.differences("small", "large"), ["run.json"]);
}
