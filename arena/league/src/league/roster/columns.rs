//! Choosing the columns that hold the names, by their titles.

use holdem_runner::error::{Error, Result};
use holdem_runner::text::{excerpt, letters_and_digits};

use super::rows::{Row, title_of};

// All titles are as `title_of` gives them.
const WHOLE_NAME: [&str; 3] = ["author", "fullname", "studentname"];
const FIRST_NAME: [&str; 3] = ["firstname", "givenname", "forename"];
const LAST_NAME: [&str; 3] = ["lastname", "familyname", "surname"];
/// Such a column may hold whole names, or only a part of each.
const PERSON: [&str; 7] = ["name", "student", "pupil", "participant", "member", "player", "entrant"];
const EMAIL: [&str; 4] = ["email", "emailaddress", "mail", "studentemail"];
const TEAM: [&str; 2] = ["team", "teamname"];
/// Titles that somebody could also have as a nickname.
const NICKNAMES: [&str; 4] = ["player", "member", "entrant", "pupil"];
/// Such a column tells people apart, but holds no part of their names.
const ACCOUNT: [&str; 10] = [
    "id",
    "studentid",
    "identifier",
    "email",
    "emailaddress",
    "mail",
    "login",
    "username",
    "githubusername",
    "nickname",
];
/// Nor does such a column hold a part of a person's name.
const OTHER: [&str; 12] = [
    "bot",
    "botname",
    "team",
    "teamname",
    "group",
    "groupname",
    "section",
    "sectionname",
    "class",
    "course",
    "role",
    "grade",
];
/// No column is chosen by these, but they are not taken for a person either.
const FOREIGN: [&str; 9] = ["vorname", "nachname", "nom", "prénom", "nombre", "nome", "naam", "navn", "namn"];

const MAX_TITLES_SHOWN: usize = 12;

pub(super) struct NameColumns {
    /// The program whose export this is.
    pub source: Option<&'static str>,
    /// Those that make up a name, in its order.
    pub names: Vec<usize>,
    /// What stands between the parts of a name.
    pub separator: &'static str,
    pub canvas_id: Option<usize>,
    pub email: Option<usize>,
    pub team: Option<usize>,
}

impl NameColumns {
    /// `None` if `row` is not a header. `chosen` has the titles that the user gave, if any.
    pub fn of(row: &Row, chosen: &[String]) -> Option<Self> {
        let titles = row.titles();
        let export = Self::of_export(&titles);
        if !chosen.is_empty() {
            let place = |title: &String| find(&titles, &[&title_of(title)]);
            let names = chosen.iter().map(place).collect::<Option<_>>()?;
            return Some(Self { names, separator: " ", ..export.unwrap_or(Self::plain(Vec::new())) });
        }
        if row.is_labelled_value() || row.filled_cells().any(|cell| cell.contains('@')) {
            return export;
        }
        export.or_else(|| name_columns(&titles).map(Self::plain))
    }

    pub fn plain(names: Vec<usize>) -> Self {
        Self { source: None, names, separator: " ", canvas_id: None, email: None, team: None }
    }

    fn of_export(titles: &[String]) -> Option<Self> {
        let place = |wanted: &[&str]| find(titles, wanted);
        let parts = place(&FIRST_NAME).zip(place(&LAST_NAME));
        if let Some(id) = place(&["id"]).filter(|_| place(&["sisloginid", "sisuserid"]).is_some()) {
            // A gradebook has "Moss, Ada", or else the two parts in columns of their own.
            let whole = place(&["student"]).map(|column| vec![column]);
            let names = whole.or(parts.map(|(first, last)| vec![last, first]))?;
            return Some(Self {
                source: Some("Canvas"),
                separator: ", ",
                canvas_id: Some(id),
                ..Self::plain(names)
            });
        }
        let (source, names) = if place(&["canvasuserid"]).is_some() {
            ("Canvas", vec![place(&["name"])?])
        } else if place(&["githubusername"]).is_some() && place(&["githubid", "rosteridentifier"]).is_some() {
            // Its `name` is that of the GitHub account, and is empty until the student links one.
            ("GitHub Classroom", vec![place(&["identifier", "rosteridentifier"])?])
        } else if place(&["identifier"]).is_some() && place(&["gradecanbechanged"]).is_some() {
            ("Moodle", vec![place(&["fullname"])?])
        } else if place(&["emailaddress"]).is_some()
            && place(&["idnumber", "group", "lastdownloadedfromthiscourse"]).is_some()
            && place(&WHOLE_NAME).is_none()
        {
            ("Moodle", parts.map(|(first, last)| vec![first, last])?)
        } else {
            return None;
        };
        Some(Self { source: Some(source), canvas_id: place(&["canvasuserid"]), ..Self::plain(names) })
    }

