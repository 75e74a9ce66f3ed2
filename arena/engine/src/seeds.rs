//! From a run's seed to every deal, seating and bot seed. `docs/reference/seeds.md` is the specification.

use std::fmt;
use std::str::FromStr;

use holdem_sdk::Rng;
use sha2::{Digest, Sha256};
use siphasher::sip128::SipHasher24;

use crate::text::is_printable;

const MAX_SEED_CHARS: usize = 1_000;

/// The text that decides a whole run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunSeed(String);

/// The keys of one game. Each purpose has its own, so what a bot sees leads to no deal.
#[derive(Clone, Debug)]
pub struct GameSeeds {
    deal: Key,
    seating: Key,
    ids: Key,
    bots: Key,
}

/// Decides the cards of one hand. Make one from a number, or parse the `deal_seed` of a row of `hands.csv`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DealSeed(u128);

/// Decides the run-outs that are sampled to measure one hand's luck, and has no bearing on its cards.
#[derive(Clone, Copy, Debug)]
pub struct SampleSeed(Key);

type Key = [u8; 16];

/// Why a text is not a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SeedError {
    #[error("a seed is 1 to {MAX_SEED_CHARS} printable characters")]
    RunSeed,
    #[error("a deal seed is 32 hexadecimal digits, as in the deal_seed column of hands.csv")]
    DealSeed,
}

impl RunSeed {
    pub fn new(text: &str) -> Result<Self, SeedError> {
        let valid = (1..=MAX_SEED_CHARS).contains(&text.chars().count()) && text.chars().all(is_printable);
        valid.then(|| Self(text.to_owned())).ok_or(SeedError::RunSeed)
    }

    /// A seed that nobody can guess, given 128 random bits.
    pub fn from_bits(bits: u128) -> Self {
        Self(format!("{bits:032x}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The generator that draws the line-ups of one cycle of cash games, counted from 1.
    pub fn line_ups(&self, cycle: u32) -> Rng {
        rng(self.key("line-up", cycle))
    }

    /// The generator of the exploiter at one table, from which its twins' seeds are drawn too.
    pub fn exploiter(&self, game: u32, table: u32) -> Rng {
        Rng::new(sip(&self.key("exploiter", game), table, 0))
    }

    /// A number that tells runs apart, and gives nothing else away.
    pub fn label(&self) -> u64 {
        u128::from_le_bytes(self.key("label", 0)) as u64
    }

    fn key(&self, purpose: &str, number: u32) -> Key {
        // Neither text can hold a zero byte, so no two inputs run together.
        let parts = [self.0.as_bytes(), &[0], purpose.as_bytes(), &[0], &u64::from(number).to_le_bytes()];
        let digest = parts.iter().fold(Sha256::new(), Digest::chain_update).finalize();
        *digest.first_chunk().expect("SHA-256 has 32 bytes")
    }
}

impl GameSeeds {
    pub fn new(seed: &RunSeed, game: u32) -> Self {
        let [deal, seating, ids, bots] =
            ["deal", "seating", "ids", "bots"].map(|purpose| seed.key(purpose, game));
        Self { deal, seating, ids, bots }
    }

    #[inline]
    pub fn deal(&self, table: u32, round: u32) -> DealSeed {
        DealSeed(sip(&self.deal, table, round))
    }

    pub fn seating(&self) -> Rng {
        rng(self.seating)
    }

    pub fn ids(&self) -> Rng {
        rng(self.ids)
    }

    /// Below 2^53, so that it is exact in every language's JSON.
    pub fn bot(&self, table: u32, seat: u32) -> u64 {
        (sip(&self.bots, table, seat) % (1 << 53)) as u64
    }
}

impl From<u128> for DealSeed {
    fn from(number: u128) -> Self {
        Self(number)
    }
}

#[doc(hidden)]
impl DealSeed {
    #[inline]
    pub fn rng(self) -> Rng {
        Rng::new(self.0)
    }

    #[inline]
    pub fn hex(self) -> [u8; 32] {
        const PAIRS: &[[u8; 2]; 256] = &{
            let (digits, mut pairs, mut byte) = (b"0123456789abcdef", [[0; 2]; 256], 0);
            while byte < pairs.len() {
                pairs[byte] = [digits[byte / 16], digits[byte % 16]];
                byte += 1;
            }
            pairs
        };
        let mut digits = [0; 32];
        for (pair, byte) in digits.as_chunks_mut().0.iter_mut().zip(self.0.to_be_bytes()) {
            *pair = PAIRS[usize::from(byte)];
        }
        digits
    }
}

impl SampleSeed {
    /// Duplicate tables share it.
    pub fn of_deal(seed: DealSeed) -> Self {
        Self(seed.0.to_le_bytes())
    }

    /// For the hand with this place among those read.
    pub fn of_outside_hand(number: u64) -> Self {
        Self(u128::from(number).to_le_bytes())
    }

    /// A stream of its own for each deal of board cards, and each side of it.
    pub fn rng(self, deal: u32, street: u32) -> Rng {
        Rng::new(sip(&self.0, deal, street))
    }

    /// Another for each player whose hand AIVAT values.
    pub fn aivat_rng(self, player: usize) -> Rng {
        self.rng(u32::MAX, player as u32)
    }
}

impl FromStr for DealSeed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        let text = text.trim();
        let well_formed = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u128::from_str_radix(text, 16).ok().filter(|_| well_formed).map(Self).ok_or(SeedError::DealSeed)
    }
}

impl fmt::Display for DealSeed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

fn rng(key: Key) -> Rng {
    Rng::new(u128::from_le_bytes(key))
}

#[inline]
fn sip(key: &Key, first: u32, second: u32) -> u128 {
    let key = u128::from_le_bytes(*key);
    let message = u128::from(first) | u128::from(second) << 64;
    SipHasher24::new_with_keys(key as u64, (key >> 64) as u64).hash(&message.to_le_bytes()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deal_seed_reads_back_from_its_digits() {
        let seed = DealSeed(0x00ab_51d2_7be0_4a66_88a1_c0de_5b7f_2e13);
        assert_eq!(seed.to_string().as_bytes(), seed.hex());
        assert_eq!(seed.to_string().to_uppercase().parse(), Ok(seed));
        for text in ["", "ab", "+0ab51d27be04a6688a1c0de5b7f2e13", "00ab51d27be04a6688a1c0de5b7f2e130"] {
            assert_eq!(text.parse::<DealSeed>(), Err(SeedError::DealSeed), "{text}");
        }
    }

    #[test]
    fn a_run_seed_is_printable_text() {
        assert!(RunSeed::new("fredag kväll").is_ok());
        for text in ["", "a\0deal", "a\nb", &"x".repeat(1_001)] {
            assert_eq!(RunSeed::new(text), Err(SeedError::RunSeed));
        }
    }
}
