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

#[test]
#[ignore = "needs python"]
fn each_students_source_is_found_and_one_students_mistake_is_theirs_alone() {
    let scratch = Scratch::with_tools();
    let source = |author: &str| caller(&format!("# By {author}"), "pass");
    scratch.write("rules.toml", "format = 'cash'\ngames = 2\nhands_per_game = 5");
    scratch.arena(&["league", "init", "club", "--event", "rules.toml"]).succeeded();
    let submit = |folder| -> Vec<String> {
        let report = scratch.arena(&["league", "submit", "club", folder, "--json"]).exited(1).json();
        let line = |one: &serde_json::Value| format!("{} {} {}", one["name"], one["entered"], one["error"]);
        report["submissions"].as_array().unwrap().iter().map(line).collect()
    };

    scratch.write("all/Ann/project/bot.py", source("Ann"));
    scratch.write("all/Bo/bot.py", "import a_package");
    scratch.write("all/Bo/bot.zip", zip_of(&[("bot.py", &source("Bo"))]));
    scratch.write("all/Cy/a.py", "");
    scratch.write("all/Cy/b.py", "");
    let lines = submit("all");
    assert_eq!(lines[..2], ["\"Ann\" true null", "\"Bo\" true null"]);
    super::assert_has(&lines[2], "is a folder with no bot.py");

    for file in ["lied_31_900_bot.py", "lied_31_901_odds.py", "wuflo_32_902_bot.py"] {
        scratch.write(&format!("canvas/{file}"), source(file));
    }
    let lines = submit("canvas");
    super::assert_has(&lines[0], "a bot of several files must be one zip");
    assert_eq!(lines[1..], ["\"wuflo\" true null"]);
}
