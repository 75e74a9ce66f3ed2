//! Steps a heads-up hand. The button chooses by rollouts on clones, and the big blind always calls.
//!
//! Run it with `cargo run -p holdem-engine --example search`.

use std::error::Error;

use holdem_engine::sdk::{Action, Chips, Position, Rng};
use holdem_engine::{ActionError, Deal, Level, Structure, Table};

const BUTTON: Position = Position::from_index(1);
const ROLLOUTS: u32 = 2_000;

fn main() -> Result<(), Box<dyn Error>> {
    let blinds = Level::blinds(Chips(10), Chips(20));
    let mut table = Table::new(Structure::NoLimit, blinds, &[Chips(1_000); 2], Deal::from_seed(3.into(), 2))?;
    let mut rng = Rng::new(1);

    while let Some(view) = table.view() {
        let mut best = (f64::NEG_INFINITY, Action::Call);
        if view.you() == BUTTON {
            println!("Holding {:?} on {:?}", view.hole(), view.board());
            for action in [Action::Call, view.check_or_fold(), view.raise_or_call(view.pot() * 2)] {
                let value = mean_net(&table, action, &mut rng)?;
                if value > best.0 {
                    best = (value, action);
                }
            }
        }
        let played = table.apply(best.1)?;
        println!("  player {}: {}", played.player(), played.action());
    }
    println!("Chips won: {:?}", table.nets().expect("the hand is over"));
    Ok(())
}

/// What the button wins on average after `action`, if both players then call to the end.
fn mean_net(table: &Table, action: Action, rng: &mut Rng) -> Result<f64, ActionError> {
    let mut total = 0;
    for _ in 0..ROLLOUTS {
        let mut rollout = table.clone();
        rollout.resample_hidden_cards(rng);
        rollout.apply(action)?;
        while rollout.turn().is_some() {
            rollout.apply(Action::Call)?;
        }
        total += rollout.nets().expect("the hand is over")[BUTTON.index()];
    }
    Ok(total as f64 / f64::from(ROLLOUTS))
}
