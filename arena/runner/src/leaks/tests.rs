//! Hands that were made up so that each figure can be worked out on paper.

use holdem_engine::rules::{Deal, PerPlayer, Setup, Structure, replay_actions, showdown};
use holdem_sdk::host::{Level, parse_actions};
use holdem_sdk::{Chips, HandId, parse_cards};

use super::*;
use crate::records::logged_hand::LoggedHand;

/// With blinds of 10 and 20. `cards` has everyone's hole cards, and then the board.
fn hand(id: HandId, stacks: &[u64], cards: &str, actions: &str) -> ReviewedHand {
    let cards = parse_cards(cards).unwrap();
    let (holes, board) = cards.split_last_chunk().unwrap();
    let deal = Deal::new(holes.as_chunks().0, *board).unwrap();
    let before: PerPlayer<Chips> = stacks.iter().copied().map(Chips).collect();
    let (level, moves) = (Level::blinds(Chips(10), Chips(20)), parse_actions(actions, stacks.len()).unwrap());
    let end =
        replay_actions(&Setup::new(Structure::NoLimit, &level, &before, false), &moves, |_| {}).unwrap();
    let ending = showdown(&end, &deal);
    let logged = LoggedHand {
        id,
        line: 0,
        deal_seed: u128::from(id.game()).into(),
        level,
        dead_small_blind: false,
        entrants: (0..stacks.len()).collect(),
        holes: deal.holes().iter().copied().collect(),
        before,
        after: ending.stacks,
        moves,
        pot: ending.pot,
    };
    ReviewedHand::new(&logged, Structure::NoLimit, deal).unwrap()
}

/// The report on `player`, after so many games that each consist of `hands`.
fn report(games: u32, stacks: &[u64], hands: &[(&str, &str)], player: usize) -> LeakReport {
    let mut tally = BotTally::default();
    for game in 1..=games {
        for (round, (cards, actions)) in (1..).zip(hands) {
            tally.add(&hand(HandId::new(game, 1, round), stacks, cards, actions), player);
        }
    }
    tally.report("mine")
}

/// Each figure that had a chance in one hand, such as `pfr 0/1` or `aggression flop 1/2`.
fn figures(stacks: &[u64], cards: &str, actions: &str, player: usize) -> String {
    let mut texts = Vec::new();
    for figure in report(1, stacks, &[(cards, actions)], player).figures {
        let text = |it: &Frequency| format!("{}/{}", it.count, it.chances);
        let streets = figure.by_street.iter().map(|part| format!("{} {}", part.name, text(&part.frequency)));
        match streets.collect::<Vec<_>>().join(" ") {
            _ if figure.overall.chances == 0 => {}
            streets if streets.is_empty() => texts.push(format!("{} {}", figure.name, text(&figure.overall))),
            streets => texts.push(format!("{} {streets}", figure.name)),
        }
    }
    texts.join(", ")
}

const THREE_HANDS: &str = "AsQd 8c8d KhJh 2c7d9hTs3s";

#[test]
fn preflop_figures_follow_the_trackers_definitions() {
    let of = |actions, player| figures(&[2_000; 3], THREE_HANDS, actions, player);
    assert_eq!(of("3r60 1r200 2f 3f", 2), "vpip 1/1, pfr 1/1, fold_to_three_bet 1/1");
    assert_eq!(of("3r60 1r200 2f 3f", 0), "vpip 1/1, pfr 1/1, three_bet 1/1");
    // Only the opener can fold to a 3-bet, and not once somebody else has raised again.
    assert_eq!(of("3r60 1r200 2f 3f", 1), "vpip 0/1, pfr 0/1");
    assert_eq!(of("3r60 1r200 2r500 3f 1f", 2), "vpip 1/1, pfr 1/1");
    assert_eq!(of("3c 1f 2r80 3f", 2), "vpip 1/1, pfr 0/1, three_bet 0/1");
    assert_eq!(of("3f 1f", 1), "vpip 0/1, pfr 0/1");
    // Nobody can 3-bet an all-in that covers them.
    assert_eq!(of("3r2000 1f 2f", 0), "vpip 0/1, pfr 0/1");
}

