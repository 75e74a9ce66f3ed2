//! A hand reduced to hashes, which are the same however and by whom it was written down.

use std::hash::{DefaultHasher, Hash, Hasher};

use holdem_engine::MAX_CHIPS;
use holdem_engine::rules::Setup;
use holdem_sdk::{Action, CardSet, Chips, Move};

use crate::records::phh::DecimalsPerChip;

/// A hash of the players and the stakes with which a hand starts.
#[derive(Clone, Copy)]
pub(super) struct StartHash {
    pub hash: u64,
    scale: DecimalsPerChip,
}

/// What somebody knows of a hand.
#[derive(Clone, Copy)]
pub(super) struct HandHash {
    pub hash: u64,
    /// The cards that went into the hash.
    pub cards: CardSet,
}

pub(super) struct HandFingerprint {
    /// What everyone at the table saw: the start, the betting and the board.
    pub public: HandHash,
    /// That, and the hole cards that are known.
    pub full: HandHash,
    /// Whether nobody did anything but fold.
    pub is_walk: bool,
}

impl StartHash {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, setup: &Setup, scale: DecimalsPerChip) -> Self {
        let mut hasher = DefaultHasher::new();
        setup.structure.betting().as_str().hash(&mut hasher);
        for (name, entry) in names.zip(&setup.players) {
            let amounts = [entry.stack, entry.blind, entry.ante + entry.dead_ante];
            (name, amounts.map(|chips| worth(chips, scale))).hash(&mut hasher);
        }
        Self { hash: hasher.finish(), scale }
    }
}

impl HandFingerprint {
    pub fn new(start: StartHash, moves: &[Move], board: CardSet, holes: &[CardSet]) -> Self {
        let mut hasher = DefaultHasher::new();
        (start.hash, board).hash(&mut hasher);
        for played in moves {
            hasher.write_u128(match played.action() {
                Action::Fold => 0,
                Action::RaiseTo(total) => worth(total, start.scale),
                _ => u128::MAX,
            });
        }
        let public = HandHash { hash: hasher.finish(), cards: board };
        let cards = holes.iter().fold(board, |cards, &hole| cards | hole);
        Self {
            public,
            full: HandHash { hash: hash_of((public.hash, holes)), cards },
            is_walk: moves.iter().all(|played| played.action() == Action::Fold),
        }
    }
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The same for `200` and `200.00`. Only an unknown stack is over the limit.
fn worth(chips: Chips, scale: DecimalsPerChip) -> u128 {
    if chips.0 > MAX_CHIPS { 0 } else { scale.billionths(chips) }
}
