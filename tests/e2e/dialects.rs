//! Bots that were written for other arenas, and `--unsandboxed`.

use serde_json::Value;

use crate::support::{Finished, Scratch, finish, python, repository};

/// A scratch folder with the bots of `tests/bots/dialects`.
fn with_bots() -> Scratch {
    let scratch = Scratch::with_tools();
    for name in ["fullhouse.py", "pokerbots.py", "pypoker.py", "recorder.py"] {
        scratch.write(name, std::fs::read(repository().join("tests/bots/dialects").join(name)).unwrap());
    }
    scratch
}

fn event(settings: &str, bots: &[&str]) -> String {
    let entrants: String = bots.iter().map(|bot| format!("{{ bot = '{bot}' }}, ")).collect();
    format!("{settings}\nlimits = {{ seconds = 120 }}\nentrants = [{entrants}]")
}

/// Heads-up at 10/20 with 200 big blinds.
fn heads_up(hands: u32, bot: &str, opponent: &str) -> String {
    event(&format!("format = 'cash'\ngames = 1\nstack = 4000\nhands_per_game = {hands}"), &[bot, opponent])
}

fn try_unsandboxed(scratch: &Scratch, event: &str) -> Finished {
    scratch.write("event.toml", event);
    scratch.arena(&["run", "event.toml", "--unsandboxed"])
}

/// What the first entrant printed, without the hands' ids.
fn printed(scratch: &Scratch, run: &str) -> Vec<String> {
    let log = String::from_utf8(scratch.files(&format!("{run}/logs")).pop_first().unwrap().1).unwrap();
    log.lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
}

/// The first entrant's first action in each hand.
fn first_actions(scratch: &Scratch, run: &str, name: &str) -> Vec<String> {
    let first = |row: crate::support::Row| {
        let number = row["players"].split('|').position(|player| player == name).unwrap() + 1;
        let mut actions = row["actions"].split([' ', '/']);
        actions.find_map(|action| action.strip_prefix(&number.to_string())).unwrap().to_owned()
    };
    scratch.rows(&format!("{run}/hands.csv")).into_iter().map(first).collect()
}

#[test]
#[ignore = "needs python"]
fn each_dialect_follows_short_stacks_and_rising_blinds_alike_with_and_without_the_sandbox() {
    let scratch = with_bots();
    let levels = |antes| {
        let levels = [(3, 6), (5, 11), (20, 40), (50, 50)]
            .map(|(small, big)| format!("{{ small_blind = {small}, big_blind = {big}, {antes} }}"));
        format!("hands_per_level = 5\nlevels = [{}]\nlimits = {{ seconds = 120 }}", levels.join(", "))
    };
    let entrants = |stacks: &[(&str, u32)]| -> String {
        let entrant =
            |(index, (bot, stack))| format!("{{ name = 'p{index}', bot = '{bot}', stack = {stack} }}, ");
        stacks.iter().copied().enumerate().map(entrant).collect()
    };
    let mut field = vec![("fullhouse.py", 400), ("pypoker.py", 400), ("pypoker.py", 90)];
    field.extend([1, 2, 5, 9, 14, 25, 47, 120].map(|stack| (["nibbler", "call"][stack as usize % 2], stack)));
    let pairs = [("pokerbots.py", 9000), ("nibbler", 2500), ("call", 2000), ("call", 2)];
    for (name, settings) in [
        (
            "tables",
            format!(
                "seats = 6\ngames = 4\n{}\nentrants = [{}]",
                levels("ante = 1, big_blind_ante = 5"),
                entrants(&field)
            ),
        ),
        (
            "pairs",
            format!(
                "seats = 2\ngames = 8\nmax_rounds = 80\n{}\nentrants = [{}]",
                levels("ante = 0"),
                entrants(&pairs)
            ),
        ),
        (
            "pairs-with-antes",
            format!(
                "seats = 2\ngames = 8\nmax_rounds = 80\n{}\nentrants = [{}]",
                levels("ante = 2, big_blind_ante = 5"),
                entrants(&pairs)
            ),
        ),
    ] {
        let (inside, outside) = (format!("{name}-inside"), format!("{name}-outside"));
        scratch.run(&outside, &settings, &["--unsandboxed"]);
        scratch.arena(&["run", "event.toml", "--seed", "test", "--out", &inside]).succeeded();
        assert_eq!(scratch.rows(&format!("{inside}/faults.csv")), []);
        assert!(scratch.rows(&format!("{inside}/hands.csv")).len() > 60);
        for file in ["hands.csv", "faults.csv"] {
            assert!(scratch.read(&format!("{inside}/{file}")) == scratch.read(&format!("{outside}/{file}")));
        }
    }
}

