//! A folder of bots, as a teacher collects them or downloads them from Moodle or Canvas.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use holdem_runner::error::{Error, Result};
use holdem_runner::event::{BotSource, has_entry_file};
use holdem_runner::players::ModuleFile;
use holdem_runner::source::{has_extension, is_source};
use holdem_runner::toolchain::{MODULE_FILE, ZIP_FILE};

use super::students::{Student, Students, known_authors};
use super::{Invites, League, LeagueState, Status, Submission, is_hidden, names};

/// A file or folder that Moodle or Canvas has named after a student.
struct StudentFile {
    student: Student,
    /// It tells the students of one download apart. Moodle's changes with each assignment.
    number: u64,
}

/// One for each `NAME.wasm`, `NAME.zip`, `NAME.py`, `NAME.onnx` and subfolder `NAME`, and each student of a Moodle or
/// Canvas download, in the order of their paths. `NAME` is the author too. A submission without its module is listed, so that
/// nobody is left out unseen. The league remembers which author each student is.
pub fn read_folder(folder: &Path, league: &League) -> Result<Vec<Submission>> {
    one_for_each_team(read_by_person(folder, league)?, league)
}

/// What a student hands in is their team's. A group assignment's download has a copy for each of them.
fn one_for_each_team(by_person: Vec<Submission>, league: &League) -> Result<Vec<Submission>> {
    let (invites, league_state) = (Invites::of(&league.folder)?, league.league_state()?);
    let module_mb = league.rules()?.with_placeholders()?.limits().module_mb;
    let hash = |submission: &Submission| match &submission.bot {
        BotSource::Module(path) => ModuleFile::OnDisk { path: path.clone(), module_mb }.sha256().ok(),
        _ => None,
    };
    let (mut submissions, mut places) = (Vec::<Submission>::new(), HashMap::new());
    for mut submission in by_person {
        let person = submission.author.clone().unwrap_or_default();
        let author = invites.author_for(&person);
        if author != person {
            (submission.name, submission.author) = (league_state.usual_name(author), Some(author.to_owned()));
        }
        let place = *places.entry(names::key(author)).or_insert(submissions.len());
        match submissions.get_mut(place) {
            None => submissions.push(submission),
            Some(first) if hash(first) == hash(&submission) => {}
            Some(first) => {
                first.problem = Some(format!(
                    "{person} and another of the team handed in different bots; submit the right one by itself"
                ));
            }
        }
    }
    Ok(submissions)
}

fn read_by_person(folder: &Path, league: &League) -> Result<Vec<Submission>> {
    let paths = visible_paths(folder)?;
    let refuse = |problem: &str| Err(Error::input(problem).in_file(folder));
    if folder.join(MODULE_FILE).exists() {
        return refuse(&format!(
            "is the folder of a single bot; submit the {MODULE_FILE} in it, with --name and --author"
        ));
    }
    if paths.iter().any(|path| is_anonymous(&file_name(path))) {
        return refuse("is from an anonymous assignment; show the students' names, and download it again");
    }
    let downloads = downloads(&paths);
    let mut named = BTreeMap::new();
    let league_state = league.unpublished_state()?;
    // An author may have handed in their source beside the module that was built from it, or a network beside
    // their source.
    let stems_of = |is_wanted: fn(&Path) -> bool| -> HashSet<_> {
        paths.iter().filter(|path| is_wanted(path)).map(|path| path.file_stem()).collect()
    };
    let (built, written) = (stems_of(is_module), stems_of(|path| is_source(path) && !is_network(path)));
    let is_spare = |path: &Path| {
        (is_source_file(path) && built.contains(&path.file_stem()))
            || (is_network(path) && written.contains(&path.file_stem()))
    };
    for path in paths.iter().filter(|&path| !downloads.contains_key(path) && !is_spare(path)) {
        named.extend(named_after_file(path, &league_state).map(|submission| (path, submission)));
    }
    let chosen = one_for_each_student(&downloads).map_err(|error| error.in_file(folder))?;
    if chosen.is_empty() {
        return distinct(named, folder);
    }
    league.change(|league_state| {
        let invites = Invites::of(&league.folder)?;
        let mut students = Students::of(&league.folder)?;
        let people: Vec<Student> =
            chosen.iter().map(|(_, student, _)| as_entered_before(student, league_state)).collect();
        let authors = students.authors_of_submissions(&people, &known_authors(&invites, league_state));
        for ((path, _, problem), author) in
            chosen.into_iter().zip(authors.map_err(|error| error.in_file(folder))?)
        {
            let bot = BotSource::Module(bot_in(path));
            named.insert(
                path,
                Submission { bot, name: league_state.usual_name(&author), author: Some(author), problem },
            );
        }
        let submissions = distinct(named, folder)?;
        league.save_students(&students)?;
        Ok(submissions)
    })
}

