//! A comparison as JSON. The text is written from the same figures.

use holdem_engine::GameRules;
use holdem_engine::stats::rounded;
use holdem_runner::compare::{Breakdown, CostlyHand, Design, Matchup, RunningTotals, Subtotal, Verdict};
use holdem_sdk::Street;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub(super) struct TableReport<'a> {
    pub bots: &'a [String],
    pub seed: &'a str,
    pub pairs: &'a [PairReport],
}

#[derive(Serialize)]
pub(super) struct PairReport {
    pub a: String,
    pub b: String,
    #[serde(serialize_with = "by_name")]
    pub verdict: Verdict,
    pub hands: u64,
    pub games: u64,
    pub unit: &'static str,
    pub estimate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub stderr: Option<f64>,
    pub raw_estimate: Option<f64>,
    pub raw_stderr: Option<f64>,
    pub plain_stderr: Option<f64>,
    pub confidence: f64,
    pub margin: f64,
    pub more_hands: Option<u64>,
    pub faults: Faults,
    pub breakdown: Option<BreakdownReport>,
    pub complete: bool,
    pub seed: String,
    /// Left out of the copy in the folder, which may be moved.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub folder: String,
    #[serde(skip)]
    pub design: Design,
}

#[derive(Serialize)]
pub(super) struct Faults {
    pub a: u64,
    pub b: u64,
    pub field: u64,
}

#[derive(Serialize)]
pub(super) struct BreakdownReport {
    pub position: Vec<PartReport>,
    pub street: Vec<PartReport>,
    pub showdown: Vec<PartReport>,
    pub costliest: Vec<CostReport>,
}

#[derive(Serialize)]
pub(super) struct PartReport {
    pub name: &'static str,
    pub hands: u64,
    /// Its part of the raw estimate.
    pub adds: f64,
}

/// Results are in big blinds.
#[derive(Serialize)]
pub(super) struct CostReport {
    pub a_hand: String,
    pub a_won: f64,
    pub b_hand: String,
    pub b_won: f64,
}

pub(super) fn unit_of(design: Design) -> &'static str {
    if design == Design::Tournament { "prize points" } else { "bb/100" }
}

impl PairReport {
    pub fn new(matchup: &Matchup, evidence: &RunningTotals, complete: bool, seed: &str) -> Self {
        let (known, design) = (evidence.comparison(), matchup.design);
        let ([a, b], (low, high)) =
            ([0, 1].map(|bot| matchup.event.entrants()[bot].name.clone()), known.interval.unzip());
        let breakdown = match matchup.event.rules() {
            GameRules::Cash(rules) if known.hands > 0 => {
                let own_hands = if design == Design::HeadsUp { known.hands } else { known.hands / 2 };
                Some(BreakdownReport::new(&evidence.breakdown, rules.level.big_blind.as_f64(), own_hands))
            }
            _ => None,
        };
        Self {
            a,
            b,
            verdict: known.verdict,
            hands: known.hands,
            games: known.games,
            unit: unit_of(design),
            estimate: known.estimate,
            low,
            high,
            stderr: known.stderr,
            raw_estimate: known.raw_estimate,
            raw_stderr: known.raw_stderr,
            plain_stderr: evidence.plain_stderr(),
            confidence: rounded(1.0 - matchup.rule.sequence.risk),
            margin: rounded(matchup.rule.margin),
            more_hands: evidence.more_hands().filter(|_| known.verdict == Verdict::Undecided),
            faults: Faults { a: known.faults[0], b: known.faults[1], field: known.faults[2] },
            breakdown,
            complete,
            seed: seed.to_owned(),
            folder: String::new(),
            design,
        }
    }
}

impl BreakdownReport {
    fn new(breakdown: &Breakdown, big_blind: f64, own_hands: u64) -> Self {
        let in_big_blinds = |chips: i128| chips as f64 / big_blind;
        let part = |(name, part): (&'static str, &Subtotal)| PartReport {
            name,
            hands: part.hands,
            adds: rounded(100.0 * in_big_blinds(part.net) / own_hands as f64),
        };
        let cost = |cost: &CostlyHand| CostReport {
            a_hand: cost.hand.to_string(),
            a_won: rounded(in_big_blinds(cost.net)),
            b_hand: cost.twin.to_string(),
            b_won: rounded(in_big_blinds(cost.twin_net)),
        };
        Self {
            position: breakdown.by_position.iter().map(|(&(_, name), totals)| part((name, totals))).collect(),
            street: Street::ALL
                .map(Street::as_str)
                .into_iter()
                .zip(&breakdown.by_last_street)
                .map(part)
                .collect(),
            showdown: ["no showdown", "showdown"].into_iter().zip(&breakdown.by_showdown).map(part).collect(),
            costliest: breakdown.costliest.iter().map(cost).collect(),
        }
    }
}

fn by_name<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(verdict.as_str())
}