#[test]
#[ignore = "needs pypokerengine"]
fn a_player_gets_the_calls_that_pypokerengine_makes_on_the_same_hands() {
    let scratch = with_bots();
    let stacks = [1000, 300, 120, 77, 500]
        .map(|stack| format!("{{ name = 'p{stack}', bot = 'recorder.py', stack = {stack} }}"));
    let settings = "format = 'cash'\ngames = 1\nhands_per_game = 60\nlimits = { seconds = 120 }";
    scratch.run("run", &format!("{settings}\nentrants = [{}]", stacks.join(", ")), &["--unsandboxed"]);
    assert_eq!(scratch.rows("run/faults.csv"), []);
    let counts = check_with_pypokerengine("calls", &scratch.path(""));
    let count = |name: &str| counts[name].as_u64().unwrap_or(0);
    assert_eq!((count("game"), count("round"), count("result")), (5, 300, 300));
    assert!(
        count("ask") > 500 && count("showdowns paid alike") > 4 * count("showdowns paid otherwise"),
        "{counts}"
    );
}

#[test]
#[ignore = "needs pypokerengine"]
fn our_pypokerengine_package_scores_every_category_as_the_real_one_does() {
    let counts = check_with_pypokerengine("cards", &repository().join("arena/runner/assets/python"));
    assert_eq!(counts.as_object().unwrap().len(), 9, "{counts}");
}

fn check_with_pypokerengine(what: &str, folder: &std::path::Path) -> Value {
    let script = repository().join("tests/pypokerengine_check.py");
    finish(python().arg("-B").arg(script).arg(what).arg(folder)).succeeded().json()
}

#[test]
#[ignore = "needs python"]
fn a_fullhouse_bot_sees_its_own_blinds_and_has_its_replies_repaired() {
    let scratch = Scratch::with_tools();
    scratch.write("mine/data/note.txt", "from the data folder");
    scratch.write(
        "mine/bot.py",
        r#"
import json, os
note = open(os.path.join(os.environ["BOT_DATA_DIR"], "note.txt")).read()
calls = []
REPLIES = [{"action": "raise", "amount": 1}, {"action": "RAISE", "amount": 350.0}, {"action": "check"}, {"action": "bet"},
           {"action": "raise", "amount": 10**9}, None, {"action": "fold"}]
def decide(state):
    calls.append(state["type"])
    if state["street"] != "preflop" or state["your_bet_this_street"] != 50:
        return {"action": "call"}
    if len(REPLIES) == 7:
        print(json.dumps([note, calls[0], state]))
    return REPLIES.pop(0)
if __name__ == "__main__":
    raise SystemExit("this is not how Fullhouse starts a bot")
"#,
    );
    scratch.run("run", &heads_up(14, "./mine", "call"), &["--unsandboxed"]);
    let opens: Vec<_> =
        first_actions(&scratch, "run", "mine").into_iter().filter(|action| action != "x").collect();
    assert_eq!(opens, ["r40", "r70", "c", "f", "r4000", "f", "f"]);
    let faults = scratch.rows("run/faults.csv");
    assert!(faults.len() == 1 && faults[0]["detail"].contains("must return a dictionary"), "{faults:?}");

    let seen: Value = serde_json::from_str(&printed(&scratch, "run")[0]).unwrap();
    assert_eq!([&seen[0], &seen[1]], ["from the data folder", "warmup"]);
    let amounts = ["pot", "current_bet", "min_raise_to", "amount_owed", "your_stack"];
    assert_eq!(amounts.map(|name| &seen[2][name]), [150, 100, 200, 50, 19_950]);
}

