//! Queries over every transport, and real messages against the published schema.

use holdem_sdk::{Rng, equity, parse_cards};
use serde_json::{Value, json};

use crate::guest_game::{assert_keeps_dying, assert_plays_as_a_caller, log, play, seat};
use crate::guests::{CALLER, Script, command_bot};
use crate::support::{BETTINGS, Scratch, finish, python, repository, rough_tournament};

const QUERY: &str =
    r#"{"query":"equity","hole":["As","Kd"],"board":["7h","8s","2c"],"opponents":2,"samples":500,"seed":1}"#;

#[test]
#[ignore = "needs python"]
fn every_transport_answers_as_the_sdk_does() {
    let cards = parse_cards("As Kd 7h 8s 2c").unwrap();
    let equity = equity::sampled([cards[0], cards[1]], &cards[2..], 2, 500, &mut Rng::new(1)).unwrap();
    let expected =
        json!({ "type": "answer", "equity": equity.share(), "win": equity.win(), "tie": equity.tie() });

    let line = format!("{QUERY}\n");
    let on_act = "(call $say) (call $read) (call $echo) (call $call)";
    let module = play(&Script { text: line.as_bytes(), on_act, ..CALLER }.module());
    let component = play(&Script { text: QUERY.as_bytes(), on_game: "(call $relay)", ..CALLER }.component());
    let (command, ask) = (Scratch::new(), format!("print('{QUERY}'); print(input(), file=sys.stderr)"));
    command.write("guest.py", command_bot(&ask, &format!("{ask}; call()"), "pass"));
    seat(&command, "command = ['python3', 'guest.py']", "");
    for scratch in [module, component, command] {
        assert_plays_as_a_caller(&scratch);
        for line in log(&scratch).lines() {
            assert_eq!(line.split_once(' ').unwrap().1.parse::<Value>().unwrap(), expected);
        }
    }
}

#[test]
fn a_bot_that_asks_to_skip_hand_end_is_sent_none() {
    let query = r#"{"query":"skip_hand_end"}"#;
    let (line, on_end) = (format!("{query}\n"), "unreachable");
    let on_game = "(call $say) (call $read) (call $echo)";
    let module = play(&Script { text: line.as_bytes(), on_game, on_end, ..CALLER }.module());
    let component =
        play(&Script { text: query.as_bytes(), on_game: "(call $relay)", on_end, ..CALLER }.component());
    for scratch in [module, component] {
        assert_plays_as_a_caller(&scratch);
        assert_eq!(log(&scratch), "g1t1h1 {\"type\":\"answer\",\"skip_hand_end\":true}\n");
        scratch.arena(&["verify", "run", "--rerun"]).succeeded();
    }
}

#[test]
#[ignore = "needs python"]
fn only_a_query_about_ranges_may_be_long() {
    let ask = |query| format!("say({query}); print(input(), file=sys.stderr)");
    let queries = [
        "query='range_equity', ranges=[[1 / 3e9] * 1326] * 10, samples=10",
        "query='strength', cards=['As'], padding=' ' * 2000",
    ];
    let scratch = Scratch::new();
    scratch
        .write("guest.py", command_bot("pass", &format!("{}; call()", queries.map(ask).join("; ")), "pass"));
    seat(&scratch, "command = ['python3', 'guest.py']", "seconds = 600");
    assert_plays_as_a_caller(&scratch);
    let log = log(&scratch);
    let answers: Vec<&str> = log.lines().collect();
    assert!(answers[0].contains(r#""exact":false"#) && answers[1].contains("at most 1 KiB"), "{log}");
}

#[test]
fn an_answer_costs_fuel_by_the_sample_and_brings_none() {
    // Each query costs 320,000 of the 2,000,000.
    let line = format!("{QUERY}\n");
    let asking = |times| {
        let on_act = format!("{} (call $call)", "(call $say) (call $read)".repeat(times));
        play(&Script { text: line.as_bytes(), on_act: &on_act, ..CALLER }.module())
    };
    assert_plays_as_a_caller(&asking(6));
    assert_keeps_dying(&asking(7), "fuel", "2,000,000");
    let on_act = "(call $relay)".repeat(7);
    assert_keeps_dying(
        &play(&Script { text: QUERY.as_bytes(), on_act: &on_act, ..CALLER }.component()),
        "fuel",
        "2,",
    );
}

#[test]
#[ignore = "needs jsonschema"]
fn real_lines_and_the_manuals_examples_fit_the_schema() {
    let scratch = Scratch::new();
    let keep = "keep = lambda line: print(line.strip(), file=open('lines.jsonl', 'a')) or line\n";
    let ask = |query| format!("print(keep(json.dumps({query}))); keep(input())");
    let queries = [
        "dict(query='strength', cards=m['hole'] + m['board'])",
        "dict(query='equity', hole=m['hole'])",
        "dict(query='range_equity', ranges=[m['hole'], '22+,Ax'], board=m['board'], samples=20)",
        "dict(query='hand_equities', hands=[m['hole']], opponents=['QQ+'], samples=20)",
        "dict(query='strengths', hands=[m['hole']], board=m['board'])",
    ];
    let on_act =
        format!("keep(line); {}; say(query='luck'); keep(input()); call()", queries.map(ask).join("; "));
    scratch.write("bot.py", keep.to_owned() + &command_bot("keep(line)", &on_act, "keep(line)"));
    for (betting, format) in BETTINGS.into_iter().zip(["tournament", "tournament", "cash"]) {
        let event = match format {
            "cash" => format!(
                "format = 'cash'\nbetting = '{betting}'\nhands_per_game = 9\nentrants = [{{ bot = 'random' }}, "
            ),
            _ => rough_tournament(betting, 9, "ante = 1").trim_end_matches(']').to_owned(),
        };
        let flags = ["--allow-commands", "--games", "3", "--jobs", "1"];
        scratch.run(betting, &format!("{event}{{ command = ['python3', 'bot.py'] }}]"), &flags);
    }
    let (docs, mut check) = (repository().join("docs/reference"), python());
    check
        .arg(repository().join("tests/schema_check.py"))
        .args([docs.join("protocol.schema.json"), docs.join("protocol.md")]);
    let counts = finish(check.arg(scratch.path("lines.jsonl"))).succeeded().json();
    for kind in ["game_start", "act", "hand_end", "reply", "query", "answer"] {
        assert!(counts[kind].as_u64() >= Some(5), "{counts}");
    }
}
