//! Heads-up no-limit Hold'em, as the solver sees it. Change the sizes here to train another strategy.

use holdem_bots::tools::blueprint::{BUCKETS, BettingTree, Edge, Node, Play, RankedBoard, TEXTURES};
use holdem_engine::{Deal, Level, Structure, Table};
use holdem_sdk::{Action, Card, CardSet, Chips, Move, Position, Rng, Street, Strength, View};

use crate::sample::{Hand, Sample};

/// In the tree's chips.
const BIG_BLIND: u64 = 100;

/// The raises that a player considers apart from an all-in, as shares of the pot after a call.
pub fn usual_sizes(view: &View<'_>) -> &'static [f64] {
    let raises = raises_on(view.street(), view.moves()).count();
    let last_raise = view.moves().iter().rfind(|played| is_raise(played));
    let leads_into_the_raiser = view.you().index() == 0
        && last_raise.is_some_and(|raise| {
            raise.player() != view.you() && raise.street().next() == Some(view.street())
        });
    match (view.street(), raises) {
        (Street::Preflop, 0) if view.moves().is_empty() => &[0.5, 1.0, 2.2],
        // Without a large size, a large raise is partly read as an all-in, and wins the pot too often.
        (Street::Preflop, 0 | 1) => &[1.0, 2.2],
        (Street::Preflop | Street::Flop, 2) => &[0.6],
        (_, 0) if leads_into_the_raiser => &[0.25, 1.0],
        (_, 0) => &[0.25, 0.7, 1.6],
        (_, 1) => &[0.7],
        _ => &[],
    }
}

/// Every line of betting, found by stepping the engine. `stack` is in big blinds.
pub fn tree(stack: u64, actions: impl Fn(&View<'_>) -> Vec<Action>) -> BettingTree {
    let (blinds, stack) = (Level::blinds(Chips(BIG_BLIND / 2), Chips(BIG_BLIND)), Chips(stack * BIG_BLIND));
    let table = Table::new(Structure::NoLimit, blinds, &[stack; 2], Deal::from_seed(0.into(), 2));
    let mut nodes = Vec::new();
    add_nodes(&table.expect("the stacks cover the blinds"), stack, &actions, &mut nodes);
    BettingTree { nodes, textures: [1, TEXTURES, TEXTURES, TEXTURES], buckets: BUCKETS }
}

/// A fold, a call, the [`usual_sizes`] and an all-in, as far as they make sense.
pub fn usual_actions(view: &View<'_>) -> Vec<Action> {
    let mut actions = if view.to_call() > Chips::ZERO { vec![Action::Fold] } else { vec![] };
    actions.push(Action::Call);
    let Some(range) = view.raise_range() else { return actions };
    let (called, pot) =
        (view.player(view.you()).bet() + view.to_call(), (view.pot() + view.to_call()).as_f64());
    for size in usual_sizes(view) {
        let total = (called + Chips((size * pot).round() as u64)).max(*range.start());
        // A raise that leaves next to nothing to bet is an all-in by another name.
        if range.end().saturating_sub(total).as_f64() > 0.3 * pot * (1.0 + 2.0 * size) {
            actions.push(Action::RaiseTo(total));
        }
    }
    actions.push(Action::AllIn);
    actions
}

/// Adds the table's decision and all that follow it, and returns its place.
fn add_nodes(
    table: &Table,
    stack: Chips,
    actions: &impl Fn(&View<'_>) -> Vec<Action>,
    nodes: &mut Vec<Node>,
) -> Option<u16> {
    let view = table.view()?;
    let chips = |chips: Chips| u16::try_from(chips.0).expect("a stack has at most 65,535 chips");
    let was_raised = [(Street::Preflop, 2), (Street::Flop, 1), (Street::Turn, 1)]
        .into_iter()
        .any(|(street, usual)| raises_on(street, view.moves()).count() > usual);
    let id = nodes.len();
    nodes.push(Node {
        player: view.you().index() as u8,
        street: view.street() as u8,
        paid: [0, 1].map(|player| chips(stack - view.player(Position::from_index(player)).stack())),
        // These rivers are many, and seldom reached.
        sees_texture: !(was_raised && view.street() == Street::River),
        edges: Default::default(),
    });
    let me = view.player(view.you());
    for action in actions(&view) {
        let play = match action {
            Action::Fold => Play::Fold,
            Action::RaiseTo(total) => Play::RaiseTo(chips(stack - me.stack() - me.bet() + total)),
            Action::AllIn => Play::AllIn(chips(stack)),
            _ => Play::Call,
        };
        let mut after = table.clone();
        after.apply(action).expect("only legal actions are listed");
        let next = add_nodes(&after, stack, actions, nodes);
        nodes[id].edges.push(Edge { play, next });
    }
    Some(u16::try_from(id).expect("a tree has at most 65,536 decisions"))
}

/// Deals a board, and half of the other cards to each player, who holds every pair from that half. Any two holes
/// that can meet are equally likely to do so.
pub fn deal(rng: &mut Rng, clusters: &[u8]) -> Sample {
    let mut deck = Card::ALL;
    let (board, rest) = rng.draw(&mut deck, 51).split_at(5);
    let boards = Street::ALL.map(|street| RankedBoard::new(&board[..street.board_len()]));
    let hand = |hole: [Card; 2]| Hand {
        buckets: boards.each_ref().map(|board| board.bucket(hole, clusters) as u8),
        strength: Strength::of(CardSet::from_iter(board.iter().chain(&hole))).value(),
    };
    let halves = [&rest[..23], &rest[23..]];
    Sample::new(
        boards.each_ref().map(RankedBoard::texture),
        halves.map(|half| pairs_of(half).map(hand).collect()),
    )
}

fn pairs_of(cards: &[Card]) -> impl Iterator<Item = [Card; 2]> {
    cards.iter().enumerate().flat_map(|(index, &card)| cards[..index].iter().map(move |&other| [card, other]))
}

fn raises_on(street: Street, moves: &[Move]) -> impl Iterator<Item = &Move> {
    moves.iter().filter(move |played| played.street() == street && is_raise(played))
}

fn is_raise(played: &Move) -> bool {
    matches!(played.action(), Action::RaiseTo(_))
}
