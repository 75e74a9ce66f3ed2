//! Finding hands that the sources of one ranking hold twice.
//!
//! Different hands can look alike, as two walks with unknown cards do. So each hand leaves keys with a
//! strength: the bits of chance in what was hashed. Two equal keys are one hand only if they are too
//! strong to have met by chance among so many hands.

mod hand_fingerprint;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use holdem_engine::rules::PerPlayer;
use holdem_sdk::{CardSet, Format};

use crate::error::{Error, Result};
use crate::records::RunFile;
use crate::records::phh::{DecimalsPerChip, Identity, PhhHand, deal_id};
use crate::saved::{HandLog, SavedRun};
use crate::verify::PhhHandOutcome;
use hand_fingerprint::{HandFingerprint, HandHash, StartHash, hash_of};

/// 24 MiB of keys. Beyond that a sample is kept, chosen by the key, so that equal keys stay or go together.
const MAX_KEYS: usize = 1 << 20;
const BITS_PER_CARD: usize = 5;
/// What a hand's betting adds to the strength of a whole file.
const BITS_PER_WALK: usize = 4;
const BITS_PER_PLAYED_HAND: usize = 20;
/// Beyond the bits that the number of pairs of hands takes, for a chance of about one in a million.
const MARGIN_BITS: u32 = 20;
const CERTAIN: u8 = u8::MAX;
/// Consecutive hands with this many different cards are never alike by chance. Cards that come again
/// do not count, since duplicate tables share their deal.
const STRETCH_CARDS: usize = 18;
const MAX_STRETCH_HANDS: usize = 64;

/// Add every PHH hand and every run, and then [`Self::finish`].
pub struct OverlapFinder {
    sources: Vec<Source>,
    keys: Vec<HandKey>,
    max_keys: usize,
    /// Keys whose hash is above this are not kept.
    sample_limit: u64,
    hands: u64,
    /// The source that is being read.
    reading: SourceState,
    found: Option<[HandKey; 2]>,
}

struct Source {
    path: PathBuf,
    is_run: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HandKey {
    hash: u64,
    /// Hands with different labels are different hands. 0 for none.
    label: u32,
    source: u32,
    /// 0 for a run, and for a whole file.
    line: u32,
    bits: u8,
    /// Without names, the two tables of a duplicate deal may leave the same key in one file.
    may_repeat_in_file: bool,
}

#[derive(Default)]
struct SourceState {
    /// The latest hands that have cards, in their public and in their full view.
    stretches: [VecDeque<HandHash>; 2],
    /// Of all hands so far.
    hash: u64,
    bits: usize,
}

impl Default for OverlapFinder {
    fn default() -> Self {
        Self {
            sources: Vec::new(),
            keys: Vec::new(),
            max_keys: MAX_KEYS,
            sample_limit: u64::MAX,
            hands: 0,
            reading: SourceState::default(),
            found: None,
        }
    }
}

impl OverlapFinder {
    /// A file's hands must come together, and in order.
    pub fn add_outside_hand(&mut self, file: &Path, hand: &PhhHand, outcome: &PhhHandOutcome) {
        if self.sources.last().is_none_or(|source| source.path.as_os_str() != file.as_os_str()) {
            self.start_source(file, false);
        }
        let start = StartHash::new(hand.players.iter().map(String::as_str), &hand.setup, hand.scale);
        let line = u32::try_from(hand.line).unwrap_or(u32::MAX);
        if let Some(deal) = hand.identity.deal {
            self.keep(self.certain_key(hash_of((start.hash, deal)), line));
        }
        let fingerprint =
            HandFingerprint::new(start, &outcome.moves, outcome.known_board, &outcome.known_holes);
        self.add_hand(&fingerprint, hand.identity, line);
    }