#[test]
#[ignore = "needs python"]
fn a_fullhouse_bot_may_import_its_folder_as_the_package_bot() {
    let scratch = Scratch::with_tools();
    scratch.write("mine/bot.py", "from bot.decide import decide");
    scratch.write("mine/decide.py", "from .plans.usual import REPLY\ndef decide(state): return REPLY");
    scratch.write("mine/plans/usual.py", "REPLY = {'action': 'all_in'}");
    scratch.run("outside", &heads_up(2, "./mine", "call"), &["--unsandboxed"]);
    scratch.arena(&["run", "event.toml", "--out", "inside"]).succeeded();
    for run in ["outside", "inside"] {
        assert_eq!(first_actions(&scratch, run, "mine"), ["r4000"; 2]);
    }
}

const MIT_BOT: &str = "
from skeleton.actions import *
from skeleton.bot import Bot
from skeleton.runner import parse_args, run_bot
class Player(Bot):
    choices = [RaiseAction(7), RaiseAction(3), RaiseAction(8.0), CheckAction(), RaiseAction(400)]
    def get_action(self, game, state, active):
        if game.round_num > 8 and state.stacks == [0, 0]:
            print(state.street, len(state.deck), *(kind.__name__ for kind in state.legal_actions()))
        return self.choices.pop(0) if state.button == 0 else FoldAction()
if __name__ == '__main__':
    run_bot(Player(), parse_args())
";

#[test]
#[ignore = "needs python"]
fn an_mit_bot_has_its_chips_scaled_checks_or_folds_if_illegal_and_is_asked_after_an_all_in() {
    let scratch = Scratch::with_tools();
    scratch.write("mine/player.py", MIT_BOT);
    scratch.run("run", &heads_up(10, "./mine", "call"), &["--unsandboxed"]);
    let (checks, opens): (Vec<_>, Vec<_>) =
        first_actions(&scratch, "run", "mine").into_iter().partition(|action| action == "x");
    assert_eq!((checks.len(), opens), (5, ["r70", "f", "f", "f", "r4000"].map(String::from).to_vec()));
    let mut asked = printed(&scratch, "run");
    asked.retain(|line| !line.contains("is not legal here"));
    assert_eq!(asked, ["3 3 CheckAction", "4 4 CheckAction", "5 5 CheckAction"]);
    assert_eq!(scratch.rows("run/faults.csv"), []);
}

/// A scratch folder in which `mine` is an MIT bot with a skeleton of its own.
fn with_own_skeleton() -> Scratch {
    let supplied = repository().join("arena/runner/assets/python/holdem_dialects/supplied/skeleton");
    let scratch = Scratch::with_tools();
    scratch.write("mine/player.py", MIT_BOT);
    for part in ["actions.py", "bot.py", "runner.py", "states.py"] {
        scratch.write(&format!("mine/skeleton/{part}"), std::fs::read(supplied.join(part)).unwrap());
    }
    scratch
}

#[test]
#[ignore = "needs python"]
fn an_mit_skeleton_may_have_more_fields_only_if_they_start_as_none() {
    let scratch = with_own_skeleton();
    scratch.edit("mine/skeleton/states.py", |text| {
        text.replace("    previous_state: RoundState | None", "    last: object\n    previous_state: object")
            .replace("self.deck, self)", "self.deck, action, self)")
    });
    scratch.edit("mine/player.py", |text| {
        text.replace("if game.round_num", "print(state.last)\n        if game.round_num")
    });
    let start_with = |value: &str| {
        let line = format!("state = RoundState(0, 0, pips, stacks, hands, [], {value}, None)");
        scratch.write("mine/skeleton/runner.py", line);
    };
    start_with("[3, 3]");
    try_unsandboxed(&scratch, &heads_up(2, "./mine", "call")).refused("RoundState has last;");
    start_with("None");
    scratch.run("run", &heads_up(2, "./mine", "call"), &["--unsandboxed"]);
    assert_eq!(scratch.rows("run/faults.csv"), []);
    let seen = printed(&scratch, "run");
    assert!(["None", "CallAction()"].iter().all(|last| seen.contains(&last.to_string())), "{seen:?}");
}

