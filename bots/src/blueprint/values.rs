//! The table of what a hand wins from each node, when both players follow the strategy.
//!
//! A value is a byte, and counts stakes: the most that either player has paid. Before the river there is one for each
//! bucket. On the river there is one for each step of equity against the other player's range, which says more.

use super::tree::{BettingTree, Layout, Node, Play};

const EQUITY_BINS: usize = 32;
/// No value is stored as less than this, which is far worse than a fold.
const LOWEST: f32 = -2.0;
/// A byte is this times a square root, so that the usual values have the finest steps.
const SCALE: f32 = 50.0;

/// Where the values are.
pub struct ValueLayout {
    layout: Layout,
    /// By street.
    columns: [usize; 4],
}

impl ValueLayout {
    /// For the strategy that has this tree.
    pub fn new(tree: &BettingTree) -> Self {
        let mut tree = tree.clone();
        (tree.buckets[3], tree.textures[3]) = (EQUITY_BINS, 1);
        Self { layout: Layout::new(&tree, players_with_values), columns: tree.buckets }
    }

    /// Where a player's values start at node `id`, if it has any for them.
    pub fn row(&self, id: usize, node: &Node, texture: usize, player: usize) -> Option<usize> {
        let place = usize::from(player != usize::from(node.player));
        let first = self.layout.row(id, if node.street == 3 { 0 } else { texture });
        (place < players_with_values(node)).then(|| first + place * self.columns[usize::from(node.street)])
    }

    /// How many values there are.
    pub fn size(&self) -> usize {
        self.layout.size()
    }
}

/// AIVAT asks for the player who is due, and for either as a street begins. It works out for itself what an all-in
/// is worth.
fn players_with_values(node: &Node) -> usize {
    if node.edges.last().is_some_and(|edge| edge.play == Play::Call) {
        0
    } else {
        1 + usize::from(node.street == 0 || node.player == 0 && node.paid[0] == node.paid[1])
    }
}

/// The river's column for a hand whose chance of winning minus its chance of losing is `lead`.
pub fn equity_bin(lead: f64) -> usize {
    (((lead + 1.0) * (EQUITY_BINS / 2) as f64) as usize).min(EQUITY_BINS - 1)
}

/// The byte that is nearest to a value.
pub fn stored_value(stakes: f32) -> u8 {
    (SCALE * (stakes - LOWEST).max(0.0).sqrt()).round() as u8
}

pub(super) fn value_of(byte: u8) -> f64 {
    let root = f32::from(byte) / SCALE;
    f64::from(root * root + LOWEST)
}
