//! Choosing the hands in which compiled-in bots are timed.

use std::time::{Duration, Instant};

/// A timed hand takes a few microseconds longer, so this keeps the price near 0.1%.
const INTERVAL: Duration = Duration::from_millis(4);
const MAX_STRIDE: u32 = 1_000;

/// One for each thread. It picks every hand if hands are slow, and few if they are fast.
pub(super) struct CostSampler {
    stride: u32,
    countdown: u32,
    last_sample: Instant,
}

impl CostSampler {
    pub fn new() -> Self {
        Self { stride: 1, countdown: 1, last_sample: Instant::now() }
    }

    /// If the next hand is to be timed, how many hands it stands for.
    #[inline]
    pub fn next_hand(&mut self) -> Option<u32> {
        self.countdown -= 1;
        (self.countdown == 0).then(|| self.start_next_stride())
    }

    #[cold]
    fn start_next_stride(&mut self) -> u32 {
        let hands = self.stride;
        let hand_time = self.last_sample.elapsed() / hands;
        *self = Self::new();
        self.stride = (INTERVAL.div_duration_f64(hand_time) as u32).clamp(1, MAX_STRIDE.min(2 * hands));
        self.countdown = self.stride;
        hands
    }
}
