//! A hand's betting as an ACPC client works it out from the actions that it is sent.

use holdem_sdk::{Action, Move};

use crate::event::AcpcGame;

/// A client has room for so many actions on a street.
const MAX_ACTIONS: usize = 64;
const RIVER: usize = 3;

pub(super) struct Betting {
    game: AcpcGame,
    /// Such as `r300c/cr900`.
    pub text: String,
    /// From 0, which is before the flop.
    pub street: usize,
    /// The position that is due, or `None` once the hand is over.
    pub due: Option<usize>,
    /// The chips that each position has paid in the whole hand, and that each had paid before this street.
    paid: Vec<u64>,
    pub paid_earlier: u64,
    folded: Vec<bool>,
    /// Players who folded with nothing to call. ACPC forbids that, so there they check until there is a bet.
    leaving: Vec<bool>,
    actions_on_street: usize,
    /// How many players must still act on this street.
    waiting: usize,
    /// Set once a street has more actions than a client can hold.
    pub is_too_long: bool,
}

impl Betting {
    pub fn new(game: AcpcGame) -> Self {
        Self {
            game,
            text: String::new(),
            street: 0,
            due: Some((game.big_blind_position() + 1) % game.players),
            paid: game.blinds(),
            paid_earlier: 0,
            folded: vec![false; game.players],
            leaving: vec![false; game.players],
            actions_on_street: 0,
            waiting: game.players,
            is_too_long: false,
        }
    }

    /// Plays a move, and then for those who are leaving. `on_state` sees the state after each action.
    pub fn follow(&mut self, played: Move, mut on_state: impl FnMut(&Self)) {
        let player = played.player().index();
        debug_assert_eq!((self.due, self.street), (Some(player), played.street() as usize));
        self.leaving[player] = played.action() == Action::Fold;
        self.act(player, played.action());
        on_state(self);
        // With one player left, the later streets were never dealt.
        let staying = self.leaving.iter().filter(|&&is_leaving| !is_leaving).count();
        while let Some(due) = self.due.filter(|&due| self.leaving[due] && (staying > 1 || !self.is_free(due)))
        {
            self.act(due, Action::Fold);
            on_state(self);
        }
    }

    pub fn has_room_for_a_raise(&self) -> bool {
        self.actions_on_street + self.game.players <= MAX_ACTIONS
    }

    fn is_free(&self, player: usize) -> bool {
        self.paid[player] == self.most_paid()
    }

    fn most_paid(&self) -> u64 {
        self.paid.iter().copied().max().unwrap_or(0)
    }

    fn can_act(&self, player: usize) -> bool {
        !self.folded[player] && self.paid[player] < self.game.stack
    }

    fn act(&mut self, player: usize, action: Action) {
        let players = self.game.players;
        self.waiting -= 1;
        match action {
            Action::Fold if !self.is_free(player) => {
                self.text.push('f');
                self.folded[player] = true;
            }
            Action::RaiseTo(total) => {
                self.is_too_long |= !self.has_room_for_a_raise();
                self.paid[player] = self.paid_earlier + total.0;
                self.text.push('r');
                if self.game.raise_cap.is_none() {
                    self.text += &self.paid[player].to_string();
                }
                self.waiting = (0..players).filter(|&other| other != player && self.can_act(other)).count();
            }
            _ => {
                self.text.push('c');
                self.paid[player] = self.most_paid();
            }
        }
        self.actions_on_street += 1;
        self.due = if self.folded.iter().filter(|&&folded| !folded).count() == 1 {
            None
        } else if self.waiting > 0 {
            (1..players).map(|step| (player + step) % players).find(|&next| self.can_act(next))
        } else {
            self.next_street()
        };
    }

    /// Returns who is due. After an all-in, the board is dealt to its end.
    fn next_street(&mut self) -> Option<usize> {
        let able: Vec<usize> = (0..self.game.players).filter(|&player| self.can_act(player)).collect();
        let goes_on = able.len() > 1 && self.street < RIVER;
        let street = if goes_on { self.street + 1 } else { RIVER };
        self.text += &"/".repeat(street - self.street);
        (self.street, self.paid_earlier) = (street, self.most_paid());
        (self.actions_on_street, self.waiting) = (0, able.len());
        goes_on.then(|| able[0])
    }
}
