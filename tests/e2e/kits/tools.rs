//! Missing tools and failed installs, with scripts in the place of the machine's programs.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use super::{assert_has, starter};
use crate::support::{Finished, Scratch, finish};

const NODE: &str = "if [ $1 = --version ]; then echo v22.0.0; else echo module > bot.wasm; fi";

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
fn what_is_missing_comes_with_the_command_that_mends_it() {
    let cases: [(_, &[(&str, &str)], _); 8] = [
        ("python", &[], "Python 3.9 or later is missing; "),
        ("c", &[], "Python 3.9 or later is missing; "),
        ("python", &[("python3", "case $3 in *venv*) exit 1; esac")], "venv module is missing; "),
        ("js", &[], "Node.js is missing; "),
        ("js", &[("node", "echo v20.9.0")], "v20.9.0 is older than 20.19; "),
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

    npm("sleep 1");
    let start = |_| build(&scratch).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let builds = [1, 2].map(start).map(|child| Finished::from(child.wait_with_output().unwrap()).succeeded());
    assert_eq!(builds.iter().filter(|build| build.stderr.contains("Installing componentize-js")).count(), 1);
    assert_eq!(scratch.read("my bot/bot.wasm"), "module\n");
    assert!(!finish(&mut build(&scratch)).succeeded().stderr.contains("Installing"));
}
