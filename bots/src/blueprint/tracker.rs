//! Following a real hand through the strategy's tree.
//!
//! A bet between two of the tree's sizes is read as both, each with its probability. So a hand can be in several
//! lines at once, and is played as their mixture. That is the same as drawing one reading and keeping to it, but
//! it needs no memory, and anyone who sees the betting can work out the probabilities.

use std::cell::OnceCell;
use std::rc::Rc;

use holdem_sdk::{Action, Card, CardSet};

use super::STRATEGY;
use super::buckets::RankedBoard;
use super::strategy::STEPS;
use super::translation::RealBetting;
use super::tree::{Edge, MAX_EDGES, Node, Play};
use super::weighted_range::WeightedRange;

/// One player's hand so far, for each of some holes that they could have.
pub(super) struct Tracker<'a> {
    player: usize,
    holes: &'a [[Card; 2]],
    texture: usize,
    /// By hole, on this street.
    buckets: Rc<[u8]>,
    pub real: RealBetting,
    lines: Vec<Line>,
    /// Worked out from the lines when it is first asked for.
    range: OnceCell<WeightedRange>,
}

/// One reading of the betting so far.
#[derive(Clone)]
struct Line {
    /// `None` if the tree's betting is over.
    node: Option<u16>,
    /// A small raise was read as a call that ended the street, so it must be called before `node`.
    owes_a_call: bool,
    /// By hole: the probability of this reading, and of the player's own actions in it.
    weights: Vec<f64>,
}

impl<'a> Tracker<'a> {
    /// At the first decision of a hand.
    pub fn new(player: usize, holes: &'a [[Card; 2]], real: RealBetting) -> Self {
        let lines = vec![Line { node: Some(0), owes_a_call: false, weights: vec![1.0; holes.len()] }];
        let mut tracker =
            Self { player, holes, texture: 0, buckets: Rc::default(), real, lines, range: OnceCell::new() };
        tracker.look_at(&[]);
        tracker
    }

    /// Begins the street of `board`.
    pub fn deal(&mut self, board: &[Card]) {
        self.real.start_street();
        self.look_at(board);
        self.range.take();
    }

    /// Follows an action of either player's, as the rules recorded it.
    pub fn apply(&mut self, player: usize, action: Action) {
        self.lines = if player == self.player {
            let branches = self.lines.iter().flat_map(|line| self.branches(line));
            branches.filter(|&(taken, _)| taken == action).map(|(_, line)| line).collect()
        } else {
            self.lines.iter().flat_map(|line| self.readings(line, action)).collect()
        };
        self.real.apply(player, action);
        if player == self.player {
            self.range.take();
        }
    }

    /// Each action that the player, who is due, might take, with the state after it. Its share of the
    /// [`Self::total_weight`] is its probability. There are none if the strategy would not have played as so far.
    pub fn choices(&self) -> Vec<(Action, Self)> {
        let mut choices: Vec<(Action, Self)> = Vec::new();
        for (action, line) in self.lines.iter().flat_map(|line| self.branches(line)) {
            if let Some((_, next)) = choices.iter_mut().find(|(known, _)| *known == action) {
                next.lines.push(line);
            } else {
                let mut next = Self {
                    buckets: Rc::clone(&self.buckets),
                    lines: vec![line],
                    range: OnceCell::new(),
                    ..*self
                };
                next.real.apply(self.player, action);
                choices.push((action, next));
            }
        }
        choices
    }

    /// The sum over the holes of the probability that the player acts as they have.
    pub fn total_weight(&self) -> f64 {
        self.lines.iter().map(Line::total_weight).sum()
    }

    /// The player's cards, as far as their actions tell.
    pub fn range(&self) -> &WeightedRange {
        let weight = |index: usize| self.lines.iter().map(|line| line.weights[index]).sum();
        let holes = self.holes.iter().enumerate().map(|(index, &hole)| (hole, weight(index)));
        self.range.get_or_init(|| WeightedRange::new(holes))
    }

    /// The nodes that the hand may be at, with their probabilities.
    pub fn line_chances(&self) -> Vec<(usize, f64)> {
        let total = self.total_weight();
        self.lines.iter().filter_map(|line| Some((line.node?.into(), line.total_weight() / total))).collect()
    }

    fn look_at(&mut self, board: &[Card]) {
        let (ranked, cards) = (RankedBoard::new(board), CardSet::from_iter(board));
        let bucket = |(index, &hole): (usize, &[Card; 2])| {
            if !cards.is_disjoint(CardSet::from_iter(hole)) {
                self.lines.iter_mut().for_each(|line| line.weights[index] = 0.0);
            }
            let is_possible = self.lines.iter().any(|line| line.weights[index] > 0.0);
            if is_possible { ranked.bucket(hole, STRATEGY.file.clusters) as u8 } else { 0 }
        };
        self.buckets = self.holes.iter().enumerate().map(bucket).collect();
        self.texture = ranked.texture();
    }

    /// Each edge that the player might take from `line`, as a real action and the line that follows.
    fn branches(&self, line: &Line) -> Vec<(Action, Line)> {
        if line.owes_a_call {
            return vec![(Action::Call, Line { owes_a_call: false, ..line.clone() })];
        }
        let Some((id, node)) = self.node_of(line) else { return vec![] };
        // An edge that no hole takes keeps an empty list.
        let mut by_edge: [Vec<f64>; MAX_EDGES] = Default::default();
        for (index, &weight) in line.weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
            let steps = STRATEGY.steps(id, self.texture, self.buckets[index].into());
            for (weights, steps) in by_edge.iter_mut().zip(steps).filter(|&(_, steps)| steps > 0) {
                weights.resize(self.holes.len(), 0.0);
                weights[index] = weight * f64::from(steps) / f64::from(STEPS);
            }
        }
        let taken = node.edges.iter().zip(by_edge).filter(|(_, weights)| !weights.is_empty());
        let branch = |(&edge, weights): (&Edge, _)| {
            (
                self.real.action_for(self.player, node, edge),
                Line { node: edge.next, owes_a_call: false, weights },
            )
        };
        taken.map(branch).collect()
    }

    /// The lines that follow from `line` by an action of the opponent's.
    fn readings(&self, line: &Line, action: Action) -> Vec<Line> {
        let Some((_, node)) = self.node_of(line) else { return vec![line.clone()] };
        let ends_the_street = |edge: Edge| {
            edge.next.is_none_or(|next| STRATEGY.file.tree.nodes[usize::from(next)].street > node.street)
        };
        let reading = |(edge, chance): (Edge, f64)| Line {
            node: edge.next,
            owes_a_call: matches!(action, Action::RaiseTo(_))
                && edge.play == Play::Call
                && ends_the_street(edge),
            weights: line.weights.iter().map(|weight| weight * chance).collect(),
        };
        self.real.readings(node, action).map(reading).collect()
    }

    fn node_of(&self, line: &Line) -> Option<(usize, &'static Node)> {
        line.node.map(usize::from).map(|id| (id, &STRATEGY.file.tree.nodes[id]))
    }
}

impl Line {
    fn total_weight(&self) -> f64 {
        self.weights.iter().sum()
    }
}
