//! What a player could see when it had a chance to do a favour. An honest bot is not told who its
//! opponent is, so in the same situation it treats every opponent alike.

use holdem_sdk::Street;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Situation {
    pub outline: SituationClass,
    street: u8,
    /// In twentieths of the pot after a call.
    price: u8,
    /// Of the player's cards against one random hand, in tenths.
    pub equity: u8,
    /// On this street, up to 2.
    raises: u8,
    /// 0 for two players, 1 for three or four, and 2 for more.
    players: u8,
}

/// The part of a situation that matters most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SituationClass {
    pub is_preflop: bool,
    is_facing_bet: bool,
    can_raise: bool,
    /// The grade of the amount to call. For a whole hand, it is how deep the stacks are.
    pub size: u8,
    /// From 0 for a cheap call to 3 for a bet of twice the pot or more.
    price: u8,
}

/// The facts of a player's turn, before they are put into classes.
pub(super) struct TurnFacts {
    pub street: Street,
    pub can_raise: bool,
    pub call_grade: usize,
    /// The amount to call, as a share of the pot after a call.
    pub price: f64,
    pub equity: f64,
    pub raises: usize,
    /// The players who have not folded.
    pub players: usize,
}

impl Situation {
    pub fn of_turn(turn: &TurnFacts) -> Self {
        let price = (20.0 * turn.price) as u8;
        let outline = SituationClass {
            is_preflop: turn.street == Street::Preflop,
            is_facing_bet: turn.price > 0.0,
            can_raise: turn.can_raise,
            size: turn.call_grade as u8,
            price: class(price, &[5, 7, 8]),
        };
        Self {
            outline,
            street: turn.street as u8,
            price,
            equity: (10.0 * turn.equity).min(9.0) as u8,
            raises: class(turn.raises, &[1, 2]),
            players: class(turn.players, &[3, 5]),
        }
    }

    /// For a hand as a whole. `depth` is the smaller of the two stacks, in big blinds.
    pub fn of_hand(players: usize, depth: f64) -> Self {
        let outline = SituationClass { size: class(depth, &[15.0, 50.0]), ..SituationClass::default() };
        Self { outline, players: class(players, &[3, 5]), ..Self::default() }
    }
}

/// How many of the `limits` the value reaches.
fn class<T: PartialOrd>(value: T, limits: &[T]) -> u8 {
    limits.partition_point(|limit| *limit <= value) as u8
}