#[test]
#[ignore = "needs python"]
fn a_bot_for_another_variant_is_refused_by_name() {
    for (file, old, new, name) in [
        ("actions.py", "class CallAction", "class BidAction: ...\nclass CallAction", "Auction Hold'em"),
        (
            "runner.py",
            "    registered.append",
            "    assert clause[0] == 'U'\n    registered.append",
            "Swap Hold'em",
        ),
        (
            "runner.py",
            "    registered.append",
            "    assert clause[0] == 'W'\n    registered.append",
            "the clause W",
        ),
        ("states.py", "self.street == 5", "False", "River of Blood"),
        ("states.py", "max(self.street + 1, 3)", "self.street + 2", "whose board is not dealt as three"),
        ("states.py", "    deck: list[str]", "    board: list[str]", "RoundState has board;"),
    ] {
        let scratch = with_own_skeleton();
        scratch.edit(&format!("mine/skeleton/{file}"), |text| text.replace(old, new));
        try_unsandboxed(&scratch, &heads_up(1, "./mine", "call")).refused(name);
    }
    let scratch = Scratch::with_tools();
    scratch.write("player.py", MIT_BOT.replace("state.button == 0", "state.bounties"));
    scratch.arena(&["compare", "player.py", "call"]).refused("Bounty Hold'em");
}

#[test]
#[ignore = "needs python"]
fn a_game_that_a_dialect_cannot_express_is_refused_before_it_is_played() {
    let scratch = with_bots();
    let three_handed = event("format = 'cash'", &["pokerbots.py", "call", "fold"]);
    try_unsandboxed(&scratch, &three_handed).refused("only heads-up, and this table has 3 players");
    scratch.arena(&["run", "event.toml"]).refused("only heads-up, and this table has 3 players");
    try_unsandboxed(&scratch, &event("betting = 'pot-limit'", &["fullhouse.py", "call"]))
        .refused("only no-limit");
    assert!(!scratch.path("results").exists());
}

#[test]
#[ignore = "needs python"]
fn each_dialect_passes_the_check_for_a_heads_up_event() {
    let scratch = with_bots();
    scratch.write("event.toml", "format = 'cash'\nseats = 2\nlimits = { seconds = 120 }");
    for bot in ["fullhouse.py", "pokerbots.py", "pypoker.py"] {
        scratch.arena(&["bot", "check", bot, "--event", "event.toml", "--unsandboxed"]).succeeded();
    }
}

#[test]
#[ignore = "needs python"]
fn a_pypokerengine_file_must_say_which_player_plays() {
    let scratch = Scratch::with_tools();
    let class = |name: &str, body: &str| {
        format!(
            "class {name}(BasePokerPlayer):\n    def declare_action(self, *_): return 'fold', 0\n    {body}\n"
        )
    };
    for (code, cause) in [
        (class("A", "pass") + &class("B", "pass"), "has the players A, B; add a function setup_ai"),
        (class("A", "def __init__(self, model): pass"), "'model'; add a function setup_ai"),
    ] {
        scratch.write("mine.py", format!("from pypokerengine.players import BasePokerPlayer\n{code}"));
        try_unsandboxed(&scratch, &heads_up(1, "mine.py", "call")).refused(cause);
    }
    scratch.edit("mine.py", |code| code + "def setup_ai(): return A(None)");
    try_unsandboxed(&scratch, &heads_up(1, "mine.py", "call")).succeeded();
}