fn distinct(named: BTreeMap<&PathBuf, Submission>, folder: &Path) -> Result<Vec<Submission>> {
    if named.is_empty() {
        return Err(Error::input(
            "contains no bot.py, and no bots named NAME.wasm, NAME.zip, NAME.py, NAME.onnx or NAME/",
        )
        .in_file(folder));
    }
    let mut seen = HashMap::new();
    for (path, submission) in &named {
        if let Some(other) = seen.insert(submission.author.as_deref().map(names::key), path) {
            return Err(submitted_twice(other, path).in_file(folder));
        }
    }
    Ok(named.into_values().collect())
}

fn named_after_file(path: &Path, league_state: &LeagueState) -> Option<Submission> {
    let (name, module) = match path.is_dir() {
        true => (path.file_name()?, bot_in(path)),
        false => (path.file_stem().filter(|_| is_module(path) || is_source_file(path))?, path.to_owned()),
    };
    let author = name.to_string_lossy().into_owned();
    let entered = league_state.bots_of(&author).filter(|(_, bot)| bot.status == Status::Entered).count();
    // An author with room for another bot gets one under their own name.
    let name = if (1..league_state.bots_per_author).contains(&entered) {
        author.clone()
    } else {
        league_state.usual_name(&author)
    };
    Some(Submission { bot: BotSource::Module(module), author: Some(author), name, problem: None })
}

fn downloads(paths: &[PathBuf]) -> BTreeMap<&PathBuf, StudentFile> {
    let read_with = |parse: fn(&str) -> Option<StudentFile>| -> BTreeMap<_, _> {
        paths.iter().filter_map(|path| Some((path, parse(&file_name(path))?))).collect()
    };
    let mut downloads = read_with(StudentFile::of_moodle);
    let canvas = read_with(StudentFile::of_canvas);
    // Names such as `ann_2026_1_bot` and `bo_2026_1_bot` only look like Canvas's.
    let mut names = HashMap::new();
    let has_one_name_for_each_id = canvas.values().all(|StudentFile { student, number }| {
        *names.entry(number).or_insert(&student.name) == &student.name
    });
    if downloads.is_empty() && has_one_name_for_each_id && canvas.keys().any(|path| preference(path) > 0) {
        downloads = canvas;
    }
    downloads
}

/// Each student's module, or else their source, or else one of their other files. With it comes the reason
/// to reject it, if their source is in several files.
fn one_for_each_student<'a>(
    downloads: &'a BTreeMap<&'a PathBuf, StudentFile>,
) -> Result<Vec<(&'a PathBuf, &'a Student, Option<String>)>> {
    let mut chosen = BTreeMap::new();
    for (&path, StudentFile { student, number }) in downloads {
        let (earlier, ..) = chosen.entry((number, &student.name)).or_insert((path, student, None));
        if preference(path) > preference(earlier) {
            *earlier = path;
        }
    }
    for (&path, StudentFile { student, number }) in downloads {
        let (best, _, problem) = chosen.get_mut(&(number, &student.name)).expect("each student has a file");
        if *best == path || preference(path) == 0 || preference(path) != preference(best) {
            continue;
        }
        if is_module(&bot_in(path)) {
            return Err(submitted_twice(best, path));
        }
        let [first, second] = [best, path].map(|path| file_name(path));
        *problem = Some(format!(
            "\"{first}\" and \"{second}\" are both source; a bot of several files must be one zip"
        ));
    }
    Ok(chosen.into_values().collect())
}

/// An author whom an earlier arena named after a whole file name keeps that name, and their points.
fn as_entered_before(student: &Student, league_state: &LeagueState) -> Student {
    let is_student = |author: &&str| {
        let download = StudentFile::of_moodle(author).or_else(|| StudentFile::of_canvas(author));
        download.is_some_and(|download| download.student == *student)
    };
    let earlier = league_state.bots.iter().rev().filter_map(|bot| bot.author.as_deref()).find(is_student);
    Student { name: earlier.unwrap_or(&student.name).to_owned(), ..*student }
}

