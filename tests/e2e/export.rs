//! `arena export`, read back by the arena itself and by PokerKit.

use std::collections::BTreeMap;

use holdem_sdk::equity::for_each_board;
use holdem_sdk::{Card, CardSet, Strength, parse_cards};

use crate::support::{
    ANTES, BETTINGS, LIVELY_CASH, LIVELY_TOURNAMENT, Row, Scratch, finish, items, python, repository,
    rough_tournament,
};

fn export(scratch: &Scratch, format: &str, out: &str, flags: &[&str]) -> String {
    scratch.arena(&[&["export", "run", "--format", format, "--out", out], flags].concat()).succeeded();
    scratch.read(out)
}

/// Runs `tests/pokerkit_check.py` on an export of `run`, and returns its counts.
fn ask_pokerkit(scratch: &Scratch, file: &str) -> serde_json::Value {
    let script = repository().join("tests/pokerkit_check.py");
    finish(python().arg(script).arg(scratch.path(file)).arg(scratch.path("run/hands.csv"))).succeeded().json()
}

#[test]
fn phh_round_trips_in_every_structure_and_in_a_players_view() {
    for (betting, antes) in BETTINGS.into_iter().flat_map(|betting| ANTES.map(|antes| (betting, antes))) {
        let scratch = Scratch::new();
        let hands =
            scratch.run("run", &rough_tournament(betting, 5, antes), &["--json"]).json()["hands"].clone();
        export(&scratch, "phh", "all.phhs", &[]);
        export(&scratch, "phh", "mine.phhs", &["--as", "p17"]);
        let [all, mine] = ["all.phhs", "mine.phhs"]
            .map(|file| scratch.arena(&["verify", file, "--json"]).succeeded().json());
        assert!(all["hands"] == hands && mine["hands"].as_u64() < hands.as_u64());
        for report in [all, mine] {
            assert!(["raked", "unfinished", "unknown_cards"].iter().all(|key| report[key] == 0), "{report}");
        }
    }
}

