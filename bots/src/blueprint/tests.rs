use holdem_engine::{Deal, Level, Structure, Table};
use holdem_sdk::{Card, CardSet, Range, Strength, Suit, parse_cards};

use super::*;

const LEVEL: Level = Level::blinds(Chips(10), Chips(20));

fn table_after(cards: &str, actions: &[Action]) -> Table {
    let cards = parse_cards(cards).unwrap();
    let deal = Deal::new(cards[..4].as_chunks().0, cards[4..].try_into().unwrap()).unwrap();
    let mut table = Table::new(Structure::NoLimit, LEVEL, &[Chips(2_000); 2], deal).unwrap();
    actions.iter().for_each(|&action| _ = table.apply(action).unwrap());
    table
}

/// Of the player who is due.
fn chances(table: &Table) -> Vec<(Action, f64)> {
    let view = table.view().unwrap();
    let real = rules_of(&view, Betting::NoLimit).start(&starting_stacks(&view)).unwrap();
    let choices = choices(&view, real);
    let total: f64 = choices.iter().map(|choice| choice.1).sum();
    choices.into_iter().map(|(action, weight)| (action, weight / total)).collect()
}

fn chance_of(action: Action, table: &Table) -> f64 {
    chances(table).iter().filter(|choice| choice.0 == action).map(|choice| choice.1).sum()
}

#[test]
fn a_level_is_what_counting_every_hole_gives() {
    let (mut rng, mut deck) = (Rng::new(1), Card::ALL);
    for round in 0..600 {
        // Half of the boards come from two suits, so that many have flushes.
        deck.sort_by_key(|card| card.suit() as usize);
        let (hole, board) = rng.draw(&mut deck[..26 << (round % 2)], 5 + round % 3).split_at(2);
        let own = Strength::of(hole.iter().chain(board).collect());
        let others: Vec<_> = holdem_sdk::strengths(Range::HANDS, board).into_iter().flatten().collect();
        let [better, equal] =
            [Strength::gt, Strength::eq].map(|is| others.iter().filter(|other| is(other, &own)).count());
        let behind =
            if better == 0 { 0.0 } else { (better as f64 + equal as f64 / 3.0) / others.len() as f64 };
        let level = RankedBoard::new(board).level([hole[0], hole[1]], 10_000);
        assert!((level as f64 - 10_000.0 * behind.sqrt()).abs() <= 1.0, "{hole:?} {board:?}");
    }
}

#[test]
fn no_bucket_depends_on_the_names_of_the_suits_or_the_order_of_the_flop() {
    let (mut rng, mut deck, mut suits) = (Rng::new(2), Card::ALL, Suit::ALL);
    let mut textures = [[false; TEXTURES]; 3];
    for _ in 0..4_000 {
        let cards = rng.draw(&mut deck, 7).to_vec();
        rng.draw(&mut suits, 4);
        let mut renamed: Vec<Card> =
            cards.iter().map(|card| Card::new(card.rank(), suits[card.suit() as usize])).collect();
        rng.draw(&mut renamed[..2], 2);
        rng.draw(&mut renamed[2..5], 3);
        for (street, seen) in (5..=7).zip(&mut textures) {
            let [first, second] = [&cards, &renamed].map(|cards| {
                let board = RankedBoard::new(&cards[2..street]);
                (board.texture(), board.bucket([cards[0], cards[1]], STRATEGY.file.clusters))
            });
            assert_eq!(first, second, "{cards:?} {renamed:?}");
            assert!(first.1 < BUCKETS[street - 4]);
            seen[first.0] = true;
        }
    }
    assert!(textures[0].iter().chain(&textures[2]).all(|&is_seen| is_seen), "{textures:?}");
}

