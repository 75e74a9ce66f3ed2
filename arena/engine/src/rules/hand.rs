//! The betting of one hand: who is due, what they may do, and what follows.

mod other_rules;
mod posting;

use holdem_sdk::host::{MAX_PLAYERS, RaiseRange, TableState, Turn, new_move};
use holdem_sdk::{Action, Chips, Move, Position, Street};

use super::Structure;
use super::betting::BettingRound;
use super::player_set::PlayerSet;

/// Raising closes for good after this many raises in one hand. Without it, two bots with deep
/// enough stacks could raise each other by the minimum for years.
const MAX_RAISES: u32 = 10_000;

/// A hand in play. It holds nothing on the heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand {
    structure: Structure,
    min_bets: [Chips; 2],
    allows_idle_raises: bool,
    players: usize,
    state: TableState,
    /// What each player has paid in all, dead antes apart.
    paid: [Chips; MAX_PLAYERS],
    /// How far the blinds fall short of their nominal size. Zero after the flop.
    unposted: Chips,
    live: PlayerSet,
    /// The live players who have chips.
    able: PlayerSet,
    /// The able players who have yet to answer the current bet.
    waiting: PlayerSet,
    /// Who had acted on this street by its last raise.
    acted: PlayerSet,
    /// The live players who could put in more than the current bet.
    deep: PlayerSet,
    /// Those of them who may raise when their turn comes.
    raisers: PlayerSet,
    round: BettingRound,
    aggressor: Option<Position>,
    raises: u32,
    turn: Option<Turn>,
}

/// Why an action was refused. A refused action changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActionError {
    /// The player who is due may not do this.
    #[error("{action} is not legal; legal: {turn}")]
    Illegal {
        /// What was tried.
        action: Action,
        /// What is legal.
        turn: Turn,
    },
    /// Nobody is due.
    #[error("the betting is over")]
    BettingOver,
}

impl Hand {
    /// The next decision, or `None` once the betting is over.
    #[inline]
    pub fn turn(&self) -> Option<&Turn> {
        self.turn.as_ref()
    }

    /// Plays `action` for the player who is due, and returns it as played.
    #[inline]
    pub fn act(&mut self, action: Action) -> Result<Move, ActionError> {
        self.try_act(action).ok_or_else(|| self.refusal_of(action))
    }

    /// Why `action`, which is not legal, is refused.
    #[cold]
    pub fn refusal_of(&self, action: Action) -> ActionError {
        self.turn.map_or(ActionError::BettingOver, |turn| ActionError::Illegal { action, turn })
    }

    /// [`Self::act`] without the reason for a refusal, which is too large to keep in registers.
    #[inline(always)]
    pub fn try_act(&mut self, action: Action) -> Option<Move> {
        let turn = self.turn.as_ref()?;
        let (street, position, to_call) = (self.state.street, turn.player, turn.to_call);
        let (player, played) = (position.index(), |action| new_move(street, position, action));
        let played = match (action, &turn.raise) {
            (Action::Check | Action::Call, _) | (Action::AllIn, None) if to_call == Chips::ZERO => {
                played(Action::Check)
            }
            (Action::Call, _) | (Action::AllIn, None) => {
                self.bet(player, to_call);
                self.excuse_lone_player();
                played(Action::Call)
            }
            (Action::Fold, _) => {
                self.fold(player);
                played(Action::Fold)
            }
            (Action::AllIn, &Some(RaiseRange { max: total, .. })) => {
                self.raise(position, total);
                played(Action::RaiseTo(total))
            }
            (Action::RaiseTo(total), Some(range)) if (range.min..=range.max).contains(&total) => {
                self.raise(position, total);
                played(Action::RaiseTo(total))
            }
            _ => return None,
        };
        self.waiting.remove(player);
        self.advance(player + 1);
        Some(played)
    }

    #[inline]
    pub fn structure(&self) -> Structure {
        self.structure
    }

    #[inline]
    pub fn state(&self) -> &TableState {
        &self.state
    }

    /// The street being bet. Once the betting is over, the last street that is dealt.
    #[inline]
    pub fn street(&self) -> Street {
        self.state.street
    }

    /// Every chip paid so far, even a bet that will go back uncalled.
    pub fn pot(&self) -> Chips {
        self.state.pot
    }

    pub fn stacks(&self) -> &[Chips] {
        &self.state.stacks[..self.players]
    }

    pub fn bets(&self) -> &[Chips] {
        &self.state.bets[..self.players]
    }

    pub fn folded(&self) -> &[bool] {
        &self.state.folded[..self.players]
    }

    pub(super) fn paid(&self) -> &[Chips] {
        &self.paid[..self.players]
    }

    /// The indexes of the players who have not folded.
    pub fn live(&self) -> impl ExactSizeIterator<Item = usize> + Clone + use<> {
        self.live
    }

