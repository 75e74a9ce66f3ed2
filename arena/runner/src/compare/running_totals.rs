//! The games of a comparison, added up in order, and the verdict that follows from them.

use holdem_engine::luck::{LuckAdjuster, PARTS};
use holdem_engine::stats::{ConfidenceSequence, Sample, SampleSums, Standings, rounded};
use holdem_engine::{GameRules, Prize};

use super::breakdown::BreakdownTotals;
use super::game_recorder::GameRecord;
use super::matchup::{Matchup, PairingMode, StopRule};
use crate::records::comparison::{FaultCounts, PairComparison, Verdict};

/// Nothing is concluded from fewer games. A bot that plays very badly in one game of 10 shows no sign of it in
/// 20 games 12% of the time, and in 30 games 4% of the time.
pub const GAMES_FOR_A_VERDICT: u64 = 30;

/// What is known so far. Figures are the first bot's lead, in bb/100 or in prize points.
#[derive(Clone, Copy, Debug)]
pub struct CurrentEstimate {
    pub verdict: Verdict,
    /// Independent ones: a pair of tournaments is one.
    pub games: u64,
    pub hands: u64,
    pub estimate: Option<f64>,
    pub interval: Option<(f64, f64)>,
    pub stderr: Option<f64>,
    pub raw_estimate: Option<f64>,
    pub raw_stderr: Option<f64>,
    /// The first bot's, the second's, and the field's.
    pub faults: [u64; 3],
}

pub struct RunningTotals {
    rule: StopRule,
    /// What the sum of a game's two sides is divided by.
    unit: u64,
    own_hands: Option<u64>,
    hands: u64,
    faults: [u64; 3],
    adjuster: LuckAdjuster,
    raw: SampleSums,
    adjusted: SampleSums,
    /// The lowest and the highest adjusted result of a cash game.
    extremes: Option<[f64; 2]>,
    /// Each side alone, which is what play without pairing would be.
    sides: [SampleSums; 2],
    breakdown: BreakdownTotals,
}

impl RunningTotals {
    pub(super) fn new(matchup: &Matchup) -> Self {
        let (unit, own_hands) = match matchup.event.rules() {
            GameRules::Cash(rules) => {
                let tables = if matchup.design == PairingMode::HeadsUp { 2 } else { 1 };
                (rules.level.big_blind.0, Some(tables * u64::from(rules.hands_per_game)))
            }
            GameRules::Tournament(_) => (Prize::MICROS_PER_POINT, None),
        };
        let (adjuster, raw, adjusted, sides, breakdown) = Default::default();
        Self {
            rule: matchup.rule,
            unit,
            own_hands,
            hands: 0,
            faults: [0; 3],
            adjuster,
            raw,
            adjusted,
            extremes: None,
            sides,
            breakdown,
        }
    }

    pub(super) fn add(&mut self, game: &GameRecord) {
        let sample = |value: i128, unit: u64| match self.own_hands {
            Some(hands) => Sample::of_winnings(value, unit, hands),
            None => Sample { value, unit, weight: 1 },
        };
        let raw = sample(game.sides[0] + game.sides[1], self.unit);
        self.raw.add(raw);
        self.adjusted.add(if self.own_hands.is_some() {
            let adjusted = sample(self.adjuster.adjust(&game.luck), PARTS);
            let result = adjusted.value as f64 / PARTS as f64 / adjusted.weight as f64;
            let [lowest, highest] = self.extremes.unwrap_or([result; 2]);
            self.extremes = Some([lowest.min(result), highest.max(result)]);
            adjusted
        } else {
            raw
        });
        self.sides.iter_mut().zip(game.sides).for_each(|(tally, side)| tally.add(sample(side, self.unit)));
        self.hands += game.hands;
        self.faults = std::array::from_fn(|index| self.faults[index] + game.faults[index]);
        self.breakdown.merge(&game.breakdown);
    }

