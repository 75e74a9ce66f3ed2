//! Cutting a PHH file into the text of each hand, so that memory does not grow with the file.

use std::io::{BufRead, BufReader, Read};

use toml::de::DeTable;

use super::parse_hand::{ParsedHand, parse};
use crate::encoding::{not_utf8, utf8_reader};
use crate::error::{Error, Result};

const MAX_HAND_BYTES: usize = 1 << 20;
/// How many lines inside one hand's lists and strings may look like headings. Each costs a parse.
const MAX_FALSE_HEADINGS: usize = 32;

/// Passes each hand of the file to `visit`. A file is one hand, or a series of tables such as `[1]`.
pub fn read(source: impl Read, mut visit: impl FnMut(ParsedHand) -> Result<()>) -> Result<()> {
    split(BufReader::new(utf8_reader(source)), |table, label, line| {
        visit(parse(table, label, line).map_err(|error| error.on_line(line))?)
    })
}

/// Passes each hand's fields to `visit`, with the name in its heading and the line where it starts.
fn split(
    mut source: impl BufRead,
    mut visit: impl FnMut(&DeTable<'_>, Option<&str>, u64) -> Result<()>,
) -> Result<()> {
    let mut chunk = Chunk::starting_on(1);
    let mut bytes = Vec::new();
    // Whether the file is a series of tables, which its first line with content decides.
    let mut is_series = None;
    for line_number in 1.. {
        bytes.clear();
        let read = source.by_ref().take(MAX_HAND_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        if read.map_err(|cause| Error::input(format_args!("cannot be read: {cause}")))? == 0 {
            break;
        }
        let content = bytes.trim_ascii_start();
        if is_series == Some(true) && is_hand_heading(content) {
            // If the text so far is not whole, this line may be inside a list or a string.
            let outcome = chunk.parse().map(|root| chunk.visit_hand(&root, &mut visit));
            match outcome {
                Ok(visited) => chunk = visited.map(|()| Chunk::starting_on(line_number))?,
                Err(error) if chunk.false_headings == MAX_FALSE_HEADINGS => return Err(error),
                Err(_) => chunk.false_headings += 1,
            }
        }
        if content.first().is_some_and(|&first| first != b'#') {
            is_series.get_or_insert(is_hand_heading(content));
        }
        if chunk.text.len() + bytes.len() > MAX_HAND_BYTES {
            return Err(Error::input("a hand is longer than 1 MiB; is a closing bracket or quote missing?")
                .on_line(chunk.first_line));
        }
        let line = str::from_utf8(&bytes).ok().filter(|line| !line.contains('\0'));
        chunk.text += line.ok_or_else(|| not_utf8(line_number))?;
    }
    is_series.ok_or_else(|| Error::input("does not contain any hands"))?;
    chunk.visit_hand(&chunk.parse()?, visit)
}

/// The part of a file that holds one hand.
struct Chunk {
    text: String,
    first_line: u64,
    false_headings: usize,
}

impl Chunk {
    fn starting_on(first_line: u64) -> Self {
        Self { text: String::new(), first_line, false_headings: 0 }
    }

    fn parse(&self) -> Result<DeTable<'_>> {
        DeTable::parse(&self.text).map(toml::Spanned::into_inner).map_err(|cause| {
            let line = self.line_at(cause.span().map_or(0, |span| span.start));
            Error::input(format_args!("is not PHH: {}", cause.message())).on_line(line)
        })
    }

    fn visit_hand(
        &self,
        root: &DeTable<'_>,
        visit: impl FnOnce(&DeTable<'_>, Option<&str>, u64) -> Result<()>,
    ) -> Result<()> {
        let only_entry = root.iter().next().filter(|_| root.len() == 1);
        match only_entry.and_then(|(name, value)| Some((name, value.get_ref().as_table()?))) {
            Some((name, table)) => visit(table, Some(name.get_ref()), self.line_at(name.span().start)),
            None => visit(root, None, self.first_line),
        }
    }

    fn line_at(&self, offset: usize) -> u64 {
        self.first_line + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn first_lines(text: &str) -> Result<Vec<u64>> {
        let mut lines = Vec::new();
        split(text.as_bytes(), |_, _, line| {
            lines.push(line);
            Ok(())
        })?;
        Ok(lines)
    }

    #[test]
    fn only_a_heading_starts_a_hand() {
        let text = "# a title\n[1]\na = [\n[2]\n]\nb = '''\n[3]\n'''\nc = \"\\\"[\" # [\n[1.notes]\n  [\"x.y\"] # two\n['x.y'.notes]\n[3]";
        assert_eq!(first_lines(text).unwrap(), [2, 11, 13]);
        assert_eq!(first_lines("variant = 'NT'\n[notes]\n").unwrap(), [1]);
    }

    #[test]
    fn a_mistake_is_reported_on_its_own_line_however_many_hands_follow() {
        for hands in [1, 100_000] {
            let text = format!("[1]\n[2]\na = \n{}", "[3]\na = 'some text'\n".repeat(hands));
            assert!(first_lines(&text).unwrap_err().to_string().starts_with("line 3: is not PHH"));
        }
        for opening in ["a = [[1]", "a = [ # ]", "a = ['x]',", "a = { b = [1]", "a = '''[x]"] {
            assert!(first_lines(&format!("[1]\n{opening}\n[2]\n")).is_err(), "{opening}");
        }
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
