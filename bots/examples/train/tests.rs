//! The solver on games whose answers are known, and what the trainer promises of its files.

use holdem_bots::tools::blueprint::{
    BettingTree, DESCRIPTIONS, Edge, Node, Play, RankedBoard, Strategy, TEXTURES,
};
use holdem_bots::tools::{HOLES, StartingHand, chart_stacks, preflop_equity};
use holdem_sdk::{Action, Card, Rng, parse_cards};

use crate::sample::{Hand, Sample};
use crate::solver::Solver;
use crate::{Plan, best_response, clustering, export, holdem, train};

/// Leduc Hold'em: six cards in three ranks, one each and one on the board, and two rounds with bets of 2 and 4.
mod leduc {
    use super::*;

    pub fn tree() -> BettingTree {
        let mut nodes = Vec::new();
        add(&mut nodes, 0, [1, 1], 0, 0);
        BettingTree { nodes, textures: [1, 3, 1, 1], buckets: [3, 3, 1, 1] }
    }

    fn add(nodes: &mut Vec<Node>, street: u8, paid: [u16; 2], actions: u8, raises: u8) -> Option<u16> {
        let (id, player, most) = (nodes.len(), actions % 2, paid[0].max(paid[1]));
        nodes.push(Node { player, street, paid, sees_texture: true, edges: Default::default() });
        if raises > 0 {
            nodes[id].edges.push(Edge { play: Play::Fold, next: None });
        }
        let next = match (actions, street) {
            (0, _) => add(nodes, street, paid, 1, 0),
            (_, 0) => add(nodes, 1, [most; 2], 0, 0),
            _ => None,
        };
        nodes[id].edges.push(Edge { play: Play::Call, next });
        if raises < 2 {
            let (mut paid, total) = (paid, most + (2 << street));
            paid[usize::from(player)] = total;
            let next = add(nodes, street, paid, actions + 1, raises + 1);
            nodes[id].edges.push(Edge { play: Play::RaiseTo(total), next });
        }
        Some(id as u16)
    }

    fn strength(card: usize, board: usize) -> u32 {
        if card / 2 == board / 2 { 9 } else { card as u32 / 2 }
    }

    pub fn deal(rng: &mut Rng) -> Sample {
        let mut deck = [0, 1, 2, 3, 4, 5];
        rng.draw(&mut deck, 6);
        let hand = |&card: &usize| Hand { buckets: [card as u8 / 2; 4], strength: strength(card, deck[0]) };
        Sample::new(
            [0, deck[0] / 2, 0, 0],
            [&deck[1..3], &deck[3..]].map(|half| half.iter().map(hand).collect()),
        )
    }

    /// The probability of an edge, by node, texture, bucket and edge.
    type Chances<'a> = &'a dyn Fn([usize; 4]) -> f64;

    /// What the best response wins as each player, over every deal.
    pub fn best_responses(chances: Chances<'_>) -> [f64; 2] {
        [0, 1].map(|player| best_response(&tree(), chances, player))
    }

    fn best_response(tree: &BettingTree, chances: Chances<'_>, player: usize) -> f64 {
        let of_card = |own: usize| {
            let deals = (0..36).map(|deal| (deal / 6, deal % 6));
            let deals = deals.filter(|&(other, board)| other != own && board != own && other != board);
            let deals: Vec<_> = deals.map(|(other, board)| (other, board, 1.0 / 120.0)).collect();
            respond(tree, chances, player, own, 0, &deals)
        };
        (0..6).map(of_card).sum()
    }

