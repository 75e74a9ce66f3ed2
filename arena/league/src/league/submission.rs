//! Handing in bots: each is admitted, checked, and then entered as a new version.

use std::borrow::Cow;
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use holdem_runner::check::{Cancel, Checkup};
use holdem_runner::error::{Error, Result};
use holdem_runner::event::BotSource;
use holdem_runner::players::{Identity, ModuleFile, Registry};
use holdem_runner::records::manifest::BotRecord;

use super::admission::check_not_house_name;
use super::entry_check::on_all_cores;
use super::{Arrival, Book, Invites, League, Rules, names};

pub struct Submission {
    pub bot: BotSource,
    pub name: String,
    /// Only a house bot may have none, which makes it a yardstick.
    pub author: Option<String>,
}

/// What comes with a submission through the site.
pub struct Upload {
    pub arrival: Arrival,
    /// It must still work when the bot is entered.
    pub token: String,
    pub cancel: Cancel,
}

pub enum Verdict {
    Entered {
        /// As it was first spelt.
        name: String,
        version: usize,
        /// False if the bot's newest version was this very code.
        is_new: bool,
        /// The first that it can play.
        night: u32,
        /// That night's.
        commitment: String,
        checkup: Checkup,
        /// For the organiser alone.
        warnings: Vec<String>,
    },
    Failed(Checkup),
    /// One of a folder that is out of date, with the reason.
    Skipped(String),
}

/// What the submissions of one command or one upload share.
struct Intake<'a> {
    league: &'a League,
    rules: Rules,
    registry: &'a Registry,
    arrival: &'a Arrival,
    route: Route<'a>,
}

#[derive(Clone, Copy)]
enum Route<'a> {
    Single,
    /// With how many versions the league had before it arrived.
    Folder {
        earlier_versions: usize,
    },
    Site(&'a Upload),
}

impl League {
    /// Checks the bot under the league's rules, and enters it if it passes. A refusal stores nothing.
    pub fn submit(&self, submission: &Submission, registry: &Registry) -> Result<Verdict> {
        let arrival = self.own_book().and_then(|_| Arrival::now(&self.folder))?;
        self.intake(registry, &arrival, Route::Single)?.submit(submission, &Cancel::default())
    }

    pub fn submit_upload(
        &self,
        submission: &Submission,
        upload: &Upload,
        registry: &Registry,
    ) -> Result<Verdict> {
        self.intake(registry, &upload.arrival, Route::Site(upload))?.submit(submission, &upload.cancel)
    }

    /// Checks a folder's bots on all cores, and enters them in order. One refusal does not keep the
    /// others out, unless `on_verdict` fails.
    pub fn submit_all(
        &self,
        submissions: &[Submission],
        registry: &Registry,
        mut on_verdict: impl FnMut(&Submission, Result<Verdict>) -> Result<()>,
    ) -> Result<()> {
        let book = self.own_book()?;
        let arrival = Arrival::now(&self.folder)?;
        let intake =
            self.intake(registry, &arrival, Route::Folder { earlier_versions: book.versions.len() })?;
        let invites = Invites::of(&self.folder)?;
        let rules = &intake.rules;
        let module_mb = rules.with_stand_ins()?.limits().module_mb;
        let check = |submission: &Submission, cancel: &Cancel| {
            if let BotSource::Module(path) = &submission.bot {
                let sha256 = ModuleFile::OnDisk { path: path.clone(), module_mb }.sha256()?;
                if let Some(skipped) = submission.skipped(&book, &invites, &BotRecord::Wasm { sha256 }) {
                    return Ok(Err(skipped));
                }
            }
            submission.admitted(&book, registry)?;
            rules.check(&submission.bot, registry, cancel).map(Ok)
        };
        on_all_cores(submissions, check, |submission, checked: Result<Result<Checkup, Verdict>>| {
            let verdict = checked
                .and_then(|checked| checked.map_or_else(Ok, |checkup| intake.enter(submission, checkup)));
            on_verdict(submission, verdict)
        })
    }

    /// It is part of a transaction.
    pub(super) fn add_version(&self, bot: usize, code: &BotRecord, time: SystemTime) -> Result<()> {
        let (sha256, house_bot, house_version) = match code {
            BotRecord::Wasm { sha256 } => (Some(sha256), None, None),
            BotRecord::Compiled { bot, version } => (None, Some(bot), Some(version)),
            BotRecord::Command { .. } | BotRecord::Human => unreachable!("a league holds only bots"),
        };
        let time = humantime::format_rfc3339_seconds(time).to_string();
        let sql = "INSERT INTO versions VALUES ((SELECT count(*) FROM versions), ?, ?, ?, ?, ?)";
        self.database.execute(sql, (bot, sha256, house_bot, house_version, time))
    }

    fn intake<'a>(
        &'a self,
        registry: &'a Registry,
        arrival: &'a Arrival,
        route: Route<'a>,
    ) -> Result<Intake<'a>> {
        Ok(Intake { league: self, rules: self.rules()?, registry, arrival, route })
    }
}

