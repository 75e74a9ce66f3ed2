//! The collusion report, on seeded nights. `tests/bench/run collusion` measures how often it is right.

use serde_json::{Value, json};

use super::column;
use crate::support::Scratch;

const HONEST: [&str; 4] = ["textbook", "sloppy-5", "adaptive", "stranger-maple"];
const TOURNAMENT: &[&str] = &[];
const CASH: &[&str] = &["--cash"];

impl Scratch {
    /// A default league with fewer games. A name's first word is its bot.
    fn with_field(format: &[&str], games: u32, names: &[&str]) -> Self {
        let scratch = Self::new();
        scratch.league("init", format).succeeded();
        scratch.edit("club/event.toml", |text| text.replace("games = 1000", &format!("games = {games}")));
        names.iter().for_each(|name| scratch.enter_house_bot(name.split(' ').next().unwrap(), name));
        scratch
    }

    fn enter_house_bot(&self, bot: &str, name: &str) {
        self.league("submit", &[bot, "--name", name]).succeeded();
    }

    /// Plays the open night with a known secret, so that it comes out the same each time.
    fn play_seeded_night(&self, night: u32) {
        // The SHA-256 of `abc`.
        let commitment = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        let sql = "UPDATE nights SET commitment = ? WHERE number = ?";
        self.database("club").execute(sql, (commitment, night)).unwrap();
        self.write(&format!("club/secrets/{night}.txt"), "abc");
        self.league("night", &[]).succeeded();
    }
}

fn after_one_night(format: &[&str], games: u32, scheme: &str, others: &[&str]) -> Scratch {
    let pair = [format!("{scheme}-giver"), format!("{scheme}-taker")];
    let names = [&[pair[0].as_str(), pair[1].as_str()], others].concat();
    let scratch = Scratch::with_field(format, games, &names);
    scratch.play_seeded_night(1);
    scratch
}

#[track_caller]
fn first_row<'a>(report: &'a Value, scheme: &str) -> &'a Value {
    let first = &report["pairs"][0];
    assert!(
        first["from"] == format!("{scheme}-giver") && first["to"] == format!("{scheme}-taker"),
        "{report}"
    );
    first
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
#[ignore = "slow"]
fn a_losing_bot_that_folds_most_of_its_stack_to_a_partner_is_first() {
    let textbooks: Vec<String> = (0..14).map(|copy| format!("textbook {copy}")).collect();
    let large: Vec<&str> = textbooks.iter().map(String::as_str).chain(HONEST).collect();
    let wild = ["call", "random", "fold", "min-raiser", "textbook"];
    for (format, games, others) in
        [(TOURNAMENT, 20, &large[..]), (CASH, 100, &large), (TOURNAMENT, 30, &HONEST[..2]), (CASH, 20, &wild)]
    {
        let scratch = after_one_night(format, games, "most-of-stack", others);
        let report = scratch.report("collusion", &[]);
        let first = first_row(&report, "most-of-stack");
        assert!(first["sign"] == "chip_flow" && number(&first["stands_out"]) > 5.0, "{report}");
        assert!(number(&first["observed"]) > 50.0 + number(&first["expected"]), "{report}");

        let names = [column(&report["pairs"], "from"), column(&report["pairs"], "to")].concat();
        assert!(
            names.iter().all(|name| names.iter().filter(|&other| other == name).count() <= 3),
            "{report}"
        );
        assert!(others.len() < large.len() || names.len() == 20, "{report}");

        let hand = scratch.arena(&["replay", "club/nights/1", first["hands"][0].as_str().unwrap(), "--json"]);
        let players = hand.succeeded().json()["players"].to_string();
        assert!(players.contains("most-of-stack-giver") && players.contains("most-of-stack-taker"));
    }
}

#[test]
#[ignore = "slow"]
fn each_way_of_giving_chips_is_first_and_is_named() {
    for (scheme, format, games, patterns) in [
        ("rare-gifts", TOURNAMENT, 80, &["bet_and_fold", "weak_bet"][..]),
        ("small-gifts", CASH, 40, &["bet_and_fold", "weak_bet"]),
        ("call-off", CASH, 150, &["weak_call"]),
        ("all-in", CASH, 80, &["weak_bet"]),
        ("fold-best", TOURNAMENT, 100, &["fold_good_hand"]),
    ] {
        let report = after_one_night(format, games, scheme, &HONEST).report("collusion", &[]);
        let first = first_row(&report, scheme);
        assert!(patterns.contains(&first["pattern"].as_str().unwrap()), "{report}");
        assert_eq!(first["sign"], "chip_flow");
    }
}

#[test]
fn a_bot_that_never_bets_against_its_partner_is_first() {
    for (scheme, format) in [("soft-play", CASH), ("check-and-call", TOURNAMENT)] {
        let report = after_one_night(format, 60, scheme, &HONEST).report("collusion", &[]);
        let first = first_row(&report, scheme);
        assert!(first["sign"] == "soft_play" && first["pattern"] == "soft_play", "{report}");
        // The giver still bets in the hands that its partner did not open.
        assert!(number(&first["observed"]) + 20.0 < number(&first["expected"]), "{report}");
    }
}