    /// Takes a cash run. Its deals follow from its seed, so even a run without a log is known by its export.
    pub fn add_run(&mut self, run: &SavedRun) -> Result<()> {
        let event = run.event();
        assert_eq!(event.format(), Format::Cash, "a tournament's hands depend on their results");
        self.start_source(run.folder(), true);
        let start_of = |entrants: &[usize], setup: &_| {
            let names = entrants.iter().map(|&entrant| event.entrants()[entrant].name.as_str());
            StartHash::new(names, setup, DecimalsPerChip::WHOLE_CHIPS)
        };
        let mut schedule = run.schedule()?;
        for mut game in (1..=run.games()).map(|number| schedule.director(number)) {
            while let Some(hand) = game.next_hand() {
                let entrants: PerPlayer<_> =
                    hand.participants.iter().map(|&index| game.participants()[index].entrant).collect();
                let start = start_of(&entrants, &hand.setup(event.structure()));
                self.keep(self.certain_key(hash_of((start.hash, deal_id(hand.deal_seed))), 0));
            }
        }
        if !(run.manifest().has(RunFile::Hands) && run.path_of(RunFile::Hands).exists()) {
            return Ok(());
        }
        HandLog::require(run, 1)?.replay_actions(|hand, _, _| {
            let start = start_of(&hand.entrants, &hand.assignment.setup(event.structure()));
            let board = hand.deal.board(hand.last_street).iter().collect();
            let holes: PerPlayer<CardSet> = hand.deal.holes().iter().map(CardSet::from_iter).collect();
            self.add_hand(&HandFingerprint::new(start, hand.moves, board, &holes), Identity::default(), 0);
            Ok(())
        })
    }

    /// Fails if a hand is there twice. Otherwise returns a warning for files that may or may not be copies.
    pub fn finish(mut self) -> Result<Option<String>> {
        self.end_source();
        self.search();
        if let Some([first, second]) = self.found {
            let what = if first.line == 0 && second.line == 0 { "hands" } else { "hand" };
            return Err(Error::input(format_args!(
                "{} and {} hold the same {what}. Counting a hand twice would make the intervals too narrow, so \
                 name only sources that do not overlap",
                self.place_of(first),
                self.place_of(second)
            )));
        }
        let is_file = |key: &HandKey| key.line == 0 && !self.sources[key.source as usize].is_run;
        let alike =
            self.keys.windows(2).find(|pair| pair[0].hash == pair[1].hash && pair.iter().all(is_file));
        Ok(alike.map(|pair| {
            format!(
                "{} and {} look the same, but have too few known cards to show that one is a copy. Both are counted.",
                self.place_of(pair[0]),
                self.place_of(pair[1])
            )
        }))
    }

    fn start_source(&mut self, path: &Path, is_run: bool) {
        self.end_source();
        self.sources.push(Source { path: path.to_owned(), is_run });
    }

    fn end_source(&mut self) {
        let SourceState { hash, bits, .. } = std::mem::take(&mut self.reading);
        if bits > 0 {
            self.keep(HandKey { bits: strength(bits), ..self.certain_key(hash, 0) });
        }
    }

    fn add_hand(&mut self, hand: &HandFingerprint, identity: Identity, line: u32) {
        self.hands += 1;
        let label = identity.label.map_or(0, |label| label as u32 | 1);
        let card_bits = BITS_PER_CARD * hand.full.cards.len();
        self.reading.hash = hash_of((self.reading.hash, hand.full.hash, label));
        self.reading.bits += card_bits + if hand.is_walk { BITS_PER_WALK } else { BITS_PER_PLAYED_HAND };

        if identity.is_label_unique {
            self.keep(self.certain_key(hash_of((hand.public.hash, identity.label)), line));
        }
        if card_bits >= MARGIN_BITS as usize {
            let key = self.certain_key(hand.full.hash, line);
            self.keep(HandKey {
                label,
                bits: strength(card_bits),
                may_repeat_in_file: identity.is_anonymous,
                ..key
            });
        }
        // A stretch of named players is the same one even if its hands were numbered again.
        let label = if identity.is_anonymous { label } else { 0 };
        for (index, view) in [hand.public, hand.full].into_iter().enumerate() {
            if let Some(hash) = extend(&mut self.reading.stretches[index], view) {
                let may_repeat_in_file = identity.is_anonymous && view.cards.len() >= STRETCH_CARDS;
                self.keep(HandKey { label, may_repeat_in_file, ..self.certain_key(hash, line) });
            }
        }
    }

