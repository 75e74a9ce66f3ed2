//! How a hand begins: the stacks, and what each player must post.

use holdem_sdk::host::Level;
use holdem_sdk::{Chips, Position};

use super::{PerPlayer, Structure};

/// Everything that is fixed before the first action.
#[derive(Clone, Debug)]
pub struct Setup {
    pub structure: Structure,
    /// The smallest bet before the turn, and from the turn on. In fixed-limit, the only bets.
    pub min_bets: [Chips; 2],
    pub players: PerPlayer<StackAndForcedBets>,
    /// Who is asked first before the flop.
    pub opener: Position,
    /// A blind that nobody is there to post. Pot-limit counts it before the flop.
    pub dead_blind: Chips,
    /// For outside hands: antes go to the main pot, so a player short of one can win them all.
    pub antes_are_dead: bool,
    /// For outside hands: online sites accept a raise that no opponent could put more into.
    pub allows_idle_raises: bool,
}

/// One player's stack and nominal forced bets, in the order in which they are paid.
#[derive(Clone, Copy, Debug, Default)]
pub struct StackAndForcedBets {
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
        let mut players: PerPlayer<StackAndForcedBets> = stacks
            .iter()
            .map(|&stack| StackAndForcedBets { stack, ante: level.ante, ..StackAndForcedBets::default() })
            .collect();
        let (small, big) = blind_positions(players.len(), dead_small_blind);
        players[big].blind = level.big_blind;
        players[big].dead_ante = level.big_blind_ante;
        if let Some(small) = small {
            players[small].blind = level.small_blind;
        }
        Self {
            structure,
            min_bets: structure.min_bets(level.big_blind),
            antes_are_dead: false,
            allows_idle_raises: false,
            opener: Position::from_index(if big + 1 == players.len() { 0 } else { big + 1 }),
            dead_blind: if small.is_none() { level.small_blind } else { Chips::ZERO },
            players,
        }
    }
}

/// The indexes of the small blind and of the big blind.
pub fn blind_positions(players: usize, dead_small_blind: bool) -> (Option<usize>, usize) {
    match (players, dead_small_blind) {
        (2, _) => (Some(1), 0),
        (_, true) => (None, 0),
        (_, false) => (Some(0), 1),
    }
}

/// Every [`position_name`], in the order of acting before the flop.
pub const POSITIONS: [&str; 11] =
    ["UTG", "UTG+1", "UTG+2", "UTG+3", "UTG+4", "LJ", "HJ", "CO", "BTN", "SB", "BB"];

/// The place of a player's [`position_name`] in [`POSITIONS`].
pub fn position_index(index: usize, players: usize, dead_small_blind: bool) -> usize {
    let name = position_name(index, players, dead_small_blind);
    POSITIONS.iter().position(|&known| known == name).expect("every name is listed")
}

/// What poker players call the position of the player at `index`.
pub fn position_name(index: usize, players: usize, dead_small_blind: bool) -> &'static str {
    let (small, big) = blind_positions(players, dead_small_blind);
    match (players - 1 - index, index.checked_sub(big + 1)) {
        (0, _) => "BTN",
        (_, None) if small == Some(index) => "SB",
        (_, None) => "BB",
        (_, Some(0)) => "UTG",
        (from_button @ 1..=3, _) => ["CO", "HJ", "LJ"][from_button - 1],
        (_, Some(later)) => ["UTG+1", "UTG+2", "UTG+3", "UTG+4"][later - 1],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_have_their_usual_names() {
        for (dead, names) in [
            (false, "BB BTN"),
            (false, "SB BB BTN"),
            (true, "BB UTG BTN"),
            (false, "SB BB UTG HJ CO BTN"),
            (false, "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN"),
            (true, "BB UTG UTG+1 UTG+2 UTG+3 UTG+4 LJ HJ CO BTN"),
        ] {
            let players = names.split(' ').count();
            assert_eq!(
                (0..players).map(|index| position_name(index, players, dead)).collect::<Vec<_>>().join(" "),
                names
            );
        }
    }
}
