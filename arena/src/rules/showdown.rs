//! The end of a hand: who shows, and who is paid.

use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{CardSet, Chips, Position, Street, Strength};

use super::{Deal, Hand, PerPlayer, listed};

/// How a hand ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// In order of showing.
    pub shown: PerPlayer<Position>,
    /// Without an uncalled bet.
    pub pot: Chips,
    pub stacks: PerPlayer<Chips>,
}

impl Ending {
    pub fn showed(&self, player: usize) -> bool {
        self.shown.iter().any(|shown| shown.index() == player)
    }
}

/// Ends a hand whose betting is over.
#[inline]
pub(crate) fn showdown(hand: &Hand, deal: &Deal) -> Ending {
    assert!(hand.turn().is_none(), "a player is still due");
    let (mut strengths, mut shown, mut count) = ([0; MAX_PLAYERS], [Position::from_index(0); MAX_PLAYERS], 0);
    if hand.live_set().has_several() {
        let (board, mut best) = (CardSet::from_iter(deal.board(Street::River)), 0);
        for player in hand.showdown_order() {
            let [first, second] = deal.holes()[player];
            let strength = Strength::of(board.with(first).with(second)).value();
            // Everyone is written down, and kept or not: a branch on the cards would be mispredicted.
            (strengths[player], shown[count]) = (strength, Position::from_index(player));
            count += usize::from(hand.has_all_in() | (strength >= best));
            best = best.max(strength);
        }
    }
    let pots = hand.pots();
    Ending { shown: listed(count, shown), pot: pots.total(), stacks: hand.award(&pots, &strengths) }
}

impl Hand {
    /// The live players, in the order in which they show or muck.
    #[inline]
    pub fn showdown_order(&self) -> impl Iterator<Item = usize> + use<> {
        let first = self.aggressor().filter(|_| !self.has_all_in()).map_or(0, Position::index);
        self.live_set().clockwise_from(first)
    }
}
