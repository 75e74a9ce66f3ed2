//! Chip flow: what one entrant loses to another, beyond what their results against the rest explain.

use super::{Examples, Lead, ordered_pairs};
use crate::records::hands::PlayedHand;
use crate::rules::PerPlayer;

/// Far more than it takes, since nearly every entrant meets every other.
const SWEEPS: usize = 50;
/// In big blinds. It counts as error, so that a flow which is steady but tiny does not stand out.
const TRIFLE_A_HAND: f64 = 0.01;

/// By loser, then by winner.
pub(super) struct Flows(Vec<Vec<Flow>>);

/// In big blinds.
#[derive(Clone, Default)]
struct Flow {
    shared_hands: u64,
    lost: f64,
    squares: f64,
    examples: Examples,
}

impl Flows {
    pub fn new(entrants: usize) -> Self {
        Self(vec![vec![Flow::default(); entrants]; entrants])
    }

    /// Each loss goes to the hand's winners in proportion to their gains.
    pub fn add(&mut self, hand: &PlayedHand<'_>) {
        let big_blind = hand.assignment.level.big_blind.as_f64();
        let stacks = hand.assignment.stacks.iter().zip(&hand.ending.stacks);
        let nets: PerPlayer<f64> =
            stacks.map(|(before, after)| (after.as_f64() - before.as_f64()) / big_blind).collect();
        let gains: f64 = nets.iter().filter(|&&net| net > 0.0).sum();
        for (from, to) in ordered_pairs(nets.len()) {
            let flow = &mut self.0[hand.entrants[from]][hand.entrants[to]];
            flow.shared_hands += 1;
            if nets[from] < 0.0 && nets[to] > 0.0 {
                let lost = -nets[from] * nets[to] / gains;
                flow.lost += lost;
                flow.squares += lost * lost;
                // Chips that are given up without a showdown are the likelier gift.
                flow.examples
                    .offer(if hand.ending.showed(from) { lost / 10.0 } else { lost }, hand.assignment.id);
            }
        }
    }

    /// The stronger of two is expected to keep a share of all that passes between them. A fixed sum
    /// for each hand would have everyone owed more by a bot that only folds than it ever stakes.
    pub fn leads(&self) -> Vec<Lead> {
        let strengths = self.strengths();
        let lead = |(from, to): (usize, usize)| {
            let (flow, back) = (&self.0[from][to], &self.0[to][from]);
            let (hands, net, gross) =
                (flow.shared_hands as f64, flow.lost - back.lost, flow.lost + back.lost);
            let expected = (strengths[to] - strengths[from]).clamp(-1.0, 1.0) * gross;
            let trifle = TRIFLE_A_HAND * hands;
            (gross > 0.0).then(|| Lead {
                from,
                to,
                excess: (net - expected) / (flow.squares + back.squares + trifle * trifle).sqrt(),
                observed: 100.0 * net / hands,
                expected: 100.0 * expected / hands,
                sample: flow.shared_hands,
                examples: flow.examples.clone(),
            })
        };
        ordered_pairs(self.0.len()).filter_map(lead).collect()
    }

    /// Figures whose differences best fit those shares, by least squares.
    fn strengths(&self) -> Vec<f64> {
        let mut strengths = vec![0.0; self.0.len()];
        for entrant in (0..SWEEPS).flat_map(|_| 0..self.0.len()) {
            let (mut total, mut gross) = (0.0, 0.0);
            for (other, flow) in self.0[entrant].iter().enumerate() {
                let won = self.0[other][entrant].lost;
                total += won - flow.lost + (won + flow.lost) * strengths[other];
                gross += won + flow.lost;
            }
            strengths[entrant] = total / f64::max(gross, 1.0);
        }
        strengths
    }
}
