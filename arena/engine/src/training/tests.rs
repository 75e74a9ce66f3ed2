use holdem_sdk::{Action, Card, Chips, Position, Rng, parse_cards};
use sha2::{Digest, Sha256};

use super::*;
use crate::{Deal, Level, Structure, Table};

const BLINDS: Level = Level::blinds(Chips(10), Chips(20));

fn cards<const N: usize>(text: &str) -> [Card; N] {
    parse_cards(text).unwrap().try_into().unwrap()
}

fn observation(table: &Table) -> Observation {
    let mut out = [f32::NAN; OBSERVATION_LEN];
    observe(&table.view().unwrap(), &mut out);
    out
}

fn part(observation: &Observation, name: &str) -> Vec<f32> {
    observation[OBSERVATION_PARTS.into_iter().find(|part| part.0 == name).unwrap().1].to_vec()
}

fn mask(menu: &ActionMenu, table: &Table) -> Vec<bool> {
    let mut mask = vec![false; menu.len()];
    menu.write_mask(&table.view().unwrap(), &mut mask);
    mask
}

/// Every decision of random hands, at each size of table and with each structure.
fn for_each_decision(menu: &ActionMenu, mut visit: impl FnMut(&Table)) {
    let mut rng = Rng::new(1);
    for number in 0..1_200 {
        let structure =
            [Structure::NoLimit, Structure::PotLimit, Structure::FixedLimit { cap: 4 }][number % 3];
        let stacks: Vec<Chips> = (0..2 + number % 8).map(|_| Chips(1 + rng.below(3_000))).collect();
        let deal = Deal::from_seed((number as u128).into(), stacks.len());
        let mut table = Table::new(structure, BLINDS, &stacks, deal).unwrap();
        while let Some(view) = table.view() {
            visit(&table);
            let index = if rng.chance(0.5) { 1 } else { rng.below(menu.len() as u64) as usize };
            table.apply(menu.action(&view, index)).unwrap();
        }
    }
}

#[test]
fn a_worked_example() {
    let deal = Deal::new(&[cards("2c2d"), cards("9hTh"), cards("AsKs")], cards("Jh8h9c 3d 4d")).unwrap();
    let mut table = Table::new(Structure::NoLimit, BLINDS, &[2_000, 1_000, 500].map(Chips), deal).unwrap();
    let raise = |total| Action::RaiseTo(Chips(total));
    for action in [Action::Fold, raise(50), Action::Call, raise(100)] {
        table.apply(action).unwrap();
    }
    let seen = observation(&table);
    let ones = |name| {
        part(&seen, name).iter().zip(0..).filter(|entry| *entry.0 == 1.0).map(|entry| entry.1).collect()
    };
    let ones: [Vec<usize>; 7] =
        ["hole", "flop", "turn", "river", "street", "made_hand", "board_hand"].map(ones);
    assert_eq!(ones, [&[30, 34][..], &[26, 28, 38], &[], &[], &[1], &[1], &[0]]);
    assert_eq!(
        part(&seen, "card_features"),
        [8. / 12., 7. / 12., 0., 1., 0., 1., 0.2, 0.2, 1., 1., 0.4, 0.6]
    );
    assert_eq!(part(&seen, "chips"), [0.5, 1. / 3., 0.5, 950. / 1150., 950. / 1150., 1. / 3.]);
    assert_eq!(part(&seen, "raises"), [0., 0.25, 0., 0.25, 0., 0., 0., 0.]);
    let seats = [
        [1., 0., 0., 0., 950. / 1150., 0.],
        [1., 1., 0., 1., 500. / 700., 0.],
        [1., 0., 0., 0., 1850. / 2050., 1. / 3.],
        [0.; 6],
    ];
    assert_eq!(part(&seen, "seats")[..24], *seats.as_flattened());
    let history = part(&seen, "history");
    let preflop = [[0.5, 1., 0., 0., 0.], [1., 0., 0., 1., 0.2], [0., 0., 1., 0., 0.], [0.; 5]];
    assert_eq!((&history[..20], &history[60..65]), (preflop.as_flattened(), &[1., 0., 0., 1., 1. / 3.][..]));
}

#[test]
fn draws_are_counted_as_players_count_them() {
    for (hole, board, flush, straight) in [
        ("Ah2c", "3d4sKh", 0.0, 0.5),
        ("5h6c", "7d8s9h", 0.0, 0.0),
        ("5h7c", "8d9sJh", 0.0, 1.0),
        ("2c3d", "AhKh9h7h", 0.0, 0.0),
        ("2h3d", "AhKh9h", 1.0, 0.0),
        ("ThJh", "QhKh2c3c7d", 0.0, 0.0),
    ] {
        let features = card_features::of(cards(hole), parse_cards(board).unwrap().iter().collect());
        assert_eq!(features[8..10], [flush, straight], "{hole} on {board}");
    }
}