#[test]
fn a_cash_run_scores_the_same_from_its_export() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &[]);
    assert_eq!(
        export(&scratch, "phh", "all.phhs", &[]),
        scratch.arena(&["export", "run", "--format", "phh"]).stdout
    );
    let scores = |source| {
        let report = scratch.arena(&["standings", source, "--json"]).succeeded().json();
        report["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| ["player", "hands", "score"].map(|key| row[key].clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(scores("all.phhs"), scores("run"));
}

#[test]
#[ignore = "needs pokerkit"]
fn pokerkit_replays_our_phh_to_the_same_stacks() {
    for (betting, antes) in BETTINGS.into_iter().zip(&ANTES[1..]).chain([("no-limit", &ANTES[0])]) {
        let scratch = Scratch::new();
        let entrants = "[{ bot = 'textbook', copies = 4 }, { bot = 'nibbler', copies = 4, stack = 700 }, { bot = 'random', name = \"it's \\\\ \\\"é\\\"\" }]";
        let levels = format!(
            "[{{ small_blind = 10, big_blind = 20, {antes} }}, {{ small_blind = 35, big_blind = 70, {antes} }}]"
        );
        scratch.run(
            "run",
            &format!(
                "betting = '{betting}'\nseats = 5\ngames = 12\nlevels = {levels}\nentrants = {entrants}"
            ),
            &[],
        );
        export(&scratch, "phh", "all.phhs", &[]);
        let counts = ask_pokerkit(&scratch, "all.phhs");
        assert!(
            counts["agreed"].as_u64().unwrap() > 15 * counts["excused"].as_u64().unwrap().max(20),
            "{betting}: {counts}"
        );
    }
}

#[test]
#[ignore = "needs pokerkit"]
fn pokerkit_differs_on_short_stacks_only_where_it_is_known_to() {
    for (betting, antes) in
        [("no-limit", ANTES[0]), ("no-limit", ANTES[1]), ("pot-limit", ANTES[2]), ("fixed-limit", ANTES[1])]
    {
        let scratch = Scratch::new();
        scratch.run("run", &rough_tournament(betting, 3, antes), &["--games", "12"]);
        export(&scratch, "phh", "all.phhs", &[]);
        let counts = ask_pokerkit(&scratch, "all.phhs");
        assert!(
            counts["agreed"].as_u64().unwrap() > 2 * counts["excused"].as_u64().unwrap().max(20),
            "{betting}: {counts}"
        );
    }
}

#[test]
#[ignore = "needs pokerkit"]
fn pokerkit_parses_our_pokerstars_text_to_the_same_stacks() {
    let entrants = "entrants = [{ bot = 'textbook', copies = 2 }, { bot = 'nibbler', name = 'x: folds (5 in chips)' }, { bot = 'call', stack = 400 }]";
    for settings in ["format = 'cash'\ngames = 3", "games = 8"] {
        let scratch = Scratch::new();
        scratch.run("run", &format!("{settings}\n{entrants}"), &[]);
        export(&scratch, "pokerstars", "all.txt", &[]);
        let counts = ask_pokerkit(&scratch, "all.txt");
        assert!(
            counts["agreed"].as_u64().unwrap() > 15 * counts["excused"].as_u64().unwrap().max(10),
            "{counts}"
        );
    }
}

#[test]
fn pokerstars_text_accounts_for_every_chip() {
    for (betting, antes) in BETTINGS.into_iter().zip(&ANTES[1..]) {
        let scratch = Scratch::new();
        scratch.run("run", &rough_tournament(betting, 6, antes), &[]);
        let (text, hands) = (export(&scratch, "pokerstars", "all.txt", &[]), scratch.rows("run/hands.csv"));
        assert_eq!(text.split_terminator("\n\n\n\n").count(), hands.len());
        for (history, hand) in text.split_terminator("\n\n\n\n").zip(&hands) {
            let (mut stacks, mut bets) = (BTreeMap::new(), BTreeMap::new());
            for line in history.split("*** SUMMARY").next().unwrap().replace(['(', ')', ':'], "").lines() {
                let chips = |word: &str| word.parse::<i64>().unwrap();
                let (name, change) = match line.split(' ').collect::<Vec<_>>()[..] {
                    ["***", "FLOP" | "TURN" | "RIVER", ..] => {
                        bets.clear();
                        continue;
                    }
                    ["Seat", _, name, amount, ..]
                    | [name, "collected", amount, ..]
                    | ["Uncalled", "bet", amount, _, _, name] => (name, chips(amount)),
                    [name, "posts", "the", _, amount, ..] => (name, -chips(amount)),
                    [name, "posts", _, _, amount, ..] | [name, "calls" | "bets", amount, ..] => {
                        *bets.entry(name.to_owned()).or_insert(0) += chips(amount);
                        (name, -chips(amount))
                    }
                    [name, "raises", _, "to", total, ..] => {
                        (name, bets.insert(name.to_owned(), chips(total)).unwrap_or(0) - chips(total))
                    }
                    _ => continue,
                };
                *stacks.entry(name.to_owned()).or_insert(0) += change;
                assert_eq!(line.ends_with("is all-in"), stacks[name] == 0, "{history}");
            }
            let after: Vec<String> =
                items(hand, "players").iter().map(|&name| stacks[name].to_string()).collect();
            assert_eq!(after, items(hand, "stacks_after"), "{history}");
        }
    }
}

#[test]
fn pokerstars_text_gives_each_finishing_place_in_that_players_last_hand() {
    let limited =
        "max_rounds = 3\ngames = 3\npayouts = [0, 0, 9]\nentrants = [{ bot = 'call', copies = 23 }]";
    for (event, viewer) in [(&*rough_tournament("no-limit", 4, ANTES[1]), "p17"), (limited, "call-1")] {
        let scratch = Scratch::new();
        scratch.run("run", event, &[]);
        let (text, hands) = (export(&scratch, "pokerstars", "all.txt", &[]), scratch.rows("run/hands.csv"));
        let histories: Vec<&str> = text.split_terminator("\n\n\n\n").collect();
        let finishes = scratch.rows("run/finishes.csv");
        let mine = export(&scratch, "pokerstars", "mine.txt", &["--as", viewer]);
        assert_eq!(text.matches(" the tournament ").count(), finishes.len());
        for finish in &finishes {
            let (player, prize) = (&*finish["player"], finish["prize"].parse::<f64>().unwrap());
            let place = match &*finish["place"] {
                place @ ("1" | "21") => format!("{place}st"),
                place @ ("2" | "22") => format!("{place}nd"),
                place @ ("3" | "23") => format!("{place}rd"),
                place => format!("{place}th"),
            };
            let words = match (&*place, prize > 0.0) {
                ("1st", true) => format!("wins the tournament and receives {prize:.2} - congratulations!"),
                ("1st", false) => "wins the tournament - congratulations!".to_owned(),
                (_, true) => format!("finished the tournament in {place} place and received {prize:.2}."),
                (_, false) => format!("finished the tournament in {place} place"),
            };
            let has_player =
                |hand: &Row| hand["game"] == finish["game"] && items(hand, "players").contains(&player);
            let last_hand = histories[hands.iter().rposition(has_player).unwrap()];
            let (line, play) =
                (format!("\n{player} {words}\n"), last_hand.split("*** SUMMARY").next().unwrap());
            assert!(play.contains(&line), "{finish:?}\n{last_hand}");
            assert!(player != viewer || mine.contains(&line), "{finish:?}");
        }
    }
}

#[test]
fn a_players_view_holds_no_card_that_they_never_saw() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_TOURNAMENT, &[]);
    let hands: Vec<_> = scratch
        .rows("run/hands.csv")
        .into_iter()
        .filter(|hand| items(hand, "players").contains(&"fold"))
        .collect();
    for (format, separator, between_cards) in [("phh", "\n\n", ""), ("pokerstars", "\n\n\n\n", " ")] {
        let text = export(&scratch, format, format, &["--as", "fold"]);
        assert_eq!(text.split_terminator(separator).count(), hands.len());
        for (history, hand) in text.split_terminator(separator).zip(&hands) {
            assert!(!history.contains(&hand["deal_seed"]));
            for (index, hole) in items(hand, "hole_cards").into_iter().enumerate() {
                let seen = items(hand, "players")[index] == "fold"
                    || items(hand, "shown").contains(&&*(index + 1).to_string());
                assert_eq!(
                    history.contains(&[&hole[..2], &hole[2..]].join(between_cards)),
                    seen,
                    "{history}"
                );
            }
        }
    }
    export(&scratch, "seats", "seats.csv", &["--as", "fold"]);
    assert!(
        scratch
            .rows("seats.csv")
            .iter()
            .all(|row| row["hole_cards"].is_empty() == (row["player"] != "fold" && row["shown"] == "0"))
    );
}

