//! The strongest house bot. It knows nothing of any other bot, and learns each opponent as it plays.
//!
//! 1. [`opponent_holdings`] grades every hand that an opponent could hold, and finds our equity against it.
//! 2. [`profile`] forecasts what the opponent does with each grade. It starts from ordinary play, in
//!    [`spot`], and learns from every move and showdown, in [`action_beliefs`].
//! 3. [`range`] uses those forecasts backwards: from what was done, to what is held.
//! 4. [`search`] uses them forwards, to value each of our actions. [`valuation`] adds the streets to come,
//!    and [`tournament_pressure`] the cost of going out.
//!
//! It has no charts. Its ranges by position and stack are what those values come to.

mod action_beliefs;
mod betting_state;
mod draws;
mod heads_up_lookahead;
mod opponent;
mod opponent_holdings;
mod profile;
mod range;
mod ranking;
mod search;
mod spot;
mod strength_grades;
mod tournament_pressure;
mod tuning;
mod valuation;

use std::collections::BTreeMap;

use holdem_sdk::{
    Action, Betting, Bot, Card, Context, Format, GameStart, HandEnd, Outcome, Rng, Street, View,
};

use crate::preflop::HOLES;
use betting_state::{BettingState, Choice, Decision, Stakes};
use opponent::Opponent;
use opponent_holdings::CardAnalysis;
use profile::Profile;
use range::Range;
use search::Search;
use tournament_pressure::TournamentPressure;
pub use tuning::Tuning;
use valuation::HandValuation;

/// At 14 KB each, this many fit well within a Wasm bot's memory, however large the field.
const MOST_PROFILES: usize = 500;
/// In big blinds: the stack at which staying alive has half its worth.
const TIME_TO_WAIT: f32 = 25.0;

/// The bot.
pub struct Shark {
    tuning: Tuning,
    betting: Betting,
    is_tournament: bool,
    prizes: TournamentPressure,
    /// By player id.
    profiles: BTreeMap<u32, Box<Profile>>,
    /// As of the last decision. The end of a hand does not give the blinds.
    stakes: Option<Stakes>,
    /// Those of the hand in play, once we have had to decide in it.
    cards: Option<CardAnalysis>,
}

impl Shark {
    /// A shark that knows nobody yet.
    pub fn new(tuning: Tuning) -> Self {
        let (betting, prizes) = (Betting::NoLimit, TournamentPressure::default());
        Self {
            tuning,
            betting,
            is_tournament: false,
            prizes,
            profiles: BTreeMap::new(),
            stakes: None,
            cards: None,
        }
    }

    /// The opponents who are still in, in the order in which they act after us.
    fn opponents(
        &self,
        view: &View<'_>,
        cards: &CardAnalysis,
        decisions: &[Decision],
        rng: &mut Rng,
    ) -> Vec<Opponent<'_>> {
        let (unread, equities) = (Range::unread(cards), cards.equities(view.street(), rng));
        // Before the flop, a grade holds the same hands for everyone.
        let common_equity = (view.street() == Street::Preflop).then(|| unread.mean_by_grade(equities));
        let opponents = view.opponents().map(|opponent| {
            let (seat, profile, mut range) =
                (opponent.position().index(), &*self.profiles[&opponent.id()], unread.clone());
            for decision in decisions.iter().filter(|decision| decision.seat == seat) {
                range.follow(decision, profile, None);
            }
            range.move_on_to(view.street());
            let equity = common_equity.unwrap_or_else(|| range.mean_by_grade(equities));
            Opponent::new(seat, profile, range.by_grade(), equity)
        });
        let mut opponents: Vec<_> = opponents.collect();
        opponents.sort_by_key(|opponent| opponent.seat < view.you().index());
        opponents
    }

    /// Better chances will come in a tournament, if the stack is deep enough to wait for them.
    fn worth_of_surviving(&self, view: &View<'_>) -> f32 {
        let blinds = (view.player(view.you()).stack().as_f64() / view.big_blind().as_f64()) as f32;
        if self.is_tournament {
            self.tuning.tournament_caution * blinds / (blinds + TIME_TO_WAIT)
        } else {
            0.0
        }
    }

    fn meet(&mut self, ids: impl Iterator<Item = u32>) {
        if self.profiles.len() > MOST_PROFILES {
            self.profiles.clear();
        }
        ids.for_each(|id| _ = self.profiles.entry(id).or_default());
    }
}