    /// Finds the columns of e-mail addresses and of teams, if there are any.
    pub fn find_details(&mut self, header: &Row) -> Result<()> {
        let titles = header.titles();
        let is_team = |column: &usize| TEAM.contains(&&*titles[*column]) && !self.names.contains(column);
        let mut teams = (0..titles.len()).filter(is_team);
        (self.email, self.team) = (find(&titles, &EMAIL), teams.next());
        teams.next().map_or(Ok(()), |_| Err(header.error("two columns could hold the teams; rename one")))
    }

    pub fn name_in(&self, row: &Row) -> String {
        let parts = self.names.iter().map(|&column| row.cell(column)).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(self.separator)
    }

    /// Beside `Surname`, a column `Name` may hold the whole name after all.
    pub fn drop_repeated_part(&mut self, rows: &[&Row]) {
        let [first, last] = self.names[..] else { return };
        for (whole, part) in [(first, last), (last, first)] {
            let repeats_part = |row: &&Row| {
                let words: Vec<&str> = row.cell(whole).split([' ', ',']).collect();
                words.len() > 1 && row.cell(part).split_whitespace().all(|word| words.contains(&word))
            };
            if rows.iter().all(repeats_part) {
                self.names = vec![whole];
            }
        }
    }

    /// Fails if another column could hold the names, or the rest of each name.
    pub fn check_choice(&self, header: &Row, rows: &[&Row], is_users_choice: bool) -> Result<()> {
        let titles = header.titles();
        for &column in &self.names {
            if titles.iter().filter(|&title| *title == titles[column]).count() > 1 {
                let title = excerpt(header.cell(column));
                return Err(header.error(format_args!("two columns have the title \"{title}\"; rename one")));
            }
        }
        let [column] = self.names[..] else { return Ok(()) };
        if is_users_choice || self.source.is_some() || WHOLE_NAME.contains(&&*titles[column]) {
            return Ok(());
        }
        let one_word_names = rows.iter().filter(|row| !row.cell(column).contains([' ', ','])).count();
        let could_hold_the_rest = |&other: &usize| {
            let title = &*titles[other];
            let mut cells = rows.iter().map(|row| row.cell(other)).filter(|cell| !cell.is_empty()).peekable();
            let has_names = cells.peek().is_some() && cells.all(is_name_like);
            let is_part_of_chosen = rows.iter().all(|row| row.cell(column).contains(row.cell(other)));
            let is_likely =
                title.ends_with("name") || FOREIGN.contains(&title) || 2 * one_word_names >= rows.len();
            has_names
                && is_likely
                && !is_part_of_chosen
                && !ACCOUNT.contains(&title)
                && !OTHER.contains(&title)
        };
        let Some(other) = (0..titles.len()).find(could_hold_the_rest) else { return Ok(()) };
        Err(choose_a_column(
            header,
            format_args!(
                "the column \"{}\" may hold only a part of each name, with the rest in \"{}\"",
                excerpt(header.cell(column)),
                excerpt(header.cell(other))
            ),
        ))
    }
}

fn name_columns(titles: &[String]) -> Option<Vec<usize>> {
    let place = |wanted: &[&str]| find(titles, wanted);
    if let Some(whole) = place(&WHOLE_NAME) {
        return Some(vec![whole]);
    }
    // Beside one part of a name, `name` is the other. A lone `first` or `last` may be about anything.
    let first = place(&FIRST_NAME);
    let last = place(&LAST_NAME);
    let name = place(&["name"]);
    let both = first.or(place(&["first"])).zip(last.or(place(&["last"])));
    match both.or(first.zip(name)).or(name.zip(last)) {
        Some((first, last)) => Some(vec![first, last]),
        None => Some(vec![place(&PERSON).or(first).or(last)?]),
    }
}

/// The column with the earliest of the `wanted` titles.
fn find(titles: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| titles.iter().position(|title| title == wanted))
}

/// Whether a cell that stands among names is more likely the title of a column.
pub(super) fn is_title(cell: &str) -> bool {
    let known = [&WHOLE_NAME[..], &FIRST_NAME, &LAST_NAME, &PERSON, &ACCOUNT, &FOREIGN].concat();
    known.contains(&&*title_of(cell)) && !NICKNAMES.contains(&&*letters_and_digits(cell))
}

pub(super) fn is_name_like(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
        && !cell.contains(|letter: char| letter.is_numeric() || "@/".contains(letter))
}

/// An error that lists the columns of `header`.
pub(super) fn choose_a_column(header: &Row, problem: impl std::fmt::Display) -> Error {
    let mut titles: Vec<String> =
        header.filled_cells().map(|title| format!("\"{}\"", excerpt(title))).collect();
    if titles.len() > MAX_TITLES_SHOWN {
        titles.truncate(MAX_TITLES_SHOWN);
        titles.push("...".to_owned());
    }
    header.error(format_args!(
        "{problem}. The columns are {}. Choose one with --column TITLE, or give --column twice to join a first name and a last name",
        titles.join(", ")
    ))
}
