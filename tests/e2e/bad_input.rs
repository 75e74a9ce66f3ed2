//! Bad input exits 2 with its cause, and nothing is written.

use crate::guests::CALLER;
use crate::support::{Edit, LIVELY_CASH, Scratch};

#[test]
fn a_bad_event_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    let module = |text: &str| wat::parse_str(format!("(module {text})")).unwrap();
    scratch.write("text.wasm", "print('hello')");
    scratch.write("cut.wasm", &CALLER.module()[..60]);
    scratch.write("component.wasm", b"\0asm\x0d\0\x01\0");
    scratch.write("big.wasm", vec![0; (1 << 20) + 1]);
    scratch.write("library.wasm", module(r#"(memory (export "memory") 1)"#));
    scratch.write("forgetful.wasm", module(r#"(func (export "_start"))"#));
    scratch.write("browser.wasm", module(r#"(import "env" "alert" (func))"#));
    scratch.write("mistyped.wasm", module(r#"(import "wasi_snapshot_preview1" "fd_read" (func))"#));
    scratch.write("threads.wasm", module("(memory 1 1 shared)"));
    scratch.write("wide.wasm", module("(memory i64 1)"));
    for (entrant, cause) in [
        ("bot = 'textbok'", "event.toml, line 3: unknown bot \"textbok\"; did you mean `textbook`?"),
        (
            "bot = 'fold', copis = 2",
            "event.toml, line 3: an entrant has no key `copis`; did you mean `copies`?",
        ),
        ("bot = 'call'", "the name \"call\" is used twice"),
        ("bot = 'absent.wasm'", "line 3: absent.wasm: cannot be read"),
        ("bot = 'bots/*.wasm'", "matches no file"),
        ("bot = 'text.wasm'", "text.wasm: is not a Wasm module"),
        ("bot = 'cut.wasm'", "cut.wasm: is not a Wasm module that the sandbox can run"),
        ("bot = 'component.wasm'", "is a component that exports no `handle"),
        ("bot = 'big.wasm'", "over the limit of module_mb = 1"),
        ("bot = 'library.wasm'", "exports no `_start()`"),
        ("bot = 'forgetful.wasm'", "exports no `memory`"),
        ("bot = 'browser.wasm'", "imports `env.alert`"),
        ("bot = 'mistyped.wasm'", "fd_read"),
        ("bot = 'threads.wasm'", "threads"),
        ("bot = 'wide.wasm'", "memory64"),
        ("bot = 'rock', copies = 1001", "at most 1,000 Wasm entrants"),
    ] {
        scratch.write(
            "event.toml",
            format!("limits = {{ module_mb = 1 }}\nentrants = [{{ bot = 'call' }},\n{{ {entrant} }}]"),
        );
        scratch.arena(&["run", "event.toml"]).refused(cause);
        assert!(!scratch.path("results").exists());
    }
}

#[test]
fn bad_arguments_are_refused() {
    let scratch = Scratch::new();
    scratch.write("bot.wasm", CALLER.module());
    for (arguments, cause) in [
        ("run absent.toml", "absent.toml: cannot be read"),
        ("run bot.wasm", "this is a Wasm module"),
        ("run .", "this is a folder"),
        ("run --games 0", "from 1 to"),
        ("run --jobs 0", "--jobs"),
        ("run --seed=", "a seed is 1 to"),
        ("run --out bot.wasm", "already exists"),
        ("run --out bot.wasm/run", "cannot be written"),
        ("deal 12ab --players 2", "32 hexadecimal digits"),
        ("deal 9f3c51d27be04a6688a1c0de5b7f2e13 --players 11", "--players"),
        ("equity AhKx QsQd", "\"Kx\" is not a card"),
        ("equity AhKd AhQd", "Ah is given twice"),
        ("equity AhKdQs 2c2d", "a hand has 2 cards"),
        ("equity AhKd QQ+,AKz", "\"AKz\" is not part of a range"),
        ("equity AhKd AA:50", "\"50\" is not a weight"),
        ("equity AhAd AsAc AA", "every hand of range 3 uses a card"),
        ("equity AA AA AA --samples 100", "never be dealt together"),
        ("equity AhKh QQ+, AKs", "it is not clear where the range QQ+, ends"),
        ("equity AhKd,QsQc", "put a space between two players' hands"),
        ("equity AhKd Qs", "Qs has 1 card"),
        ("equity AhKd QsQd --opponents 2", "for a single hand"),
        ("standings absent", "absent: there is no such folder"),
        ("standings .", "has no run.json"),
    ] {
        scratch.arena(&arguments.split(' ').collect::<Vec<_>>()).refused(cause);
    }
    assert_eq!(scratch.files(".").into_keys().collect::<Vec<_>>(), ["bot.wasm"]);
}

#[test]
fn a_folder_that_holds_anything_is_left_alone_and_an_empty_one_is_used() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("run")).unwrap();
    scratch.run("run", LIVELY_CASH, &[]);
    let before = scratch.files("run");
    scratch.arena(&["run", "event.toml", "--out", "run"]).refused("already exists");
    assert!(scratch.files("run") == before);
}

#[test]
fn a_damaged_run_gives_no_standings() {
    let without_last_line = |text: String| text.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    let with_a_line_twice = |text: String| format!("{text}{}\n", text.lines().nth(1).unwrap());
    let damage: [(&str, Edit<'_>, &str); 8] = [
        (
            "games.csv",
            &|text| text.replacen(",60,", ",60,1", 1).replace("1-", "-1"),
            "does not add up to 0 in game 1",
        ),
        (
            "run.json",
            &|text| text.replacen("\"bot\": \"random\"", "\"bot\": \"../*\"", 2),
            "run.json: is damaged",
        ),
        ("games.csv", &without_last_line, "rows of game 24 are missing"),
        ("games.csv", &with_a_line_twice, "line 74: `player` is repeated, or is an extra player, in game 1"),
        ("games.csv", &|text| text.replace("random", "stranger"), "\"stranger\" is not in run.json"),
        (
            "run.json",
            &|text| text.replace("\"format_version\": 1", "\"format_version\": 2"),
            "use a newer arena",
        ),
        (
            "run.json",
            &|text| text.replace("\"big_blind\": 20", "\"big_blind\": 0"),
            "run.json: `big_blind` must be",
        ),
        ("run.json", &without_last_line, "run.json: is damaged"),
    ];
    for (file, change, cause) in damage {
        let scratch = Scratch::new();
        scratch.run("run", LIVELY_CASH, &[]);
        scratch.edit(&format!("run/{file}"), change);
        scratch.arena(&["standings", "run"]).refused(cause);
    }
}

#[test]
fn a_prize_that_was_cut_short_gives_no_standings() {
    let scratch = Scratch::new();
    scratch.run("run", "payouts = [62.5, 37.5]\nentrants = [{ bot = 'call', copies = 2 }]", &[]);
    scratch.edit("run/games.csv", |text| text.replace("37500000", "3750"));
    scratch.arena(&["standings", "run"]).refused("`prize_micros` does not add up to the payouts in game 1");
}
