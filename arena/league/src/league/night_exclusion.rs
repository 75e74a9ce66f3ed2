//! Leaving bots out of a night that has closed, so that it can be finished.

use std::collections::BTreeSet;

use holdem_runner::error::{Error, Result};
use holdem_runner::records::manifest;
use holdem_runner::text::{excerpt, suggest};

use super::{League, names, remove_if_present};

impl League {
    /// The night then starts again from its first game, on the same seed. A bot that is left out
    /// already changes nothing, so the same command can resume the night. The caller holds its lock.
    pub(super) fn leave_out(&self, players: &[String], reason: &str) -> Result<()> {
        let reason = names::remark("reason", reason)?;
        self.change(|league_state| {
            let night = league_state.pending_night().ok_or_else(|| {
                let number = league_state.open_night().number;
                Error::input(format_args!(
                    "entries for night {number} are still open, so use `arena league withdraw` \
                     instead of --without"
                ))
            })?;
            let entered = night.frozen_field();
            let version_of = |player: &String| {
                let bot = league_state.find_bot(player);
                entered
                    .iter()
                    .copied()
                    .find(|&version| Some(league_state.versions[version].bot) == bot)
                    .ok_or_else(|| {
                        let known: Vec<&str> =
                            entered.iter().map(|&version| &*league_state.bot_of(version).name).collect();
                        Error::input(format_args!(
                            "night {} has no bot \"{}\"; {}",
                            night.number,
                            excerpt(player),
                            suggest(player, &known)
                        ))
                    })
            };
            let named = players.iter().map(version_of).collect::<Result<BTreeSet<_>>>()?;
            let (leaving, staying): (Vec<_>, Vec<_>) =
                night.field().into_iter().partition(|version| named.contains(version));
            if leaving.is_empty() {
                return Ok(());
            }
            if staying.len() < 2 {
                return Err(Error::input(format_args!(
                    "that would leave fewer than 2 bots in night {}; to cancel the night, use `arena \
                     league void`",
                    night.number
                )));
            }
            // The rules must still make sense for the smaller field.
            self.event(&self.rules_of(night), league_state, &staying)?;

            let rows = leaving.iter().map(|version| (night.number, version, reason));
            self.database.execute_each("INSERT INTO exclusions VALUES (?, ?, ?)", rows)?;
            self.database.execute("UPDATE costs SET seconds = 0 WHERE night = ?", [night.number])?;
            // Without its manifest the folder holds no game. If the commit fails, the games are only played again.
            remove_if_present(&self.night_folder(night.number).join(manifest::FILE_NAME))
        })
    }
}