    pub(super) fn live_set(&self) -> PlayerSet {
        self.live
    }

    pub(super) fn has_all_in(&self) -> bool {
        self.live != self.able
    }

    /// The total that a caller must reach on this street.
    pub fn to_match(&self) -> Chips {
        self.round.to_match
    }

    /// The last to bet or raise on the current street.
    pub(super) fn aggressor(&self) -> Option<Position> {
        self.aggressor
    }

    /// Moves up to `chips` from a stack to the pot, and returns how many there were.
    #[inline]
    fn take(&mut self, player: usize, chips: Chips) -> Chips {
        let taken = chips.min(self.state.stacks[player]);
        self.state.stacks[player] -= taken;
        self.state.pot += taken;
        if self.state.stacks[player] == Chips::ZERO {
            self.able.remove(player);
        }
        taken
    }

    #[inline]
    fn bet(&mut self, player: usize, chips: Chips) {
        let taken = self.take(player, chips);
        self.state.bets[player] += taken;
        self.paid[player] += taken;
    }

    #[inline]
    fn fold(&mut self, player: usize) {
        self.state.folded[player] = true;
        self.live.remove(player);
        self.able.remove(player);
        self.deep.remove(player);
        self.close_if_idle();
        self.excuse_lone_player();
    }

    #[inline(never)]
    fn raise(&mut self, player: Position, total: Chips) {
        self.bet(player.index(), total - self.state.bets[player.index()]);
        self.round.raise_to(total);
        self.aggressor = Some(player);
        self.raises += 1;
        self.acted = self.acted.with(self.able.without(self.waiting));
        self.acted.insert(player.index());
        self.face_new_bet();
    }

    /// Settles what only a higher bet can change, so that each turn need not.
    #[inline(always)]
    fn face_new_bet(&mut self) {
        let TableState { bets, stacks, .. } = &self.state;
        self.waiting = self.able;
        let to_match = self.round.to_match;
        self.deep = match self.stacks().iter().all(|&stack| stack > to_match) {
            true => self.able,
            false => self.able.such_that(|player| bets[player] + stacks[player] > to_match),
        };
        self.raisers =
            self.deep.without(self.acted.such_that(|player| !self.round.is_reopened(bets[player])));
        self.close_if_capped();
        self.close_if_idle();
        self.excuse_lone_player();
    }

    #[inline]
    fn close_if_capped(&mut self) {
        if self.raises >= MAX_RAISES || self.round.is_capped() {
            self.raisers = PlayerSet::default();
        }
    }

    /// A raise is idle if no opponent could put in more than the current bet.
    #[inline]
    fn close_if_idle(&mut self) {
        if !self.deep.has_several() && !self.allows_idle_raises {
            self.raisers = PlayerSet::default();
        }
    }

    /// Finds who is due from `next` on, on this street or else the next.
    #[inline(always)]
    fn advance(&mut self, next: usize) {
        match self.waiting.first_from(next) {
            Some(player) => self.turn = Some(self.turn_of(player)),
            None => self.end_street(),
        }
    }

    #[inline(never)]
    fn end_street(&mut self) {
        self.turn = None;
        let Some(next) = self.state.street.next().filter(|_| self.live.has_several()) else { return };
        // With nobody to bet against, the board is just run out.
        let street = if self.able.has_several() { next } else { Street::River };
        self.round.start_afresh(self.min_bets[usize::from(street >= Street::Turn)]);
        (self.state.street, self.state.bets, self.unposted) = (street, Default::default(), Chips::ZERO);
        (self.waiting, self.deep, self.raisers) = (self.able, self.able, self.able);
        (self.acted, self.aggressor) = (PlayerSet::default(), None);
        self.close_if_capped();
        if let Some(first) = self.able.first_from(0).filter(|_| self.able.has_several()) {
            self.turn = Some(self.turn_of(first));
        }
    }

    /// The only player with chips has no choice once all others have folded, or once they cover
    /// every bet as it was posted.
    #[inline(always)]
    fn excuse_lone_player(&mut self) {
        if !self.able.has_several() {
            let is_outbid = |player: usize| self.bets().iter().any(|&bet| bet > self.state.bets[player]);
            self.waiting = self.waiting.such_that(|player| self.live.has_several() && is_outbid(player));
        }
    }

    #[inline(always)]
    fn turn_of(&self, player: usize) -> Turn {
        let (bet, stack) = (self.state.bets[player], self.state.stacks[player]);
        let range = || self.round.raise_range(bet, stack, || self.state.pot + self.unposted);
        Turn {
            player: Position::from_index(player),
            to_call: (self.round.to_match - bet).min(stack),
            raise: self.raisers.contains(player).then(range),
        }
    }
}
