//! The tokens with which authors use the league's site, and who is barred from getting one. Only the
//! tokens' hashes are kept.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use holdem_runner::error::{Error, Result};
use holdem_runner::platform::{rename, sync_folder};
use holdem_runner::run::draw_seed;
use holdem_runner::text::{excerpt, grouped, suggest};
use serde::{Deserialize, Serialize};

use super::night_seed::{SECRETS_FOLDER, hash};
use super::students::{Student, Students, known_authors};
use super::{League, LeagueState, names, read_json, write_durably};

const FILE_NAME: &str = "invites.json";
const VERSION: u32 = 1;
pub(super) const MAX_INVITES: usize = 10_000;

/// The invitations. They are kept in `secrets/` because the database is published.
#[derive(Serialize, Deserialize)]
pub struct Invites {
    version: u32,
    invites: Vec<Invite>,
    /// Nobody here has a token.
    #[serde(default)]
    barred: Vec<BarredAuthor>,
}

#[derive(Serialize, Deserialize)]
struct Invite {
    author: String,
    /// A token is 128 random bits, so a slow hash would add nothing.
    sha256: String,
    invited_at: String,
}

#[derive(Serialize, Deserialize)]
struct BarredAuthor {
    author: String,
    barred_at: String,
}

#[derive(Serialize)]
pub struct Invitation {
    pub author: String,
    pub token: String,
    /// Whether an earlier token has stopped working.
    pub replaced: bool,
}

/// What became of each author on a roster.
#[derive(Default, Serialize)]
pub struct RosterInvitations {
    pub invites: Vec<Invitation>,
    /// How many keep the token that they have.
    pub already_invited: usize,
    /// The authors who got no token because they are barred.
    pub left_out: Vec<String>,
    pub renamed: Vec<RenamedStudent>,
}

/// A student whom the league knows by another name than the roster's.
#[derive(Serialize)]
pub struct RenamedStudent {
    pub name: String,
    pub author: String,
}

impl League {
    /// Replaces any earlier token of the author's, and lifts any bar. Nothing changes unless
    /// `deliver` succeeds.
    pub fn invite(
        &self,
        author: &str,
        deliver: impl FnOnce(&Invitation) -> Result<()>,
    ) -> Result<Invitation> {
        let author = names::tidied("author", author)?;
        self.change(|league_state| {
            let mut invites = Invites::of(&self.folder)?;
            let author = self.author_named(author, &invites, league_state)?;
            let earlier = invites.remove(&author);
            let author = earlier.as_ref().map_or(&author, |earlier| &earlier.author);
            let key = names::key(author);
            invites.barred.retain(|bar| names::key(&bar.author) != key);
            let invitation = Invitation { replaced: earlier.is_some(), ..invites.add(author, league_state)? };
            self.readmit(league_state, author)?;
            self.save_invites(&invites, || deliver(&invitation))?;
            Ok(invitation)
        })
    }

    /// Invites those who have no token and are not barred. The names are distinct. Nothing changes
    /// unless `deliver` succeeds.
    pub fn invite_all(
        &self,
        roster: &[Student],
        deliver: impl FnOnce(&RosterInvitations) -> Result<()>,
    ) -> Result<RosterInvitations> {
        self.change(|league_state| {
            let mut invites = Invites::of(&self.folder)?;
            let invited: HashSet<String> = invites.authors().map(|(author, _)| names::key(author)).collect();
            let barred: HashSet<String> = invites.barred().map(|(author, _)| names::key(author)).collect();
            let disqualified: HashSet<String> =
                league_state.disqualified_authors().map(|(author, _)| names::key(author)).collect();
            let mut outcome = RosterInvitations::default();
            let mut students = Students::of(&self.folder)?;
            let authors = students.authors_to_invite(roster, &known_authors(&invites, league_state))?;
            for (student, author) in roster.iter().zip(&authors) {
                let author = &names::tidied("author", author)?;
                let key = names::key(author);
                if key != names::key(&student.name) {
                    outcome
                        .renamed
                        .push(RenamedStudent { name: student.name.clone(), author: author.clone() });
                }
                if barred.contains(&key) || disqualified.contains(&key) {
                    outcome.left_out.push(author.clone());
                } else if invited.contains(&key) {
                    outcome.already_invited += 1;
                } else {
                    outcome.invites.push(invites.add(author, league_state)?);
                }
            }
            self.save_students(&students)?;
            self.save_invites(&invites, || deliver(&outcome))?;
            Ok(outcome)
        })
    }

