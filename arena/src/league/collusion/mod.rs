//! The pairs whose play towards each other stands out in a night. Honest match-ups stand out too,
//! so this ranks pairs for a person to look at, and decides nothing.

mod flow;
mod softness;

use holdem_sdk::HandId;
use serde::Serialize;

use super::League;
use crate::error::{Error, Result};
use crate::run::{LoggedHands, SavedRun};
use crate::stats::rounded;
use flow::Flows;
use softness::Softness;

const PAIRS_LISTED: usize = 10;
const HANDS_LISTED: usize = 3;
/// With fewer, a pair cannot be set against how each of the two plays the others.
const MIN_ENTRANTS: usize = 4;
/// The standard deviation of a normal distribution, over its median absolute value.
const SPREAD_A_MEDIAN: f64 = 1.4826;

#[derive(Serialize)]
pub(crate) struct Pair {
    /// Who gives the chips, or holds back.
    pub from: String,
    pub to: String,
    pub sign: Sign,
    /// How far it is from what was expected, in spreads between pairs.
    pub stands_out: f64,
    /// Big blinds in 100 shared hands, or the percentage of chances to bet or raise that were taken.
    pub observed: f64,
    pub expected: f64,
    /// Shared hands, or chances.
    pub sample: u64,
    pub hands: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sign {
    ChipFlow,
    SoftPlay,
}

/// How one entrant treats another.
struct Lead {
    from: usize,
    to: usize,
    /// In standard errors. A favour is above zero.
    excess: f64,
    observed: f64,
    expected: f64,
    sample: u64,
    examples: Examples,
}

/// The hands that show something best, each with how well.
#[derive(Clone, Default)]
struct Examples(Vec<(f64, HandId)>);

impl League {
    /// For night `number`, or the last that counts. Returns the night's number too.
    pub fn collusion(&self, number: Option<u32>) -> Result<(u32, Vec<Pair>)> {
        let book = self.book()?;
        let night = match number {
            Some(number) => book.played_night(number)?,
            None => book.counted_nights().next_back().ok_or_else(|| Error::input("no night counts yet"))?,
        };
        let run = SavedRun::open(&self.night_folder(night.number))?;
        let entrants = run.event().entrants();
        if entrants.len() < MIN_ENTRANTS {
            return Err(Error::input(format_args!(
                "night {} had {} entrants, and it takes {MIN_ENTRANTS} for a pair to stand out from others",
                night.number,
                entrants.len()
            )));
        }
        let (mut flows, mut softness) = (Flows::new(entrants.len()), Softness::new(entrants.len()));
        LoggedHands::open(&run)?.retell(|hand, steps, _| {
            flows.add(&hand);
            softness.add(&hand, steps);
            Ok::<(), Error>(())
        })?;

        let mut leads: Vec<_> =
            scaled(Sign::ChipFlow, flows.leads()).chain(scaled(Sign::SoftPlay, softness.leads())).collect();
        leads.sort_by(|(_, a), (_, b)| b.excess.total_cmp(&a.excess));
        let mut seen = std::collections::BTreeSet::new();
        leads.retain(|(_, lead)| {
            lead.excess > 0.0 && seen.insert((lead.from.min(lead.to), lead.from.max(lead.to)))
        });
        let pairs = leads.into_iter().take(PAIRS_LISTED).map(|(sign, lead)| Pair {
            from: entrants[lead.from].name.clone(),
            to: entrants[lead.to].name.clone(),
            sign,
            stands_out: rounded(lead.excess),
            observed: rounded(lead.observed),
            expected: rounded(lead.expected),
            sample: lead.sample,
            hands: lead.examples.0.iter().map(|(_, id)| id.to_string()).collect(),
        });
        Ok((night.number, pairs.collect()))
    }
}

/// Styles clash, so pairs differ by more than luck. The median keeps a few cheats from widening the
/// spread, and luck alone is the least that it can be.
fn scaled(sign: Sign, leads: Vec<Lead>) -> impl Iterator<Item = (Sign, Lead)> {
    let mut sizes: Vec<f64> = leads.iter().map(|lead| lead.excess.abs()).collect();
    sizes.sort_by(f64::total_cmp);
    let spread = sizes.get(sizes.len() / 2).map_or(1.0, |median| (SPREAD_A_MEDIAN * median).max(1.0));
    leads.into_iter().map(move |lead| (sign, Lead { excess: lead.excess / spread, ..lead }))
}

/// Each entrant with each other, in both orders.
fn ordered_pairs(entrants: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..entrants).flat_map(move |from| (0..entrants).filter(move |&to| to != from).map(move |to| (from, to)))
}

impl Examples {
    fn offer(&mut self, merit: f64, hand: HandId) {
        let place = self.0.partition_point(|&(other, _)| other >= merit);
        if place < HANDS_LISTED && self.0.iter().all(|&(_, other)| other != hand) {
            self.0.truncate(HANDS_LISTED - 1);
            self.0.insert(place, (merit, hand));
        }
    }
}
