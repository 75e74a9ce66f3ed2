//! All that a run's pages say, gathered in one pass over its files. Memory does not grow with its hands.

mod counts;
mod faults;
mod forced_moves;
mod game_progress;
mod hand_search;
mod sampled_series;
mod saved_comparison;
mod top_hands;

use std::collections::HashMap;

use holdem_engine::stats::{Standing, Standings};
use holdem_engine::{GameRules, Prize};
use holdem_runner::error::Result;
use holdem_runner::leaks::{self, LeakReport};
pub(crate) use holdem_runner::records::logged_hand::LoggedHand;
use holdem_runner::saved::SavedRun;
use holdem_sdk::Format;

pub(super) use counts::{EntrantCounts, FirstMoves, HandCounts, KEPT_EACH_WAY, LEADERS, RANKS};
pub(super) use faults::Faults;
pub(crate) use faults::faults_of;
pub(super) use forced_moves::{Forced, GameFaults};
pub(super) use game_progress::{GameProgress, finishers};
pub(super) use hand_search::{FoundHand, HandInContext, search};
pub(crate) use hand_search::{HandFilter, find_hand};
pub(super) use sampled_series::SampledSeries;
pub(crate) use saved_comparison::ComparisonSet;
pub(super) use saved_comparison::{Comparison, SavedPair};

const TIMELINE_STEPS: u32 = 100;
/// Leaks take several times as long for each hand as all else does. So in a long run they come from
/// the first games: enough for about this many hands, and at least this many games.
const LEAK_HANDS: u64 = 100_000;
const LEAK_GAMES: u32 = 50;

pub struct RunAnalysis {
    pub run: SavedRun,
    pub(super) standings: Standings,
    pub(super) hands: Option<u64>,
    /// Each entrant's index in the standings.
    places: Vec<usize>,
    /// The entrants who have a profile: the best, in order, and then any others that were asked for.
    profiled: Vec<usize>,
    /// Each entrant's slot: their index among those, followed by the rest.
    slots: Vec<usize>,
    /// The entrants, best first.
    pub(super) ranked: Vec<usize>,
    pub(super) counts: HandCounts,
    /// By slot, and from the first `leak_games` games. It is empty without a hand log.
    pub(super) leaks: Vec<LeakReport>,
    pub(super) leak_games: u32,
    /// By slot, as are the timelines.
    pub(super) faults: Vec<Faults>,
    /// The big blinds or prize points won, by the games played.
    pub(super) timelines: Vec<Vec<(f64, f64)>>,
    /// The game that the first page draws.
    pub(super) first_game: Option<GameProgress>,
    pub(super) comparison: Option<Comparison>,
}

impl RunAnalysis {
    /// Analyses a run. Only the `best` entrants and the `requested` ones get a profile.
    pub fn of(run: SavedRun, best: usize, requested: &[usize]) -> Result<Self> {
        let (standings, entrants) = (run.standings()?, run.event().entrants());
        let by_name: HashMap<&str, usize> =
            standings.rows().iter().map(|row| &*row.player).zip(0..).collect();
        let places: Vec<usize> = entrants.iter().map(|entrant| by_name[&*entrant.name]).collect();
        let mut ranked: Vec<usize> = (0..places.len()).collect();
        ranked.sort_by_key(|&entrant| places[entrant]);
        let is_profiled = |entrant: &usize| places[*entrant] < best || requested.contains(entrant);
        let (profiled, others): (Vec<usize>, Vec<usize>) =
            ranked.iter().partition(|entrant| is_profiled(entrant));
        let mut slots = vec![0; places.len()];
        profiled.iter().chain(&others).enumerate().for_each(|(slot, &entrant)| slots[entrant] = slot);

        let has_hands = run.manifest().hands_logged && run.games() > 0;
        // A few cash games make no line of their own, so one of them is drawn hand by hand.
        let draws_game = has_hands && (run.event().format() != Format::Cash || run.games() < 10);
        let count = || match has_hands {
            true => HandCounts::of(&run, &slots, profiled.len()),
            false => Ok(HandCounts::blank(profiled.len())),
        };
        let gather = || -> Result<_> {
            let first_game = draws_game.then(|| GameProgress::of(&run, 1)).transpose()?;
            Ok((
                faults::summaries(&run, &slots, profiled.len())?,
                timelines(&run, &slots, profiled.len())?,
                first_game,
            ))
        };
        let hands = run.hands()?;
        let leak_games = leak_games(run.games(), hands);
        let find_leaks = || match has_hands {
            true => leaks::of_entrants(&run, &profiled, leak_games),
            false => Ok(Vec::new()),
        };
        let (leaks, (counts, gathered)) = rayon::join(find_leaks, || rayon::join(count, gather));
        let (counts, (faults, timelines, first_game), leaks) = (counts?, gathered?, leaks?);
        let comparison = Comparison::of(&run)?;
        Ok(Self {
            run,
            standings,
            hands,
            places,
            profiled,
            slots,
            ranked,
            counts,
            leaks,
            leak_games,
            faults,
            timelines,
            first_game,
            comparison,
        })
    }

    /// An entrant's index in the standings.
    pub(super) fn place_of(&self, entrant: usize) -> usize {
        self.places[entrant]
    }

    pub(super) fn standing_of(&self, entrant: usize) -> &Standing {
        &self.standings.rows()[self.places[entrant]]
    }

    pub(super) fn profiled(&self) -> &[usize] {
        &self.profiled
    }

    pub(super) fn slot_of(&self, entrant: usize) -> Option<usize> {
        self.slots.get(entrant).copied().filter(|&slot| slot < self.profiled.len())
    }
}

fn leak_games(games: u32, hands: Option<u64>) -> u32 {
    let for_hands = (u64::from(games) * LEAK_HANDS).div_ceil(hands.unwrap_or(0).max(LEAK_HANDS)) as u32;
    for_hands.max(LEAK_GAMES).min(games)
}

fn timelines(run: &SavedRun, slots: &[usize], profiled: usize) -> Result<Vec<Vec<(f64, f64)>>> {
    let (games, event) = (run.games(), run.event());
    let stride = games.div_ceil(TIMELINE_STEPS).max(1);
    let mut gains = vec![vec![0_i128; games.div_ceil(stride) as usize]; profiled];
    let (unit, is_cash) = match event.rules() {
        GameRules::Cash(rules) => (rules.level.big_blind.as_f64(), true),
        GameRules::Tournament(_) => (Prize::MICROS_PER_POINT as f64, false),
    };
    run.each_game_row(|row| {
        if let Some(steps) = gains.get_mut(slots[row.entrant]) {
            let gain = &mut steps[((row.game - 1) / stride) as usize];
            *gain = gain.saturating_add(if is_cash { row.net } else { row.prize_micros.into() });
        }
    })?;
    let line = |steps: Vec<i128>| {
        let totals = (1..).zip(steps).scan(0.0, |total, (step, gain)| {
            *total += gain as f64 / unit;
            Some((f64::from(games.min(step * stride)), *total))
        });
        [(0.0, 0.0)].into_iter().chain(totals).collect()
    };
    Ok(gains.into_iter().map(line).collect())
}