    /// Each deal is the other card, the board and its probability.
    fn respond(
        tree: &BettingTree,
        chances: Chances<'_>,
        player: usize,
        own: usize,
        id: usize,
        deals: &[(usize, usize, f64)],
    ) -> f64 {
        let node = &tree.nodes[id];
        let is_own = usize::from(node.player) == player;
        let by_edge = node.edges.iter().enumerate().map(|(index, edge)| {
            let follow = |&(other, board, chance): &(usize, usize, f64)| {
                let played = chances([id, usize::from(node.street) * (board / 2), other / 2, index]);
                (other, board, if is_own { chance } else { chance * played })
            };
            let deals: Vec<_> = deals.iter().map(follow).collect();
            let won = |&(other, board, chance): &(usize, usize, f64)| match edge.play {
                Play::Fold if is_own => -chance * f64::from(node.paid[player]),
                Play::Fold => chance * f64::from(node.paid[1 - player]),
                _ => {
                    chance
                        * f64::from(node.to_match())
                        * f64::from(strength(own, board).cmp(&strength(other, board)) as i8)
                }
            };
            match edge.next.map(usize::from) {
                None => deals.iter().map(won).sum(),
                Some(next) if tree.nodes[next].street == node.street => {
                    respond(tree, chances, player, own, next, &deals)
                }
                Some(next) => {
                    let on = |board| deals.iter().copied().filter(|deal| deal.1 == board).collect::<Vec<_>>();
                    (0..6).map(|board| respond(tree, chances, player, own, next, &on(board))).sum()
                }
            }
        });
        if is_own { by_edge.fold(f64::MIN, f64::max) } else { by_edge.sum() }
    }
}

#[test]
fn it_finds_the_equilibrium_of_leduc_holdem() {
    const FIRST_PLAYERS_VALUE: f64 = -0.0856;
    let tree = leduc::tree();
    let mut solver = Solver::new(&tree, 1);
    // The game's known exploitability for random play checks the best response itself.
    let responses = |solver: &Solver<'_>| {
        leduc::best_responses(&|[node, texture, bucket, edge]| solver.average(node, texture)[bucket][edge])
    };
    let at_random: f64 = responses(&solver).iter().sum();
    assert!((at_random - 4.7472).abs() < 1e-4, "{at_random}");

    one_thread().install(|| solver.run(100_000, leduc::deal));
    let [first, second] = responses(&solver);
    let (most, least) = (first, -second);
    println!("the first player wins from {least:.4} to {most:.4}");
    assert!((least..most).contains(&FIRST_PLAYERS_VALUE) && most - least < 0.03, "{least} {most}");
}

#[test]
fn a_learned_response_wins_what_the_exact_one_does() {
    let tree = leduc::tree();
    let mut solver = Solver::new(&tree, 1);
    one_thread().install(|| solver.run(30, leduc::deal));
    let file = export::strategy_file(&solver, &[]);
    let strategy = Strategy::from_bytes(&file).unwrap();
    let chance = |[node, texture, bucket, edge]: [usize; 4]| {
        f64::from(strategy.steps(node, texture, bucket)[edge]) / 15.0
    };
    let exact = 50.0 * leduc::best_responses(&chance).iter().sum::<f64>();
    let [won, error] = one_thread().install(|| best_response::winnings(&strategy, 2, 40_000, leduc::deal));
    assert!(exact > 40.0 && error < 1.0 && (won - exact).abs() < 3.0 * error, "{won} {error} {exact}");
}

