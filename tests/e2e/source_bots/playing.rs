//! The ways to name a source bot, and what stays the same when it plays.

use std::collections::BTreeSet;
use std::fs;

use super::{assert_has, caller, play, printed, zip_of};
use crate::support::{Scratch, repository};

#[test]
#[ignore = "needs python"]
fn a_folder_a_file_a_zip_and_a_build_are_one_bot() {
    let (scratch, source) = (Scratch::with_tools(), caller("", "print(hash('As'), [*{'As', 'Kd', '2c'}])"));
    scratch.write("mine/bot.py", &source);
    let venv: Vec<String> = (0..10_001).map(|number| format!("venv/lib/{number}.py")).collect();
    let mut wrapped =
        vec![("mine\\bot.py", &*source), ("__MACOSX/mine/._bot.py", ""), ("venv/pyvenv.cfg", "")];
    wrapped.extend(venv.iter().map(|name| (&**name, "")));
    scratch.write("wrapped.zip", zip_of(&wrapped));
    for clutter in [".git/HEAD", "env/pyvenv.cfg", "env/big.py", "versions/old.wasm", "event.toml"] {
        scratch.write(&format!("mine/{clutter}"), "clutter");
    }
    // All of these would tell the bot a seed.
    scratch.write("mine/tries/friday.toml", "seed = 'friday'\ngames = 1");
    play(&scratch, "call", "mine/results/1", "").succeeded();
    scratch.arena(&["report", "mine/results/1", "--out", "mine/site"]).succeeded();
    scratch.arena(&["bot", "pack", "mine", "--out", "mine/v1.zip"]).succeeded();
    scratch.arena(&["bot", "build", "mine"]).succeeded();
    scratch.arena(&["bot", "pack", "mine"]).succeeded();

    play(&scratch, "mine", "first", "").succeeded();
    assert_eq!(scratch.rows("first/faults.csv"), []);
    for (out, bot) in
        ["./mine", "mine/bot.py", "mine/bot.zip", "mine/bot.wasm", "wrapped.zip", "m*e"].iter().enumerate()
    {
        play(&scratch, bot, &out.to_string(), "").succeeded();
        assert_eq!(scratch.differences("first", &out.to_string()), [""; 0], "{bot}");
    }
}

#[test]
#[ignore = "needs python"]
fn a_house_bot_wins_over_a_folder_and_a_folder_gives_its_name() {
    let scratch = Scratch::with_tools();
    for folder in ["shark", "ann.v2"] {
        scratch.write(&format!("{folder}/bot.py"), caller("", "pass"));
    }
    scratch.write("ann.v2/e.toml", "games = 1\nmax_rounds = 1\nentrants = [{ bot = '.' }, { bot = 'call' }]");
    scratch.arena(&["run", "ann.v2/e.toml", "--out", "dot"]).succeeded();
    assert_eq!(scratch.json("dot/run.json")["entrants"][0]["name"], "ann.v2");
    for (bot, modules) in [("shark", 0), ("./shark", 1)] {
        let out = format!("run-{modules}");
        play(&scratch, bot, &out, "").succeeded();
        assert_eq!(scratch.files(&out).keys().filter(|name| name.ends_with(".wasm")).count(), modules);
    }
}

#[test]
#[ignore = "needs python"]
fn a_run_reruns_after_its_source_has_changed() {
    let scratch = Scratch::with_tools();
    scratch.write("mine/bot.py", caller("", "pass"));
    play(&scratch, "mine", "run", "").succeeded();
    scratch.write("mine/bot.py", "raise SystemExit");
    let report = scratch.arena(&["verify", "run", "--rerun"]).succeeded();
    assert!(report.stderr.is_empty(), "{}", report.stderr);
}

