//! Run with `cargo test`.

use super::MyBot;

/// The bot's reply to a bet, heads-up on a flop of Ks 9s 2d with stacks of 1,000.
fn reply([first, second]: [&str; 2], bet: u32, pot: u32) -> String {
    let (least_raise, behind) = (2 * bet, 1000 - bet);
    let message = format!(
        r#"{{"type":"act","hand":"g1t1h1","street":"flop","you":2,"hole":["{first}","{second}"],
        "board":["Ks","9s","2d"],"pot":{pot},"to_call":{bet},"min_raise_to":{least_raise},
        "max_raise_to":1000,"small_blind":10,"big_blind":20,"ante":0,"big_blind_ante":0,
        "dead_small_blind":false,"remaining":2,"actions":"2c 1x/1r{bet}","players":[
        {{"id":1,"stack":{behind},"bet":{bet},"folded":false}},
        {{"id":2,"stack":1000,"bet":0,"folded":false}}]}}"#
    );
    let (line, mut reply) = (message.replace('\n', ""), Vec::new());
    holdem_sdk::wire::serve(|| MyBot, line.as_bytes(), &mut reply, std::io::sink()).unwrap();
    String::from_utf8(reply).unwrap()
}

#[test]
fn raises_with_a_set() {
    assert!(reply(["Kh", "Kd"], 50, 150).contains("raise"));
}

#[test]
fn calls_a_small_bet_with_a_draw() {
    assert!(reply(["6s", "5s"], 20, 120).contains("call"));
}

#[test]
fn folds_nothing_to_a_large_bet() {
    assert!(reply(["7c", "3h"], 400, 500).contains("fold"));
}
