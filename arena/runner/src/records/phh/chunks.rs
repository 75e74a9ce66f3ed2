//! Cutting a PHH file into the text of each hand, so that memory does not grow with the file.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::hand::{Parsed, parse};
use crate::error::{Error, Result};
use crate::text::decoded;

const MAX_HAND_BYTES: usize = 1 << 20;

/// Hands each hand of the file to `visit`. A file is one hand, or a series of tables such as `[1]`.
pub fn read(source: impl Read, mut visit: impl FnMut(Parsed) -> Result<()>) -> Result<()> {
    let text =
        BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source));
    split(text, |bytes, first_line| visit(parse(&decoded(bytes), first_line)?))
}

fn split(mut source: impl BufRead, mut visit: impl FnMut(&[u8], u64) -> Result<()>) -> Result<()> {
    let (mut chunk, mut first_line, mut nesting) = (Vec::new(), 1, Nesting::default());
    // Whether the file is a series of tables, once its first line of substance has told.
    let mut is_series = None;
    for line_number in 1.. {
        let start = chunk.len();
        let read = source.by_ref().take(MAX_HAND_BYTES as u64 + 1).read_until(b'\n', &mut chunk);
        if read.map_err(|cause| Error::input(format_args!("cannot be read: {cause}")))? == 0 {
            break;
        }
        let line = chunk[start..].trim_ascii_start();
        let starts_a_hand = nesting.is_top_level() && is_hand_heading(line);
        let was_series = is_series;
        if !line.is_empty() && line[0] != b'#' {
            is_series.get_or_insert(starts_a_hand);
        }
        nesting.pass(line);
        if starts_a_hand && was_series == Some(true) {
            visit(&chunk[..start], first_line)?;
            chunk.drain(..start);
            first_line = line_number;
        }
        if chunk.len() > MAX_HAND_BYTES {
            return Err(Error::input("a hand is longer than 1 MiB; is a closing bracket or quote missing?")
                .on_line(first_line));
        }
    }
    is_series.map_or_else(|| Err(Error::input("holds no hand")), |_| visit(&chunk, first_line))
}

/// `[7]` or `["a.b"]`, but not `[7.notes]`, which belongs to the hand before it.
fn is_hand_heading(line: &[u8]) -> bool {
    match line.strip_prefix(b"[").map(<[u8]>::trim_ascii_start) {
        Some([quote @ (b'"' | b'\''), rest @ ..]) => rest
            .split(|byte| byte == quote)
            .nth(1)
            .is_some_and(|after| after.trim_ascii_start().starts_with(b"]")),
        Some(name) => name.iter().find(|byte| b".[]".contains(byte)) == Some(&b']'),
        None => false,
    }
}

/// Just enough of TOML to know whether a line that starts with `[` is a heading.
#[derive(Default)]
struct Nesting {
    brackets: usize,
    /// The quotes that will close the string that is open.
    string: Option<&'static [u8]>,
}

impl Nesting {
    fn is_top_level(&self) -> bool {
        self.brackets == 0 && self.string.is_none()
    }

    fn pass(&mut self, mut line: &[u8]) {
        if self.is_top_level() && plainly_closes(line) {
            return;
        }
        const QUOTES: [&[u8]; 4] = [b"\"\"\"", b"'''", b"\"", b"'"];
        while let Some(mark) = line
            .iter()
            .position(|byte| matches!(byte, b'"' | b'\'' | b'\\' | b'#' | b'[' | b']' | b'{' | b'}'))
        {
            line = &line[mark..];
            let byte = line[0];
            let mut len = 1;
            match (self.string, byte) {
                (Some([b'"', ..]), b'\\') => len = 2,
                (Some(closing), _) if byte == closing[0] && line.starts_with(closing) => {
                    (self.string, len) = (None, closing.len())
                }
                (None, b'#') => break,
                (None, b'[' | b'{') => self.brackets += 1,
                (None, b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                (None, b'"' | b'\'') => {
                    self.string = QUOTES.into_iter().find(|quotes| line.starts_with(quotes));
                    len = self.string.map_or(1, <[u8]>::len);
                }
                _ => {}
            }
            line = line.get(len..).unwrap_or_default();
        }
        self.string.take_if(|closing| closing.len() == 1);
    }
}

/// A quick test that most lines pass: one list at most, which ends the line, and only plain strings.
/// It has no early exit, so that it compiles to vector instructions.
fn plainly_closes(line: &[u8]) -> bool {
    let (start, rest) = line.split_at(line.iter().position(|&byte| byte == b'[').map_or(0, |at| at + 1));
    let has_marks = |bytes: &[u8]| {
        bytes.iter().fold(false, |found, &byte| found | (byte == b'"') | (byte == b'#') | (byte == b'{'))
    };
    let has_list = rest.iter().fold(false, |found, &byte| found | (byte == b'['));
    let has_quote_pair = line
        .iter()
        .zip(&line[line.len().min(1)..])
        .fold(false, |found, (&a, &b)| found | ((a == b'\'') & (b == b'\'')));
    !has_marks(line)
        && !has_list
        && !has_quote_pair
        && (start.is_empty() || line.trim_ascii_end().ends_with(b"]"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_lines(text: &str) -> Result<Vec<u64>> {
        let mut lines = Vec::new();
        split(text.as_bytes(), |_, line| {
            lines.push(line);
            Ok(())
        })?;
        Ok(lines)
    }

    #[test]
    fn only_a_heading_starts_a_hand() {
        let text = "# a title\n[1]\na = [\n[2]\n]\nb = '''\n[3]\n'''\nc = \"\\\"[\" # [\n[1.notes]\n  [\"x.y\"] # two\n['z'.notes]\n[3]";
        assert_eq!(first_lines(text).unwrap(), [1, 11, 13]);
        for opening in ["a = [[1]", "a = [ # ]", "a = ['x]',", "a = { b = [1]", "a = '''[x]"] {
            assert_eq!(first_lines(&format!("[1]\n{opening}\n[2]\n")).unwrap(), [1], "{opening}");
        }
        assert_eq!(first_lines("variant = 'NT'\n[notes]\n").unwrap(), [1]);
    }

    #[test]
    fn a_hand_over_the_limit_is_refused_though_a_longer_file_is_not() {
        let hand = |len: usize| format!("[1]\n#{}\n", "x".repeat(len - 6));
        assert_eq!(first_lines(&hand(MAX_HAND_BYTES).repeat(3)).unwrap(), [1, 3, 5]);
        assert!(
            first_lines(&(hand(10) + &hand(MAX_HAND_BYTES + 1)))
                .unwrap_err()
                .to_string()
                .starts_with("line 3: a hand is longer")
        );
    }
}