#[test]
#[ignore = "needs python"]
fn a_run_keeps_the_bot_that_it_loaded_though_its_folder_changes() {
    let scratch = Scratch::with_tools();
    // The warning reaches the file after the bot is read, and before the run stores it.
    scratch.write("mine/bot.py", caller("try: import numpy\nexcept ImportError: pass", "pass"));
    scratch
        .write("mine/event.toml", "games = 1\nmax_rounds = 1\nentrants = [{ bot = '.' }, { bot = 'call' }]");
    let output = fs::File::create(scratch.path("mine/output.txt")).unwrap();
    let mut run = scratch.command(&["run", "mine/event.toml", "--out", "run"]);
    assert!(run.stdout(output.try_clone().unwrap()).stderr(output).status().unwrap().success());
    assert_has(&scratch.read("mine/output.txt"), "numpy is a native package");
    scratch.arena(&["verify", "run", "--rerun"]).succeeded();
}

#[test]
#[ignore = "needs python"]
fn unseeded_generators_follow_the_game_and_seeded_ones_do_not() {
    let scratch = Scratch::with_tools();
    let top = "import copy, os, random, time\nclass Dice(random.Random): __hash__ = None\n\
        FREE, OWN, FIXED = random.Random(), Dice(), random.Random(7)\nCOPY = copy.deepcopy(FIXED)\nSTART = time.time()";
    let start = "print(FREE.random(), OWN.random(), random.Random().random(), os.urandom(8).hex(), time.time() > START, \
        FIXED.random(), COPY.random(), time.time())";
    scratch.write("mine.py", caller(top, start));
    play(&scratch, "mine.py", "first", "").succeeded();
    let games = printed(&scratch, "first");
    let distinct =
        |column| games.iter().map(|line| line.split(' ').nth(column).unwrap()).collect::<BTreeSet<_>>();
    assert_eq!([0, 1, 2, 3].map(|column| distinct(column).len()), [3; 4], "{games:?}");
    assert_eq!(
        [4, 5, 6].map(distinct),
        [["True"], ["0.32383276483316237"], ["0.32383276483316237"]].map(BTreeSet::from)
    );

    // Under other limits the top-level code runs again. The clock shows that even the fuel is the same.
    play(&scratch, "mine.py", "again", "limits = { memory_mb = 99 }").succeeded();
    assert_eq!(printed(&scratch, "again"), games);
}

#[test]
#[ignore = "needs python"]
fn top_level_code_costs_a_game_no_fuel_and_no_game_changes_the_next() {
    let scratch = Scratch::with_tools();
    let top = "TABLE = [i * i for i in range(400_000)]\nprint('loaded')";
    scratch.write("mine.py", caller(top, "print(TABLE.pop(), game.fuel_left > 195_000_000)"));
    play(&scratch, "mine.py", "run", "limits = { fuel_per_hand = 10_000_000 }").succeeded();
    assert_eq!(printed(&scratch, "run"), ["loaded", "159999200001 True"].repeat(3));
}

#[test]
#[ignore = "needs python"]
fn a_bot_that_is_stopped_is_told_where() {
    let scratch = Scratch::with_tools();
    let cases = [
        ("fuel", "while True: pass"),
        ("fuel", "while True: zlib.compress(NOISE)"),
        ("memory", "return bytearray(1 << 30)"),
        ("memory", "while True: KEPT.append('a' * len(NOISE))"),
    ];
    for (number, (kind, body)) in cases.into_iter().enumerate() {
        let top = format!("def think():\n  {body}\nimport os, zlib; NOISE, KEPT = os.urandom(100_000), []");
        scratch.write("mine.py", caller(&top, "pass").replace("return CALL", "return think()"));
        let (out, limits) = (&number.to_string(), "limits = { fuel = 50_000_000, memory_mb = 16 }");
        play(&scratch, "mine.py", out, limits).succeeded();
        assert_eq!(scratch.rows(&format!("{out}/faults.csv"))[0]["kind"], kind);
        let traceback = format!(
            "  File \"mine.py\", line 8, in act\n    def act(self, view): return think()\n  \
             File \"mine.py\", line 3, in think\n    {body}\nThe bot ran out of {kind} here."
        );
        assert_has(&printed(&scratch, out).join("\n"), &traceback);
    }
}

