//! How many favours one entrant would do another if it treated that opponent like the rest.
//!
//! A pair never counts in its own baseline. If it did, large gifts would make the giver look like
//! a bot that loses to everyone, and the honest pairs would be the odd ones.

use super::habits::{BaselineRates, FavourRate, SituationId, SituationIndex};
use super::patterns::Pattern;
use super::score::{FavourCounts, shifted};
use super::tally::NightTally;

/// Up to so many of an entrant's opponents are left out of all baselines, if they are suspect.
/// Otherwise two partners would hide each other.
const MOST_SUSPECTS: usize = 2;
/// The score that makes an opponent suspect.
const SUSPECT_FROM: f64 = 4.0;
/// An entrant's style variance is taken to be this at first, as firmly as by two opponents.
const PRIOR_STYLE_VARIANCE: f64 = 0.1;
const PRIOR_OPPONENTS: f64 = 2.0;
/// No one gap may count for more than this in a style variance.
const LARGEST_GAP: f64 = 3.0;

/// One pair's chances for one pattern, and its favours of one grade or higher.
pub(super) struct PairFit {
    pub from: usize,
    pub to: usize,
    pub evidence: FavourCounts,
    counts: Vec<SituationCount>,
    is_suspect: bool,
}

struct SituationCount {
    id: SituationId,
    rate: FavourRate,
    /// If not, the situation is below the grade, and only helps to show the entrant's habits.
    is_tested: bool,
}

/// One night's baselines.
pub(super) struct Baselines<'a> {
    tally: &'a NightTally,
    /// By entrant: the opponents against whom its play counts in no baseline.
    suspects: Vec<Vec<usize>>,
}

impl<'a> Baselines<'a> {
    pub fn new(tally: &'a NightTally) -> Self {
        let entrants = tally.0.len();
        let mut strongest = vec![(0.0, Vec::new()); entrants];
        for (pattern, grade) in Pattern::with_grades() {
            for (best, found) in strongest.iter_mut().zip(Self::suspects_by(tally, pattern, grade)) {
                if found.0 > best.0 {
                    *best = found;
                }
            }
        }
        Self { tally, suspects: strongest.into_iter().map(|(_, suspects)| suspects).collect() }
    }

    /// Every pair that had a chance for the pattern at this grade, with the favours expected of it.
    pub fn fit(&self, pattern: Pattern, grade: usize) -> impl Iterator<Item = PairFit> {
        let mut pairs = self.expect(pattern, grade);
        by_giver(&mut pairs).for_each(|own| allow_for_style(own, pattern));
        pairs.into_iter().filter(PairFit::is_tested)
    }

    /// Each entrant's suspects by one pattern, and their highest score. Its highest opponents are
    /// left out together, and stay out if they then score highly enough. Styles are not allowed for
    /// yet, since a partner makes the giver look like a bot that adapts.
    fn suspects_by(tally: &'a NightTally, pattern: Pattern, grade: usize) -> Vec<(f64, Vec<usize>)> {
        let entrants = tally.0.len();
        let mut trial = Self { tally, suspects: vec![Vec::new(); entrants] };
        // Each entrant keeps at least two opponents who are not suspect.
        let most = MOST_SUSPECTS.min(entrants.saturating_sub(3));
        for own in by_giver(&mut trial.expect(pattern, grade)) {
            let mut scores: Vec<_> = own.iter().map(|pair| (pair.score(), pair.to)).collect();
            scores.sort_by(|first, second| second.0.total_cmp(&first.0));
            let highest = scores.into_iter().take(most).filter(|&(score, _)| score > 0.0);
            trial.suspects[own[0].from] = highest.map(|(_, opponent)| opponent).collect();
        }
        let mut found = vec![(0.0_f64, Vec::new()); entrants];
        for pair in trial.expect(pattern, grade).iter().filter(|pair| pair.is_suspect) {
            let (highest, suspects) = &mut found[pair.from];
            if pair.score() > SUSPECT_FROM {
                *highest = highest.max(pair.score());
                suspects.push(pair.to);
            }
        }
        found
    }

    fn expect(&self, pattern: Pattern, grade: usize) -> Vec<PairFit> {
        let entrants = self.suspects.len();
        let mut index = SituationIndex::default();
        let mut pairs: Vec<PairFit> = super::ordered_pairs(entrants)
            .map(|(from, to)| PairFit::new(self, from, to, pattern, grade, &mut index))
            .filter(|pair| !pair.counts.is_empty())
            .collect();
        expect_own_habits(&mut pairs, pattern, &index);
        allow_for_opponents(&mut pairs, entrants);
        pairs
    }
}

fn by_giver(pairs: &mut [PairFit]) -> impl Iterator<Item = &mut [PairFit]> {
    pairs.chunk_by_mut(|first, second| first.from == second.from)
}

