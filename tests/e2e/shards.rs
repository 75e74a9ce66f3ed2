//! `arena run --shard` and `arena merge`.

use holdem_sdk::Rng;
use serde_json::json;

use crate::guests::{CALLER, Script};
use crate::support::{Edit, LIVELY_CASH, LIVELY_TOURNAMENT, Scratch};

/// Plays `event` into the folders `s1`, `s2` and so on, and returns their names.
fn play_shards(scratch: &Scratch, event: &str, count: usize, flags: &[&str]) -> Vec<String> {
    let play = |index| {
        let (out, shard) = (format!("s{index}"), format!("{index}/{count}"));
        let _ = std::fs::remove_dir_all(scratch.path(&out));
        scratch.run(&out, event, &[flags, &["--shard", &shard]].concat());
        out
    };
    (1..=count).map(play).collect()
}

/// A bot that prints so many bytes after each hand.
fn flooder(bytes: usize) -> Vec<u8> {
    Script { on_end: &format!("(call $write (i32.const 2) (i32.const 70000) (i32.const {bytes}))"), ..CALLER }
        .module()
}

#[track_caller]
fn assert_merge_refused(scratch: &Scratch, shards: &str, cause: &str) {
    scratch.shell(&format!("$ARENA merge {shards} --out merged")).refused(cause);
    assert!(!scratch.path("merged").exists());
}

#[test]
fn shards_in_any_order_merge_into_the_unsharded_bytes() {
    let (mut rng, plain_cash) = (Rng::new(9), LIVELY_CASH.replace("duplicate = true", ""));
    for (event, flags, count) in [
        (LIVELY_TOURNAMENT, &[][..], 5),
        (LIVELY_TOURNAMENT, &["--no-log"], 1),
        (LIVELY_CASH, &[], 7),
        (LIVELY_CASH, &["--no-log"], 2),
        (LIVELY_CASH, &["--games", "3"], 8),
        (&plain_cash, &["--jobs", "3"], 4),
    ] {
        let scratch = Scratch::new();
        let mut whole = scratch.run("whole", event, &[flags, &["--json"]].concat()).json();
        assert!(!scratch.rows("whole/faults.csv").is_empty() && !scratch.files("whole/logs").is_empty());
        let mut shards = play_shards(&scratch, event, count, flags);
        shards.sort_by_cached_key(|_| rng.below(1_000));
        let merged = scratch.shell(&format!("$ARENA merge {} --out merged --json", shards.join(" ")));
        whole["folder"] = json!("merged");
        assert_eq!(merged.succeeded().json(), whole);
        assert_eq!(scratch.differences("whole", "merged"), [""; 0]);
    }
}

#[test]
fn a_log_fills_at_the_same_line_whichever_shard_that_is_in() {
    let scratch = Scratch::new();
    scratch.write("loud.wasm", flooder(3_000));
    scratch.write("chatty.wasm", flooder(600));
    let event = "format = 'cash'\ngames = 24\nhands_per_game = 40\n\
                 entrants = [{ bot = 'loud.wasm' }, { bot = 'chatty.wasm' }, { bot = 'unruly' }]";
    scratch.run("whole", event, &[]);
    play_shards(&scratch, event, 3, &[]);
    let full = |folder: &str| {
        let logs = scratch.files(&format!("{folder}/logs"));
        logs.values().map(|log| log.ends_with(b"dropped]\n")).collect::<Vec<_>>()
    };
    assert_eq!(
        [full("whole"), full("s1"), full("s3")],
        [[true, true, false], [true, false, false], [true, false, false]]
    );
    scratch.shell("$ARENA merge s3 s1 s2 --out merged").succeeded();
    assert_eq!(scratch.differences("whole", "merged"), [""; 0]);
}

