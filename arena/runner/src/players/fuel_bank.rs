//! A bot's reserve of fuel for one game. Like a chess clock, it gains a little with each hand.

use crate::event::Limits;

/// It belongs to the player, so a replaced instance does not get a new one.
#[derive(Clone, Copy, Default)]
pub(super) struct FuelBank {
    /// `None` where there is no bank, and so no limit.
    balance: Option<u64>,
    per_hand: u64,
}

impl FuelBank {
    pub fn full(limits: Limits) -> Self {
        let balance = limits.fuel_per_hand.map(|fuel| Limits::BANK_CAPACITY_IN_HANDS * fuel);
        Self { balance, per_hand: limits.fuel_per_hand.unwrap_or(0) }
    }

    pub fn balance(self) -> Option<u64> {
        self.balance
    }

    pub fn is_empty(self) -> bool {
        self.balance == Some(0)
    }

    /// As much of `wanted` as the bank can pay.
    pub fn allowance(self, wanted: u64) -> u64 {
        self.balance.map_or(wanted, |balance| balance.min(wanted))
    }

    pub fn spend(&mut self, fuel: u64) {
        self.balance = self.balance.map(|balance| balance.saturating_sub(fuel));
    }

    pub fn refill(&mut self) {
        self.balance = self.balance.map(|_| self.capacity());
    }

    pub fn add_hand(&mut self) {
        self.balance = self.balance.map(|balance| self.capacity().min(balance + self.per_hand));
    }

    fn capacity(self) -> u64 {
        Limits::BANK_CAPACITY_IN_HANDS * self.per_hand
    }
}
