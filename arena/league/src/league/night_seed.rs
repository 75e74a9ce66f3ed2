//! A night's seed: a secret that was committed to beforehand, the frozen entries, and a beacon.

use std::fs;
use std::path::PathBuf;

use holdem_runner::error::{Error, Result};
use holdem_runner::players::sha256_of;
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::run::draw_seed;

use super::{League, LeagueState, Night, permissions, write_durably};

pub(super) const SECRETS_FOLDER: &str = "secrets";

impl League {
    /// Draws the night's secret, and commits to it. Call it in a transaction.
    pub(super) fn open_night(&self, number: u32) -> Result<()> {
        self.make_secrets_folder()?;
        let secret = [draw_seed()?, draw_seed()?].map(|half| half.as_str().to_owned()).concat();
        write_durably(&self.secret_file(number), secret.as_bytes())?;
        let sql = "INSERT INTO nights (number, state, commitment) VALUES (?, 'open', ?)";
        self.database.execute(sql, (number, hash(&secret)))
    }

    pub(super) fn make_secrets_folder(&self) -> Result<()> {
        permissions::make(&self.folder, SECRETS_FOLDER).map(drop)
    }

    /// The unrevealed secret, if it is still the one that was committed to.
    pub(super) fn kept_secret(&self, night: &Night) -> Result<String> {
        let path = self.secret_file(night.number);
        let secret =
            fs::read_to_string(&path).map_err(|cause| Error::reading(&path, cause)).and_then(|text| {
                let problem = format!("is not the secret that night {} committed to", night.number);
                Some(text.trim().to_owned())
                    .filter(|secret| hash(secret) == night.commitment)
                    .ok_or_else(|| Error::input(problem))
            });
        secret.map_err(|error| {
            error
                .in_file(&path)
                .adding("restore it from a copy of the league, or cancel the night with `arena league void`")
        })
    }

    fn secret_file(&self, number: u32) -> PathBuf {
        self.folder.join(SECRETS_FOLDER).join(format!("{number}.txt"))
    }
}

impl Night {
    /// The night's seed, once it has begun and its secret is revealed.
    pub fn seed(&self) -> Option<String> {
        let secret = self
            .revealed_secret()
            .filter(|_| matches!(self.state, super::NightPhase::Playing | super::NightPhase::Played))?;
        Some(self.seed_from(secret))
    }

    /// The secret, if it is revealed. A night that was voided because its secret was lost has none.
    pub fn revealed_secret(&self) -> Option<&str> {
        self.secret.as_deref().filter(|secret| !secret.is_empty())
    }

    pub(super) fn seed_from(&self, secret: &str) -> String {
        let [entries, beacon] =
            [&self.entries_hash, &self.beacon].map(|text| text.as_deref().unwrap_or_default());
        hash(&format!("{secret}\n{entries}\n{beacon}\n"))
    }
}

/// Hashes everything that closing freezes. No name holds `|` or a line break, so no two fields run together.
pub(super) fn entries_hash(
    league_state: &LeagueState,
    night: &Night,
    event: &str,
    field: &[usize],
) -> String {
    let line = |&version: &usize| {
        let (bot, code) = (league_state.bot_of(version), code_label(&league_state.versions[version].code));
        format!("{}|{}|{code}\n", bot.name, bot.author.as_deref().unwrap_or_default())
    };
    let field: String = field.iter().map(line).collect();
    hash(&format!("{}\n{}\n{}\n{field}", night.number, night.commitment, hash(event)))
}

pub(super) fn code_label(code: &BotRecord) -> String {
    match code {
        BotRecord::Wasm { sha256 } => sha256.clone(),
        BotRecord::Compiled { bot, version } => format!("{bot}@{version}"),
        // No league enters these, but an edited run folder can name them.
        BotRecord::Command { command, .. } => format!("cmd:{}", command.join(" ")),
        BotRecord::Human => "human".to_owned(),
    }
}

pub(super) fn hash(text: &str) -> String {
    sha256_of(text.as_bytes()).expect("a slice can always be read")
}
