//! An event file's settings: their defaults, their ranges and how they depend on each other.

use std::path::Path;
use std::time::Duration;

use holdem_engine::seeds::RunSeed;
use holdem_engine::{
    CashRules, GameRules, MAX_CHIPS, MAX_COUNT, MAX_ENTRANTS, Prize, RAISE_CAPS, SEATS, Structure,
    TournamentRules,
};
use holdem_sdk::host::Level;
use holdem_sdk::{Betting, Chips, Format};

use super::builder::{MAX_TITLE_CHARS, is_title};
use super::limits::{FUEL, LOG_MEGABYTES, MEGABYTES};
use super::toml_fields::{Document, TomlField, TomlTable};
use super::{EntrantOverrides, Event, Limits, entrants, keys};
use crate::error::Result;
use crate::text::grouped;

pub(super) fn parse(text: &str, folder: &Path, overrides: &EntrantOverrides) -> Result<Event> {
    read(&Document::new(text.trim_start_matches('\u{feff}')), folder, overrides)
}

/// A wrong value is refused here, where its line is known, although the builder would refuse it too.
pub(super) fn read(document: &Document<'_>, folder: &Path, overrides: &EntrantOverrides) -> Result<Event> {
    let root = document.parse()?;
    let table = TomlTable::root(document, &root, &keys::EVENT)?;

    let format = table
        .get("format")
        .map_or(Ok(Format::Tournament), |field| field.choice(Format::ALL, Format::as_str))?;
    let (tournament, cash) = (tournament_rules(&table)?, cash_rules(&table, format)?);
    let first_paid = tournament.payouts.iter().position(|&prize| prize > Prize::default());
    let mut builder =
        Event::builder(if format == Format::Cash { cash.into() } else { GameRules::from(tournament) });
    builder.stack = Chips(table.count("stack", 1..=MAX_CHIPS, builder.stack.0)?);
    builder.seats = table.count("seats", SEATS, builder.seats as u8)?.into();
    builder.name = table.get("name").map(title).transpose()?;
    builder.structure = structure(&table)?;
    builder.games = table.count("games", 1..=MAX_COUNT, builder.games)?;
    builder.seed = table.get("seed").map(seed).transpose()?;
    builder.limits = table.get("limits").map_or(Ok(Limits::DEFAULT), limits)?;
    builder.time_limit = table.get("max_minutes").map(time_limit).transpose()?;
    builder.entrants = entrants::read(&table, builder.stack, builder.seats, folder, overrides)?;

    let entrants = builder.entrants.len();
    let payouts = table.get("payouts").filter(|_| format != Format::Cash);
    if let Some(field) = payouts.filter(|_| first_paid.is_none_or(|place| place >= entrants)) {
        return Err(field.error(format_args!(
            "pays nothing to the first {entrants} places, so the bots could not be ranked"
        )));
    }
    let mut event = builder.build()?;
    event.warnings = unused_keys(&table, &event);
    let places = event.config.payout_points().len();
    if let Some(field) = payouts.filter(|_| places > entrants) {
        let idle = field.error(format_args!("has {places} places, but there are only {entrants} entrants"));
        event.warnings.push(idle.to_string());
    }
    Ok(event)
}

fn title(field: TomlField<'_>) -> Result<String> {
    let text = Some(field.text()?).filter(|text| is_title(text)).map(str::to_owned);
    text.ok_or_else(|| field.expected(format_args!("at most {MAX_TITLE_CHARS} printable characters")))
}

fn seed(field: TomlField<'_>) -> Result<RunSeed> {
    let text = field.integer_text().or_else(|| field.text().ok().map(str::to_owned));
    let text = text.ok_or_else(|| field.expected("text in quotes or a whole number"))?;
    RunSeed::new(&text).map_err(|cause| field.error(format_args!("cannot be used: {cause}")))
}

