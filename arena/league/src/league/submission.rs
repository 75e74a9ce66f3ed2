//! Submitting bots: each is admitted, checked, and then entered as a new version.

use std::borrow::Cow;
use std::sync::atomic::Ordering;

use holdem_runner::check::{Cancel, CheckResult};
use holdem_runner::error::{Error, Result};
use holdem_runner::event::BotSource;
use holdem_runner::players::{Identity, ModuleFile, Registry};
use holdem_runner::records::manifest::BotRecord;

use super::admission::check_not_house_name;
use super::recheck_entries::on_all_cores;
use super::{Invites, League, LeagueState, Rules, Status, SubmissionInProgressLock, names};

pub struct Submission {
    pub bot: BotSource,
    pub name: String,
    /// Only a house bot may have none, which makes it a baseline.
    pub author: Option<String>,
    /// Why it is rejected without a check.
    pub problem: Option<String>,
}

/// What comes with a submission through the site.
pub struct Upload {
    pub arrival: SubmissionInProgressLock,
    /// It must still work when the bot is entered.
    pub token: String,
    pub cancel: Cancel,
}

pub enum Verdict {
    Entered {
        /// The bot's name, as it was first spelt.
        name: String,
        version: usize,
        /// False if the bot's newest version was this very code.
        is_new: bool,
        /// The first night that it can play.
        night: u32,
        /// The commitment of that night, unless an earlier one has still to close.
        commitment: Option<String>,
        check_result: CheckResult,
        /// Warnings that only the organiser may see.
        warnings: Vec<String>,
    },
    Failed(CheckResult),
    /// A submission in a folder that is out of date, with the reason.
    Skipped(String),
}

/// What the submissions of one command or one upload share.
struct SubmissionContext<'a> {
    league: &'a League,
    rules: Rules,
    registry: &'a Registry,
    arrival: &'a SubmissionInProgressLock,
    route: SubmissionSource<'a>,
}

#[derive(Clone, Copy)]
enum SubmissionSource<'a> {
    Single,
    /// `earlier_versions` is how many versions the league had before the folder arrived.
    Folder {
        earlier_versions: usize,
    },
    Site(&'a Upload),
    /// An upload that a server left unchecked.
    Kept,
}

impl League {
    /// Checks the bot under the league's rules, and enters it if it passes. A rejection stores nothing.
    pub fn submit(&self, submission: &Submission, registry: &Registry) -> Result<Verdict> {
        let arrival = self.unpublished_state().and_then(|_| SubmissionInProgressLock::now(&self.folder))?;
        self.context(registry, &arrival, SubmissionSource::Single)?.submit(submission, &Cancel::default())
    }

    pub fn submit_upload(
        &self,
        submission: &Submission,
        upload: &Upload,
        registry: &Registry,
    ) -> Result<Verdict> {
        self.context(registry, &upload.arrival, SubmissionSource::Site(upload))?
            .submit(submission, &upload.cancel)
    }

    /// Checks a folder's bots on all cores, and enters them in order. One rejection does not keep the others
    /// out, unless `on_verdict` fails.
    pub fn submit_all(
        &self,
        submissions: &[Submission],
        registry: &Registry,
        mut on_verdict: impl FnMut(&Submission, Result<Verdict>) -> Result<()>,
    ) -> Result<()> {
        let league_state = self.unpublished_state()?;
        let arrival = SubmissionInProgressLock::now(&self.folder)?;
        let context = self.context(
            registry,
            &arrival,
            SubmissionSource::Folder { earlier_versions: league_state.versions.len() },
        )?;
        let invites = Invites::of(&self.folder)?;
        let rules = &context.rules;
        let module_mb = rules.with_placeholders()?.limits().module_mb;
        let check = |submission: &Submission, cancel: &Cancel| {
            if let Some(problem) = &submission.problem {
                return Err(Error::input(problem));
            }
            if let BotSource::Module(path) = &submission.bot {
                let sha256 = ModuleFile::OnDisk { path: path.clone(), module_mb }.sha256()?;
                if let Some(skipped) =
                    submission.skipped(&league_state, &invites, &BotRecord::Wasm { sha256 })
                {
                    return Ok(Err(skipped));
                }
            }
            submission.admitted(&league_state, registry)?;
            rules.check(&submission.bot, registry, cancel).map(Ok)
        };
        on_all_cores(submissions, check, |submission, checked: Result<Result<CheckResult, Verdict>>| {
            let verdict = checked.and_then(|checked| {
                checked.map_or_else(Ok, |check_result| context.enter(submission, check_result))
            });
            on_verdict(submission, verdict)
        })
    }

