//! The betting of one hand: who is due, what they may do, and what follows.

use std::fmt;

use holdem_sdk::host::{MAX_PLAYERS, RaiseRange, new_move};
use holdem_sdk::{Action, Chips, Move, Position, Street};

use super::betting::Round;
use super::player_set::PlayerSet;
use super::{Setup, Structure};

/// Raising closes for good after this many raises in one hand. Without it, two bots with deep
/// enough stacks could raise each other by the minimum for years.
const MAX_RAISES: u32 = 10_000;

/// A hand in play. It holds nothing on the heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hand {
    structure: Structure,
    min_bets: [Chips; 2],
    allows_idle_raises: bool,
    players: usize,
    stacks: [Chips; MAX_PLAYERS],
    bets: [Chips; MAX_PLAYERS],
    folded: [bool; MAX_PLAYERS],
    /// What each player has paid in all, dead antes apart.
    paid: [Chips; MAX_PLAYERS],
    pot: Chips,
    /// How far the blinds fall short of their nominal size. Zero after the flop.
    unposted: Chips,
    live: PlayerSet,
    /// The live players who have chips.
    able: PlayerSet,
    /// The able players who have yet to answer the current bet.
    waiting: PlayerSet,
    street: Street,
    round: Round,
    aggressor: Option<Position>,
    raises: u32,
    turn: Option<Turn>,
}

/// Who is due, and what they may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub player: Position,
    /// Capped by the player's stack.
    pub to_call: Chips,
    pub raise: Option<RaiseRange>,
}

/// An action that the hand refused, which changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{action} is not legal; legal: {turn}")]
    Illegal { action: Action, turn: Turn },
    #[error("the betting is over")]
    BettingOver,
}

impl Hand {
    /// Posts the forced bets. If that leaves nobody with a choice, the betting is already over.
    #[inline]
    pub fn new(setup: &Setup) -> Self {
        let players = setup.players.len();
        assert!(players >= 2, "a hand takes two players");
        let opening = setup.players.iter().map(|entry| entry.blind).max().unwrap_or_default();
        let everyone = PlayerSet::first(players);
        let mut hand = Self {
            structure: setup.structure,
            min_bets: setup.min_bets,
            allows_idle_raises: setup.allows_idle_raises,
            players,
            stacks: Default::default(),
            bets: Default::default(),
            folded: Default::default(),
            paid: Default::default(),
            pot: Chips::ZERO,
            unposted: setup.dead_blind,
            live: everyone,
            able: everyone,
            waiting: everyone,
            street: Street::Preflop,
            round: Round::open(setup.structure, setup.min_bets[0], opening),
            aggressor: None,
            raises: 0,
            turn: None,
        };
        for (player, entry) in setup.players.iter().enumerate() {
            assert!(entry.stack > Chips::ZERO, "a player without chips is dealt in");
            hand.stacks[player] = entry.stack;
            let ante = hand.take(player, entry.ante);
            hand.paid[player] = if setup.antes_are_dead { Chips::ZERO } else { ante };
            hand.bet(player, entry.blind);
            hand.unposted += entry.blind - hand.bets[player];
            hand.take(player, entry.dead_ante);
        }
        hand.waiting = hand.able;
        hand.advance(setup.opener.index());
        hand
    }

    /// The next decision, or `None` once the betting is over.
    #[inline]
    pub fn turn(&self) -> Option<&Turn> {
        self.turn.as_ref()
    }

