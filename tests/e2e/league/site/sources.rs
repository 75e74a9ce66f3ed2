//! Source as an upload, going back to a version, and the source that the organiser gets.

use crate::league::{SHORT_NIGHTS, caller, column};
use crate::source_bots::{self, zip_of};
use crate::support::Scratch;

#[test]
#[ignore = "needs python"]
fn the_site_takes_source_and_the_organiser_gets_it_back() {
    let scratch = Scratch::with_tools().init_league(SHORT_NIGHTS, &[], &["call"]);
    let [ann, bo] = ["Ann", "Bo"].map(|author| scratch.invite(author));
    let site = scratch.serve(&[]);
    let (script, importer) =
        (source_bots::caller("# Ann's", "pass"), source_bots::caller("from lib import odds", "pass"));
    site.upload(&ann, "ace", script.as_bytes()).is(200, "as version 1");
    site.upload(&bo, "", &zip_of(&[("my bot/bot.py", &importer), ("my bot/lib/odds.py", "POT = 1")]))
        .is(200, "Bo is entered");
    scratch.submit("1", "built", "Cy").succeeded();

    let before = scratch.files("club/bots").into_keys().count();
    let broken = site.upload(&ann, "ace", b"def act(:").is(422, "line 1: SyntaxError").json();
    assert!(broken["still_entered"] == 1 && !broken.to_string().contains("arena-upload"), "{broken}");
    site.upload(&ann, "ace", &zip_of(&[("../bot.py", &script)])).is(422, "`../bot.py` leads out of");
    site.upload(&ann, "ace", b"PK\x03\x04 cut short").is(422, "cannot be read as a zip");
    assert!(scratch.files("club/bots").into_keys().count() == before && scratch.files("tmp").is_empty());

    let sources = scratch.report("sources", &["--out", "src"]);
    assert_eq!(column(&sources["sources"], "folder"), ["2-ann", "3-bo", "null"]);
    let files = Vec::from_iter(scratch.files("src").into_keys());
    assert_eq!(files, ["2-ann/bot.py", "3-bo/bot.py", "3-bo/lib/odds.py", "index.csv"]);
    assert_eq!(scratch.read("src/2-ann/bot.py"), script);
    assert!(scratch.rows("src/index.csv")[2]["problem"].contains("compiled module"));
    scratch.league("sources", &["--out", "src"]).refused("not a new or empty folder");
}

#[test]
fn an_author_can_go_back_to_their_own_earlier_version() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    let [ann, bo] = ["Ann", "Bo"].map(|author| scratch.invite(author));
    let site = scratch.serve(&[]);
    for build in ["1", "2"] {
        site.upload(&ann, "ace", &caller(build)).is(200, "is entered");
    }
    site.upload(&bo, "ace&version=1", b"").is(422, "belongs to Ann");
    site.upload(&ann, "ace&version=3", b"").is(422, "has no version 3");
    site.upload(&ann, "&version=1", b"").is(200, "as version 3");
    assert_eq!(scratch.report("submit", &["--name", "ace", "--version", "2"])["version"], 4);
    let hashes = column(&scratch.report("list", &[])["bots"][0]["versions"], "sha256");
    assert!(hashes[..2] == hashes[2..] && hashes[0] != hashes[1]);
}
