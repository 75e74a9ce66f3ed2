//! Tables over all 8,192 sets of ranks, built at compile time so that no bot pays to start up.

use std::num::NonZeroU16;

const MASKS: usize = 1 << 13;

/// The `count` highest of `ranks`, for a count of 1, 2, 3 or 5.
#[inline]
pub(super) fn highest(count: usize, ranks: u16) -> u16 {
    debug_assert!(matches!(count, 1 | 2 | 3 | 5));
    HIGHEST[usize::from(ranks) % MASKS][(count - 1).min(3)]
}

/// A table, because baseline x86-64 has no instruction that counts bits.
#[inline]
pub(super) fn rank_count(ranks: u16) -> usize {
    RANK_COUNT[usize::from(ranks) % MASKS].into()
}

/// The top rank of the best straight in `ranks`, as a mask.
#[inline]
pub(super) fn straight_top(ranks: u16) -> Option<u16> {
    STRAIGHT_TOP[usize::from(ranks) % MASKS].map(NonZeroU16::get)
}

static HIGHEST: [[u16; 4]; MASKS] = {
    const COUNTS: [u32; 4] = [1, 2, 3, 5];
    let mut table = [[0; 4]; MASKS];
    let mut ranks = 0;
    while ranks < MASKS {
        let without_lowest = ranks & ranks.wrapping_sub(1);
        let mut column = 0;
        while column < COUNTS.len() {
            let few_enough = ranks.count_ones() <= COUNTS[column];
            table[ranks][column] = if few_enough { ranks as u16 } else { table[without_lowest][column] };
            column += 1;
        }
        ranks += 1;
    }
    table
};

static RANK_COUNT: [u8; MASKS] = {
    let mut table = [0; MASKS];
    let mut ranks = 0;
    while ranks < MASKS {
        table[ranks] = ranks.count_ones() as u8;
        ranks += 1;
    }
    table
};

static STRAIGHT_TOP: [Option<NonZeroU16>; MASKS] = {
    let mut table = [None; MASKS];
    let mut ranks = 0;
    while ranks < MASKS {
        // Shifted up by one, so that the ace can also stand below the two.
        let run = (ranks << 1) | (ranks >> 12);
        let tops = (run & run << 1 & run << 2 & run << 3 & run << 4) >> 1;
        if tops != 0 {
            table[ranks] = NonZeroU16::new(1 << tops.ilog2());
        }
        ranks += 1;
    }
    table
};