#[test]
fn a_missing_doubled_or_foreign_shard_is_named() {
    let scratch = Scratch::new();
    play_shards(&scratch, LIVELY_CASH, 3, &[]);
    assert_merge_refused(&scratch, "s1 s3", "shard 2/3 is missing");
    assert_merge_refused(&scratch, "s2", "shards 1/3, 3/3 are missing");
    assert_merge_refused(&scratch, "s1 s2 s3 s4", "s4: there is no such folder");
    scratch.copy("s2", "twin");
    assert_merge_refused(&scratch, "s1 s2 s3 twin", "twin: is shard 2/3, and so is s2");
    scratch.run("whole", LIVELY_CASH, &[]);
    assert_merge_refused(&scratch, "s1 whole", "whole: is a whole run");
    scratch.run("speck", LIVELY_CASH, &["--shard", "2/4000000000"]);
    assert_merge_refused(&scratch, "speck", "11/4000000000 and 3999999989 more are missing");

    let other_bot = LIVELY_CASH.replace("bot = \"random\"", "bot = \"call\", name = \"random\"");
    let other_rules = LIVELY_CASH.replace("pot-limit", "no-limit");
    for (event, flags, cause) in [
        (LIVELY_CASH, "--shard 2/3 --seed other", "its seed is other, not test"),
        (LIVELY_CASH, "--shard 2/4", "its number of shards is 4, not 3"),
        (LIVELY_CASH, "--shard 2/3 --games 25", "its number of games is 25, not 24"),
        (LIVELY_CASH, "--shard 2/3 --no-log", "its log of hands is off, not on"),
        (&other_bot, "--shard 2/3", "it has another bot as random"),
        (&other_rules, "--shard 2/3", "it has another event"),
    ] {
        scratch.run("odd", event, &flags.split(' ').collect::<Vec<_>>());
        assert_merge_refused(&scratch, "s1 odd s3", &format!("odd: is not of the same run as s1: {cause}"));
        std::fs::remove_dir_all(scratch.path("odd")).unwrap();
    }
    for (field, cause) in [
        ("\"arena_version\": \"", "its arena version is 9"),
        ("\"wasmtime_version\": \"", "its wasmtime version is 9"),
        ("\"play_version\": ", "its play version is 9"),
        ("\"version\": \"", "it has another bot as textbook"),
    ] {
        scratch.copy("s2", "odd");
        scratch.edit("odd/run.json", |text| text.replace(field, &format!("{field}9")));
        assert_merge_refused(&scratch, "s1 odd s3", &format!("odd: is not of the same run as s1: {cause}"));
    }
}

#[test]
fn any_damage_to_a_shard_is_named_and_nothing_is_left_behind() {
    let (scratch, mut rng) = (Scratch::new(), Rng::new(3));
    play_shards(&scratch, LIVELY_TOURNAMENT, 2, &["--games", "6"]);
    for (name, bytes) in scratch.files("s2").into_iter().filter(|(name, _)| name != "run.json") {
        let flipped = |at: usize| [&bytes[..at], &[bytes[at] ^ 1], &bytes[at + 1..]].concat();
        let anywhere = rng.below(bytes.len() as u64) as usize;
        let path = format!("odd/{name}");
        scratch.copy("s2", "odd");
        for damaged in
            [flipped(0), flipped(anywhere), bytes[..anywhere].to_vec(), [&bytes[..], b"\n"].concat()]
        {
            scratch.write(&path, damaged);
            assert_merge_refused(&scratch, "s1 odd", "error: odd");
        }
        std::fs::remove_file(scratch.path(&path)).unwrap();
        if !name.ends_with(".wasm") {
            assert_merge_refused(&scratch, "s1 odd", "odd: is damaged");
        }
    }
    let edits: [(Edit, &str); 3] = [
        (&|text| text.replace("\"1/2\"", "\"2/2\""), "odd: is damaged: its run.json does not describe"),
        (&|text| text.replace("\"1/2\"", "\"0/2\""), "odd/run.json: is damaged"),
        (&|text| text.replace("\"complete\": true", "\"complete\": false"), "odd: is unfinished"),
    ];
    for (edit, cause) in edits {
        scratch.copy("s1", "odd");
        scratch.edit("odd/run.json", edit);
        assert_merge_refused(&scratch, "s1 odd", cause);
    }
    scratch.shell("rm s2/bots/*; $ARENA merge s1 s2 --out enough && rm s1/bots/*").succeeded();
    assert_merge_refused(&scratch, "s1 s2", "is in none of the shards");
}

