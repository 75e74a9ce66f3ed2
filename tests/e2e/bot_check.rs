//! `arena bot check`.

use serde_json::Value;

use crate::guests::{CALLER, SPIN, Script, burn, command_bot};
use crate::support::{Finished, Scratch};

const COMMAND: &str = "cmd:python3 -S bot.py";

fn check(source: &str, flags: &[&str]) -> Finished {
    let scratch = Scratch::new();
    scratch.write("bot.py", source);
    for (file, seconds) in [("league.toml", 600.0), ("hasty.toml", 0.3)] {
        scratch.write(
            file,
            format!("betting = 'fixed-limit'\nformat = 'cash'\nlimits = {{ seconds = {seconds} }}"),
        );
    }
    scratch.arena(&[&["bot", "check", COMMAND], flags].concat())
}

fn edge_cases(report: &Value, passed: bool) -> Vec<&str> {
    let cases = report["corners"].as_array().unwrap().iter().filter(|case| case["passed"] == passed);
    cases.map(|case| case["name"].as_str().unwrap()).collect()
}

#[test]
fn every_house_bot_passes_and_meets_every_edge_case() {
    let scratch = Scratch::new();
    for bot in scratch.arena(&["bot", "list", "--json"]).json()["bots"].as_array().unwrap() {
        if bot["description"] == "" {
            continue;
        }
        let report =
            scratch.arena(&["bot", "check", bot["name"].as_str().unwrap(), "--json"]).succeeded().json();
        assert_eq!((edge_cases(&report, true).len(), &report["repeats"]), (10, &true.into()), "{bot}");
        assert!(
            report["corners"].as_array().unwrap().iter().all(|case| case["decisions"].as_u64() >= Some(10)),
            "{report}"
        );
        assert_eq!(report["peak_fuel"].is_u64(), bot["kind"] == "wasm");
    }
}

#[test]
fn what_is_not_built_yet_is_pointed_to_bot_build() {
    let scratch = Scratch::new();
    scratch.write("my-bot/bot.js", "import './holdem/index.js';");
    for bot in ["my-bot", "my-bot/", "my-bot/bot.js", "my-bot/bot.wasm"] {
        scratch.arena(&["bot", "check", bot]).refused("`arena bot build`");
    }
    scratch.write("call/notes.txt", "");
    scratch.arena(&["bot", "check", "call"]).succeeded();
}

#[test]
#[ignore = "needs python"]
fn a_mistake_fails_the_edge_case_that_is_about_it() {
    let on_act = |mistake: &str| {
        command_bot("betting = m['betting']", &format!("say(action='oops') if {mistake} else call()"), "pass")
    };
    for (source, case) in [
        (on_act("len(m['players']) == 9 and m['ante']"), "full table"),
        (on_act("m['dead_small_blind'] and m['big_blind_ante'] == 20"), "dead blind"),
        (on_act("betting == 'pot-limit'"), "pot-limit"),
        (on_act("betting == 'fixed-limit'"), "fixed-limit"),
        (on_act("len(m['players'][0]) > 4 and len(m) > 18"), "unknown fields"),
        (command_bot("pass", "call()", "pass") + "    else: sys.exit('what?')", "unknown messages"),
    ] {
        assert_eq!(edge_cases(&check(&source, &["--json"]).exited(1).json(), false), [case]);
    }
}

#[test]
#[ignore = "needs python"]
fn a_cross_comes_with_the_message_the_reply_and_what_was_legal() {
    let source =
        command_bot("pass", "print('\\x1b[2Jhm'); say(action='raise', to=m['min_raise_to'] or 70)", "pass");
    let text = check(&source, &[]).exited(1).stdout;
    let cross = text.split("✗ heads-up").nth(1).unwrap();
    assert!(text.contains("✗ closed raising    illegal, with the same cause as in heads-up"), "{text}");
    for part in
        ["illegal", "\"min_raise_to\":null", "Reply    {\"action\": \"raise\", \"to\": 70}", "Legal    fold"]
    {
        assert!(cross.split(['✓', '✗']).next().unwrap().contains(part), "{part} in {text}");
    }
    assert!(text.contains("\\u{1b}[2Jhm") && !text.contains('\x1b') && text.contains("The bot failed in"));
}

#[test]
#[ignore = "needs python"]
fn unseeded_randomness_is_reported_but_is_no_fault() {
    let source = command_bot("pass", "say(action='fold' if os.urandom(1)[0] < 99 else 'call')", "pass");
    assert!(check(&source, &[]).succeeded().stdout.contains("played differently"));
}

