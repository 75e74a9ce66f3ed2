//! `games.csv` and `finishes.csv`: what each player took from each game.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use holdem_sdk::Format;

use super::Ledger;
use super::rows::{Names, Row};
use super::sheet::Sheet;
use crate::director::Score;
use crate::error::{Error, Result};
use crate::event::{Event, MAX_CHIPS};
use crate::text::{counted, excerpt};

pub(super) const COLUMNS: [&str; 7] = ["game", "player", "hands", "net", "faults", "place", "prize_micros"];
pub(super) const FINISH_COLUMNS: [&str; 5] = ["game", "player", "place", "prize", "hands"];

/// One row of `games.csv`, as far as standings need it.
pub(crate) struct GameRow {
    pub entrant: usize,
    pub hands: u64,
    pub net: i128,
    pub faults: u64,
    /// Zero in cash.
    pub prize_micros: u64,
}

pub(crate) fn write(game: u32, score: &Score, faults: u64, names: &Names, out: &mut Vec<u8>) {
    let row = &mut Row(out);
    row.number(game).comma().names(names, &[score.entrant]).comma();
    row.number(score.hands).comma().number(score.net).comma().number(faults).comma();
    match score.finish {
        Some(finish) => row.number(finish.place).comma().number(finish.prize.micros()).end(),
        None => row.comma().end(),
    }
}

/// Writes a tournament's rows of `finishes.csv`, by place and then by name.
pub(crate) fn write_finishes(game: u32, scores: &[Score], event: &Event, names: &Names, out: &mut Vec<u8>) {
    let mut finishers: Vec<_> = scores.iter().filter_map(|score| Some((score.finish?, score))).collect();
    finishers.sort_by_key(|(finish, score)| (finish.place, &event.entrants()[score.entrant].name));
    let row = &mut Row(out);
    for (finish, score) in finishers {
        row.number(game).comma().names(names, &[score.entrant]).comma();
        row.number(finish.place).comma().plain(finish.prize.to_string()).comma().number(score.hands).end();
    }
}

/// Reads the rows of the first `games` games, in any order, and checks that none is missing.
///
/// `len` cuts off what an unfinished run has written beyond its last whole game.
pub(crate) fn read(
    folder: &Path,
    event: &Event,
    games: u32,
    len: Option<u64>,
    mut visit: impl FnMut(GameRow),
) -> Result<()> {
    let path = folder.join(Ledger::Games.file_name());
    let mut sheet = Sheet::open(&path, ["game", "player", "hands", "net", "faults", "prize_micros"], len)?;
    let entrants: HashMap<&str, usize> =
        event.entrants().iter().map(|entrant| &*entrant.name).zip(0..).collect();
    let (is_cash, mut attendance) = (event.format() == Format::Cash, Attendance::new(event));
    while let Some([game, player, hands, net, faults, prize]) = sheet.next_row()? {
        let unknown = || player.error(format_args!("\"{}\" is not in run.json", excerpt(&player.text())));
        let row = GameRow {
            entrant: *entrants.get(&*player.text()).ok_or_else(unknown)?,
            hands: hands.number()?,
            net: net.number()?,
            faults: faults.number()?,
            prize_micros: if is_cash { 0 } else { prize.number()? },
        };
        if row.net.unsigned_abs() > u128::from(row.hands) * u128::from(MAX_CHIPS) {
            return Err(net.error("is more than so many hands could move"));
        }
        let number = game.number()?;
        if !(1..=games).contains(&number) {
            return Err(game.error(format_args!("is {number}, but the run has {}", counted(games, "game"))));
        }
        if !attendance.note(number, row.entrant) {
            return Err(player.error(format_args!("is one too many in game {number}")));
        }
        visit(row);
    }
    match attendance.first_short_game() {
        short if short <= games => {
            Err(Error::input(format_args!("rows of game {short} are missing")).in_file(&path))
        }
        _ => Ok(()),
    }
}

/// Who has been seen in which game. Rows in their written order need room for one game only.
struct Attendance {
    players_per_game: usize,
    /// The games before this one have all their rows.
    first_short: u32,
    later: HashMap<u32, HashSet<usize>>,
}

impl Attendance {
    fn new(event: &Event) -> Self {
        Self { players_per_game: event.players_per_game(), first_short: 1, later: HashMap::new() }
    }

    /// False if the game has this player already, or is full.
    fn note(&mut self, game: u32, entrant: usize) -> bool {
        let players = self.later.entry(game).or_default();
        let has_room =
            game >= self.first_short && players.len() < self.players_per_game && players.insert(entrant);
        while self.later.get(&self.first_short).is_some_and(|players| players.len() == self.players_per_game)
        {
            self.later.remove(&self.first_short);
            self.first_short += 1;
        }
        has_room
    }

    fn first_short_game(&self) -> u32 {
        self.first_short
    }
}
