//! How a hand begins: the stacks, and what each player must post.

use holdem_sdk::host::Level;
use holdem_sdk::{Chips, Position};

use super::{PerPlayer, Structure};

/// Everything that is fixed before the first action.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub structure: Structure,
    /// The smallest bet, and the step of the first two streets in fixed-limit.
    pub min_bet: Chips,
    pub players: PerPlayer<Entry>,
    /// Who is asked first before the flop.
    pub opener: Position,
    /// A blind that nobody is there to post. Pot-limit counts it before the flop.
    pub dead_blind: Chips,
}

/// One player's stack and nominal forced bets, in the order in which they are paid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub stack: Chips,
    /// Counts as this player's when side pots are cut.
    pub ante: Chips,
    /// A live bet.
    pub blind: Chips,
    /// Goes to the main pot, and never counts as this player's.
    pub dead_ante: Chips,
}

impl Setup {
    /// An ordinary hand, with `stacks` in player order.
    #[inline]
    pub fn new(structure: Structure, level: &Level, stacks: &[Chips], dead_small_blind: bool) -> Self {
        let mut players: PerPlayer<Entry> =
            stacks.iter().map(|&stack| Entry { stack, ante: level.ante, ..Entry::default() }).collect();
        let (small, big) = blind_positions(players.len(), dead_small_blind);
        players[big].blind = level.big_blind;
        players[big].dead_ante = level.big_blind_ante;
        if let Some(small) = small {
            players[small].blind = level.small_blind;
        }
        Self {
            structure,
            min_bet: level.big_blind,
            opener: Position::from_index(if big + 1 == players.len() { 0 } else { big + 1 }),
            dead_blind: if small.is_none() { level.small_blind } else { Chips::ZERO },
            players,
        }
    }
}

/// The indexes of the small blind and of the big blind.
fn blind_positions(players: usize, dead_small_blind: bool) -> (Option<usize>, usize) {
    match (players, dead_small_blind) {
        (2, _) => (Some(1), 0),
        (_, true) => (None, 0),
        (_, false) => (Some(0), 1),
    }
}
