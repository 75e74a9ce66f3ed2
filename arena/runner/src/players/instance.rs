use holdem_engine::GameConfig;

use super::command::CommandInstance;
use super::compiled::CompiledInstance;
use super::fault::Fault;
use super::fuel_bank::FuelBank;
use super::in_process::InProcessInstance;
use super::program::{BotCode, LoadedBot};
use super::wasm::WasmInstance;
use super::{FuelAndMemory, Message, Response};
use crate::error::Result;

pub(super) enum Instance<'a> {
    Compiled(CompiledInstance),
    InProcess(Box<InProcessInstance>),
    Wasm(WasmInstance),
    Command(Box<CommandInstance<'a>>),
}

impl<'a> Instance<'a> {
    /// The outer error is the host's, and the inner the bot's.
    pub fn start(
        program: &'a LoadedBot,
        seed: u64,
        config: &GameConfig,
        game_number: u32,
        bank: &mut FuelBank,
        log: &mut Vec<u8>,
    ) -> Result<Result<Self, Fault>> {
        Ok(match &program.code {
            BotCode::Compiled(factory) => CompiledInstance::start(factory, seed, log).map(Self::Compiled),
            BotCode::InProcess(factory, max_log_bytes) => {
                Ok(Self::InProcess(Box::new(InProcessInstance::start(factory, *max_log_bytes)?)))
            }
            BotCode::Wasm(bot, _) => WasmInstance::start(bot, seed, bank, log)?.map(Self::Wasm),
            BotCode::Command(bot) => Ok(Self::Command(Box::new(CommandInstance::start(
                bot,
                &program.params,
                config,
                game_number,
            )?))),
        })
    }

    /// Only a command runs on between messages, and so can die there.
    pub fn catch_up(&mut self, log: &mut Vec<u8>) -> Result<Option<Fault>> {
        match self {
            Self::Command(instance) => instance.catch_up(log),
            Self::Compiled(_) | Self::InProcess(_) | Self::Wasm(_) => Ok(None),
        }
    }

    /// A bot that reads lines is sent what `write_line` writes. A compiled-in bot takes the view.
    pub fn send(
        &mut self,
        message: Option<Message<'_>>,
        write_line: impl FnOnce(&mut Vec<u8>),
        bank: &mut FuelBank,
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        let wants_reply = matches!(message, Some(Message::Act(_)));
        match self {
            Self::Compiled(instance) => Ok(message.map_or(Ok(None), |message| instance.send(message, log))),
            Self::InProcess(instance) => instance.send(wants_reply, write_line, log),
            Self::Wasm(instance) => instance.send(wants_reply, write_line, bank, log),
            Self::Command(instance) => instance.send(message, write_line, log),
        }
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        match self {
            Self::Compiled(_) => None,
            Self::InProcess(instance) => instance.last_reply(),
            Self::Wasm(instance) => instance.last_reply(),
            Self::Command(instance) => instance.last_reply(),
        }
    }

    /// What an ACPC client was sent in place of the last message.
    pub fn last_acpc_state(&self) -> Option<&str> {
        if let Self::Command(instance) = self { instance.last_acpc_state() } else { None }
    }

    pub fn last_usage(&self) -> Option<FuelAndMemory> {
        if let Self::Wasm(instance) = self { Some(instance.last_usage()) } else { None }
    }

    pub fn leave(self, log: &mut Vec<u8>) {
        if let Self::Command(mut instance) = self {
            instance.leave(log);
        }
    }
}
