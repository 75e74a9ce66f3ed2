//! For checking hands from other software, whose rules of raising may differ from ours.

use holdem_sdk::host::RaiseRange;

use super::{Hand, MAX_RAISES};

impl Hand {
    /// What the player who is due could raise to, if a short all-in had not closed the betting to them.
    pub fn raise_if_reopened(&self) -> Option<RaiseRange> {
        let player = self.turn?.player.index();
        let is_possible = self.deep.contains(player) && self.raises < MAX_RAISES && !self.round.is_capped();
        let pot = || self.state.pot + self.unposted;
        is_possible.then(|| self.round.raise_range(self.state.bets[player], self.state.stacks[player], pot))
    }

    /// Replaces the raise that the player who is due may make. It must be above the bet and within their stack.
    pub fn offer_raise(&mut self, raise: Option<RaiseRange>) {
        if let Some(turn) = &mut self.turn {
            turn.raise = raise;
        }
    }
}
