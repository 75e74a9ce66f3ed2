//! Between the sizes that are really bet and the few that a tree knows. Sizes are compared as shares of the pot.

use holdem_sdk::{Action, Chips, Street};

use super::tree::{Edge, Node, Play};

/// The real betting of a heads-up hand without antes.
#[derive(Clone, Copy, Debug)]
pub struct RealBetting {
    /// By player, in the whole hand.
    pub(super) paid: [u64; 2],
    /// What each had paid when this street began.
    earlier: u64,
    /// The least that a raise adds.
    min_raise: u64,
    big_blind: u64,
    /// By player, before the blinds.
    stacks: [u64; 2],
    pub(super) stage: Stage,
    street: Street,
    /// Whether anyone has acted on this street.
    has_begun: bool,
}

/// What comes next in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Betting,
    /// The next street, with more betting to come.
    Deal,
    /// Nothing, since this player has folded.
    Folded(usize),
    /// The rest of the board, if there is any.
    Showdown,
}

impl RealBetting {
    /// Once the blinds are posted. Each stack must be more than the big blind.
    pub fn new(small_blind: Chips, big_blind: Chips, stacks: [Chips; 2]) -> Self {
        Self {
            paid: [big_blind.0, small_blind.0],
            earlier: 0,
            min_raise: big_blind.0,
            big_blind: big_blind.0,
            stacks: stacks.map(|stack| stack.0),
            stage: Stage::Betting,
            street: Street::Preflop,
            has_begun: false,
        }
    }

    /// The most that either player has paid, as far as the other could call it.
    pub(super) fn to_match(self) -> u64 {
        self.paid[0].max(self.paid[1]).min(self.effective_stack())
    }

    pub(super) fn is_all_in(&self) -> bool {
        self.to_match() == self.effective_stack()
    }

    fn effective_stack(&self) -> u64 {
        self.stacks[0].min(self.stacks[1])
    }

    pub(super) fn start_street(&mut self) {
        (self.earlier, self.min_raise) = (self.to_match(), self.big_blind);
        self.street = self.street.next().expect("no street follows the river");
        (self.stage, self.has_begun) = (Stage::Betting, false);
    }

    pub(super) fn apply(&mut self, player: usize, action: Action) {
        match action {
            Action::Fold => self.stage = Stage::Folded(player),
            Action::RaiseTo(total) => {
                self.min_raise = self.min_raise.max(self.earlier + total.0 - self.to_match());
                self.paid[player] = self.earlier + total.0;
            }
            _ => {
                self.paid[player] = self.to_match();
                if self.has_begun {
                    let is_over = self.is_all_in() || self.street == Street::River;
                    self.stage = if is_over { Stage::Showdown } else { Stage::Deal };
                }
            }
        }
        self.has_begun = true;
    }

    /// What `player` really does when the tree says `edge`, just as the rules will record it.
    pub(super) fn action_for(&self, player: usize, node: &Node, edge: Edge) -> Action {
        match edge.play {
            Play::Fold => Action::Fold,
            Play::RaiseTo(_) => {
                let pot = 2.0 * self.to_match() as f64;
                self.raise_by(player, (node.pot_fraction(edge.play) * pot).round() as u64)
            }
            Play::AllIn(_) => self.raise_by(player, self.effective_stack()),
            // The tree has nothing to say after a called all-in, so a bet that was read as one is made one.
            Play::Call if edge.next.is_none() && node.street < 3 => {
                self.raise_by(player, self.effective_stack())
            }
            Play::Call if self.paid[player] < self.to_match() => Action::Call,
            Play::Call => Action::Check,
        }
    }

    fn raise_by(&self, player: usize, chips: u64) -> Action {
        if self.is_all_in() {
            return Action::Call;
        }
        let total =
            (self.to_match() + chips).min(self.effective_stack()).max(self.to_match() + self.min_raise);
        Action::RaiseTo(Chips(total.min(self.stacks[player]) - self.earlier))
    }

    /// The edges of `node` that the opponent's action is taken for, each with its probability.
    pub(super) fn readings(&self, node: &Node, action: Action) -> impl Iterator<Item = (Edge, f64)> + use<> {
        let fraction = match action {
            Action::RaiseTo(total) => {
                let added = (self.earlier + total.0).min(self.effective_stack()) - self.to_match();
                added as f64 / (2.0 * self.to_match() as f64)
            }
            _ => 0.0,
        };
        let size = |edge: &Edge| node.pot_fraction(edge.play);
        let mut edges = node.edges.iter().copied().filter(|edge| edge.play != Play::Fold);
        let larger = edges.clone().find(|edge| size(edge) > fraction);
        let smaller = edges.rfind(|edge| size(edge) <= fraction).expect("a call has no size");
        let chance = larger.map_or(1.0, |larger| chance_of_smaller(size(&smaller), size(&larger), fraction));
        let larger = larger.filter(|_| chance < 1.0).map(|larger| (larger, 1.0 - chance));
        [(smaller, chance)].into_iter().chain(larger)
    }
}

/// The pseudo-harmonic mapping (Ganzfried and Sandholm, 2013). A bet between two sizes is then called just often
/// enough that a bluff gains nothing, if that holds for both sizes.
fn chance_of_smaller(smaller: f64, larger: f64, size: f64) -> f64 {
    (larger - size) * (1.0 + smaller) / ((larger - smaller) * (1.0 + size))
}
