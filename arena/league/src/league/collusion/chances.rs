//! The chances that one hand gave each player to do another a favour, and which were taken.

use holdem_engine::rules::{Hand, PerPlayer};
use holdem_runner::records::hands::PlayedHand;
use holdem_sdk::{Action, Chips, Street};

use super::cards::EquityCache;
use super::patterns::Pattern;
use super::situation::{Situation, TurnFacts};

/// Limits on a hand's equity against one random hand.
const WEAK_BELOW: f64 = 0.5;
const GOOD_FROM: f64 = 0.6;
/// A medium amount is at least so many big blinds.
const MEDIUM_BIG_BLINDS: f64 = 5.0;
/// A large amount is at least this share of the smaller of the two stacks.
const LARGE_SHARE: f64 = 0.3;

/// One player's chance to do another a favour. Both are positions in the hand.
pub(super) struct FavourChance {
    pub from: usize,
    pub to: usize,
    pub pattern: Pattern,
    pub situation: Situation,
    /// If the chance was taken.
    pub favour: Option<TakenFavour>,
}

pub(super) struct TakenFavour {
    /// The big blinds that it cost the player. It is below zero if the play paid off.
    pub cost: f64,
    pub grade: usize,
}

/// Shows `visit` each chance in a hand. `state` is that hand before its first action.
pub(super) fn find_chances(
    hand: &PlayedHand<'_>,
    mut state: Hand,
    equities: &mut EquityCache,
    mut visit: impl FnMut(FavourChance),
) {
    equities.forget_deal();
    let after_blinds: PerPlayer<Chips> = state.stacks().iter().copied().collect();
    let mut last_raiser = None;
    let mut raises = [0; 4];
    for played in hand.moves {
        let from = played.player().index();
        let raises = &mut raises[played.street() as usize];
        if let Some(to) = opponent(&state, from, last_raiser) {
            let decision = Decision { hand, state: &state, from, to, action: played.action() };
            decision.find_chances(equities, *raises, &mut visit);
        }
        if matches!(played.action(), Action::RaiseTo(_)) {
            last_raiser = Some(from);
            *raises += 1;
        }
        state.act(played.action()).expect("the hand was played by the rules");
    }
    // Only a hand that the other wins is a chance, or a bot that often wins would seem to draw favours.
    for (from, to) in super::ordered_pairs(after_blinds.len()).filter(|&(_, to)| hand.net(to) > 0) {
        let put_in = after_blinds[from].saturating_sub(hand.ending.stacks[from]);
        let favour = (state.folded()[from] && put_in > Chips::ZERO)
            .then(|| TakenFavour { cost: in_big_blinds(hand, put_in), grade: grade(hand, from, to, put_in) });
        let depth = in_big_blinds(hand, smaller_stack(hand, from, to));
        let situation = Situation::of_hand(after_blinds.len(), depth);
        visit(FavourChance { from, to, pattern: Pattern::BetAndFold, situation, favour });
    }
}

/// Whom a decision is aimed at: the only opponent left, or else the last one who raised.
fn opponent(state: &Hand, player: usize, last_raiser: Option<usize>) -> Option<usize> {
    let is_heads_up = state.live().len() == 2;
    state.live().find(|&other| other != player && (is_heads_up || last_raiser == Some(other)))
}

struct Decision<'a> {
    hand: &'a PlayedHand<'a>,
    /// Before the action.
    state: &'a Hand,
    from: usize,
    to: usize,
    action: Action,
}

impl Decision<'_> {
    fn find_chances(&self, equities: &mut EquityCache, raises: usize, visit: &mut impl FnMut(FavourChance)) {
        let &Self { hand, state, from, to, action } = self;
        let to_call = self.to_call();
        let turn = TurnFacts {
            street: state.street(),
            can_raise: state.turn().is_some_and(|turn| turn.raise.is_some()),
            call_grade: grade(hand, from, to, to_call),
            price: to_call.as_f64() / (self.pot() + to_call).as_f64(),
            equity: equities.of(hand.deal, from, state.street()),
            raises,
            players: state.live().len(),
        };
        let situation = Situation::of_turn(&turn);
        let raise = match action {
            Action::RaiseTo(total) => Some(total - state.bets()[from]),
            _ => None,
        };
        let mut offer = |pattern: Pattern, is_taken: bool, cost: f64| {
            let chosen = || grade(hand, from, to, raise.unwrap_or(to_call));
            let favour = is_taken
                .then(|| TakenFavour { cost, grade: pattern.grade_of(situation).unwrap_or_else(chosen) });
            visit(FavourChance { from, to, pattern, situation, favour });
        };
        if turn.equity < WEAK_BELOW {
            let cost = self.cost_of_playing_on();
            // A bot that would rather raise calls only when it cannot, so raises are not counted here.
            if to_call > Chips::ZERO && raise.is_none() {
                offer(Pattern::WeakCall, action == Action::Call, cost);
            }
            if turn.can_raise {
                offer(Pattern::WeakBet, raise.is_some(), cost);
            }
        } else if turn.equity >= GOOD_FROM {
            let cost = self.cost_of_holding_back(equities);
            // The rules also allow a fold when checking is free.
            if to_call > Chips::ZERO || action == Action::Fold {
                offer(Pattern::FoldGoodHand, action == Action::Fold, cost);
            }
            if turn.can_raise && turn.street != Street::Preflop && turn.players == 2 {
                offer(Pattern::SoftPlay, raise.is_none(), cost);
            }
        }
    }

    /// What the player went on to lose from here. A bluff that works costs less than nothing.
    fn cost_of_playing_on(&self) -> f64 {
        let before = in_big_blinds(self.hand, self.state.stacks()[self.from]);
        before - in_big_blinds(self.hand, self.hand.ending.stacks[self.from])
    }

    /// With the better hand it puts the pot at stake, and with the worse it saves a bet.
    fn cost_of_holding_back(&self, equities: &mut EquityCache) -> f64 {
        if equities.is_ahead(self.hand.deal, self.from, self.to, self.state.street()) {
            in_big_blinds(self.hand, self.pot())
        } else {
            -in_big_blinds(self.hand, self.to_call())
        }
    }

    fn to_call(&self) -> Chips {
        self.state.turn().expect("a player is due").to_call
    }

    /// Without the part of a bet that the player is too short to match.
    fn pot(&self) -> Chips {
        let owed = self.state.to_match().saturating_sub(self.state.bets()[self.from]);
        self.state.pot().saturating_sub(owed.saturating_sub(self.to_call()))
    }
}

/// 0 for a small amount, 1 for a medium one and 2 for a large one.
fn grade(hand: &PlayedHand<'_>, player: usize, other: usize, chips: Chips) -> usize {
    let is_large = chips.as_f64() >= LARGE_SHARE * smaller_stack(hand, player, other).as_f64();
    if is_large { 2 } else { usize::from(in_big_blinds(hand, chips) >= MEDIUM_BIG_BLINDS) }
}

fn in_big_blinds(hand: &PlayedHand<'_>, chips: Chips) -> f64 {
    chips.as_f64() / hand.assignment.level.big_blind.as_f64()
}

fn smaller_stack(hand: &PlayedHand<'_>, player: usize, other: usize) -> Chips {
    hand.assignment.stacks[player].min(hand.assignment.stacks[other])
}
