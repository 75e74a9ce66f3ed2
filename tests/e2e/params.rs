//! Parameters, from an event file or an argument to the bot and the run's record.

use serde_json::{Value, json};

use crate::guests::{CALLER, Script, command_bot};
use crate::support::Scratch;

const SMALL: &str = "format = 'cash'\ngames = 4\nhands_per_game = 5\n";

fn names(scratch: &Scratch) -> Vec<String> {
    let entrants = scratch.json("run/run.json")["entrants"].clone();
    entrants.as_array().unwrap().iter().map(|entrant| entrant["name"].as_str().unwrap().to_owned()).collect()
}

/// Each log's first `game_start`.
fn game_starts(scratch: &Scratch) -> Vec<Value> {
    let first = |log: Vec<u8>| {
        let log = String::from_utf8(log).unwrap();
        serde_json::from_str(log.lines().next().unwrap().split_once(' ').unwrap().1).unwrap()
    };
    scratch.files("run/logs").into_values().map(first).collect()
}

fn tuned(folds: f64) -> String {
    format!(
        "{SMALL}entrants = [{{ bot = 'tunable', name = 'it', params = {{ folds = {folds} }} }}, {{ bot = 'all-in' }}]"
    )
}

#[test]
#[ignore = "needs python"]
fn they_reach_every_kind_of_bot_and_are_absent_if_there_are_none() {
    let scratch = Scratch::new();
    scratch.write("guest.py", command_bot("print(line, file=sys.stderr)", "call()", "pass"));
    scratch.write("bots/v1.wasm", Script { on_game: "(call $echo)", ..CALLER }.module());
    let params =
        r#"{ bluff = 0.2, n = 0x10, on = true, say = "é\"", sizes = [1, 2.5], deep = { stack = 1 } }"#;
    let event = format!(
        "{SMALL}limits = {{ seconds = 600 }}\nentrants = [{{ bot = 'spy', params = {params} }}, \
         {{ bot = 'bots/v?.wasm', params = {params} }}, {{ command = 'python3 -S guest.py', params = {params} }}, \
         {{ bot = 'bots/v?.wasm?a=1', params = {{ b = 2 }} }}, {{ bot = 'spy', params = {{}} }}]"
    );
    scratch.run("run", &event, &["--allow-commands", "--games", "1"]);
    let sent =
        json!({ "bluff": 0.2, "n": 16, "on": true, "say": "é\"", "sizes": [1, 2.5], "deep": { "stack": 1 } });
    let expected = [Some(&sent), Some(&sent), Some(&sent), Some(&json!({ "a": 1, "b": 2 })), None]
        .map(|params| params.cloned());
    assert_eq!(
        game_starts(&scratch).iter().map(|game| game.get("params").cloned()).collect::<Vec<_>>(),
        expected
    );
    let recorded = scratch.json("run/run.json")["entrants"].as_array().unwrap().clone();
    assert_eq!(recorded.iter().map(|entrant| entrant.get("params").cloned()).collect::<Vec<_>>(), expected);
    assert_eq!(scratch.files("run/bots").len(), 1);
}

#[test]
fn they_tell_names_apart() {
    let (scratch, long) = (Scratch::new(), "x".repeat(40));
    let bots = [
        "bot = 'Call'".to_owned(),
        "bot = 'Call?bluff=0.2&x=y', copies = 2".to_owned(),
        "bot = 'call?x=1', name = 'own'".to_owned(),
        format!("bot = 'fold?{long}=1&a=1'"),
        format!("bot = 'fold?{long}=1&a=\"1\"'"),
        "bot = 'random?a=b|c'".to_owned(),
        "bot = 'random?a=b|d'".to_owned(),
    ];
    scratch.run("run", &format!("{SMALL}entrants = [{{ {} }}]", bots.join(" }, { ")), &[]);
    let names = names(&scratch);
    assert_eq!(
        names[..6],
        ["call", "call-1?bluff=0.2&x=y", "call-2?bluff=0.2&x=y", "own", "fold?a=1", "fold?a=\"1\""]
    );
    assert!(names[6..].iter().all(|name| name.starts_with("random?") && name.len() == 13));
}