impl StudentFile {
    /// `Ada Moss_4101_assignsubmission_file_`, which a file's own name may follow.
    fn of_moodle(file_name: &str) -> Option<Self> {
        let (name, number) = file_name.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
        let student = Student { name: name.to_owned(), canvas_id: None };
        Some(Self { student, number: parse_id(number)? })
    }

    /// `mossada_11_902_bot.wasm`, with `LATE_` before the student's ID if it was late. The second
    /// number is the file's.
    fn of_canvas(file_name: &str) -> Option<Self> {
        let parts: Vec<&str> = file_name.split('_').collect();
        let (place, id) = parts.windows(3).enumerate().skip(1).find_map(|(place, parts)| {
            Some((place, parse_id(parts[0]).filter(|_| parse_id(parts[1]).is_some())?))
        })?;
        let is_late = place > 1 && parts[place - 1].eq_ignore_ascii_case("late");
        let name = parts[..place - usize::from(is_late)].join("_");
        let is_canvas_name = !name.is_empty() && !name.contains(' ') && name == name.to_lowercase();
        is_canvas_name.then_some(Self { student: Student { name, canvas_id: Some(id) }, number: id })
    }
}

/// Unlike a month or a day, an ID never starts with a zero.
fn parse_id(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with(['0', '+']))
}

/// Moodle's `Participant_4101_...`, or Canvas's `anon_x7Kq2_902_bot.wasm`.
fn is_anonymous(file_name: &str) -> bool {
    let parts: Vec<&str> = file_name.trim_start_matches("LATE_").split('_').collect();
    matches!(parts[..], ["anon", _, file, _, ..] if parse_id(file).is_some())
        || StudentFile::of_moodle(file_name).is_some_and(|download| download.student.name == "Participant")
}

/// The bot that a file or an author's folder holds. What they built or packed comes before its source. A lone
/// file may have any name, and a lone folder may be around it all.
fn bot_in(path: &Path) -> PathBuf {
    let Ok(mut files) = visible_paths(path) else { return path.to_owned() };
    // A link could lead to another author's source, or to any file of the organiser's.
    files.retain(|file| is_module(file) || !file.is_symlink());
    let only = |is_wanted: &dyn Fn(&Path) -> bool| {
        let wanted: Vec<_> = files.iter().filter(|file| is_wanted(file)).collect();
        if let [only] = wanted[..] { Some(only.clone()) } else { None }
    };
    let has_python = files.iter().any(|file| has_extension(file, "py"));
    only(&is_module)
        .or_else(|| only(&|file| file.ends_with(MODULE_FILE)))
        .or_else(|| only(&|file| file.ends_with(ZIP_FILE)))
        .or_else(|| has_entry_file(path).then(|| path.to_owned()))
        .or_else(|| only(&|file| is_source_file(file) && !is_network(file)))
        .or_else(|| only(&is_network))
        .or_else(|| only(&|_| true).filter(|inner| inner.is_dir()).map(|inner| bot_in(&inner)))
        .unwrap_or_else(|| if has_python { path.to_owned() } else { path.join(MODULE_FILE) })
}

/// How likely it is to be the bot among a student's files. Zero is not at all.
fn preference(path: &Path) -> u8 {
    match bot_in(path) {
        bot if !bot.exists() => 0,
        bot if is_module(&bot) => 4,
        bot if has_extension(&bot, "py") => 2,
        bot if is_network(&bot) => 1,
        bot => 3 * u8::from(is_source(&bot)),
    }
}

fn is_network(path: &Path) -> bool {
    has_extension(path, "onnx")
}

fn is_source_file(path: &Path) -> bool {
    is_source(path) && !path.is_dir()
}

fn visible_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|cause| Error::reading(folder, cause))?;
    paths.retain(|path| !is_hidden(path));
    Ok(paths)
}

fn is_module(path: &Path) -> bool {
    has_extension(path, "wasm")
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn submitted_twice(first: &Path, second: &Path) -> Error {
    let [first, second] = [first, second].map(file_name);
    Error::input(format_args!("has two submissions by one author, \"{first}\" and \"{second}\"; remove one"))
}
