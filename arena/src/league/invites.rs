//! The tokens with which authors use the league's site. Only their hashes are kept.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::draw::{SECRETS_FOLDER, hash};
use super::{Book, League, names, write_durably};
use crate::error::{Error, Result};
use crate::run::draw_seed;
use crate::text::{excerpt, grouped, suggest};

const FILE_NAME: &str = "invites.json";
const VERSION: u32 = 1;
pub(super) const MAX_INVITES: usize = 10_000;

/// They are in `secrets/` and not in the database, which is published.
#[derive(Serialize, Deserialize)]
pub(crate) struct Invites {
    version: u32,
    invites: Vec<Invite>,
}

#[derive(Serialize, Deserialize)]
struct Invite {
    author: String,
    /// A token is 128 random bits, so a slow hash would add nothing.
    sha256: String,
    invited_at: String,
}

#[derive(Serialize)]
pub(crate) struct Invitation {
    pub author: String,
    pub token: String,
    /// Whether an earlier token has stopped working.
    pub replaced: bool,
}

impl League {
    /// Any earlier token of the author's stops working.
    pub fn invite(&self, author: &str) -> Result<Invitation> {
        let author = names::tidied("author", author)?;
        self.change_invites(|invites, book| {
            let earlier = invites.remove(&author);
            let author = earlier.as_ref().map_or(&author, |earlier| &earlier.author);
            Ok(Invitation { replaced: earlier.is_some(), ..invites.add(author, book)? })
        })
    }

    /// Whoever has a token keeps it, and is left out of the result. The names are distinct.
    pub fn invite_all(&self, authors: &[String]) -> Result<Vec<Invitation>> {
        self.change_invites(|invites, book| {
            let invited: HashSet<String> = invites.authors().map(|(author, _)| names::key(author)).collect();
            let newcomers = authors.iter().filter(|author| !invited.contains(&names::key(author)));
            newcomers.map(|author| invites.add(author, book)).collect()
        })
    }

    /// For tokens that could not be handed over.
    pub fn take_back(&self, invitations: &[Invitation]) -> Result<()> {
        let hashes: HashSet<String> = invitations.iter().map(|invitation| hash(&invitation.token)).collect();
        self.change_invites(|invites, _| {
            invites.invites.retain(|invite| !hashes.contains(&invite.sha256));
            Ok(())
        })
    }

    /// The author's bots stay entered. Returns the name as it was first spelt.
    pub fn revoke(&self, author: &str) -> Result<String> {
        self.change_invites(|invites, _| {
            invites.remove(author).map(|invite| invite.author).ok_or_else(|| {
                let known: Vec<&str> = invites.authors().map(|(author, _)| author).collect();
                let error = Error::input(format_args!("\"{}\" has no token", excerpt(author)));
                if known.is_empty() { error } else { error.adding(suggest(author, &known)) }
            })
        })
    }

    /// The database's lock keeps two changes apart.
    fn change_invites<T>(&self, change: impl FnOnce(&mut Invites, &Book) -> Result<T>) -> Result<T> {
        self.change(|book| {
            let mut invites = Invites::of(&self.folder)?;
            let outcome = change(&mut invites, book)?;
            self.make_secrets_folder()?;
            let text = serde_json::to_vec_pretty(&invites).expect("invites are plain data");
            write_durably(&path_in(&self.folder), &text).map(|()| outcome)
        })
    }
}

impl Invites {
    pub fn of(league_folder: &Path) -> Result<Self> {
        let path = path_in(league_folder);
        let invites: Self = match fs::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|cause| {
                Error::input(format_args!("is damaged: {cause}; remove it, and invite everyone again"))
                    .in_file(&path)
            })?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Self { version: VERSION, invites: Vec::new() }
            }
            Err(cause) => return Err(Error::reading(&path, cause)),
        };
        match invites.version {
            VERSION => Ok(invites),
            other => Err(Error::input(format_args!("has version {other}; use a newer arena")).in_file(&path)),
        }
    }

    /// Hashes are compared, so the time that it takes says nothing about a token.
    pub fn author_of(&self, token: &str) -> Option<&str> {
        let sha256 = hash(token);
        self.invites.iter().find(|invite| invite.sha256 == sha256).map(|invite| &*invite.author)
    }

    pub fn has(&self, author: &str) -> bool {
        self.index_of(author).is_some()
    }

    /// Each with the time of the invitation.
    pub fn authors(&self) -> impl Iterator<Item = (&str, &str)> {
        self.invites.iter().map(|invite| (&*invite.author, &*invite.invited_at))
    }

    fn add(&mut self, author: &str, book: &Book) -> Result<Invitation> {
        if self.invites.len() >= MAX_INVITES {
            return Err(Error::input(format_args!(
                "a league may have at most {} tokens",
                grouped(MAX_INVITES as u64)
            )));
        }
        // The prefix keeps a spreadsheet from taking it for a number.
        let (author, token) =
            (book.spelling_of(author).to_owned(), format!("arena_{}", draw_seed()?.as_str()));
        let invited_at = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        self.invites.push(Invite { author: author.clone(), sha256: hash(&token), invited_at });
        Ok(Invitation { author, token, replaced: false })
    }

    fn remove(&mut self, author: &str) -> Option<Invite> {
        self.index_of(author).map(|index| self.invites.remove(index))
    }

    fn index_of(&self, author: &str) -> Option<usize> {
        let key = names::key(author);
        self.invites.iter().position(|invite| names::key(&invite.author) == key)
    }
}

fn path_in(league_folder: &Path) -> PathBuf {
    league_folder.join(SECRETS_FOLDER).join(FILE_NAME)
}
