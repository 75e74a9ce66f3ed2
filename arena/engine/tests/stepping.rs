//! The engine as a caller outside the arena uses it.

use std::collections::BTreeMap;

use holdem_engine::sdk::{Action, Card, Chips, Position, Rng, parse_cards};
use holdem_engine::{
    ActionError, CashRules, Deal, Game, GameConfig, Level, Structure, Table, TournamentRules,
};

const BLINDS: Level = Level::blinds(Chips(10), Chips(20));

fn deal(holes: &str, board: &str) -> Deal {
    let holes = parse_cards(holes).unwrap();
    Deal::new(holes.as_chunks().0, parse_cards(board).unwrap().try_into().unwrap()).unwrap()
}

fn aces_against_kings(stacks: [u64; 2]) -> Table {
    Table::new(Structure::NoLimit, BLINDS, &stacks.map(Chips), deal("AsAh KsKh", "2c7d9hJc3d")).unwrap()
}

#[test]
fn a_hand_is_paid_by_the_callers_cards_and_again_when_they_change() {
    let mut table = aces_against_kings([500, 300]);
    table.apply(Action::AllIn).unwrap();
    assert!(table.nets().is_none() && table.hand_end(Position::from_index(0)).is_none());
    table.apply(Action::Call).unwrap();
    assert_eq!(table.nets(), Some(&[300, -300][..]));
    assert_eq!(table.apply(Action::Fold), Err(ActionError::BettingOver));

    table.set_deal(deal("AsAh KsKh", "2c7d9hJcKd")).unwrap();
    let end = table.hand_end(Position::from_index(1)).unwrap();
    let outcomes: Vec<_> = end.players().map(|player| (player.stack().0, player.net())).collect();
    assert_eq!(outcomes, [(200, -300), (600, 300)]);
    assert!(table.set_deal(Deal::from_seed(1.into(), 3)).is_err());
}

#[test]
fn a_hand_that_the_blinds_decide_is_over_at_once() {
    assert_eq!(aces_against_kings([20, 7]).nets(), Some(&[7, -7][..]));
}

#[test]
fn an_illegal_action_changes_nothing() {
    let mut table = aces_against_kings([500, 300]);
    let before = table.clone();
    let refusal = table.apply(Action::RaiseTo(Chips(39))).unwrap_err().to_string();
    assert!(refusal.ends_with("legal: fold, call 10, raise to 40..300"), "{refusal}");
    assert_eq!(table.view(), before.view());
}

#[test]
fn resampling_keeps_the_view_and_draws_each_unseen_card_equally_often() {
    let mut table = aces_against_kings([500, 300]);
    table.apply(Action::Call).unwrap();
    table.apply(Action::Check).unwrap();
    let mut rng = Rng::new(1);
    let mut counts = BTreeMap::<Card, u32>::new();
    for _ in 0..11_750 {
        let mut copy = table.clone();
        copy.resample_hidden_cards(&mut rng);
        assert_eq!(copy.view(), table.view());
        let river = holdem_engine::sdk::Street::River;
        Deal::new(copy.deal().holes(), copy.deal().board(river).try_into().unwrap()).unwrap();
        let hidden = copy.deal().holes()[1].iter().chain(&copy.deal().board(river)[3..]);
        hidden.for_each(|&card| *counts.entry(card).or_default() += 1);
    }
    assert!(counts.len() == 47 && counts.values().all(|count| (880..1_120).contains(count)), "{counts:?}");
}

#[test]
fn settings_that_cannot_be_played_are_refused() {
    let table = |level, stacks: &[u64], players| {
        let stacks: Vec<Chips> = stacks.iter().copied().map(Chips).collect();
        Table::new(Structure::NoLimit, level, &stacks, Deal::from_seed(1.into(), players))
            .unwrap_err()
            .to_string()
    };
    assert!(table(BLINDS, &[100], 1).contains("at least 2 players"));
    assert!(table(BLINDS, &[100, 0], 2).contains("at least 1 chip"));
    assert!(table(BLINDS, &[100, 100], 3).contains("one stack for each"));
    assert!(table(BLINDS, &[u64::MAX; 2], 2).contains("10^15"));
    assert!(table(Level::default(), &[100, 100], 2).contains("`big_blind` must be"));
    assert!(Deal::new(&[[Card::ALL[0]; 2]], [1, 2, 3, 4, 5].map(|index| Card::ALL[index])).is_err());

    let no_levels = TournamentRules { levels: Vec::new(), ..Default::default() };
    assert!(GameConfig::new(no_levels.into(), Structure::NoLimit, 9, vec![Chips(1); 2]).is_err());
    let config =
        GameConfig::new(CashRules::default().into(), Structure::NoLimit, 9, vec![Chips(1); 2]).unwrap();
    assert!(Game::new(&config, "seed", 0).is_err() && Game::new(&config, "", 1).is_err());
}

#[test]
fn a_cloned_game_goes_on_as_the_original_does_and_no_hand_can_be_skipped() {
    let config =
        GameConfig::new(TournamentRules::default().into(), Structure::PotLimit, 3, vec![Chips(200); 7]);
    let mut game = Game::new(&config.unwrap(), "clone", 2).unwrap();
    let first = game.next_hand().unwrap().hand_id();
    game.apply(Action::AllIn).unwrap();
    assert_eq!(game.next_hand().map(|table| (table.hand_id(), table.moves().len())), Some((first, 1)));

    let [scores, cloned] = [game.clone(), game].map(|mut game| {
        while game.next_hand().is_some() {
            while game.apply(Action::AllIn).is_ok() {}
        }
        assert!(game.next_hand().is_none());
        game.scores()
    });
    assert_eq!(scores, cloned);
    assert_eq!(scores.iter().map(|score| score.net).max(), Some(6 * 200));
}
