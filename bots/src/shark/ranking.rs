//! Ranking the holes on a board. They have few distinct strengths, so only those are sorted.

use holdem_sdk::Strength;

/// A board has at most a few hundred distinct strengths.
const SLOT_BITS: u32 = 11;

/// Counts hands by strength, in a hash table with linear probing.
pub(super) struct Ranking {
    /// One more than the number of an entry, or 0.
    slots: [u16; 1 << SLOT_BITS],
    /// Each strength, and how many hands have it.
    entries: Vec<(Strength, u16)>,
}

impl Default for Ranking {
    fn default() -> Self {
        Self { slots: [0; 1 << SLOT_BITS], entries: Vec::with_capacity(256) }
    }
}

impl Ranking {
    /// Counts a hand, and returns the number of its entry. It takes at most 1,326.
    #[inline]
    pub fn enter(&mut self, strength: Strength) -> u16 {
        let mut slot = (strength.value().wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize;
        while let Some(entry) = usize::from(self.slots[slot]).checked_sub(1) {
            if self.entries[entry].0 == strength {
                self.entries[entry].1 += 1;
                return entry as u16;
            }
            slot = (slot + 1) % self.slots.len();
        }
        self.entries.push((strength, 1));
        self.slots[slot] = self.entries.len() as u16;
        self.slots[slot] - 1
    }

    /// For each entry, the `grade` of the share of hands that beat it. A tie counts as half.
    pub fn by_entry(&self, grade: impl Fn(f32) -> u8) -> Vec<u8> {
        let mut order: Vec<(Strength, u16)> =
            self.entries.iter().map(|&(strength, _)| strength).zip(0..).collect();
        order.sort_unstable_by_key(|&(strength, _)| strength);
        let total: u16 = self.entries.iter().map(|&(_, hands)| hands).sum();
        let (mut grades, mut better) = (vec![0; order.len()], 0_u16);
        for entry in order.into_iter().rev().map(|(_, entry)| usize::from(entry)) {
            let equal = self.entries[entry].1;
            grades[entry] = grade((f32::from(better) + f32::from(equal) / 2.0) / f32::from(total));
            better += equal;
        }
        grades
    }
}
