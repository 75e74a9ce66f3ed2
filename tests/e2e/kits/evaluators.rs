//! The evaluators that the Python and JavaScript kits use where there is no arena to ask.

use std::collections::BTreeSet;

use holdem_sdk::{Card, Category, Rng, strength};

use super::starter;

const PYTHON: &str = r#"python3 -c '
import sys, holdem
for line in sys.stdin: print(*holdem.strength(line.split()))'"#;

const JAVASCRIPT: &str = r#"node --input-type=module -e '
import { readFileSync } from "node:fs";
import { strength } from "./holdem/index.js";
const hands = readFileSync(0, "utf8").trim().split("\n").map((line) => strength(line.split(" ")));
console.log(hands.map(({ value, category }) => `${value} ${category}`).join("\n"));'"#;

#[test]
#[ignore = "needs python, node"]
fn they_rank_every_kind_of_hand_as_the_rust_sdk_does() {
    let mut rng = Rng::new(1);
    // Short decks, with the aces at either end, make the rare hands common.
    let (low, high) = ([&Card::ALL[..20], &Card::ALL[48..]].concat(), Card::ALL[28..].to_vec());
    let mut decks = [Card::ALL.to_vec(), low, high];
    let sizes = [1, 2, 3, 4, 5, 5, 6, 7, 7, 7, 7];
    let hands: Vec<Vec<Card>> = (0..30_000)
        .map(|index| rng.draw(&mut decks[index % 3], sizes[index % sizes.len()]).to_vec())
        .collect();
    let categories: BTreeSet<_> = hands.iter().map(|hand| strength(hand).category()).collect();
    assert_eq!(categories, Category::ALL.into());

    let line = |hand: &Vec<Card>| hand.iter().map(|card| card.as_str()).collect::<Vec<_>>().join(" ");
    for (language, script) in [("python", PYTHON), ("js", JAVASCRIPT)] {
        let scratch = starter(language);
        scratch.write("hands", hands.iter().map(|hand| line(hand) + "\n").collect::<String>());
        let answers = scratch.shell(&format!("cd 'my bot' && {script} < ../hands")).succeeded().stdout;
        assert_eq!(answers.lines().count(), hands.len());
        for (hand, answer) in hands.iter().zip(answers.lines()) {
            let best = strength(hand);
            assert_eq!(answer, format!("{} {}", best.value(), best.category()), "{language}: {}", line(hand));
        }
    }
}
