//! `games.csv` and `finishes.csv`: what each player took from each game.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use holdem_engine::MAX_CHIPS;
use holdem_engine::director::Score;
use holdem_engine::rules::PlayStyleCounts;
use holdem_sdk::Format;

use super::manifest::Manifest;
use super::{Cell, CsvReader, EntrantIndex, RunFile, Value};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::text::counted;

pub const COLUMNS: [&str; 12] = [
    "game",
    "player",
    "hands",
    "net",
    "faults",
    "place",
    "prize_micros",
    "vpip_hands",
    "pfr_hands",
    "postflop_raises",
    "postflop_choices",
    "showdowns",
];
pub(crate) const FINISH_COLUMNS: [&str; 5] = ["game", "player", "place", "prize", "hands"];

/// One row of `games.csv`, as far as standings need it.
pub struct GameRow {
    pub game: u32,
    pub entrant: usize,
    pub hands: u64,
    pub net: i128,
    pub faults: u64,
    /// Zero in cash.
    pub prize_micros: u64,
    pub style: PlayStyleCounts,
}

/// A game's rows of `games.csv`. `faults` is by score.
pub fn rows<'a>(
    game: u32,
    scores: &[Score],
    faults: &[u64],
    event: &'a Event,
) -> impl Iterator<Item = [Value<'a>; 12]> {
    scores.iter().zip(faults).map(move |(score, &faults)| {
        let [place, prize] = match score.finish {
            Some(finish) => [Value::count(finish.place), Value::count(finish.prize.micros())],
            None => [Value::Empty; 2],
        };
        let player = Value::Text(&event.entrants()[score.entrant].name);
        [
            Value::count(game),
            player,
            Value::count(score.hands),
            Value::Whole(score.net),
            Value::count(faults),
            place,
            prize,
            Value::count(score.style.entered),
            Value::count(score.style.raised_preflop),
            Value::count(score.style.postflop_raises),
            Value::count(score.style.postflop_choices),
            Value::count(score.style.showdowns),
        ]
    })
}

/// A game's rows of `finishes.csv`, by place and then by name. A cash game has none.
pub(crate) fn finish_rows<'a>(
    game: u32,
    scores: &[Score],
    event: &'a Event,
) -> impl Iterator<Item = [Value<'a>; 5]> {
    let finisher =
        |score: &Score| Some((score.finish?, event.entrants()[score.entrant].name.as_str(), score.hands));
    let mut finishers: Vec<_> = scores.iter().filter_map(finisher).collect();
    finishers.sort_by_key(|&(finish, player, _)| (finish.place, player));
    finishers.into_iter().map(move |(finish, player, hands)| {
        let prize = Value::Decimal(finish.prize.points());
        [Value::count(game), Value::Text(player), Value::count(finish.place), prize, Value::count(hands)]
    })
}

/// Reads the rows of the first `games` games, in any order, and checks that none is missing.
///
/// Unless the run is complete, whatever follows those rows is left unread.
pub(crate) fn read(
    folder: &Path,
    event: &Event,
    entrants: &EntrantIndex,
    games: u32,
    manifest: &Manifest,
    mut visit: impl FnMut(GameRow),
) -> Result<()> {
    let path = folder.join(RunFile::Games.file_name());
    let mut sheet = CsvReader::open(&path, COLUMNS)?.with_torn_end(!manifest.complete);
    let (is_cash, mut checker) = (event.format() == Format::Cash, RowChecker::new(event));
    let top_prize = event.config().prizes().max().unwrap_or_default().micros();
    while manifest.complete || checker.first_short <= games {
        let Some([game, player, hands, net, faults, _, prize, style @ ..]) =
            sheet.row()?.map(|row| row.cells())
        else {
            break;
        };
        let row = GameRow {
            game: game.number()?,
            entrant: entrants.find(player)?,
            hands: hands.number()?,
            net: net.number()?,
            faults: faults.number()?,
            prize_micros: if is_cash { 0 } else { prize.number()? },
            style: read_style(style)?,
        };
        if row.net.unsigned_abs() > u128::from(row.hands) * u128::from(MAX_CHIPS) {
            return Err(net.error("is more than a player could win or lose in that number of hands"));
        }
        let number = row.game;
        if !(1..=games).contains(&number) {
            return Err(game.error(format_args!("is {number}, but the run has {}", counted(games, "game"))));
        }
        if row.prize_micros > top_prize {
            return Err(prize.error("is larger than the top prize"));
        }
        checker.note(&row, [player, net, prize])?;
        visit(row);
        sheet.skip();
    }
    match checker.first_short {
        short if short <= games => {
            Err(Error::input(format_args!("rows of game {short} are missing")).in_file(&path))
        }
        _ => Ok(()),
    }
}

fn read_style(
    [entered, raised_preflop, postflop_raises, postflop_choices, showdowns]: [Cell<'_>; 5],
) -> Result<PlayStyleCounts> {
    Ok(PlayStyleCounts {
        entered: entered.number()?,
        raised_preflop: raised_preflop.number()?,
        postflop_raises: postflop_raises.number()?,
        postflop_choices: postflop_choices.number()?,
        showdowns: showdowns.number()?,
    })
}

/// Who has been seen in which game. Rows in their written order need room for one game only.
struct RowChecker {
    players_per_game: usize,
    /// The games before this one have all their rows.
    first_short: u32,
    later: HashMap<u32, GameTotals>,
    prize_pool: u128,
}

#[derive(Default)]
struct GameTotals {
    players: HashSet<usize>,
    net: i128,
    prize_micros: u128,
}

impl RowChecker {
    fn new(event: &Event) -> Self {
        let prize_pool = event.config().prizes().map(|prize| u128::from(prize.micros())).sum();
        Self {
            players_per_game: event.config().scores_per_game(),
            first_short: 1,
            later: HashMap::new(),
            prize_pool,
        }
    }

    fn note(&mut self, row: &GameRow, [player, net, prize]: [Cell<'_>; 3]) -> Result<()> {
        let game = row.game;
        let seen = self.later.entry(game).or_default();
        if game < self.first_short
            || seen.players.len() == self.players_per_game
            || !seen.players.insert(row.entrant)
        {
            return Err(player.error(format_args!("is repeated, or is an extra player, in game {game}")));
        }
        seen.net = seen.net.saturating_add(row.net);
        seen.prize_micros += u128::from(row.prize_micros);
        if seen.players.len() == self.players_per_game {
            if seen.net != 0 {
                return Err(net.error(format_args!("does not add up to 0 in game {game}")));
            }
            // Each prize may have been rounded by half a millionth.
            if seen.prize_micros.abs_diff(self.prize_pool) > self.players_per_game as u128 / 2 {
                return Err(prize.error(format_args!("does not add up to the payouts in game {game}")));
            }
        }
        while self
            .later
            .get(&self.first_short)
            .is_some_and(|seen| seen.players.len() == self.players_per_game)
        {
            self.later.remove(&self.first_short);
            self.first_short += 1;
        }
        Ok(())
    }
}
