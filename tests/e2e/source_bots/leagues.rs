//! Source as an entry.

use super::{caller, zip_of};
use crate::support::Scratch;

#[test]
#[ignore = "needs python"]
fn a_league_takes_source_alone_or_in_a_folder_of_many_and_keeps_it() {
    let scratch = Scratch::with_tools();
    let source = |author: &str| caller(&format!("# By {author}"), "pass");
    let league =
        |words: &[&str]| scratch.arena(&[&["league", words[0], "club", "--json"], &words[1..]].concat());
    scratch.write("rules.toml", "format = 'cash'\ngames = 2\nhands_per_game = 5");
    league(&["init", "--event", "rules.toml"]).succeeded();
    scratch.write("all/Ann/bot.py", source("Ann"));
    scratch.write("all/Bo.zip", zip_of(&[("anything.py", &source("Bo"))]));
    scratch.write("all/Cy.py", "def act(:");
    scratch.write("di/bot.py", source("Di"));

    let report = league(&["submit", "all"]).exited(1).json();
    let submissions = report["submissions"].as_array().unwrap();
    let entered: Vec<_> =
        submissions.iter().map(|one| format!("{} {}", one["name"], one["entered"])).collect();
    assert_eq!(entered, ["\"Ann\" true", "\"Bo\" true", "\"Cy\" false"]);
    super::assert_has(submissions[2]["error"].as_str().unwrap(), "Cy.py, line 1: SyntaxError");
    assert_eq!(league(&["submit", "di", "--author", "Di"]).succeeded().json()["name"], "di");

    scratch.shell("rm -r all di").succeeded();
    league(&["night"]).succeeded();
    scratch.arena(&["verify", "club/nights/1", "--rerun"]).succeeded();
}
