//! A roster of authors: one name a line, or a spreadsheet's CSV with a column of names. A row is a
//! person, or is reported as skipped, or stops the reading with its line.

mod columns;
mod non_person_rows;
mod rows;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use holdem_runner::error::{Error, Result};
use holdem_runner::text::{excerpt, grouped, letters_and_digits, printable};
use serde::Serialize;

use super::invites::MAX_INVITES;
use super::names;
use super::students::Student;
use columns::{NameColumns, choose_a_column, is_name_like};
use rows::{Row, title_of};

const MAX_BYTES: u64 = 4 << 20;
/// How many rows of titles and notes may stand above the header.
const MAX_TITLE_ROWS: usize = 20;

/// A roster, and how it was read.
#[derive(Debug, Serialize)]
pub struct Roster {
    /// Their names are tidied and distinct.
    #[serde(skip)]
    pub students: Vec<RosterEntry>,
    /// Without a column of teams, everyone stays in the team that they have.
    pub has_teams: bool,
    /// A column of groups may hold teams, or sections of the class.
    #[serde(skip)]
    pub has_groups: bool,
    /// The program whose export it is.
    pub source: Option<&'static str>,
    /// The titles of the columns that were read. A plain list has none.
    pub columns: Vec<String>,
    pub skipped: Vec<SkippedRow>,
}

#[derive(Debug)]
pub struct RosterEntry {
    pub student: Student,
    pub email: Option<String>,
    pub team: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct SkippedRow {
    pub line: u64,
    pub text: String,
    pub reason: &'static str,
}

/// A file's rows, around its header.
struct Layout<'a> {
    above: &'a [Row],
    header: &'a Row,
    below: &'a [Row],
    columns: NameColumns,
}

/// `chosen` has the titles of the columns that make up a name, or is empty to go by the header.
pub fn read_roster(path: &Path, chosen: &[String]) -> Result<Roster> {
    if chosen.iter().any(|title| title_of(title).is_empty()) {
        return Err(Error::input("--column needs the title of a column in the roster's header"));
    }
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|cause| Error::reading(path, cause))? as u64 {
        ..=MAX_BYTES => parse(&bytes, chosen),
        _ => Err(Error::input("is too large; a roster may be at most 4 MiB")),
    }
    .map_err(|error| error.in_file(path))
}

fn parse(bytes: &[u8], chosen: &[String]) -> Result<Roster> {
    let readings = rows::readings(bytes)?;
    let is_table_header = |_, row: &Row| row.width() > 1 && !row.is_labelled_value();
    let tables = readings.iter().filter_map(|rows| Layout::find(rows, chosen, is_table_header));
    if let Some(table) = tables.min_by_key(|table| Reverse(table.header.width())) {
        return table.read(!chosen.is_empty());
    }

    // In a single column, a title further down could be a nickname, unless the user has named it.
    let is_list_header = |index, row: &Row| row.width() == 1 && (index == 0 || !chosen.is_empty());
    let list = Layout::find(&readings[0], chosen, is_list_header);
    let header_line = list.as_ref().map_or(0, |list| list.header.line);
    let wide_rows = readings.iter().flatten().filter(|row| row.line > header_line && row.width() > 1);
    let widest = wide_rows.min_by_key(|row| (Reverse(row.width()), row.is_labelled_value(), row.line));
    match (list, widest) {
        (Some(list), None) => list.read(!chosen.is_empty()),
        (Some(_), Some(row)) => Err(too_wide(row)),
        (None, widest) if !chosen.is_empty() => {
            let problem = format!("there is no header with \"{}\"", excerpt(&chosen.join("\" and \"")));
            Err(match widest.or(readings[0].first()) {
                Some(row) => choose_a_column(row, problem),
                None => Error::input(problem),
            })
        }
        (None, Some(row)) => {
            let advice = "if this line is not a header, add one with `name` over the names, or put a name that has a comma in double quotes";
            Err(choose_a_column(row, "no column has a title such as `name`").adding(advice))
        }
        (None, None) => {
            let columns = NameColumns::plain(vec![0]);
            let mut skipped = Vec::new();
            let rows = without_canvas_rows(&readings[0], &columns, &mut skipped);
            let students = students_in(&rows, &columns, false)?;
            Ok(Roster {
                students,
                has_teams: false,
                has_groups: false,
                source: None,
                columns: Vec::new(),
                skipped,
            })
        }
    }
}

impl<'a> Layout<'a> {
    fn find(rows: &'a [Row], chosen: &[String], may_be_header: impl Fn(usize, &Row) -> bool) -> Option<Self> {
        let candidates = rows.iter().enumerate().take(MAX_TITLE_ROWS + 1);
        candidates.filter(|&(index, row)| may_be_header(index, row)).find_map(|(index, header)| {
            let columns = NameColumns::of(header, chosen)?;
            Some(Self { above: &rows[..index], header, below: &rows[index + 1..], columns })
        })
    }

