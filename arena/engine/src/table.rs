//! One hand that a caller steps: the betting, the cards, and what each player may see.

use holdem_sdk::host::{HandEndData, Level, Outcomes, PreDealInfo, Turn, ViewData};
use holdem_sdk::{Action, Card, Chips, HandEnd, HandId, Move, Position, Rng, Street, View};

use crate::config::{ConfigError, check_level, check_stacks, check_structure, require};
use crate::director::HandAssignment;
use crate::rules::{ActionError, Deal, Hand, PerPlayer, ReplayError, Showdown, Step, Structure};
use crate::training::{self, Observation};

/// Few hands have more moves than this.
const USUAL_MOVES: usize = 60;

/// One hand of Texas Hold'em, from the blinds to the payout. Clone it to try out a line of play.
///
/// Players are in the order in which they act after the flop, so the last has the button. With two
/// players, the first is the big blind.
#[derive(Clone, Debug)]
pub struct Table {
    opening: PreDealInfo,
    deal: Deal,
    hand: Hand,
    moves: Vec<Move>,
    /// These two are final once the betting is over.
    ending: Showdown,
    outcomes: Outcomes,
}

impl Table {
    /// Starts a hand, and posts the blinds and antes. `stacks` and `deal` are in player order.
    pub fn new(
        structure: Structure,
        level: Level,
        stacks: &[Chips],
        deal: Deal,
    ) -> Result<Self, ConfigError> {
        check_structure(structure)?;
        check_level(&level)?;
        check_stacks(stacks, stacks.len())?;
        require(stacks.len() >= 2, "a hand takes at least 2 players")?;
        require(stacks.len() == deal.holes().len(), "there must be one stack for each pair of hole cards")?;
        let mut table = Self { deal, ..Self::empty(structure) };
        table.opening.level = level;
        table.opening.remaining = stacks.len();
        table.opening.ids.extend(1..=stacks.len() as u32);
        table.post_blinds(stacks);
        Ok(table)
    }

    /// Who is due and what they may do, or `None` once the hand is over.
    #[inline]
    pub fn turn(&self) -> Option<&Turn> {
        self.hand.turn()
    }

