//! Which author a student is. Rosters, Moodle and Canvas each write a name in their own way, and
//! only Canvas gives a student a number that lasts.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use holdem_runner::error::{Error, Result};
use holdem_runner::text::{excerpt, letters_and_digits};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::night_seed::SECRETS_FOLDER;
use super::{Invites, League, LeagueState, names, read_json, write_durably};

const FILE_NAME: &str = "students.json";

/// A person as a roster or a submission names them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    pub canvas_id: Option<u64>,
}

/// The authors who have come from Moodle or Canvas, each under their name in the league. They are
/// in `secrets/`, since a student's number should not be published.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Students {
    students: Vec<Student>,
    #[serde(skip)]
    has_changed: bool,
}

/// Authors by the letters of their names, in sorted order, which every spelling of a name shares.
struct NameIndex<'a>(HashMap<Vec<char>, Vec<&'a str>>);

impl League {
    /// Saves the students if they have changed. Call it in a transaction.
    pub(super) fn save_students(&self, students: &Students) -> Result<()> {
        if !students.has_changed {
            return Ok(());
        }
        self.make_secrets_folder()?;
        let text = serde_json::to_vec_pretty(students).expect("students are plain data");
        write_durably(&path_in(&self.folder), &text)
    }
}

impl Students {
    pub fn of(league_folder: &Path) -> Result<Self> {
        Ok(read_json(&path_in(league_folder), "remove it, and invite the roster again")?.unwrap_or_default())
    }

    /// The author for each student who is to be invited. Those with a Canvas ID are remembered.
    pub fn authors_to_invite(&mut self, students: &[Student], known: &[&str]) -> Result<Vec<String>> {
        let authors = self.identify(students, known, false)?;
        self.remember(students.iter().zip(&authors).filter(|(student, _)| student.canvas_id.is_some()));
        Ok(authors)
    }

    /// The author for each student who has submitted through Moodle or Canvas. All are remembered.
    pub fn authors_of_submissions(&mut self, students: &[Student], known: &[&str]) -> Result<Vec<String>> {
        let authors = self.identify(students, known, true)?;
        self.remember(students.iter().zip(&authors));
        Ok(authors)
    }

    /// A Canvas ID decides first, then the same name, and then another spelling of the name.
    fn identify(&self, students: &[Student], known: &[&str], is_submission: bool) -> Result<Vec<String>> {
        let by_id: HashMap<u64, &str> =
            self.students.iter().filter_map(|student| Some((student.canvas_id?, &*student.name))).collect();
        let with_id: HashSet<String> = by_id.values().map(|author| names::key(author)).collect();
        let remembered = || self.students.iter().map(|student| &*student.name);
        let all = || remembered().chain(known.iter().copied());
        let by_key: HashMap<String, &str> = all().map(|author| (names::key(author), author)).collect();
        // Names that the organiser has typed are never matched loosely with each other.
        let spellings = match is_submission {
            true => NameIndex::new(by_key.values().copied(), |author| author),
            false => NameIndex::new(remembered(), |author| author),
        };
        let numbered =
            by_key.values().copied().filter(|&author| is_submission && without_number(author) != author);
        let namesakes = NameIndex::new(numbered, without_number);

        let certain_author = |student: &Student| {
            let key = names::key(&student.name);
            match student.canvas_id {
                Some(id) if by_id.contains_key(&id) => Some(by_id[&id]),
                // Canvas's `libo` has the key of "Li Bo", but could as well be "Bo Li".
                Some(_) if is_submission || with_id.contains(&key) => None,
                _ if is_submission && namesakes.find(&student.name).next().is_some() => None,
                _ => by_key.get(&key).copied(),
            }
        };
        let taken: HashSet<String> = students.iter().filter_map(certain_author).map(names::key).collect();
        let mut authors = Vec::new();
        let mut seen: HashMap<String, &Student> = HashMap::new();
        for student in students {
            let is_free = |author: &&str| {
                let key = names::key(author);
                !(taken.contains(&key) || student.canvas_id.is_some() && with_id.contains(&key))
            };
            let same_name =
                spellings.find(&student.name).filter(|author| is_same_name(author, &student.name));
            let namesakes = namesakes
                .find(&student.name)
                .filter(|author| is_same_name(without_number(author), &student.name));
            let mut candidates: Vec<&str> = same_name.filter(is_free).collect();
            if !candidates.is_empty() {
                candidates.extend(namesakes.filter(is_free));
            }
            candidates.sort_unstable();
            let author = match (certain_author(student), &candidates[..]) {
                (Some(author), _) | (None, &[author]) => author.to_owned(),
                (None, []) => {
                    let key = names::key(&student.name);
                    match student.canvas_id.filter(|_| by_key.contains_key(&key) || seen.contains_key(&key)) {
                        Some(id) => format!("{} {id}", student.name),
                        None => student.name.clone(),
                    }
                }
                (None, _) => return Err(could_be_any_of(student, &candidates, is_submission)),
            };
            if let Some(other) = seen.insert(names::key(&author), student) {
                return Err(share_an_author([other, student], &author, is_submission));
            }
            authors.push(author);
        }
        Ok(authors)
    }

