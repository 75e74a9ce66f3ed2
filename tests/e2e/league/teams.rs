//! Baselines, teams and grades.

use serde_json::{Value, json};

use super::{EXACT_NIGHTS, SHORT_NIGHTS, caller, column, row_of};
use crate::support::Scratch;

const ROSTER: &str = "student,email,team\nAda Moss,ada@example.org,Aces\nBo Li,=1+1,aces\nCy Wu,,Kings\nDi Oz,di@example.org,\n";

fn grade_of<'a>(grades: &'a Value, student: &str) -> &'a Value {
    grades["grades"].as_array().unwrap().iter().find(|row| row["student"] == student).unwrap()
}

#[test]
fn a_baseline_plays_and_is_rated_but_takes_no_rank_and_gives_no_points() {
    let entrants = [["all-in", "jam", "Ann"], ["fold", "nit", "Bo"]];
    let scratch = Scratch::with_contest(EXACT_NIGHTS, &["fold"], &entrants);
    let night = scratch.report("night", &[]);
    let season = scratch.report("standings", &[]);
    for report in [&night, &season] {
        let results = ["jam", "nit", "fold"]
            .map(|bot| json!([row_of(report, bot)["rank"], row_of(report, bot)["points"]]));
        assert_eq!(results, [json!([1, 1]), json!([2, 0]), json!([null, 0])]);
    }
    assert_eq!(row_of(&season, "nit")["skill_ranks"], json!([2, 2]));
    assert!(row_of(&season, "fold")["rating"].is_f64());
    scratch.league("verify", &[]).succeeded();
}

#[test]
fn each_student_of_a_team_has_a_token_of_their_own() {
    let scratch = Scratch::with_contest(SHORT_NIGHTS, &[], &[]);
    scratch.write("class.csv", ROSTER);
    scratch.write("tokens.csv", scratch.league("invite", &["--roster", "class.csv"]).succeeded().stdout);
    assert!(scratch.read("tokens.csv").starts_with("author,token,student,email,team\n"));
    let rows = scratch.rows("tokens.csv");
    let cells = |title: &str| Vec::from_iter(rows.iter().map(|row| &*row[title]));
    assert_eq!(cells("author"), ["Aces", "Aces", "Kings", "Di Oz"]);
    assert_eq!(cells("email"), ["ada@example.org", "'=1+1", "", "di@example.org"]);

    let site = scratch.serve(&[]);
    let authors = || {
        Vec::from_iter(
            cells("token")
                .into_iter()
                .map(|token| site.ask("api/v1/me", Some(token), None).json()["author"].clone()),
        )
    };
    assert_eq!(json!(authors()), json!(["Aces", "Aces", "Kings", "Di Oz"]));
    scratch.write("names.txt", "Ada Moss\nBo Li\n");
    scratch.write("moved.csv", "student,team\nDi Oz,Kings\n");
    for roster in ["names.txt", "moved.csv"] {
        assert_eq!(scratch.report("invite", &["--roster", roster])["invites"], json!([]));
    }
    assert_eq!(json!(authors()), json!(["Aces", "Aces", "Kings", "Kings"]));
    scratch.league("revoke", &["--author", "Bo Li"]).succeeded();
    scratch.league("revoke", &["--author", "kings"]).succeeded();
    assert_eq!(json!(authors()), json!(["Aces", null, null, null]));
    assert_eq!(scratch.report("invite", &["--roster", "class.csv"])["left_out"], json!(["Bo Li", "Kings"]));

    scratch.league("invite", &["--author", "Cy Wu"]).refused("invite \"Kings\" first");

    let before = scratch.files("club/secrets");
    scratch.write("namesake.csv", "student,email,team\nAda Moss,other@example.org,Queens\n");
    scratch.league("invite", &["--roster", "namesake.csv"]).refused("if they are two people");
    scratch.write("clash.csv", "student,team\nEd Ng,Ada Moss\n");
    scratch
        .league("invite", &["--roster", "clash.csv"])
        .refused("the team \"Ada Moss\" has the name of a student");
    assert!(scratch.files("club/secrets") == before);
    scratch.league("publish", &["--out", "public"]).succeeded();
    assert!(
        scratch.files("public").values().all(|file| !String::from_utf8_lossy(file).contains("example.org"))
    );
}

