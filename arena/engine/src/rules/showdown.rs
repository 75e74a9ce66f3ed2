//! The end of a hand: who shows, and who is paid.

use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{CardSet, Chips, Position, Street, Strength};

use super::{Deal, Hand, PerPlayer, Pots};

/// How a hand ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Showdown {
    /// In order of showing.
    pub shown: PerPlayer<Position>,
    /// Without an uncalled bet.
    pub pot: Chips,
    pub stacks: PerPlayer<Chips>,
}

impl Showdown {
    pub fn showed(&self, player: usize) -> bool {
        self.shown.iter().any(|shown| shown.index() == player)
    }

    /// Becomes the ending of a hand whose betting is over.
    pub fn settle(&mut self, hand: &Hand, deal: &Deal) {
        assert!(hand.turn().is_none(), "a player is still due");
        let (mut strengths, mut count) = ([0; MAX_PLAYERS], 0);
        self.shown = [Position::from_index(0); MAX_PLAYERS].into();
        if hand.live_set().has_several() {
            let (board, mut best) = (CardSet::from_iter(deal.board(Street::River)), 0);
            for player in hand.showdown_order() {
                let [first, second] = deal.holes()[player];
                let strength = Strength::of(board.with(first).with(second)).value();
                // Everyone is written down, and kept or not: a branch on the cards would be mispredicted.
                (strengths[player], self.shown[count]) = (strength, Position::from_index(player));
                count += usize::from(hand.has_all_in() | (strength >= best));
                best = best.max(strength);
            }
        }
        self.shown.truncate(count);
        let mut pots = Pots::default();
        hand.cut_into(&mut pots);
        self.pot = pots.total();
        self.stacks.clear();
        self.stacks.extend(hand.stacks().iter().copied());
        hand.pay_out(&pots, &strengths, &mut self.stacks);
    }
}

/// Ends a hand whose betting is over.
#[inline]
pub fn showdown(hand: &Hand, deal: &Deal) -> Showdown {
    let mut ending = Showdown::default();
    ending.settle(hand, deal);
    ending
}

impl Hand {
    /// The live players, in the order in which they show or muck.
    #[inline]
    pub fn showdown_order(&self) -> impl Iterator<Item = usize> + use<> {
        let first = self.aggressor().filter(|_| !self.has_all_in()).map_or(0, Position::index);
        self.live_set().clockwise_from(first)
    }
}
