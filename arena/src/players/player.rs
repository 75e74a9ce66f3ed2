//! One participant's bot through one game: starting it, replacing it, and covering for it.

use std::fmt::Arguments;

use holdem_sdk::{Action, GameStart, HandEnd, Move, View};

use super::compiled::CompiledInstance;
use super::fault::{Fault, FaultKind, Report};
use super::field::{Code, Program};
use super::wasm::WasmInstance;
use super::{Message, Mishap, Response};
use crate::error::Result;
use crate::rules::{Hand, Refusal, Turn};

/// How often a dead instance is replaced in one game.
const MAX_REPLACEMENTS: u32 = 10;

/// Errors from its methods are the host's. What the bot does wrong goes into the [`Report`].
pub(crate) struct Player<'a> {
    program: Option<&'a Program>,
    game: GameStart<'a>,
    instance: Option<Instance>,
    deaths: u32,
}

enum Instance {
    Compiled(CompiledInstance),
    Wasm(WasmInstance),
}

/// A bot's answer, not yet checked against the rules. `None` if the bot could not give one.
pub(crate) struct Decision(Option<Action>);

impl<'a> Player<'a> {
    /// Nothing runs until the first message. Without a program, nothing ever does.
    pub fn new(program: Option<&'a Program>, game: GameStart<'a>) -> Self {
        Self { program, game, instance: None, deaths: 0 }
    }

    /// Asks the bot, which is due in `turn`.
    #[inline]
    pub fn decide(&mut self, view: &View<'_>, turn: &Turn, report: &mut Report) -> Result<Decision> {
        Ok(Decision(match self.send(Message::Act(view), report)? {
            Ok(action) => action,
            Err(mishap) => self.take_the_blame(*mishap, format_args!("; legal: {turn}"), report),
        }))
    }

    #[inline]
    pub fn hand_end(&mut self, hand: &HandEnd<'_>, report: &mut Report) -> Result<()> {
        self.tell(Message::HandEnd(hand), report)
    }

    /// Frees the instance of a player who is out of the game.
    pub fn leave(&mut self) {
        self.instance = None;
    }

    /// Sends a message that takes no reply.
    #[inline(always)]
    fn tell(&mut self, message: Message<'_>, report: &mut Report) -> Result<()> {
        if let Err(mishap) = self.send(message, report)? {
            self.take_the_blame(*mishap, format_args!(", during {}", message.name()), report);
        }
        Ok(())
    }

    /// Inlined so that each caller keeps only the code for its own message.
    #[inline(always)]
    fn send(&mut self, message: Message<'_>, report: &mut Report) -> Result<Response> {
        if self.instance.is_none() {
            self.start(report)?;
        }
        match &mut self.instance {
            Some(Instance::Compiled(instance)) => Ok(instance.send(message, &mut report.log)),
            Some(Instance::Wasm(instance)) => instance.send(message, &mut report.log),
            None => Ok(Ok(None)),
        }
    }

    /// Reports the faults, each with its `circumstances`, and returns the action if there was one.
    #[cold]
    fn take_the_blame(
        &mut self,
        mishap: Mishap,
        circumstances: Arguments<'_>,
        report: &mut Report,
    ) -> Option<Action> {
        let action = mishap
            .reply
            .and_then(|reply| reply.map_err(|fault| report.faults.push(fault.adding(circumstances))).ok());
        match (mishap.death, action) {
            (Some(fault), Some(_)) => self.bury(fault.adding(", after replying"), report),
            (Some(fault), None) => self.bury(fault.adding(circumstances), report),
            (None, _) => {}
        }
        action
    }

    /// Starts instances until one lives through `game_start`, or none are left.
    #[cold]
    fn start(&mut self, report: &mut Report) -> Result<()> {
        let (Some(program), game) = (self.program, self.game) else { return Ok(()) };
        while self.instance.is_none() && self.deaths <= MAX_REPLACEMENTS {
            let started = match &program.code {
                Code::Compiled(factory) => {
                    CompiledInstance::start(factory, game.seed(), &mut report.log).map(Instance::Compiled)
                }
                Code::Wasm(bot) => {
                    WasmInstance::start(bot, game.seed(), &mut report.log)?.map(Instance::Wasm)
                }
            };
            match started {
                Ok(instance) => {
                    self.instance = Some(instance);
                    self.tell(Message::GameStart(&game), report)?;
                }
                Err(fault) => self.bury(fault.adding(", while starting"), report),
            }
        }
        Ok(())
    }

    #[cold]
    fn bury(&mut self, fault: Fault, report: &mut Report) {
        report.faults.push(fault);
        self.instance = None;
        self.deaths += 1;
        if self.deaths > MAX_REPLACEMENTS {
            let detail =
                format_args!("replaced {MAX_REPLACEMENTS} times; checks or folds for the rest of the game");
            report.faults.push(Fault::new(FaultKind::SatOut, detail));
        }
    }
}

impl Decision {
    /// Plays the answer if it is legal, and otherwise a check or fold, and adds it to `moves`.
    #[inline]
    pub fn play(self, hand: &mut Hand, moves: &mut Vec<Move>, report: &mut Report) {
        let Some(action) = self.0 else { return moves.push(check_or_fold(hand, None, report)) };
        match hand.act(action) {
            Ok(played) => moves.push(played),
            Err(refusal) => moves.push(check_or_fold(hand, Some(refusal), report)),
        }
    }
}

#[cold]
fn check_or_fold(hand: &mut Hand, refusal: Option<Refusal>, report: &mut Report) -> Move {
    report.faults.extend(refusal.map(|refusal| Fault::new(FaultKind::Illegal, refusal)));
    let turn = hand.turn().expect("the player is still due");
    hand.act(turn.check_or_fold()).expect("a check or fold is always legal")
}
