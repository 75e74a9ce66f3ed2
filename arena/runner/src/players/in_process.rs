//! A bot in another language that plays inside this process, such as a Python class.
//!
//! It is trusted like a compiled-in bot, and is sent the protocol's lines like a component.

use std::convert::Infallible;
use std::sync::Arc;

use super::fault::{Fault, FaultKind};
use super::output_parser::{OutputParser, Stream};
use super::{Response, query};
use crate::error::Result;
use crate::text::excerpt;

/// Makes a fresh bot for one game.
pub type InProcessFactory = Arc<dyn Fn() -> Result<Box<dyn InProcessBot>> + Send + Sync>;

pub trait InProcessBot: Send {
    /// Takes one message. An error is the host's.
    fn handle(&mut self, message: &str) -> Result<Handled>;
}

/// What a bot did with a message.
pub struct Handled {
    pub reply: Option<String>,
    /// What it printed.
    pub output: String,
    /// Why it cannot go on.
    pub crash: Option<String>,
}

pub(super) struct InProcessInstance {
    bot: Box<dyn InProcessBot>,
    output: OutputParser,
    line: Vec<u8>,
}

impl InProcessInstance {
    pub fn start(factory: &InProcessFactory, max_log_bytes: usize) -> Result<Self> {
        Ok(Self { bot: factory()?, output: OutputParser::new(max_log_bytes), line: Vec::new() })
    }

    pub fn send(
        &mut self,
        wants_reply: bool,
        write_line: impl FnOnce(&mut Vec<u8>),
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        self.line.clear();
        write_line(&mut self.line);
        let Handled { reply, output, crash } = self.bot.handle(&String::from_utf8_lossy(&self.line))?;
        self.output.listen(wants_reply);
        self.output.write(Stream::Log, output.as_bytes());
        reply.iter().for_each(|reply| self.output.write_returned(reply.as_bytes()));
        self.output.end_lines();
        self.output.pass_log(log);
        let death =
            crash.map(|cause| Fault::new(FaultKind::Crash, format_args!("raised {}", excerpt(&cause))));
        Ok(self.output.response(death, "returned no reply"))
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        self.output.reply().map(<[u8]>::to_vec)
    }
}

/// The answer that a sandboxed bot would get, for no fuel.
pub fn answer_query(query: &str) -> String {
    let Ok(answer) = query::answer(query.as_bytes(), |_| Ok::<_, Infallible>(()));
    answer
}