impl Submission {
    /// The name and the author as they are kept, and the bot that has the name already.
    fn admitted(&self, book: &Book, registry: &Registry) -> Result<(String, Option<String>, Option<usize>)> {
        match (&self.bot, &self.author) {
            (BotSource::Command(_), _) => {
                return Err(Error::input(
                    "a league never runs a command; hand in the .wasm that `arena bot build` makes",
                ));
            }
            (BotSource::Module(_), None) => return Err(Error::input("a module needs an --author")),
            _ => {}
        }
        let name = names::tidied("name", &self.name)?;
        let author = self.author.as_deref().map(|author| names::tidied("author", author)).transpose()?;
        let known = book.admit(&name, author.as_deref())?;
        if known.is_none() && author.is_some() {
            check_not_house_name(&name, &self.bot, registry)?;
        }
        Ok((name, author, known))
    }

    fn skipped(&self, book: &Book, invites: &Invites, code: &BotRecord) -> Option<Verdict> {
        let author = self.author.as_deref()?;
        let barred = || "its author is revoked or disqualified, until you invite them by name".to_owned();
        let reason = book.reason_to_skip(&self.name, author, code);
        reason.or_else(|| invites.is_barred(author).then(barred)).map(Verdict::Skipped)
    }
}

impl Intake<'_> {
    fn submit(&self, submission: &Submission, cancel: &Cancel) -> Result<Verdict> {
        // Now, so that a refusal does not wait for the compiler, and again when it counts.
        submission.admitted(&self.league.own_book()?, self.registry)?;
        self.enter(submission, self.rules.check(&submission.bot, self.registry, cancel)?)
    }

    /// A folder's module must not replace one that its author sent after the folder arrived.
    fn overtaken(&self, submission: &Submission, book: &Book, earlier_versions: usize) -> Option<Verdict> {
        let arrived_at = humantime::format_rfc3339_seconds(self.arrival.time).to_string();
        let bot = book.find_bot(&submission.name)?;
        let mut since = book.versions[earlier_versions..].iter();
        let newer = since.rfind(|version| version.bot == bot && version.submitted_at >= arrived_at)?;
        Some(Verdict::Skipped(format!(
            "version {} of {} arrived after it",
            newer.number, book.bots[bot].name
        )))
    }

    fn enter(&self, submission: &Submission, checkup: Checkup) -> Result<Verdict> {
        if !checkup.passed() {
            return Ok(Verdict::Failed(checkup));
        }
        let league = self.league;
        let (code, module) = code_of(&checkup, &submission.bot, self.registry)?;
        league.change(|book| {
            match self.route {
                Route::Single => {}
                // Again, since much can happen during the checks.
                Route::Folder { earlier_versions } => {
                    let skipped = submission.skipped(book, &Invites::of(&league.folder)?, &code);
                    if let Some(skipped) = skipped.or_else(|| self.overtaken(submission, book, earlier_versions)) {
                        return Ok(skipped);
                    }
                }
                Route::Site(upload) => {
                    let is_revoked = Invites::of(&league.folder)?.author_of(&upload.token).is_none();
                    if is_revoked || upload.cancel.load(Ordering::Relaxed) {
                        return Err(Error::host("the upload was stopped"));
                    }
                }
            }
            let (name, author, known) = submission.admitted(book, self.registry)?;
            if let (BotRecord::Wasm { sha256 }, Some(bytes)) = (&code, &module) {
                league.store_module(sha256, bytes)?;
            }
            let id = known.unwrap_or(book.bots.len());
            let sql = "INSERT INTO bots VALUES (?, ?, ?, 'entered', NULL) ON CONFLICT (id) DO UPDATE SET status = 'entered'";
            league.database.execute(sql, (id, &name, author.as_deref().map(|author| book.spelling_of(author))))?;
            let is_new = known.is_none_or(|id| book.versions[book.bots[id].newest_version()].code != code);
            if is_new {
                league.add_version(id, &code, self.arrival.time)?;
            }

            let book = league.book()?;
            let bot = &book.bots[id];
            league.record_check(bot.newest_version(), &self.rules)?;
            Ok(Verdict::Entered {
                name: bot.name.clone(),
                version: bot.versions.len(),
                is_new,
                night: book.open_night().number,
                commitment: book.open_night().commitment.clone(),
                checkup,
                warnings: book.identical_modules(&book.entered(), Some(&code)),
            })
        })
    }
}

/// With the module's bytes, if they are still those that were checked.
fn code_of(
    checkup: &Checkup,
    bot: &BotSource,
    registry: &Registry,
) -> Result<(BotRecord, Option<Cow<'static, [u8]>>)> {
    let sha256 = match checkup.identity.clone() {
        Identity::Compiled { bot, version } => return Ok((BotRecord::Compiled { bot, version }, None)),
        Identity::Wasm { sha256 } => sha256,
        Identity::Command(_) => unreachable!("commands were refused"),
    };
    let file = match bot {
        BotSource::Module(path) => {
            ModuleFile::OnDisk { path: path.clone(), module_mb: checkup.limits.module_mb }
        }
        _ => registry.modules().find(|(hash, _)| *hash == sha256).expect("the registry has loaded it").1,
    };
    let bytes = file.read_again(&sha256)?;
    Ok((BotRecord::Wasm { sha256 }, Some(bytes)))
}
