//! An example Wasm bot. It waits for a premium hand, and then never lets go.
//!
//! After a change, run `bots/rock/build` to make `rock.wasm` again.

use holdem_sdk::{Action, Bot, Card, CardSet, Context, Rank, Street, Strength, View};

/// The bot. It keeps no memory.
pub struct Rock;

// This line is all that makes the crate a Wasm bot.
/// This bot as a Wasm module, so that the arena can play it without a Wasm toolchain.
#[cfg(not(target_arch = "wasm32"))]
pub const MODULE: &[u8] = include_bytes!("../rock.wasm");

holdem_sdk::export_bot!(Rock);

impl Bot for Rock {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let desperate = view.player(view.you()).stack() < view.big_blind() * 5 || view.players().len() == 2;
        let plays = match view.street() {
            Street::Preflop => is_premium(view.hole()) || (desperate && has_high_card(view.hole())),
            _ => is_premium(view.hole()) || beats_the_board(view),
        };
        if !plays {
            view.check_or_fold()
        } else if context.rng().chance(0.2) {
            // Only calling now and then keeps it from being quite an open book.
            Action::Call
        } else {
            view.raise_or_call(view.pot() + view.to_call() * 2)
        }
    }
}

fn is_premium([first, second]: [Card; 2]) -> bool {
    let low = first.rank().min(second.rank());
    low >= Rank::Jack || (first.rank() == second.rank() && low >= Rank::Eight)
}

fn has_high_card(hole: [Card; 2]) -> bool {
    hole.iter().any(|card| card.rank() >= Rank::King)
}

fn beats_the_board(view: &View<'_>) -> bool {
    let board = CardSet::from_iter(view.board());
    Strength::of(board | CardSet::from_iter(view.hole())).category() > Strength::of(board).category()
}