#[test]
fn a_bet_between_two_sizes_is_played_as_their_pseudo_harmonic_mixture() {
    // The tree opens for 1 and 2.2 pots, which are 60 and 108. At 1.5 pots, (2.2 - 1.5)(1 + 1) / (2.2 - 1)(1 + 1.5).
    let smaller = 1.4 / 3.0;
    let mut mixed = 0;
    for hole in
        Range::HANDS.iter().filter(|hole| CardSet::from_iter(*hole).iter().all(|card| card.index() >= 8))
    {
        let cards = format!("{} {} 2c 2d 2h 2s 3c 3d 3h", hole[0], hole[1]);
        let [small, between, large] = [60, 80, 108]
            .map(|total| chance_of(Action::Fold, &table_after(&cards, &[Action::RaiseTo(Chips(total))])));
        assert!((between - smaller * small - (1.0 - smaller) * large).abs() < 1e-12, "{cards}");
        mixed += usize::from(small != large);
    }
    assert!(mixed > 100, "{mixed}");
}

#[test]
fn it_plays_the_best_and_worst_hands_as_anyone_would() {
    let jam = [Action::AllIn];
    assert_eq!(chances(&table_after("As Ah 7c 2d Ks Qs Js 4d 4h", &jam)), [(Action::Call, 1.0)]);
    assert_eq!(chances(&table_after("7c 2d As Ah Ks Qs Js 4d 4h", &jam)), [(Action::Fold, 1.0)]);
}

#[test]
fn it_draws_each_action_as_often_as_it_says() {
    let (choices, mut rng) =
        ([(Action::Fold, 0.02), (Action::Call, 0.05), (Action::AllIn, 0.03)], Rng::new(3));
    let draws: Vec<_> = (0..20_000).map(|_| drawn(&choices, &mut rng).unwrap()).collect();
    for (action, weight) in choices {
        let share = draws.iter().filter(|&&drawn| drawn == action).count() as f64 / 20_000.0;
        assert!((share - 10.0 * weight).abs() < 0.015, "{action} {share}");
    }
}

#[test]
fn against_any_bets_at_any_depth_its_choices_are_legal_as_they_are_and_aivat_follows_them() {
    let mut rng = Rng::new(4);
    for hand in 0..20_000_u32 {
        let big_blind = [2, 3, 20, 125, 1 << 38][hand as usize % 5];
        let shortest = big_blind
            * (DEPTHS.start() + (rng.below(DEPTHS.end() - DEPTHS.start()) >> rng.below(6)))
            + rng.below(big_blind);
        let mut stacks = [shortest, shortest + rng.below(2) * rng.below(shortest)].map(Chips);
        rng.draw(&mut stacks, 2);
        let (level, player) = (Level::blinds(Chips(big_blind / 2), Chips(big_blind)), rng.below(2) as usize);
        let mut table =
            Table::new(Structure::NoLimit, level, &stacks, Deal::from_seed(u128::from(hand).into(), 2))
                .unwrap();
        let rules = rules_of(&table.view().unwrap(), Betting::NoLimit);
        while let Some(view) = table.view() {
            if view.you().index() == player {
                let choices = chances(&table);
                for &(action, _) in &choices {
                    assert_eq!(
                        table.clone().apply(action).map(|played| played.action()),
                        Ok(action),
                        "{table:?}"
                    );
                    assert!(action != Action::Fold || view.to_call() > Chips::ZERO);
                }
                table
                    .apply(drawn(&choices, &mut rng).unwrap_or_else(|| panic!("no choice: {table:?}")))
                    .unwrap();
            } else {
                let most = view.pot().0 << rng.below(4) >> 1;
                let action = match rng.below(20) {
                    0 => Action::AllIn,
                    1 => Action::Fold,
                    2..=9 => view.raise_or_call(Chips(rng.below(most))),
                    _ => Action::Call,
                };
                table.apply(action).unwrap();
            }
        }
        if hand % 11 == 0 {
            let (player, board, moves) = (1 - player, table.board(), table.moves());
            let hole = table.deal().holes()[player];
            let seen = OpponentsHand { rules, stacks: &stacks, player, hole, board, moves };
            assert!(seen.estimate(rng.clone()).is_some_and(f64::is_finite), "{table:?}");
        }
    }
}
