//! `league invite` and `revoke`.

use super::{SHORT_NIGHTS, column};
use crate::support::Scratch;

#[test]
fn a_roster_invites_each_author_once_and_no_file_holds_a_token() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call", "fold"]);
    let first = scratch.league("invite", &["--author", "Åse Berg"]).succeeded().stdout;
    scratch.write("class.csv", "\u{feff}Name;Email\r\nåse  berg;a@example.org\r\nLi, Bo;b@example.org\r\n");
    let class = scratch.league("invite", &["--roster", "class.csv"]).succeeded().stdout;
    let second = class.strip_prefix("author,token\n\"Li, Bo\",").unwrap();
    assert_eq!(column(&scratch.report("invite", &["--list"])["invites"], "author"), ["Åse Berg", "Li, Bo"]);

    scratch.league("night", &[]).succeeded();
    scratch.league("publish", &["--out", "copy"]).succeeded();
    scratch.league("verify", &[]).succeeded();
    for token in [first.trim(), second.trim()] {
        assert_eq!(token.len(), "arena_".len() + 32);
        assert!(
            scratch.files("club").values().all(|file| !String::from_utf8_lossy(file).contains(&token[6..]))
        );
    }
    assert!(!scratch.path("copy/secrets").exists());
    scratch.arena(&["league", "invite", "copy", "--author", "Cy"]).refused("is a published copy");
}

#[test]
fn a_refused_roster_or_name_changes_nothing() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.league("invite", &["--author", "Annika"]).succeeded();
    scratch.write("class.txt", "Bo\nCy\nbo\n");
    scratch.copy("club", "before");
    scratch
        .league("invite", &["--roster", "class.txt"])
        .refused("class.txt, line 3: \"bo\" is also on line 1");
    scratch.league("invite", &["--author", "=cmd()"]).refused("the author \"=cmd()\"");
    scratch.league("invite", &[]).refused("--author");
    scratch.league("revoke", &["--author", "Anika"]).refused("did you mean `Annika`?");
    assert_eq!(scratch.differences("club", "before"), [""; 0]);

    scratch.write("class.txt", "Bo\nCy\n");
    scratch.shell("$ARENA league invite club --roster class.txt >/dev/full").exited(3);
    assert_eq!(column(&scratch.report("invite", &["--list"])["invites"], "author"), ["Annika"]);
    scratch.submit("1", "ace", "Annika").succeeded();
    let barred = scratch.league("disqualify", &["ace", "--reason", "collusion"]).succeeded();
    assert!(barred.stderr.contains("league revoke club --author Annika"), "{}", barred.stderr);
}
