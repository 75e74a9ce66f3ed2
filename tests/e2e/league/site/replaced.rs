//! The site follows a league whose files are replaced while it is served.

use std::fs;

use super::{Served, wait_until};
use crate::league::SHORT_NIGHTS;
use crate::support::Scratch;

/// Waits until the site has the table of the league in `club`, and the hands of its last night.
#[track_caller]
fn assert_follows(scratch: &Scratch, site: &Served, night: u32) {
    let standings = scratch.report("standings", &[]);
    wait_until(|| site.get("api/v1/standings").json() == standings);
    let row = scratch.rows(&format!("club/nights/{night}/hands.csv")).remove(0);
    let hand = site.get(&format!("api/v1/nights/{night}/hands/{}", row["hand_id"])).json();
    assert_eq!(hand["deal_seed"], row["deal_seed"]);
    let page = site.get(&format!("nights/{night}/index.html"));
    let fresh = scratch.serve(&[]);
    assert_eq!(page.text, fresh.get(&format!("nights/{night}/index.html")).is(200, "Head to head").text);
}

#[test]
fn a_served_copy_follows_each_publish() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["textbook", "call"]);
    fs::rename(scratch.path("club"), scratch.path("own")).unwrap();
    let play_and_publish =
        || scratch.shell("$ARENA league night own && $ARENA league publish own --out club").succeeded();
    play_and_publish();
    let site = scratch.serve(&[]);
    assert_follows(&scratch, &site, 1);
    play_and_publish();
    assert_follows(&scratch, &site, 2);

    fs::remove_file(scratch.path("club/nights/2/hands.csv")).unwrap();
    site.get("nights/2/").is(200, "no longer in the league");
}

#[test]
fn a_restored_backup_takes_the_place_of_the_nights_that_were_read() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["textbook", "call"]);
    // Each of these has another night 1.
    for (backup, bot) in [("first", "fold"), ("second", "random"), ("third", "all-in")] {
        scratch.copy("club", backup);
        scratch
            .shell(&format!("$ARENA league submit {backup} {bot} && $ARENA league night {backup}"))
            .succeeded();
    }
    scratch.league("night", &[]).succeeded();
    let site = scratch.serve(&[]);
    assert_follows(&scratch, &site, 1);
    for restore in ["cp -a first/. club", "mv club old && mv second club", "rm -r club && cp -a third club"] {
        scratch.shell(restore).succeeded();
        assert_follows(&scratch, &site, 1);
    }
    scratch.league("night", &[]).succeeded();
    assert_follows(&scratch, &site, 2);
}
