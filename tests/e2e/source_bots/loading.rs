//! What an author is told about their top-level code.

use super::{assert_has, caller, play, printed};
use crate::support::Scratch;

#[test]
#[ignore = "needs python"]
fn a_mistake_names_the_authors_file_and_line() {
    let scratch = Scratch::with_tools();
    scratch.write("mine/odds/table.py", "A = 1\nB = = '\u{1b}[2J'\n");
    for (top, cause) in [
        ("import odds.table", "odds/table.py, line 2: SyntaxError: invalid syntax"),
        ("print('so far')\n1 / 0", "bot.py, line 3: ZeroDivisionError: division by zero"),
        (
            "open('cache.json', 'w')",
            "bot.py, line 2: OSError: [Errno 69] Read-only file system: 'cache.json'",
        ),
        ("import sys; sys.exit(3)", "bot.py, line 2: SystemExit: 3"),
        ("import os; os._exit(3)", "its top-level code was stopped: exited with status 3"),
        ("import _holdem; _holdem.receive()", "it waited for a message"),
        ("from numpy import array", "bot.py, line 2: numpy is a native package"),
        ("import ctypes", "bot.py, line 2: ctypes is missing from the sandbox's Python"),
        ("import treys", "list it in requirements.txt and run `arena bot pack`"),
    ] {
        scratch.write("mine/bot.py", caller(top, "pass"));
        let finished = play(&scratch, "mine", "run", "").exited(2);
        assert_has(finished.stderr.lines().last().unwrap(), cause);
        assert!(!finished.stderr.contains('\u{1b}') && !scratch.path("run").exists(), "{}", finished.stderr);
    }
}

#[test]
#[ignore = "needs python"]
fn top_level_code_that_loops_or_eats_memory_is_stopped() {
    let scratch = Scratch::with_tools();
    for (top, cause) in [
        ("while True: pass", "spent all of its 10,000,000,000 fuel"),
        ("TABLE = [bytearray(1 << 20) for _ in range(999)]", "asked for more than memory_mb = 128"),
    ] {
        scratch.write("mine.py", caller(top, "pass"));
        let said = play(&scratch, "mine.py", "run", "limits = { fuel = 1_000_000 }").exited(2).stderr;
        assert_has(&said, &format!("its top-level code was stopped: {cause}"));
        assert_has(&said, "File \"mine.py\", line 2");
    }
}

#[test]
#[ignore = "needs python"]
fn a_guarded_import_that_cannot_work_is_named_each_time_the_bot_is_loaded() {
    let scratch = Scratch::with_tools();
    let top = "try: import numpy\nexcept Exception: pass\nimport importlib.util, json\nimportlib.util.find_spec('torch')\n\
        try: import fast\nexcept ImportError: pass\ndef train():\n  import pandas, heapq";
    scratch.write("mine/bot.py", caller(top, "pass"));
    scratch.write("mine/fast.cpython-311-x86_64-linux-gnu.so", "");
    for out in ["first", "cached"] {
        let said = play(&scratch, "mine", out, "").succeeded().stderr;
        let named = said.lines().filter_map(|line| line.strip_prefix("warning: mine: bot.py, line "));
        assert_eq!(
            named.map(|line| line.split(',').next().unwrap()).collect::<Vec<_>>(),
            ["2: numpy", "5: torch", "6: fast", "9: pandas"]
                .map(|start| format!("{start} is a native package"))
        );
    }
}

#[test]
#[ignore = "needs python"]
fn what_a_script_may_do_in_any_python_works() {
    let scratch = Scratch::with_tools();
    let top = "import io, locale, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8')\n\
        def never(): import script";
    scratch.write("mine/bot.py", caller(top, "print(locale.WORD); print('too', file=sys.stderr)"));
    scratch.write("mine/locale.py", "WORD = 'mine'");
    scratch.write("mine/script.py", "raise SystemExit(2)");
    assert_has(&play(&scratch, "mine", "run", "").succeeded().stderr, "script.py, line 1: SystemExit: 2");
    assert_eq!(printed(&scratch, "run"), ["too", "mine"].repeat(3));
}
