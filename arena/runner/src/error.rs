//! The one error type of the library, and the exit status that each kind stands for.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::text::printable;

/// Why something could not be done. It displays as one line that names the file, the line and the
/// cause where they are known.
#[derive(Debug)]
pub struct Error(Box<Details>);

/// Whose fault an [`Error`] is. A bot's faults are never errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The event, a file or an argument is wrong. The command line exits with 2.
    Input,
    /// The machine failed, as with a full disk. The command line exits with 3.
    Host,
}

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    file: Option<PathBuf>,
    line: Option<u64>,
    message: String,
    /// Advice that names a flag, which a library caller does not have.
    hint: Option<&'static str>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    #[doc(hidden)]
    pub fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    #[doc(hidden)]
    pub fn host(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Host, message)
    }

    #[doc(hidden)]
    pub fn reading(path: &Path, cause: io::Error) -> Self {
        Self::input(format_args!("cannot be read: {cause}")).in_file(path)
    }

    /// A path that cannot work is the user's to fix. Anything else is the machine's.
    #[doc(hidden)]
    pub fn writing(path: &Path, cause: io::Error) -> Self {
        use io::ErrorKind::{AlreadyExists, InvalidFilename, NotADirectory, NotFound, PermissionDenied};
        let kind = match cause.kind() {
            AlreadyExists | InvalidFilename | NotADirectory | NotFound | PermissionDenied => ErrorKind::Input,
            _ => ErrorKind::Host,
        };
        Self::new(kind, format_args!("cannot be written: {cause}")).in_file(path)
    }

    /// Names the file, unless one is named already.
    #[doc(hidden)]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.0.file.get_or_insert_with(|| path.to_owned());
        self
    }

    #[doc(hidden)]
    pub fn on_line(mut self, line: impl Into<Option<u64>>) -> Self {
        self.0.line = line.into();
        self
    }

    #[doc(hidden)]
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The cause alone, for someone who should not learn where files are.
    #[doc(hidden)]
    pub fn cause(&self) -> String {
        printable(&self.0.message).into_owned()
    }

    /// Adds what follows from the error, or what to do about it. This replaces any hint.
    #[doc(hidden)]
    pub fn adding(mut self, advice: impl fmt::Display) -> Self {
        self.0.message = format!("{}; {advice}", self.0.message);
        self.0.hint = None;
        self
    }

    pub(crate) fn with_hint(mut self, hint: &'static str) -> Self {
        self.0.hint = Some(hint);
        self
    }

    /// The error with its hint, as the command line shows it.
    #[doc(hidden)]
    pub fn for_command_line(self) -> Self {
        self.0.hint.into_iter().fold(self, Self::adding)
    }

    fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, file: None, line: None, message: message.to_string(), hint: None }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, line, message, .. } = &*self.0;
        let place = match (file, line) {
            (Some(file), Some(line)) => format!("{}, line {line}: ", file.display()),
            (Some(file), None) => format!("{}: ", file.display()),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        // Messages quote files and bots, so this is the one place where their text is made safe.
        write!(formatter, "{}{}", printable(&place), printable(message))
    }
}

impl std::error::Error for Error {}
