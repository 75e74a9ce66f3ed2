//! The end of a hand: who shows, and who is paid.

use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{CardSet, Chips, Position, Strength};

use super::{Deal, Hand, PerPlayer};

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
    let mut strengths = [None; MAX_PLAYERS];
    let mut shown = PerPlayer::new();
    if hand.live().len() > 1 {
        let board = CardSet::from_iter(deal.board(hand.street()));
        for player in hand.live() {
            strengths[player] = Some(Strength::of(board | CardSet::from_iter(deal.holes()[player])));
        }
        shown = showing_order(hand, &strengths);
    }
    let pots = hand.pots();
    Ending { shown, pot: pots.total(), stacks: hand.award(&pots, &strengths) }
}

#[inline]
fn showing_order(hand: &Hand, strengths: &[Option<Strength>]) -> PerPlayer<Position> {
    let (mut shown, mut best) = (PerPlayer::new(), None);
    for player in hand.showdown_order() {
        if hand.has_all_in() || strengths[player] >= best {
            best = strengths[player];
            shown.push(Position::from_index(player));
        }
    }
    shown
}

impl Hand {
    /// The live players, in the order in which they show or muck.
    #[inline]
    pub fn showdown_order(&self) -> impl Iterator<Item = usize> + use<> {
        let first = self.aggressor().filter(|_| !self.has_all_in()).map_or(0, Position::index);
        self.live()
            .filter(move |&player| player >= first)
            .chain(self.live().filter(move |&player| player < first))
    }
}
