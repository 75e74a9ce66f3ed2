//! Components are held to all that core modules are. The kits' tests try Python and JavaScript.

use crate::guest_game::{assert_keeps_dying, assert_plays_as_a_caller, kinds, letters, log, play};
use crate::guests::{CALLER, Script};
use crate::support::Scratch;

#[test]
fn a_component_plays_as_the_same_module_does() {
    let (component, module) = (play(&CALLER.component()), play(&CALLER.module()));
    assert_plays_as_a_caller(&component);
    assert_eq!(component.read("run/hands.csv"), module.read("run/hands.csv"));
    component.arena(&["verify", "run", "--rerun"]).succeeded();
}

#[test]
fn what_is_returned_unasked_goes_to_the_log() {
    let scratch =
        play(&Script { text: b"{\"action\":\"fold\"}", on_end: "(call $say)", ..CALLER }.component());
    assert_plays_as_a_caller(&scratch);
    assert!(log(&scratch).starts_with("g1t1h1 {\"action\":\"fold\"}\ng1t1h2 "));
}

#[test]
fn a_name_lookup_is_denied_and_the_instance_lives() {
    let on_act = "(call $resolve (call $network) (i32.const 0) (i32.const 0) (i32.const 16))
        (if (i32.eq (i32.load16_u (i32.const 16)) (i32.const 0x0101)) (then (call $call)))";
    assert_plays_as_a_caller(&play(&Script { on_act, ..CALLER }.component()));
}

#[test]
fn a_bad_reply_is_a_check_or_fold_and_the_instance_lives() {
    for (text, on_act, kind, detail) in [
        (&b""[..], "", "no_reply", "returned nothing from handle; legal: "),
        (b"", "(call $say)", "malformed", "not valid JSON"),
        (b"call", "(call $say)", "malformed", "reply call (not valid JSON)"),
        (b"{\"action\":\"raise\",\"to\":1e30}", "(call $say)", "illegal", "whole number of chips"),
        (b"", "(call $give (i32.const 70000) (i32.const 70000))", "malformed", "longer than 64 KiB"),
    ] {
        let scratch = play(&Script { text, on_act, ..CALLER }.component());
        assert_eq!(kinds(&scratch), vec![kind; letters(&scratch).len()]);
        assert!(scratch.rows("run/faults.csv")[0]["detail"].contains(detail), "{detail}");
    }
}

#[test]
fn every_way_to_die_has_its_kind() {
    for (on_act, kind, detail) in [
        ("(call $recurse)", "crash", "call stack exhausted"),
        ("(call $exit (i32.const 1))", "crash", "exited with status 1"),
        ("(call $fetch)", "crash", "the sandbox has no wasi:http/outgoing-handler#handle"),
        ("(call $say)", "crash", "bad call: invalid utf-8"),
        ("(call $give (i32.const -8) (i32.const 16))", "crash", "out of bounds"),
        ("(return (i32.const -1))", "crash", "bad call"),
        ("(call $ask (i32.const 262000) (i32.const 9000) (i32.const 16))", "crash", "out of bounds"),
        ("(drop (memory.grow (i32.const 600)))", "memory", "memory_mb = 32"),
        ("(call $random (i64.const -1) (i32.const 16))", "memory", "memory_mb = 32"),
        ("(loop (br 0))", "fuel", "2,000,000"),
        ("(loop (call $random (i64.const 200000) (i32.const 16)) (br 0))", "fuel", "2,000,000"),
        (
            "(drop (memory.grow (i32.const 400))) (call $give (i32.const 70000) (i32.const 20000000))",
            "fuel",
            "2,",
        ),
    ] {
        assert_keeps_dying(&play(&Script { text: b"{\xff", on_act, ..CALLER }.component()), kind, detail);
    }
    assert_keeps_dying(
        &play(&Script { on_start: "(loop (br 0))", ..CALLER }.component()),
        "fuel",
        "while starting",
    );
    assert_keeps_dying(
        &play(&Script { on_end: "(unreachable)", ..CALLER }.component()),
        "crash",
        "during hand_end",
    );
}

#[test]
fn a_component_that_could_work_for_no_fuel_or_is_no_bot_is_refused() {
    const MODULE: &str = r#"(core module $m (func (export "f"))) (core instance $i (instantiate $m))"#;
    for (body, cause) in [
        (r#"(import "wasi:keyvalue/store@0.2.0" (instance))"#.into(), "imports `wasi:keyvalue/store@0.2.0`"),
        (r#"(import "cards" (func))"#.into(), "imports `cards`"),
        (
            format!(r#"{MODULE} (func (export "handle") (canon lift (core func $i "f")))"#),
            "exports no `handle",
        ),
        (
            format!(
                r#"{MODULE} (func $f (canon lift (core func $i "f"))) (instance $run (export "run" (func $f)))
                (export "wasi:cli/run@0.2.3" (instance $run))"#
            ),
            "build it for wasip1",
        ),
        (format!("{MODULE} (core instance (instantiate $m))"), "uses one of its modules twice"),
        (format!(r#"{MODULE} (export $n "n" (core module $m))"#), "uses one of its modules twice"),
        (format!("(component {MODULE})"), "is composed of components"),
        (
            format!(
                r#"{MODULE} (func $f (canon lift (core func $i "f"))) (core func (canon lower (func $f)))"#
            ),
            "is composed of components",
        ),
        (
            "(type $r (resource (rep i32))) (core func (canon resource.new $r))".into(),
            "resources or tasks of its own",
        ),
    ] {
        let (scratch, body): (_, String) = (Scratch::new(), body);
        scratch.write("bot.wasm", wat::parse_str(format!("(component {body})")).unwrap());
        scratch.arena(&["bot", "check", "bot.wasm"]).refused(cause);
    }
}
