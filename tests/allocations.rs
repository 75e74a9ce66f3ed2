//! A hand between compiled-in bots allocates nothing, from its seats to its row.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::{Arc, Mutex};

use holdem_arena::{Event, Registry, Run};
use holdem_sdk::{Action, Bot, Context, HandEnd, View};

/// Buffers have reached their size by the first of these rounds.
const ROUNDS: [u32; 2] = [2_000, 12_000];

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[allow(unsafe_code, reason = "there is no safe way to be an allocator")]
// SAFETY: every call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Calls, and reads its thread's count at each of the `ROUNDS`.
struct Meter(Arc<Mutex<[Option<u64>; 2]>>);

impl Bot for Meter {
    fn act(&mut self, _: &View<'_>, _: &mut Context) -> Action {
        Action::Call
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, _: &mut Context) {
        if let Some(index) = ROUNDS.iter().position(|&round| round == hand.hand().round()) {
            self.0.lock().unwrap()[index] = Some(ALLOCATIONS.get());
        }
    }
}

/// Between the `ROUNDS` of one game.
fn allocations(settings: &str, opponents: &str, log_hands: bool) -> u64 {
    let readings = Arc::new(Mutex::new([None; 2]));
    let shared = readings.clone();
    let registry = Registry::house().with("meter", "1", move || Meter(shared.clone()));
    let event = format!("games = 1\n{settings}\nentrants = [{{ bot = 'meter' }}, {opponents}]");
    let run = Run::new(Event::from_toml(&event).unwrap()).seed("allocations").log_hands(log_hands);
    run.play(&registry, tempfile::tempdir().unwrap()).unwrap();
    let [first, last] = readings.lock().unwrap().map(Option::unwrap);
    assert!(first > 0, "nothing is counted");
    last - first
}

#[test]
fn ten_thousand_hands_allocate_nothing() {
    let cash = |betting| format!("format = 'cash'\nhands_per_game = 12000\nbetting = '{betting}'");
    let uneven =
        "{ bot = 'random', copies = 3 }, { bot = 'all-in', stack = 130 }, { bot = 'call', stack = 45 }";
    let tournament = "seats = 4\nstack = 1000000\nmax_rounds = 12000".to_owned();
    for (settings, opponents) in [
        (cash("no-limit"), uneven),
        (cash("pot-limit"), uneven),
        (tournament, "{ bot = 'call', copies = 6 }"),
    ] {
        assert_eq!(allocations(&settings, opponents, false), 0, "{settings}");
        // The writer's buffer is emptied by the clock too, so it may have its last growth late.
        assert!(allocations(&settings, opponents, true) <= 3, "{settings}");
    }
}