    /// What the player who is due can see, or `None` once the hand is over. A bot's `act` takes it.
    #[inline]
    pub fn view(&self) -> Option<View<'_>> {
        self.hand.turn().map(|turn| self.view_at(turn))
    }

    /// Writes what any player knows, as [`training::observe`] does. One who is not due has nothing to call
    /// and may not raise.
    ///
    /// # Panics
    /// If the hand has no such position.
    pub fn observe(&self, player: Position, out: &mut Observation) {
        let waiting = Turn { player, to_call: Chips::ZERO, raise: None };
        let turn = self.turn().filter(|turn| turn.player == player).unwrap_or(&waiting);
        training::observe(&self.view_at(turn), out);
    }

    /// Plays `action` for the player who is due. Returns it as it was played: an all-in is a raise or a call.
    pub fn apply(&mut self, action: Action) -> Result<Move, ActionError> {
        self.try_apply(action).ok_or_else(|| self.hand.refusal_of(action))
    }

    /// How the hand ended, as one player sees it, or `None` while it goes on. A bot's `hand_end` takes it.
    ///
    /// # Panics
    /// If the hand has no such position.
    #[inline]
    pub fn hand_end(&self, you: Position) -> Option<HandEnd<'_>> {
        let end = HandEndData {
            hand: &self.opening.hand,
            you,
            hole: self.deal.holes()[you.index()],
            board: self.board(),
            moves: &self.moves,
            ids: &self.opening.ids,
            outcomes: &self.outcomes,
        };
        self.turn().is_none().then_some(end.into_view())
    }

    /// The chips that each player won or lost, in player order, or `None` while the hand goes on.
    pub fn nets(&self) -> Option<&[i64]> {
        self.turn().is_none().then(|| &self.outcomes.nets[..self.opening.ids.len()])
    }

    /// Deals again, at random, every card that the player who is due cannot see. A search does this to a
    /// clone, so that it learns nothing from the real cards. It does nothing once the hand is over.
    pub fn resample_hidden_cards(&mut self, rng: &mut Rng) {
        if let Some(turn) = self.hand.turn() {
            self.deal.resample(turn.player.index(), self.hand.street(), rng);
        }
    }

    /// Replaces all the cards, and keeps the betting so far. A hand that is over is paid out again.
    pub fn set_deal(&mut self, deal: Deal) -> Result<(), ConfigError> {
        require(deal.holes().len() >= 2, "a hand takes at least 2 players")?;
        require(deal.holes().len() == self.deal.holes().len(), "the deal is for another number of players")?;
        self.deal = deal;
        self.settle_if_over();
        Ok(())
    }

    /// The hand's id in its game. A table that was made by itself has `g1t1h1`.
    #[inline]
    pub fn hand_id(&self) -> HandId {
        self.opening.hand
    }

    /// The street that is being bet. Once the hand is over, it is the last street that was dealt.
    #[inline]
    pub fn street(&self) -> Street {
        self.hand.street()
    }

    /// The board cards that have been dealt so far.
    #[inline]
    pub fn board(&self) -> &[Card] {
        self.deal.board(self.street())
    }

    /// The actions so far. Blinds and antes are not actions.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// All the cards, including those that the players cannot see.
    #[inline]
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    #[inline]
    fn view_at<'a>(&'a self, turn: &'a Turn) -> View<'a> {
        let view = ViewData {
            opening: &self.opening,
            state: self.hand.state(),
            turn,
            hole: self.deal.holes()[turn.player.index()],
            board: self.board(),
            moves: &self.moves,
        };
        view.into_view()
    }

    /// Without a hand, for [`Self::start`] to fill.
    pub(crate) fn empty(structure: Structure) -> Self {
        let hand = HandId::new(1, 1, 1);
        Self {
            opening: PreDealInfo {
                hand,
                level: Level::default(),
                dead_small_blind: false,
                remaining: 0,
                ids: PerPlayer::new(),
            },
            deal: Deal::BLANK,
            hand: Hand::blank(structure),
            moves: Vec::with_capacity(USUAL_MOVES),
            ending: Showdown::default(),
            outcomes: Outcomes::default(),
        }
    }

    /// Becomes the assigned hand, in place, so that a hand allocates nothing.
    #[inline]
    pub(crate) fn start(&mut self, assignment: &HandAssignment, ids: impl Iterator<Item = u32>) {
        self.opening.hand = assignment.id;
        self.opening.level = assignment.level;
        self.opening.dead_small_blind = assignment.dead_small_blind;
        self.opening.remaining = assignment.remaining;
        self.opening.ids.clear();
        self.opening.ids.extend(ids);
        self.deal.redeal(assignment.deal_seed, assignment.stacks.len());
        self.hand = Hand::blank(self.hand.structure());
        self.moves.clear();
        self.post_blinds(&assignment.stacks);
    }

    #[inline]
    fn post_blinds(&mut self, stacks: &[Chips]) {
        self.hand.start(&self.opening.level, stacks, self.opening.dead_small_blind);
        // A player's stack minus their net is always the stack that they started with.
        self.outcomes = Outcomes::default();
        self.outcomes.stacks[..stacks.len()].copy_from_slice(stacks);
        self.settle_if_over();
    }

    #[inline(always)]
    fn settle_if_over(&mut self) {
        if self.hand.turn().is_none() {
            self.settle();
        }
    }

    #[inline(never)]
    fn settle(&mut self) {
        self.ending.settle(&self.hand, &self.deal);
        let Outcomes { stacks, nets, shown } = &mut self.outcomes;
        for ((stack, net), &after) in stacks.iter_mut().zip(nets).zip(&self.ending.stacks) {
            *net += after.0 as i64 - stack.0 as i64;
            *stack = after;
        }
        *shown = Default::default();
        for player in &self.ending.shown {
            shown[player.index()] = Some(self.deal.holes()[player.index()]);
        }
    }
}

/// For the arena's own crates.
#[doc(hidden)]
impl Table {
    /// [`Self::apply`] without the reason for a refusal, which is too large to keep in registers.
    #[inline(always)]
    pub fn try_apply(&mut self, action: Action) -> Option<Move> {
        let played = self.hand.try_act(action)?;
        self.moves.push(played);
        self.settle_if_over();
        Some(played)
    }

    /// Plays a whole hand's recorded actions, each of which must be just what the rules would have recorded.
    #[inline]
    pub fn replay(&mut self, moves: &[Move], visit: impl FnMut(Step)) -> Result<(), ReplayError> {
        self.hand.follow_all(moves, visit)?;
        self.moves.extend_from_slice(moves);
        self.settle();
        Ok(())
    }

    #[inline]
    pub fn opening(&self) -> &PreDealInfo {
        &self.opening
    }

    #[inline]
    pub fn betting(&self) -> &Hand {
        &self.hand
    }

    /// It means nothing until the hand is over.
    #[inline]
    pub fn ending(&self) -> &Showdown {
        &self.ending
    }
}