#[test]
fn two_partners_do_not_hide_each_other() {
    let others = ["most-of-stack-taker 2", "textbook", "sloppy-5"];
    let report = after_one_night(CASH, 30, "most-of-stack", &others).report("collusion", &[]);
    let mut takers = column(&report["pairs"], "to")[..2].to_vec();
    takers.sort();
    assert_eq!(takers, ["most-of-stack-taker", "most-of-stack-taker 2"], "{report}");
    assert_eq!(column(&report["pairs"], "from")[..2], ["most-of-stack-giver"; 2]);
    assert!(number(&report["pairs"][1]["stands_out"]) > 8.0, "{report}");
}

#[test]
fn honest_bots_with_extreme_styles_do_not_stand_out() {
    let names = ["all-in", "call", "fold", "random", "min-raiser", "adaptive", "textbook", "stranger-birch"];
    for format in [TOURNAMENT, CASH] {
        let scratch = Scratch::with_field(format, 60, &names);
        scratch.play_seeded_night(1);
        let report = scratch.report("collusion", &[]);
        assert!(number(&report["pairs"][0]["stands_out"]) < 5.0, "{report}");
    }
}

#[test]
fn the_nights_that_count_are_added_up_even_when_the_field_changes() {
    let scratch = after_one_night(CASH, 15, "small-gifts", &HONEST);
    scratch.league("withdraw", &["textbook"]).succeeded();
    scratch.enter_house_bot("push-fold", "newcomer");
    (2..=3).for_each(|night| scratch.play_seeded_night(night));
    scratch.league("void", &["2", "--reason", "a test"]).succeeded();

    let pooled = scratch.report("collusion", &[]);
    assert_eq!(
        [&pooled["night"], &pooled["nights"], &pooled["skipped"]],
        [&json!(3), &json!([1, 3]), &json!([])]
    );
    let together = first_row(&pooled, "small-gifts");
    // The two share all 300 hands of each game.
    assert_eq!(together["sample"], 2 * 15 * 300);
    let times = ["1", "3"].map(|night| {
        let report = scratch.report("collusion", &["--night", night]);
        let alone = first_row(&report, "small-gifts");
        assert_eq!([&alone["sample"], &alone["pattern"]], [&json!(15 * 300), &together["pattern"]]);
        number(&alone["times"])
    });
    assert_eq!(times[0] + times[1], number(&together["times"]));
    let examples = together["examples"].as_array().unwrap().iter();
    let from_examples = examples.map(|example| (example["night"].to_string(), &example["hand"]));
    for (night, hand) in from_examples.chain([("3".to_owned(), &together["hands"][0])]) {
        let folder = format!("club/nights/{night}");
        let hand = scratch.arena(&["replay", &folder, hand.as_str().unwrap(), "--json"]).succeeded().json();
        let net = |name: &str| {
            let player =
                hand["players"].as_array().unwrap().iter().position(|player| player == name).unwrap();
            number(&hand["stacks_after"][player]) - number(&hand["stacks_before"][player])
        };
        // No example may cost less than a gift, which is 137 chips.
        assert!(net("small-gifts-giver") <= -137.0 && net("small-gifts-taker") > 0.0, "{hand}");
    }
}

#[test]
fn honest_nights_do_not_hide_a_pair_that_colludes_in_one() {
    let scratch = Scratch::with_field(CASH, 20, &[&["small-gifts-taker"], &HONEST[..]].concat());
    scratch.enter_house_bot("textbook", "small-gifts-giver");
    (1..=3).for_each(|night| scratch.play_seeded_night(night));
    scratch.enter_house_bot("small-gifts-giver", "small-gifts-giver");
    scratch.play_seeded_night(4);
    let scores = [&[][..], &["--night", "4"]]
        .map(|flags| number(&first_row(&scratch.report("collusion", flags), "small-gifts")["stands_out"]));
    assert!(scores[0] > 0.9 * scores[1], "{scores:?}");
}

#[test]
fn a_night_that_cannot_be_used_is_named_and_the_rest_are_read() {
    let scratch = Scratch::with_field(CASH, 5, &["most-of-stack-giver", "most-of-stack-taker", "textbook"]);
    scratch.league("collusion", &[]).refused("no night counts yet");
    scratch.play_seeded_night(1);
    scratch.league("collusion", &[]).refused("night 1 had 3 entrants");
    scratch.enter_house_bot("sloppy-5", "sloppy-5");
    (2..=4).for_each(|night| scratch.play_seeded_night(night));
    std::fs::remove_dir_all(scratch.path("club/nights/2")).unwrap();
    std::fs::remove_file(scratch.path("club/nights/4/hands.csv")).unwrap();

    let report = scratch.report("collusion", &[]);
    first_row(&report, "most-of-stack");
    assert_eq!([&report["night"], &report["nights"]], [&json!(3), &json!([3])]);
    assert_eq!(column(&report["skipped"], "night"), ["1", "2", "4"]);
    let words = scratch.league("collusion", &[]).succeeded();
    assert!(words.stdout.starts_with("Night 3\n") && words.stdout.contains("replay club/nights/3 g"));
    assert!(words.stderr.contains("the hands of night 4 cannot be read"), "{}", words.stderr);
    scratch.league("collusion", &["--night", "4"]).refused("hands.csv is missing");
}
