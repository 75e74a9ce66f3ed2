//! `Table`: one hand to step, copy and pickle. `_native.pyi` has its types.

use std::sync::Arc;

use holdem_engine::training::{ActionMenu, OBSERVATION_LEN, rewards};
use holdem_engine::{ActionError, DealSeed, Structure};
use holdem_runner::text::cards_text;
use holdem_sdk::host::{actions_text, parse_actions, write_act};
use holdem_sdk::{Action, Card, Chips, Position, Rng, Street, View};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::cards::{Cards, Seed, deal_of};
use crate::errors::bad_input;
use crate::rules::{Amount, level_of, menu_of, names_in, structure_of};

/// One hand of Texas Hold'em, from the blinds to the payout.
///
/// Players are numbered from 0 in the order in which they act after the flop, so the last has the button. With
/// two players, player 0 is the big blind. `stacks` and the blinds are in chips.
///
/// `holes` has two cards or None for each player, and `board` up to five cards. The rest come from `seed`, which is
/// a number or a `deal_seed` of hands.csv, and is random by default.
#[pyclass(module = "holdem_arena")]
#[derive(Clone)]
pub struct Table {
    table: holdem_engine::Table,
    seed: DealSeed,
    /// The stacks before the hand, and the menu. Copies share them.
    settings: Arc<(Vec<Chips>, ActionMenu)>,
}

/// An action's number in the menu, or the kit's `Action`.
#[derive(FromPyObject)]
enum Choice {
    Number(usize),
    Kit(String, Option<Amount>),
}