#[test]
fn no_entry_depends_on_a_hidden_card_or_leaves_its_bounds() {
    let mut rng = Rng::new(2);
    for_each_decision(&ActionMenu::default(), |table| {
        let mut other = table.clone();
        other.resample_hidden_cards(&mut rng);
        let seen = observation(table);
        assert_eq!(seen, observation(&other));
        assert!(seen.iter().all(|entry| (0.0..=1.0).contains(entry)));
    });
}

#[test]
fn a_player_who_waits_sees_their_own_cards() {
    let table =
        Table::new(Structure::NoLimit, BLINDS, &[Chips(500); 3], Deal::from_seed(1.into(), 3)).unwrap();
    let mut seen = [0.0; OBSERVATION_LEN];
    table.observe(Position::from_index(0), &mut seen);
    assert!(table.deal().holes()[0].iter().all(|card| part(&seen, "hole")[card.index()] == 1.0));
    assert_eq!(part(&seen, "chips")[1..4], [0.0; 3]);
    table.observe(Position::from_index(2), &mut seen);
    assert_eq!(seen, observation(&table));
}

#[test]
fn a_long_street_keeps_its_latest_moves() {
    let mut table =
        Table::new(Structure::NoLimit, BLINDS, &[Chips(9_000); 2], Deal::from_seed(1.into(), 2)).unwrap();
    for total in (40..=400).step_by(20) {
        table.apply(Action::RaiseTo(Chips(total))).unwrap();
    }
    let history = part(&observation(&table), "history");
    assert_eq!([history[4], history[59], history[63]], [180.0 / 380.0, 400.0 / 600.0, 0.0]);
}

#[test]
fn version_1_never_changes() {
    let mut hasher = Sha256::new();
    for_each_decision(&ActionMenu::default(), |table| {
        hasher.update(observation(table).map(f32::to_le_bytes).as_flattened());
    });
    let start = u64::from_be_bytes(hasher.finalize()[..8].try_into().unwrap());
    assert_eq!((OBSERVATION_VERSION, OBSERVATION_LEN, start), (1, 550, 16_484_891_672_613_303_200));
}

#[test]
fn the_mask_leaves_each_different_action_once() {
    for sizes in ["min 0.25 0.33 1 3 all-in", "0.5 2 1e30", ""] {
        let sizes: Vec<BetSize> = sizes.split_whitespace().map(|size| size.parse().unwrap()).collect();
        let menu = ActionMenu::new(&sizes).unwrap();
        for_each_decision(&menu, |table| {
            let play = |index| table.clone().apply(menu.action(&table.view().unwrap(), index)).unwrap();
            let mask = mask(&menu, table);
            let open: Vec<_> = (0..menu.len()).filter(|&index| mask[index]).map(play).collect();
            for index in 0..menu.len() {
                assert_eq!(open.iter().filter(|&&played| played == play(index)).count(), 1);
            }
        });
    }
}

#[test]
fn sizes_are_shares_of_the_pot_after_a_call() {
    let (menu, deal) = (ActionMenu::default(), Deal::from_seed(1.into(), 2));
    let table = Table::new(Structure::NoLimit, BLINDS, &[Chips(1_000); 2], deal.clone()).unwrap();
    let actions = [2, 3, 4].map(|index| menu.action(&table.view().unwrap(), index));
    assert_eq!(actions, [40, 60, 1_000].map(|total| Action::RaiseTo(Chips(total))));
    let short = Table::new(Structure::NoLimit, BLINDS, &[Chips(50); 2], deal).unwrap();
    assert_eq!(mask(&menu, &short), [true, true, true, false, true]);
}

#[test]
fn a_bad_menu_is_refused_with_its_cause() {
    for (sizes, cause) in [
        ("1 0.5", "from the smallest"),
        ("1 1", "each size once"),
        ("All_In min", "from the smallest"),
        ("0", "above 0"),
        ("nan", "above 0"),
        ("inf", "above 0"),
        ("half", r#""half" is not a bet size"#),
    ] {
        let parsed: Result<Vec<BetSize>, _> = sizes.split(' ').map(str::parse).collect();
        let error = parsed.and_then(|sizes| ActionMenu::new(&sizes)).unwrap_err().to_string();
        assert!(error.contains(cause), "{sizes}: {error}");
    }
}
