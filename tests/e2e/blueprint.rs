//! `blueprint`: where it hands over to another bot, and AIVAT against it.

use holdem_arena::{Compare, Registry};
use holdem_sdk::{Action, Bot, Context, View};
use serde_json::Value;

use crate::support::{Finished, Scratch, figures};

const HANDS_OVER: &str = "warning: blueprint has its own strategy only for heads-up no-limit with 25 to";

fn attempt(scratch: &Scratch, words: &str) -> Finished {
    let flags = ["compare", "--no-stop", "--no-log", "--seed", "blueprint"];
    scratch.arena(&flags.into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

fn compare(words: &str) -> Value {
    attempt(&Scratch::new(), &format!("{words} --json")).succeeded().json()
}

#[test]
fn where_its_strategy_does_not_fit_it_is_the_best_other_house_bot() {
    let scratch = Scratch::new();
    let levels =
        |level: &str| format!("format = 'cash'\nstack = 2000\nlevels = [{{ big_blind = 20, {level} }}]");
    scratch.write("antes.toml", levels("small_blind = 10, ante = 2"));
    scratch.write("equal.toml", levels("small_blind = 20"));
    for (words, is_the_same) in [
        ("shark --field equity,random", true),
        ("shark --field equity --betting pot-limit", true),
        ("shark --field equity --betting fixed-limit", true),
        ("shark --field equity --event antes.toml", true),
        ("shark --field equity --event equal.toml", true),
        ("push-fold --field equity --stack 6", true),
        ("shark --field equity --stack 6.5", true),
        ("shark --field equity --stack 24.9", true),
        ("shark --field equity --stack 25", false),
        ("shark --field equity --stack 1000", false),
        ("shark --field equity --stack 1001", true),
    ] {
        let finished = attempt(&scratch, &format!("blueprint {words} --hands 400 --json")).succeeded();
        assert_eq!(finished.stderr.contains(HANDS_OVER), is_the_same, "{words}");
        let report = finished.json();
        assert_eq!(figures(&report, ["raw_estimate", "raw_stderr"]) == [0.0; 2], is_the_same, "{words}");
        assert_eq!(report["aivat"], false, "{words}");
    }
}

#[test]
fn the_exploiter_says_when_it_meets_another_bot_in_its_place() {
    for (stack, hands_over) in [("100", false), ("5", true)] {
        let arguments = ["exploit", "blueprint", "--stack", stack, "--hands", "20", "--deals", "1"];
        assert_eq!(Scratch::new().arena(&arguments).succeeded().stderr.contains(HANDS_OVER), hands_over);
    }
}

#[test]
fn aivat_agrees_with_the_raw_result_and_needs_far_fewer_hands() {
    for words in ["textbook blueprint", "blueprint min-raiser --stack 60", "rock all-in --field blueprint"] {
        let report = compare(&format!("{words} --hands 4000 --deals 10"));
        let [estimate, raw, stderr, raw_stderr, plain_stderr] =
            figures(&report, ["estimate", "raw_estimate", "stderr", "raw_stderr", "plain_stderr"]);
        assert_eq!(report["aivat"], true, "{words}");
        assert!(
            (estimate - raw).abs() < 3.0 * raw_stderr && plain_stderr > 2.0 * stderr,
            "{words}: {report}"
        );
    }
}

#[test]
fn the_estimate_depends_neither_on_the_threads_nor_on_who_is_named_first() {
    let [alone, threads, swapped] =
        ["textbook blueprint --jobs 1", "textbook blueprint --jobs 3", "blueprint textbook"]
            .map(|words| figures(&compare(&format!("{words} --hands 600")), ["estimate", "stderr"]));
    assert_eq!(alone, threads);
    assert_eq!(alone, [-swapped[0], swapped[1]]);
}

#[test]
fn a_bot_that_faults_is_valued_by_what_was_played_for_it() {
    let report = compare("unruly blueprint --hands 2000 --deals 10");
    let [estimate, raw, raw_stderr] = figures(&report, ["estimate", "raw_estimate", "raw_stderr"]);
    assert!(report["faults"]["a"].as_u64() > Some(100) && report["faults"]["b"] == 0, "{report}");
    assert!(estimate < 0.0 && (estimate - raw).abs() < 3.0 * raw_stderr, "{report}");
}

#[test]
fn aivat_is_used_only_where_the_strategy_is_known() {
    for words in [
        "textbook blueprint --betting pot-limit",
        "textbook blueprint --stack 10",
        "textbook rock --field blueprint,call",
        "blueprint blueprint",
    ] {
        assert_eq!(compare(&format!("{words} --hands 400"))["aivat"], false, "{words}");
    }
    assert_eq!(compare("blueprint blueprint --hands 400")["estimate"], 0.0);
    assert!(
        attempt(&Scratch::new(), "textbook Blueprint --hands 400")
            .succeeded()
            .stdout
            .contains("Luck taken out by AIVAT")
    );

    struct Namesake;
    impl Bot for Namesake {
        fn act(&mut self, _view: &View<'_>, _context: &mut Context) -> Action {
            Action::AllIn
        }
    }
    let registry = Registry::house().with("blueprint", "1", || Namesake);
    let comparison =
        Compare::new(["textbook", "blueprint"]).max_hands(400).play_in_memory(&registry).unwrap();
    assert!(!comparison.pairs[0].aivat);
}
