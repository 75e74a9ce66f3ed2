//! What bots do wrong, as data.

use std::fmt;

use super::TracedMessage;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Illegal,
    Malformed,
    NoReply,
    Crash,
    Fuel,
    Memory,
    Timeout,
    /// Not the bot's act but the arena's answer to too many: no more instances this game.
    SatOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    detail: Box<str>,
}

/// What a bot has done besides playing, since this was last emptied.
#[derive(Debug, Default)]
pub struct BotReport {
    pub faults: Vec<Fault>,
    /// Whole lines, as the bot wrote them.
    pub log: Vec<u8>,
    /// Recorded only while a bot is traced.
    pub exchanges: Vec<TracedMessage>,
    /// What the last traced Wasm instance spent before its first message.
    pub start_up_fuel: u64,
}

impl FaultKind {
    pub fn named(name: &str) -> Option<Self> {
        use FaultKind::*;
        [Illegal, Malformed, NoReply, Crash, Fuel, Memory, Timeout, SatOut]
            .into_iter()
            .find(|kind| kind.as_str() == name)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            FaultKind::Illegal => "illegal",
            FaultKind::Malformed => "malformed",
            FaultKind::NoReply => "no_reply",
            FaultKind::Crash => "crash",
            FaultKind::Fuel => "fuel",
            FaultKind::Memory => "memory",
            FaultKind::Timeout => "timeout",
            FaultKind::SatOut => "sat_out",
        }
    }
}

impl Fault {
    /// `detail` must start with the arena's own words, so that no bot can start a spreadsheet cell.
    pub(super) fn new(kind: FaultKind, detail: impl fmt::Display) -> Self {
        Self { kind, detail: printable(&detail.to_string()).into() }
    }

    /// A fault as `faults.csv` has it, unless its kind is unknown.
    pub fn logged(kind: &str, detail: &str) -> Option<Self> {
        Some(Self::new(FaultKind::named(kind)?, detail))
    }

    pub(super) fn adding(self, more: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{}{more}", self.detail))
    }

    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    pub fn detail(&self) -> &str {
        &self.detail
    }
}

impl BotReport {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.faults.len() | self.log.len() | self.exchanges.len() == 0
    }

    pub fn clear(&mut self) {
        self.faults.clear();
        self.log.clear();
        self.exchanges.clear();
    }
}
