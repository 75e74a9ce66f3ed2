//! The coach: what a hand is, what would improve it, and what a call costs. It sees only the human's view.

use holdem_runner::play::HumanView;
use holdem_runner::text::{counted, grouped};
use holdem_sdk::{Card, CardSet, Category, Chips, Rank, Rng, Strength, equity};

/// Enough for a standard error of a quarter of a percent.
const SAMPLES: u32 = 40_000;
const RANK_NAMES: [&str; 13] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"];

pub(super) fn advice(view: &HumanView<'_>) -> Vec<String> {
    let HumanView { hole, board, hand, .. } = *view;
    let opponents = hand.live().len() - 1;
    // A generator of its own, so that asking changes no card and no bot.
    let equity = equity::sampled(hole, board, opponents, SAMPLES, &mut Rng::new(0))
        .expect("the cards are from one deal, and somebody else is still in");
    let against = counted(opponents as u64, "random hand");
    let rows = [
        ("Hand", Some(describe_hand(hole, board))),
        ("Outs", matches!(board.len(), 3 | 4).then(|| describe_outs(hole, board))),
        ("Equity", Some(format!("{:.0}% against {against}, if nobody else folds", 100.0 * equity.share()))),
        ("Pot odds", Some(pot_odds(view))),
    ];
    rows.into_iter().filter_map(|(title, text)| Some(format!("    {title:<9} {}", text?))).collect()
}

/// The name of the best hand, as in "two pair, kings and nines".
pub(super) fn made_hand(hole: [Card; 2], board: &[Card]) -> String {
    name_of(hole.iter().chain(board).collect())
}

fn describe_hand(hole: [Card; 2], board: &[Card]) -> String {
    let (all, board): (CardSet, CardSet) = (hole.iter().chain(board).collect(), board.iter().collect());
    let is_everyones = match category(all) {
        Category::HighCard => false,
        // These names do not say how high the hand is.
        Category::Straight | Category::Flush | Category::StraightFlush => {
            Strength::of(all) == Strength::of(board)
        }
        _ => name_of(all) == name_of(board),
    };
    name_of(all) + if is_everyones { ", on the board" } else { "" }
}

fn name_of(cards: CardSet) -> String {
    let count = |rank: Rank| cards.iter().filter(|card| card.rank() == rank).count();
    let mut ranks = Rank::ALL;
    ranks.sort_by_key(|&rank| std::cmp::Reverse((count(rank), rank)));
    let [first, second] = [0, 1].map(|index| match ranks[index] {
        Rank::Six => "sixes".to_owned(),
        rank => format!("{}s", RANK_NAMES[rank as usize]),
    });
    match category(cards) {
        Category::HighCard => format!("{} high", RANK_NAMES[ranks[0] as usize]),
        Category::Pair => format!("pair of {first}"),
        Category::TwoPair => format!("two pair, {first} and {second}"),
        Category::FullHouse => format!("full house, {first} full of {second}"),
        kind @ (Category::ThreeOfAKind | Category::FourOfAKind) => format!("{kind}, {first}"),
        kind => kind.to_string(),
    }
}

/// For each unseen card that makes a better kind of hand, that kind, the best first. A card that
/// helps everyone as much is left out.
fn outs(hole: [Card; 2], board: &[Card]) -> Vec<Category> {
    let (seen, board): (CardSet, CardSet) = (hole.iter().chain(board).collect(), board.iter().collect());
    let improves = |card: Card| {
        let made = category(seen.with(card));
        let is_own = match made {
            Category::Straight | Category::Flush | Category::StraightFlush => {
                Strength::of(seen.with(card)) > Strength::of(board.with(card))
            }
            _ if made <= category(board.with(card)) => false,
            _ => made >= Category::FullHouse || hole.iter().any(|held| held.rank() == card.rank()),
        };
        (made > category(seen) && is_own).then_some(made)
    };
    let mut outs: Vec<_> =
        Card::ALL.into_iter().filter(|&card| !seen.contains(card)).filter_map(improves).collect();
    outs.sort_by(|a, b| b.cmp(a));
    outs
}

fn describe_outs(hole: [Card; 2], board: &[Card]) -> String {
    let (outs, unseen) = (outs(hole, board), Card::ALL.len() - hole.len() - board.len());
    if outs.is_empty() {
        return "none".to_owned();
    }
    let kinds: Vec<_> =
        outs.chunk_by(|a, b| a == b).map(|kind| format!("{}: {}", kind[0], kind.len())).collect();
    let chance = 100.0 * outs.len() as f64 / unseen as f64;
    format!("{}, or {chance:.0}% on the next card ({})", outs.len(), kinds.join(", "))
}

fn pot_odds(view: &HumanView<'_>) -> String {
    let (hand, bets) = (view.hand, view.hand.bets());
    let Some(price) = hand.turn().map(|turn| turn.to_call).filter(|&price| price > Chips::ZERO) else {
        return "nothing to call".to_owned();
    };
    // A short stack cannot win what is bet beyond it.
    let beyond: Chips = bets.iter().map(|bet| bet.saturating_sub(bets[view.you] + price)).sum();
    let pot = hand.pot() - beyond;
    let needed = 100.0 * price.as_f64() / (pot + price).as_f64();
    format!("{} to win {}: a call needs {needed:.0}% equity", grouped(price.0), grouped(pot.0))
}

fn category(cards: CardSet) -> Category {
    Strength::of(cards).category()
}

#[cfg(test)]
mod tests {
    use holdem_sdk::parse_cards;

    use super::*;

    fn told(cards: &str, tell: fn([Card; 2], &[Card]) -> String) -> String {
        let cards = parse_cards(cards).unwrap();
        tell([cards[0], cards[1]], &cards[2..])
    }

    #[test]
    fn a_hand_is_named_by_its_best_five() {
        for (cards, name) in [
            ("7h Ad", "ace high"),
            ("6h 6d", "pair of sixes"),
            ("9h 2d Kc Ks 2h 9d Ac", "two pair, kings and nines"),
            ("4h 4d 4c Ks Kh Qd Qc", "full house, fours full of kings"),
            ("Ah 2d 3c 4s 5h 5d", "straight"),
            ("4h Tc 5c Kc Kh", "pair of kings, on the board"),
            ("Ah 3d 9h 7h 5h 4h 2h", "flush"),
            ("Ac 3d 9h 7h 5h 4h 2h", "flush, on the board"),
        ] {
            assert_eq!(told(cards, describe_hand), name);
        }
    }

    #[test]
    fn outs_match_the_standard_counts() {
        for (cards, outs) in [
            (
                "9h 8h 7h 6h 2c",
                "21, or 45% on the next card (straight flush: 2, flush: 7, straight: 6, pair: 6)",
            ),
            ("5h 5d Kc 9s 2h", "2, or 4% on the next card (three of a kind: 2)"),
            ("5h 5d 5c 9s 2h Kd", "10, or 22% on the next card (four of a kind: 1, full house: 9)"),
            ("2h 2d 9c Ts Jh Qd", "2, or 4% on the next card (three of a kind: 2)"),
            (
                "8s 6d 7h 4c 6c 3s",
                "9, or 20% on the next card (straight: 4, three of a kind: 2, two pair: 3)",
            ),
            ("Ah Kd Qc Js Th", "none"),
        ] {
            assert_eq!(told(cards, describe_outs), outs);
        }
    }
}