    pub fn snapshot(&self) -> CurrentEstimate {
        let (games, estimate) = (self.raw.count(), self.adjusted.mean());
        let interval = estimate.filter(|_| games >= Standings::MIN_GAMES).map(|estimate| {
            let half_width = self.sequence().half_width(&self.adjusted);
            (rounded(estimate - half_width), rounded(estimate + half_width))
        });
        let verdict = match interval.filter(|_| games >= GAMES_FOR_A_VERDICT) {
            Some((low, _)) if low > 0.0 => Verdict::ABetter,
            Some((_, high)) if high < 0.0 => Verdict::BBetter,
            Some((low, high)) if -low.min(-high) < self.rule.margin => Verdict::Equivalent,
            _ => Verdict::Undecided,
        };
        let [stderr, raw_stderr] =
            [&self.adjusted, &self.raw].map(|tally| tally.standard_error().map(rounded));
        let [estimate, raw_estimate] = [estimate, self.raw.mean()].map(|mean| mean.map(rounded));
        CurrentEstimate {
            verdict,
            games,
            hands: self.hands,
            estimate,
            interval,
            stderr,
            raw_estimate,
            raw_stderr,
            faults: self.faults,
        }
    }

    pub(super) fn report(&self, matchup: &Matchup, complete: bool, seed: &str) -> PairComparison {
        let (known, design) = (self.snapshot(), matchup.design);
        let ([a, b], (low, high)) =
            ([0, 1].map(|bot| matchup.event.entrants()[bot].name.clone()), known.interval.unzip());
        let breakdown = match matchup.event.rules() {
            GameRules::Cash(rules) if known.hands > 0 => {
                let own_hands = if design == PairingMode::HeadsUp { known.hands } else { known.hands / 2 };
                Some(self.breakdown.report(rules.level.big_blind.as_f64(), own_hands))
            }
            _ => None,
        };
        PairComparison {
            a,
            b,
            verdict: known.verdict,
            hands: known.hands,
            games: known.games,
            unit: design.unit().to_owned(),
            estimate: known.estimate,
            low,
            high,
            stderr: known.stderr,
            raw_estimate: known.raw_estimate,
            raw_stderr: known.raw_stderr,
            plain_stderr: self.plain_stderr(),
            aivat: matchup.blueprint.is_some(),
            confidence: rounded(1.0 - matchup.rule.sequence.risk),
            margin: rounded(matchup.rule.margin),
            more_hands: self.more_hands().filter(|_| known.verdict == Verdict::Undecided),
            faults: FaultCounts { a: known.faults[0], b: known.faults[1], field: known.faults[2] },
            breakdown,
            complete,
            seed: seed.to_owned(),
            folder: String::new(),
        }
    }

    /// A game that has gone badly wrong once may do so more often than a few games show.
    fn sequence(&self) -> ConfidenceSequence {
        let (sequence, mean) = (self.rule.sequence, self.adjusted.mean().unwrap_or(0.0));
        let deviations = self.extremes.iter().flatten().map(|result| (result - mean).abs());
        ConfidenceSequence { early_swing: deviations.fold(sequence.early_swing, f64::max), ..sequence }
    }

    /// The standard error that as many hands would give with no pairing and no luck taken out.
    fn plain_stderr(&self) -> Option<f64> {
        let [first, second] = self.sides.each_ref().map(SampleSums::standard_error);
        first.zip(second).map(|(first, second)| rounded((first * first + second * second).sqrt()))
    }

    /// About how many more hands a verdict would take, if the estimate is the truth.
    fn more_hands(&self) -> Option<u64> {
        let games = Some(self.raw.count()).filter(|&games| games > 1)?;
        let lead = self.adjusted.mean()?.abs();
        let more = self.sequence().samples_to_reach(&self.adjusted, lead.max(self.rule.margin - lead))?;
        Some(more.max(GAMES_FOR_A_VERDICT.saturating_sub(games)).saturating_mul(self.hands / games))
    }
}

impl CurrentEstimate {
    pub(super) fn is_enough_for(&self, rule: &StopRule) -> bool {
        let straddles_margin = self.interval.is_some_and(|(low, high)| (low..=high).contains(&-rule.margin));
        let is_settled = self.verdict != Verdict::Undecided && !(rule.settles_margin && straddles_margin);
        self.hands >= rule.max_hands || (rule.stops_early && is_settled)
    }
}
