//! A run names the bots that take the most time.

use crate::guests::{CALLER, Script, burn};
use crate::support::Scratch;

#[test]
#[ignore = "slow"] // It reads a real clock, which a busy machine upsets.
fn the_costliest_bot_is_named_first_whatever_its_kind() {
    let scratch = Scratch::new();
    scratch.write("cheap.wasm", CALLER.module());
    scratch.write("costly.wasm", Script { on_end: &burn(100_000).repeat(300), ..CALLER }.module());
    for (bot, name) in [("costly.wasm", "costly"), ("equity", "equity")] {
        let event = format!(
            "format = 'cash'\ngames = 2\nhands_per_game = 1000\nmax_minutes = 0.00001\n\
             entrants = [{{ bot = 'call' }}, {{ bot = 'cheap.wasm' }}, {{ bot = '{bot}' }}]"
        );
        let notes = scratch.run(name, &event, &[]).stderr;
        assert!(notes.contains(&format!("Bots that take the most time: {name} ")), "{notes}");
        assert!(notes.contains("`max_minutes` has no effect") && notes.contains("2,000 hands"), "{notes}");
    }
}
