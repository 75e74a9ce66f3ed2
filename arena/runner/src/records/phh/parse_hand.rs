//! The fields of one PHH hand, turned into what the rules engine takes.

use holdem_engine::rules::{PerPlayer, Setup, Structure};
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Betting, Chips, HandId};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fields::{Fields, number, wrong};
use super::stakes::Stakes;
use super::{Amount, DecimalsPerChip, Identity, PhhAction, action};
use crate::error::{Error, Result};
use crate::text::{excerpt, parse_betting};

pub enum ParsedHand {
    Holdem(Box<PhhHand>),
    /// With the variant's name.
    OtherVariant(String),
}

pub struct PhhHand {
    /// The table's name in a `.phhs` file.
    pub label: Option<String>,
    pub line: u64,
    pub players: PerPlayer<String>,
    pub scale: DecimalsPerChip,
    pub setup: Setup,
    /// Whether each player's blind is a late post, which does not move the first to act.
    pub late_posts: PerPlayer<bool>,
    pub big_blind: Chips,
    pub actions: Vec<PhhAction>,
    /// An item is `None` where the starting or the finishing stack is unknown.
    pub finishing_stacks: Option<PerPlayer<Option<Amount>>>,
    /// What each player collected, unless that is absent or all zero, as some converters leave it.
    pub winnings: Option<PerPlayer<Amount>>,
    /// Whether the file shows a cash game, which may be raked.
    pub is_cash: bool,
    /// Whether the arena exported it, so that no other table's customs can explain it.
    pub is_from_arena: bool,
    pub identity: Identity,
}

pub(super) fn parse(table: &DeTable<'_>, label: Option<&str>, line: u64) -> Result<ParsedHand> {
    Fields(table).hand(label.map(str::to_owned), line)
}