    /// Plays `action` for the player who is due, and returns it as played.
    #[inline(always)]
    pub fn act(&mut self, action: Action) -> Result<Move, Refusal> {
        let turn = self.turn.as_ref().ok_or(Refusal::BettingOver)?;
        let (street, position, to_call) = (self.street, turn.player, turn.to_call);
        let (player, played) = (position.index(), |action| new_move(street, position, action));
        let played = match (action, &turn.raise) {
            (Action::Check | Action::Call, _) | (Action::AllIn, None) if to_call == Chips::ZERO => {
                played(Action::Check)
            }
            (Action::Call, _) | (Action::AllIn, None) => {
                self.bet(player, to_call);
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
            _ => return Err(Refusal::Illegal { action, turn: *turn }),
        };
        self.round.note_action_by(player);
        self.waiting.remove(player);
        self.advance(player + 1);
        Ok(played)
    }

    /// The street being bet. Once the betting is over, the last street that is dealt.
    pub fn street(&self) -> Street {
        self.street
    }

    /// Every chip paid so far, even a bet that will go back uncalled.
    pub fn pot(&self) -> Chips {
        self.pot
    }

    pub fn stacks(&self) -> &[Chips] {
        &self.stacks[..self.players]
    }

    pub fn bets(&self) -> &[Chips] {
        &self.bets[..self.players]
    }

    pub fn folded(&self) -> &[bool] {
        &self.folded[..self.players]
    }

    pub(super) fn paid(&self) -> &[Chips] {
        &self.paid[..self.players]
    }

    /// The indexes of the players who have not folded.
    pub fn live(&self) -> impl ExactSizeIterator<Item = usize> + Clone + use<> {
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
        let taken = chips.min(self.stacks[player]);
        self.stacks[player] -= taken;
        self.pot += taken;
        if self.stacks[player] == Chips::ZERO {
            self.able.remove(player);
        }
        taken
    }

    #[inline]
    fn bet(&mut self, player: usize, chips: Chips) {
        let taken = self.take(player, chips);
        self.bets[player] += taken;
        self.paid[player] += taken;
    }

    fn fold(&mut self, player: usize) {
        self.folded[player] = true;
        self.live.remove(player);
        self.able.remove(player);
    }

    fn raise(&mut self, player: Position, total: Chips) {
        self.bet(player.index(), total - self.bets[player.index()]);
        self.round.raise_to(total);
        self.waiting = self.able;
        self.aggressor = Some(player);
        self.raises += 1;
    }

    /// Finds who is due from `next` on, opening streets until someone is or the betting is over.
    #[inline]
    fn advance(&mut self, mut next: usize) {
        self.turn = None;
        while self.live.has_several() {
            if let Some(player) = self.waiting.first_from(next).filter(|&player| self.has_a_choice(player)) {
                self.turn = Some(self.turn_of(player));
                return;
            }
            let Some(street) = self.street.next() else { return };
            self.street = street;
            self.round =
                Round::open(self.structure, self.min_bets[usize::from(street >= Street::Turn)], Chips::ZERO);
            self.bets = Default::default();
            self.unposted = Chips::ZERO;
            self.waiting = self.able;
            self.aggressor = None;
            next = 0;
        }
    }

    /// The only player with chips has no choice once they cover every bet as it was posted.
    #[inline]
    fn has_a_choice(&self, player: usize) -> bool {
        self.able.has_several() || self.bets().iter().any(|&bet| bet > self.bets[player])
    }

    #[inline]
    fn turn_of(&self, player: usize) -> Turn {
        let (bet, stack, to_match) = (self.bets[player], self.stacks[player], self.round.to_match);
        let could_call_more =
            |rival: usize| rival != player && self.bets[rival] + self.stacks[rival] > to_match;
        let may_raise =
            self.raises < MAX_RAISES && (self.live().any(could_call_more) || self.allows_idle_raises);
        let range = || self.round.raise_range(player, bet, stack, self.pot + self.unposted);
        Turn {
            player: Position::from_index(player),
            to_call: (to_match - bet).min(stack),
            raise: may_raise.then(range).flatten(),
        }
    }
}

impl Turn {
    /// What is played for a bot that gave no legal action.
    pub fn check_or_fold(&self) -> Action {
        if self.to_call == Chips::ZERO { Action::Check } else { Action::Fold }
    }
}

/// The legal actions, in words.
impl fmt::Display for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_call {
            Chips::ZERO => formatter.write_str("fold, check")?,
            to_call => write!(formatter, "fold, call {to_call}")?,
        }
        match self.raise {
            Some(RaiseRange { min, max }) if min == max => write!(formatter, ", raise to {min}"),
            Some(RaiseRange { min, max }) => write!(formatter, ", raise to {min}..{max}"),
            None => Ok(()),
        }
    }
}