    /// Enters a bot that arrived earlier and has been checked since, unless a later version has overtaken it.
    pub(super) fn enter_as_of(
        &self,
        arrived_at: &str,
        submission: &Submission,
        check_result: CheckResult,
        registry: &Registry,
    ) -> Result<Verdict> {
        let mut arrival = SubmissionInProgressLock::now(&self.folder)?;
        arrival.time = arrived_at.parse().map_err(|_| Error::input("its time of arrival is damaged"))?;
        self.context(registry, &arrival, SubmissionSource::Kept)?.enter(submission, check_result)
    }

    /// The submission that enters an earlier version's code again, as the bot's next version.
    pub fn earlier_version(&self, name: &str, number: usize) -> Result<Submission> {
        let league_state = self.unpublished_state()?;
        let bot = &league_state.bots[league_state.eligible_bot(name)?];
        let version = number.checked_sub(1).and_then(|index| bot.versions.get(index)).ok_or_else(|| {
            Error::input(format_args!(
                "{} has no version {number}; its newest is {}",
                bot.name,
                bot.versions.len()
            ))
        })?;
        self.check_modules(&league_state, &[*version])?;
        let source = self.source_of(&league_state.versions[*version].code);
        Ok(Submission { bot: source, name: bot.name.clone(), author: bot.author.clone(), problem: None })
    }

    /// Adds a version of a bot. Call it in a transaction.
    pub(super) fn add_version(&self, bot: usize, code: &BotRecord, time: &str) -> Result<()> {
        let (sha256, house_bot, house_version) = match code {
            BotRecord::Wasm { sha256 } => (Some(sha256), None, None),
            BotRecord::Compiled { bot, version } => (None, Some(bot), Some(version)),
            BotRecord::Command { .. } | BotRecord::Human => unreachable!("a league holds only bots"),
        };
        let sql = "INSERT INTO versions VALUES ((SELECT count(*) FROM versions), ?, ?, ?, ?, ?)";
        self.database.execute(sql, (bot, sha256, house_bot, house_version, time))
    }

    fn context<'a>(
        &'a self,
        registry: &'a Registry,
        arrival: &'a SubmissionInProgressLock,
        route: SubmissionSource<'a>,
    ) -> Result<SubmissionContext<'a>> {
        Ok(SubmissionContext { league: self, rules: self.rules()?, registry, arrival, route })
    }
}

impl Submission {
    /// The name and the author as they are kept, and the bot that has the name already.
    fn admitted(
        &self,
        league_state: &LeagueState,
        registry: &Registry,
    ) -> Result<(String, Option<String>, Option<usize>)> {
        match (&self.bot, &self.author) {
            (BotSource::Command(_), _) => {
                return Err(Error::input(
                    "a league never runs a command; submit a Python bot's source, or the .wasm that `arena bot build` makes",
                ));
            }
            (BotSource::Module(path), None) if path.is_dir() => {
                return Err(Error::input(
                    "has an entry file at its top, so it is one bot, and needs an --author",
                )
                .in_file(path));
            }
            (BotSource::Module(_), None) => return Err(Error::input("a module needs an --author")),
            _ => {}
        }
        let name = names::tidied("name", &self.name)?;
        let author = self.author.as_deref().map(|author| names::tidied("author", author)).transpose()?;
        let known = league_state.admit(&name, author.as_deref())?;
        if known.is_none() && author.is_some() {
            check_not_house_name(&name, &self.bot, registry)?;
        }
        Ok((name, author, known))
    }

    fn skipped(&self, league_state: &LeagueState, invites: &Invites, code: &BotRecord) -> Option<Verdict> {
        let author = self.author.as_deref()?;
        let barred = || "its author is revoked or disqualified, until you invite them by name".to_owned();
        let reason = league_state.reason_to_skip(&self.name, author, code);
        reason.or_else(|| invites.is_barred(author).then(barred)).map(Verdict::Skipped)
    }
}

