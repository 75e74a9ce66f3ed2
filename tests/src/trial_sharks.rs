//! Two sharks whose tuning is read from the environment, for `tests/bench/tune.py` to compare.

use holdem_arena::Registry;
use holdem_bots::tools::{Shark, Tuning};

/// `SHARK_A="hope=0.7 fear=0.9"` gives `shark-a` those figures, and the house's for the rest.
pub fn added_to(registry: Registry) -> Registry {
    [("shark-a", "SHARK_A"), ("shark-b", "SHARK_B")].into_iter().fold(
        registry,
        |registry, (name, variable)| {
            let changes = std::env::var(variable).unwrap_or_default();
            let tuning = changes.split_whitespace().fold(Tuning::BEST, changed);
            registry.with(name, &format!("1 {changes}"), move || Shark::new(tuning))
        },
    )
}

fn changed(mut tuning: Tuning, change: &str) -> Tuning {
    let (name, value) = change.split_once('=').expect("a change is NAME=VALUE");
    macro_rules! field {
        ($($field:ident)*) => {
            match name {
                $(stringify!($field) => &mut tuning.$field,)*
                _ => panic!("shark has no figure called {name}"),
            }
        };
    }
    *field!(
        raise_caution preflop_raise_caution overbet_caution tournament_caution crowd_caution
        flop_base flop_position flop_edge flop_premium flop_potential flop_steal
        draw_potential hope fear patience
    ) = value.parse().expect("a figure is a number");
    tuning
}