impl Bot for Shark {
    fn game_start(&mut self, game: &GameStart<'_>, _context: &mut Context) {
        (self.betting, self.is_tournament) = (game.betting(), game.format() == Format::Tournament);
        self.prizes = TournamentPressure::of(game);
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        self.meet(view.opponents().map(|opponent| opponent.id()));
        let stakes = *self.stakes.insert(Stakes::of(view, self.betting));
        let (table, decisions) = BettingState::now(view, stakes);
        let stacks: Vec<f64> = table.seats.iter().map(|seat| (seat.stack + seat.paid).as_f64()).collect();
        let pressure = self.prizes.pressure(view, &stacks) + self.worth_of_surviving(view);

        let mut cards = self.cards.take().unwrap_or_else(|| CardAnalysis::new(view.hole()));
        cards.see(view.board());
        let opponents = self.opponents(view, &cards, &decisions, context.rng());
        let valuation =
            HandValuation { seat: view.you().index(), tuning: &self.tuning, potential: cards.potential() };
        let spot = table.spot(view.you().index());
        let pot_raise = spot.pot + 2.0 * spot.to_call;
        let action = Search { table: &table, opponents: &opponents, valuation, pressure, pot_raise }
            .best(view, context.rng());
        self.cards = Some(cards);
        action
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, _context: &mut Context) {
        let mut cards = self.cards.take().unwrap_or_else(|| CardAnalysis::new(hand.hole()));
        cards.see(hand.board());
        let Some(stakes) = self.stakes else { return };
        let (decisions, unread) = (BettingState::review(hand, stakes), Range::unread(&cards));
        let opponents = || hand.players().filter(|player| player.position() != hand.you());
        self.meet(opponents().map(|opponent| opponent.id()));

        for opponent in opponents() {
            let own = || decisions.iter().filter(|decision| decision.seat == opponent.position().index());
            let Some(profile) = self.profiles.get_mut(&opponent.id()) else { continue };
            let revealed = revealed_holes(hand, opponent, &cards);
            let mut range =
                revealed.as_ref().map_or_else(|| unread.clone(), |holes| Range::new(&cards, holes));
            let mut observations = Vec::new();
            own().for_each(|decision| range.follow(decision, profile, Some(&mut observations)));
            observations.into_iter().for_each(|seen| profile.learn(seen.question, seen.yes, seen.range));
            for decision in own() {
                if let Choice::Raise(pots) = decision.choice {
                    profile.learn_size(decision.spot.street, pots);
                }
            }
        }
    }
}

/// The holes that a showdown leaves possible: the one shown, or for a player who mucked, those that lose.
fn revealed_holes(hand: &HandEnd<'_>, player: Outcome, cards: &CardAnalysis) -> Option<Vec<u16>> {
    if let Some(shown) = player.shown() {
        return Some(
            vec![HOLES.iter().position(|hole| hole.iter().all(|card| shown.contains(card)))? as u16],
        );
    }
    let has_folded = hand
        .moves()
        .iter()
        .any(|played| played.player() == player.position() && played.action() == Action::Fold);
    let strength = |hole: &[Card; 2]| holdem_sdk::strength(&[hole, hand.board()].concat());
    let winner =
        hand.players().filter_map(|other| other.shown()).max_by_key(strength).filter(|_| !has_folded)?;
    Some(cards.losing_to(winner)).filter(|holes| !holes.is_empty())
}
