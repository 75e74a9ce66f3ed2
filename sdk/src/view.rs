//! What a bot is shown: at the start of a game, when it is due, and after each hand.

use std::ops::RangeInclusive;

use crate::host::{GameStartData, HandEndData, ViewData};
use crate::{Action, Betting, Card, Chips, Format, HandId, Move, Params, Position, Street};

/// The game that is about to start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameStart<'a>(pub(crate) GameStartData<'a>);

/// All that the player who is due may know about the hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View<'a>(pub(crate) ViewData<'a>);

/// One player in a [`View`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    position: Position,
    id: u32,
    stack: Chips,
    bet: Chips,
    folded: bool,
}

/// How a hand ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandEnd<'a>(pub(crate) HandEndData<'a>);

/// One player in a [`HandEnd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    position: Position,
    id: u32,
    stack: Chips,
    net: i64,
    shown: Option<[Card; 2]>,
}

impl<'a> GameStart<'a> {
    /// Tournament or cash.
    pub fn format(&self) -> Format {
        self.0.format
    }

    /// The betting structure of every hand.
    pub fn betting(&self) -> Betting {
        self.0.betting
    }

    /// Your [`Player::id`] in this game.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// How many players start the game: the whole field in a tournament, your table in cash.
    pub fn entrants(&self) -> usize {
        self.0.entrants
    }

    /// Prize points by place, first place first. Empty in cash.
    pub fn payouts(&self) -> &'a [f64] {
        self.0.payouts
    }

    /// The seed of your randomness, below 2^53.
    pub fn seed(&self) -> u64 {
        self.0.seed
    }

    /// The parameters that this entrant was given, as in `game.params().number("bluff").unwrap_or(0.1)`.
    pub fn params(&self) -> Params<'a> {
        Params(self.0.params)
    }
}

impl<'a> View<'a> {
    /// The hand's id in the run's files.
    pub fn hand(&self) -> HandId {
        self.0.opening.hand
    }

    /// The street being bet.
    pub fn street(&self) -> Street {
        self.0.state.street
    }

    /// Your position.
    pub fn you(&self) -> Position {
        self.0.turn.player
    }

    /// Your two cards.
    pub fn hole(&self) -> [Card; 2] {
        self.0.hole
    }

    /// The board so far.
    pub fn board(&self) -> &'a [Card] {
        self.0.board
    }

    /// All chips paid so far, this street's bets included.
    pub fn pot(&self) -> Chips {
        self.0.state.pot
    }

    /// What calling costs now, capped by your stack.
    pub fn to_call(&self) -> Chips {
        self.0.turn.to_call
    }

    /// The totals that you may bet or raise to on this street, unless raising is closed.
    pub fn raise_range(&self) -> Option<RangeInclusive<Chips>> {
        self.0.turn.raise.map(|range| range.min..=range.max)
    }

    /// The nominal small blind.
    pub fn small_blind(&self) -> Chips {
        self.0.opening.level.small_blind
    }

    /// The nominal big blind.
    pub fn big_blind(&self) -> Chips {
        self.0.opening.level.big_blind
    }

    /// The ante that every player pays.
    pub fn ante(&self) -> Chips {
        self.0.opening.level.ante
    }

    /// The ante that the big blind pays for the table.
    pub fn big_blind_ante(&self) -> Chips {
        self.0.opening.level.big_blind_ante
    }

    /// Whether nobody posted the small blind, which makes player 1 the big blind.
    pub fn dead_small_blind(&self) -> bool {
        self.0.opening.dead_small_blind
    }

    /// How many players had chips when this round began, at all of a tournament's tables.
    pub fn remaining(&self) -> usize {
        self.0.opening.remaining
    }

    /// Everyone dealt in, in player order. The last has the button.
    pub fn players(&self) -> impl ExactSizeIterator<Item = Player> + DoubleEndedIterator + Clone {
        (0..self.0.opening.ids.len()).map(|index| self.player(Position::from_index(index)))
    }

    /// One player, such as `view.player(view.you())`.
    ///
    /// # Panics
    /// If the hand has no such position.
    #[inline]
    pub fn player(&self, position: Position) -> Player {
        let (data, index) = (&self.0, position.index());
        Player {
            position,
            id: data.opening.ids[index],
            stack: data.state.stacks[index],
            bet: data.state.bets[index],
            folded: data.state.folded[index],
        }
    }

    /// The other players who have not folded.
    pub fn opponents(&self) -> impl Iterator<Item = Player> + Clone {
        self.players().filter(|player| !player.folded && player.position != self.you())
    }

    /// The hand's actions so far. Blinds and antes are not actions.
    pub fn moves(&self) -> &'a [Move] {
        self.0.moves
    }

    /// A check if that is free, else a fold.
    #[inline]
    pub fn check_or_fold(&self) -> Action {
        self.0.turn.check_or_fold()
    }

    /// The legal raise nearest to `total`, or a call where raising is closed.
    pub fn raise_or_call(&self, total: Chips) -> Action {
        self.0.turn.raise.map_or(Action::Call, |range| Action::RaiseTo(total.clamp(range.min, range.max)))
    }
}

impl Player {
    /// The player's position in this hand.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The same for the whole game, and drawn anew for the next.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Chips not yet bet. Zero means all in.
    pub fn stack(&self) -> Chips {
        self.stack
    }

    /// Chips bet on this street, blinds included.
    pub fn bet(&self) -> Chips {
        self.bet
    }

    /// Whether the player has folded.
    pub fn folded(&self) -> bool {
        self.folded
    }
}

impl<'a> HandEnd<'a> {
    /// The hand's id in the run's files.
    pub fn hand(&self) -> HandId {
        *self.0.hand
    }

    /// Your position.
    pub fn you(&self) -> Position {
        self.0.you
    }

    /// Your two cards.
    pub fn hole(&self) -> [Card; 2] {
        self.0.hole
    }

    /// The board cards that were dealt.
    pub fn board(&self) -> &'a [Card] {
        self.0.board
    }

    /// All of the hand's actions.
    pub fn moves(&self) -> &'a [Move] {
        self.0.moves
    }

    /// Everyone dealt in, in player order.
    pub fn players(&self) -> impl ExactSizeIterator<Item = Outcome> + DoubleEndedIterator + Clone {
        (0..self.0.ids.len()).map(|index| self.player(Position::from_index(index)))
    }

    /// One player, such as `hand.player(hand.you())`.
    ///
    /// # Panics
    /// If the hand had no such position.
    pub fn player(&self, position: Position) -> Outcome {
        let (data, index) = (&self.0, position.index());
        Outcome {
            position,
            id: data.ids[index],
            stack: data.outcomes.stacks[index],
            net: data.outcomes.nets[index],
            shown: data.outcomes.shown[index],
        }
    }
}

impl Outcome {
    /// The player's position in this hand.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The player's [`Player::id`].
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The stack after the hand.
    pub fn stack(&self) -> Chips {
        self.stack
    }

    /// Chips won, or lost if negative.
    pub fn net(&self) -> i64 {
        self.net
    }

    /// The player's cards, if they were shown.
    pub fn shown(&self) -> Option<[Card; 2]> {
        self.shown
    }
}
