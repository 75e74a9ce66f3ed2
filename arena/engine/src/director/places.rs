//! Places and prizes, from how each player left a tournament.

use std::cmp::Reverse;

use holdem_sdk::Chips;

use super::Finish;
use crate::config::TournamentRules;
use crate::prize::Prize;

/// The derived order is the order of finishing: the greater exit places higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Elimination {
    Busted { round: u32, starting_stack: Chips },
    Survived { stack: Chips },
}

/// Equal exits share the better place, and split the prizes of the places that they cover.
pub(super) fn finishes(exits: &[Elimination], rules: &TournamentRules) -> Vec<Finish> {
    let mut order: Vec<usize> = (0..exits.len()).collect();
    order.sort_by_key(|&player| Reverse(exits[player]));
    let mut finishes = vec![Finish { place: 1, prize: Prize::default() }; exits.len()];
    let mut place = 1;
    for tied in order.chunk_by(|&a, &b| exits[a] == exits[b]) {
        let prize = Prize::split((place..place + tied.len()).map(|covered| rules.payout(covered)));
        for &player in tied {
            finishes[player] = Finish { place, prize };
        }
        place += tied.len();
    }
    finishes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_the_better_place_and_split_the_prizes() {
        let payouts = [50.0, 30.0, 15.0, 5.0].map(|points| Prize::from_points(points).unwrap()).into();
        let rules = TournamentRules { levels: Vec::new(), hands_per_level: 1, payouts, max_rounds: 9 };
        let busted = |round, stack| Elimination::Busted { round, starting_stack: Chips(stack) };
        let exits = [
            busted(2, 900),
            busted(7, 40),
            Elimination::Survived { stack: Chips(1) },
            busted(7, 40),
            busted(7, 50),
            busted(7, 40),
        ];
        let results: Vec<_> =
            finishes(&exits, &rules).iter().map(|finish| (finish.place, finish.prize.points())).collect();
        assert_eq!(results, [(6, 0.0), (3, 6.666667), (1, 50.0), (3, 6.666667), (2, 30.0), (3, 6.666667)]);
    }
}