#[test]
fn grades_give_each_student_their_teams_points_and_the_baselines_that_it_beat() {
    let scratch = Scratch::with_contest(EXACT_NIGHTS, &["fold"], &[]);
    scratch.write("class.csv", ROSTER);
    scratch.league("invite", &["--roster", "class.csv"]).succeeded();
    scratch.league("submit", &["all-in", "--name", "jam", "--author", "Bo Li"]).succeeded();
    scratch.league("submit", &["fold", "--name", "nit", "--author", "Kings"]).succeeded();
    scratch.league("night", &[]).succeeded();
    scratch.league("submit", &["fold", "--name", "guest", "--author", "Eve"]).succeeded();
    for _ in 0..2 {
        scratch.league("night", &[]).succeeded();
    }
    scratch.league("void", &["2", "--reason", "a test"]).succeeded();

    let csv = scratch.league("grades", &[]).succeeded().stdout;
    let lines = Vec::from_iter(csv.lines());
    assert_eq!(
        lines[..3],
        [
            "student,email,team,bots,points,beat,beat_clearly,night_1,night_3",
            "Ada Moss,ada@example.org,Aces,jam,3,fold,fold,1,2",
            "Bo Li,'=1+1,Aces,jam,3,fold,fold,1,2",
        ]
    );
    assert_eq!(lines[4], "Di Oz,di@example.org,,,0,,,,");
    let grades = scratch.report("grades", &["--best", "1"]);
    assert_eq!(column(&grades["grades"], "student"), ["Ada Moss", "Bo Li", "Cy Wu", "Di Oz", "Eve"]);
    assert_eq!(grade_of(&grades, "Ada Moss")["points"], 2);
    assert!(grade_of(&grades, "Eve")["points_by_night"][0].is_null());
    assert_eq!(grade_of(&grades, "Cy Wu")["beat_clearly"], json!([]));

    scratch.league("disqualify", &["jam", "--reason", "copied"]).succeeded();
    assert!(scratch.league("grades", &[]).succeeded().stdout.contains("Aces,jam (disqualified),0,,,0,0"));
}

#[test]
fn a_student_who_joins_a_team_keeps_the_points_of_their_earlier_nights() {
    let entrants = [["all-in", "jam", "Ann"], ["fold", "nit", "Kings"]];
    let scratch = Scratch::with_contest(EXACT_NIGHTS, &[], &entrants);
    scratch.league("night", &[]).succeeded();
    scratch.write("class.csv", "student,team\nAnn,Kings\nBo,Kings\n");
    let notes = scratch.league("invite", &["--roster", "class.csv"]).succeeded().stderr;
    assert!(
        notes.contains("Bo joins Kings, which was") && notes.contains("Their own bot jam is still entered"),
        "{notes}"
    );
    scratch.league("night", &[]).succeeded();
    let grades = &scratch.report("grades", &[])["grades"];
    assert_eq!(
        [column(grades, "student"), column(grades, "points_by_night")],
        [["Ann", "Bo"], ["[1,0]", "[0,0]"]]
    );
}

#[test]
fn a_folder_gives_each_team_one_bot_unless_its_students_disagree() {
    let scratch = Scratch::with_contest(SHORT_NIGHTS, &[], &[]);
    scratch.write("class.csv", "student,team\nAnn,Aces\nBo,Aces\nCy,Kings\nDi,Kings\n");
    scratch.league("invite", &["--roster", "class.csv"]).succeeded();
    for (student, build) in [("Ann", "1"), ("Bo", "1"), ("Cy", "2"), ("Di", "3")] {
        scratch.write(&format!("all/{student}.wasm"), caller(build));
    }
    let submissions = &scratch.league("submit", &["all", "--json"]).exited(1).json()["submissions"];
    assert_eq!(
        [column(submissions, "name"), column(submissions, "entered")],
        [["Aces", "Kings"], ["true", "false"]]
    );
}
