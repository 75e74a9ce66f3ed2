//! Runs checked by an independent referee, which lives outside the repository.

use crate::support::{LIVELY_CASH, Scratch, finish, python, shared};

fn check_tournaments(betting: &str) {
    let Some(referee) = shared("referee.py", &format!("the referee's check of {betting}")) else { return };
    let stacks = [1, 2, 3, 5, 7, 9, 11, 14, 19, 25, 33, 47, 60, 85, 120, 120, 170, 260, 400];
    let bots = ["nibbler", "random", "nibbler", "textbook", "call", "unruly", "all-in"].into_iter().cycle();
    let entrant =
        |(index, (stack, bot))| format!("{{ name = 'p{index}', bot = '{bot}', stack = {stack} }}, ");
    let entrants: String = stacks.into_iter().zip(bots).enumerate().map(entrant).collect();
    for (seats, cap, max_rounds) in [(2, 4, 100_000), (3, 2, 100_000), (6, 4, 15), (9, 5, 100_000)] {
        for antes in ["ante = 0", "ante = 2", "big_blind_ante = 6", "ante = 1, big_blind_ante = 5"] {
            let levels = [(3, 6), (5, 11), (20, 40)]
                .map(|(small, big)| format!("{{ small_blind = {small}, big_blind = {big}, {antes} }}"));
            let event = format!(
                "betting = '{betting}'\nseats = {seats}\nraise_cap = {cap}\nmax_rounds = {max_rounds}\ngames = 25\n\
                 hands_per_level = 8\npayouts = [50, 30, 12.5, 7.5]\nlevels = [{}]\nentrants = [{entrants}]",
                levels.join(", ")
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
fn no_limit_tournaments_are_legal() {
    check_tournaments("no-limit");
}

#[test]
fn pot_limit_tournaments_are_legal() {
    check_tournaments("pot-limit");
}

#[test]
fn fixed_limit_tournaments_are_legal() {
    check_tournaments("fixed-limit");
}

#[test]
fn cash_games_are_legal() {
    let Some(referee) = shared("referee.py", "the referee's check of cash games") else { return };
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &[]);
    finish(python().arg(&referee).arg(scratch.path("run"))).succeeded();
}