#[pymethods]
impl Table {
    #[new]
    #[pyo3(signature = (
        stacks = vec![Amount(Chips(2_000)); 2], *, seed = None, holes = None, board = None,
        small_blind = Amount(Chips(10)), big_blind = Amount(Chips(20)), ante = Amount(Chips::ZERO),
        big_blind_ante = Amount(Chips::ZERO), betting = "no-limit", raise_cap = Structure::DEFAULT_CAP.into(), bet_sizes = None,
    ))]
    #[pyo3(text_signature = "(stacks=(2000, 2000), *, seed=None, holes=None, board=None, small_blind=10, \
        big_blind=20, ante=0, big_blind_ante=0, betting='no-limit', raise_cap=4, bet_sizes=None)")]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        stacks: Vec<Amount>,
        seed: Option<Seed>,
        holes: Option<Vec<Option<Cards>>>,
        board: Option<Cards>,
        small_blind: Amount,
        big_blind: Amount,
        ante: Amount,
        big_blind_ante: Amount,
        betting: &str,
        raise_cap: i64,
        bet_sizes: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let stacks: Vec<Chips> = stacks.iter().map(|stack| stack.0).collect();
        let seed = Seed::or_random(seed)?;
        let deal = deal_of(seed, stacks.len(), holes, board)?;
        let level = level_of([small_blind, big_blind, ante, big_blind_ante]);
        let table = holdem_engine::Table::new(structure_of(betting, raise_cap)?, level, &stacks, deal);
        Ok(Self { table: table.map_err(bad_input)?, seed, settings: Arc::new((stacks, menu_of(bet_sizes)?)) })
    }

    /// Plays an action for the player who is due: a number from `legal_actions`, or the kit's `FOLD`, `CHECK`,
    /// `CALL`, `ALL_IN` or `raise_to(total)`. One that is not legal raises `InputError` and changes nothing.
    /// With `nearest`, any number of the menu plays the nearest legal action, as in the environments.
    #[pyo3(signature = (action, *, nearest = false))]
    fn apply(&mut self, action: &Bound<'_, PyAny>, nearest: bool) -> PyResult<()> {
        let (played, number) = self.read_action(action)?;
        if let Some(number) = number.filter(|&number| !nearest && !self.mask()[number]) {
            return Err(bad_input(format_args!(
                "action {number} is not legal; legal: {:?}",
                self.legal_actions()
            )));
        }
        self.table.apply(played).map(drop).map_err(bad_input)
    }

    /// A copy of the table after this action. The table itself does not change.
    #[pyo3(signature = (action, *, nearest = false))]
    fn child(&self, action: &Bound<'_, PyAny>, nearest: bool) -> PyResult<Self> {
        let mut child = self.clone();
        child.apply(action, nearest).map(|()| child)
    }

    /// A table that goes its own way from here.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// Deals again every card that the player who is due cannot see. A search does this to a copy.
    #[pyo3(signature = (seed = None))]
    fn resample(&mut self, seed: Option<Seed>) -> PyResult<()> {
        self.due()?;
        // Another stream than the deal's, so that the table's own seed does not bring its cards back.
        let mut rng = Rng::new(Seed::or_random(seed)?.rng().next_u64().into());
        self.table.resample_hidden_cards(&mut rng);
        Ok(())
    }

    /// The numbers of the menu's different actions: 0 folds, 1 checks or calls, and the rest are `bet_sizes`.
    fn legal_actions(&self) -> Vec<usize> {
        self.mask().into_iter().zip(0..).filter_map(|(is_open, number)| is_open.then_some(number)).collect()
    }

    /// `legal_actions` as a NumPy array, with a bool for each action of the menu.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        py.import("numpy").map(|_| PyArray1::from_vec(py, self.mask()))
    }

    /// What a player knows, as the NumPy array that the environments give. By default it is the player who is due.
    #[pyo3(signature = (player = None))]
    fn observation<'py>(&self, py: Python<'py>, player: Option<i64>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let mut observation = [0.0; OBSERVATION_LEN];
        self.table.observe(self.position(player)?, &mut observation);
        py.import("numpy").map(|_| PyArray1::from_slice(py, &observation))
    }

    /// A key for all that a player knows, such as "1|AsKd|Qh7c2c|2r60 1c/1x". By default it is the player who is due.
    #[pyo3(signature = (player = None))]
    fn information_set(&self, player: Option<i64>) -> PyResult<String> {
        let player = self.position(player)?.index();
        let (mut hole, mut board) = (self.table.deal().holes()[player], self.table.board().to_vec());
        let flop = board.len().min(3);
        for cards in [&mut hole[..], &mut board[..flop]] {
            cards.sort_unstable_by_key(|card| std::cmp::Reverse(card.index()));
        }
        Ok(format!("{player}|{}|{}|{}", cards_text(&hole, ""), cards_text(&board, ""), self.actions()))
    }

    /// The kit's `View` for the player who is due, which a bot's `act` takes.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut line = Vec::new();
        write_act(&self.due()?, &mut line);
        py.import("holdem")?.getattr("View")?.call1((String::from_utf8_lossy(&line),))
    }

    /// The big blinds that each player won, or None while the hand goes on.
    #[pyo3(signature = (*, remove_luck = false))]
    fn rewards(&self, remove_luck: bool) -> Option<Vec<f64>> {
        rewards(&self.table, remove_luck.then_some(self.seed)).map(|rewards| rewards.to_vec())
    }

    /// The chips that each player won, or None while the hand goes on.
    #[getter]
    fn nets(&self) -> Option<Vec<i64>> {
        self.table.nets().map(<[i64]>::to_vec)
    }

    /// Whether the hand is paid out.
    #[getter]
    fn is_over(&self) -> bool {
        self.table.turn().is_none()
    }

    /// Who is due, or None once the hand is over.
    #[getter]
    fn player(&self) -> Option<usize> {
        self.table.turn().map(|turn| turn.player.index())
    }

    /// "preflop", "flop", "turn" or "river".
    #[getter]
    fn street(&self) -> &'static str {
        self.table.street().as_str()
    }

    /// Everyone's two cards, including those that the player who is due cannot see.
    #[getter]
    fn holes(&self) -> Vec<(&'static str, &'static str)> {
        self.table.deal().holes().iter().map(|hole| hole.map(Card::as_str).into()).collect()
    }

    /// The board cards that have been dealt so far.
    #[getter]
    fn board(&self) -> Vec<&'static str> {
        self.table.board().iter().map(|card| card.as_str()).collect()
    }

    /// The actions so far, as hands.csv writes them. There, players are numbered from 1.
    #[getter]
    fn actions(&self) -> String {
        actions_text(self.table.moves())
    }

    /// All chips paid so far, including this street's bets.
    #[getter]
    fn pot(&self) -> u64 {
        self.table.betting().pot().0
    }

    /// The chips that each player has not bet. Once the hand is over, they include the winnings.
    #[getter]
    fn stacks(&self) -> Vec<u64> {
        numbers(if self.is_over() { &self.table.ending().stacks } else { self.table.betting().stacks() })
    }

    /// What each player has bet on this street.
    #[getter]
    fn bets(&self) -> Vec<u64> {
        numbers(self.table.betting().bets())
    }

    /// Whether each player has folded.
    #[getter]
    fn folded(&self) -> Vec<bool> {
        self.table.betting().folded().to_vec()
    }

    /// What a call costs the player who is due.
    #[getter]
    fn to_call(&self) -> u64 {
        self.table.turn().map_or(0, |turn| turn.to_call.0)
    }

    /// The smallest total that the player may bet or raise to, or None if raising is closed.
    #[getter]
    fn min_raise_to(&self) -> Option<u64> {
        Some(self.table.turn()?.raise?.min.0)
    }

    /// The largest total that the player may bet or raise to, or None if raising is closed.
    #[getter]
    fn max_raise_to(&self) -> Option<u64> {
        Some(self.table.turn()?.raise?.max.0)
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// A pickle holds the arguments and the actions, so it opens in any later version.
    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let (level, structure) = (self.table.opening().level, self.table.betting().structure());
        let keywords = PyDict::new(py);
        keywords.set_item("stacks", numbers(&self.settings.0))?;
        keywords.set_item("seed", String::from_utf8_lossy(&self.seed.hex()))?;
        keywords.set_item("holes", self.holes())?;
        keywords.set_item("board", cards_text(self.table.deal().board(Street::River), ""))?;
        keywords.set_item("small_blind", level.small_blind.0)?;
        keywords.set_item("big_blind", level.big_blind.0)?;
        keywords.set_item("ante", level.ante.0)?;
        keywords.set_item("big_blind_ante", level.big_blind_ante.0)?;
        keywords.set_item("betting", structure.betting().as_str())?;
        if let Structure::FixedLimit { cap } = structure {
            keywords.set_item("raise_cap", cap)?;
        }
        keywords.set_item("bet_sizes", names_in(&self.settings.1))?;
        Ok((PyTuple::empty(py), keywords))
    }

    fn __getstate__(&self) -> String {
        self.actions()
    }

    fn __setstate__(&mut self, actions: &str) -> PyResult<()> {
        let moves = parse_actions(actions, self.settings.0.len()).map_err(bad_input)?;
        moves.iter().try_for_each(|played| self.table.apply(played.action()).map(drop)).map_err(bad_input)
    }

    fn __repr__(&self) -> String {
        let holes: Vec<_> = self.table.deal().holes().iter().map(|hole| cards_text(hole, "")).collect();
        let state = match self.table.turn() {
            Some(turn) => format!("pot {}, player {} may {turn}", self.pot(), turn.player.index()),
            None => format!("nets {:?}", self.table.nets().unwrap_or_default()),
        };
        let board = cards_text(self.table.board(), "");
        format!("<Table {}, board '{board}', actions '{}', {state}>", holes.join(" "), self.actions())
    }
}

