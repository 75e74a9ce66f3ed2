//! What must hold in any game. Hands are settled by chance here, without cards or bots.

use std::collections::{BTreeMap, BTreeSet};

use holdem_sdk::Rng;
use holdem_sdk::host::Level;
use proptest::prelude::*;

use super::*;
use crate::config::{CashRules, GameConfig, GameRules, TournamentRules};
use crate::prize::Prize;
use crate::rules::Structure;
use crate::seeds::RunSeed;
use crate::testing::seeded;

fn config(entrants: usize, seats: usize, rules: impl Into<GameRules>) -> GameConfig {
    GameConfig::new(rules.into(), Structure::NoLimit, seats, vec![Chips(1_000); entrants]).unwrap()
}

/// Plays game 1 and returns its hands by round. Each player loses all to one other now and then.
fn play(config: &GameConfig, seed: u64) -> (Vec<Participant>, Vec<Vec<HandAssignment>>, Vec<Score>) {
    let (run_seed, mut rng) = (RunSeed::new(&seed.to_string()).unwrap(), Rng::new(seed.into()));
    let (mut game, mut hands) = (GameSchedule::new(config, &run_seed).director(1), Vec::new());
    while let Some(hand) = game.next_hand() {
        let (mut stacks, winner) = (hand.stacks.clone(), rng.below(hand.stacks.len() as u64) as usize);
        for player in (0..stacks.len()).filter(|&player| player != winner && rng.chance(0.15)) {
            let lost = std::mem::take(&mut stacks[player]);
            stacks[winner] += lost;
        }
        game.finish_hand(&hand, &[], &stacks);
        hands.push(hand);
    }
    let rounds = hands.chunk_by(|a, b| a.id.round() == b.id.round()).map(<[_]>::to_vec).collect();
    (game.participants().to_vec(), rounds, game.scores())
}

fn dealt_in(round: &[HandAssignment]) -> BTreeSet<usize> {
    round.iter().flat_map(|hand| hand.participants.clone()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_tournament_stays_balanced_and_ends_with_one_winner(entrants in 2..70_usize, seats in 2..=9_usize, seed: u64) {
        let payouts = [60.0, 40.0].map(|points| Prize::from_points(points).unwrap()).into();
        let (participants, rounds, scores) = play(&config(entrants, seats, TournamentRules { payouts, ..Default::default() }), seed);
        for (number, round) in (1..).zip(&rounds) {
            let sizes: Vec<usize> = round.iter().map(|hand| hand.stacks.len()).collect();
            let playing = round[0].remaining - if seats == 2 { round[0].remaining % 2 } else { 0 };
            prop_assert_eq!((round[0].id.round(), dealt_in(round).len(), sizes.iter().sum()), (number, playing, playing));
            prop_assert_eq!(sizes.len(), playing.div_ceil(seats));
            prop_assert!(sizes.iter().max().unwrap() - sizes.iter().min().unwrap() <= 1);
            prop_assert!(round.is_sorted_by(|a, b| a.id.table() < b.id.table()));
        }
        for pair in rounds.windows(2) {
            prop_assert_eq!(dealt_in(&pair[0]).union(&dealt_in(&pair[1])).count(), pair[0][0].remaining, "nobody waits twice");
        }
        let winners: Vec<_> = scores.iter().filter(|score| score.finish.unwrap().place == 1).collect();
        prop_assert_eq!(winners.iter().map(|score| score.net).collect::<Vec<_>>(), [1_000 * (entrants as i128 - 1)]);
        let paid: u64 = scores.iter().map(|score| score.finish.unwrap().prize.micros()).sum();
        prop_assert!(paid.abs_diff(100_000_000) <= entrants as u64 / 2);
        prop_assert!(participants.iter().map(|participant| participant.id).collect::<BTreeSet<_>>().into_iter().eq(1..=entrants as u32));
    }

    #[test]
    fn duplicate_tables_differ_only_in_who_sits_where(entrants in 2..12_usize, seats in 2..=9_usize, seed: u64) {
        let config = config(entrants, seats, CashRules { duplicate: true, hands_per_game: 12, ..Default::default() });
        let ((participants, rounds, scores), size) = (play(&config, seed), entrants.min(seats));
        prop_assert_eq!(rounds.len(), 12);
        for (round, next) in rounds.iter().zip(&rounds[1..]) {
            let seen = |hand: &HandAssignment| {
                let identities: Vec<_> = hand.participants.iter().map(|&index| (participants[index].id, participants[index].seed)).collect();
                (hand.deal_seed, hand.seats.clone(), hand.stacks.clone(), identities)
            };
            prop_assert!(round.iter().all(|hand| seen(hand) == seen(&round[0])));
            let places = round.iter().flat_map(|hand| hand.participants.iter().map(|&index| participants[index].entrant).enumerate());
            prop_assert_eq!(places.collect::<BTreeSet<_>>().len(), size * size, "everyone plays every position");
            prop_assert_eq!(next[0].seats[0], round[0].seats[1], "the button moves");
            prop_assert_ne!(next[0].deal_seed, round[0].deal_seed);
        }
        prop_assert_eq!(scores.iter().map(|score| score.hands).collect::<Vec<_>>(), vec![12 * size as u64; size]);
        prop_assert_eq!(scores.iter().map(|score| score.net).sum::<i128>(), 0);
    }
}

#[test]
fn blinds_rise_by_rounds_and_the_last_level_holds() {
    let levels = [1, 2, 3].map(|small| Level::blinds(Chips(small), Chips(2 * small))).into();
    let rules = TournamentRules { levels, hands_per_level: 2, max_rounds: 8, ..Default::default() };
    let (_, rounds, scores) = play(&config(60, 9, rules), 1);
    assert_eq!(
        rounds.iter().map(|round| round[0].level.big_blind.0).collect::<Vec<_>>(),
        [2, 2, 4, 4, 6, 6, 6, 6]
    );

    let survivors: BTreeSet<_> = scores
        .iter()
        .filter(|score| score.net > -1_000)
        .map(|score| (-score.net, score.finish.unwrap().place))
        .collect();
    assert!(
        survivors.len() > 2 && survivors.iter().is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1),
        "{survivors:?}"
    );
}