    /// Bars an author who has a token or a bot. Their bots stay entered. Returns the name as it was first spelt.
    pub fn revoke(&self, author: &str) -> Result<String> {
        self.change(|league_state| {
            let invites = Invites::of(&self.folder)?;
            let key = names::key(&self.author_named(author.to_owned(), &invites, league_state)?);
            let with_bots = league_state.bots.iter().filter_map(|bot| bot.author.as_deref());
            let known: Vec<&str> = invites.authors().map(|(author, _)| author).chain(with_bots).collect();
            let Some(&author) = known.iter().find(|known| names::key(known) == key) else {
                let error = Error::input(format_args!("\"{}\" has no token and no bot", excerpt(author)));
                return Err(if known.is_empty() { error } else { error.adding(suggest(author, &known)) });
            };
            self.bar_author(author)?;
            Ok(author.to_owned())
        })
    }

    /// Ends any token of the author's, and keeps them out until they are invited by name. It must be
    /// part of a transaction, whose lock keeps two changes apart, but a rollback does not undo it.
    pub(super) fn bar_author(&self, author: &str) -> Result<()> {
        let mut invites = Invites::of(&self.folder)?;
        invites.remove(author);
        if !invites.is_barred(author) {
            invites.barred.push(BarredAuthor { author: author.to_owned(), barred_at: now() });
        }
        self.save_invites(&invites, || Ok(()))
    }

    /// A student from Moodle or Canvas may be in the league under another spelling of their name.
    fn author_named(&self, name: String, invites: &Invites, league_state: &LeagueState) -> Result<String> {
        let student = Student { name, canvas_id: None };
        let mut students = Students::of(&self.folder)?;
        Ok(students.authors_to_invite(&[student], &known_authors(invites, league_state))?.remove(0))
    }

    /// The new file is written before `deliver` and takes effect after it, by a rename that needs
    /// no more space. So a full disk leaves the old tokens working, whichever step it stops.
    fn save_invites(&self, invites: &Invites, deliver: impl FnOnce() -> Result<()>) -> Result<()> {
        self.make_secrets_folder()?;
        let path = path_in(&self.folder);
        let pending = path.with_added_extension("pending");
        write_durably(&pending, &serde_json::to_vec_pretty(invites).expect("invites are plain data"))?;
        let saved =
            deliver().and_then(|()| rename(&pending, &path).map_err(|cause| Error::writing(&path, cause)));
        saved.map_err(|error| {
            let _ = fs::remove_file(&pending);
            error.adding("no token was added or replaced")
        })?;
        sync_folder(&self.folder.join(SECRETS_FOLDER));
        Ok(())
    }
}

impl Invites {
    pub fn of(league_folder: &Path) -> Result<Self> {
        let path = path_in(league_folder);
        let none = Self { version: VERSION, invites: Vec::new(), barred: Vec::new() };
        let invites = read_json(&path, "remove it, and invite everyone again")?.unwrap_or(none);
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

    /// Whether the author was revoked or barred, and has not been invited by name since.
    pub fn is_barred(&self, author: &str) -> bool {
        let key = names::key(author);
        self.barred.iter().any(|bar| names::key(&bar.author) == key)
    }

    /// The barred authors, each with the time of the bar.
    pub fn barred(&self) -> impl Iterator<Item = (&str, &str)> {
        self.barred.iter().map(|bar| (&*bar.author, &*bar.barred_at))
    }

    /// The invited authors, each with the time of the invitation.
    pub fn authors(&self) -> impl Iterator<Item = (&str, &str)> {
        self.invites.iter().map(|invite| (&*invite.author, &*invite.invited_at))
    }

    fn add(&mut self, author: &str, league_state: &LeagueState) -> Result<Invitation> {
        if self.invites.len() >= MAX_INVITES {
            return Err(Error::input(format_args!(
                "a league may have at most {} tokens",
                grouped(MAX_INVITES as u64)
            )));
        }
        // The prefix keeps a spreadsheet from taking it for a number.
        let (author, token) =
            (league_state.spelling_of(author).to_owned(), format!("arena_{}", draw_seed()?.as_str()));
        self.invites.push(Invite { author: author.clone(), sha256: hash(&token), invited_at: now() });
        Ok(Invitation { author, token, replaced: false })
    }

    fn remove(&mut self, author: &str) -> Option<Invite> {
        let key = names::key(author);
        self.invites.extract_if(.., |invite| names::key(&invite.author) == key).next()
    }
}

fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

fn path_in(league_folder: &Path) -> PathBuf {
    league_folder.join(SECRETS_FOLDER).join(FILE_NAME)
}
