//! Rows that stand among the names and are not people: headings, totals and notes.

use holdem_runner::error::Result;
use holdem_runner::text::{excerpt, letters_and_digits};

use super::columns::{NameColumns, is_title};
use super::rows::Row;

/// These start a heading or a total, when at most a number or a letter follows.
const LABELS: [&str; 8] = ["section", "group", "class", "period", "total", "totals", "subtotal", "average"];
/// These are in titles and footers, and in nobody's name.
const NOTE_WORDS: [&str; 8] =
    ["roster", "students", "participants", "course", "semester", "exported", "generated", "printed"];

/// Why a row is skipped, if it is one that Canvas adds to a gradebook.
pub(super) fn added_by_canvas(row: &Row, columns: &NameColumns) -> Option<&'static str> {
    // The user may have chosen other columns than the first, or have deleted the rest of the export.
    let names = [row.cell(0).to_owned(), [row.cell(0), row.cell(1)].concat(), columns.name_in(row)];
    let is_named = |wanted: &str| names.iter().any(|name| letters_and_digits(name) == wanted);
    let lacks_id = columns.canvas_id.is_some_and(|column| row.cell(column).is_empty());
    // In any language, the row of points is indented.
    if is_named("pointspossible") || lacks_id && row.starts_with_space(0) {
        Some("it is a gradebook's row of points")
    } else if is_named("studenttest") || is_named("teststudent") {
        Some("it is Canvas's test student")
    } else {
        (lacks_id && names.iter().all(String::is_empty)).then_some("it has no name and no ID")
    }
}

/// Fails at the first row that may not be a person. Each row comes with the name that was read from it.
pub(super) fn check_for_notes(
    people: &[(&Row, String)],
    columns: &NameColumns,
    has_header: bool,
) -> Result<()> {
    // What most rows have in common is how this roster writes its names, as with "Group 1" to "Group 9".
    let is_rare = |count: usize| 2 * count <= people.len();
    let is_alone = |row: &Row| row.filled_cells().count() == 1;
    let notes_are_rare = is_rare(people.iter().filter(|(_, name)| is_worded_as_note(name)).count());
    // In an export, such as GitHub Classroom's, a student may well have nothing but a name.
    let lone_cells_are_rare =
        columns.source.is_none() && is_rare(people.iter().filter(|(row, _)| is_alone(row)).count());
    let blank_lines = people.iter().skip(1).filter(|(row, _)| row.follows_blank_line).count();

    for (index, (row, name)) in people.iter().enumerate() {
        let name = excerpt(name);
        if is_title(&name) {
            return Err(row.error(format_args!(
                "\"{name}\" looks like the title of a column, and not like a person; remove it, or use --column \"{name}\" to read only the names below it"
            )));
        }
        let starts_a_section = index > 0 && row.follows_blank_line && is_alone(row) && lone_cells_are_rare;
        let is_above_the_list = index == 0
            && !has_header
            && people.len() > 3
            && people[1].0.follows_blank_line
            && blank_lines == 1;
        if starts_a_section || is_above_the_list {
            return Err(row.error(format_args!(
                "\"{name}\" stands apart from the other rows, and may be a heading or a note; remove it, or if it is a name, remove the empty line beside it"
            )));
        }
        if notes_are_rare && is_worded_as_note(&name) {
            return Err(row.error(format_args!(
                "\"{name}\" looks like a heading or a note; remove it, and if it is a name, invite it with --author"
            )));
        }
    }
    Ok(())
}

fn is_worded_as_note(name: &str) -> bool {
    let words: Vec<String> = name.split_whitespace().map(letters_and_digits).collect();
    let Some((first, rest)) = words.split_first() else { return false };
    let is_number_or_letter = |word: &String| word.len() <= 1 || word.contains(char::is_numeric);
    let is_label = LABELS.contains(&&**first) && rest.first().is_none_or(is_number_or_letter);
    let is_note_word = |word: &String| {
        NOTE_WORDS.contains(&&**word) || word.parse().is_ok_and(|year: u32| (2020..2100).contains(&year))
    };
    let is_sentence = !rest.is_empty() && words.iter().any(is_note_word);
    is_label || is_sentence || name.starts_with('#') || name.ends_with(':') || name.contains(": ")
}