    fn certain_key(&self, hash: u64, line: u32) -> HandKey {
        let source = self.sources.len() as u32 - 1;
        HandKey { hash, label: 0, source, line, bits: CERTAIN, may_repeat_in_file: false }
    }

    fn keep(&mut self, key: HandKey) {
        if key.hash > self.sample_limit || self.found.is_some() {
            return;
        }
        self.keys.push(key);
        if self.keys.len() == self.max_keys {
            self.search();
            let middle = self.keys[self.max_keys / 2].hash;
            self.sample_limit = middle.saturating_sub(1);
            self.keys.truncate(self.keys.partition_point(|key| key.hash < middle));
        }
    }

    /// Sorts the keys, and notes the earliest two that are one hand.
    fn search(&mut self) {
        self.keys.sort_unstable();
        let pairs = u128::from(self.hands).pow(2) / 2;
        let needed_bits = MARGIN_BITS + pairs.saturating_sub(1).max(1).ilog2();
        let is_one_hand = |[first, second]: &[HandKey; 2]| {
            let is_run = |key: &HandKey| self.sources[key.source as usize].is_run;
            u32::from(first.bits) >= needed_bits
                && (first.label == second.label || first.label == 0)
                && !(first.may_repeat_in_file && first.source == second.source)
                // Runs are compared with each other by their seeds and their bots.
                && !(is_run(first) && is_run(second))
        };
        // Keys without a label sort first, and may match any of the others.
        let candidates = self
            .keys
            .chunk_by(|a, b| a.hash == b.hash)
            .flat_map(|equal| equal.windows(2).flat_map(|pair| [[pair[0], pair[1]], [equal[0], pair[1]]]));
        let in_order = |mut pair: [HandKey; 2]| {
            pair.sort_by_key(|key| (key.source, key.line));
            pair
        };
        let earliest = candidates
            .filter(is_one_hand)
            .map(in_order)
            .min_by_key(|[first, later]| (later.source, later.line, first.source, first.line));
        self.found = self.found.or(earliest);
    }

    fn place_of(&self, key: HandKey) -> String {
        let path = self.sources[key.source as usize].path.display();
        if key.line == 0 { path.to_string() } else { format!("{path} (line {})", key.line) }
    }
}

/// Adds a hand to the `latest`, and hashes the shortest stretch that ends with it and has enough cards.
fn extend(latest: &mut VecDeque<HandHash>, hand: HandHash) -> Option<u64> {
    if hand.cards.is_empty() {
        return None;
    }
    latest.truncate(MAX_STRETCH_HANDS - 1);
    latest.push_front(hand);
    let mut cards = CardSet::EMPTY;
    let mut hash = 0_u64;
    for view in latest {
        cards = cards | view.cards;
        hash = hash.rotate_left(5).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ view.hash;
        if cards.len() >= STRETCH_CARDS {
            return Some(hash_of(hash));
        }
    }
    None
}

fn strength(bits: usize) -> u8 {
    u8::try_from(bits).unwrap_or(CERTAIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With room for 64 keys, two files that each have one key for each number in their range.
    fn overlap_of(ranges: [std::ops::Range<u32>; 2]) -> Result<Option<String>> {
        let mut finder = OverlapFinder { max_keys: 64, ..OverlapFinder::default() };
        for (name, range) in ["a", "b"].into_iter().zip(ranges) {
            finder.start_source(Path::new(name), false);
            for number in range {
                finder.keep(finder.certain_key(hash_of(number), number));
                assert!(finder.keys.len() < 64);
            }
        }
        finder.finish()
    }

    #[test]
    fn memory_is_bounded_and_a_sample_still_finds_an_overlap() {
        assert!(overlap_of([1..5_000, 5_000..10_000]).unwrap().is_none());
        assert!(overlap_of([1..7_000, 3_000..10_000]).is_err());
    }
}
