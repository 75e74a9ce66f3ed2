//! `arena standings` on sources that hold the same hands, and on hands that only look alike.

use crate::support::{Finished, LIVELY_CASH, Scratch};

const REFUSAL: &str = "hold the same hand";
const FOLDERS: &str = "format = 'cash'\ngames = 4\nentrants = [{ bot = 'fold' }, { bot = 'all-in' }]";

fn export(scratch: &Scratch, run: &str, out: &str, flags: &[&str]) -> String {
    scratch.arena(&[&["export", run, "--format", "phh", "--out", out], flags].concat()).succeeded();
    scratch.read(out)
}

fn rank(scratch: &Scratch, sources: &[&str]) -> Finished {
    scratch.arena(&[&["standings", "--json"], sources].concat())
}

/// The text without the lines that start with any of `keys`.
fn without(text: &str, keys: &[&str]) -> String {
    text.split_inclusive('\n').filter(|line| !keys.iter().any(|key| line.starts_with(key))).collect()
}

fn hands_of(text: &str) -> Vec<&str> {
    text.split_inclusive("\n\n").collect()
}

/// A hand without a known card, in which the small blind folds.
fn walk(number: usize, fields: &str) -> String {
    format!(
        "[{number}]\nvariant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n\
         starting_stacks = [80, 80]\nplayers = ['Ida', 'Jo']\nactions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']\n\
         {fields}\n\n"
    )
}

#[test]
fn a_run_is_refused_with_any_export_of_itself() {
    for (event, viewer) in [(LIVELY_CASH, "textbook"), (FOLDERS, "fold")] {
        let scratch = Scratch::new();
        scratch.run("run", event, &["--games", "4"]);
        scratch.run("unlogged", event, &["--games", "4", "--no-log"]);
        scratch.run("other", event, &["--games", "4", "--seed", "other"]);
        let all = export(&scratch, "run", "all.phhs", &[]);
        export(&scratch, "run", "mine.phhs", &["--as", viewer]);
        scratch.write("bare.phhs", without(&all, &["_deal", "_hand", "hand ", "table "]));
        scratch.write("one.phhs", hands_of(&all)[77]);
        for file in ["all.phhs", "mine.phhs", "bare.phhs", "one.phhs"] {
            rank(&scratch, &["run", file]).refused(REFUSAL);
            rank(&scratch, &["other", file]).succeeded();
        }
        rank(&scratch, &["all.phhs", "unlogged"])
            .refused("all.phhs (line 1) and unlogged hold the same hand");
        rank(&scratch, &["all.phhs", "mine.phhs"]).refused(REFUSAL);
    }
}

#[test]
fn a_file_is_refused_with_a_copy_of_all_or_part_of_it() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &["--games", "4"]);
    for (name, flags) in [("all.phhs", &[][..]), ("mine.phhs", &["--as", "textbook"])] {
        let text = without(&export(&scratch, "run", name, flags), &["_deal", "_hand"]);
        let hands = hands_of(&text);
        let saved_again = format!("\u{feff}{text}")
            .replace('\'', "\"")
            .replace("min_bet = 20", "min_bet=20.00 # in cents")
            .replace("\nhand = ", "\nhand = 7")
            .replace('\n', "\r\n");
        scratch.write("hands/a.phhs", hands[..90].concat());
        for copy in [saved_again, hands[60..].concat(), hands.iter().rev().copied().collect()] {
            scratch.write("hands/b.phhs", copy);
            rank(&scratch, &["hands"]).refused(REFUSAL);
        }
        scratch.write("twice.phhs", text.repeat(2));
        rank(&scratch, &["twice.phhs"]).refused(REFUSAL);

        scratch.write("hands/b.phhs", hands[90..].concat());
        assert_eq!(rank(&scratch, &["hands", "hands/a.phhs"]).succeeded().json()["games"], hands.len());
    }
}

#[test]
fn duplicate_deals_and_equal_walks_are_different_hands() {
    let scratch = Scratch::new();
    let event = "format = 'cash'\nduplicate = true\ngames = 10\nentrants = [{ bot = 'call', copies = 3 }]";
    scratch.run("run", event, &[]);
    let named = export(&scratch, "run", "named.phhs", &[]);
    scratch.write("unnamed.phhs", without(&named, &["players", "_deal", "_hand"]));
    scratch.write("bare.phhs", without(&named, &["players", "_deal", "_hand", "hand ", "table "]));
    for file in ["named.phhs", "unnamed.phhs", "bare.phhs"] {
        assert_eq!(rank(&scratch, &[file]).succeeded().json()["games"], 3_000);
    }

    // Among so many heads-up walks, some have the same four cards.
    scratch.run("folders", FOLDERS, &["--games", "100"]);
    let walks =
        without(&export(&scratch, "folders", "all.phhs", &[]), &["_deal", "_hand", "hand ", "table "]);
    let mut plays: Vec<&str> = hands_of(&walks).iter().map(|hand| hand.split_once('\n').unwrap().1).collect();
    plays.sort_unstable();
    assert!(plays.windows(2).any(|pair| pair[0] == pair[1]));
    scratch.write("walks.phhs", &walks);
    assert_eq!(rank(&scratch, &["walks.phhs"]).succeeded().json()["games"], 10_000);
}

#[test]
fn hands_without_cards_are_known_by_a_sites_numbers_or_by_their_whole_file() {
    let scratch = Scratch::new();
    let walks = |numbers: std::ops::Range<usize>, first_hand: usize| -> String {
        numbers.map(|number| walk(number, &format!("hand = {}", first_hand + number))).collect()
    };
    scratch.write("monday.phhs", walks(0..30, 1));
    scratch.write("copy.phhs", walks(0..30, 1));
    scratch.write("tuesday.phhs", walks(0..20, 1));
    rank(&scratch, &["monday.phhs", "copy.phhs"]).refused("monday.phhs and copy.phhs hold the same hands");
    assert_eq!(rank(&scratch, &["monday.phhs", "tuesday.phhs"]).succeeded().json()["games"], 50);

    scratch.write("site.phhs", walks(0..30, 24_000_000_000));
    scratch.write("later.phhs", walks(30..40, 24_000_000_000));
    scratch.write("overlapping.phhs", walks(29..40, 24_000_000_000));
    rank(&scratch, &["site.phhs", "later.phhs"]).succeeded();
    rank(&scratch, &["site.phhs", "overlapping.phhs"])
        .refused("overlapping.phhs (line 1) hold the same hand");

    scratch.write("noon.phhs", walk(1, "hand = 1\ntime = 12:00:00"));
    scratch.write("night.phhs", walk(1, "hand = 1\ntime = 23:00:00"));
    rank(&scratch, &["noon.phhs", "night.phhs"]).succeeded();
    scratch.write("night.phhs", walk(1, "hand = 1\ntime = 12:00:00"));
    rank(&scratch, &["noon.phhs", "night.phhs"]).refused(REFUSAL);

    scratch.write("a.phhs", walk(1, ""));
    scratch.write("b.phhs", walk(1, ""));
    assert!(rank(&scratch, &["a.phhs", "b.phhs"]).succeeded().stderr.contains("Both are counted"));
}
