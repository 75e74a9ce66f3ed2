//! The betting of one hand: who is due, what they may do, and what follows.

use holdem_sdk::host::{Felt, MAX_PLAYERS, RaiseRange, Turn, new_move};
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
    felt: Felt,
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
    round: Round,
    aggressor: Option<Position>,
    raises: u32,
    turn: Option<Turn>,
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
        let mut hand = Self::before_posting(setup);
        hand.post(setup);
        hand
    }

    /// Half of [`Self::new`], for a caller who cannot afford to move a hand. [`Self::post`] must follow.
    #[inline(always)]
    pub fn before_posting(setup: &Setup) -> Self {
        let players = setup.players.len();
        assert!(players >= 2, "a hand takes two players");
        let everyone = PlayerSet::first(players);
        Self {
            structure: setup.structure,
            min_bets: setup.min_bets,
            allows_idle_raises: setup.allows_idle_raises,
            players,
            felt: Felt {
                street: Street::Preflop,
                pot: Chips::ZERO,
                stacks: Default::default(),
                bets: Default::default(),
                folded: Default::default(),
            },
            paid: Default::default(),
            unposted: setup.dead_blind,
            live: everyone,
            able: everyone,
            waiting: everyone,
            acted: PlayerSet::default(),
            deep: everyone,
            raisers: everyone,
            round: Round::open(setup.structure, setup.min_bets[0], Chips::ZERO),
            aggressor: None,
            raises: 0,
            turn: None,
        }
    }

    pub fn post(&mut self, setup: &Setup) {
        let mut opening = Chips::ZERO;
        for (player, entry) in setup.players.iter().enumerate() {
            assert!(entry.stack > Chips::ZERO, "a player without chips is dealt in");
            self.felt.stacks[player] = entry.stack;
            if entry.ante > Chips::ZERO {
                let ante = self.take(player, entry.ante);
                self.paid[player] = if setup.antes_are_dead { Chips::ZERO } else { ante };
            }
            if entry.blind > Chips::ZERO {
                self.bet(player, entry.blind);
                self.unposted += entry.blind - self.felt.bets[player];
                opening = opening.max(entry.blind);
            }
            if entry.dead_ante > Chips::ZERO {
                self.take(player, entry.dead_ante);
            }
        }
        self.round = Round::open(setup.structure, setup.min_bets[0], opening);
        self.face_new_bet();
        self.advance(setup.opener.index());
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
        let (street, position, to_call) = (self.felt.street, turn.player, turn.to_call);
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
        self.waiting.remove(player);
        self.advance(player + 1);
        Ok(played)
    }

    #[inline]
    pub fn felt(&self) -> &Felt {
        &self.felt
    }

    /// The street being bet. Once the betting is over, the last street that is dealt.
    pub fn street(&self) -> Street {
        self.felt.street
    }

    /// Every chip paid so far, even a bet that will go back uncalled.
    pub fn pot(&self) -> Chips {
        self.felt.pot
    }

    pub fn stacks(&self) -> &[Chips] {
        &self.felt.stacks[..self.players]
    }

    pub fn bets(&self) -> &[Chips] {
        &self.felt.bets[..self.players]
    }

    pub fn folded(&self) -> &[bool] {
        &self.felt.folded[..self.players]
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
        let taken = chips.min(self.felt.stacks[player]);
        self.felt.stacks[player] -= taken;
        self.felt.pot += taken;
        if self.felt.stacks[player] == Chips::ZERO {
            self.able.remove(player);
        }
        taken
    }

    #[inline]
    fn bet(&mut self, player: usize, chips: Chips) {
        let taken = self.take(player, chips);
        self.felt.bets[player] += taken;
        self.paid[player] += taken;
    }

    #[inline]
    fn fold(&mut self, player: usize) {
        self.felt.folded[player] = true;
        self.live.remove(player);
        self.able.remove(player);
        self.deep.remove(player);
        self.close_if_idle();
    }

    #[inline(never)]
    fn raise(&mut self, player: Position, total: Chips) {
        self.bet(player.index(), total - self.felt.bets[player.index()]);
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
        let Felt { bets, stacks, .. } = &self.felt;
        self.waiting = self.able;
        self.deep = self.able.such_that(|player| bets[player] + stacks[player] > self.round.to_match);
        self.raisers =
            self.deep.without(self.acted.such_that(|player| !self.round.is_reopened(bets[player])));
        self.close_if_capped();
        self.close_if_idle();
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

    /// Finds who is due from `next` on, opening streets until someone is or the betting is over.
    #[inline(always)]
    fn advance(&mut self, next: usize) {
        match self.waiting.first_from(next) {
            Some(player) if self.has_a_choice(player) => self.turn = Some(self.turn_of(player)),
            _ => self.end_street(),
        }
    }

    #[inline(never)]
    fn end_street(&mut self) {
        let Some(street) = self.felt.street.next().filter(|_| self.live.has_several()) else {
            self.turn = None;
            return;
        };
        self.round =
            Round::open(self.structure, self.min_bets[usize::from(street >= Street::Turn)], Chips::ZERO);
        (self.felt.street, self.felt.bets, self.unposted) = (street, Default::default(), Chips::ZERO);
        (self.waiting, self.deep, self.raisers) = (self.able, self.able, self.able);
        (self.acted, self.aggressor) = (PlayerSet::default(), None);
        self.close_if_capped();
        self.close_if_idle();
        self.advance(0);
    }

    /// The only player with chips has no choice once all others have folded, or once they cover
    /// every bet as it was posted.
    #[inline(always)]
    fn has_a_choice(&self, player: usize) -> bool {
        self.able.has_several() || self.faces_a_bet(player)
    }

    #[inline(never)]
    fn faces_a_bet(&self, player: usize) -> bool {
        self.live.has_several() && self.bets().iter().any(|&bet| bet > self.felt.bets[player])
    }

    #[inline(always)]
    fn turn_of(&self, player: usize) -> Turn {
        let (bet, stack) = (self.felt.bets[player], self.felt.stacks[player]);
        let range = || self.round.raise_range(bet, stack, || self.felt.pot + self.unposted);
        Turn {
            player: Position::from_index(player),
            to_call: (self.round.to_match - bet).min(stack),
            raise: self.raisers.contains(player).then(range),
        }
    }
}
