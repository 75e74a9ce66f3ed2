//! An event file's settings: their defaults, their ranges and how they depend on each other.

use std::path::Path;
use std::time::Duration;

use holdem_sdk::host::Level;
use holdem_sdk::{Betting, Chips, Format};

use super::fields::{Document, Field, Table};
use super::{
    CashRules, Casting, Entrant, Event, GameRules, Limits, MAX_CHIPS, MAX_COUNT, Prize, TournamentRules,
    entrants, keys,
};
use crate::error::{Error, Result};
use crate::rules::Structure;
use crate::seeds::RunSeed;
use crate::text::{grouped, is_printable};

const DEFAULT_LEVEL: Level =
    Level { small_blind: Chips(10), big_blind: Chips(20), ante: Chips::ZERO, big_blind_ante: Chips::ZERO };
const MAX_TITLE_CHARS: usize = 200;
const MAX_FUEL: u64 = 1_000_000_000_000;

pub(super) fn parse(text: &str, folder: &Path, casting: &Casting) -> Result<Event> {
    let document = Document::new(text.trim_start_matches('\u{feff}'));
    let root = document.parse()?;
    let table = Table::root(&document, &root, &keys::EVENT)?;

    let format = table
        .get("format")
        .map_or(Ok(Format::Tournament), |field| field.choice(Format::ALL, Format::as_str))?;
    let (tournament, cash) = (tournament_rules(&table)?, cash_rules(&table, format)?);
    let stack = Chips(table.count("stack", 1..=MAX_CHIPS, 1_000)?);
    let seats = table.count("seats", 2..=9_u8, 9)?.into();
    let mut event = Event {
        file: None,
        name: table.get("name").map(title).transpose()?,
        payout_points: tournament
            .payouts
            .iter()
            .filter(|_| format != Format::Cash)
            .map(|prize| prize.points())
            .collect(),
        rules: if format == Format::Cash { GameRules::Cash(cash) } else { GameRules::Tournament(tournament) },
        structure: structure(&table)?,
        seats,
        games: table.count("games", 1..=MAX_COUNT, if format == Format::Cash { 100 } else { 1 })?,
        seed: table.get("seed").map(seed).transpose()?,
        limits: table.get("limits").map_or(Ok(Limits::DEFAULT), limits)?,
        time_limit: table.get("max_minutes").map(time_limit).transpose()?,
        entrants: entrants::read(&table, stack, seats, folder, casting)?,
        in_turn: false,
        warnings: Vec::new(),
    };
    check_chips_in_play(&event.entrants, event.players_per_game())?;
    event.warnings = idle_keys(&table, &event);
    if let Some(field) = table.get("payouts").filter(|_| format != Format::Cash) {
        let (places, entrants) = (event.payout_points.len(), event.entrants.len());
        if event.prizes().all(|prize| prize == Prize::default()) {
            return Err(field.error(format_args!(
                "pays nothing to the first {entrants} places, so the bots could not be ranked"
            )));
        }
        let idle = field.error(format_args!("has {places} places, but there are only {entrants} entrants"));
        event.warnings.extend((places > entrants).then(|| idle.to_string()));
    }
    Ok(event)
}

fn title(field: Field<'_>) -> Result<String> {
    let text = field.text()?;
    let valid = text.chars().count() <= MAX_TITLE_CHARS && text.chars().all(is_printable);
    valid
        .then(|| text.to_owned())
        .ok_or_else(|| field.expected(format_args!("at most {MAX_TITLE_CHARS} printable characters")))
}

fn seed(field: Field<'_>) -> Result<RunSeed> {
    let text = field.integer_text().or_else(|| field.text().ok().map(str::to_owned));
    let text = text.ok_or_else(|| field.expected("text in quotes or a whole number"))?;
    RunSeed::new(&text).map_err(|cause| field.error(format_args!("cannot be used: {cause}")))
}

fn structure(table: &Table<'_>) -> Result<Structure> {
    let cap = table.count("raise_cap", 1..=1_000, 4)?;
    Ok(match table.get("betting").map(|field| field.choice(Betting::ALL, Betting::as_str)).transpose()? {
        Some(Betting::PotLimit) => Structure::PotLimit,
        Some(Betting::FixedLimit) => Structure::FixedLimit { cap },
        _ => Structure::NoLimit,
    })
}

fn tournament_rules(table: &Table<'_>) -> Result<TournamentRules> {
    let winner_takes_all = Prize::from_points(100.0).into_iter().collect();
    Ok(TournamentRules {
        levels: levels(table)?,
        hands_per_level: table.count("hands_per_level", 1..=MAX_COUNT, 20)?,
        payouts: table.get("payouts").map_or(Ok(winner_takes_all), payouts)?,
        max_rounds: table.count("max_rounds", 1..=MAX_COUNT, 100_000)?,
    })
}

