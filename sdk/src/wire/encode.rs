//! Views to JSON lines. The fields, in this order, are the published protocol.
//!
//! A line is written for every decision, so it is put together by hand. No text in it needs escaping.

use super::actions::write_actions;
use crate::{Card, Chips, GameStart, HandEnd, HandId, Move, View};

/// Appends the `game_start` line.
pub fn write_game_start(game: &GameStart<'_>, out: &mut Vec<u8>) {
    let mut line = Line(out);
    line.raw(r#"{"type":"game_start","protocol":"#).number(super::PROTOCOL);
    line.raw(r#","format":""#).raw(game.format().as_str());
    line.raw(r#"","betting":""#).raw(game.betting().as_str());
    line.raw(r#"","id":"#).number(game.id());
    line.raw(r#","entrants":"#).number(game.entrants());
    // `50` rather than `50.0`, for bots that read prizes as integers.
    line.raw(r#","payouts":"#).list(game.payouts(), |line, &prize| match prize.fract() == 0.0 {
        true => line.number(prize as u64),
        false => line.raw(&serde_json::Value::from(prize).to_string()),
    });
    line.raw(r#","seed":"#).number(game.seed());
    if let Some(params) = game.0.params {
        line.raw(r#","params":"#).raw(params);
    }
    line.raw("}\n");
}

/// Appends the `act` line.
pub fn write_act(view: &View<'_>, out: &mut Vec<u8>) {
    let (mut line, range) = (Line(out), view.raise_range());
    line.raw(r#"{"type":"act","hand":"#).hand(view.hand());
    line.raw(r#","street":""#).raw(view.street().as_str());
    line.raw(r#"","you":"#).number(view.you().number());
    line.raw(r#","hole":"#).cards(&view.hole());
    line.raw(r#","board":"#).cards(view.board());
    line.raw(r#","pot":"#).chips(view.pot());
    line.raw(r#","to_call":"#).chips(view.to_call());
    line.raw(r#","min_raise_to":"#).optional(range.as_ref(), |line, range| line.chips(*range.start()));
    line.raw(r#","max_raise_to":"#).optional(range.as_ref(), |line, range| line.chips(*range.end()));
    line.raw(r#","small_blind":"#).chips(view.small_blind());
    line.raw(r#","big_blind":"#).chips(view.big_blind());
    line.raw(r#","ante":"#).chips(view.ante());
    line.raw(r#","big_blind_ante":"#).chips(view.big_blind_ante());
    line.raw(r#","dead_small_blind":"#).flag(view.dead_small_blind());
    line.raw(r#","remaining":"#).number(view.remaining());
    line.raw(r#","players":"#).list(view.players(), |line, player| {
        line.raw(r#"{"id":"#).number(player.id());
        line.raw(r#","stack":"#).chips(player.stack());
        line.raw(r#","bet":"#).chips(player.bet());
        line.raw(r#","folded":"#).flag(player.folded()).raw("}")
    });
    line.raw(r#","actions":"#).moves(view.moves()).raw("}\n");
}

/// Appends the `hand_end` line.
pub fn write_hand_end(hand: &HandEnd<'_>, out: &mut Vec<u8>) {
    let mut line = Line(out);
    line.raw(r#"{"type":"hand_end","hand":"#).hand(hand.hand());
    line.raw(r#","you":"#).number(hand.you().number());
    line.raw(r#","hole":"#).cards(&hand.hole());
    line.raw(r#","board":"#).cards(hand.board());
    line.raw(r#","actions":"#).moves(hand.moves());
    line.raw(r#","players":"#).list(hand.players(), |line, player| {
        line.raw(r#"{"id":"#).number(player.id());
        line.raw(r#","stack":"#).chips(player.stack());
        line.raw(r#","net":"#).number(player.net());
        line.raw(r#","shown":"#).optional(player.shown(), |line, cards| line.cards(&cards)).raw("}")
    });
    line.raw("}\n");
}

struct Line<'a>(&'a mut Vec<u8>);

impl Line<'_> {
    #[inline]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    /// Nearly all are short, and take one copy of fixed length.
    #[inline(always)]
    fn number(&mut self, number: impl itoa::Integer + TryInto<u16>) -> &mut Self {
        match number.try_into() {
            Ok(digit @ 0..10) => self.0.push(b'0' + digit as u8),
            Ok(short @ 10..10_000) => {
                let digits = [short / 1_000, short / 100 % 10, short / 10 % 10, short % 10]
                    .map(|digit| b'0' + digit as u8);
                let zeros = usize::from(short < 1_000) + usize::from(short < 100);
                self.0.extend_from_slice(&(u32::from_le_bytes(digits) >> (8 * zeros)).to_le_bytes());
                self.0.truncate(self.0.len() - zeros);
            }
            _ => self.0.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
        self
    }

    #[inline]
    fn chips(&mut self, chips: Chips) -> &mut Self {
        self.number(chips.0)
    }

    #[inline]
    fn flag(&mut self, flag: bool) -> &mut Self {
        if flag { self.raw("true") } else { self.raw("false") }
    }

    fn hand(&mut self, id: HandId) -> &mut Self {
        self.raw("\"g").number(id.game()).raw("t").number(id.table()).raw("h").number(id.round()).raw("\"")
    }

    fn cards(&mut self, cards: &[Card]) -> &mut Self {
        self.list(cards, |line, card| {
            let [rank, suit] = card.letters();
            line.0.extend_from_slice(&[b'"', rank, suit, b'"']);
            line
        })
    }

    fn moves(&mut self, moves: &[Move]) -> &mut Self {
        write_actions(moves, self.raw("\"").0);
        self.raw("\"")
    }

    #[inline]
    fn optional<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T) -> &mut Self) -> &mut Self {
        match value {
            Some(value) => write(self, value),
            None => self.raw("null"),
        }
    }

    #[inline]
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.raw("[");
        for (index, item) in items.into_iter().enumerate() {
            write(if index == 0 { self } else { self.raw(",") }, item);
        }
        self.raw("]")
    }
}
