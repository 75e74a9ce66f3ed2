//! Runs checked by an independent referee, which lives outside the repository.

use crate::support::{ANTES, LIVELY_CASH, Scratch, finish, python, rough_tournament, shared};

fn check_tournaments(betting: &str) {
    let referee = shared("referee.py");
    for (seats, cap, max_rounds) in [(2, 4, 100_000), (3, 2, 100_000), (6, 4, 15), (9, 5, 100_000)] {
        for antes in ANTES {
            let event = format!(
                "raise_cap = {cap}\nmax_rounds = {max_rounds}\n{}",
                rough_tournament(betting, seats, antes)
            );
            let scratch = Scratch::new();
            scratch.run("run", &event, &["--seed", &format!("{seats} {antes}")]);
            let flags =
                format!("--seats {seats} --cap {cap} --max-rounds {max_rounds} --payouts 50,30,12.5,7.5");
            finish(python().arg(&referee).arg(scratch.path("run")).args(flags.split(' '))).succeeded();
        }
    }
}

#[test]
#[ignore = "needs python, shared"]
fn no_limit_tournaments_are_legal() {
    check_tournaments("no-limit");
}

#[test]
#[ignore = "needs python, shared"]
fn pot_limit_tournaments_are_legal() {
    check_tournaments("pot-limit");
}

#[test]
#[ignore = "needs python, shared"]
fn fixed_limit_tournaments_are_legal() {
    check_tournaments("fixed-limit");
}

#[test]
#[ignore = "needs python, shared"]
fn cash_games_are_legal() {
    let referee = shared("referee.py");
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &[]);
    finish(python().arg(&referee).arg(scratch.path("run"))).succeeded();
}