#[test]
fn seats_has_a_row_for_each_player_in_each_hand() {
    let scratch = Scratch::new();
    scratch.run("run", "format = 'cash'\ngames = 2\nentrants = [{ bot = 'call' }, { bot = 'fold' }, { bot = 'all-in', name = 'a, \"b\"' }]", &[]);
    export(&scratch, "seats", "seats.csv", &[]);
    let (rows, hands) = (scratch.rows("seats.csv"), scratch.rows("run/hands.csv"));
    assert_eq!(rows.len(), 600);
    for (index, (row, hand)) in rows.iter().zip(hands.iter().flat_map(|hand| [hand; 3])).enumerate() {
        let of_player = |column| items(hand, column)[index % 3];
        let net = of_player("stacks_after").parse::<i64>().unwrap() - 1_000;
        let expected = [
            &hand["hand_id"],
            of_player("players"),
            ["SB", "BB", "BTN"][index % 3],
            of_player("hole_cards"),
            &net.to_string(),
            &(net as f64 / 20.0).to_string(),
        ];
        assert_eq!(
            ["hand_id", "player", "position", "hole_cards", "net", "net_bb"].map(|column| &*row[column]),
            expected
        );
        let flags = ["vpip", "pfr", "saw_flop", "showdown", "shown"].map(|column| &*row[column]).concat();
        assert_eq!(
            flags,
            match &*row["player"] {
                "call" => "10111",
                "fold" => "00000",
                _ => "11111",
            }
        );
    }
}

