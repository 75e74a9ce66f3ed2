//! The evaluator against the known counts, and against a slow one written from the rules.

use std::collections::HashSet;

use holdem_sdk::{Card, CardSet, Category, Rng, Strength, parse_cards};

fn strength(cards: &str) -> Strength {
    Strength::of(parse_cards(cards).unwrap().iter().collect())
}

fn for_each_hand(deck: &[Card], more: usize, hand: CardSet, visit: &mut impl FnMut(CardSet)) {
    for (index, &card) in deck.iter().enumerate() {
        match more {
            1 => visit(hand.with(card)),
            _ => for_each_hand(&deck[index + 1..], more - 1, hand.with(card), visit),
        }
    }
}

#[test]
fn all_seven_card_hands_give_the_known_counts() {
    let royal = strength("As Ks Qs Js Ts");
    let (mut counts, mut royals, mut distinct, mut previous) = ([0; 9], 0, HashSet::new(), None);
    for_each_hand(&Card::ALL, 7, CardSet::EMPTY, &mut |hand| {
        let strength = Strength::of(hand);
        *(if strength == royal { &mut royals } else { &mut counts[strength.category() as usize] }) += 1;
        if previous.replace(strength) != Some(strength) {
            distinct.insert(strength);
        }
    });
    let known =
        [23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 37_260];
    assert_eq!((counts, royals), (known, 4_324));
    assert_eq!(counts.iter().sum::<u32>() + royals, 133_784_560);
    assert_eq!(distinct.len(), 4_824);
}

/// The category, then the ranks in the order in which they break ties.
fn five_card_key(hand: CardSet) -> (Category, Vec<u8>) {
    let cards: Vec<Card> = hand.iter().collect();
    let copies = |card: &Card| cards.iter().filter(|other| other.rank() == card.rank()).count();
    let mut groups: Vec<_> = cards.iter().map(|card| (copies(card), card.rank().value())).collect();
    groups.sort_by(|a, b| b.cmp(a));
    groups.dedup();
    let (shape, mut ranks): (Vec<usize>, Vec<u8>) = groups.into_iter().unzip();
    if ranks == [14, 5, 4, 3, 2] {
        ranks = vec![5, 4, 3, 2, 1];
    }
    let straight = ranks.len() == 5 && ranks[0] - ranks[4] == 4;
    let flush = cards.iter().all(|card| card.suit() == cards[0].suit());
    let category = match shape[..] {
        _ if straight && flush => Category::StraightFlush,
        _ if flush => Category::Flush,
        _ if straight => Category::Straight,
        [4, ..] => Category::FourOfAKind,
        [3, 2] => Category::FullHouse,
        [3, ..] => Category::ThreeOfAKind,
        [2, 2, _] => Category::TwoPair,
        [2, ..] => Category::Pair,
        _ => Category::HighCard,
    };
    (category, ranks)
}

#[test]
fn all_five_card_hands_are_ordered_as_the_rules_say() {
    let mut keys = std::collections::BTreeMap::new();
    for_each_hand(&Card::ALL, 5, CardSet::EMPTY, &mut |hand| {
        let (strength, key) = (Strength::of(hand), five_card_key(hand));
        assert_eq!(strength.category(), key.0, "{hand:?}");
        assert_eq!(*keys.entry(key).or_insert(strength), strength, "{hand:?}");
    });
    assert_eq!(keys.len(), 7_462);
    assert!(keys.values().is_sorted_by(|weaker, stronger| weaker < stronger));
}

#[test]
fn a_larger_set_is_as_strong_as_its_best_five() {
    let (mut rng, mut deck) = (Rng::new(5), Card::ALL);
    for size in [6, 7, 7, 7, 11].into_iter().cycle().take(50_000) {
        let cards = rng.draw(&mut deck, size);
        let mut best = None;
        for_each_hand(cards, 5, CardSet::EMPTY, &mut |five| best = best.max(Some(Strength::of(five))));
        assert_eq!(Some(Strength::of(cards.iter().collect())), best, "{cards:?}");
    }
}

#[test]
fn hole_cards_alone_have_a_strength() {
    assert!(strength("2c 2d") > strength("Ah Kh"));
    assert!(strength("Ah Kh") > strength("As Qs"));
    assert_eq!(strength("").category(), Category::HighCard);
}

#[test]
fn many_hands_at_once_are_as_strong_as_each_alone() {
    let check = |hands: &mut Vec<CardSet>| {
        let wrong = hands
            .iter()
            .zip(Strength::of_all(hands))
            .find(|&(&hand, strength)| strength != Strength::of(hand));
        assert_eq!(wrong, None);
        hands.clear();
    };
    let mut hands = Vec::new();
    for size in 5..=7 {
        for_each_hand(&Card::ALL, size, CardSet::EMPTY, &mut |hand| {
            hands.push(hand);
            if hands.len() == 4_096 {
                check(&mut hands);
            }
        });
    }
    let (mut rng, mut deck) = (Rng::new(5), Card::ALL);
    for sizes in [[7, 7, 6], [0, 2, 4], [8, 8, 8], [5, 5, 52]] {
        hands.extend((0..101).map(|nth| CardSet::from_iter(rng.draw(&mut deck, sizes[nth % 3]))));
        assert_eq!(Strength::of_all(&hands).len(), hands.len());
        check(&mut hands);
    }
}