#[test]
fn postflop_figures_follow_the_trackers_definitions() {
    let of = |actions, player| {
        let all = figures(&[2_000; 3], THREE_HANDS, actions, player);
        all.split(", ").filter(|it| !["vpi", "pfr", "thr"].contains(&&it[..3])).collect::<Vec<_>>().join(", ")
    };
    let barrels = "3r60 1c 2c/1x 2x 3r100 1f 2c/2x 3r200 2f";
    assert_eq!(
        of(barrels, 2),
        "continuation_bet flop 1/1 turn 1/1, aggression flop 1/1 turn 1/1, went_to_showdown 0/1"
    );
    assert_eq!(
        of(barrels, 1),
        "fold_to_continuation_bet flop 0/1 turn 1/1, fold_to_bet flop 0/1 turn 1/1, \
         aggression flop 0/1 turn 0/1, folded_better_hand turn 1/1, went_to_showdown 0/1"
    );
    // Ace high beats the bettor, but not the pair that is also in.
    assert!(of(barrels, 0).contains("folded_better_hand flop 0/1"));

    // A bet after a street without one is no continuation bet, and nor is a bet into the raiser.
    let delayed = "3r60 1f 2c/2x 3x/2x 3r100 2c/2x 3x";
    assert_eq!(
        of(delayed, 2),
        "continuation_bet flop 0/1, aggression turn 1/1, went_to_showdown 1/1, won_at_showdown 0/1"
    );
    assert_eq!(
        of(delayed, 1),
        "fold_to_bet turn 0/1, aggression turn 0/1, went_to_showdown 1/1, won_at_showdown 1/1"
    );
    assert_eq!(
        of("3r60 1f 2c/2r50 3r200 2c/2x 3r300 2f", 2),
        "fold_to_bet flop 0/1, aggression flop 1/1 turn 1/1, went_to_showdown 0/1"
    );
}

#[test]
fn a_split_pot_is_won_and_an_uncalled_bet_is_not() {
    assert!(figures(&[500, 2_000], "AsAd 7c2d KhJh9c4s3s", "2r2000 1c", 1).ends_with("won_at_showdown 0/1"));
    assert!(figures(&[500, 2_000], "AsQd AcQh KhJh9c4s3s", "2r2000 1c", 1).ends_with("won_at_showdown 1/1"));
}

#[test]
fn a_figure_is_counted_in_the_players_position() {
    let positions = |player| {
        let report = report(1, &[2_000; 3], &[(THREE_HANDS, "3r60 1f 2f")], player);
        Vec::from_iter(report.figures[1].by_position.iter().map(|part| (part.name, part.frequency.count)))
    };
    assert_eq!([0, 1, 2].map(positions), [[("SB", 0)], [("BB", 0)], [("BTN", 1)]]);
}

/// Heads-up on a king-high board. The first player acts first after the flop.
const NOTHING_AGAINST_KINGS: &str = "5c4d KsQd Kh9c7d2sJh";
const PAIR_AGAINST_KINGS: &str = "9s4d KsQd Kh9c7d2sJh";
const PAIR_AGAINST_NOTHING: &str = "9s4d 5c3d Kh9c7d2sJh";
const KINGS_AGAINST_PAIR: &str = "KsQd 9s4d Kh9c7d2sJh";
const NOTHING_AGAINST_PAIR: &str = "5c3d 9s4d Kh9c7d2sJh";
/// Each of these reaches the river with two big blinds in the pot.
const FOLDS: &str = "2c 1x/1x 2x/1x 2x/1x 2r40 1f";
const CALLS: &str = "2c 1x/1x 2x/1x 2x/1x 2r40 1c";

fn leaks(games: u32, hands: &[(&str, &str)], player: usize) -> Vec<(LeakKind, f64)> {
    let on_river =
        report(games, &[2_000; 2], hands, player).leaks.into_iter().filter(|it| it.street == "river");
    on_river.map(|leak| (leak.kind, leak.worth)).collect()
}

#[test]
fn folding_more_than_a_bluff_needs_is_a_leak_only_beyond_the_allowance() {
    let hands = |folds| {
        [vec![(NOTHING_AGAINST_KINGS, FOLDS); folds], vec![(PAIR_AGAINST_NOTHING, CALLS); 2]].concat()
    };
    // 80% is 20 points above 50% and the allowance, and each point is worth 4 bb/100.
    let found = report(40, &[2_000; 2], &hands(8), 0).leaks.remove(0);
    assert_eq!((found.kind, found.worth, found.decisions), (LeakKind::FoldsTooOften, 80.0, 400));
    assert_eq!(found.summary, "Folds too often to pot-sized bets on the river");
    assert_eq!(
        found.evidence,
        "It folded to 80% of 400 such bets. A bluff with any two cards profits above 50%."
    );
    assert_eq!(found.hands, [1, 2, 3].map(|round| HandId::new(1, 1, round)));
    assert_eq!(leaks(400, &hands(3), 0), []);
}

#[test]
fn folding_the_better_hand_is_a_leak_only_if_calling_with_all_such_hands_would_win() {
    let hands = |bluffs, value_bets| {
        let folds =
            [vec![(PAIR_AGAINST_NOTHING, FOLDS); bluffs], vec![(PAIR_AGAINST_KINGS, FOLDS); value_bets]];
        [folds.concat(), vec![("KcQc 5c3d Kh9c7d2sJh", CALLS); 6]].concat()
    };
    // Two calls win 4 big blinds each and two lose 2, in 10 hands.
    assert_eq!(leaks(40, &hands(2, 2), 0), [(LeakKind::FoldsWithOdds, 40.0)]);
    assert_eq!(leaks(400, &hands(1, 3), 0), []);
}

