//! The JSON protocol, one object a line, for bots that are not compiled in.
//!
//! [`serve`] is the whole of a bot's side. It also lets a test put a situation to a bot:
//!
//! ```
//! # use holdem_sdk::{Action, Bot, Context, View, wire};
//! struct Caller;
//! impl Bot for Caller {
//!     fn act(&mut self, _: &View<'_>, _: &mut Context) -> Action { Action::Call }
//! }
//!
//! let message = r#"{"type":"act","hand":"g1t1h1","street":"preflop","you":2,"hole":["Qs","2h"],
//!     "board":[],"pot":30,"to_call":10,"min_raise_to":40,"max_raise_to":1000,"small_blind":10,
//!     "big_blind":20,"ante":0,"big_blind_ante":0,"dead_small_blind":false,"remaining":2,
//!     "players":[{"id":1,"stack":980,"bet":20,"folded":false},
//!                {"id":2,"stack":990,"bet":10,"folded":false}],"actions":""}"#.replace('\n', "");
//! let mut reply = Vec::new();
//! wire::serve(|| Caller, message.as_bytes(), &mut reply, std::io::stderr())?;
//! assert_eq!(reply, b"{\"action\":\"call\"}\n");
//! # Ok::<(), std::io::Error>(())
//! ```

pub(crate) mod actions;
mod decode;
pub(crate) mod encode;
mod json;
mod quick;
pub(crate) mod reply;

use std::io::{self, BufRead, Write};

use crate::bot::BotIdentity;
use crate::{Bot, Context};
use decode::Message;

/// The `protocol` field of `game_start`. Fields and message types are added without changing it.
pub const PROTOCOL: u32 = 1;

const SKIP_HAND_END: &[u8] = b"{\"query\":\"skip_hand_end\"}\n";

/// Reads messages from `input` until it ends, writing replies to `output` and the bot's log to
/// `log`. Each game is played by a fresh bot from `new_bot`.
///
/// Unknown fields and message types are ignored. A known message that cannot be read is an error
/// of kind [`io::ErrorKind::InvalidData`].
pub fn serve<B: Bot>(
    mut new_bot: impl FnMut() -> B,
    mut input: impl BufRead,
    mut output: impl Write,
    mut log: impl Write,
) -> io::Result<()> {
    let (mut bot, mut context) = (None, Context::new(0));
    let (mut line, mut reply) = (String::new(), Vec::new());
    loop {
        let mut receive = |message: Message<'_>, fuel_left| {
            if let Message::GameStart(game) = message {
                context = Context::new(game.seed());
                bot = None;
            }
            context.fuel_left = fuel_left;
            let bot = bot.get_or_insert_with(&mut new_bot);
            match message {
                Message::GameStart(game) => bot.game_start(game, &mut context),
                Message::Act(view) => reply::write(bot.act(view, &mut context), &mut reply),
                Message::HandEnd(hand) => {
                    bot.hand_end(hand, &mut context);
                    // The answer is passed over, like any message of an unknown type.
                    if context.ignores_hand_end == Some(BotIdentity::of(bot)) {
                        reply.extend_from_slice(SKIP_HAND_END);
                    }
                }
            }
        };
        // The sandbox sends one line at a time, which then needs no search for its end and no copy.
        let buffered = match input.fill_buf() {
            Ok([]) => return Ok(()),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            buffered => buffered?,
        };
        if decode::visit_if_as_written(buffered, &mut receive)? {
            let len = buffered.len();
            input.consume(len);
        } else {
            line.clear();
            input.read_line(&mut line)?;
            decode::visit(&line, &mut receive)?;
        }
        log.write_all(context.log.as_bytes())?;
        output.write_all(&reply)?;
        output.flush()?;
        reply.clear();
        context.log.clear();
    }
}
