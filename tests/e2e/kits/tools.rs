//! Missing tools and failed installs, with scripts in the place of the machine's programs.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use super::{assert_has, starter};
use crate::support::{Finished, Scratch, finish};

const NODE: &str = "case $1 in
    --version) echo ${VERSION:-v22.12.0} ;;
    --input-type=module) cat node_modules/native ;;
    *) ulimit -S -f unlimited; echo ${MODULE:-module} > bot.wasm ;;
esac";
const NPM: &str = "[ $1 = ci ] || exit 0; mkdir node_modules && touch node_modules/native";

fn program(scratch: &Scratch, name: &str, script: &str) {
    let name = format!("bin/{name}");
    scratch.write(&name, format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"));
    fs::set_permissions(scratch.path(&name), Permissions::from_mode(0o755)).unwrap();
}

fn build(scratch: &Scratch) -> Command {
    let mut command = scratch.command(&["bot", "build", "my bot"]);
    command.env("PATH", scratch.path("bin"));
    command
}

#[test]
fn what_is_missing_comes_with_the_command_that_fixes_it() {
    let cases: [(_, &[(&str, &str)], _); 8] = [
        ("python", &[], "Python 3.9 or later is missing; "),
        ("c", &[], "Python 3.9 or later is missing; "),
        ("python", &[("python3", "case $3 in *venv*) exit 1; esac")], "venv module is missing; "),
        ("js", &[], "Node.js is missing; "),
        ("js", &[("node", "echo v20.9.0")], "v20.9.0 cannot run the build tools"),
        ("js", &[("node", NODE)], "npm is missing; "),
        ("rust", &[], "cargo is missing; "),
        ("rust", &[("cargo", ""), ("rustc", "echo absent")], "run: rustup target add wasm32-unknown-unknown"),
    ];
    for (language, programs, advice) in cases {
        let scratch = starter(language);
        programs.iter().for_each(|(name, script)| program(&scratch, name, script));
        let said = finish(&mut build(&scratch)).exited(3).stderr;
        assert_has(&said, advice);
        assert_has(&said, "run: ");
    }
}

#[test]
fn a_broken_install_is_begun_afresh_and_two_builds_share_one() {
    let scratch = starter("js");
    let npm = |rest: &str| {
        program(&scratch, "npm", &format!("[ $1 = ci ] || exit 0\nmkdir node_modules || exit\n{rest}"))
    };
    program(&scratch, "node", NODE);
    npm("echo the line went dead; exit 1");
    assert_has(&finish(&mut build(&scratch)).exited(3).stderr, "the line went dead");

    npm("sleep 1; touch node_modules/native");
    let start = |_| build(&scratch).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let builds = [1, 2].map(start).map(|child| Finished::from(child.wait_with_output().unwrap()).succeeded());
    assert_eq!(builds.iter().filter(|build| build.stderr.contains("Installing componentize-js")).count(), 1);
    assert_eq!(scratch.read("my bot/bot.wasm"), "module\n");
    assert!(!finish(&mut build(&scratch)).succeeded().stderr.contains("Installing"));
}

fn js_starter() -> Scratch {
    let scratch = starter("js");
    program(&scratch, "node", NODE);
    program(&scratch, "npm", NPM);
    scratch
}

#[test]
fn only_a_node_that_the_tools_support_is_used() {
    let scratch = js_starter();
    let status = |version| finish(build(&scratch).env("VERSION", version)).status.unwrap();
    assert_eq!(["v18.20.8", "v20.18.3", "v21.7.3", "v22.0.0", "v22.11.0"].map(status), [3; 5]);
    assert_eq!(["v20.19.0", "v22.12.0", "v23.0.0", "v24.1.0"].map(status), [0; 4]);
}

#[test]
fn tools_that_do_not_work_never_stay_in_the_cache() {
    let scratch = js_starter();
    let build = || finish(build(&scratch).env("ARENA_CACHE", scratch.path("cache")));
    for npm in ["[ $1 = ci ] || exit 0; exit 1", "mkdir -p node_modules"] {
        program(&scratch, "npm", npm);
        assert_has(&build().exited(3).stderr, "could not be installed");
        assert!(scratch.files("cache/tools").keys().all(|name| name.ends_with(".lock")), "{npm}");
    }

    program(&scratch, "npm", NPM);
    build().succeeded();
    scratch.shell("rm cache/tools/*/node_modules/native").succeeded();
    assert_has(&build().succeeded().stderr, "Installing");
}

#[test]
fn a_full_disk_costs_no_good_bot_and_leaves_no_half_starter() {
    let scratch = js_starter();
    scratch.shell("touch kept.wasm; ln -s ../kept.wasm 'my bot/bot.wasm'").succeeded();
    finish(&mut build(&scratch)).succeeded();
    assert_eq!(scratch.read("kept.wasm"), "module\n");

    let before = scratch.files(".");
    let large_build =
        "MODULE=$(seq 5000); export MODULE; ulimit -S -f 4; PATH=$PWD/bin $ARENA bot build 'my bot'";
    assert_has(&scratch.shell(large_build).exited(3).stderr, ".wasm: cannot be written");
    scratch.shell("ulimit -f 4; $ARENA bot new other --lang js").exited(3);
    assert!(scratch.files(".") == before);
    scratch.arena(&["bot", "new", "other", "--lang", "js"]).succeeded();
}
