//! Puts a price on its hand by its category, board cards included, and bets or calls up to that price.

use holdem_sdk::{Action, Bot, Category, Context, Rank, Street, View};

use super::reading::{Starter, call_if, category};

pub struct Elm;

impl Bot for Elm {
    fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
        let big_blinds = match view.street() {
            Street::Preflop => starter_price(Starter::of(view)),
            _ => category_price(category(view)),
        };
        let price = view.big_blind() * big_blinds;
        let cost = view.player(view.you()).bet() + view.to_call();
        // Bidding half leaves room to call a raise.
        let bid = price / 2;
        if view.raise_range().is_some_and(|range| *range.start() <= bid) && cost * 2 <= bid {
            view.raise_or_call(bid)
        } else {
            call_if(view, cost <= price)
        }
    }
}

fn starter_price(starter: Starter) -> u64 {
    match (starter.high, starter.low) {
        (_, low) if starter.is_pair() && low >= Rank::Queen => 100,
        (_, low) if starter.is_pair() => 2 * u64::from(low.value()),
        (Rank::Ace, low) if low >= Rank::Ten => 16,
        (_, low) if low >= Rank::Ten => 8,
        (high, _) if high >= Rank::King || starter.suited => 3,
        (high, _) if high >= Rank::Ten || starter.gap() == 0 => 1,
        _ => 0,
    }
}

fn category_price(category: Category) -> u64 {
    match category {
        Category::HighCard => 1,
        Category::Pair => 6,
        Category::TwoPair => 20,
        Category::ThreeOfAKind => 40,
        Category::Straight => 70,
        Category::Flush => 100,
        Category::FullHouse | Category::FourOfAKind | Category::StraightFlush => 1000,
    }
}
