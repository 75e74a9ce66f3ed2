//! The little that the engine needs for seeds and error messages.

/// False for what a terminal would obey or hide rather than show: control characters, line
/// separators, marks of writing direction and spaces without width.
pub fn is_printable(letter: char) -> bool {
    let is_hidden =
        matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}');
    !letter.is_control() && !is_hidden && !matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