    fn remember<'a>(&mut self, identified: impl Iterator<Item = (&'a Student, &'a String)>) {
        let mut places: HashMap<String, usize> =
            self.students.iter().map(|student| names::key(&student.name)).zip(0..).collect();
        for (&Student { canvas_id, .. }, author) in identified {
            let Ok(name) = names::tidied("author", author) else { continue };
            let place = *places.entry(names::key(&name)).or_insert(self.students.len());
            match self.students.get_mut(place) {
                None => self.students.push(Student { name, canvas_id }),
                Some(known) if known.canvas_id.is_none() && canvas_id.is_some() => {
                    known.canvas_id = canvas_id
                }
                Some(_) => continue,
            }
            self.has_changed = true;
        }
    }
}

impl<'a> NameIndex<'a> {
    fn new(authors: impl Iterator<Item = &'a str>, name_of: fn(&str) -> &str) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for author in authors {
            index.entry(sorted_letters(name_of(author))).or_default().push(author);
        }
        Self(index)
    }

    fn find(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.get(&sorted_letters(name)).into_iter().flatten().copied()
    }
}

/// Everyone who has a token, a bar or a bot, or is on a roster. A name may come more than once.
pub(super) fn known_authors<'a>(invites: &'a Invites, league_state: &'a LeagueState) -> Vec<&'a str> {
    let invited = invites.authors().chain(invites.barred()).map(|(author, _)| author);
    let listed = invites.members.iter().map(|member| &*member.name);
    invited.chain(listed).chain(league_state.bots.iter().filter_map(|bot| bot.author.as_deref())).collect()
}

/// True for any two of `Ada O'Neil`, `O'Neil, Ada`, Moodle's `Ada ONeil` and Canvas's `oneilada`.
fn is_same_name(one: &str, other: &str) -> bool {
    let first_name_first = |name: &str| match name.split_once(',') {
        Some((last, first)) => letters(first) + &letters(last),
        None => letters(name),
    };
    // Canvas starts with the last name, and without a comma that may begin at any word.
    let is_canvas_form = |short: &str, name: &str| {
        let mut starts = name.match_indices(' ').map(|(start, _)| start).chain([0]);
        !short.contains([' ', ','])
            && starts.any(|start| letters(&name[start..]) + &letters(&name[..start]) == letters(short))
    };
    !letters(one).is_empty()
        && (first_name_first(one) == first_name_first(other)
            || is_canvas_form(one, other)
            || is_canvas_form(other, one))
}

fn letters(name: &str) -> String {
    letters_and_digits(&names::key(name).nfc().collect::<String>())
}

fn sorted_letters(name: &str) -> Vec<char> {
    let mut letters: Vec<char> = letters(name).chars().collect();
    letters.sort_unstable();
    letters
}

/// A second student with the same name is entered with a number after it.
fn without_number(author: &str) -> &str {
    author.rsplit_once(' ').filter(|(_, last)| last.parse::<u64>().is_ok()).map_or(author, |(name, _)| name)
}

