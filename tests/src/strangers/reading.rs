//! Rough readings of the cards and the betting, which the strangers share.

use holdem_sdk::{
    Action, CardSet, Category, Chips, Move, Position, Rank, Street, Strength, Suit, View, strength,
};

/// Two hole cards, as a starting-hand chart sees them.
#[derive(Clone, Copy)]
pub struct Starter {
    pub high: Rank,
    pub low: Rank,
    pub suited: bool,
}

/// What the hole cards add to the board, from the least up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Made {
    Nothing,
    WeakPair,
    /// Top pair or an overpair.
    TopPair,
    /// Two pair with both hole cards, or better.
    Monster,
}

impl Starter {
    pub fn of(view: &View<'_>) -> Self {
        let [first, second] = view.hole();
        Self {
            high: first.rank().max(second.rank()),
            low: first.rank().min(second.rank()),
            suited: first.suit() == second.suit(),
        }
    }

    pub fn is_pair(self) -> bool {
        self.high == self.low
    }

    /// How many ranks lie between the two cards.
    pub fn gap(self) -> u8 {
        (self.high.value() - self.low.value()).saturating_sub(1)
    }
}

impl Made {
    pub fn of(view: &View<'_>) -> Self {
        let category = category(view);
        if category <= strength(view.board()).category() {
            return Self::Nothing;
        }
        let starter = Starter::of(view);
        let board_ranks = view.board().iter().map(|card| card.rank());
        let on_board = |rank| board_ranks.clone().any(|other| other == rank);
        if category > Category::TwoPair || (on_board(starter.high) && on_board(starter.low)) {
            return Self::Monster;
        }
        let paired_rank = if on_board(starter.high) { starter.high } else { starter.low };
        if Some(paired_rank) >= board_ranks.max() { Self::TopPair } else { Self::WeakPair }
    }
}

/// The kind of hand held, even if all of it is on the board.
pub fn category(view: &View<'_>) -> Category {
    Strength::of(known_cards(view)).category()
}

/// The cards that would complete a straight or a flush, counted as at the table: 4 a rank, 9 a suit.
pub fn outs(view: &View<'_>) -> u32 {
    if !matches!(view.street(), Street::Flop | Street::Turn) || category(view) >= Category::Straight {
        return 0;
    }
    let known = known_cards(view);
    let has_flush_draw = view.hole().iter().any(|card| known.ranks_in(card.suit()).count_ones() == 4);
    let straight_ranks =
        (straight_fillers(known) & !straight_fillers(view.board().iter().collect())).count_ones();
    // One card of each rank is already among the nine.
    if has_flush_draw { 9 + 3 * straight_ranks } else { 4 * straight_ranks }
}

/// The share of the pot that a call must win to break even.
pub fn pot_odds(view: &View<'_>) -> f64 {
    view.to_call().as_f64() / (view.pot() + view.to_call()).as_f64()
}

pub fn can_check(view: &View<'_>) -> bool {
    view.to_call() == Chips::ZERO
}

/// How many bets and raises this street has seen, blinds apart.
pub fn street_raises(view: &View<'_>) -> usize {
    view.moves().iter().filter(|played| played.street() == view.street() && is_raise(played)).count()
}

/// Who bet or raised last, on any street.
pub fn last_raiser(view: &View<'_>) -> Option<Position> {
    view.moves().iter().rfind(|played| is_raise(played)).map(Move::player)
}

/// The legal bet or raise nearest to `percent` of the pot after a call.
pub fn raise_by_pot_percent(view: &View<'_>, percent: u64) -> Action {
    let matched = view.player(view.you()).bet() + view.to_call();
    view.raise_or_call(matched + (view.pot() + view.to_call()) * percent / 100)
}

pub fn call_if(view: &View<'_>, worth_it: bool) -> Action {
    if worth_it && !can_check(view) { Action::Call } else { view.check_or_fold() }
}

fn is_raise(played: &Move) -> bool {
    matches!(played.action(), Action::RaiseTo(_))
}

fn known_cards(view: &View<'_>) -> CardSet {
    view.hole().iter().chain(view.board()).collect()
}

/// The ranks that would each make a straight with `cards`, one bit a rank.
fn straight_fillers(cards: CardSet) -> u16 {
    const WHEEL: u16 = 0b1_0000_0000_1111;
    let held = Suit::ALL.into_iter().fold(0, |held, suit| held | cards.ranks_in(suit));
    let straights = (0..=Rank::Ten as u16).map(|lowest| 0b1_1111 << lowest).chain([WHEEL]);
    straights
        .map(|straight| straight & !held)
        .filter(|missing| missing.count_ones() == 1)
        .fold(0, |fillers, missing| fillers | missing)
}
