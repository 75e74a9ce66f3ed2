//! Single decisions, put to the house bots after they have watched an opponent for a while.

use holdem_sdk::wire;

const CASH: &str = r#""format":"cash","entrants":2,"payouts":[]"#;
const BLINDS: &str =
    r#""small_blind":10,"big_blind":20,"ante":0,"big_blind_ante":0,"dead_small_blind":false"#;

/// Past hands, in which we are player 1.
const FOLDS_RIVERS: &str = "2c 1x/1x 2x/1x 2x/1r30 2f";
const CALLS_DOWN: &str = "2r60 1r200 2c/1r200 2c/1x 2x/1r1200 2c";
const ALWAYS_RAISES: &str = "2r60 1c/1x 2r100 1c/1x 2r200 1f";

/// The replies to `act` in twenty games, each after `past` has been played forty times.
fn replies(bot: &str, game: &str, past: Option<&str>, act: &str) -> Vec<String> {
    let hand_end = past.map(|actions| {
        format!(
            r#"{{"type":"hand_end","hand":"g1t1h1","you":1,"hole":["Qs","Qh"],"board":["7h","8s","2c","Jd","3d"],"actions":"{actions}","players":[{{"id":1,"stack":2000,"net":0,"shown":null}},{{"id":2,"stack":2000,"net":0,"shown":null}}]}}
"#
        )
    });
    let past = hand_end.unwrap_or_default().repeat(40);
    let game = |seed| {
        // The first decision tells the blinds.
        format!(
            "{{\"type\":\"game_start\",\"protocol\":1,{game},\"betting\":\"no-limit\",\"id\":1,\"seed\":{seed}}}\n{act}\n{past}{act}\n"
        )
    };
    let (input, mut output) = ((0..20).map(game).collect::<String>(), Vec::new());
    let bot = holdem_bots::ALL.iter().find(|house| house.name() == bot).unwrap();
    wire::serve(|| bot.create(), input.as_bytes(), &mut output, std::io::stderr()).unwrap();
    String::from_utf8(output).unwrap().lines().skip(1).step_by(2).map(str::to_owned).collect()
}

/// We are first to act in a pot of 40.
fn first_to_act(street: &str, hole: &str) -> String {
    let (board, actions) = match street {
        "flop" => (r#""Kh","9s","4c""#, "2c 1x"),
        _ => (r#""Kh","9s","4c","Jd","6d""#, "2c 1x/1x 2x/1x 2x"),
    };
    format!(
        r#"{{"type":"act","hand":"g1t1h2","street":"{street}","you":1,"hole":[{hole}],"board":[{board}],"pot":40,"to_call":0,"min_raise_to":20,"max_raise_to":1980,{BLINDS},"remaining":2,"players":[{{"id":1,"stack":1980,"bet":0,"folded":false}},{{"id":2,"stack":1980,"bet":0,"folded":false}}],"actions":"{actions}"}}"#
    )
}

/// The size of each bet, with 0 for a check.
fn bets(bot: &str, past: &str, street: &str, hole: &str) -> Vec<u64> {
    let size = |reply: String| {
        reply.split(r#""to":"#).nth(1).map_or(0, |to| to.trim_end_matches('}').parse().unwrap())
    };
    replies(bot, CASH, Some(past), &first_to_act(street, hole)).into_iter().map(size).collect()
}

#[test]
fn learners_bluff_those_who_fold_and_never_those_who_call() {
    for bot in ["adaptive", "shark"] {
        let bluffs =
            |past| bets(bot, past, "river", r#""3s","2h""#).into_iter().filter(|&bet| bet > 0).count();
        assert!(bluffs(FOLDS_RIVERS) >= 12 && bluffs(CALLS_DOWN) == 0, "{bot}");
    }
}

#[test]
fn learners_bet_far_more_than_the_pot_into_those_who_call() {
    let sizes = |bot| bets(bot, CALLS_DOWN, "river", r#""Ks","Qd""#);
    assert_eq!(sizes("equity"), [30; 20]);
    for bot in ["adaptive", "shark"] {
        assert!(sizes(bot).iter().all(|&bet| bet > 100), "{bot}: {:?}", sizes(bot));
    }
}

#[test]
fn shark_does_not_go_all_in_for_fifty_pots_against_a_stranger() {
    let replies = replies("shark", CASH, None, &first_to_act("river", r#""Ks","Qd""#));
    assert!(replies.iter().all(|reply| reply.contains("raise") && !reply.contains("1980")), "{replies:?}");
}

#[test]
fn adaptive_checks_a_strong_hand_only_to_the_wild() {
    assert_eq!(bets("adaptive", ALWAYS_RAISES, "flop", r#""Ks","Kd""#), [0; 20]);
    assert_eq!(bets("adaptive", FOLDS_RIVERS, "flop", r#""Ks","Kd""#), [30; 20]);
}

#[test]
fn shark_folds_on_the_bubble_what_it_calls_when_the_winner_takes_all() {
    let act = format!(
        r#"{{"type":"act","hand":"g1t1h2","street":"preflop","you":2,"hole":["As","Jh"],"board":[],"pot":220,"to_call":180,"min_raise_to":null,"max_raise_to":null,{BLINDS},"remaining":3,"players":[{{"id":2,"stack":0,"bet":200,"folded":false}},{{"id":1,"stack":180,"bet":20,"folded":false}},{{"id":3,"stack":15,"bet":0,"folded":true}}],"actions":"3f 1r200"}}"#
    );
    for (payouts, action) in [("100", "call"), ("50,50", "fold")] {
        let game = format!(r#""format":"tournament","entrants":3,"payouts":[{payouts}]"#);
        assert_eq!(replies("shark", &game, None, &act), vec![format!(r#"{{"action":"{action}"}}"#); 20]);
    }
}