#[test]
fn the_odd_one_out_swaps_with_whoever_waited_longest_ago() {
    let (config, seed) = (
        config(5, 2, TournamentRules { max_rounds: 60, ..Default::default() }),
        RunSeed::new("odd").unwrap(),
    );
    let (mut game, mut last_wait) = (GameSchedule::new(&config, &seed).director(1), BTreeMap::new());
    let mut due_big_blind: Vec<usize> = Vec::new();
    for round in 1..=60 {
        let hands = [(); 2].map(|()| game.next_hand().unwrap());
        let waiting = (0..5).find(|player| !dealt_in(&hands).contains(player)).unwrap();
        let longest_ago = due_big_blind.iter().min_by_key(|&player| last_wait.get(player));
        assert!(round == 1 || longest_ago == Some(&waiting), "round {round}");
        last_wait.insert(waiting, round);
        due_big_blind = hands.iter().map(|hand| hand.participants[1]).collect();
    }
    assert_eq!(last_wait.len(), 5);
}

#[test]
fn seats_buttons_and_ids_are_drawn_evenly() {
    let (config, seed) = (config(4, 6, TournamentRules::default()), RunSeed::new("draw").unwrap());
    let mut schedule = GameSchedule::new(&config, &seed);
    let (mut positions, mut seats, mut ids) = ([0; 4], [0; 6], [0; 4]);
    for number in 1..=6_000 {
        let mut game = schedule.director(number);
        let hand = game.next_hand().unwrap();
        let position = hand.participants.iter().position(|&participant| participant == 0).unwrap();
        assert!(!hand.dead_small_blind);
        positions[position] += 1;
        seats[hand.seats[position].number() as usize - 1] += 1;
        ids[game.participants()[0].id as usize - 1] += 1;
    }
    assert!(
        positions.iter().chain(&ids).all(|count| (1_380..1_620).contains(count)),
        "{positions:?} {ids:?}"
    );
    assert!(seats.iter().all(|count| (900..1_100).contains(count)), "{seats:?}");
}
