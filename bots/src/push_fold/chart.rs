//! The heads-up jam-or-fold equilibrium, as `examples/tables` solved it.

use crate::preflop::{HOLES, StartingHand};

/// A line for each starting hand: its name, then a letter for each stack as the small blind, then as the
/// big blind. `#` is always, `.` is never, and a digit is so many times in ten.
static CHART: &[u8] = include_bytes!("../../tables/jam-or-fold.txt");
const NAME_WIDTH: usize = 3;
const LINE_WIDTH: usize = NAME_WIDTH + 2 * (1 + STACKS) + 1;

/// In big blinds.
pub(super) const DEEPEST: f64 = 20.0;
const SHORTEST: f64 = 1.0;
const STEP: f64 = 0.25;
const STACKS: usize = ((DEEPEST - SHORTEST) / STEP) as usize + 1;

#[derive(Clone, Copy)]
pub(super) enum ChartAction {
    Jam,
    Call,
}

/// The stacks that the chart has a column for, in big blinds.
pub fn chart_stacks() -> impl Iterator<Item = f64> {
    (0..STACKS).map(|column| SHORTEST + STEP * column as f64)
}

/// How often `hand` makes the play, at the chart's nearest stack.
pub(super) fn chance(play: ChartAction, hand: StartingHand, stack: f64) -> f64 {
    let column = ((stack.clamp(SHORTEST, DEEPEST) - SHORTEST) / STEP).round() as usize;
    match CHART[hand.index() * LINE_WIDTH + NAME_WIDTH + 1 + play as usize * (STACKS + 1) + column] {
        b'#' => 1.0,
        b'.' => 0.0,
        digit => f64::from(digit - b'0') / 10.0,
    }
}

/// The share of all hole cards that make the play.
pub(super) fn share(play: ChartAction, stack: f64) -> f64 {
    let combinations =
        StartingHand::all().map(|hand| f64::from(hand.combinations()) * chance(play, hand, stack));
    combinations.sum::<f64>() / HOLES.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::preflop::equity;

    /// What a best response wins from `strategy` in bb/100, with the blinds alternating, over every deal.
    fn exploitability(stack: f64, strategy: impl Fn(ChartAction, StartingHand) -> f64) -> f64 {
        let [jams, calls] = [ChartAction::Jam, ChartAction::Call]
            .map(|play| StartingHand::all().map(|hand| strategy(play, hand)).collect::<Vec<_>>());
        let mut won = 0.0;
        for hand in StartingHand::all() {
            // Suits are alike, so one pair of cards stands for all of its kind.
            let mine = HOLES.into_iter().find(|&hole| StartingHand::of(hole) == hand).unwrap();
            let [mut jamming, mut calling, mut giving_up] = [0.0; 3];
            for theirs in HOLES.into_iter().filter(|theirs| !theirs.iter().any(|card| mine.contains(card))) {
                let other = StartingHand::of(theirs);
                let (jam, call) = (jams[other.index()], calls[other.index()]);
                let all_in = stack * (2.0 * f64::from(equity(hand, other)) - 1.0);
                jamming += call * all_in + (1.0 - call);
                calling += jam * all_in + (1.0 - jam) * 0.5;
                giving_up += -jam + (1.0 - jam) * 0.5;
            }
            won += f64::from(hand.combinations()) * (jamming.max(-0.5 * 1225.0) + calling.max(giving_up));
        }
        100.0 * won / (2.0 * 1326.0 * 1225.0)
    }

    #[test]
    fn a_best_response_wins_under_a_tenth_of_a_big_blind_in_100_hands() {
        // Every stack that blinds of 10 and 20 allow, which is five for each column of the chart.
        let worst = (20..=400)
            .map(|chips| f64::from(chips) / 20.0)
            .map(|stack| (exploitability(stack, |play, hand| chance(play, hand, stack)), stack))
            .inspect(|&(won, stack)| assert!(won > -1e-4, "a best response cannot lose: {won} at {stack}"))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap();
        println!("at worst {:.4} bb/100, at {} big blinds", worst.0, worst.1);
        assert!(worst.0 < 0.1, "{worst:?}");
    }

    #[test]
    fn the_best_response_finds_a_wrong_chart_out() {
        assert!((exploitability(10.0, |_, _| 0.0) - 75.0).abs() < 1e-9);
        assert!(exploitability(10.0, |play, hand| chance(play, hand, 15.0)) > 0.5);
    }

    #[test]
    fn ten_big_blinds_give_the_well_known_ranges() {
        assert_eq!(
            [ChartAction::Jam, ChartAction::Call].map(|play| (100.0 * share(play, 10.0)).round()),
            [58.0, 37.0]
        );
    }
}
