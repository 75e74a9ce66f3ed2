//! A trained strategy, as its file holds it.

use serde::{Deserialize, Serialize};

use super::tree::{BettingTree, Layout, MAX_EDGES};

/// Every probability is a whole number of these steps, so that it takes four bits.
pub const STEPS: u8 = 15;

/// What the trainer writes, in postcard's format.
#[derive(Serialize, Deserialize)]
pub struct StrategyFile<'a> {
    /// The lines of betting.
    pub tree: BettingTree,
    /// See [`RankedBoard::bucket`](super::RankedBoard::bucket).
    pub clusters: &'a [u8],
    /// For each bucket, the steps of each edge but the last, which has the rest. The low four bits come first.
    pub steps: &'a [u8],
}

/// How often each bucket takes each edge of a tree.
pub struct Strategy<'a> {
    /// What was read.
    pub file: StrategyFile<'a>,
    layout: Layout,
}

impl<'a> Strategy<'a> {
    /// Reads a file that the trainer wrote. The large tables are not copied.
    pub fn from_bytes(bytes: &'a [u8]) -> postcard::Result<Self> {
        let file: StrategyFile<'a> = postcard::from_bytes(bytes)?;
        Ok(Self { layout: Self::layout(&file.tree), file })
    }

    /// Of [`StrategyFile::steps`], counted in halves of a byte.
    pub fn layout(tree: &BettingTree) -> Layout {
        Layout::new(tree, |node| node.edges.len() - 1)
    }

    /// By edge. They add up to [`STEPS`].
    pub fn steps(&self, node: usize, texture: usize, bucket: usize) -> [u8; MAX_EDGES] {
        let stored = self.file.tree.nodes[node].edges.len() - 1;
        let first = self.layout.row(node, texture) + bucket * stored;
        let mut steps = [0; MAX_EDGES];
        for (half, steps) in (first..).zip(&mut steps[..stored]) {
            *steps = self.file.steps[half / 2] >> (half % 2 * 4) & 0xf;
        }
        steps[stored] = STEPS - steps.iter().sum::<u8>();
        steps
    }
}