impl SubmissionContext<'_> {
    fn submit(&self, submission: &Submission, cancel: &Cancel) -> Result<Verdict> {
        // Checked now so that a rejection does not wait for the compiler, and again on entering.
        submission.admitted(&self.league.unpublished_state()?, self.registry)?;
        self.enter(submission, self.rules.check(&submission.bot, self.registry, cancel)?)
    }

    /// A module that has waited must not replace one that its author sent after it had arrived.
    fn overtaken(
        &self,
        submission: &Submission,
        league_state: &LeagueState,
        earlier_versions: usize,
    ) -> Option<Verdict> {
        let arrived_at = self.arrival.time.to_string();
        let bot = league_state.find_bot(&submission.name)?;
        let mut since = league_state.versions[earlier_versions..].iter();
        let newer = since.rfind(|version| version.bot == bot && version.submitted_at >= arrived_at)?;
        Some(Verdict::Skipped(format!(
            "version {} of {} arrived after it",
            newer.number, league_state.bots[bot].name
        )))
    }

    fn enter(&self, submission: &Submission, check_result: CheckResult) -> Result<Verdict> {
        if !check_result.passed() {
            return Ok(Verdict::Failed(check_result));
        }
        let league = self.league;
        let (code, module) = code_of(&check_result, &submission.bot, self.registry)?;
        league.change(|league_state| {
            match self.route {
                SubmissionSource::Single => {}
                SubmissionSource::Kept => {
                    if let Some(skipped) = self.overtaken(submission, league_state, 0) {
                        return Ok(skipped);
                    }
                }
                // Again, since much can happen during the checks.
                SubmissionSource::Folder { earlier_versions } => {
                    let skipped = submission.skipped(league_state, &Invites::of(&league.folder)?, &code);
                    if let Some(skipped) = skipped.or_else(|| self.overtaken(submission, league_state, earlier_versions)) {
                        return Ok(skipped);
                    }
                }
                SubmissionSource::Site(upload) => {
                    let is_revoked = Invites::of(&league.folder)?.author_of(&upload.token).is_none();
                    if is_revoked || upload.cancel.load(Ordering::Relaxed) {
                        return Err(Error::host("the upload was stopped"));
                    }
                }
            }
            let (name, author, known) = submission.admitted(league_state, self.registry)?;
            if let (BotRecord::Wasm { sha256 }, Some(bytes)) = (&code, &module) {
                league.store_module(sha256, bytes)?;
            }
            let id = known.unwrap_or(league_state.bots.len());
            let sql = "INSERT INTO bots VALUES (?, ?, ?, 'entered', NULL) ON CONFLICT (id) DO UPDATE SET status = 'entered'";
            league.database.execute(sql, (id, &name, author.as_deref().map(|author| league_state.spelling_of(author))))?;
            if known.is_some_and(|id| league_state.bots[id].status == Status::Withdrawn) {
                league.database.execute("INSERT OR REPLACE INTO reentries VALUES (?, ?)", (id, self.arrival.time.to_string()))?;
            }
            let is_new = known.is_none_or(|id| league_state.versions[league_state.bots[id].newest_version()].code != code);
            if is_new {
                league.add_version(id, &code, &self.arrival.time.to_string())?;
            }

            let league_state = league.league_state()?;
            let bot = &league_state.bots[id];
            league.record_check(bot.newest_version(), &self.rules)?;
            let night = league_state.night_for(self.arrival.time);
            Ok(Verdict::Entered {
                name: bot.name.clone(),
                version: bot.versions.len(),
                is_new,
                night,
                commitment: league_state.night(night).ok().map(|night| night.commitment.clone()),
                check_result,
                warnings: league_state.identical_modules(&league_state.entered(), Some(&code)),
            })
        })
    }
}

/// The bot's record and its module's bytes. Fails if the module has changed since the check.
fn code_of(
    check_result: &CheckResult,
    bot: &BotSource,
    registry: &Registry,
) -> Result<(BotRecord, Option<Cow<'static, [u8]>>)> {
    let sha256 = match check_result.identity.clone() {
        Identity::Compiled { bot, version } => return Ok((BotRecord::Compiled { bot, version }, None)),
        Identity::Wasm { sha256 } => sha256,
        Identity::Command(_) => unreachable!("commands were refused"),
    };
    let file = match bot {
        BotSource::Module(path) => {
            ModuleFile::OnDisk { path: path.clone(), module_mb: check_result.limits.module_mb }
        }
        _ => registry.modules().find(|(hash, _)| *hash == sha256).expect("the registry has loaded it").1,
    };
    let bytes = file.read_again(&sha256)?;
    Ok((BotRecord::Wasm { sha256 }, Some(bytes)))
}