impl Table {
    /// With its number, if it is from the menu.
    fn read_action(&self, action: &Bound<'_, PyAny>) -> PyResult<(Action, Option<usize>)> {
        let (view, menu) = (self.due()?, &self.settings.1);
        let read = match action.extract() {
            Ok(Choice::Number(number)) => {
                (number < menu.len()).then(|| (menu.action(&view, number), Some(number)))
            }
            Ok(Choice::Kit(kind, total)) => kit_action(&kind, total).map(|played| (played, None)),
            Err(_) => None,
        };
        read.ok_or_else(|| {
            let last = menu.len() - 1;
            bad_input(format_args!(
                "{action:?} is no action; give a number from 0 to {last}, or one such as CALL or raise_to(100)"
            ))
        })
    }

    fn due(&self) -> PyResult<View<'_>> {
        self.table.view().ok_or_else(|| bad_input(ActionError::BettingOver))
    }

    fn position(&self, player: Option<i64>) -> PyResult<Position> {
        let Some(player) = player else { return self.due().map(|view| view.you()) };
        let players = self.settings.0.len();
        let index = usize::try_from(player).ok().filter(|&index| index < players);
        index
            .map(Position::from_index)
            .ok_or_else(|| bad_input(format_args!("players go from 0 to {}", players - 1)))
    }

    fn mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.settings.1.len()];
        self.table.view().inspect(|view| self.settings.1.write_mask(view, &mut mask));
        mask
    }
}

fn kit_action(kind: &str, total: Option<Amount>) -> Option<Action> {
    match (kind, total) {
        ("fold", None) => Some(Action::Fold),
        ("check", None) => Some(Action::Check),
        ("call", None) => Some(Action::Call),
        ("all_in", None) => Some(Action::AllIn),
        ("raise", Some(total)) => Some(Action::RaiseTo(total.0)),
        _ => None,
    }
}

fn numbers(amounts: &[Chips]) -> Vec<u64> {
    amounts.iter().map(|amount| amount.0).collect()
}