#[test]
#[ignore = "needs python"]
fn an_event_brings_its_rules_and_its_limits() {
    let only_fixed =
        command_bot("assert (m['betting'], m['format']) == ('fixed-limit', 'cash')", "call()", "pass");
    let report = check(&only_fixed, &["--event", "league.toml", "--json"]).succeeded().json();
    assert!(
        edge_cases(&report, true).contains(&"the event") && !edge_cases(&report, true).contains(&"no-limit")
    );

    let report = check(&command_bot("pass", "time.sleep(999)", "pass"), &["--event", "hasty.toml", "--json"]);
    let report = report.exited(1).json();
    assert!(report["corners"][0]["fault"]["kind"] == "timeout" && report["untried"][0] == "full table");
}

#[test]
fn the_peak_fuel_is_just_what_the_bot_needs() {
    let scratch = Scratch::new();
    let on_act = "(memory.fill (i32.const 70000) (i32.const 0) (i32.const 100000)) (call $call)";
    for module in [Script { on_act, ..CALLER }.module(), Script { on_act, ..CALLER }.component()] {
        scratch.write("bot.wasm", module);
        let report = scratch.arena(&["bot", "check", "bot.wasm", "--json"]).succeeded().json();
        let peak = report["peak_fuel"].as_u64().unwrap();
        assert!(
            (100_000..105_000).contains(&peak) && report["peak_memory_bytes"].as_u64().unwrap() >> 16 == 4
        );
        for (fuel, status) in [(peak + 1, 0), (peak - 200, 1)] {
            scratch.write(
                "league.toml",
                format!("limits = {{ fuel = {fuel} }}\nentrants = [{{ bot = 'absent/*.wasm' }}]"),
            );
            scratch.arena(&["bot", "check", "bot.wasm", "--event", "league.toml"]).exited(status);
        }
    }
}

#[test]
fn a_bot_that_runs_out_of_fuel_is_told_once_how_much_would_do() {
    let scratch = Scratch::new();
    let check = |limits: &str, flags: &[&str]| {
        scratch.write("league.toml", format!("limits = {{ {limits} }}"));
        scratch.arena(&[&["bot", "check", "bot.wasm", "--event", "league.toml"], flags].concat())
    };
    scratch.write("bot.wasm", Script { on_act: &(burn(100_000) + "(call $call)"), ..CALLER }.module());
    let text = check("fuel = 50_000", &[]).exited(1).stdout;
    assert!(text.contains("About fuel = 130_000 would do") && text.matches("Fault ").count() == 1, "{text}");
    assert!(text.contains("✗ full table        fuel, as in heads-up"), "{text}");
    assert!(text.contains("per message (without the messages in which it ran out)"), "{text}");
    assert!(check("fuel = 130_000", &["--json"]).succeeded().json()["fuel_needed"].is_null());

    let needed = check("fuel_per_hand = 9_000", &["--json"]).exited(1).json()["fuel_needed"].clone();
    assert!(needed["fuel"].is_null() && needed["fuel_per_hand"].as_u64() < Some(1_000_000), "{needed}");
    check(&format!("fuel_per_hand = {}", needed["fuel_per_hand"]), &[]).succeeded();

    let slow_start = burn(100_000).repeat(3_000);
    scratch.write("bot.wasm", Script { on_start: &slow_start, ..CALLER }.module());
    assert_eq!(check("fuel = 50_000", &["--json"]).exited(1).json()["fuel_needed"]["fuel"], 38_000_000);

    scratch.write("bot.wasm", Script { on_act: SPIN, ..CALLER }.module());
    assert!(check("fuel = 50_000", &[]).exited(1).stdout.contains("Even 1,000,000,000 fuel"));
}

#[test]
#[ignore = "needs python"]
fn the_fuel_that_would_do_covers_the_costliest_table() {
    let scratch = Scratch::with_tools();
    scratch.write("league.toml", "limits = { fuel = 1_000_000 }");
    let [steady, growing] = ["2", "len(view.players)"].map(|times| {
        let work = format!("sum(n for n in range(15_000 * {times})); return CALL");
        scratch.write("mine.py", crate::source_bots::caller("", "pass").replace("return CALL", &work));
        let report = scratch.arena(&["bot", "check", "mine.py", "--event", "league.toml", "--json"]);
        report.exited(1).json()["fuel_needed"]["fuel"].as_u64().unwrap()
    });
    assert!(growing > 4 * steady, "{growing} against {steady}");
}

#[test]
#[ignore = "needs python"]
fn crashes_are_grouped_by_their_place_in_the_source() {
    let source = command_bot("assert m['betting'] != 'pot-limit'", "{}[m['hole'][0]]", "pass");
    let report = check(&source, &["--json"]).exited(1).json();
    let cases =
        report["corners"].as_array().unwrap().iter().filter(|case| case["same_cause_as"] != "heads-up");
    assert_eq!(cases.map(|case| &case["name"]).collect::<Vec<_>>(), ["heads-up", "pot-limit"]);
}
