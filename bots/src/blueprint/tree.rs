//! The lines of betting that a strategy knows, and where each decision's figures are in a table.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// A fold, a call and four sizes of raise.
pub const MAX_EDGES: usize = 6;

/// A game of two players, with the cards left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BettingTree {
    /// The first decision comes first, and every node comes before those that follow from it.
    pub nodes: Vec<Node>,
    /// How many kinds of board each street tells apart.
    pub textures: [usize; 4],
    /// How many kinds of hand each street tells apart, on one kind of board.
    pub buckets: [usize; 4],
}

/// One decision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// Who is due. Player 0 is the big blind.
    pub player: u8,
    /// From 0, which is before the flop.
    pub street: u8,
    /// What each player has paid in the whole hand.
    pub paid: [u16; 2],
    /// False if all kinds of board are played alike here, to save room.
    pub sees_texture: bool,
    /// From the fold, if there is one, to the largest raise.
    pub edges: ArrayVec<Edge, MAX_EDGES>,
}

/// One choice at a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// What the player does.
    pub play: Play,
    /// The next decision, unless the betting is over.
    pub next: Option<u16>,
}

/// An action in a [`BettingTree`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Play {
    /// Gives up the hand.
    Fold,
    /// Checks or calls.
    Call,
    /// Bets or raises, so as to have paid this much in the whole hand.
    RaiseTo(u16),
    /// Bets or raises all of a stack of this size.
    AllIn(u16),
}

/// Gives each node a row of a table, for each texture.
///
/// The rows of one texture and street are side by side, so one board reads them in order.
#[derive(Clone, Debug)]
pub struct Layout {
    /// By node: where its row for the first texture starts, and how far apart its rows are.
    rows: Vec<[u32; 2]>,
    size: usize,
}

impl BettingTree {
    /// How many buckets a node has.
    pub fn buckets_at(&self, node: usize) -> usize {
        self.buckets[usize::from(self.nodes[node].street)]
    }
}

impl Node {
    /// The most that either player has paid.
    pub fn to_match(&self) -> u16 {
        self.paid[0].max(self.paid[1])
    }

    /// What `play` adds to a call, as a share of the pot after that call.
    pub fn pot_fraction(&self, play: Play) -> f64 {
        match play {
            Play::Fold | Play::Call => 0.0,
            Play::RaiseTo(total) | Play::AllIn(total) => {
                f64::from(total - self.to_match()) / (2.0 * f64::from(self.to_match()))
            }
        }
    }
}

impl Layout {
    /// For a table that has `per_bucket` figures for each bucket of a node.
    pub fn new(tree: &BettingTree, per_bucket: impl Fn(&Node) -> usize) -> Self {
        let width = |node: &Node| per_bucket(node) * tree.buckets[usize::from(node.street)];
        let mut layout = Self { rows: vec![[0; 2]; tree.nodes.len()], size: 0 };
        for (street, textures) in (0..).zip(tree.textures) {
            for (sees_texture, copies) in [(true, textures), (false, 1)] {
                let is_in_block = |node: &Node| node.street == street && node.sees_texture == sees_texture;
                let block: usize = tree.nodes.iter().filter(|node| is_in_block(node)).map(width).sum();
                let mut start = layout.size;
                for (node, row) in
                    tree.nodes.iter().zip(&mut layout.rows).filter(|(node, _)| is_in_block(node))
                {
                    *row = [start as u32, if sees_texture { block as u32 } else { 0 }];
                    start += width(node);
                }
                layout.size += copies * block;
            }
        }
        layout
    }

    /// Where a row starts.
    #[inline]
    pub fn row(&self, node: usize, texture: usize) -> usize {
        let [start, stride] = self.rows[node];
        start as usize + texture * stride as usize
    }

    /// How many figures the whole table has.
    pub fn size(&self) -> usize {
        self.size
    }
}
