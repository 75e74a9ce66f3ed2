//! Sets of the players in a hand, one bit for each index.

/// As an iterator it yields the indexes in player order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlayerSet(u16);

impl PlayerSet {
    #[inline]
    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub fn remove(&mut self, player: usize) {
        self.0 &= !(1 << player);
    }

    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The first member going clockwise from `start`, which may be one past the last player.
    #[inline]
    pub fn first_from(self, start: usize) -> Option<usize> {
        let onward = self.0 >> start << start;
        Self(if onward == 0 { self.0 } else { onward }).next()
    }
}

impl Iterator for PlayerSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let player = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(player)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for PlayerSet {}