fn cash_rules(table: &Table<'_>, format: Format) -> Result<CashRules> {
    let levels = levels(table)?;
    let duplicate = table.get("duplicate").map_or(Ok(false), |field| field.flag())?;
    if format == Format::Cash && levels.len() > 1 {
        return Err(table
            .require("levels")?
            .error(format_args!("has {} levels, but a cash game has one", levels.len())));
    }
    if format != Format::Cash && duplicate {
        return Err(table.require("duplicate")?.error("works only in cash games; add format = \"cash\""));
    }
    Ok(CashRules {
        level: levels[0],
        hands_per_game: table.count("hands_per_game", 1..=MAX_COUNT, 100)?,
        duplicate,
    })
}

fn levels(table: &Table<'_>) -> Result<Vec<Level>> {
    let Some(field) = table.get("levels") else { return Ok(vec![DEFAULT_LEVEL]) };
    let levels =
        field.list("[{ small_blind = 10, big_blind = 20 }]")?.map(level).collect::<Result<Vec<_>>>()?;
    if levels.is_empty() { Err(field.error("needs at least one level")) } else { Ok(levels) }
}

fn level(field: Field<'_>) -> Result<Level> {
    let table = field.table(&keys::LEVEL)?;
    let big_blind = table.require("big_blind")?.count(1..=MAX_CHIPS)?;
    let small_blind = table.require("small_blind")?;
    let level = Level {
        small_blind: Chips(small_blind.count(1..=MAX_CHIPS)?),
        big_blind: Chips(big_blind),
        ante: Chips(table.count("ante", 0..=MAX_CHIPS, 0)?),
        big_blind_ante: Chips(table.count("big_blind_ante", 0..=MAX_CHIPS, 0)?),
    };
    if level.small_blind > level.big_blind {
        return Err(small_blind.expected(format_args!("at most the `big_blind` of {big_blind}")));
    }
    Ok(level)
}

fn payouts(field: Field<'_>) -> Result<Vec<Prize>> {
    let prize = |item: Field<'_>| {
        let expected = || item.expected(format_args!("numbers from 0 to {}", grouped(Prize::MAX_POINTS)));
        item.number().and_then(Prize::from_points).ok_or_else(expected)
    };
    let prizes = field.list("[50, 30, 20]")?.map(prize).collect::<Result<Vec<_>>>()?;
    if prizes.len() > entrants::MAX_ENTRANTS {
        return Err(
            field.error(format_args!("may pay at most {} places", grouped(entrants::MAX_ENTRANTS as u64)))
        );
    }
    Ok(prizes)
}

fn limits(field: Field<'_>) -> Result<Limits> {
    let table = field.table(&keys::LIMITS)?;
    Ok(Limits {
        fuel: table.count("fuel", 1..=MAX_FUEL, Limits::DEFAULT.fuel)?,
        fuel_per_hand: table.get("fuel_per_hand").map(|field| field.count(1..=MAX_FUEL)).transpose()?,
        memory_mb: table.count("memory_mb", 1..=4_096, Limits::DEFAULT.memory_mb)?,
        module_mb: table.count("module_mb", 1..=4_096, Limits::DEFAULT.module_mb)?,
        clock: table.get("seconds").map_or(Ok(Limits::DEFAULT.clock), clock)?,
        ..Limits::DEFAULT
    })
}

fn time_limit(field: Field<'_>) -> Result<Duration> {
    let minutes = field.number().filter(|&minutes| minutes > 0.0 && minutes <= 1e6);
    let minutes = minutes.ok_or_else(|| field.expected("a number above 0, and at most 1,000,000"))?;
    Ok(Duration::from_secs_f64(60.0 * minutes))
}

fn clock(field: Field<'_>) -> Result<Duration> {
    let seconds = field.number().filter(|seconds| (0.01..=86_400.0).contains(seconds));
    let millis = seconds.ok_or_else(|| field.expected("a number from 0.01 to 86,400"))? * 1e3;
    Ok(Duration::from_millis(millis.round() as u64))
}

/// `together` is how many entrants' chips can meet in one game.
fn check_chips_in_play(entrants: &[Entrant], together: usize) -> Result<()> {
    let mut stacks: Vec<u128> = entrants.iter().map(|entrant| entrant.stack.0.into()).collect();
    stacks.sort_unstable();
    match stacks.iter().rev().take(together).sum::<u128>() {
        total if total > MAX_CHIPS.into() => Err(Error::input(format_args!(
            "the stacks put {} chips in play, and the limit is 10^15; lower `stack`",
            grouped(total)
        ))),
        _ => Ok(()),
    }
}

/// A warning for each key that is set but has no effect in this kind of event.
fn idle_keys(table: &Table<'_>, event: &Event) -> Vec<String> {
    let (cash, fixed) = (event.format() == Format::Cash, event.structure.betting() == Betting::FixedLimit);
    let conditions = [
        ("hands_per_level", !cash, "tournaments"),
        ("payouts", !cash, "tournaments"),
        ("max_rounds", !cash, "tournaments"),
        ("hands_per_game", cash, "cash games (format = \"cash\")"),
        ("raise_cap", fixed, "fixed-limit betting"),
    ];
    let warning = |(key, applies, only): (&'static str, bool, &str)| {
        let field = table.get(key).filter(|_| !applies)?;
        Some(field.error(format_args!("has no effect: it is only for {only}")).to_string())
    };
    conditions.into_iter().filter_map(warning).collect()
}