#[test]
#[ignore = "needs python"]
fn a_player_for_the_limit_fork_of_pypokerengine_is_refused_or_has_that_as_its_fault() {
    let scratch = Scratch::with_tools();
    let play = |body: &str| {
        let start = "from pypokerengine.players import BasePokerPlayer\nclass Mine(BasePokerPlayer):";
        scratch
            .write("mine.py", format!("{start}\n    def declare_action(self, valid, *_):\n        {body}"));
        scratch.write("event.toml", heads_up(2, "mine.py", "call"));
        scratch.arena(&["run", "event.toml", "--unsandboxed"])
    };
    for body in ["return 'call'", "choice = valid[1]['action']; return choice"] {
        play(body).refused("the limit variant");
    }
    play("choice = 'fold'; choice = choice, 0; return choice").succeeded();
    play("return 'CALL'.lower()").succeeded();
    scratch.run("run", &heads_up(2, "mine.py", "call"), &["--unsandboxed"]);
    assert!(scratch.rows("run/faults.csv")[0]["detail"].contains("the limit variant"));
}

#[test]
#[ignore = "needs python"]
fn unsandboxed_bots_have_the_users_packages_and_are_command_bots() {
    let scratch = Scratch::with_tools();
    scratch.write("packages/mine_only.py", "import os\nopen(os.environ['STARTS'], 'a').write('.')");
    let kit_bot = "import mine_only, sys\nfrom holdem import *\nprint('{ not a reply', sys.stdin.read())\n\
        class Mine(Bot):\n    def act(self, view): return CALL if equity(view.hole, view.board, 1, 9).share else FOLD\nrun(Mine)";
    scratch.write("mine/bot.py", kit_bot);
    finish(python().args(["-m", "zipfile", "-c", "mine.zip", "mine"]).current_dir(scratch.path("")))
        .succeeded();
    let arena = |arguments: &[&str]| {
        scratch.write("starts", "");
        let mut command = scratch.command(arguments);
        let finished =
            finish(command.env("PYTHONPATH", scratch.path("packages")).env("STARTS", scratch.path("starts")));
        (finished, scratch.read("starts").len())
    };

    scratch.write("event.toml", heads_up(4, "mine.zip", "call"));
    let mut without_the_flag = scratch.command(&["run", "event.toml", "--allow-commands"]);
    finish(without_the_flag.env("PYTHONPATH", scratch.path("packages"))).refused("mine_only");
    arena(&["run", "event.toml", "--out", "run", "--unsandboxed", "--plan"]).0.succeeded();
    arena(&["run", "--resume", "--out", "run", "--unsandboxed"]).0.refused("--allow-commands");
    arena(&["run", "--resume", "--out", "run", "--allow-commands"]).0.succeeded();
    assert_eq!((scratch.rows("run/hands.csv").len(), scratch.rows("run/faults.csv")), (4, vec![]));
    let (verified, starts) = arena(&["verify", "run", "--rerun"]);
    assert!(verified.succeeded().stderr.contains("mine was not rerun") && starts == 0);
    let (swapped, starts) =
        arena(&["replay", "run", "g1t1h1", "--swap", "mine=mine/bot.py", "--unsandboxed"]);
    assert!(swapped.status == Some(0) && starts == 1);

    let compare = [
        "compare",
        "./mine",
        "call",
        "--unsandboxed",
        "--hands",
        "12",
        "--deals",
        "2",
        "--jobs",
        "1",
        "--event",
    ];
    scratch.write("rules.toml", "format = 'cash'\nlimits = { seconds = 120 }");
    let starts = |flags: &[&str]| {
        let (finished, starts) = arena(&[&compare[..], flags].concat());
        finished.succeeded();
        starts
    };
    assert!(starts(&["rules.toml", "--reuse"]) < starts(&["rules.toml"]));
    scratch.arena(&["league", "submit", "league", "./mine", "--unsandboxed"]).refused("--unsandboxed");
}