    fn read(mut self, is_users_choice: bool) -> Result<Roster> {
        let mut skipped = Vec::new();
        for row in self.above {
            self.check_title_row(row)?;
            skipped.push(SkippedRow::new(row, "it is above the header"));
        }
        let mut rows: Vec<&Row> = Vec::new();
        for row in without_canvas_rows(self.below, &self.columns, &mut skipped) {
            if row.titles() != self.header.titles() {
                self.check_cells(row)?;
                rows.push(row);
            } else if let Some(last) = rows.last().filter(|last| last.filled_cells().count() == 1) {
                return Err(last.error(format_args!(
                    "\"{}\" may be a heading, since the header comes again on line {}; remove the second header, and any heading above it",
                    last.text(),
                    row.line
                )));
            } else {
                skipped.push(SkippedRow::new(row, "it repeats the header"));
            }
        }
        skipped.sort_by_key(|row| row.line);
        if !is_users_choice {
            self.columns.drop_repeated_part(&rows);
        }
        self.columns.check_choice(self.header, &rows, is_users_choice)?;
        self.columns.find_details(self.header)?;
        Ok(Roster {
            students: students_in(&rows, &self.columns, true)?,
            has_teams: self.columns.team.is_some(),
            has_groups: self.header.titles().iter().any(|title| title == "group" || title == "groupname"),
            source: self.columns.source,
            columns: self.columns.names.iter().map(|&column| self.header.cell(column).to_owned()).collect(),
            skipped,
        })
    }

    /// A person above the header must not be skipped as a title.
    fn check_title_row(&self, row: &Row) -> Result<()> {
        let cells = row.filled_cells().count();
        let is_full = cells == self.header.filled_cells().count() || row.text().contains('@');
        if cells > 1 && is_full && !row.is_labelled_value() {
            return Err(row.error(format_args!(
                "\"{}\" is above the header on line {}, and may be a person; move it below the header, or remove it",
                row.text(),
                self.header.line
            )));
        }
        Ok(())
    }

    fn check_cells(&self, row: &Row) -> Result<()> {
        // As in `Moss, Ada` without quotes, in a row whose last cell is empty.
        let is_split = |&column: &usize| {
            row.starts_with_space(column + 1)
                && !self.header.starts_with_space(column + 1)
                && !row.cell(column).contains(' ')
                && is_name_like(row.cell(column + 1))
        };
        if row.width() > self.header.width() || matches!(&self.columns.names[..], [only] if is_split(only)) {
            return Err(too_wide(row));
        }
        let titles = self.header.titles();
        let is_header_title = |&column: &usize| {
            let title = title_of(row.cell(column));
            !title.is_empty() && titles.contains(&title)
        };
        if self.columns.names.iter().all(is_header_title)
            || row.width() > 1 && row.filled_cells().all(columns::is_title)
        {
            return Err(row.error(format_args!(
                "\"{}\" looks like another header, after the one on line {}; keep only one header",
                row.text(),
                self.header.line
            )));
        }
        Ok(())
    }
}

impl SkippedRow {
    fn new(row: &Row, reason: &'static str) -> Self {
        Self { line: row.line, text: row.text(), reason }
    }
}

fn too_wide(row: &Row) -> Error {
    row.error(format_args!(
        "\"{}\" could be one name or several columns; put such a name in double quotes, or give every column a title, with `name` over the names",
        row.text()
    ))
}

fn without_canvas_rows<'a>(
    rows: &'a [Row],
    columns: &NameColumns,
    skipped: &mut Vec<SkippedRow>,
) -> Vec<&'a Row> {
    let mut kept = Vec::new();
    for row in rows {
        match non_person_rows::added_by_canvas(row, columns) {
            Some(reason) => skipped.push(SkippedRow::new(row, reason)),
            None => kept.push(row),
        }
    }
    kept
}

fn students_in(rows: &[&Row], columns: &NameColumns, has_header: bool) -> Result<Vec<RosterEntry>> {
    if !(1..=MAX_INVITES).contains(&rows.len()) {
        let found = grouped(rows.len() as u64);
        let most = grouped(MAX_INVITES as u64);
        return Err(Error::input(format_args!("has {found} names, but a roster must have 1 to {most}")));
    }
    let people: Vec<_> = rows.iter().map(|&row| (row, columns.name_in(row))).collect();
    non_person_rows::check_for_notes(&people, columns, has_header)?;
    let mut lines = HashMap::new();
    let student = |(row, typed): (&Row, String)| {
        if typed.is_empty() {
            return Err(row.error(format_args!("\"{}\" has no name; add one, or remove the row", row.text())));
        }
        if typed.contains('\n') {
            return Err(row.error("this name spans several lines; check its double quotes"));
        }
        // A single column may end with the delimiters of empty ones.
        let name = names::tidied("author", typed.trim_end_matches([';', '\t']))
            .map_err(|error| error.on_line(row.line))?;
        if let Some(first) = lines.insert(names::key(&name), row.line) {
            return Err(row.error(format_args!(
                "\"{name}\" is also on line {first}; remove one, or if they are two people, change one to \"{name} 2\""
            )));
        }
        let canvas_id = columns.canvas_id.and_then(|column| row.cell(column).parse().ok());
        let filled =
            |column: Option<usize>| column.map(|column| row.cell(column)).filter(|cell| !cell.is_empty());
        let team = filled(columns.team).map(|team| team_name(team).map_err(|error| error.on_line(row.line)));
        let email = filled(columns.email).map(|email| printable(email).into_owned());
        Ok(RosterEntry { student: Student { name, canvas_id }, email, team: team.transpose()? })
    };
    people.into_iter().map(student).collect()
}

/// A word that may mean "no team" must not give strangers one bot.
fn team_name(typed: &str) -> Result<String> {
    if matches!(&*letters_and_digits(typed), "na" | "none" | "tbd" | "tba" | "noteam" | "solo")
        || typed == "?"
    {
        return Err(Error::input(format_args!(
            "\"{typed}\" may be a team's name or mean that there is none; for a student without a team, leave the cell empty"
        )));
    }
    names::tidied("team", typed)
}

#[cfg(test)]
mod tests;