#[test]
fn a_merge_overwrites_nothing_and_a_failed_one_can_be_repeated() {
    let scratch = Scratch::new();
    play_shards(&scratch, LIVELY_CASH, 2, &[]);
    let before = scratch.files("s1");
    scratch.shell("$ARENA merge s1 s2 --out s1").refused("never overwrites");
    assert!(scratch.files("s1") == before);

    scratch.shell("mkdir merged; ulimit -f 150; $ARENA merge s1 s2 --out merged").exited(3);
    assert!(scratch.files("merged").is_empty());
    let output = scratch.shell("$ARENA merge s1 s2 --out merged").succeeded().stdout;
    // A server would never end.
    for advice in output.rsplit("\n\n").next().unwrap().lines().filter(|line| !line.contains(" serve ")) {
        scratch.shell(advice.split_once(':').unwrap().1).succeeded();
    }
}

#[test]
fn a_shard_that_was_cut_short_resumes_to_the_same_bytes() {
    let scratch = Scratch::new();
    let flags = ["--games", "90", "--shard", "2/3", "--json"];
    let report = scratch.run("whole", LIVELY_CASH, &flags).json();
    assert_eq!(
        report,
        json!({ "seed": "test", "folder": "whole", "shard": "2/3", "games": 30, "hands": 1_800, "complete": true })
    );
    assert_eq!(scratch.rows("whole/hands.csv")[0]["hand_id"], "g31t1h1");

    scratch.copy("whole", "cut");
    scratch.edit("cut/run.json", |text| text.replace("\"complete\": true", "\"complete\": false"));
    scratch.edit("cut/hands.csv", |text| text[..text.find("g51t2h1,").unwrap()].to_owned());
    assert_merge_refused(&scratch, "cut", "cut: is unfinished: shard 2/3 has 20 of its 30 games");
    scratch.shell("$ARENA run --resume --out cut --shard 1/3").refused("another share of the games");
    let notes = scratch.shell("$ARENA run --resume --out cut").succeeded().stderr;
    assert!(notes.contains("continuing after game 50") && notes.contains("Played 10 games"), "{notes}");
    assert_eq!(scratch.differences("whole", "cut"), [""; 0]);
    assert_eq!(scratch.run("whole", LIVELY_CASH, &[&flags[..], &["--resume"]].concat()).json(), report);
}

#[test]
fn a_shard_needs_a_seed_and_other_commands_say_to_merge_it() {
    let scratch = Scratch::new();
    scratch.write("event.toml", LIVELY_CASH);
    scratch.shell("$ARENA run event.toml --shard 1/2 --out s1").refused("needs a stated seed");
    for shard in ["0/2", "3/2", "1/0", "2", "1/2/3", "a/b", "1/99999999999"] {
        scratch
            .shell(&format!("$ARENA run --seed 1 --shard {shard} --out s1"))
            .refused("where I is from 1 to N");
    }
    scratch.write("event.toml", format!("seed = 5{LIVELY_CASH}"));
    scratch.shell("$ARENA run event.toml --shard 1/2 --out s1").succeeded();
    for command in
        ["standings s1", "standings s1 --luck", "verify s1", "replay s1 g1t1h1", "export s1 --format phh"]
    {
        scratch
            .shell(&format!("$ARENA {command}"))
            .refused("s1: is shard 1/2 of a run; join the shards first");
    }
}

#[test]
fn a_plan_plays_nothing_until_it_is_resumed() {
    let scratch = Scratch::new();
    scratch.write("event.toml", LIVELY_TOURNAMENT);
    let plan = scratch.shell("$ARENA run event.toml --plan --out plan --json").succeeded().json();
    assert!(plan["seed_drawn"] == true && !scratch.path("plan/games.csv").exists());
    let seed = plan["seed"].as_str().unwrap();
    let stated = scratch.run("stated", LIVELY_TOURNAMENT, &["--seed", seed, "--plan", "--json"]).json();
    assert_eq!(stated["seed_drawn"], false);
    scratch.shell("$ARENA run --resume --out plan").succeeded();
    scratch.run("whole", LIVELY_TOURNAMENT, &["--seed", seed]);
    assert_eq!(scratch.differences("whole", "plan"), [""; 0]);
}
