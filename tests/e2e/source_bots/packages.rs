//! `requirements.txt`, with wheels that are made here.

use super::{assert_has, caller, play, printed, zip_of};
use crate::support::{Scratch, finish};

fn wheel(scratch: &Scratch, name: &str, tag: &str, requires: &[&str], files: &[(&str, &str)]) {
    let requires: String =
        requires.iter().map(|requirement| format!("Requires-Dist: {requirement}\n")).collect();
    let about = [
        ("METADATA", format!("Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{requires}")),
        ("WHEEL", format!("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")),
        ("RECORD", String::new()),
    ]
    .map(|(file, text)| (format!("{name}-1.0.dist-info/{file}"), text));
    let about = about.iter().map(|(file, text)| (&**file, &**text));
    scratch.write(
        &format!("wheels/{name}-1.0-{tag}.whl"),
        zip_of(&about.chain(files.iter().copied()).collect::<Vec<_>>()),
    );
}

#[test]
#[ignore = "needs python"]
fn packages_are_chosen_for_the_sandbox_and_only_build_and_pack_fetch_them() {
    let scratch = Scratch::with_tools();
    let requires =
        ["new; python_version >= '3.14' and sys_platform == 'wasi'", "old; python_version < '3.14'", "numpy"];
    wheel(&scratch, "odds", "py3-none-any", &requires, &[("odds/__init__.py", "from new import WORD")]);
    wheel(&scratch, "new", "py314-none-any", &[], &[("new.py", "WORD = 'packed'")]);
    wheel(
        &scratch,
        "quick",
        "py3-none-any",
        &[],
        &[("quick/__init__.py", "from . import core"), ("quick/core.so", "code")],
    );
    scratch
        .write("mine/requirements.txt", "--no-index\n--find-links ../wheels\nodds\nquick\neval7==0.1.10\n");
    scratch.write(
        "mine/bot.py",
        caller("import odds\ntry: import quick\nexcept ImportError: pass", "print(odds.WORD)"),
    );
    play(&scratch, "mine", "unpacked", "").refused("odds is not among the bot's files");

    for (command, file) in [("pack", "mine/bot.zip"), ("build", "mine/bot.wasm")] {
        let said = finish(&mut scratch.command(&["bot", command, "mine"])).succeeded().stderr;
        assert_has(&said, "numpy is left out");
        assert_has(
            &play(&scratch, file, command, "").succeeded().stderr,
            "line 3: quick is a native package",
        );
        assert_eq!(printed(&scratch, command), ["packed"; 3]);
    }
    assert_eq!(scratch.differences("pack", "build"), [""; 0]);

    scratch.write("mine/requirements.txt", "--no-index\nabsent");
    scratch
        .arena(&["bot", "pack", "mine"])
        .refused("the packages of requirements.txt could not be installed");
}
