//! Real Python and JavaScript against the sandbox's walls.

use super::assert_has;
use crate::support::Scratch;

/// What a probe does at each big blind from 2 up, the fault that earns, and a part of its detail or log.
type Trick = (&'static str, Option<&'static str>, &'static str);

pub(super) const PYTHON: &[Trick] = &[
    ("reads a file", Some("crash"), "FileNotFoundError: [Errno 44] No such file or directory"),
    ("writes a file", Some("crash"), "OSError: [Errno 69] Read-only file system"),
    ("makes a socket", Some("crash"), "OSError: [Errno 58] Not supported"),
    ("sleeps for a day", None, "woke on 2020-01-02"),
    ("prints half a line", None, "thinking..."),
    ("recurses", Some("crash"), "RecursionError"),
    ("spins", Some("fuel"), "200,000,000"),
    ("eats memory", Some("memory"), "memory_mb = 128"),
    ("floods its output", Some("fuel"), "200,000,000"),
    ("fills its log and fails", Some("crash"), "ValueError: at last"),
];

pub(super) const JS: &[Trick] = &[
    ("fetches", Some("crash"), "A sandboxed bot has no network"),
    ("reads the clock", None, "today is 2020-01-01"),
    ("sets a timer for a day", None, "not waiting"),
    ("recurses", Some("crash"), "too much recursion"),
    ("spins", Some("fuel"), "200,000,000"),
    ("eats memory", Some("memory"), "memory_mb = 128"),
    ("floods its output", Some("fuel"), "200,000,000"),
];

/// Has the probe that is built in `scratch` try each trick in one decision, twice over.
pub(super) fn check(scratch: &Scratch, tricks: &[Trick]) {
    for (big_blind, &(trick, kind, words)) in (2..).zip(tricks) {
        let event = format!(
            "format = 'cash'\ngames = 1\nhands_per_game = 1
            levels = [{{ small_blind = 1, big_blind = {big_blind} }}]
            entrants = [{{ bot = 'built/probe.wasm', stack = {big_blind}0 }}, {{ bot = 'all-in' }}]"
        );
        scratch.run(trick, &event, &[]);
        scratch.run(&format!("{trick} again"), &event, &[]);
        assert_eq!(scratch.differences(trick, &format!("{trick} again")), [""; 0], "{trick}");
        let faults = scratch.rows(&format!("{trick}/faults.csv"));
        assert_eq!(Vec::from_iter(faults.iter().map(|fault| &*fault["kind"])), kind.as_slice(), "{trick}");
        let log = scratch.read(&format!("{trick}/logs/1-probe.log"));
        assert_has(faults.first().map_or(&log, |fault| &fault["detail"]), words);
        assert!(log.len() <= 1 << 20, "{trick}");
    }
}
