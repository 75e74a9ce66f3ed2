//! Showing names that are long, alike, or written from right to left.

use std::borrow::Cow;

use holdem_runner::saved::SavedRun;

/// About this many letters at the start of a name are never cut off.
const KEPT: usize = 5;

/// A name in two parts. Where there is no room, the `head` is cut first.
pub(super) struct ShortName {
    pub head: String,
    pub tail: String,
}

pub(super) fn name_of(run: &SavedRun, entrant: usize) -> &str {
    &run.event().entrants()[entrant].name
}

/// A name for use in a sentence. One that is written from right to left must not reorder the figures after it.
pub(super) fn isolated(name: &str) -> Cow<'_, str> {
    let is_right_to_left = |letter: char| matches!(letter as u32, 0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfeff | 0x1_0800..=0x1_0fff | 0x1_e800..=0x1_efff);
    if name.contains(is_right_to_left) { format!("\u{2068}{name}\u{2069}").into() } else { name.into() }
}

/// Splits each name where it starts to differ from `all` others, so that no two look alike when they are cut.
pub(super) fn short_names(names: &[&str], all: &[&str]) -> Vec<ShortName> {
    let split = |&name: &&str| {
        let shared = |other: &&str| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let shared = all.iter().filter(|&&other| other != name).map(shared).max().unwrap_or(0);
        let start =
            name.char_indices().nth(shared).filter(|_| shared >= KEPT).map_or(name.len(), |(at, _)| at);
        // A short number stays whole.
        let stem = name[..start].trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
        let (head, tail) = name.split_at(if start - stem <= 3 && stem > 0 { stem } else { start });
        ShortName { head: head.to_owned(), tail: tail.to_owned() }
    };
    let mut short = Vec::from_iter(names.iter().map(split));
    let looks =
        |name: &ShortName| [&name.head, &name.tail].map(|part| String::from_iter(part.chars().take(KEPT)));
    let looks = Vec::from_iter(short.iter().map(looks));
    for (index, name) in short.iter_mut().enumerate() {
        if looks[..index].contains(&looks[index]) {
            *name = ShortName { head: names[index].to_owned(), tail: format!(" #{}", index + 1) };
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(names: &[&str]) -> Vec<String> {
        short_names(names, names).into_iter().map(|name| format!("{}/{}", name.head, name.tail)).collect()
    }

    #[test]
    fn the_part_that_tells_names_apart_is_kept() {
        assert_eq!(
            parts(&["The Great Alpha Bot", "The Great Gamma Bot", "Bo"]),
            ["The Great /Alpha Bot", "The Great /Gamma Bot", "Bo/"]
        );
        assert_eq!(parts(&["textbook-11", "textbook-12"]), ["textbook-/11", "textbook-/12"]);
        assert_eq!(
            parts(&["Group A bot x", "Group A bot y", "Group B bot x", "Group B bot y"])[2],
            "Group B bot x/ #3"
        );
    }

    #[test]
    fn only_a_right_to_left_name_is_isolated() {
        assert_eq!([isolated("Åse"), isolated("שרה")], ["Åse", "\u{2068}שרה\u{2069}"]);
    }
}
