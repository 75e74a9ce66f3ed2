//! A hand's actions as text, such as `3r60 1c 2c/1x 2r100`, in messages and in `hands.csv`.

use crate::text::digits;
use crate::{Action, Chips, Move, ParseError, Position, Street};

/// Appends the text of `moves`.
#[inline]
pub fn write_actions(moves: &[Move], out: &mut Vec<u8>) {
    let mut last_street = None;
    for played in moves {
        if let Some(street) = last_street.replace(played.street) {
            out.push(if street == played.street { b' ' } else { b'/' });
        }
        match played.player.number() {
            10 => out.extend_from_slice(b"10"),
            digit => out.push(b'0' + digit as u8),
        }
        match played.action {
            Action::Fold => out.push(b'f'),
            Action::Check => out.push(b'x'),
            Action::Call => out.push(b'c'),
            Action::RaiseTo(total) => {
                out.push(b'r');
                out.extend_from_slice(itoa::Buffer::new().format(total.0).as_bytes());
            }
            Action::AllIn => unreachable!("an all-in is played as a raise or a call"),
        }
    }
}

/// Reads the actions of a hand of `players`.
///
/// A street without actions is never followed by one with them, so the nth part is the nth street.
pub(crate) fn parse_actions(text: &str, players: usize) -> Result<Vec<Move>, ParseError> {
    let mut moves = Vec::with_capacity(text.len().div_ceil(3));
    for (index, tokens) in text.split('/').enumerate() {
        let &street =
            Street::ALL.get(index).ok_or_else(|| ParseError::new(text, "a hand of at most four streets"))?;
        for token in tokens.split_ascii_whitespace() {
            let (player, action) = parse_token(token, players)
                .ok_or_else(|| ParseError::new(token, "a player's number and f, x, c or r with an amount"))?;
            moves.push(Move { street, player, action });
        }
    }
    Ok(moves)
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
        for text in ["f", "1", "0f", "4f", "1r", "1r-5", "1r+5", "1cc", "1é", "1x/1x/1x/1x/1x"] {
            assert!(parse_actions(text, 3).is_err(), "{text}");
        }
    }
}
