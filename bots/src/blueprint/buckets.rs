//! Sorting hole cards into buckets, whose hands are played alike.
//!
//! A hand is described by how many others beat it now, and by what it draws to. No description names a suit, so
//! suit-isomorphic hands always share one. The trainer then groups descriptions that go on to fare alike.

use holdem_sdk::{Card, CardSet, Rank, Strength, Suit};

use super::texture::{TEXTURES, straights, texture};
use crate::preflop::StartingHand;

/// By street, for each texture.
pub const BUCKETS: [usize; 4] = [StartingHand::COUNT, 48, 28, 18];
/// How many steps of strength a description has.
pub const LEVELS: usize = 40;
/// How many descriptions there are: a level, a flush draw, a straight draw, overcards, and a pocket pair.
pub const DESCRIPTIONS: usize = LEVELS * 5 * 3 * 3 * 2;

/// A board, ready to describe any hole cards.
#[derive(Clone, Debug)]
pub struct RankedBoard {
    cards: CardSet,
    ranks: u16,
    texture: usize,
    /// Each kind of hole that a player could have, and how many there are of it.
    strengths: Vec<i32>,
    counts: Vec<i32>,
}

impl RankedBoard {
    /// `board` is in the order in which it was dealt.
    pub fn new(board: &[Card]) -> Self {
        let cards = CardSet::from_iter(board);
        let mut ranked =
            Self { cards, ranks: cards.ranks(), texture: texture(board), strengths: vec![], counts: vec![] };
        if !board.is_empty() {
            (ranked.strengths, ranked.counts) = kinds_of_hole(cards);
        }
        ranked
    }

    /// The kind of board.
    pub fn texture(&self) -> usize {
        self.texture
    }

    /// The bucket of `hole`. `clusters` has the bucket of each description, by street and texture, on the flop and
    /// the turn.
    pub fn bucket(&self, hole: [Card; 2], clusters: &[u8]) -> usize {
        match self.cards.len() {
            0 => StartingHand::of(hole).index(),
            5 => self.level(hole, BUCKETS[3]),
            cards => {
                let first = ((cards - 3) * TEXTURES + self.texture) * DESCRIPTIONS;
                clusters[first + self.describe(hole)].into()
            }
        }
    }

    /// The hand's description on the flop or the turn, below [`DESCRIPTIONS`]. Stronger hands come first.
    pub fn describe(&self, hole: [Card; 2]) -> usize {
        let overcards = hole.iter().filter(|card| self.ranks >> card.rank() as usize == 0).count();
        let is_pair = hole[0].rank() == hole[1].rank();
        let draws = 3 * self.flush_draw(hole) + self.straight_draw(hole);
        ((self.level(hole, LEVELS) * 15 + draws) * 3 + overcards) * 2 + usize::from(is_pair)
    }

    /// From 0 for the nuts to `levels - 1`. The steps are finest among the best hands, which play the large pots.
    pub fn level(&self, hole: [Card; 2], levels: usize) -> usize {
        let own = Strength::of(self.cards.with(hole[0]).with(hole[1])).value() as i32;
        let (mut better, mut equal) = (0, 0);
        for (&strength, &count) in self.strengths.iter().zip(&self.counts) {
            // Masks rather than branches, so that the loop runs on vector instructions.
            better += count & -i32::from(strength > own);
            equal += count & -i32::from(strength == own);
        }
        // A tie is less than half of a loss, so that a hand which mostly splits the pot does not fold.
        let behind = if better == 0 { 0 } else { 3 * better + equal } as usize;
        let unseen = Card::ALL.len() - self.cards.len();
        (levels * levels * behind / (3 * unseen * (unseen - 1) / 2)).isqrt().min(levels - 1)
    }

    /// None; a backdoor draw; or four cards, to a low flush, a high one or the best.
    fn flush_draw(&self, hole: [Card; 2]) -> usize {
        let in_suit = |suit: Suit| {
            let (own, shared) = (CardSet::from_iter(hole).ranks_in(suit), self.cards.ranks_in(suit));
            match (own | shared).count_ones() {
                3 if self.cards.len() == 3 => 1,
                4 => match (0x1fff_u16 & !shared).unbounded_shr(own.ilog2() + 1).count_ones() {
                    0 => 4,
                    1 | 2 => 3,
                    _ => 2,
                },
                _ => 0,
            }
        };
        in_suit(hole[0].suit()).max(in_suit(hole[1].suit()))
    }

    /// How many ranks would make a straight that the board would not, up to two.
    fn straight_draw(&self, hole: [Card; 2]) -> usize {
        let held = self.ranks | CardSet::from_iter(hole).ranks();
        let needs_the_hole = straights().filter(|straight| straight & held != straight & self.ranks);
        let missing =
            needs_the_hole.map(|straight| straight & !held).filter(|missing| missing.is_power_of_two());
        missing.fold(0, |outs, rank| outs | rank).count_ones().min(2) as usize
    }
}

/// The strength of each kind of hole on `board`, and how many holes are of that kind. Cards of one rank are alike
/// unless they could be part of a flush, so this takes far fewer evaluations than there are holes.
fn kinds_of_hole(board: CardSet) -> (Vec<i32>, Vec<i32>) {
    let flush_suit = Suit::ALL.into_iter().find(|&suit| board.ranks_in(suit).count_ones() >= 3);
    let mut groups: Vec<([Card; 2], i32)> = Vec::with_capacity(2 * Rank::ALL.len());
    for rank in Rank::ALL {
        let mut others: Option<([Card; 2], i32)> = None;
        for card in
            Suit::ALL.map(|suit| Card::new(rank, suit)).into_iter().filter(|&card| !board.contains(card))
        {
            match others {
                _ if Some(card.suit()) == flush_suit => groups.push(([card; 2], 1)),
                None => others = Some(([card; 2], 1)),
                Some(([first, _], count)) => others = Some(([first, card], count + 1)),
            }
        }
        groups.extend(others);
    }
    let kinds = groups.len() * (groups.len() + 1) / 2;
    let (mut strengths, mut counts) = (Vec::with_capacity(kinds), Vec::with_capacity(kinds));
    for (index, &([first, twin], count)) in groups.iter().enumerate() {
        let earlier = groups[..index].iter().map(|&([second, _], others)| (second, count * others));
        for (second, holes) in earlier.chain([(twin, count * (count - 1) / 2)]) {
            strengths.push(Strength::of(board.with(first).with(second)).value() as i32);
            counts.push(holes);
        }
    }
    (strengths, counts)
}