#[test]
fn a_comparison_a_check_and_a_swap_take_them_as_arguments() {
    let scratch = Scratch::new();
    let compare = ["compare", "tunable?folds=0", "tunable?folds=1", "--seed", "1", "--out", "run", "--json"];
    let result = scratch.arena(&compare).succeeded().json();
    assert_eq!(
        [&result["a"], &result["b"], &result["verdict"]],
        ["tunable?folds=0", "tunable?folds=1", "a_better"]
    );
    let replay =
        |swap| scratch.arena(&["replay", "run", "g1t1h1", "--swap", swap, "--json"]).succeeded().json();
    assert_eq!(replay("tunable?folds=1=tunable?folds=1")["matches_log"], true);
    assert_eq!(replay("tunable?folds=1=tunable?folds=0")["matches_log"], false);
    scratch.arena(&["bot", "check", "tunable?folds=0.5"]).succeeded();
    assert!(scratch.arena(&["bot", "check", "tunable?folds=2"]).exited(1).stdout.contains("not a chance"));
}

#[test]
fn they_are_part_of_a_bots_identity() {
    let scratch = Scratch::new();
    let event = tuned(0.5);
    scratch.run("whole", &event, &[]);
    scratch.arena(&["verify", "whole", "--rerun"]).succeeded();
    scratch.run("run", &event, &["--plan"]);
    scratch.arena(&["run", "event.toml", "--resume", "--out", "run"]).succeeded();
    assert_eq!(scratch.differences("run", "whole"), [""; 0]);

    scratch.run("first", &event, &["--shard", "1/2"]);
    scratch.run("second", &event, &["--shard", "2/2"]);
    scratch.arena(&["merge", "first", "second", "--out", "merged"]).succeeded();
    assert_eq!(scratch.differences("merged", "whole"), [""; 0]);

    scratch.run("other", &tuned(0.9), &["--shard", "2/2"]);
    scratch.arena(&["merge", "first", "other", "--out", "mixed"]).refused("another bot as it");
    scratch.arena(&["run", "event.toml", "--resume", "--out", "run"]).refused("other bots");
    scratch.run("later", &tuned(0.9), &[]);
    assert!(
        scratch
            .arena(&["standings", "whole", "later"])
            .succeeded()
            .stderr
            .contains("different bots under the name it")
    );
    scratch.edit("later/run.json", |text| text.replace(":0.9}", ":0.1}"));
    scratch.arena(&["verify", "later", "--rerun"]).exited(1);
}

#[test]
fn bad_ones_are_refused() {
    let scratch = Scratch::new();
    for (entrant, cause) in [
        ("bot = 'call', params = 3", "line 1: `params` must be written with keys"),
        ("bot = 'call', params = { x = nan }", "`x` must be a finite number"),
        ("bot = 'call', params = { x = [1979-05-27] }", "`x` must be a finite number"),
        ("bot = 'call', params = { 'a b' = 1 }", "`a b` may have only"),
        (r#"bot = 'call', params = { x = "\n" }"#, "control characters"),
        ("bot = 'call', params = { x = [[[[[[[[[1]]]]]]]]] }", "nested more than 8 deep"),
        ("bot = 'call?x=1', params = { x = 2 }", "`x` is given twice"),
        ("bot = 'call?x=1' }, { bot = 'call', params = { x = 1 }", "\"call?x=1\" is used twice"),
        (&format!("bot = 'call?x={}'", "y".repeat(4_089)), "4,097 bytes as JSON, over the limit of 4,096"),
        (&format!("bot = 'call?x={}', copies = 2000", "y".repeat(4_000)), "at most 4 MiB"),
    ] {
        scratch.write("event.toml", format!("entrants = [{{ {entrant} }}, {{ bot = 'fold' }}]"));
        scratch.arena(&["run", "event.toml"]).refused(cause);
    }
    scratch.arena(&["compare", "shark?bluff", "call"]).refused("`bluff` has no value");
    scratch.arena(&["league", "init", "league"]).succeeded();
    scratch
        .arena(&["league", "submit", "league", "call?x=1"])
        .refused("a league entry cannot have parameters");
}
