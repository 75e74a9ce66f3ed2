//! Finding out how much fuel would do for a bot that ran out, by letting it play with far more.

use serde::Serialize;

use super::edge_case_run::EdgeCaseRun;
use super::edge_cases::EdgeCase;
use super::fields_for;
use crate::error::Result;
use crate::event::{BotSpec, FUEL, Limits};
use crate::players::{FaultKind, Loader, Registry};
use crate::text::roughly;

/// The bot gets this many times its fuel for a message, and at least [`LEAST_TRIED`].
const TIMES_THE_LIMIT: u64 = 50;
const LEAST_TRIED: u64 = 1_000_000_000;
/// The edge cases share so many such messages' worth. Each stops after the hand that spends its share.
const MESSAGES_IN_ALL: u64 = 2;

/// Limits that would do, with a margin. Each is `None` if the bot's own limit is not what fell short.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct FuelEstimate {
    pub fuel: Option<u64>,
    pub fuel_per_hand: Option<u64>,
    /// Set instead if even this much for one message was too little.
    pub more_than: Option<u64>,
}

impl FuelEstimate {
    pub(super) fn measure(
        bot: &BotSpec,
        edge_cases: &[EdgeCase],
        limits: Limits,
        registry: &Registry,
    ) -> Result<Self> {
        let tried = (TIMES_THE_LIMIT * limits.fuel).clamp(LEAST_TRIED, *FUEL.end());
        let generous = Limits { fuel: tried, fuel_per_hand: None, ..limits };
        let program = Loader::new(registry, generous).load(&bot.source)?.with_params(&bot.params);
        let allowance = MESSAGES_IN_ALL * tried / edge_cases.len() as u64;
        let (mut per_message, mut per_hand) = (0, 0);
        for edge_case in edge_cases {
            let run = EdgeCaseRun::of(edge_case, &fields_for(edge_case, &program)?, allowance)?;
            if run.failure.is_some_and(|failure| failure.fault.kind() == FaultKind::Fuel) {
                return Ok(Self { more_than: Some(tried), ..Self::default() });
            }
            let to_start = limits.fuel_to_start_with(run.start_up_fuel);
            per_message = per_message.max(run.peak.unwrap_or_default().fuel).max(to_start);
            per_hand = per_hand.max(run.fuel_spent / run.hands.max(1));
        }
        // A bank must also hold the largest message.
        let per_hand = per_hand.max(per_message / Limits::BANK_CAPACITY_IN_HANDS);
        let above = |needed: u64, limit: u64| Some(with_margin(needed)).filter(|&advised| advised > limit);
        Ok(Self {
            fuel: above(per_message, limits.fuel),
            fuel_per_hand: limits.fuel_per_hand.and_then(|limit| above(per_hand, limit)),
            more_than: None,
        })
    }
}

/// A quarter more, rounded up to two figures.
fn with_margin(fuel: u64) -> u64 {
    roughly(fuel + fuel / 4).min(*FUEL.end())
}
