//! A table of running sums that threads share.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

/// Only one thread may add to a sum at a time. The order of additions, and so every bit, is then fixed.
#[derive(Default, Serialize, Deserialize)]
pub struct Sum(AtomicU32);

impl Sum {
    pub fn zeros(count: usize) -> Vec<Self> {
        std::iter::repeat_with(Self::default).take(count).collect()
    }

    #[inline]
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline]
    pub fn add(&self, amount: f32) {
        self.0.store((self.get() + amount).to_bits(), Relaxed);
    }
}
