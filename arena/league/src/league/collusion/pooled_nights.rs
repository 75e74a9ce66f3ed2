//! The evidence of several nights together, and the pairs that it ranks first.

use std::collections::BTreeMap;

use holdem_engine::stats::rounded;

use super::baseline::Baselines;
use super::patterns::Pattern;
use super::score::FavourCounts;
use super::tally::{Examples, NightTally};
use super::{CollusionKind, ExampleHand, Pair, ordered_pairs};

const PAIRS_LISTED: usize = 10;
/// So that one odd bot cannot push every other pair off the list.
const ROWS_PER_BOT: usize = 3;
/// A pattern with this score may describe a pair in place of one that it explains.
const CLEAR_FROM: f64 = 4.0;

#[derive(Default)]
pub(super) struct PooledNights {
    /// A bot keeps its name through all its versions. Its place here is its number.
    names: Vec<String>,
    /// By who does the favours, and for whom.
    pairs: BTreeMap<(usize, usize), PooledPair>,
}

#[derive(Default)]
struct PooledPair {
    nights: u32,
    shared_hands: u64,
    net_loss: f64,
    /// By pattern and least grade.
    findings: BTreeMap<(Pattern, usize), PatternFinding>,
}

#[derive(Default)]
struct PatternFinding {
    evidence: FavourCounts,
    /// The highest score of any one night.
    best_night: f64,
    examples: Examples,
    /// From the last night that was added with a chance for this pattern.
    last_examples: Examples,
}

#[derive(Clone, Copy)]
struct ScoredFinding<'a> {
    pattern: Pattern,
    finding: &'a PatternFinding,
    score: f64,
}

impl PooledNights {
    /// Each night has its own baselines, since versions and fields change. Add the nights in order.
    pub fn add<'a>(&mut self, names: impl Iterator<Item = &'a str>, tally: &NightTally) {
        let bots: Vec<usize> = names.map(|name| self.number(name)).collect();
        for (from, to) in ordered_pairs(bots.len()) {
            let night = &tally.0[from][to];
            if night.shared_hands > 0 {
                let pair = self.pairs.entry((bots[from], bots[to])).or_default();
                pair.nights += 1;
                pair.shared_hands += night.shared_hands;
                pair.net_loss += night.net_loss;
            }
        }
        let baselines = Baselines::new(tally);
        for (pattern, grade) in Pattern::with_grades() {
            for fit in baselines.fit(pattern, grade) {
                let night = tally.0[fit.from][fit.to].pattern(pattern);
                let pair = self.pairs.entry((bots[fit.from], bots[fit.to])).or_default();
                let finding = pair.findings.entry((pattern, grade)).or_default();
                finding.evidence += fit.evidence;
                finding.best_night = finding.best_night.max(fit.evidence.score());
                night.examples.0.iter().for_each(|&example| finding.examples.offer(example));
                finding.last_examples.clone_from(&night.examples);
            }
        }
    }

    /// The pairs that stand out most, each in one direction and with one pattern.
    pub fn ranked(&self, last_night: u32) -> Vec<Pair> {
        let mut candidates: Vec<_> = self
            .pairs
            .iter()
            .filter_map(|(&bots, pair)| Some((bots, pair.strongest(&Pattern::ALL)?)))
            .collect();
        candidates.sort_by(|(_, first), (_, second)| second.score.total_cmp(&first.score));
        let mut listed_with = vec![Vec::new(); self.names.len()];
        let mut is_listed = |from: usize, to: usize| {
            let has_room = listed_with[from].len() < ROWS_PER_BOT && listed_with[to].len() < ROWS_PER_BOT;
            let is_listed = has_room && !listed_with[from].contains(&to);
            if is_listed {
                listed_with[from].push(to);
                listed_with[to].push(from);
            }
            is_listed
        };
        candidates
            .into_iter()
            .filter(|&((from, to), _)| is_listed(from, to))
            .take(PAIRS_LISTED)
            .map(|(bots, strongest)| self.describe(bots, strongest, last_night))
            .collect()
    }

    fn describe(&self, bots: (usize, usize), strongest: ScoredFinding<'_>, last_night: u32) -> Pair {
        let pair = &self.pairs[&bots];
        let explanation = strongest.pattern.explained_by().and_then(|pattern| pair.strongest(&[pattern]));
        let ScoredFinding { pattern, finding, .. } =
            explanation.filter(|found| found.score >= CLEAR_FROM).unwrap_or(strongest);
        let FavourCounts { chances, favours, expected, cost, .. } = finding.evidence;
        let (sign, observed, usual, sample) = if pattern == Pattern::SoftPlay {
            (CollusionKind::SoftPlay, chances - favours, chances - expected, chances as u64)
        } else {
            let surplus = cost.net * (1.0 - expected / favours);
            (CollusionKind::ChipFlow, pair.net_loss, pair.net_loss - surplus, pair.shared_hands)
        };
        let last_examples = finding.last_examples.0.iter().filter(|example| example.night == last_night);
        let examples = finding.examples.0.iter();
        Pair {
            from: self.names[bots.0].clone(),
            to: self.names[bots.1].clone(),
            sign,
            pattern,
            stands_out: rounded(strongest.score),
            chances: chances as u64,
            times: favours as u64,
            expected_times: rounded(expected),
            observed: rounded(100.0 * observed / sample as f64),
            expected: rounded(100.0 * usual / sample as f64),
            sample,
            hands: last_examples.map(|example| example.hand.to_string()).collect(),
            examples: examples
                .map(|example| ExampleHand { night: example.night, hand: example.hand.to_string() })
                .collect(),
        }
    }

    fn number(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }
}

impl PooledPair {
    /// The finding with the highest score among the `patterns`, if that is above zero.
    fn strongest(&self, patterns: &[Pattern]) -> Option<ScoredFinding<'_>> {
        self.findings
            .iter()
            .filter(|((pattern, _), _)| patterns.contains(pattern))
            .map(|(&(pattern, _), finding)| ScoredFinding {
                pattern,
                finding,
                score: finding.score(self.nights),
            })
            .filter(|found| found.score > 0.0)
            .max_by(|first, second| first.score.total_cmp(&second.score))
    }
}

impl PatternFinding {
    /// Honest nights must not hide a pair that colludes in only one. So the best night can stand in
    /// for the sum, with a deduction for being the best of several.
    fn score(&self, nights: u32) -> f64 {
        let best_night = self.best_night.powi(2) - 2.0 * libm::log(nights.into());
        self.evidence.score().max(best_night.max(0.0).sqrt())
    }
}
