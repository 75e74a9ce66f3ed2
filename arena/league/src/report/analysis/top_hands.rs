//! The few hands that are largest by some measure.

use std::cmp::Reverse;
use std::sync::Arc;

use holdem_runner::error::Result;

use super::LoggedHand;

/// The largest first, each with its size. Of equals, the earlier is kept.
#[derive(Clone, Debug, Default)]
pub struct TopHands<const N: usize>(Vec<(u64, Arc<LoggedHand>)>);

impl<const N: usize> TopHands<N> {
    /// `keep` is called only for a hand that gets in.
    #[inline]
    pub(super) fn offer(&mut self, size: u64, keep: impl FnOnce() -> Result<Arc<LoggedHand>>) -> Result<()> {
        if size > self.0.get(N - 1).map_or(0, |&(least, _)| least) {
            self.0.push((size, keep()?));
            self.trim();
        }
        Ok(())
    }

    pub(super) fn merge(&mut self, later: Self) {
        self.0.extend(later.0);
        self.trim();
    }

    pub fn hands(&self) -> impl Iterator<Item = &Arc<LoggedHand>> {
        self.0.iter().map(|(_, hand)| hand)
    }

    fn trim(&mut self) {
        self.0.sort_by_key(|&(size, _)| Reverse(size));
        self.0.truncate(N);
    }
}
