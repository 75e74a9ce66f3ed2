//! What an author is told when a bot cannot be made or built.

use super::{assert_has, build, starter};
use crate::support::Scratch;

/// What a failed build says. It names no scratch folder, and leaves the last good build alone.
fn complaint(scratch: &Scratch) -> String {
    scratch.write("my bot/bot.wasm", "earlier");
    let finished = build(scratch, &["--json"]).exited(2);
    assert!(finished.stdout.is_empty() && !finished.stderr.contains("arena-build-"), "{}", finished.stderr);
    assert_eq!(scratch.read("my bot/bot.wasm"), "earlier");
    finished.stderr
}

fn prepend(scratch: &Scratch, file: &str, lines: &str) {
    scratch.edit(&format!("my bot/{file}"), |text| format!("{lines}\n{text}"));
}

#[test]
fn a_new_bot_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch.write("mine/test_bot.py", "mine");
    scratch.arena(&["bot", "new", "mine", "--lang", "python"]).refused("test_bot.py: already exists");
    assert_eq!(scratch.files("mine"), [("test_bot.py".to_owned(), b"mine".to_vec())].into());

    let report = scratch.arena(&["bot", "new", "mine", "--lang", "c", "--json"]).succeeded().json();
    let written: Vec<String> =
        scratch.files("mine").into_keys().filter(|name| name != "test_bot.py").collect();
    assert_eq!(report, serde_json::json!({ "folder": "mine", "language": "c", "files": written }));
}

#[test]
fn a_build_needs_one_bot_and_a_wasm_file_to_write() {
    let scratch = starter("python");
    let refused = |words: &[&str], cause| scratch.arena(&[&["bot", "build"], words].concat()).refused(cause);
    refused(&["nowhere"], "nowhere: cannot be read");
    refused(&["."], "start a bot with `arena bot new`");
    refused(&["my bot/bot.py"], "name the bot's folder");
    refused(&["my bot", "--out", "my bot/bot.py"], "must end in .wasm");
    scratch.write("my bot/bot.js", "");
    refused(&["my bot"], "contains bot.py and bot.js; choose with --lang");
    refused(&["my bot", "--lang", "js"], "holdem/sandbox.js is missing");
}

#[test]
#[ignore = "needs python"]
fn a_python_syntax_error_shows_its_file_and_line() {
    let scratch = starter("python");
    scratch.write("my bot/odds/table.py", "A = 1\nB = = '\u{1b}[2J'\n");
    prepend(&scratch, "bot.py", "import odds.table");
    let said = complaint(&scratch);
    assert_has(&said, "File \"odds/table.py\", line 2");
    assert_has(&said, "B = = '\\u{1b}[2J'");
}

#[test]
#[ignore = "needs python"]
fn a_missing_import_in_a_python_function_is_named_by_the_build() {
    let scratch = starter("python");
    prepend(&scratch, "bot.py", "print('loading')\ndef train():\n  import absent");
    let said = build(&scratch, &[]).succeeded().stderr;
    for part in
        ["loading\n", "warning: bot.py, line 3: absent is not among", "requirements.txt", "--unsandboxed"]
    {
        assert_has(&said, part);
    }
}

#[test]
#[ignore = "needs python"]
fn a_native_package_is_pointed_out_of_the_sandbox() {
    let scratch = starter("python");
    scratch.write("my bot/requirements.txt", "numpy==2.2.6\n");
    prepend(&scratch, "bot.py", "import numpy");
    let said = complaint(&scratch);
    for part in ["File \"bot.py\", line 1", "numpy is a native package", "--unsandboxed"] {
        assert_has(&said, part);
    }
}

#[test]
#[ignore = "needs node"]
fn javascript_errors_show_their_file_and_line() {
    let scratch = starter("js");
    prepend(&scratch, "bot.js", "import './odds/table.js';");
    for (source, parts) in [
        ("const a = 1;\nconst b = = 2;", ["odds/table.js:2:", "Unexpected"]),
        ("import 'node:fs';", ["odds/table.js:1:", "command bot"]),
        (
            "const name = 'L';\nglobalThis.a = new RegExp(`\\\\p{${name}}`, 'u');",
            ["odds/table.js:2", "written out in full"],
        ),
        ("// A comment.\n\nthrow new RangeError('too soon');", ["odds/table.js:3", "RangeError: too soon"]),
    ] {
        scratch.write("my bot/odds/table.js", source);
        let said = complaint(&scratch);
        parts.iter().for_each(|part| assert_has(&said, part));
    }
}

#[test]
#[ignore = "needs python"]
fn a_c_error_shows_its_file_and_line() {
    let scratch = starter("c");
    scratch.write("my bot/odds/table.c", "int a = 1;\nint b = = 2;\n");
    assert_has(&complaint(&scratch), "odds/table.c:2:9: error");
}

#[test]
#[ignore = "needs wasm"]
fn a_rust_error_shows_its_file_and_line() {
    let scratch = starter("rust");
    scratch.write("my bot/src/lib.rs", "\nconst B: u8 = \"two\";\n");
    assert_has(&complaint(&scratch), "--> src/lib.rs:2:15");
}
