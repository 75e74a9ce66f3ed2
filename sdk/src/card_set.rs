//! Sets of cards, one bit a card.

use std::fmt;
use std::ops::BitOr;

use crate::{Card, Suit};

/// A set of cards. Collect one from any iterator of cards, and join two with `|`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

/// Each suit has 16 bits, of which the low 13 are its ranks.
const SUIT_BITS: usize = 16;

impl CardSet {
    /// The set without any card.
    pub const EMPTY: CardSet = CardSet(0);

    /// This set and one more card.
    #[inline]
    #[must_use]
    pub const fn with(self, card: Card) -> Self {
        Self(self.0 | bit(card))
    }

    /// Whether the card is in the set.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 & bit(card) != 0
    }

    /// Whether the two sets have no card in common.
    #[inline]
    pub const fn is_disjoint(self, other: Self) -> bool {
        self.0 & other.0 == 0
    }

    /// How many cards the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no card.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cards, in the order of [`Card::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Card> {
        Card::ALL.into_iter().filter(move |&card| self.contains(card))
    }

    /// The ranks held in one suit: bit 0 is the two, bit 12 the ace.
    #[inline]
    pub const fn ranks_in(self, suit: Suit) -> u16 {
        (self.0 >> (suit as usize * SUIT_BITS)) as u16 & 0x1fff
    }

    /// The ranks held in any suit: bit 0 is the two, bit 12 the ace.
    #[inline]
    pub fn ranks(self) -> u16 {
        Suit::ALL.into_iter().fold(0, |ranks, suit| ranks | self.ranks_in(suit))
    }

    /// [`Self::ranks_in`] each suit.
    #[inline(always)]
    pub(crate) const fn suits(self) -> [u16; 4] {
        [self.0 as u16, (self.0 >> 16) as u16, (self.0 >> 32) as u16, (self.0 >> 48) as u16]
    }

    /// Clubs with diamonds, and hearts with spades.
    #[inline]
    pub(crate) const fn halves(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> (2 * SUIT_BITS)) as u32]
    }
}

#[inline]
const fn bit(card: Card) -> u64 {
    // As long as a byte can count, so that no look-up needs a check.
    const BITS: &[u64; 256] = &{
        let (mut bits, mut index) = ([0; 256], 0);
        while index < Card::ALL.len() {
            bits[index] = 1 << (index % 4 * SUIT_BITS + index / 4);
            index += 1;
        }
        bits
    };
    BITS[card.index()]
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<'a> FromIterator<&'a Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = &'a Card>>(cards: I) -> Self {
        cards.into_iter().copied().collect()
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse_cards;

    #[test]
    fn a_set_holds_each_card_once() {
        let set: CardSet = parse_cards("As 2c As 3c").unwrap().into_iter().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), parse_cards("2c 3c As").unwrap());
        assert_eq!((set.len(), set.ranks()), (3, 1 << 12 | 0b11));
        assert_eq!(Suit::ALL.map(|suit| set.ranks_in(suit)), [0b11, 0, 0, 1 << 12]);
        assert_eq!(Card::ALL.iter().collect::<CardSet>().len(), 52);
    }
}
