//! A person at a pseudo-terminal.

use super::sitting::Sitting;
use super::{WAITER, assert_sound, own_actions};
use crate::support::Scratch;

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

#[test]
#[ignore = "needs python"]
fn a_whole_hand_a_slip_the_clock_and_ctrl_c() {
    let scratch = Scratch::new();
    let mut sitting = Sitting::in_terminal(&scratch, &["call", "--seconds", "5"], "1");
    sitting.sees("Pot 30    To call 10").sees("raise to 40-1,000");
    sitting.answers("r 6o").sees("\"r 6o\" is not an action");
    sitting.answers("r 6").sees("from 40 to 1,000");
    sitting.answers("r 60").sees("call calls 40");
    sitting.sees("Flop").answers("pot").sees("You bet 120");
    sitting.sees("Turn").answers("c").sees("River").answers("c").sees("Showdown").sees("from the pot");
    // Begun in time, and entered too late.
    sitting.sees("Hand 2").sees("> ").types("all in").sees("Time is up").sees("You check").types("\r");
    sitting.sees("Flop").answers("r 20").sees("Turn").sees("> ").types(CTRL_C);
    let shown = sitting.sees("You leave the table").sees("Folder  run").exits(130);

    assert_eq!(own_actions(&scratch), ["r60 r120 x x", "x r20 x x"]);
    // A slow start shows a spinner, and then wipes its line.
    assert!(!shown.replace("\x1b[2K", "").contains('\x1b'), "NO_COLOR is set: {shown}");
    assert_eq!(scratch.json("run/run.json")["last_hand"], "g1t1h2");
    assert_sound(&scratch, 2);
}

#[test]
#[ignore = "needs python"]
fn what_is_typed_out_of_turn_is_not_played() {
    let scratch = Scratch::new();
    scratch.write("waiter.py", WAITER);
    let mut sitting = Sitting::in_terminal(&scratch, &["cmd:python3 waiter.py", "--seconds", "0"], "");
    sitting.answers("c").sees("You call 10").types("all in\rr 50").sees("r 50");
    scratch.write("go", "");
    sitting.sees("out of turn was not played").answers("0").sees("type r 0").answers("q");
    assert!(sitting.exits(0).contains("\x1b[1m"), "a terminal gets colour");
    assert_eq!(own_actions(&scratch), ["c x x x"]);
}

#[test]
#[ignore = "needs python"]
fn ctrl_c_does_not_wait_for_a_bot_that_hangs() {
    let scratch = Scratch::new();
    scratch.write("waiter.py", WAITER);
    scratch.write("event.toml", "limits = { seconds = 3600 }");
    let mut sitting =
        Sitting::in_terminal(&scratch, &["cmd:python3 waiter.py", "--event", "event.toml"], "1");
    sitting.answers("c").sees("You call 10");
    // Until it has left the terminal's process group, Ctrl-C would reach the bot too.
    while !scratch.path("waiting").exists() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    sitting.types(CTRL_C).sees("^C").types(CTRL_C).exits(130);
    let faults = scratch.rows("run/faults.csv");
    assert!(faults.len() == 1 && faults[0]["detail"].contains("before the game was stopped"), "{faults:?}");
    assert_sound(&scratch, 1);
}

#[test]
#[ignore = "needs python"]
fn ctrl_d_and_a_closed_terminal_keep_the_first_hand() {
    for is_closed in [false, true] {
        let scratch = Scratch::new();
        let mut sitting = Sitting::in_terminal(&scratch, &["call", "--seconds", "0"], "");
        sitting.sees("[f]").sees("> ");
        if is_closed {
            sitting.closes_the_input().exits(130)
        } else {
            sitting.types(CTRL_D).exits(0)
        };
        assert_eq!(own_actions(&scratch), ["f"]);
        assert_sound(&scratch, 1);
    }
}