/// Checks each `equity` against a count of every board, and returns how many rows have one.
/// `is_known` says of a hand's row and a player's index whether the reader knows their cards.
fn check_equities(scratch: &Scratch, file: &str, is_known: impl Fn(&Row, usize) -> bool) -> usize {
    let (decisions, mut checked) = (scratch.rows(file), 0);
    for hand in scratch.rows("run/hands.csv") {
        let holes = parse_cards(&hand["hole_cards"].replace('|', "")).unwrap();
        let (holes, players) = (holes.as_chunks::<2>().0, items(&hand, "players"));
        let mut live = Vec::from_iter(0..players.len());
        for row in decisions.iter().filter(|row| row["hand_id"] == hand["hand_id"]) {
            let player = players.iter().position(|&name| name == row["player"]).unwrap();
            assert_eq!(row["equity"].is_empty(), !live.iter().all(|&it| is_known(&hand, it)), "{row:?}");
            if let Ok(found) = row["equity"].parse::<f64>() {
                let board = CardSet::from_iter(parse_cards(&row["board"]).unwrap_or_default());
                let known = (0..players.len()).filter(|&it| is_known(&hand, it)).flat_map(|it| holes[it]);
                let dealt = board | known.collect();
                let deck = Vec::from_iter(Card::ALL.into_iter().filter(|&card| !dealt.contains(card)));
                let (mut won, mut boards) = (0.0, 0.0);
                for_each_board(board, &deck, &mut |board| {
                    let strength = |it: usize| Strength::of(board.with(holes[it][0]).with(holes[it][1]));
                    if live.iter().all(|&it| strength(it) <= strength(player)) {
                        won +=
                            1.0 / live.iter().filter(|&&it| strength(it) == strength(player)).count() as f64;
                    }
                    boards += 1.0;
                });
                let allowed = if board.is_empty() { 0.06 } else { 1e-6 };
                assert!((found - won / boards).abs() < allowed, "{} for {row:?}", won / boards);
                checked += 1;
            }
            live.retain(|&it| it != player || row["action"] != "fold");
        }
    }
    checked
}

#[test]
fn a_decisions_equity_is_against_the_live_hands_and_uses_only_cards_that_the_reader_knows() {
    let scratch = Scratch::new();
    let entrants = "[{ bot = 'call' }, { bot = 'fold' }, { bot = 'nibbler' }, { bot = 'textbook' }]";
    scratch.run(
        "run",
        &format!("format = 'cash'\ngames = 1\nhands_per_game = 8\nentrants = {entrants}"),
        &[],
    );
    let all = export(&scratch, "decisions", "all.csv", &[]);
    assert!(all.lines().next().unwrap().ends_with(",net,net_bb,equity"));
    assert_eq!(check_equities(&scratch, "all.csv", |_, _| true), all.lines().count() - 1);

    export(&scratch, "decisions", "mine.csv", &["--as", "call"]);
    let is_seen = |hand: &Row, player: usize| {
        items(hand, "players")[player] == "call" || items(hand, "shown").contains(&&*(player + 1).to_string())
    };
    assert!((5..all.lines().count() - 5).contains(&check_equities(&scratch, "mine.csv", is_seen)));
}

#[test]
fn a_bad_export_is_refused_and_leaves_no_file() {
    let scratch = Scratch::new();
    scratch.run("unlogged", LIVELY_CASH, &["--no-log"]);
    scratch.run("run", LIVELY_CASH, &[]);
    scratch.edit_rows("run/hands.csv", |rows| rows[900][18] = "1".to_owned());
    for (arguments, cause) in [
        ("unlogged --out new", "--no-log"),
        ("run --out new --as textbok", "did you mean `textbook`?"),
        ("run --out event.toml", "already exists"),
        ("run --json", "--json needs --out"),
        ("run --out new", "hands.csv, line 901: "),
    ] {
        scratch.shell(&format!("$ARENA export --format phh {arguments}")).refused(cause);
        assert!(!scratch.path("new").exists() && scratch.read("event.toml") == LIVELY_CASH);
    }
}
