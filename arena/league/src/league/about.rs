//! The organiser's own words for the site's home page.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::PathBuf;

use holdem_runner::encoding::decode;
use holdem_runner::error::{Error, Result};

use super::League;

const MAX_BYTES: u64 = 256 << 10;

impl League {
    pub(super) fn about_file(&self) -> PathBuf {
        self.folder.join("about.md")
    }

    /// Markdown, which is empty if there is no file.
    pub(super) fn about(&self) -> Result<String> {
        let (path, mut bytes) = (self.about_file(), Vec::new());
        match File::open(&path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::reading(&path, cause)),
            _ if bytes.len() as u64 > MAX_BYTES => {
                Err(Error::input("is too large; it may be at most 256 KiB"))
            }
            _ => decode(&bytes),
        }
        .map_err(|error| error.in_file(&path))
    }
}