#[test]
fn it_finds_the_jam_or_fold_chart() {
    const STACK: f64 = 10.0;
    let jam_or_fold = |is_first| vec![Action::Fold, if is_first { Action::AllIn } else { Action::Call }];
    let tree = holdem::tree(STACK as u64, |view| jam_or_fold(view.moves().is_empty()));
    let (mut solver, clusters) = (Solver::new(&tree, 1), vec![0; 2 * TEXTURES * DESCRIPTIONS]);
    solver.run(20_000, |rng| holdem::deal(rng, &clusters));
    let [jams, calls] =
        [0, 1].map(|node| solver.average(node, 0).iter().map(|edges| edges[1]).collect::<Vec<_>>());

    let column = chart_stacks().position(|stack| stack == STACK).unwrap();
    let (mut unlike_the_chart, mut best_response) = (0.0, 0.0);
    for (hand, line) in StartingHand::all().zip(include_str!("../../tables/jam-or-fold.txt").lines()) {
        let share = f64::from(hand.combinations()) / 1326.0 / 2.0;
        for (letters, solved) in line.split_whitespace().skip(1).zip([&jams, &calls]) {
            let tenths = ".123456789#".find(&letters[column..=column]).unwrap();
            unlike_the_chart += share * (tenths as f64 / 10.0 - solved[hand.index()]).abs();
        }
        let own = HOLES.into_iter().find(|&hole| StartingHand::of(hole) == hand).unwrap();
        let [mut jamming, mut calling, mut folding] = [0.0; 3];
        for other in
            HOLES.into_iter().filter(|hole| !hole.iter().any(|card| own.contains(card))).map(StartingHand::of)
        {
            let (jam, call) = (jams[other.index()], calls[other.index()]);
            let all_in = STACK * (2.0 * f64::from(preflop_equity(hand, other)) - 1.0);
            jamming += (call * all_in + 1.0 - call) / 1225.0;
            calling += (jam * all_in + (1.0 - jam) / 2.0) / 1225.0;
            folding += (-jam + (1.0 - jam) / 2.0) / 1225.0;
        }
        best_response += 100.0 * share * (f64::max(jamming, -0.5) + f64::max(calling, folding));
    }
    println!(
        "{unlike_the_chart:.4} of the decisions differ, and a best response wins {best_response:.3} bb/100"
    );
    assert!(unlike_the_chart < 0.025 && best_response < 0.2, "{unlike_the_chart} {best_response}");
}

fn one_thread() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
}

fn small_plan(seed: u64, iterations: u64) -> Plan {
    Plan { stack: 6, seed, boards_for_buckets: 100, iterations, boards_for_values: 10 }
}

#[test]
fn a_seed_gives_the_same_tables_on_any_cores_and_after_resuming() {
    let [alone, resumed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    one_thread().install(|| train(&small_plan(3, 40), alone.path()).unwrap());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let read = |folder: &tempfile::TempDir| {
        ["blueprint.bin", "blueprint-values.bin"].map(|name| std::fs::read(folder.path().join(name)).unwrap())
    };
    pool.install(|| train(&small_plan(3, 17), resumed.path()).unwrap());
    assert!(read(&alone) != read(&resumed));
    pool.install(|| train(&small_plan(3, 40), resumed.path()).unwrap());
    assert!(read(&alone) == read(&resumed));

    let refusal = |plan: Plan| train(&plan, resumed.path()).unwrap_err().to_string();
    assert!(refusal(small_plan(4, 50)).ends_with("it was trained with --seed 3"));
    assert!(refusal(small_plan(3, 39)).ends_with("it already has 40 iterations"));
    assert!(refusal(Plan { stack: 7, ..small_plan(3, 50) }).contains("another stack"));
    std::fs::write(resumed.path().join("checkpoint.bin"), "notes").unwrap();
    assert!(refusal(small_plan(3, 50)).contains("it is not a whole checkpoint"));
    assert!(read(&alone) == read(&resumed));
}

#[test]
fn buckets_part_a_draw_from_a_made_hand_or_from_nothing() {
    let clusters = clustering::clusters(1, 10_000);
    let bucket = |cards: &str| {
        let cards: Vec<Card> = parse_cards(cards).unwrap();
        RankedBoard::new(&cards[2..]).bucket([cards[0], cards[1]], &clusters)
    };
    for board in ["Kh 9h 2c", "Kh 9h 2c Qs"] {
        let [draw, nothing, pair] =
            ["6h 4h", "6d 4d", "3d 3s"].map(|hole| bucket(&format!("{hole} {board}")));
        assert!(draw != nothing && draw != pair && pair != nothing, "{board}");
    }
}

#[test]
fn the_committed_tables_have_this_tree_and_fit_their_limits() {
    let table = |name| std::fs::read(format!("{}/tables/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let [strategy, values] = ["blueprint.bin", "blueprint-values.bin"].map(table);
    assert!(strategy.len() <= 4_000_000 && values.len() <= 2_000_000);
    let tree = Strategy::from_bytes(&strategy).unwrap().file.tree;
    assert!(tree == holdem::tree(100, holdem::usual_actions));
}
