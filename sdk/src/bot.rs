//! The trait that every Rust bot implements.

use std::fmt::{Display, Write};

use crate::equity::{self, Equity, EquityError, Matchup};
use crate::{Action, Card, GameStart, HandEnd, Range, Rng, View};

/// A poker player. One value plays one game, so its fields are its memory for that game.
///
/// For a seed to give one result, decide from the views, your own fields and [`Context::rng`]
/// alone: no clocks, no globals, no `HashMap` order.
pub trait Bot: Send {
    /// Called before the first hand.
    fn game_start(&mut self, _game: &GameStart<'_>, _context: &mut Context) {}

    /// Called when the bot is due. An illegal action is played as a check or fold, and logged.
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action;

    /// Called after every hand that the bot was dealt into.
    fn hand_end(&mut self, _hand: &HandEnd<'_>, _context: &mut Context) {
        // A bot that does use hands may pass them on to one that does not, so this notes which bot it is.
        #[cfg(target_arch = "wasm32")]
        {
            _context.ignores_hand_end = Some(BotIdentity::of(self));
        }
    }
}

/// So that a factory can choose between kinds of bot.
impl<B: Bot + ?Sized> Bot for Box<B> {
    fn game_start(&mut self, game: &GameStart<'_>, context: &mut Context) {
        (**self).game_start(game, context);
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        (**self).act(view, context)
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, context: &mut Context) {
        (**self).hand_end(hand, context);
    }
}

/// A bot's randomness, its log and its fuel bank.
#[derive(Debug)]
pub struct Context {
    rng: Rng,
    pub(crate) log: String,
    pub(crate) fuel_left: Option<u64>,
    /// In the sandbox, the last bot that was seen to have no [`Bot::hand_end`] of its own.
    pub(crate) ignores_hand_end: Option<BotIdentity>,
}

/// Tells a bot from any that it holds. Two versions of one crate have types of the same name.
#[derive(Debug, PartialEq)]
pub(crate) struct BotIdentity {
    type_name: &'static str,
    address: usize,
    size: usize,
}

impl BotIdentity {
    pub fn of<B: ?Sized>(bot: &B) -> Self {
        Self {
            type_name: std::any::type_name::<B>(),
            address: std::ptr::from_ref(bot).addr(),
            size: size_of_val(bot),
        }
    }
}

/// No run keeps more than this of one bot's log, so there is no point in holding more.
const MAX_LOG_BYTES: usize = 1 << 20;

impl Context {
    /// The context of a bot whose [`GameStart::seed`] is `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed.into()), log: String::new(), fuel_left: None, ignores_hand_end: None }
    }

    /// Randomness that follows the run's seed and says nothing about the cards.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// What the bot's fuel bank held when this message was sent. `None` if the event has no bank, or
    /// the bot is not running as Wasm.
    pub fn fuel_left(&self) -> Option<u64> {
        self.fuel_left
    }

    /// The equity of `hole` against `opponents` random hands, sampled with [`Context::rng`].
    ///
    /// [`Context::fast_equity`] is as precise and faster, but draws different deals.
    pub fn equity(
        &mut self,
        hole: [Card; 2],
        board: &[Card],
        opponents: usize,
        samples: u32,
    ) -> Result<Equity, EquityError> {
        equity::sampled(hole, board, opponents, samples, &mut self.rng)
    }

    /// The equity of `hole` against `opponents` random hands, with a seed from [`Context::rng`].
    pub fn fast_equity(
        &mut self,
        hole: [Card; 2],
        board: &[Card],
        opponents: usize,
        samples: u32,
    ) -> Result<Equity, EquityError> {
        equity::fast_sampled(hole, board, opponents, samples, self.rng.next_u64())
    }

    /// The equity of `own` against a range for each opponent. For one hand, pass `&hole.into()`.
    ///
    /// It is exact if that takes no longer than `samples` deals, and else sampled with [`Context::rng`].
    pub fn range_equity(
        &mut self,
        own: &Range,
        board: &[Card],
        opponents: &[Range],
        samples: u32,
    ) -> Result<Equity, EquityError> {
        let ranges: Vec<&Range> = std::iter::once(own).chain(opponents).collect();
        Ok(Matchup::new(&ranges, board)?.equity(samples, &mut self.rng)?[0])
    }

    /// Adds a line to the bot's file in the run's `logs` folder, under the current hand's id.
    pub fn log(&mut self, line: impl Display) {
        if self.log.len() < MAX_LOG_BYTES {
            // Only the caller's own `Display` can fail, and then the line is merely cut short.
            let _ = write!(self.log, "{line}");
            self.log.push('\n');
        }
        // A Wasm bot cannot unwind, so lines held back would be lost with the panic they explain.
        #[cfg(target_arch = "wasm32")]
        crate::guest::flush_log(&mut self.log);
    }
}