#[test]
fn a_fold_before_the_river_counts_only_a_part_of_the_equity() {
    let worth = |cards, stack| {
        let leaks = report(40, &[stack; 2], &[(cards, "2c 1x/1x 2x/1x 2r40 1f")], 0).leaks;
        leaks.iter().find(|leak| leak.kind == LeakKind::FoldsWithOdds).map(|leak| leak.worth)
    };
    // Neither hand can lose, and a call costs 2 big blinds for a pot of 6.
    assert_eq!(worth(PAIR_AGAINST_NOTHING, 2_000), Some(100.0));
    assert_eq!(worth("KsQd 5c3d Kh9c7d2sJh", 2_000), Some(250.0));
    assert_eq!(worth(PAIR_AGAINST_NOTHING, 60), Some(400.0));
}

#[test]
fn a_short_stack_is_priced_on_the_chips_that_it_can_win() {
    // It pays 80 for a pot of 200, whatever the bet beyond that, so a third is too little equity.
    let fold = "2c 1x/1x 2x/1x 2x/1x 2r1980 1f";
    let hands = [(PAIR_AGAINST_NOTHING, fold), (PAIR_AGAINST_KINGS, fold), (PAIR_AGAINST_KINGS, fold)];
    let found = report(400, &[100, 2_000], &hands, 0).leaks;
    assert_eq!(Vec::from_iter(found.iter().map(|leak| leak.kind)), [LeakKind::FoldsTooOften]);
    assert!(found[0].evidence.ends_with("profits above 67%."), "{}", found[0].evidence);
}

#[test]
fn calls_and_bets_are_leaks_if_they_do_worse_than_folding() {
    let calls = |wins, losses| {
        [vec![(PAIR_AGAINST_NOTHING, CALLS); wins], vec![(PAIR_AGAINST_KINGS, CALLS); losses]].concat()
    };
    assert_eq!(leaks(40, &calls(1, 4), 0), [(LeakKind::LosingCalls, 80.0)]);
    assert_eq!(leaks(400, &calls(1, 2), 0), []);
    assert_eq!(leaks(40, &[(PAIR_AGAINST_NOTHING, CALLS)], 1), [(LeakKind::LosingBets, 200.0)]);
    assert_eq!(leaks(400, &[(PAIR_AGAINST_NOTHING, CALLS), (PAIR_AGAINST_NOTHING, FOLDS)], 1), []);
}

#[test]
fn only_the_last_check_misses_value() {
    let checks = "2c 1x/1x 2x/1x 2x/1x 2x";
    // A bet of one big blind, called half the time.
    assert_eq!(leaks(60, &[(PAIR_AGAINST_KINGS, checks)], 1), [(LeakKind::MissedValue, 50.0)]);
    assert_eq!(leaks(400, &[(KINGS_AGAINST_PAIR, checks)], 0), []);
    assert_eq!(leaks(400, &[(PAIR_AGAINST_KINGS, checks), ("9s9d KsQd Kh9c7d2sJh", checks)], 1), []);
}

#[test]
fn a_size_is_a_tell_only_if_it_goes_with_the_hand() {
    let [small, large] = ["2c 1x/1x 2x/1x 2x/1r20 2f", "2c 1x/1x 2x/1x 2x/1r40 2f"];
    let telling = [(KINGS_AGAINST_PAIR, large), (NOTHING_AGAINST_PAIR, small)];
    // A caller who knows saves the pot-sized bet, in every second hand.
    let found = report(40, &[2_000; 2], &telling, 0);
    assert_eq!((found.leaks[0].kind, found.leaks[0].worth), (LeakKind::SizeTell, 100.0));
    assert_eq!(found.leaks[0].summary, "Shows strength with its pot-sized bets on the river");
    let strong = found.bet_sizes.iter().map(|it| (it.size, it.by_street[0].frequency.count));
    assert_eq!(Vec::from_iter(strong), [("half_pot", 0), ("pot", 40)]);
    let mixed = [telling, [(KINGS_AGAINST_PAIR, small), (NOTHING_AGAINST_PAIR, large)]].concat();
    assert_eq!(leaks(400, &mixed, 0), []);
}

#[test]
fn many_hands_in_few_games_prove_nothing() {
    let few = report(9, &[2_000; 2], &[(PAIR_AGAINST_KINGS, CALLS); 200], 0);
    assert_eq!((few.tests, few.leaks.len(), few.figures[0].overall.interval()), (0, 0, None));
}
