//! Instances that use the memory of earlier ones play just as fresh ones do.

use crate::guests::{CALLER, Script};
use crate::support::Scratch;

/// Plays a bot as a fresh instance in `fresh`, and from the pool in `pooled`. The two must agree.
fn play_both(script: &Script<'_>, event: &str) -> Scratch {
    let scratch = Scratch::new();
    for (out, module) in [("fresh", script.module()), ("pooled", script.pooled_module())] {
        scratch.write("bot.wasm", module);
        scratch.run(out, event, &[]);
    }
    for file in ["hands.csv", "faults.csv"] {
        assert!(scratch.read(&format!("fresh/{file}")) == scratch.read(&format!("pooled/{file}")), "{file}");
    }
    scratch
}

#[test]
fn no_game_sees_what_an_earlier_one_left() {
    // It crashes unless all is as new. Then it writes over its data, and over more than is reset in place.
    let on_start = "(if (i32.ne (memory.size) (i32.const 4)) (then unreachable))
        (if (i32.ne (i32.load8_u (i32.const 200)) (i32.const 0x78)) (then unreachable))
        (drop (memory.grow (i32.const 196)))
        (global.set $len (i32.const 201))
        (loop $pages
          (if (i32.load8_u (global.get $len)) (then unreachable))
          (i32.store8 (global.get $len) (i32.const 1))
          (global.set $len (i32.add (global.get $len) (i32.const 4096)))
          (br_if $pages (i32.lt_u (global.get $len) (i32.const 13107200))))
        (i32.store8 (i32.const 200) (i32.const 1))";
    let event = "format = 'cash'\ngames = 60\nhands_per_game = 2\nseats = 3
        entrants = [{ bot = 'bot.wasm', copies = 2 }, { bot = 'rock', copies = 2 }]";
    let scratch = play_both(&Script { text: b"x", on_start, ..CALLER }, event);
    assert_eq!(scratch.rows("pooled/faults.csv"), []);
}

#[test]
fn memory_that_an_earlier_instance_grew_is_out_of_bounds() {
    let on_act = "(drop (i32.load (i32.const 300000))) (call $call)";
    let on_end = "(drop (memory.grow (i32.const 1)))";
    let event = "format = 'cash'\ngames = 40\nhands_per_game = 4\nentrants = [{ bot = 'bot.wasm' }, { bot = 'call' }]";
    // A replacement grows at the end of the hand, and then lives.
    assert_eq!(
        play_both(&Script { on_act, on_end, ..CALLER }, event)
            .rows("pooled/games.csv")
            .iter()
            .filter(|row| row["faults"] != "0")
            .count(),
        40
    );
}

#[test]
fn fuel_runs_out_at_the_same_decisions() {
    let on_act = "(drop (call $random (i32.const 300) (i32.const 1)))
        (drop (memory.grow (i32.const 1)))
        (memory.fill (i32.const 70000) (i32.const 0) (i32.load8_u (i32.const 300)))
        (call $call)";
    let event = "format = 'cash'\ngames = 20\nlimits = { fuel = 2_270 }\nentrants = [{ bot = 'bot.wasm' }, { bot = 'call' }]";
    let faults = play_both(&Script { on_act, ..CALLER }, event).rows("pooled/faults.csv");
    assert!(faults.len() > 100 && faults.iter().any(|fault| fault["hand_id"].ends_with("h10")));
}

#[test]
fn more_instances_than_the_pool_holds_all_play() {
    let event = "games = 2\nmax_rounds = 2\nlimits = { memory_mb = 1 }\nentrants = [{ bot = 'bot.wasm', copies = 700 }]";
    assert_eq!(play_both(&CALLER, event).rows("pooled/faults.csv"), []);
}

#[test]
fn a_table_can_still_grow_past_the_pools_size() {
    let on_start =
        "(if (i32.lt_s (table.grow (ref.null func) (i32.const 100000)) (i32.const 0)) (then unreachable))";
    crate::guest_game::assert_plays_as_a_caller(&crate::guest_game::play(
        &Script { on_start, ..CALLER }.module(),
    ));
}
