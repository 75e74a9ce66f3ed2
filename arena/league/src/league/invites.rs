//! The tokens with which authors use the league's site, and who is barred from getting one. Only the
//! tokens' hashes are kept.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use holdem_runner::error::{Error, Result};
use holdem_runner::platform::{rename, sync_folder};
use holdem_runner::run::draw_seed;
use holdem_runner::text::{excerpt, grouped, suggest};
use serde::{Deserialize, Serialize};

use super::night_seed::{SECRETS_FOLDER, hash};
use super::schedule::this_second;
use super::students::{Student, Students, known_authors};
use super::teams::{Member, Members};
use super::{League, LeagueState, Roster, names, read_json, write_durably};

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
    #[serde(default)]
    pub(super) members: Members,
}

#[derive(Serialize, Deserialize)]
struct Invite {
    /// Who holds the token. A student of a team has it under their own name.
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
    /// These three are what a roster has said about the token's holder.
    pub student: Option<String>,
    pub email: Option<String>,
    pub team: Option<String>,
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
    /// Who has joined or left a team that was there before, or has a new address, in sentences.
    pub changes: Vec<String>,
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
            let member = invites.members.named(author).cloned();
            let is_out = |team: &&str| {
                invites.is_barred(team)
                    || league_state.disqualified_authors().any(|(out, _)| names::key(out) == names::key(team))
            };
            let team = member
                .as_ref()
                .and_then(|member| member.team.as_deref())
                .filter(|team| names::key(team) != key);
            if let Some(team) = team.filter(is_out) {
                return Err(Error::input(format_args!(
                    "the team of {author} is revoked or disqualified; invite \"{team}\" first"
                )));
            }
            let invitation =
                Invitation { replaced: earlier.is_some(), ..invites.add(author, member, league_state)? };
            self.readmit(league_state, author)?;
            self.save_invites(&invites, || deliver(&invitation))?;
            Ok(invitation)
        })
    }

    /// Invites those who have no token and are not barred. The names are distinct. Nothing changes
    /// unless `deliver` succeeds.
    pub fn invite_all(
        &self,
        roster: &Roster,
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
            let listed = Vec::from_iter(roster.students.iter().map(|entry| entry.student.clone()));
            let known_as = students.authors_to_invite(&listed, &known_authors(&invites, league_state))?;
            let mut members = Vec::new();
            for (entry, name) in roster.students.iter().zip(&known_as) {
                let name = names::tidied("author", name)?;
                if names::key(&name) != names::key(&entry.student.name) {
                    outcome
                        .renamed
                        .push(RenamedStudent { name: entry.student.name.clone(), author: name.clone() });
                }
                members.push(Member::new(name, entry.email.clone(), entry.team.clone()));
            }
            for member in
                invites.members.update(members, roster.has_teams, league_state, &mut outcome.changes)?
            {
                let is_out = |name: &&str| {
                    barred.contains(&names::key(name)) || disqualified.contains(&names::key(name))
                };
                if let Some(name) = [&*member.name, member.author()].into_iter().find(is_out) {
                    outcome
                        .left_out
                        .extend(outcome.left_out.iter().all(|out| out != name).then(|| name.to_owned()));
                } else if invited.contains(&names::key(&member.name)) {
                    outcome.already_invited += 1;
                } else {
                    outcome.invites.push(invites.add(&member.name.clone(), Some(member), league_state)?);
                }
            }
            self.save_students(&students)?;
            self.save_invites(&invites, || deliver(&outcome))?;
            Ok(outcome)
        })
    }

    /// Bars a student, or an author who has a token or a bot. Their bots stay entered. Returns the name as it was first spelt.
    pub fn revoke(&self, author: &str) -> Result<String> {
        self.change(|league_state| {
            let invites = Invites::of(&self.folder)?;
            let key = names::key(&self.author_named(author.to_owned(), &invites, league_state)?);
            let with_bots = league_state.bots.iter().filter_map(|bot| bot.author.as_deref());
            let teams = invites.members.iter().filter_map(|member| member.team.as_deref());
            let known: Vec<&str> =
                invites.authors().map(|(author, _)| author).chain(with_bots).chain(teams).collect();
            let Some(&author) = known.iter().find(|known| names::key(known) == key) else {
                let error = Error::input(format_args!("\"{}\" has no token and no bot", excerpt(author)));
                return Err(if known.is_empty() { error } else { error.adding(suggest(author, &known)) });
            };
            self.bar_author(author)?;
            Ok(author.to_owned())
        })
    }

    /// Ends the tokens of the author and of a team's students, and keeps them out until they are invited by name. It must be
    /// part of a transaction, whose lock keeps two changes apart, but a rollback does not undo it.
    pub(super) fn bar_author(&self, author: &str) -> Result<()> {
        let mut invites = Invites::of(&self.folder)?;
        let key = names::key(author);
        let in_team = invites.members.iter().filter(|member| names::key(member.author()) == key);
        let holders: HashSet<String> =
            in_team.map(|member| names::key(&member.name)).chain([key.clone()]).collect();
        invites.invites.retain(|invite| !holders.contains(&names::key(&invite.author)));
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
        let none =
            Self { version: VERSION, invites: Vec::new(), barred: Vec::new(), members: Members::default() };
        let invites = read_json(&path, "remove it, and invite everyone again")?.unwrap_or(none);
        match invites.version {
            VERSION => Ok(invites),
            other => Err(Error::input(format_args!("has version {other}; use a newer arena")).in_file(&path)),
        }
    }

    /// Hashes are compared, so the time that it takes says nothing about a token.
    pub fn author_of(&self, token: &str) -> Option<&str> {
        self.author_of_hash(&hash(token))
    }

    pub(super) fn author_of_hash(&self, sha256: &str) -> Option<&str> {
        self.invites
            .iter()
            .find(|invite| invite.sha256 == sha256)
            .map(|invite| self.author_for(&invite.author))
    }

    /// A student's team, or else the name itself. A student who is barred does not speak for their team.
    pub fn author_for<'a>(&'a self, name: &'a str) -> &'a str {
        self.members
            .named(name)
            .and_then(|member| member.team.as_deref())
            .filter(|_| !self.is_barred(name))
            .unwrap_or(name)
    }

    pub fn is_team(&self, name: &str) -> bool {
        let key = Some(names::key(name));
        self.members.iter().any(|member| member.team.as_deref().map(names::key) == key)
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

    fn add(
        &mut self,
        author: &str,
        member: Option<Member>,
        league_state: &LeagueState,
    ) -> Result<Invitation> {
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
        let (student, email, team) =
            member.map_or_else(Default::default, |it| (Some(it.name), it.email, it.team));
        Ok(Invitation {
            author: team.clone().unwrap_or(author),
            token,
            replaced: false,
            student,
            email,
            team,
        })
    }

    fn remove(&mut self, author: &str) -> Option<Invite> {
        let key = names::key(author);
        self.invites.extract_if(.., |invite| names::key(&invite.author) == key).next()
    }
}

fn now() -> String {
    this_second().to_string()
}

fn path_in(league_folder: &Path) -> PathBuf {
    league_folder.join(SECRETS_FOLDER).join(FILE_NAME)
}
