//! The cards of one iteration: a board, and many hands for each player.

/// One pair of hole cards, on a board that is known to the end.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    /// By street.
    pub buckets: [u8; 4],
    /// The greater wins a showdown.
    pub strength: u32,
}

/// No hand of one player's may share a card with a hand of the other's. Every hand then meets every other, and the
/// solver need not think about card removal.
pub struct Sample {
    /// By street.
    pub textures: [usize; 4],
    /// By player and street.
    pub classes: [[Vec<Class>; 4]; 2],
    /// How many different strengths there are.
    ranks: usize,
}

/// Hands that fare alike from one street on, and so are worked out together.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub bucket: u8,
    /// Its place among the strengths, from the weakest.
    rank: u16,
    /// The class that it is part of on the next street.
    next: u16,
    pub hands: f32,
}

impl Sample {
    pub fn new(textures: [usize; 4], hands: [Vec<Hand>; 2]) -> Self {
        let mut strengths: Vec<u32> = hands.iter().flatten().map(|hand| hand.strength).collect();
        strengths.sort_unstable();
        strengths.dedup();
        Self { textures, classes: hands.map(|hands| classes_of(hands, &strengths)), ranks: strengths.len() }
    }

    /// How many hands each of a player's classes has, before any betting.
    pub fn full_range(&self, player: usize) -> Vec<f32> {
        self.classes[player][0].iter().map(|class| class.hands).collect()
    }

    /// The opponent's range on the next street, and then what `walk` finds there, for the classes of this street.
    pub fn across_streets(
        &self,
        player: usize,
        street: usize,
        reach: &[f32],
        walk: impl FnOnce(&[f32]) -> Vec<f32>,
    ) -> Vec<f32> {
        let [own, other] = [player, 1 - player].map(|player| &self.classes[player]);
        let mut merged = vec![0.0; other[street + 1].len()];
        other[street].iter().zip(reach).for_each(|(class, reach)| merged[usize::from(class.next)] += reach);
        let values = walk(&merged);
        own[street].iter().map(|class| values[usize::from(class.next)]).collect()
    }

    /// What each of the player's classes wins from the opponent's range, if each has paid `stake`.
    pub fn showdown(&self, player: usize, street: usize, reach: &[f32], stake: f32) -> Vec<f32> {
        let mut by_rank = vec![0.0; self.ranks];
        for (class, reach) in self.classes[1 - player][street].iter().zip(reach) {
            by_rank[usize::from(class.rank)] += reach;
        }
        let (total, mut weaker): (f32, f32) = (reach.iter().sum(), 0.0);
        for figure in &mut by_rank {
            let equal = std::mem::replace(figure, stake * (2.0 * weaker + *figure - total));
            weaker += equal;
        }
        self.classes[player][street].iter().map(|class| by_rank[usize::from(class.rank)]).collect()
    }
}

/// `strengths` is in order.
fn classes_of(mut hands: Vec<Hand>, strengths: &[u32]) -> [Vec<Class>; 4] {
    // In this order the hands of a class are side by side, on every street.
    let key = |hand: &Hand| u64::from(hand.strength) << 32 | u64::from(u32::from_le_bytes(hand.buckets));
    hands.sort_unstable_by_key(key);
    let mut classes: [Vec<Class>; 4] = Default::default();
    for (index, hand) in hands.iter().enumerate() {
        let rank = strengths.partition_point(|&strength| strength < hand.strength) as u16;
        let mut next = 0;
        for (street, classes) in classes.iter_mut().enumerate().rev() {
            let is_as_before = index > 0 && (key(hand) ^ key(&hands[index - 1])) >> (8 * street) == 0;
            match classes.last_mut() {
                Some(class) if is_as_before => class.hands += 1.0,
                _ => classes.push(Class { bucket: hand.buckets[street], rank, next, hands: 1.0 }),
            }
            next = classes.len() as u16 - 1;
        }
    }
    classes
}
