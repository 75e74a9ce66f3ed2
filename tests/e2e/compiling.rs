//! Modules are compiled apart from the run, under limits, and only once.

use holdem_arena::{Event, Registry, Run};

use crate::guests::CALLER;
use crate::support::{ARENA, Scratch, repository};

const EVENT: &str = "games = 5\nentrants = [{ bot = 'bot.wasm' }, { bot = 'random' }]";

#[test]
#[ignore = "slow"]
fn a_module_that_takes_too_much_to_compile_is_refused() {
    let nested_loops =
        format!("(func (param i32) {}{})", "loop ".repeat(20_000), "local.get 0 br_if 0 end ".repeat(20_000));
    for bomb in [nested_loops, "(func)".repeat(250_000)] {
        let scratch = Scratch::new();
        scratch.write("bot.wasm", wat::parse_str(format!("(module {bomb})")).unwrap());
        scratch.write("event.toml", EVENT);
        scratch
            .arena(&["run", "event.toml"])
            .refused("event.toml, line 2: bot.wasm: cannot be compiled within");
        assert!(!scratch.path("results").exists());
    }
}

#[test]
fn the_cache_never_changes_a_result() {
    let scratch = Scratch::new();
    scratch.write("bot.wasm", std::fs::read(repository().join("bots/rock/rock.wasm")).unwrap());
    scratch.write("event.toml", EVENT);
    let script = "set -e; play() { ARENA_CACHE=$1 $ARENA run event.toml --seed 1 --out $2; }
        play cache cold; first=$(ls -i cache/modules)
        play cache warm; test \"$(ls -i cache/modules)\" = \"$first\"
        truncate -s 100000 cache/modules/*; play cache torn; test \"$(ls -i cache/modules)\" != \"$first\"
        play event.toml uncached";
    scratch.shell(script).succeeded();
    assert_eq!(scratch.files("cache/modules").len(), 1);
    Run::new(Event::from_file(scratch.path("event.toml")).unwrap())
        .seed("1")
        .play(&Registry::house(), scratch.path("in-process"))
        .unwrap();
    for other in ["warm", "torn", "uncached", "in-process"] {
        assert_eq!(scratch.differences("cold", other), [""; 0]);
    }
}

#[test]
fn a_library_caller_can_name_a_helper() {
    let scratch = Scratch::new();
    // A module that fails to compile is never cached, so the helper is always asked.
    scratch.write("bot.wasm", &CALLER.module()[..60]);
    scratch.write("event.toml", EVENT);
    for (helper, cause) in [
        (ARENA, "is not a Wasm module that the sandbox can run"),
        ("absent-arena", "absent-arena could not be run"),
    ] {
        let run = Run::new(Event::from_file(scratch.path("event.toml")).unwrap());
        let message = run
            .play(&Registry::house().with_compile_helper(helper), scratch.path("run"))
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_system_that_refuses_a_limit_on_memory_still_compiles() {
    // As macOS does.
    const REFUSING_LIBRARY: &str = r#"
        #include <errno.h>
        #include <stdio.h>
        #include <sys/resource.h>
        static int set(int resource) {
            if (resource != RLIMIT_DATA) return 0;
            fclose(fopen("refused", "w"));
            errno = EINVAL;
            return -1;
        }
        int set32(int resource) __asm__("setrlimit");
        int set64(int resource) __asm__("setrlimit64");
        int set32(int resource) { return set(resource); }
        int set64(int resource) { return set(resource); }"#;
    let scratch = Scratch::new();
    scratch.write("bot.wasm", CALLER.module());
    scratch.write("event.toml", EVENT);
    scratch.write("refuse.c", REFUSING_LIBRARY);
    scratch
        .shell("cc -shared -fPIC -o refuse.so refuse.c && LD_PRELOAD=./refuse.so $ARENA run event.toml")
        .succeeded();
    assert!(scratch.path("refused").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_machine_that_gives_the_compiler_too_little_memory_is_at_fault() {
    let scratch = Scratch::new();
    scratch.write("bot.wasm", wat::parse_str(format!("(module {})", "(func)".repeat(250_000))).unwrap());
    scratch.write("event.toml", EVENT);
    let notes = scratch.shell("ulimit -d 100000; $ARENA run event.toml").exited(3).stderr;
    assert!(notes.contains("this machine gives the compiler less than the 1024 MB"), "{notes}");
}
