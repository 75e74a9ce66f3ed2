//! Reads a message that is spelt exactly as the arena spells it, and leaves any other to serde.
//! With serde alone, a simple bot takes more than three times the fuel.

use arrayvec::ArrayVec;

use super::actions::take_number;
use super::json::{Act, HandEnd, Outcome, Player, Text};
use crate::{Card, HandId};

#[inline(always)]
pub(super) fn act(line: &[u8]) -> Option<Act<'_>> {
    let mut rest = LineCursor(line);
    let act = Act {
        hand: rest.after(br#"{"type":"act","hand":"#)?.hand()?,
        street: rest.after(br#","street":"#)?.street()?.into(),
        you: rest.after(br#","you":"#)?.number()?,
        hole: rest.after(br#","hole":"#)?.hole()?,
        board: rest.after(br#","board":"#)?.list(
            #[inline(always)]
            |rest| rest.card(),
        )?,
        pot: rest.after(br#","pot":"#)?.number()?,
        to_call: rest.after(br#","to_call":"#)?.number()?,
        min_raise_to: rest.after(br#","min_raise_to":"#)?.optional(LineCursor::number)?,
        max_raise_to: rest.after(br#","max_raise_to":"#)?.optional(LineCursor::number)?,
        small_blind: rest.after(br#","small_blind":"#)?.number()?,
        big_blind: rest.after(br#","big_blind":"#)?.number()?,
        ante: rest.after(br#","ante":"#)?.number()?,
        big_blind_ante: rest.after(br#","big_blind_ante":"#)?.number()?,
        dead_small_blind: rest.after(br#","dead_small_blind":"#)?.flag()?,
        remaining: rest.after(br#","remaining":"#)?.number()?,
        players: rest.after(br#","players":"#)?.list(
            #[inline(always)]
            |rest| {
                let player = Player {
                    id: rest.after(br#"{"id":"#)?.number()?,
                    stack: rest.after(br#","stack":"#)?.number()?,
                    bet: rest.after(br#","bet":"#)?.number()?,
                    folded: rest.after(br#","folded":"#)?.flag()?,
                };
                rest.after(b"}").map(|_| player)
            },
        )?,
        actions: rest.after(br#","actions":"#)?.text()?.into(),
        fuel_left: rest.fuel_left()?,
    };
    (rest.0 == b"}\n").then_some(act)
}

pub(super) fn hand_end(line: &[u8]) -> Option<HandEnd<'_>> {
    let mut rest = LineCursor(line);
    let hand = HandEnd {
        hand: rest.after(br#"{"type":"hand_end","hand":"#)?.hand()?,
        you: rest.after(br#","you":"#)?.number()?,
        hole: rest.after(br#","hole":"#)?.hole()?,
        board: rest.after(br#","board":"#)?.list(
            #[inline(always)]
            |rest| rest.card(),
        )?,
        actions: rest.after(br#","actions":"#)?.text()?.into(),
        players: rest.after(br#","players":"#)?.list(|rest| {
            let outcome = Outcome {
                id: rest.after(br#"{"id":"#)?.number()?,
                stack: rest.after(br#","stack":"#)?.number()?,
                net: rest.after(br#","net":"#)?.signed()?,
                shown: rest.after(br#","shown":"#)?.optional(LineCursor::hole)?,
            };
            rest.after(b"}").map(|_| outcome)
        })?,
        fuel_left: rest.fuel_left()?,
    };
    (rest.0 == b"}\n").then_some(hand)
}

/// What is left of a line.
struct LineCursor<'a>(&'a [u8]);

impl<'a> LineCursor<'a> {
    /// Compares a word at a time, since Wasm's `memcmp` goes by the byte.
    #[inline(always)]
    fn after<const N: usize>(&mut self, expected: &[u8; N]) -> Option<&mut Self> {
        let (found, rest) = self.0.split_first_chunk::<N>()?;
        let ((found_words, found_end), (words, end)) = (found.as_chunks::<8>(), expected.as_chunks::<8>());
        // Without a branch for each word, since the sandbox counts fuel at every branch.
        let words =
            found_words.iter().zip(words).map(|(a, b)| u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b));
        let end = match (found.last_chunk(), expected.last_chunk()) {
            (Some(a), Some(b)) => u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b),
            _ => found_end.iter().zip(end).fold(0, |bits, (a, b)| bits | u64::from(a ^ b)),
        };
        (words.fold(end, |bits, word| bits | word) == 0).then(|| {
            self.0 = rest;
            self
        })
    }

    #[inline(always)]
    fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        take_number(&mut self.0)?.try_into().ok()
    }

    #[inline(always)]
    fn fuel_left(&mut self) -> Option<Option<u64>> {
        if self.after(br#","fuel_left":"#).is_some() { self.number().map(Some) } else { Some(None) }
    }

    fn signed(&mut self) -> Option<i64> {
        if self.after(b"-").is_some() { self.number().map(|size: i64| -size) } else { self.number() }
    }

    #[inline(always)]
    fn flag(&mut self) -> Option<bool> {
        if self.after(b"false").is_some() { Some(false) } else { self.after(b"true").map(|_| true) }
    }

    #[inline(always)]
    fn street(&mut self) -> Option<&'static str> {
        (self.after(br#""preflop""#).map(|_| "preflop"))
            .or_else(|| self.after(br#""flop""#).map(|_| "flop"))
            .or_else(|| self.after(br#""turn""#).map(|_| "turn"))
            .or_else(|| self.after(br#""river""#).map(|_| "river"))
    }

    /// A string without escapes.
    #[inline(always)]
    fn text(&mut self) -> Option<&'a str> {
        let len = self.after(b"\"")?.0.iter().position(|&byte| byte == b'"' || byte == b'\\')?;
        let (text, rest) = self.0.split_at(len);
        self.0 = rest;
        self.after(b"\"").and(str::from_utf8(text).ok())
    }

    #[inline(always)]
    fn hand(&mut self) -> Option<Text<HandId>> {
        let numbers =
            [self.after(b"\"g")?.number()?, self.after(b"t")?.number()?, self.after(b"h")?.number()?];
        self.after(b"\"")?;
        (!numbers.contains(&0)).then(|| Text(HandId::new(numbers[0], numbers[1], numbers[2])))
    }

    #[inline(always)]
    fn card(&mut self) -> Option<Text<Card>> {
        let (&[b'"', rank, suit, b'"'], rest) = self.0.split_first_chunk()? else { return None };
        self.0 = rest;
        Card::from_letters([rank, suit]).map(Text)
    }

    #[inline(always)]
    fn hole(&mut self) -> Option<[Text<Card>; 2]> {
        let first = self.after(b"[")?.card()?;
        let second = self.after(b",")?.card()?;
        self.after(b"]").map(|_| [first, second])
    }

    #[inline(always)]
    fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if self.after(b"null").is_some() { Some(None) } else { read(self).map(Some) }
    }

    #[inline(always)]
    fn list<T, const MAX: usize>(
        &mut self,
        read: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<ArrayVec<T, MAX>> {
        let mut items = ArrayVec::new();
        self.after(b"[")?;
        while self.after(b"]").is_none() {
            let item = read(if items.is_empty() { self } else { self.after(b",")? })?;
            items.try_push(item).ok()?;
        }
        Some(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ACT: &str = concat!(
        r#"{"type":"act","hand":"g2t1h9","street":"flop","you":2,"hole":["Jc","Td"],"board":["9s","8h","2d"],"#,
        r#""pot":170,"to_call":50,"min_raise_to":100,"max_raise_to":null,"small_blind":10,"big_blind":20,"#,
        r#""ante":1,"big_blind_ante":3,"dead_small_blind":true,"remaining":11,"players":[{"id":9,"stack":890,"#,
        r#""bet":50,"folded":false},{"id":4,"stack":940,"bet":0,"folded":true}],"actions":"1r60 2c/1r50"}"#,
        "\n"
    );
    const HAND_END: &str = concat!(
        r#"{"type":"hand_end","hand":"g2t1h9","you":2,"hole":["Jc","Td"],"board":[],"actions":"2f","#,
        r#""players":[{"id":9,"stack":890,"net":-110,"shown":["As","9d"]},{"id":4,"stack":1110,"net":110,"shown":null}],"#,
        r#""fuel_left":1500}"#,
        "\n"
    );

    /// The line, and every change of one of its bytes.
    fn variants(line: &str) -> impl Iterator<Item = String> {
        let changes = ["", "0", "7", "-", ",", "\"", "\\", "]", "}", "A", "s", " ", "99999999999999999999"];
        let changed = (0..line.len())
            .flat_map(move |at| changes.map(|new| [&line[..at], new, &line[at + 1..]].concat()));
        [line.to_owned()].into_iter().chain(changed)
    }

    #[test]
    fn whatever_is_read_quickly_is_read_as_the_parser_reads_it() {
        assert!(act(ACT.as_bytes()).is_some() && hand_end(HAND_END.as_bytes()).is_some());
        for line in variants(ACT).chain(variants(HAND_END)) {
            if let (Some(quick), Ok(parsed)) = (act(line.as_bytes()), serde_json::from_str::<Act>(&line)) {
                assert_eq!(quick, parsed);
            }
            if let (Some(quick), Ok(parsed)) =
                (hand_end(line.as_bytes()), serde_json::from_str::<HandEnd>(&line))
            {
                assert_eq!(quick, parsed);
            }
        }
    }
}
