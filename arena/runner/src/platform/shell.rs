//! Reading and writing commands as the user's shell does.

use std::env;
use std::path::{Path, PathBuf};

use super::escape_for_glob;

/// Splits a command into words, by a shell's rules of quoting. `None` if a quote is left open.
pub(crate) fn split_command(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(command) } else { shlex::split(command) }
}

/// As in Windows's own rules, backslashes are part of a path unless a double quote follows them.
fn split_keeping_backslashes(command: &str) -> Option<Vec<String>> {
    let stand_in = ('\u{e000}'..).find(|&letter| !command.contains(letter))?;
    let hide = |(at, letter)| {
        let is_literal = letter == '\\' && !command[at..].trim_start_matches('\\').starts_with('"');
        if is_literal { stand_in } else { letter }
    };
    let words = shlex::split(&command.char_indices().map(hide).collect::<String>())?;
    Some(words.iter().map(|word| word.replace(stand_in, r"\")).collect())
}

/// `word` as one argument in the user's shell. It must not hold a zero byte.
pub(crate) fn quote(word: &str) -> String {
    if has_windows_shell() {
        quote_for_windows(word)
    } else {
        shlex::try_quote(word).expect("the word holds no zero byte").into_owned()
    }
}

/// The first word of a command that starts `program`.
pub fn quote_program(program: &Path) -> String {
    // PowerShell passes the whole path, and takes a command that starts with a quote for a string.
    let is_on_path = |name: &&Path| {
        which::which(name).is_ok_and(|found| same_file::is_same_file(found, program).unwrap_or(false))
    };
    let name = program.file_stem().map(Path::new).filter(|name| cfg!(windows) && is_on_path(name));
    crate::text::shell_word(&name.unwrap_or(program).to_string_lossy())
}

/// PowerShell or `cmd.exe`. Git Bash, which sets `MSYSTEM`, has Unix's rules.
fn has_windows_shell() -> bool {
    cfg!(windows) && env::var_os("MSYSTEM").is_none()
}

/// Both shells read double quotes. What only PowerShell's single quotes can hold gets those.
fn quote_for_windows(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || r"\/.:_-+=".contains(letter))
    {
        word.to_owned()
    } else if word.contains(['"', '$', '`']) || word.ends_with('\\') {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
    }
}

/// The paths with `*` and `?` expanded. A Unix shell has done that, but Windows leaves it to the program.
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    if cfg!(windows) { paths.iter().flat_map(|path| matches_of(path)).collect() } else { paths.to_vec() }
}

/// In order of name. As in a Unix shell, hidden files are passed over, and a pattern that matches nothing stays.
fn matches_of(path: &Path) -> Vec<PathBuf> {
    let escaped = escape_for_glob(path).to_string_lossy().into_owned();
    // Brackets are common in names on Windows, so only these two are wildcards.
    let pattern = escaped.replace("[*]", "*").replace("[?]", "?");
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    let found = (pattern != escaped).then(|| glob::glob_with(&pattern, options).ok()).flatten();
    let found: Vec<_> = found.into_iter().flatten().flatten().collect();
    if found.is_empty() { vec![path.to_owned()] } else { found }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_the_backslashes_of_its_paths() {
        for (command, words) in [
            (r"python bots\ann.py", &["python", r"bots\ann.py"][..]),
            (
                r#""C:\Program Files\py.exe" \\host\share\ x"#,
                &[r"C:\Program Files\py.exe", r"\\host\share\", "x"],
            ),
            (r#"bot 'a\b c' "say \"hi\"" "C:\my bots\\""#, &["bot", r"a\b c", r#"say "hi""#, r"C:\my bots\"]),
            ("bot \u{e000}\\a", &["bot", "\u{e000}\\a"]),
        ] {
            assert_eq!(split_keeping_backslashes(command).unwrap(), words);
        }
        assert_eq!(split_keeping_backslashes(r#"bot "a\b"#), None);
    }

    #[test]
    fn windows_can_split_every_command_that_run_json_records() {
        for word in [r"a\", r#"a\""#, r#"it's "a\"#, r"\'", r#"\\" '"#, "$a\\`"] {
            let recorded = shlex::try_join(["bot", word, "last"]).unwrap();
            assert_eq!(split_keeping_backslashes(&recorded).unwrap().len(), 3, "{recorded}");
        }
    }

    #[test]
    fn a_word_for_windows_is_quoted_only_if_it_needs_that() {
        for (word, quoted) in [
            (r"results\run-1", r"results\run-1"),
            (r"C:\my bots\ann's.py", r#""C:\my bots\ann's.py""#),
            ("shark?a=1&b=2", r#""shark?a=1&b=2""#),
            ("$it's", "'$it''s'"),
            ("", r#""""#),
        ] {
            assert_eq!(quote_for_windows(word), quoted);
        }
    }

    #[test]
    fn wildcards_give_the_visible_files_in_order_or_else_stay() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("shards[1]");
        for name in ["b", "a", ".hidden", "cc"] {
            std::fs::create_dir_all(folder.join(name)).unwrap();
        }
        for (pattern, names) in [("*", &["a", "b", "cc"][..]), ("?", &["a", "b"]), ("x*", &["x*"])] {
            let expected: Vec<_> = names.iter().map(|name| folder.join(name)).collect();
            assert_eq!(matches_of(&folder.join(pattern)), expected);
        }
    }
}
