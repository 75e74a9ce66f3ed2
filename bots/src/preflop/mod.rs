//! What hole cards are worth before the flop, from a table of exact equities.

mod starting_hand;

use std::sync::LazyLock;

pub use starting_hand::{HOLES, StartingHand};

/// Little-endian `f32`s: each starting hand against those before it. `examples/tables` makes it.
static EQUITIES: &[u8] = include_bytes!("../../tables/equities.bin");

/// The share of the pot that `hand` wins on average when it is all in against `other`.
pub fn equity(hand: StartingHand, other: StartingHand) -> f32 {
    let stored =
        |row: usize, column| f32::from_le_bytes(EQUITIES.as_chunks().0[row * (row - 1) / 2 + column]);
    match (hand.index(), other.index()) {
        (row, column) if row > column => stored(row, column),
        (row, column) if row < column => 1.0 - stored(column, row),
        _ => 0.5,
    }
}

/// The share of all hole cards that rank above `hand`: nearly 0 for aces, and nearly 1 for the worst.
pub fn share_above(hand: StartingHand) -> f32 {
    // Equity against any two cards would alone put sevens above ace-king.
    const GOOD_HANDS: f32 = 0.2;
    static SHARES: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let first_guess = shares_above(|hand| equity_against(hand, |_| true));
        let is_good = |other: StartingHand| first_guess[other.index()] < GOOD_HANDS;
        shares_above(|hand| equity_against(hand, |_| true) + equity_against(hand, is_good))
    });
    SHARES[hand.index()]
}

fn equity_against(hand: StartingHand, is_played: impl Fn(StartingHand) -> bool) -> f32 {
    let (mut won, mut count) = (0.0, 0.0);
    for other in StartingHand::all().filter(|&other| is_played(other)) {
        won += f32::from(other.combinations()) * equity(hand, other);
        count += f32::from(other.combinations());
    }
    won / count
}

fn shares_above(score: impl Fn(StartingHand) -> f32) -> Vec<f32> {
    let mut ranked: Vec<_> = StartingHand::all().map(|hand| (score(hand), hand)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut shares, mut above) = (vec![0.0; StartingHand::COUNT], 0.0);
    for (_, hand) in ranked {
        let own = f32::from(hand.combinations()) / HOLES.len() as f32;
        shares[hand.index()] = above + own / 2.0;
        above += own;
    }
    shares
}

#[cfg(test)]
mod tests {
    use holdem_sdk::CardSet;

    use super::*;

    fn named(name: &str) -> StartingHand {
        StartingHand::all().find(|hand| hand.to_string() == name).unwrap()
    }

    #[test]
    fn each_kind_has_as_many_combinations_as_it_says() {
        for hand in StartingHand::all() {
            let holes = HOLES.iter().filter(|&&hole| StartingHand::of(hole) == hand);
            assert_eq!(holes.count(), usize::from(hand.combinations()), "{hand}");
        }
    }

    #[test]
    fn the_table_agrees_with_dealing_every_board() {
        for (name, other) in [("AA", "KK"), ("AKs", "QQ"), ("72o", "76s"), ("22", "A2o"), ("T9s", "T9o")] {
            let holes = |name| HOLES.into_iter().filter(move |&hole| StartingHand::of(hole) == named(name));
            let mine = holes(name).next().unwrap();
            let shares: Vec<f64> = holes(other)
                .filter(|theirs| mine.iter().chain(theirs).collect::<CardSet>().len() == 4)
                .map(|theirs| holdem_sdk::equity::exact(&[mine, theirs], &[]).unwrap()[0].share())
                .collect();
            let expected = shares.iter().sum::<f64>() / shares.len() as f64;
            assert!((f64::from(equity(named(name), named(other))) - expected).abs() < 1e-7, "{name} {other}");
        }
    }

    #[test]
    fn hands_rank_as_players_rank_them() {
        let shares = ["AA", "KK", "AKs", "77", "KJo", "76s", "32o"].map(|name| share_above(named(name)));
        assert!(shares.is_sorted() && shares[0] < 0.01 && shares[6] > 0.98, "{shares:?}");
    }
}
