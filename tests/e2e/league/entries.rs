//! Handing in bots.

use std::process::Stdio;

use super::{SHORT_NIGHTS, caller, column};
use crate::guests::{CALLER, Script};
use crate::support::{Finished, Scratch};

/// Starts them all before it waits for any. Each is a name and an author.
fn submit_at_once(scratch: &Scratch, entries: impl Iterator<Item = (String, String)>) -> Vec<Finished> {
    let start = |(name, author): (String, String)| {
        let file = format!("{name} {author}.wasm");
        scratch.write(&file, caller(&file));
        let mut command =
            scratch.command(&["league", "submit", "club", &file, "--name", &name, "--author", &author]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let children: Vec<_> = entries.map(start).collect();
    children.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect()
}

#[test]
fn twenty_simultaneous_submissions_all_land() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    for finished in submit_at_once(&scratch, (0..20).map(|n| (format!("bot {n}"), format!("author {n}")))) {
        assert!(finished.succeeded().stderr.contains("every card of every hand is published"));
    }
    assert_eq!(column(&scratch.report("night", &[])["standings"], "player").len(), 20);
    assert_eq!(scratch.files("club/bots").len(), 20);
}

#[test]
fn a_race_for_one_name_or_one_authors_place_has_one_winner() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    let for_a_name = (0..4).map(|n| ("Orca".to_owned(), format!("author {n}")));
    let for_a_place = (0..4).map(|n| (format!("bot {n}"), "ann".to_owned()));
    let mut statuses: Vec<_> = submit_at_once(&scratch, for_a_name.chain(for_a_place))
        .iter()
        .map(|finished| finished.status.unwrap())
        .collect();
    statuses.chunks_mut(4).for_each(<[i32]>::sort_unstable);
    assert_eq!(statuses, [0, 2, 2, 2, 0, 2, 2, 2]);
}

#[test]
fn a_name_belongs_to_its_first_author_however_it_is_spelt() {
    let (scratch, name) = (Scratch::with_league(SHORT_NIGHTS, &[]), "Åse's \"bot\"'); --");
    scratch.submit("1", name, "Åse").succeeded();
    scratch.submit("2", "a\u{30a}SE'S\"Ｂot\"');--", "bob").refused("belongs to Åse");
    assert!(
        scratch.submit("2", &name.to_uppercase(), "a\u{30a}se").succeeded().stdout.contains("as version 2")
    );
    assert!(scratch.submit("2", name, "Åse").succeeded().stdout.contains("still as version 2"));
    scratch.submit("3", "Other", "ÅSE").refused("the limit is 1 bot for each author");

    scratch.league("withdraw", &[name]).succeeded();
    scratch.submit("3", name, "bob").refused("belongs to Åse");
    scratch.submit("3", "Other", "ÅSE").succeeded();
    scratch.submit("2", name, "Åse").refused("the limit is 1 bot");
    let bots = &scratch.report("list", &[])["bots"];
    assert_eq!([column(bots, "name"), column(bots, "author")], [[name, "Other"], ["Åse", "Åse"]]);
    assert_eq!(column(&bots[0]["versions"], "version"), ["1", "2"]);
}

#[test]
fn an_organiser_can_allow_more_bots_for_each_author() {
    let scratch = Scratch::new();
    scratch.league("init", &["--cash", "--bots-per-author", "2"]).succeeded();
    scratch.submit("1", "a", "ann").succeeded();
    scratch.submit("2", "b", "ann").succeeded();
    scratch.submit("3", "c", "ann").refused("ann has entered a, b, and the limit is 2 bots");
}

#[test]
fn a_bot_that_fails_under_the_leagues_own_limits_is_refused_with_the_report() {
    let scratch = Scratch::with_league(&format!("{SHORT_NIGHTS}[limits]\nfuel = 10"), &[]);
    let before = scratch.files("club");
    let refused = scratch.submit("1", "Ann", "ann").exited(1);
    assert!(refused.stdout.contains("✗ heads-up") && refused.stdout.contains("fuel"), "{}", refused.stdout);
    scratch.arena(&["bot", "check", "bot.wasm"]).succeeded();

    scratch.league("submit", &["cmd:touch ran", "--author", "ann"]).refused("never runs a command");
    scratch.league("submit", &["rules.toml", "--author", "ann"]).refused("is not a Wasm module");
    scratch.league("submit", &["bot.wasm"]).refused("needs an --author");
    scratch.submit("1", "=1+1", "ann").refused("a spreadsheet would run");
    scratch.submit("1", "Ann", "a\u{1b}[2J").refused("only printable");
    assert!(scratch.files("club") == before && !scratch.path("ran").exists());
}

#[test]
fn a_whole_folder_is_entered_but_for_those_that_fail() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.write("class/ann.wasm", caller("ann"));
    scratch.write("class/bob/bot.wasm", caller("bob"));
    scratch.write("class/cy.wasm", Script { on_act: "unreachable", ..CALLER }.module());
    for other in ["class/dee/bot.js", "class/notes.txt", "class/._ann.wasm"] {
        scratch.write(other, "");
    }
    let report = &scratch.league("submit", &["class", "--json"]).exited(1).json()["submissions"];
    assert_eq!(
        [column(report, "name"), column(report, "entered")],
        [["ann", "bob", "cy", "dee"], ["true", "true", "false", "false"]]
    );
    assert!(
        report[2]["check"]["passed"] == false && report[3]["error"].as_str().unwrap().contains("bot build")
    );
    assert_eq!(column(&scratch.report("list", &[])["bots"], "author"), ["ann", "bob"]);

    scratch.write("class/Bob.wasm", caller("Bob"));
    scratch.league("submit", &["class"]).refused("two submissions by one author");
}