impl Fields<'_> {
    fn hand(&self, label: Option<String>, line: u64) -> Result<ParsedHand> {
        let variant = self.required("variant")?.as_str().ok_or_else(|| wrong("variant", "text"))?;
        let (structure, min_bets) = match &*variant.trim().to_uppercase() {
            "NT" => (self.unlimited_structure()?, [self.amount("min_bet")?; 2]),
            "FT" => (
                Structure::FixedLimit { cap: self.raise_cap()? },
                [self.amount("small_bet")?, self.amount("big_bet")?],
            ),
            other => return Ok(ParsedHand::OtherVariant(variant_name(other))),
        };
        let stacks = self.stacks("starting_stacks", None)?;
        let count = stacks.len();
        let (antes, blinds) =
            (self.forced_bets("antes", count)?, self.forced_bets("blinds_or_straddles", count)?);
        let optional = |key: &str| self.get(key).map(|_| self.amount(key)).transpose();
        let (big_blind_ante, dead_blind) = (optional("_big_blind_ante")?, optional("_dead_small_blind")?);
        let actions = self.actions(count)?;

        let raises = actions
            .iter()
            .filter_map(|act| if let PhhAction::RaiseTo(_, total) = *act { Some(total) } else { None });
        let listed = stacks.iter().flatten().chain(&antes).chain(&blinds).chain(&min_bets).copied();
        let scale = DecimalsPerChip::fitting(listed.chain(raises).chain(big_blind_ante).chain(dead_blind));
        let late_posts = blinds.iter().map(|blind| blind.is_negative()).collect();
        let stakes =
            Stakes { scale, structure, min_bets, stacks: &stacks, antes, blinds, big_blind_ante, dead_blind };
        let trims_antes = self.get("ante_trimming_status").map_or(Some(false), DeValue::as_bool);
        let (setup, big_blind) =
            stakes.setup(trims_antes.ok_or_else(|| wrong("ante_trimming_status", "true or false"))?)?;

        let finishing =
            self.get("finishing_stacks").map(|_| self.stacks("finishing_stacks", Some(count))).transpose()?;
        let finishing_stacks: Option<PerPlayer<_>> =
            finishing.map(|ends| stacks.iter().zip(ends).map(|(start, end)| start.and(end)).collect());
        let ends_in_cents = finishing_stacks.iter().flatten().flatten().any(|amount| amount.has_cents());
        let is_cash = scale.has_cents()
            || ends_in_cents
            || ["currency", "currency_symbol", "venue", "winnings"].iter().any(|key| self.get(key).is_some());
        let (players, winnings) = (self.players(count)?, self.winnings(count));
        Ok(ParsedHand::Holdem(Box::new(PhhHand {
            label,
            line,
            players,
            scale,
            setup,
            late_posts,
            big_blind,
            actions,
            finishing_stacks,
            winnings,
            is_cash,
            is_from_arena: self
                .get("_hand_id")
                .and_then(DeValue::as_str)
                .is_some_and(|id| id.parse::<HandId>().is_ok()),
            identity: Identity::of(*self),
        })))
    }

    fn amount(&self, key: &str) -> Result<Amount> {
        amount(self.required(key)?)
            .filter(|amount| !amount.is_negative())
            .ok_or_else(|| wrong(key, "an amount"))
    }

    /// `None` stands for `inf`.
    fn stacks(&self, key: &str, count: Option<usize>) -> Result<PerPlayer<Option<Amount>>> {
        let items = self.list(key)?;
        if count.map_or(!(2..=MAX_PLAYERS).contains(&items.len()), |count| items.len() != count) {
            return Err(wrong(key, "a list with one stack for each of 2 to 10 players"));
        }
        let stack = |item: &DeValue<'_>| match number(item) {
            Some("inf" | "+inf") => Ok(None),
            _ => amount(item)
                .filter(|stack| count.is_some() || !stack.is_negative())
                .map(Some)
                .ok_or_else(|| wrong(key, "a list of amounts")),
        };
        items.map(stack).collect()
    }

    /// In player order. Heads-up, PHH writes them small blind first, though that is player 2.
    fn forced_bets(&self, key: &str, count: usize) -> Result<PerPlayer<Amount>> {
        let items = self.list(key)?;
        let valid = |bet: &Amount| key != "antes" || !bet.is_negative();
        let bets = (items.len() <= count)
            .then(|| items.map(|item| amount(item).filter(valid)).collect::<Option<PerPlayer<_>>>());
        let mut bets = bets.flatten().ok_or_else(|| wrong(key, "a list with one amount for each player"))?;
        bets.extend((bets.len()..count).map(|_| Amount::default()));
        if count == 2 {
            bets.reverse();
        }
        Ok(bets)
    }

    fn actions(&self, players: usize) -> Result<Vec<PhhAction>> {
        let entry = |item: &DeValue<'_>| {
            let text = item.as_str().ok_or_else(|| wrong("actions", "a list of strings"))?;
            action::parse(text, players)
                .map_err(|problem| Error::input(format_args!("the action \"{}\" {problem}", excerpt(text))))
        };
        let items = self.list("actions")?;
        let mut actions = Vec::with_capacity(items.len());
        for item in items {
            actions.extend(entry(item)?);
        }
        Ok(actions)
    }

    fn players(&self, count: usize) -> Result<PerPlayer<String>> {
        let given: Vec<_> = if self.get("players").is_some() {
            self.list("players")?.map(DeValue::as_str).collect()
        } else {
            vec![Some(""); count]
        };
        if given.len() != count || given.contains(&None) {
            return Err(wrong("players", "a list with one name for each player"));
        }
        let name = |(index, name): (usize, Option<&str>)| match name.unwrap_or_default() {
            "" => format!("p{}", index + 1),
            // One name in two seats is two players, as with "Hero" or a bot against itself.
            name if given[..index].contains(&Some(name)) => format!("{name} (p{})", index + 1),
            name => name.to_owned(),
        };
        Ok(given.iter().copied().enumerate().map(name).collect())
    }

    fn winnings(&self, count: usize) -> Option<PerPlayer<Amount>> {
        let items = self.get("winnings")?.as_array().filter(|items| items.len() == count)?;
        items
            .iter()
            .map(Spanned::get_ref)
            .map(amount)
            .collect::<Option<PerPlayer<_>>>()
            .filter(|amounts| !amounts.iter().all(|amount| amount.is_zero()))
    }

    fn unlimited_structure(&self) -> Result<Structure> {
        match self.get("_betting_structure").map(|value| value.as_str().and_then(parse_betting)) {
            None | Some(Some(Betting::NoLimit)) => Ok(Structure::NoLimit),
            Some(Some(Betting::PotLimit)) => Ok(Structure::PotLimit),
            _ => Err(wrong("_betting_structure", "'no-limit' or 'pot-limit'")),
        }
    }

    fn raise_cap(&self) -> Result<u32> {
        let cap = self.get("_raise_cap").map_or(Some(u32::MAX), |cap| number(cap)?.parse().ok());
        cap.filter(|&cap| cap > 0).ok_or_else(|| wrong("_raise_cap", "a number of bets"))
    }
}

fn amount(value: &DeValue<'_>) -> Option<Amount> {
    number(value)?.parse().ok()
}

fn variant_name(code: &str) -> String {
    let name = match code {
        "NS" => "short-deck Hold'em",
        "PO" => "pot-limit Omaha",
        "FO/8" => "Omaha hi-lo",
        "F7S" => "seven-card stud",
        "F7S/8" => "seven-card stud hi-lo",
        "FR" => "razz",
        "N2L1D" => "deuce-to-seven single draw",
        "F2L3D" => "deuce-to-seven triple draw",
        "FB" => "badugi",
        _ => "an unknown variant",
    };
    format!("{name} ({})", excerpt(code))
}