#[test]
#[ignore = "needs python"]
fn the_fuel_for_a_traceback_buys_no_decision() {
    let scratch = Scratch::with_tools();
    let top = "import _holdem, holdem_sandbox\ndef go_on():\n  _holdem.reply('{\"action\":\"all_in\"}')\n  _holdem.receive()\n  \
        print('alive')\nholdem_sandbox.log_stack = go_on";
    scratch.write("mine.py", caller(top, "pass").replace("return CALL", "return any(iter(int, 1))"));
    play(&scratch, "mine.py", "cheat", "limits = { fuel = 5_000_000 }").succeeded();
    play(&scratch, "fold", "fold", "").succeeded();
    assert_eq!(scratch.read("cheat/hands.csv"), scratch.read("fold/hands.csv"));
    assert!(!printed(&scratch, "cheat").contains(&"alive".to_owned()));
}

#[test]
#[ignore = "needs python"]
fn the_starter_of_an_earlier_release_builds_and_plays() {
    let scratch = Scratch::with_tools();
    let starter =
        fs::File::open(repository().join("tests/fixtures/release-972f17e/python-starter.zip")).unwrap();
    zip::ZipArchive::new(starter).unwrap().extract(scratch.path("old")).unwrap();
    scratch.arena(&["bot", "build", "old"]).succeeded();
    play(&scratch, "old/bot.wasm", "run", "").succeeded();
    assert_eq!(scratch.rows("run/faults.csv"), []);
    assert_has(&printed(&scratch, "run")[0], "% against 1");
}

#[test]
#[ignore = "needs python"]
fn compiled_code_makes_the_views_that_python_would_and_leaks_nothing() {
    let source = r#"
import json, sys
import _holdem
from holdem import Bot, HandEnd, View, _views, run

def check(kind, seen, template, parts):
    line, names = seen._line, [name for name, value in vars(kind).items() if type(value).__name__ == "Field"]
    slow = kind(json.dumps(json.loads(line)))
    assert not set(names) & set(vars(slow))
    assert (set(names) <= set(vars(seen))) == (len(line) <= 2048)
    for name in names:
        fast, expected = getattr(seen, name), getattr(slow, name)
        assert (repr(fast), hash(fast), type(fast)) == (repr(expected), hash(expected), type(expected)), name
    assert all(type(card).__name__ == "Card" for card in seen.hole + seen.board)
    blocks = sys.getallocatedblocks(), sys.getrefcount(seen.hole[0])
    for end in range(0, min(len(line), 900) - 25, 7):
        assert _holdem.scan(line[:end], template, parts) is None
    del end
    assert abs(sys.getallocatedblocks() - blocks[0]) < 5 and sys.getrefcount(seen.hole[0]) == blocks[1]
    print(len(line) > 2048)

class Mine(Bot):
    def act(self, view):
        check(View, view, _views._ACT, _views._ACT_PARTS)
        return view.raise_or_call(0 if len(view.moves) < 400 else 10**16)

    def hand_end(self, hand):
        check(HandEnd, hand, _views._HAND_END, _views._HAND_END_PARTS)

run(Mine)
"#;
    let scratch = Scratch::with_tools();
    scratch.write("mine.py", source);
    let entrants = "{ name = 'mine', bot = 'mine.py' }";
    for (out, rest) in [
        ("mixed", format!("hands_per_game = 30\nentrants = [{entrants}, {{ bot = 'nibbler', copies = 8 }}]")),
        (
            "war",
            format!(
                "hands_per_game = 1\nstack = 100_000_000_000_000\nentrants = [{entrants}, {{ name = 'other', bot = 'mine.py' }}]"
            ),
        ),
    ] {
        scratch.run(out, &format!("format = 'cash'\ngames = 1\n{rest}"), &[]);
        assert_eq!(scratch.rows(&format!("{out}/faults.csv")), [], "{:?}", printed(&scratch, out));
        assert_eq!(printed(&scratch, out).contains(&"True".to_owned()), out == "war");
    }
}
