//! Bots that print more than a log holds.

use crate::guests::{CALLER, Script, command_bot};
use crate::support::Scratch;

const WARNING: &str = "the log of guest is full";

/// With a bot that prints a short line and one of 60 kB at each decision.
fn with_talker() -> Scratch {
    let scratch = Scratch::new();
    let on_act =
        "(call $write (i32.const 2) (i32.const 0x100000) (i32.const 60000)) (call $say) (call $call)";
    scratch.write("guest.wasm", Script { text: b"done\n", on_act, ..CALLER }.carrying(1));
    scratch
}

fn event(log_mb: u32) -> String {
    format!(
        "format = 'cash'\ngames = 6\nhands_per_game = 4\nlimits = {{ log_mb = {log_mb} }}\n\
         entrants = [{{ bot = 'guest.wasm' }}, {{ bot = 'call' }}]"
    )
}

#[test]
fn a_full_log_is_reported_and_log_mb_raises_its_size() {
    let scratch = with_talker();
    for (log_mb, least, is_full) in [(1, 900_000, true), (5, 5_100_000, true), (6, 5_760_000, false)] {
        let out = format!("run-{log_mb}");
        assert_eq!(scratch.run(&out, &event(log_mb), &[]).stderr.contains(WARNING), is_full);
        assert!(
            (least..=(log_mb as usize) << 20)
                .contains(&scratch.read(&format!("{out}/logs/1-guest.log")).len())
        );
    }
    assert!(!scratch.read("run-1/run.json").contains("log_mb"));
    scratch.write("event.toml", event(0));
    scratch.arena(&["run", "event.toml"]).refused("`log_mb` must be a whole number from 1 to 1,024");
}

#[test]
fn a_larger_log_is_the_same_when_merged_or_resumed() {
    let scratch = with_talker();
    scratch.run("whole", &event(5), &[]);
    for (out, shard) in [("first", "1/2"), ("second", "2/2")] {
        assert!(!scratch.run(out, &event(5), &["--shard", shard]).stderr.contains(WARNING));
    }
    assert!(
        scratch.arena(&["merge", "first", "second", "--out", "merged"]).succeeded().stderr.contains(WARNING)
    );
    assert_eq!(scratch.differences("merged", "whole"), [""; 0]);

    scratch.copy("whole", "cut");
    scratch.edit("cut/run.json", |text| text.replace("\"complete\": true", "\"complete\": false"));
    scratch.edit("cut/logs/1-guest.log", |log| log[..5_000_000].to_owned());
    assert!(scratch.arena(&["run", "--resume", "--out", "cut"]).succeeded().stderr.contains("after game 5"));
    assert_eq!(scratch.differences("cut", "whole"), [""; 0]);
}

#[test]
fn the_costliest_hands_show_output_that_the_log_had_no_room_for() {
    let scratch = with_talker();
    let compare = ["compare", "guest.wasm", "textbook", "--seed", "1", "--hands", "200", "--out", "run"];
    let finished = scratch.arena(&compare).succeeded();
    let (log, result) = (scratch.read("run/logs/1-guest.log"), scratch.json("run/comparison.json"));
    let costliest = result["breakdown"]["costliest"].as_array().unwrap();
    let hands: Vec<&str> = costliest.iter().map(|cost| cost["a_hand"].as_str().unwrap()).collect();
    assert!(finished.stderr.contains(WARNING) && hands.iter().any(|hand| !log.contains(&format!("{hand} "))));
    for (hand, cost) in hands.iter().zip(costliest) {
        assert!(finished.stdout.contains(&format!("The last output of guest in {hand}:\n  done\n  xxx")));
        assert_eq!(cost["a_output"][1], "x".repeat(200) + "...");
    }
}

#[test]
#[ignore = "needs python"]
fn a_replay_says_why_it_has_no_output_of_a_command() {
    let scratch = Scratch::new();
    scratch.write("guest.py", command_bot("pass", "print('x' * 60_000); call()", "pass"));
    let event =
        event(1).replace("guest.wasm", "cmd:python3 -S guest.py").replace("log_mb = 1", "seconds = 600");
    scratch.run("run", &event, &["--allow-commands", "--games", "2"]);
    assert!(
        scratch
            .arena(&["replay", "run", "g2t1h4"])
            .succeeded()
            .stdout
            .contains("the log has been full since g2t1h1")
    );
}