fn structure(table: &TomlTable<'_>) -> Result<Structure> {
    let cap = table.count("raise_cap", RAISE_CAPS, Structure::DEFAULT_CAP)?;
    let betting = table
        .get("betting")
        .map_or(Ok(Betting::NoLimit), |field| field.choice(Betting::ALL, Betting::as_str))?;
    Ok(Structure::of(betting, cap))
}

fn tournament_rules(table: &TomlTable<'_>) -> Result<TournamentRules> {
    let default = TournamentRules::default();
    Ok(TournamentRules {
        levels: levels(table)?,
        hands_per_level: table.count("hands_per_level", 1..=MAX_COUNT, default.hands_per_level)?,
        payouts: table.get("payouts").map_or(Ok(default.payouts), payouts)?,
        max_rounds: table.count("max_rounds", 1..=MAX_COUNT, default.max_rounds)?,
    })
}

fn cash_rules(table: &TomlTable<'_>, format: Format) -> Result<CashRules> {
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
        hands_per_game: table.count("hands_per_game", 1..=MAX_COUNT, CashRules::default().hands_per_game)?,
        duplicate,
    })
}

fn levels(table: &TomlTable<'_>) -> Result<Vec<Level>> {
    let Some(field) = table.get("levels") else { return Ok(TournamentRules::default().levels) };
    let levels =
        field.list("[{ small_blind = 10, big_blind = 20 }]")?.map(level).collect::<Result<Vec<_>>>()?;
    if levels.is_empty() { Err(field.error("needs at least one level")) } else { Ok(levels) }
}

fn level(field: TomlField<'_>) -> Result<Level> {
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

fn payouts(field: TomlField<'_>) -> Result<Vec<Prize>> {
    let prize = |item: TomlField<'_>| {
        let expected = || item.expected(format_args!("numbers from 0 to {}", grouped(Prize::MAX_POINTS)));
        item.number().and_then(Prize::from_points).ok_or_else(expected)
    };
    let prizes = field.list("[50, 30, 20]")?.map(prize).collect::<Result<Vec<_>>>()?;
    if prizes.len() > MAX_ENTRANTS {
        return Err(field.error(format_args!("may pay at most {} places", grouped(MAX_ENTRANTS as u64))));
    }
    Ok(prizes)
}

fn limits(field: TomlField<'_>) -> Result<Limits> {
    let table = field.table(&keys::LIMITS)?;
    Ok(Limits {
        fuel: table.count("fuel", FUEL, Limits::DEFAULT.fuel)?,
        fuel_per_hand: table.get("fuel_per_hand").map(|field| field.count(FUEL)).transpose()?,
        memory_mb: table.count("memory_mb", MEGABYTES, Limits::DEFAULT.memory_mb)?,
        module_mb: table.count("module_mb", MEGABYTES, Limits::DEFAULT.module_mb)?,
        log_mb: table.count("log_mb", LOG_MEGABYTES, Limits::DEFAULT.log_mb)?,
        clock: table.get("seconds").map_or(Ok(Limits::DEFAULT.clock), clock)?,
        ..Limits::DEFAULT
    })
}

fn time_limit(field: TomlField<'_>) -> Result<Duration> {
    let minutes = field.number().filter(|&minutes| minutes > 0.0 && minutes <= 1e6);
    let minutes = minutes.ok_or_else(|| field.expected("a number above 0, and at most 1,000,000"))?;
    Ok(Duration::from_secs_f64(60.0 * minutes))
}

fn clock(field: TomlField<'_>) -> Result<Duration> {
    field.number().and_then(Limits::clock_of).ok_or_else(|| field.expected("a number from 0.01 to 86,400"))
}

/// A warning for each key that is set but has no effect in this kind of event.
fn unused_keys(table: &TomlTable<'_>, event: &Event) -> Vec<String> {
    let (cash, fixed) = (event.format() == Format::Cash, event.structure().betting() == Betting::FixedLimit);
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