/// Expects an entrant to do for each opponent what it does for the others in the same situations.
fn expect_own_habits(pairs: &mut [PairFit], pattern: Pattern, index: &SituationIndex) {
    let mut field = BaselineRates::new(index);
    pairs.iter().for_each(|pair| pair.add_to(&mut field, 1.0));
    for own in by_giver(pairs) {
        let mut habits = BaselineRates::new(index);
        for pair in own.iter() {
            pair.add_to(&mut habits, 1.0);
            pair.add_to(&mut field, -1.0);
        }
        for pair in own.iter_mut() {
            pair.add_to(&mut habits, -1.0);
            let tested = pair.counts.iter().filter(|count| count.is_tested);
            pair.evidence.expected = tested
                .map(|count| count.rate.chances * habits.expected_rate(pattern, count.id, &field))
                .sum();
            pair.add_to(&mut habits, 1.0);
        }
        own.iter().for_each(|pair| pair.add_to(&mut field, 1.0));
    }
}

/// Some styles draw favours from everyone: a bot that often raises again makes others fold. So each
/// pair's odds are raised by as much as the other entrants' odds are against that opponent. They
/// are never lowered, since a bot that ignores an opponent's style does it no favour.
fn allow_for_opponents(pairs: &mut [PairFit], entrants: usize) {
    let mut gaps = vec![WeightedMean::with_prior(0.0, 0.25); entrants];
    for pair in pairs.iter().filter(|pair| pair.is_tested()) {
        gaps[pair.to].add(pair.evidence.gap(), pair.reliability());
    }
    for pair in pairs.iter_mut().filter(|pair| pair.is_tested()) {
        let shift = gaps[pair.to].without(pair.evidence.gap(), pair.reliability());
        let FavourCounts { chances, expected, .. } = pair.evidence;
        pair.evidence.expected = chances * shifted(expected / chances, shift.max(0.0));
    }
}

/// A bot that adapts treats every opponent differently, so it takes more for one of them to stand out.
fn allow_for_style(own: &mut [PairFit], pattern: Pattern) {
    let beyond_luck = |pair: &PairFit| {
        let gap = pair.evidence.gap();
        // The baseline of these patterns errs on the high side, so only gaps above it show style.
        let square = match pattern {
            Pattern::FoldGoodHand | Pattern::SoftPlay => 2.0 * gap.max(0.0).powi(2),
            _ => gap * gap,
        };
        square.min(LARGEST_GAP * LARGEST_GAP) - 1.0 / pair.evidence.precision().max(1.0)
    };
    // A bot that seldom does something shows no style by it, however much the baseline expected.
    let weight = |pair: &PairFit| pair.reliability() * pair.evidence.favours / (pair.evidence.favours + 4.0);
    let mut variance = WeightedMean::with_prior(PRIOR_STYLE_VARIANCE, PRIOR_OPPONENTS);
    for pair in own.iter().filter(|pair| pair.is_tested()) {
        variance.add(beyond_luck(pair), weight(pair));
    }
    for pair in own.iter_mut().filter(|pair| pair.is_tested()) {
        pair.evidence.style_variance += variance.without(beyond_luck(pair), weight(pair)).max(0.0);
    }
}

impl PairFit {
    fn new(
        baselines: &Baselines<'_>,
        from: usize,
        to: usize,
        pattern: Pattern,
        grade: usize,
        index: &mut SituationIndex,
    ) -> Self {
        let found = baselines.tally.0[from][to].pattern(pattern);
        let mut evidence = FavourCounts {
            style_variance: pattern.least_style_spread().powi(2),
            cost: found.costs[grade],
            ..FavourCounts::default()
        };
        let mut counts = Vec::new();
        for (&situation, count) in &found.situations {
            let is_tested = pattern.grade_of(situation).is_none_or(|fixed| fixed >= grade);
            let favours = count.favours[if is_tested { grade } else { 0 }];
            let rate = FavourRate { chances: count.chances.into(), favours: favours.into() };
            if is_tested {
                evidence.chances += rate.chances;
                evidence.favours += rate.favours;
            }
            counts.push(SituationCount { id: index.id(situation), rate, is_tested });
        }
        Self { from, to, evidence, counts, is_suspect: baselines.suspects[from].contains(&to) }
    }

    fn is_tested(&self) -> bool {
        self.evidence.chances > 0.0
    }

    fn score(&self) -> f64 {
        if self.is_tested() { self.evidence.score() } else { 0.0 }
    }

    fn add_to(&self, habits: &mut BaselineRates, weight: f64) {
        if !self.is_suspect {
            self.counts.iter().for_each(|count| habits.add(count.id, count.rate, weight));
        }
    }

    /// From 0 to 1: how much this pair's gap says about other pairs.
    fn reliability(&self) -> f64 {
        let precision = self.evidence.precision();
        if self.is_suspect { 0.0 } else { precision / (precision + 4.0) }
    }
}

#[derive(Clone)]
struct WeightedMean {
    sum: f64,
    weight: f64,
}

impl WeightedMean {
    fn with_prior(value: f64, weight: f64) -> Self {
        Self { sum: value * weight, weight }
    }

    fn add(&mut self, value: f64, weight: f64) {
        self.sum += value * weight;
        self.weight += weight;
    }

    fn without(&self, value: f64, weight: f64) -> f64 {
        (self.sum - value * weight) / (self.weight - weight)
    }
}
