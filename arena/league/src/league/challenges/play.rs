//! Playing one challenge. Deals are not paired, since the second table of a pair shows the opponent's cards.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use holdem_engine::{CashRules, GameRules};
use holdem_runner::compare::GAMES_FOR_A_VERDICT;
use holdem_runner::error::{Error, Result};
use holdem_runner::event::{EntrantOverrides, Event};
use holdem_runner::executor::RunHooks;
use holdem_runner::players::Registry;
use holdem_runner::ranking::Pool;
use holdem_runner::records::BOTS_FOLDER;
use holdem_runner::records::comparison::Verdict;
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::run::{LockedFolder, Run, TimeLimit};

use super::{Challenge, ChallengeQueue, ChallengeResult, Side};
use crate::league::{League, sync_tree};

pub const HANDS: u32 = 10_000;
pub const TIME_LIMIT: Duration = Duration::from_secs(120);
const HANDS_PER_GAME: u32 = 100;
/// In a league of tournaments.
const STACK_IN_BIG_BLINDS: u64 = 100;

impl League {
    /// Plays a challenge from a fresh seed, and records it. If `should_stop` says so, it goes back into the queue.
    pub fn play_challenge(
        &self,
        queue: &ChallengeQueue,
        Challenge { id, bots, .. }: &Challenge,
        registry: &Registry,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<()> {
        queue.set_playing(*id, true)?;
        queue.remove_run(*id)?;
        let session = Run::new(self.challenge_event(bots)?).prepare(registry)?;
        let session = session.with_time_limit(Some(TimeLimit { duration: TIME_LIMIT, min_games: 1 }));
        let folder = queue.run_folder(*id);
        let claim = LockedFolder::at(&folder)?;
        let modules = bots.iter().filter_map(|side| match &side.code {
            BotRecord::Wasm { sha256 } => Some(&**sha256),
            _ => None,
        });
        self.link_modules(modules, &folder)?;

        let stop = AtomicBool::new(false);
        let on_progress = &|_| _ = stop.fetch_or(should_stop(), Ordering::Relaxed);
        let played =
            session.play(claim, &RunHooks { on_progress, stop: &stop, stop_condition: None, human: None })?;
        match (played.results.is_complete(), played.is_out_of_time) {
            (false, false) => return queue.set_playing(*id, false),
            (false, true) => {
                return queue.set_failed(*id, "no game was finished in time, since a bot is too slow");
            }
            (true, _) => {}
        }
        // The league has the modules anyway.
        let modules = folder.join(BOTS_FOLDER);
        fs::remove_dir_all(&modules).map_err(|cause| Error::writing(&modules, cause))?;
        sync_tree(&folder)?;
        queue.set_done(*id, &result_of(&Pool::score(&[folder], true)?, bots))
    }

    /// A heads-up cash game under the league's betting and limits, and with its stakes if it is a cash league.
    fn challenge_event(&self, sides: &[Side; 2]) -> Result<Event> {
        let league = self.rules()?.with_placeholders()?;
        let usual = CashRules { hands_per_game: HANDS_PER_GAME, duplicate: false, ..CashRules::default() };
        let (level, stack) = match league.rules() {
            GameRules::Cash(rules) => (rules.level, league.entrants()[0].stack),
            GameRules::Tournament(_) => (usual.level, usual.level.big_blind * STACK_IN_BIG_BLINDS),
        };
        let entrants = sides.iter().map(|side| (side.name.clone(), self.source_of(&side.code)));
        Event::builder(CashRules { level, ..usual })
            .betting(league.structure())
            .seats(2)
            .stack(stack)
            .games(HANDS / HANDS_PER_GAME)
            .with_limits(league.limits())
            .overrides(&EntrantOverrides::only_named(entrants.collect()))
            .build()
    }
}

fn result_of(pool: &Pool, sides: &[Side; 2]) -> ChallengeResult {
    let standings = pool.standings();
    let [own, other] = sides.each_ref().map(|side| {
        standings.rows().iter().find(|row| row.player == side.name).expect("both bots have played")
    });
    let verdict = match own.interval.filter(|_| own.games >= GAMES_FOR_A_VERDICT) {
        Some((low, _)) if low > 0.0 => Verdict::ABetter,
        Some((_, high)) if high < 0.0 => Verdict::BBetter,
        _ => Verdict::Undecided,
    };
    let (low, high) = own.interval.unzip();
    ChallengeResult {
        verdict,
        games: own.games,
        hands: own.hands,
        estimate: own.score,
        low,
        high,
        raw_estimate: own.raw.as_ref().and_then(|raw| raw.score),
        faults: [own.faults, other.faults],
    }
}
