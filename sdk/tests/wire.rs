//! Messages pass through a bot's side of the protocol and come out as the same text.

use std::io::ErrorKind;

use holdem_sdk::{Action, Bot, Chips, Context, GameStart, HandEnd, View, host, wire};

const GAME_START: &str = r#"{"type":"game_start","protocol":1,"format":"tournament","betting":"pot-limit","id":4,"entrants":12,"payouts":[62.5,25,12.5],"seed":9007199254740991}"#;
const ACT: &str = r#"{"type":"act","hand":"g2t1h9","street":"flop","you":2,"hole":["Jc","Td"],"board":["9s","8h","2d"],"pot":170,"to_call":50,"min_raise_to":100,"max_raise_to":270,"small_blind":10,"big_blind":20,"ante":0,"big_blind_ante":0,"dead_small_blind":false,"remaining":11,"players":[{"id":9,"stack":890,"bet":50,"folded":false},{"id":4,"stack":940,"bet":0,"folded":false},{"id":1,"stack":700,"bet":0,"folded":true}],"actions":"3f 1r60 2c/1r50"}"#;
const HAND_END: &str = r#"{"type":"hand_end","hand":"g2t1h9","you":2,"hole":["Jc","Td"],"board":["9s","8h","2d","Qc","3h"],"actions":"3f 1r60 2c/1r50 2c/1x 2x/1x 2x","players":[{"id":9,"stack":890,"net":-110,"shown":["As","9d"]},{"id":4,"stack":1110,"net":110,"shown":["Jc","Td"]},{"id":1,"stack":700,"net":0,"shown":null}]}"#;

/// Logs each view as the arena would write it.
struct Echo;

fn log_line(context: &mut Context, write: impl FnOnce(&mut Vec<u8>)) {
    let mut line = Vec::new();
    write(&mut line);
    context.log(String::from_utf8(line).unwrap().trim_end());
}

impl Bot for Echo {
    fn game_start(&mut self, game: &GameStart<'_>, context: &mut Context) {
        log_line(context, |line| host::write_game_start(game, line));
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        log_line(context, |line| host::write_act(view, line));
        view.raise_or_call(Chips(5_000))
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, context: &mut Context) {
        log_line(context, |line| host::write_hand_end(hand, line));
    }
}

/// The replies and the log.
fn serve(input: &str) -> std::io::Result<(String, String)> {
    let (mut output, mut log) = (Vec::new(), Vec::new());
    wire::serve(|| Echo, input.as_bytes(), &mut output, &mut log)?;
    Ok((String::from_utf8(output).unwrap(), String::from_utf8(log).unwrap()))
}

#[test]
fn messages_read_back_and_only_act_is_answered() {
    let closed = ACT.replace(r#"_to":100"#, r#"_to":null"#).replace(r#"_to":270"#, r#"_to":null"#);
    let input = format!("{GAME_START}\n{ACT}\n{closed}\n{HAND_END}\n");
    assert_eq!(
        serve(&input).unwrap(),
        ("{\"action\":\"raise\",\"to\":270}\n{\"action\":\"call\"}\n".into(), input)
    );
}

#[test]
fn unknown_fields_and_messages_are_ignored() {
    let extended = ACT.replace(r#"{"type":"act","#, r#"{ "weather": [1, {}], "type": "act","#);
    let input = format!("{{\"type\":\"chat\",\"pot\":\"hello\"}}\n\n{extended}\r\n");
    assert_eq!(serve(&input).unwrap().1, format!("{ACT}\n"));
}

#[test]
fn a_broken_message_is_an_error() {
    for (from, to) in
        [(r#""you":2"#, r#""you":4"#), ("flop", "flip"), ("Jc", "Jx"), ("3f", "7f"), (r#""pot":170,"#, "")]
    {
        assert_eq!(serve(&ACT.replace(from, to)).unwrap_err().kind(), ErrorKind::InvalidData, "{to}");
    }
}

#[test]
fn a_bot_is_told_what_its_fuel_bank_holds() {
    struct Gauge;
    impl Bot for Gauge {
        fn game_start(&mut self, _: &GameStart<'_>, context: &mut Context) {
            context.log(format!("{:?}", context.fuel_left()));
        }

        fn act(&mut self, _: &View<'_>, context: &mut Context) -> Action {
            context.log(format!("{:?}", context.fuel_left()));
            Action::Call
        }

        fn hand_end(&mut self, _: &HandEnd<'_>, context: &mut Context) {
            context.log(format!("{:?}", context.fuel_left()));
        }
    }
    let with =
        |line: &str, fuel: u64| format!("{},\"fuel_left\":{fuel}}}\n", line.strip_suffix('}').unwrap());
    let input = [with(GAME_START, 900), with(ACT, 800), with(HAND_END, 0), format!("{ACT}\n")].concat();
    let mut log = Vec::new();
    wire::serve(|| Gauge, input.as_bytes(), std::io::sink(), &mut log).unwrap();
    assert_eq!(log, b"Some(900)\nSome(800)\nSome(0)\nNone\n");
}

#[test]
fn a_parameter_is_read_only_as_its_own_type() {
    struct Reader;
    impl Bot for Reader {
        fn game_start(&mut self, game: &GameStart<'_>, context: &mut Context) {
            let params = game.params();
            for name in ["bluff", "depth", "loud", "style", "absent"] {
                let read = (params.number(name), params.integer(name), params.flag(name), params.text(name));
                context.log(format!("{read:?}"));
            }
        }

        fn act(&mut self, _: &View<'_>, _: &mut Context) -> Action {
            Action::Call
        }
    }
    let params = r#"{"bluff":0.30000000000000004,"depth":-3,"loud":true,"style":"\"1\""}"#;
    let input = format!("{},\"params\":{params}}}\n", GAME_START.strip_suffix('}').unwrap());
    assert_eq!(serve(&input).unwrap().1, input);
    let mut log = Vec::new();
    wire::serve(|| Reader, input.as_bytes(), std::io::sink(), &mut log).unwrap();
    let expected = [
        "(Some(0.30000000000000004), None, None, None)",
        "(Some(-3.0), Some(-3), None, None)",
        "(None, None, Some(true), None)",
        r#"(None, None, None, Some("\"1\""))"#,
        "(None, None, None, None)",
    ];
    assert_eq!(String::from_utf8(log).unwrap().lines().collect::<Vec<_>>(), expected);
}
