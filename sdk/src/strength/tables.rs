//! Tables over all 8,192 sets of ranks, built at compile time so that no bot pays to start up.

use super::{Category, Strength};

const MASKS: usize = 1 << 13;
/// The columns of `HIGHEST`. The first three are the kickers beside no pair, one and two.
const COUNTS: [u32; 4] = [5, 3, 1, 2];

/// The `count` highest of `ranks`, for a count of 1, 2, 3 or 5.
#[inline]
pub(super) fn highest(count: u32, ranks: u16) -> u16 {
    let column = COUNTS.iter().position(|&kept| kept == count).expect("the table has this count");
    HIGHEST[usize::from(ranks) % MASKS][column]
}

/// Those of `ranks` that play beside so many `pairs`.
#[inline]
pub(super) fn kickers(pairs: u32, ranks: u16) -> u16 {
    HIGHEST[usize::from(ranks) % MASKS][pairs as usize % COUNTS.len()]
}

/// A table, because baseline x86-64 has no instruction that counts bits.
#[inline]
pub(super) fn is_flush(suited: u16) -> bool {
    IS_FLUSH[usize::from(suited) % MASKS]
}

/// What the best two of these pairs make, without kickers.
#[inline]
pub(super) fn pairs_in(twice: u16) -> Strength {
    PAIRS[usize::from(twice) % MASKS]
}

/// The best straight, or else [`Strength::NOTHING`].
#[inline]
pub(super) fn straight_in(ranks: u16) -> Strength {
    STRAIGHTS[usize::from(ranks) % MASKS]
}

static HIGHEST: [[u16; 4]; MASKS] = {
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

static IS_FLUSH: [bool; MASKS] = {
    let mut table = [false; MASKS];
    let mut ranks = 0;
    while ranks < MASKS {
        table[ranks] = ranks.count_ones() >= 5;
        ranks += 1;
    }
    table
};

static PAIRS: [Strength; MASKS] = {
    let mut table = [Strength::NOTHING; MASKS];
    let mut ranks = 0;
    while ranks < MASKS {
        table[ranks] = match ranks.count_ones() {
            count @ 0..=2 => Strength::new(Category::ALL[count as usize], ranks as u16, 0),
            _ => table[ranks & (ranks - 1)],
        };
        ranks += 1;
    }
    table
};

static STRAIGHTS: [Strength; MASKS] = {
    let mut table = [Strength::NOTHING; MASKS];
    let mut ranks = 0;
    while ranks < MASKS {
        // Shifted up by one, so that the ace can also stand below the two.
        let run = (ranks << 1) | (ranks >> 12);
        let tops = (run & run << 1 & run << 2 & run << 3 & run << 4) >> 1;
        if tops != 0 {
            table[ranks] = Strength::new(Category::Straight, 1 << tops.ilog2(), 0);
        }
        ranks += 1;
    }
    table
};
