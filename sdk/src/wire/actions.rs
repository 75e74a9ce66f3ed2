//! A hand's actions as text, such as `3r60 1c 2c/1x 2r100`, in messages and in `hands.csv`.

use crate::action::MoveKind;
use crate::host::new_move;
use crate::text::digits;
use crate::{Action, Chips, Move, ParseError, Position, Street};

/// Appends the text of `moves`.
#[inline]
pub fn write_actions(moves: &[Move], out: &mut Vec<u8>) {
    let Some(mut street) = moves.first().map(Move::street) else { return };
    for played in moves {
        if played.street != street {
            street = played.street;
            out.pop();
            out.push(b'/');
        }
        match (played.player.number() as u8, played.kind) {
            (10.., _) | (_, MoveKind::Raise) => write_long(played, out),
            (digit, kind) => out.extend_from_slice(&[b'0' + digit, kind as u8, b' ']),
        }
    }
    out.pop();
}

fn write_long(played: &Move, out: &mut Vec<u8>) {
    if played.player.number() == 10 {
        out.push(b'1');
    }
    out.extend_from_slice(&[b'0' + played.player.number() as u8 % 10, played.kind as u8]);
    if played.kind == MoveKind::Raise {
        out.extend_from_slice(itoa::Buffer::new().format(played.total.0).as_bytes());
    }
    out.push(b' ');
}

/// The text of `moves`.
pub fn actions_text(moves: &[Move]) -> String {
    let mut text = Vec::with_capacity(8 * moves.len());
    write_actions(moves, &mut text);
    String::from_utf8(text).expect("actions are ASCII")
}

/// Reads the actions of a hand of `players`.
///
/// A street without actions is never followed by one with them, so the nth part is the nth street.
pub fn parse_actions(text: &str, players: usize) -> Result<Vec<Move>, ParseError> {
    let mut moves = Vec::with_capacity(text.len().div_ceil(3));
    if read_as_written(text.as_bytes(), players, &mut moves).is_some() {
        return Ok(moves);
    }
    moves.clear();
    for (index, tokens) in text.split('/').enumerate() {
        let &street =
            Street::ALL.get(index).ok_or_else(|| ParseError::new(text, "a hand of at most four streets"))?;
        if tokens.trim_ascii().is_empty() && text.contains('/') {
            return Err(ParseError::new(text, "a hand with actions on each side of every /"));
        }
        for token in tokens.split_ascii_whitespace() {
            let (player, action) = parse_token(token, players)
                .ok_or_else(|| ParseError::new(token, "a player's number and f, x, c or r with an amount"))?;
            moves.push(new_move(street, player, action));
        }
    }
    Ok(moves)
}

/// In one pass, for the text that [`write_actions`] gives up to nine players.
#[inline]
fn read_as_written(mut text: &[u8], players: usize, moves: &mut Vec<Move>) -> Option<()> {
    let mut street = Street::Preflop;
    while let [digit @ b'1'..=b'9', letter, rest @ ..] = text {
        text = rest;
        let action = match letter {
            b'f' => Action::Fold,
            b'x' => Action::Check,
            b'c' => Action::Call,
            b'r' => Action::RaiseTo(Chips(take_number(&mut text)?)),
            _ => return None,
        };
        moves.push(new_move(street, Position::from_number(usize::from(digit - b'0'), players)?, action));
        match text.split_off_first() {
            None => return Some(()),
            Some(b' ') => {}
            Some(b'/') => street = street.next()?,
            Some(_) => return None,
        }
    }
    (text.is_empty() && moves.is_empty()).then_some(())
}

/// Reads from 1 to 18 digits.
#[inline(always)]
pub(super) fn take_number(text: &mut &[u8]) -> Option<u64> {
    let (mut number, before) = (0_u64, text.len());
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        (number, *text) = (number.wrapping_mul(10).wrapping_add(u64::from(digit - b'0')), rest);
    }
    (1..=18).contains(&(before - text.len())).then_some(number)
}

fn parse_token(token: &str, players: usize) -> Option<(Position, Action)> {
    let (number, letters) = token.split_at(token.bytes().position(|byte| !byte.is_ascii_digit())?);
    let action = match letters {
        "f" => Action::Fold,
        "x" => Action::Check,
        "c" => Action::Call,
        _ => Action::RaiseTo(Chips(digits(letters.strip_prefix('r')?)?)),
    };
    Some((Position::from_number(digits(number)?, players)?, action))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn actions_read_back() {
        for text in ["", "2f", "3r60 1c 2c/1x 2r100 3f 1c/1x 2x/1x 2x", "10r1000000000000000 1c"] {
            let mut written = Vec::new();
            write_actions(&parse_actions(text, 10).unwrap(), &mut written);
            assert_eq!(written, text.as_bytes());
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in
            ["f", "1", "0f", "4f", "1r", "1r-5", "1r+5", "1cc", "1é", "/ 1r5", "1c/", "1x/1x/1x/1x/1x"]
        {
            assert!(parse_actions(text, 3).is_err(), "{text}");
        }
    }
}
