//! Giving up on a build.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;

use super::{build, starter, with_tools};

fn comes_true(seconds: u32, mut holds: impl FnMut() -> bool) -> bool {
    (0..10 * seconds).map(|_| std::thread::sleep(Duration::from_millis(100))).any(|()| holds())
}

#[test]
#[ignore = "needs python"]
fn a_build_that_never_ends_leaves_no_process_and_no_files() {
    let scratch = starter("python");
    // So that nothing is left to install.
    build(&scratch, &[]).succeeded();
    scratch.write("my bot/bot.py", "while True: pass");
    scratch.edit("my bot/event.toml", |event| event + "[limits]\nfuel = 1_000_000_000_000");
    fs::create_dir(scratch.path("temporary")).unwrap();
    let builds = || fs::read_dir(scratch.path("temporary")).unwrap().map(|entry| entry.unwrap().path());
    let mut build = scratch.command(&["bot", "build", "my bot"]);
    with_tools(&mut build).env("TMPDIR", scratch.path("temporary")).process_group(0).stderr(Stdio::null());
    let mut arena = build.spawn().unwrap();
    let group = arena.id();
    let signal = |name: &str| scratch.shell(&format!("kill -{name} -- -{group}")).status == Some(0);

    let has_started = comes_true(600, || builds().next().is_some());
    let has_ended = signal("INT") && comes_true(600, || arena.try_wait().unwrap().is_some());
    let had_survivors = signal("KILL");
    assert_eq!((has_started, has_ended, had_survivors), (true, true, false));
    assert_eq!((arena.wait().unwrap().code(), builds().count()), (Some(130), 0));
}
