//! Finding the better bot: paired games, adjusted for luck, are played until the answer is known.

mod aivat;
mod breakdown;
mod comparison;
mod game_recorder;
mod game_settings;
mod luck_standings;
mod matchup;
mod plan;
mod request;
mod running_totals;
mod sequential_test;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use holdem_sdk::Betting;

use crate::error::Result;
use crate::executor::Progress;
use crate::players::Registry;
use crate::run::{CancelToken, ProgressHooks};
pub(crate) use aivat::hand_over_warning;
pub use comparison::Comparison;
pub(crate) use game_recorder::{GameRecord, GameRecorder};
pub(crate) use game_settings::games_within;
pub use game_settings::{GameSettings, check_stack};
pub use luck_standings::LuckRemover;
pub use matchup::{Matchup, PairingMode};
pub use plan::ComparisonPlan;
pub use request::{
    BOT_COUNTS, CompareSettings, DEFAULT_MAX_HANDS, Requirement, check_hands, check_margin, pairs_of,
};
pub use running_totals::{CurrentEstimate, GAMES_FOR_A_VERDICT};
pub use sequential_test::SequentialTest;

/// A comparison that is about to be played, as by `arena compare`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Compare {
    request: CompareSettings,
    monitor: ProgressHooks,
}

impl Compare {
    /// Compares every pair of 2 to 20 bots. Each is a name in the registry, the path of a `.wasm` file,
    /// or `cmd:` and a command. A command that is given here or in the field runs without a sandbox.
    /// Parameters may follow a bot, as in `my-bot?bluff=0.2`.
    pub fn new(bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let request = CompareSettings {
            bots: bots.into_iter().map(Into::into).collect(),
            max_hands: DEFAULT_MAX_HANDS,
            stops_early: true,
            log_hands: true,
            ..CompareSettings::default()
        };
        Self { request, monitor: ProgressHooks::default() }
    }

    /// Has each bot take the same seat against these opponents, instead of playing the other bots.
    pub fn field(mut self, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.request.field = bots.into_iter().map(Into::into).collect();
        self
    }

    /// Plays under the rules of an event file, and against its entrants unless there is a field.
    pub fn event_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.request.game.event_file = Some(path.into());
        self
    }

    /// Sets everyone's stack, if there is no event file. The default is 100 big blinds.
    pub fn stack(mut self, big_blinds: f64) -> Self {
        self.request.game.stack_in_big_blinds = Some(big_blinds);
        self
    }

    /// Sets the betting, if there is no event file. The default is no-limit.
    pub fn betting(mut self, betting: Betting) -> Self {
        self.request.game.betting = Some(betting);
        self
    }

    /// Sets the deals in a cash game, through which a bot keeps its memory. The default is 100, or the event's.
    pub fn deals(mut self, deals: u32) -> Self {
        self.request.game.deals_per_game = Some(deals);
        self
    }

    /// Sets the most hands to play for each pair. The default is a million.
    pub fn max_hands(mut self, hands: u64) -> Self {
        self.request.max_hands = hands;
        self
    }

    /// Sets the difference that counts as none. The default is 5 bb/100, or a tenth of the mean prize.
    pub fn margin(mut self, margin: f64) -> Self {
        self.request.margin = Some(margin);
        self
    }

    /// Plays on until [`Comparison::meets`] can settle this claim, even if there is a verdict before that.
    pub fn require(mut self, requirement: Requirement) -> Self {
        self.request.requirement = Some(requirement);
        self
    }

    /// Sets whether a pair stops at its verdict, which is the default, or plays all of its hands.
    pub fn stop_early(mut self, stop_early: bool) -> Self {
        self.request.stops_early = stop_early;
        self
    }

    /// Plays from this seed instead of the event's own. With neither, a random one is drawn.
    pub fn seed(mut self, seed: impl Into<String>) -> Self {
        self.request.seed = Some(seed.into());
        self
    }

    /// Plays at most this many games at once. It never changes a result.
    pub fn jobs(mut self, jobs: NonZeroUsize) -> Self {
        self.request.jobs = Some(jobs);
        self
    }

    /// Sets whether to write `hands.csv`. The default is true.
    pub fn log_hands(mut self, log_hands: bool) -> Self {
        self.request.log_hands = log_hands;
        self
    }

    /// Sets whether the event file's command bots may run. They have no sandbox, so the default is false.
    pub fn allow_commands(mut self, allow_commands: bool) -> Self {
        self.request.allow_commands = allow_commands;
        self
    }

    /// Sets whether a process of each command among the bots and the field plays game after game. It never
    /// plays the same cards twice. The default is false.
    pub fn reuse(mut self, reuse: bool) -> Self {
        self.request.reuse = reuse;
        self
    }

    /// Calls `report` ten times a second and at the end of each pair. Each pair counts from zero.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.monitor.on_progress = Some(Arc::new(report));
        self
    }

    /// Lets `token` cancel the comparison. That is not an error: the result then covers the finished games.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.monitor.token = token.clone();
        self
    }

    /// Plays into `folder`, which must be new or empty. Several pairs each get a run folder inside it.
    pub fn play(mut self, registry: &Registry, folder: impl AsRef<Path>) -> Result<Comparison> {
        self.request.folder = Some(folder.as_ref().to_owned());
        ComparisonPlan::new(self.request, registry)?.play(
            |run| run.prepare(registry),
            |session, folder, test| self.monitor.follow(Some(test), |hooks| session.play(folder, hooks)),
        )
    }

    /// Plays without writing any file. The figures are the same as those of [`Self::play`].
    pub fn play_in_memory(self, registry: &Registry) -> Result<Comparison> {
        ComparisonPlan::new(self.request, registry)?.play_in_memory(
            |run| run.prepare(registry),
            |session, test| self.monitor.follow(Some(test), |hooks| session.play_in_memory(hooks)),
        )
    }
}
