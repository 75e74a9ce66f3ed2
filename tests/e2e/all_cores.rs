//! Commands that read a run on all cores say just what they say on one.

use crate::support::{LIVELY_CASH, LIVELY_TOURNAMENT, Scratch};

const JOURNAL_WORDS: usize = 12;

/// The run has several ranges of games, each of 2,000 hands.
fn long_run(event: &str, games: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run("run", event, &["--games", games]);
    assert!(scratch.read("run/hands.csv").lines().count() > 8_000);
    scratch
}

/// Without the journal, one thread reads the run from its top. Returns the exit status.
#[track_caller]
fn same_as_on_one_thread(scratch: &Scratch, arguments: &str) -> String {
    let script = format!("$ARENA {arguments} 2>&1; echo \"status $?\"");
    let on_all = scratch.shell(&script).stdout;
    let on_one = scratch.shell(&format!("mv run/journal.bin .; {script}; mv journal.bin run")).stdout;
    assert!(on_all == on_one, "{arguments}:\n{on_all:.2000}\n{on_one:.2000}");
    on_all.lines().last().unwrap().to_owned()
}

/// Changes the words of each game's entry.
fn edit_journal(scratch: &Scratch, change: impl Fn(&mut [u64; JOURNAL_WORDS])) {
    let bytes = std::fs::read(scratch.path("run/journal.bin")).unwrap();
    let mut words: Vec<u64> = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    words.as_chunks_mut().0.iter_mut().for_each(change);
    scratch.write("run/journal.bin", words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>());
}

#[test]
fn an_honest_run_gives_the_same_bytes() {
    for (event, games, also) in
        [(LIVELY_CASH, "150", "standings run --luck --json"), (LIVELY_TOURNAMENT, "400", "verify run")]
    {
        let scratch = long_run(event, games);
        let exports = ["phh", "pokerstars", "seats", "pokerstars --as random"]
            .map(|format| format!("export run --format {format}"));
        for arguments in exports.iter().map(String::as_str).chain(["verify run --rerun --json", also]) {
            assert_eq!(same_as_on_one_thread(&scratch, arguments), "status 0");
        }
    }
}

#[test]
fn an_edit_that_keeps_a_files_length_is_reported_alike() {
    let scratch = long_run(LIVELY_CASH, "150");
    for (file, old, new) in [
        ("hands.csv", "pot-limit,10", "pot-limit,11"),
        ("faults.csv", ",illegal,", ",illegax,"),
        ("games.csv", ",60,", ",61,"),
    ] {
        let honest = scratch.read(&format!("run/{file}"));
        let at = honest[..honest.len() * 2 / 3].rfind(old).unwrap();
        scratch.write(&format!("run/{file}"), [&honest[..at], new, &honest[at + old.len()..]].concat());
        assert_eq!(same_as_on_one_thread(&scratch, "verify run --json"), "status 1");
        same_as_on_one_thread(&scratch, "export run --format phh");
        scratch.write(&format!("run/{file}"), honest);
    }
}

#[test]
fn a_journal_cannot_hide_a_row_between_two_games() {
    let scratch = long_run(LIVELY_CASH, "150");
    let honest = (scratch.read("run/hands.csv"), std::fs::read(scratch.path("run/journal.bin")).unwrap());
    let extra = honest.0.lines().nth(1).unwrap().to_owned() + "\n";
    // Ranges end after every 33rd of these games.
    for game in [32, 33, 66, 150] {
        let end = honest.0.find(&format!("\ng{}t1h1,", game + 1)).map_or(honest.0.len(), |at| at + 1);
        scratch.write("run/hands.csv", [&honest.0[..end], &extra, &honest.0[end..]].concat());
        scratch.write("run/journal.bin", &honest.1);
        edit_journal(&scratch, |entry| entry[2] += u64::from(entry[0] >= game) * extra.len() as u64);
        assert_eq!(same_as_on_one_thread(&scratch, "verify run --json"), "status 1");
        assert_eq!(same_as_on_one_thread(&scratch, "export run --format phh"), "status 2");
    }
}

#[test]
fn a_wrong_journal_changes_no_result() {
    let scratch = long_run(LIVELY_CASH, "150");
    let honest = std::fs::read(scratch.path("run/journal.bin")).unwrap();
    for (word, wrong) in [(0, 7), (1, 0), (1, 3_961), (1, u64::MAX), (2, 0), (2, 500_000), (2, u64::MAX)] {
        scratch.write("run/journal.bin", &honest);
        edit_journal(&scratch, |entry| entry[word] = if entry[0] == 66 { wrong } else { entry[word] });
        for arguments in ["verify run --json", "export run --format phh"] {
            assert_eq!(same_as_on_one_thread(&scratch, arguments), "status 0");
        }
    }
}
