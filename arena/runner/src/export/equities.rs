//! The equity of whoever is due, at each decision of a hand.

use holdem_engine::rules::{Deal, ExactEquity, PerPlayer, Step};
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Action, Card, Rng, Street};

/// A flop has at most 990, so only equities before the flop are sampled.
const ROLLOUTS: usize = 1_000;

/// One for each step, or `None` while a player who is still in has cards that are not known.
pub(super) fn equities(deal: &Deal, steps: &[Step], is_known: impl Fn(usize) -> bool) -> Vec<Option<f64>> {
    let (known, hidden): (PerPlayer<usize>, PerPlayer<usize>) =
        (0..deal.holes().len()).partition(|&player| is_known(player));
    // Hidden cards stay in the deck and out of the seed, or the figures would say something of them.
    let holes: PerPlayer<[Card; 2]> = known.iter().map(|&player| deal.holes()[player]).collect();
    let board = deal.board(Street::River).try_into().expect("a board has five cards");
    let known_deal = Deal::new(&holes, board).expect("a deal has no card twice");
    let seed = holes.as_flattened().iter().fold(0, |seed, card| seed * 52 + card.index() as u128);

    let (mut hidden_live, mut folded) = (hidden.len(), [false; MAX_PLAYERS]);
    let mut latest: Option<(Street, ExactEquity)> = None;
    let mut shares = None;
    let equity_at = |step: &Step| {
        let (street, folds) = (step.played.street(), step.played.action() == Action::Fold);
        let Some(player) = known.iter().position(|&player| player == step.played.player().index()) else {
            hidden_live -= usize::from(folds);
            return None;
        };
        let equity = (hidden_live == 0).then(|| {
            if latest.take_if(|(counted, _)| *counted != street).is_some() {
                shares = None;
            }
            let (_, odds) = latest.get_or_insert_with(|| {
                (street, ExactEquity::estimate(street, &known_deal, &folded, ROLLOUTS, &mut Rng::new(seed)))
            });
            shares.get_or_insert_with(|| odds.shares())[player]
        });
        if folds {
            latest.iter_mut().for_each(|(_, odds)| odds.fold(player));
            (folded[player], shares) = (true, None);
        }
        equity
    };
    steps.iter().map(equity_at).collect()
}
