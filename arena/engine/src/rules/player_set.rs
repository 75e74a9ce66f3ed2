//! Sets of the players in a hand, one bit for each index.

/// As an iterator it yields the indexes in player order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PlayerSet(u32);

impl PlayerSet {
    #[inline]
    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub fn of(player: usize) -> Self {
        Self(1 << player)
    }

    #[inline]
    pub fn contains(self, player: usize) -> bool {
        self.0 & 1 << player != 0
    }

    #[inline]
    pub fn insert(&mut self, player: usize) {
        self.0 |= 1 << player;
    }

    /// The members that pass `test`.
    #[inline]
    pub fn such_that(self, test: impl Fn(usize) -> bool) -> Self {
        Self(self.fold(0, |bits, player| bits | u32::from(test(player)) << player))
    }

    #[inline]
    pub fn remove(&mut self, player: usize) {
        self.0 &= !(1 << player);
    }

    #[inline]
    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The first member going clockwise from `start`, which may be one past the last player.
    #[inline]
    pub fn first_from(self, start: usize) -> Option<usize> {
        self.clockwise_from(start).next()
    }

    /// Every member, going clockwise from `start`.
    #[inline]
    pub fn clockwise_from(self, start: usize) -> impl Iterator<Item = usize> {
        Self(self.0.rotate_right(start as u32)).map(move |offset| (start + offset) % u32::BITS as usize)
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
