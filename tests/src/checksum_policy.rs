//! The compiled-in twin of the network in `tests/e2e/networks/playing.rs`.

use holdem_engine::training::{ActionMenu, BetSize, OBSERVATION_LEN, observe};
use holdem_sdk::{Action, Bot, Context, View};

/// Its scores are remainders of a checksum of the whole observation, so any change to that shows in its play.
pub struct ChecksumPolicy;

impl Bot for ChecksumPolicy {
    fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
        let menu = ActionMenu::new(&[BetSize::Min, BetSize::Pot(0.75), BetSize::AllIn]).unwrap();
        let (mut observation, mut mask) = ([0.0; OBSERVATION_LEN], [false; 5]);
        observe(view, &mut observation);
        menu.write_mask(view, &mut mask);
        let checksum: i32 =
            observation.iter().zip(1..).map(|(value, place)| (value * 4096.0) as i32 * place).sum();
        let scores = [7, 29, 23, 11, 5].map(|divisor| checksum % divisor);
        let best = (0..mask.len()).rev().filter(|&index| mask[index]).max_by_key(|&index| scores[index]);
        menu.action(view, best.unwrap())
    }
}
