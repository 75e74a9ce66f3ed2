//! Cards, and reading them as people type them.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// One of the 52 cards, written like `Ah` or `Tc`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

/// A card's rank. The ace is highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

/// A card's suit. Suits never rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

const NAMES: &str = "2c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8c8d8h8s\
                     9c9d9h9sTcTdThTsJcJdJhJsQcQdQhQsKcKdKhKsAcAdAhAs";

/// Reads any number of cards, in either case, with or without spaces and commas between them.
///
/// ```
/// # use holdem_sdk::parse_cards;
/// assert_eq!(parse_cards("a♥, 10 d kc")?, parse_cards("AhTdKc")?);
/// # Ok::<(), holdem_sdk::ParseError>(())
/// ```
pub fn parse_cards(text: &str) -> Result<Vec<Card>, ParseError> {
    let mut cards = Vec::new();
    let mut rest = text.trim_start_matches(is_filler);
    while !rest.is_empty() {
        let (card, after) = split_card(rest).ok_or_else(|| not_a_card(rest))?;
        cards.push(card);
        rest = after;
    }
    Ok(cards)
}

impl Card {
    /// The deck in order: `2c 2d 2h 2s 3c` and so on to `As`.
    pub const ALL: [Card; 52] = {
        let mut deck = [Card(0); 52];
        let mut index = 0;
        while index < deck.len() {
            deck[index] = Card(index as u8);
            index += 1;
        }
        deck
    };

    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self(rank as u8 * 4 + suit as u8)
    }

    /// Its rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() / 4]
    }

    /// Its suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.index() % 4]
    }

    /// Its place in [`Card::ALL`], from 0 to 51.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its two letters, such as `"Ah"`.
    pub fn as_str(self) -> &'static str {
        &NAMES[2 * self.index()..2 * self.index() + 2]
    }

    #[inline]
    pub(crate) fn letters(self) -> [u8; 2] {
        NAMES.as_bytes().as_chunks().0[self.index()]
    }

    #[inline(always)]
    pub(crate) fn from_letters([rank, suit]: [u8; 2]) -> Option<Self> {
        const RANKS: &[u8; 256] = &places_of(b"23456789TJQKA");
        const SUITS: &[u8; 256] = &places_of(b"cdhs");
        Self::ALL
            .get(4 * usize::from(RANKS[usize::from(rank)]) + usize::from(SUITS[usize::from(suit)]))
            .copied()
    }
}

/// Where each byte is among `letters`, or else 255.
const fn places_of(letters: &[u8]) -> [u8; 256] {
    let (mut places, mut place) = ([u8::MAX; 256], 0);
    while place < letters.len() {
        places[letters[place] as usize] = place as u8;
        place += 1;
    }
    places
}

impl Rank {
    /// From two up to ace.
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// From 2 for a two up to 14 for an ace.
    #[inline]
    pub const fn value(self) -> u8 {
        self as u8 + 2
    }
}

impl Suit {
    /// Clubs, diamonds, hearts, spades.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match split_card(text.trim_start_matches(is_filler)) {
            Some((card, "")) => Ok(card),
            _ => Err(not_a_card(text)),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// The card that `text` starts with, and what follows it and any filler.
fn split_card(text: &str) -> Option<(Card, &str)> {
    let mut letters = text.chars();
    let rank = match letters.next()?.to_ascii_uppercase() {
        digit @ '2'..='9' => Rank::ALL[digit as usize - '2' as usize],
        '1' if letters.next()? == '0' => Rank::Ten,
        'T' => Rank::Ten,
        'J' => Rank::Jack,
        'Q' => Rank::Queen,
        'K' => Rank::King,
        'A' => Rank::Ace,
        _ => return None,
    };
    let suit = match letters.find(|letter| !letter.is_whitespace())?.to_ascii_lowercase() {
        'c' | '♣' | '♧' => Suit::Clubs,
        'd' | '♦' | '♢' => Suit::Diamonds,
        'h' | '♥' | '♡' | '❤' => Suit::Hearts,
        's' | '♠' | '♤' => Suit::Spades,
        _ => return None,
    };
    Some((Card::new(rank, suit), letters.as_str().trim_start_matches(is_filler)))
}

/// Separators, the brackets of hand histories, and the selectors that phones put after a suit.
fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '[' | ']' | '\u{fe0e}' | '\u{fe0f}')
}

fn not_a_card(text: &str) -> ParseError {
    ParseError::new(text, "a card: write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), as in Ah")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back_from_its_name() {
        for card in Card::ALL {
            assert_eq!(card.to_string().parse(), Ok(card));
            assert_eq!(Card::new(card.rank(), card.suit()), card);
        }
    }

    #[test]
    fn cards_read_as_people_type_them() {
        let expected = vec![Card::new(Rank::Ace, Suit::Hearts), Card::new(Rank::Ten, Suit::Diamonds)];
        for text in ["AhTd", "ah td", "AH,10D", " A♥ 10♦ ", "A♥\u{fe0f}T♦\u{fe0f}", "[Ah Td]", "A♡\u{a0}t♢"]
        {
            assert_eq!(parse_cards(text), Ok(expected.clone()), "{text}");
        }
    }

    #[test]
    fn an_error_quotes_where_reading_stopped() {
        for (text, rest) in [("AhKx", "Kx"), ("1h", "1h"), ("Ah K", "K"), ("AKs", "AKs"), ("é", "é")] {
            let message = parse_cards(text).unwrap_err().to_string();
            assert!(message.starts_with(&format!("\"{rest}\" is not a card")), "{message}");
        }
        assert!("AhKd".parse::<Card>().is_err());
    }
}
