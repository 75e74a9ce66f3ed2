//! Results to stdout and notes to stderr. A reader who has gone away is no error.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use comfy_table::{CellAlignment, Table, presets};
use holdem_runner::error::{Error, Result};
use holdem_runner::platform;
pub(super) use holdem_runner::text::path_argument;
use holdem_runner::text::{printable, shell_word};
use indicatif::ProgressBar;

/// The words that started this command, before its arguments.
pub(super) static PROGRAM: OnceLock<Vec<OsString>> = OnceLock::new();

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Right,
}

pub(super) fn print(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{text}").and_then(|()| stdout.flush()).or_else(failed_to_print)
}

pub(super) fn failed_to_print(cause: io::Error) -> Result<()> {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(Error::host(format_args!("the output cannot be written: {cause}"))),
    }
}

/// Shows a spinner during `work`, if stderr is a terminal.
pub(super) fn while_busy<T>(what: &str, work: impl FnOnce() -> T) -> T {
    with_spinner(what, |_| work())
}

/// As [`while_busy`], for work that prints, which it does inside [`ProgressBar::suspend`].
pub(super) fn with_spinner<T>(what: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(printable(what).into_owned());
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    let result = work(&spinner);
    spinner.finish_and_clear();
    result
}

pub(super) fn print_json(document: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(document).expect("a report is plain data"))
}

/// Prints the report as JSON, or else in words.
pub(super) fn show(json: bool, report: &impl serde::Serialize, words: impl FnOnce() -> String) -> Result<()> {
    if json { print_json(report) } else { print(words()) }
}

pub(super) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub(super) fn note(text: impl Display) {
    // There is nowhere left to report a failure to write to stderr.
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

/// Aligned columns without borders, whatever the width of the letters.
pub(super) fn table(columns: &[(&str, Align)], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(columns.iter().map(|(title, _)| title)).add_rows(rows);
    for (column, (_, align)) in table.column_iter_mut().zip(columns) {
        column.set_padding((0, 2)).set_cell_alignment(match align {
            Align::Left => CellAlignment::Left,
            Align::Right => CellAlignment::Right,
        });
    }
    table.trim_fmt()
}

/// A command that can be pasted into a shell, starting as this one was started.
pub(super) fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let program = match (std::env::var_os("CARGO_PKG_NAME"), PROGRAM.get().map(Vec::as_slice)) {
        (Some(package), _) if package == env!("CARGO_PKG_NAME") => "cargo run --release --".to_owned(),
        (_, Some([program, words @ ..])) => {
            let words = words.iter().map(|word| shell_word(&word.to_string_lossy()));
            words.fold(platform::quote_program(program.as_ref()), |line, word| format!("{line} {word}"))
        }
        _ => "arena".to_owned(),
    };
    words.into_iter().fold(program, |line, word| format!("{line} {}", shell_word(word)))
}

/// Sends what the library logs to stderr, unless the program has a logger of its own.
pub(super) fn show_library_notes() {
    if log::set_logger(&LibraryNotes).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
}

struct LibraryNotes;

impl log::Log for LibraryNotes {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("holdem_")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            let label = if record.level() == log::Level::Warn { "warning: " } else { "" };
            // A spinner may be on the line.
            let erase =
                if io::stderr().is_terminal() && platform::enable_escapes() { "\r\x1b[K" } else { "" };
            let _ = write!(io::stderr(), "{erase}");
            note(format_args!("{label}{}", record.args()));
        }
    }

    fn flush(&self) {}
}