fn could_be_any_of(student: &Student, candidates: &[&str], is_submission: bool) -> Error {
    let advice = match is_submission {
        true => "rename their submission to AUTHOR.wasm, with the right author's name",
        false => "write the name as it is spelt in the league",
    };
    Error::input(format_args!("{} could be \"{}\"; {advice}", student.label(), candidates.join("\" or \"")))
}

fn share_an_author([first, second]: [&Student; 2], author: &str, is_submission: bool) -> Error {
    let author = excerpt(author);
    let advice = match is_submission {
        true => format!("rename their submissions to \"{author}.wasm\" and \"{author} 2.wasm\""),
        false => format!("write one as \"{author}\", and add a number to the other"),
    };
    Error::input(format_args!(
        "{} and {} could both be the author \"{author}\"; if they are two people, {advice}",
        first.label(),
        second.label()
    ))
}

impl Student {
    fn label(&self) -> String {
        let id = self.canvas_id.map(|id| format!(" (Canvas ID {id})")).unwrap_or_default();
        format!("\"{}\"{id}", excerpt(&self.name))
    }
}

fn path_in(league_folder: &Path) -> PathBuf {
    league_folder.join(SECRETS_FOLDER).join(FILE_NAME)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn students(people: &[(&str, Option<u64>)]) -> Vec<Student> {
        people.iter().map(|&(name, canvas_id)| Student { name: name.to_owned(), canvas_id }).collect()
    }

    #[test]
    fn spellings_of_one_name_match_and_other_names_do_not() {
        let spellings = ["Zoë van O'Neil", "van O'Neil, Zoë", "Zoe\u{308} van ONeil", "vanoneilzoë"];
        assert!(spellings.iter().all(|one| spellings.iter().all(|other| is_same_name(one, other))));
        for (one, other) in [("Li Bo", "Bo Li"), ("Li, Bo", "Bo, Li"), ("Zoë Li", "Zoe Li"), ("🦈", "🐟")]
        {
            assert!(!is_same_name(one, other), "{one}");
        }
    }

    #[test]
    fn canvas_ids_keep_namesakes_apart_from_week_to_week() {
        let mut known = Students::default();
        let mut week = |people: &[_]| known.authors_of_submissions(&students(people), &["Bo Li"]).unwrap();
        assert_eq!(week(&[("libo", Some(7))]), ["Bo Li"]);
        assert_eq!(week(&[("libo", Some(8)), ("libo", Some(9))]), ["libo", "libo 9"]);
        assert_eq!(week(&[("libo", Some(9)), ("wubo", Some(7))]), ["libo 9", "Bo Li"]);
        let roster = students(&[("Li, Bo", Some(8)), ("Bo Li", Some(10))]);
        assert_eq!(known.authors_to_invite(&roster, &[]).unwrap(), ["libo", "Bo Li 10"]);
    }

    #[test]
    fn namesakes_whom_nothing_tells_apart_are_refused() {
        for (people, known, cause) in [
            (&[("Bo Li", None), ("Bo Li", None)][..], &[][..], "could both be the author \"Bo Li\""),
            (&[("libo", Some(7)), ("libo", Some(8))], &["Li, Bo"], "(Canvas ID 8) could both be"),
            (&[("libo", Some(7))], &["Li Bo", "Bo Li"], "could be \"Bo Li\" or \"Li Bo\""),
            (&[("Bo Li", None)], &["Bo Li", "Bo Li 2"], "could be \"Bo Li\" or \"Bo Li 2\""),
        ] {
            let error = Students::default().authors_of_submissions(&students(people), known).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }

    #[test]
    fn typed_names_are_not_matched_loosely() {
        let roster = students(&[("bot1", None), ("Bo Li", None)]);
        let authors = Students::default().authors_to_invite(&roster, &["bot-1", "Bo Li", "Bo Li 2"]);
        assert_eq!(authors.unwrap(), ["bot1", "Bo Li"]);
    }
}
