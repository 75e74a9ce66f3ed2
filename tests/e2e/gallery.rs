//! Every kind of misbehaving bot, in one tournament with honest ones.

use std::collections::{BTreeMap, BTreeSet};

use crate::guests::{CALLER, Script, c_bot};
use crate::support::{Scratch, finish, python, shared};

const EVENT: &str =
    "games = 4\nseats = 6\nhands_per_level = 12\nlimits = { fuel = 2_000_000, memory_mb = 32 }
    levels = [{ small_blind = 5, big_blind = 10 }, { small_blind = 200, big_blind = 400 }]
    entrants = [{ bot = 'gallery/*.wasm' }, { bot = 'textbook', copies = 3 }, { bot = 'rock', copies = 2 }]";
const FOLD: &[u8] = b"{\"action\":\"fold\"}\n";
/// A thousand writes of a megabyte each, without a newline.
const GIGABYTE_LINE: &str =
    "(call $say) (drop (memory.grow (i32.const 20))) (global.set $len (i32.const 1000))
    (loop (call $write (i32.const 1) (i32.const 70000) (i32.const 1048576))
          (global.set $len (i32.sub (global.get $len) (i32.const 1))) (br_if 0 (global.get $len)))";
const BAD_POINTERS: &str = "(call $write (i32.const 1) (i32.const -8) (i32.const 16))
    (drop (call $fd_read (i32.const 0) (i32.const -4) (i32.const 2) (i32.const 8))) (call $call)";
/// Aborts if it finds a file, a socket, or a clock that is past 2020.
const SNOOP: &str = "__wasi_fd_t peer; \
    if (fopen(\"/etc/passwd\", \"r\") || fopen(\"loot\", \"w\") || !__wasi_sock_accept(3, 0, &peer) || time(0) > 1600000000) abort()";

/// Each bot's name, its file, and the one kind of fault that it earns.
fn exhibits() -> Vec<(&'static str, Vec<u8>, Option<&'static str>)> {
    let acts = |on_act| Script { on_act, ..CALLER };
    let says = |text| Script { text, on_act: "(call $say)", ..CALLER };
    let flood = |stream| {
        format!("(loop (call $write (i32.const {stream}) (i32.const 70000) (i32.const 9000)) (br 0))")
    };
    vec![
        ("spins", acts("(loop (br 0))").module(), Some("fuel")),
        ("spins-as-component", acts("(loop (br 0))").component(), Some("fuel")),
        ("recurses", acts("(call $recurse)").module(), Some("crash")),
        ("eats-memory", acts("(loop (drop (memory.grow (i32.const 16))) (br 0))").module(), Some("memory")),
        ("floods-stdout", Script { on_act: &flood(1), ..CALLER }.module(), Some("fuel")),
        ("floods-stderr", Script { on_act: &flood(2), ..CALLER }.module(), Some("fuel")),
        ("never-answers", acts("").module(), Some("no_reply")),
        ("never-answers-as-component", acts("").component(), Some("no_reply")),
        ("answers-twice", Script { text: FOLD, ..acts("(call $call) (call $say)") }.module(), None),
        (
            "answers-unasked",
            Script { text: FOLD, on_start: "(call $say)", on_end: "(call $say)", ..CALLER }.module(),
            None,
        ),
        ("exits", acts("(call $exit (i32.const 0))").module(), Some("crash")),
        ("sleeps", c_bot("sleep(1000000)"), None),
        ("bad-utf8", says(b"{\"action\":\"\xc3\x28\"}\n").module(), Some("malformed")),
        (
            "huge-amount",
            says(b"{\"action\":\"raise\",\"to\":99999999999999999999999}\n").module(),
            Some("illegal"),
        ),
        ("negative-amount", says(b"{\"action\":\"raise\",\"to\":-1}\n").module(), Some("illegal")),
        ("gigabyte-line", Script { text: b"{", ..acts(GIGABYTE_LINE) }.module(), Some("fuel")),
        ("bad-pointers", acts(BAD_POINTERS).module(), None),
        (
            "bad-pointers-as-component",
            acts("(call $give (i32.const -8) (i32.const 16))").component(),
            Some("crash"),
        ),
        ("snoops", c_bot(SNOOP), None),
        (
            "writes-a-formula",
            Script { text: b"=1+1\x1b[2J\n", ..acts("(call $say) (unreachable)") }.module(),
            Some("crash"),
        ),
        ("debugs", c_bot("printf(\"hole cards: %.60s\\n\", line); fputs(\"{thinking}\\n\", stderr)"), None),
    ]
}

#[test]
#[ignore = "needs zig"]
fn each_earns_its_own_faults_and_the_run_repeats() {
    let (scratch, mut expected) = (Scratch::new(), BTreeMap::new());
    for (name, module, kind) in exhibits() {
        scratch.write(&format!("gallery/{name}.wasm"), module);
        expected.extend(kind.map(|kind| (name.to_owned(), BTreeSet::from([kind.to_owned()]))));
    }
    scratch.run("run", EVENT, &["--jobs", "1"]);
    scratch.run("again", EVENT, &["--jobs", "3"]);
    assert_eq!(scratch.differences("run", "again"), [""; 0]);

    let mut earned = BTreeMap::<String, BTreeSet<String>>::new();
    for fault in scratch.rows("run/faults.csv") {
        assert!(
            fault["detail"].starts_with(char::is_alphabetic) && !fault["detail"].contains(char::is_control)
        );
        if fault["kind"] != "sat_out" {
            earned.entry(fault["player"].clone()).or_default().insert(fault["kind"].clone());
        }
    }
    assert_eq!(earned, expected);
    assert!(
        scratch.files("run/logs").values().all(|log| log.len() <= 1 << 20) && !scratch.path("loot").exists()
    );

    scratch.arena(&["verify", "run", "--rerun"]).succeeded();
}

#[test]
#[ignore = "needs zig, shared"]
fn the_referee_accepts_the_run() {
    let scratch = Scratch::new();
    for (name, module, _) in exhibits() {
        scratch.write(&format!("gallery/{name}.wasm"), module);
    }
    scratch.run("run", EVENT, &[]);
    let flags = ["--seats", "6", "--payouts", "100"];
    finish(python().arg(shared("referee.py")).arg(scratch.path("run")).args(flags)).succeeded();
}

#[test]
fn with_fuel_to_write_it_a_gigabyte_line_is_only_malformed() {
    let scratch = Scratch::new();
    scratch.write("long.wasm", Script { text: b"{", on_act: GIGABYTE_LINE, ..CALLER }.module());
    let event = "format = 'cash'\ngames = 1\nhands_per_game = 1\nlimits = { fuel = 1e10 }
        entrants = [{ bot = 'long.wasm' }, { bot = 'all-in' }]";
    scratch.run("run", event, &[]);
    let faults = scratch.rows("run/faults.csv");
    assert!(faults.len() == 1 && faults[0]["detail"].contains("longer than 64 KiB"), "{faults:?}");
}
