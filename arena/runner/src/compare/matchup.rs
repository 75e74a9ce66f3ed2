//! Making the event that compares two bots.

use holdem_engine::stats::ConfidenceSequence;
use holdem_engine::{GameRules, MAX_COUNT};
use holdem_sdk::Format;

use super::aivat;
use super::game_settings::games_within;
use super::request::{CompareSettings, Requirement};
use crate::error::{Error, Result};
use crate::event::{BotSpec, Event};
use crate::players::{Loader, Player, Registry};

const DEFAULT_MARGIN: f64 = 5.0;
const TUNED_FOR_HANDS: f64 = 100_000.0;
/// For tournaments, and the least for cash. Tuned for fewer, the interval misses skewed results too often.
const TUNED_FOR_GAMES: f64 = 500.0;
/// What a bot loses heads-up by folding every hand of a game, in bb/100.
const FOLDED_GAME_LOSS: f64 = 75.0;

#[derive(Clone, Copy, Debug)]
pub struct StopRule {
    pub sequence: ConfidenceSequence,
    /// A difference within this is taken as none.
    pub margin: f64,
    /// False to play every hand, whatever is known by then.
    pub stops_early: bool,
    /// Whether a first bot that is behind plays on until it is known to be within the margin or not.
    pub settles_margin: bool,
    pub max_hands: u64,
}

/// How the two bots, who are the event's first entrants, are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairingMode {
    /// They play each other, and every deal from both sides.
    HeadsUp,
    /// They take one seat in turn, at two cash tables.
    Field,
    /// They take one seat in turn, in two tournaments.
    Tournament,
}

impl PairingMode {
    pub fn unit(self) -> &'static str {
        if self == PairingMode::Tournament { "prize points" } else { "bb/100" }
    }
}

pub struct Matchup {
    pub event: Event,
    pub design: PairingMode,
    pub rule: StopRule,
    /// The entrant whose strategy is known, if AIVAT takes the luck out.
    pub(super) blueprint: Option<usize>,
}

impl Matchup {
    pub fn new(
        bots: [&BotSpec; 2],
        field: &[BotSpec],
        request: &CompareSettings,
        registry: &Registry,
    ) -> Result<Self> {
        let mut event =
            request.game.event(bots.into_iter().chain(field).cloned().collect(), field.is_empty())?;
        let seats = event.config().seats();
        let design = match (event.format(), event.entrants().len() - 2) {
            (Format::Cash, 0) => PairingMode::HeadsUp,
            (Format::Cash, _) if field.len() >= seats => {
                return Err(Error::input(format_args!(
                    "a field of {} does not fit: the table has {seats} seats, and the bots take one of them in turn",
                    field.len(),
                )));
            }
            (Format::Cash, _) => PairingMode::Field,
            (_, 0) => {
                let error = Error::input("a tournament needs opponents, and the event lists no entrants");
                return Err(error.with_hint("list some, or give --field"));
            }
            _ if request.game.deals_per_game.is_some() => {
                return Err(
                    Error::input("the number of deals is only for cash games").with_hint("leave out --deals")
                );
            }
            _ => PairingMode::Tournament,
        };
        if let Some(rules) = event.config_mut().cash_rules_mut() {
            rules.duplicate = design == PairingMode::HeadsUp;
        }
        if design != PairingMode::HeadsUp {
            event.config_mut().play_in_turn();
        }
        let (games, margin, sequence) = sizes(request, &event, design)?;
        let rule = StopRule {
            sequence,
            margin: request.margin.unwrap_or(margin),
            stops_early: request.stops_early,
            settles_margin: request.requirement == Some(Requirement::NotWorse),
            max_hands: request.max_hands,
        };
        let blueprint = aivat::known_entrant(&event, registry);
        Ok(Self { event: event.with_games(games.min(MAX_COUNT.into()) as u32), design, rule, blueprint })
    }

    /// Refuses a bot that cannot be loaded or cannot start a game. It would only check and fold.
    pub fn check_starts(&self, bots: &[BotSpec], registry: &Registry) -> Result<()> {
        let mut loader = Loader::new(registry, self.event.limits());
        bots.iter().try_for_each(|BotSpec { source, params }| {
            Player::check_starts(
                &loader.load(source)?.with_params(params),
                &source.default_name(),
                self.event.config(),
            )
        })
    }
}

/// The most games that the run can have, the default margin, and the sequence.
fn sizes(
    request: &CompareSettings,
    event: &Event,
    design: PairingMode,
) -> Result<(u64, f64, ConfidenceSequence)> {
    let risk = request.risk_per_pair();
    let GameRules::Cash(rules) = event.rules() else {
        let points = || event.config().prizes().map(|prize| prize.points());
        let swing = points().fold(0.0, f64::max) - points().fold(f64::INFINITY, f64::min);
        // Five points would be more than an average player wins in a large field.
        let margin = points().sum::<f64>() / event.config().players_per_game() as f64 / 10.0;
        // Every game has a hand.
        let games = request.max_hands.next_multiple_of(2);
        // The swing is already the most that a whole tournament can change.
        let sequence = ConfidenceSequence { risk, tuned_for: TUNED_FOR_GAMES, swing, early_swing: 0.0 };
        return Ok((games, margin, sequence));
    };
    let hands = 2 * u64::from(rules.hands_per_game);
    let own_hands = if design == PairingMode::HeadsUp { hands } else { hands / 2 };
    let stack = event.entrants()[0].stack.as_f64() / rules.level.big_blind.as_f64();
    let sequence = ConfidenceSequence {
        risk,
        tuned_for: (TUNED_FOR_HANDS / hands as f64).max(TUNED_FOR_GAMES),
        swing: 100.0 * stack / own_hands as f64,
        early_swing: FOLDED_GAME_LOSS,
    };
    Ok((games_within(request.max_hands, rules)?, DEFAULT_MARGIN, sequence))
}
