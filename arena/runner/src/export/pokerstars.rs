//! The text of PokerStars hand histories, which trackers and replayers read.

use std::collections::HashSet;
use std::fmt::{Result, Write};
use std::time::{Duration, SystemTime};

use holdem_engine::GameRules;
use holdem_engine::director::Finish;
use holdem_engine::rules::{Hand, PerPlayer, Structure, blind_positions};
use holdem_engine::seeds::RunSeed;
use holdem_sdk::{Action, Chips, Street, Strength};

use super::ExportedHand;
use crate::event::Event;
use crate::text::{capitalised, cards_text};

/// Runs keep no clock, so hands are dated a second apart from the start of 2020.
const FIRST_SECOND: u64 = 1_577_836_800;
const SUMMARY_HEADING: &str = "*** SUMMARY ***";

pub(super) struct PokerStars {
    /// Each entrant's name, made safe for the format.
    names: Vec<String>,
    /// Trackers drop a hand whose number they have seen, so each run has numbers of its own.
    run_number: u64,
}

/// One hand being written.
struct HandText<'a> {
    exported: &'a ExportedHand<'a>,
    /// In player order.
    names: PerPlayer<&'a str>,
    out: &'a mut String,
}

impl PokerStars {
    pub fn new(event: &Event, seed: &RunSeed) -> Self {
        // The format has no escapes, and its readers go by these marks.
        let plain = |name: &str| name.replace([':', '[', ']', '(', ')', '*', '#'], "_");
        let mut taken = HashSet::new();
        let name = |(name, number): (String, usize)| {
            if taken.insert(name.clone()) { name } else { format!("{name} #{number}") }
        };
        let names = event.entrants().iter().map(|entrant| plain(&entrant.name)).zip(1..).map(name).collect();
        Self { names, run_number: 1_000_000 + seed.label() % 8_000_000 }
    }

    pub fn write(&self, exported: &ExportedHand<'_>, out: &mut String) -> Result {
        let names = exported.played.entrants.iter().map(|&entrant| self.names[entrant].as_str()).collect();
        let mut page = HandText { exported, names, out };
        page.heading(self.run_number)?;
        page.forced_bets()?;
        page.streets()?;
        let winnings = page.showdown()?;
        page.summary(&winnings)
    }

    /// Adds to the `text` of a hand the places of the entrants whose tournament it ended.
    pub fn add_finishes(&self, finishes: &[(usize, Finish)], text: &mut String) {
        let lines: String = finishes
            .iter()
            .map(|&(entrant, finish)| format!("{} {}\n", self.names[entrant], finish_words(finish)))
            .collect();
        text.insert_str(text.rfind(SUMMARY_HEADING).expect("every hand has a summary"), &lines);
    }
}

impl HandText<'_> {
    fn heading(&mut self, run_number: u64) -> Result {
        let ExportedHand { event, number, played, .. } = self.exported;
        let (assignment, id) = (played.assignment, played.assignment.id);
        let (small, big) = (assignment.level.small_blind, assignment.level.big_blind);
        let (game, stakes) = match event.structure() {
            Structure::NoLimit => ("No Limit", format!("({small}/{big})")),
            Structure::PotLimit => ("Pot Limit", format!("({small}/{big})")),
            Structure::FixedLimit { .. } => ("Limit", format!("({big}/{})", big * 2)),
        };
        let time = humantime::format_rfc3339_seconds(
            SystemTime::UNIX_EPOCH + Duration::from_secs(FIRST_SECOND + number),
        );
        let time = time.to_string().replace('-', "/").replace('T', " ").replace('Z', " ET");
        write!(self.out, "PokerStars Hand #{run_number}{number:010}: ")?;
        if let GameRules::Tournament(rules) = event.rules() {
            let (tournament, level) =
                (format!("{run_number}{:010}", id.game()), roman(rules.level_index(id.round()) + 1));
            writeln!(
                self.out,
                "Tournament #{tournament}, Freeroll  Hold'em {game} - Level {level} {stakes} - {time}"
            )?;
            write!(self.out, "Table '{tournament} {}'", id.table())?;
        } else {
            write!(self.out, " Hold'em {game} {stakes} - {time}\nTable 'g{}t{}'", id.game(), id.table())?;
        }
        writeln!(
            self.out,
            " {}-max Seat #{} is the button",
            event.config().seats(),
            assignment.seats[self.names.len() - 1].number()
        )?;
        for player in self.by_seat() {
            writeln!(
                self.out,
                "Seat {}: {} ({} in chips)",
                assignment.seats[player].number(),
                self.names[player],
                assignment.stacks[player]
            )?;
        }
        Ok(())
    }

    /// What was posted, and not the nominal amounts. A big blind ante is written as an ante.
    fn forced_bets(&mut self) -> Result {
        let assignment = self.exported.played.assignment;
        let (level, (small, big)) =
            (&assignment.level, blind_positions(self.names.len(), assignment.dead_small_blind));
        let mut stacks = assignment.stacks.clone();
        let antes = (0..self.names.len()).map(|player| {
            let room = stacks[player].saturating_sub(level.ante + level.big_blind);
            (
                player,
                "the ante",
                level.ante + if player == big { level.big_blind_ante.min(room) } else { Chips::ZERO },
            )
        });
        let blinds = small.map(|small| (small, "small blind", level.small_blind)).into_iter().chain([(
            big,
            "big blind",
            level.big_blind,
        )]);
        for (player, what, nominal) in antes.chain(blinds).collect::<Vec<_>>() {
            let posted = nominal.min(stacks[player]);
            stacks[player] -= posted;
            if posted > Chips::ZERO {
                writeln!(
                    self.out,
                    "{}: posts {what} {posted}{}",
                    self.names[player],
                    all_in(stacks[player] == Chips::ZERO)
                )?;
            }
        }
        Ok(())
    }

    fn streets(&mut self) -> Result {
        let ExportedHand { played, steps, hand, viewer, .. } = self.exported;
        writeln!(self.out, "*** HOLE CARDS ***")?;
        for player in (0..self.names.len()).filter(|&player| viewer.is_none_or(|viewer| viewer == player)) {
            writeln!(self.out, "Dealt to {} [{}]", self.names[player], self.hole(player))?;
        }
        let last_bet = played.moves.last().map_or(Street::Preflop, |played| played.street());
        for street in Street::ALL.into_iter().filter(|&street| street <= played.last_street) {
            let (title, new) = (street.as_str().to_uppercase(), played.deal.dealt_on(street));
            match &played.deal.board(street)[..street.board_len() - new.len()] {
                _ if new.is_empty() => {}
                [] => writeln!(self.out, "*** {title} *** [{}]", cards_text(new, " "))?,
                old => writeln!(
                    self.out,
                    "*** {title} *** [{}] [{}]",
                    cards_text(old, " "),
                    cards_text(new, " ")
                )?,
            }
            for step in steps.iter().filter(|step| step.played.street() == street) {
                write!(self.out, "{}: ", self.names[step.played.player().index()])?;
                match step.played.action() {
                    Action::Fold => write!(self.out, "folds")?,
                    Action::Check => write!(self.out, "checks")?,
                    Action::RaiseTo(total) if step.to_match == Chips::ZERO => {
                        write!(self.out, "bets {total}")?
                    }
                    Action::RaiseTo(total) => {
                        write!(self.out, "raises {} to {total}", total - step.to_match)?
                    }
                    _ => write!(self.out, "calls {}", step.paid)?,
                }
                writeln!(self.out, "{}", all_in(step.all_in))?;
            }
            if let Some((player, chips)) = hand.pots().uncalled.filter(|_| street == last_bet) {
                writeln!(self.out, "Uncalled bet ({chips}) returned to {}", self.names[player])?;
            }
        }
        Ok(())
    }

    /// Returns what each player collected.
    fn showdown(&mut self) -> std::result::Result<PerPlayer<Chips>, std::fmt::Error> {
        let ExportedHand { played, hand, .. } = self.exported;
        if hand.live().len() > 1 {
            writeln!(self.out, "*** SHOW DOWN ***")?;
            for player in hand.showdown_order() {
                match played.ending.showed(player) {
                    true => writeln!(
                        self.out,
                        "{}: shows [{}] ({})",
                        self.names[player],
                        self.hole(player),
                        self.strength(player).category()
                    )?,
                    false => writeln!(self.out, "{}: mucks hand", self.names[player])?,
                }
            }
        }
        let strengths = played.deal.strengths(played.last_street);
        let (pots, mut winnings) =
            (hand.pots(), self.names.iter().map(|_| Chips::ZERO).collect::<PerPlayer<_>>());
        for (index, pot) in pots.pots.iter().enumerate().rev() {
            for (player, share) in hand.shares(pot, &strengths) {
                writeln!(self.out, "{} collected {share} from {}", self.names[player], pots.name_of(index))?;
                winnings[player] += share;
            }
        }
        Ok(winnings)
    }

    fn summary(&mut self, winnings: &[Chips]) -> Result {
        let ExportedHand { played, hand, .. } = self.exported;
        write!(self.out, "{SUMMARY_HEADING}\nTotal pot {}", played.ending.pot)?;
        let pots = hand.pots();
        for (index, pot) in pots.pots.iter().enumerate().filter(|_| pots.pots.len() > 1) {
            write!(self.out, " {} {}.", capitalised(&pots.name_of(index)), pot.chips)?;
        }
        writeln!(self.out, " | Rake 0")?;
        if played.last_street > Street::Preflop {
            writeln!(self.out, "Board [{}]", cards_text(played.deal.board(played.last_street), " "))?;
        }
        let (small, big) = blind_positions(self.names.len(), played.assignment.dead_small_blind);
        for player in self.by_seat() {
            let roles = [
                (player == self.names.len() - 1, " (button)"),
                (small == Some(player), " (small blind)"),
                (big == player, " (big blind)"),
            ];
            let roles: String = roles.into_iter().filter_map(|(has, role)| has.then_some(role)).collect();
            let outcome = self.outcome(hand, player, winnings[player]);
            writeln!(
                self.out,
                "Seat {}: {}{roles} {outcome}",
                played.assignment.seats[player].number(),
                self.names[player]
            )?;
        }
        write!(self.out, "\n\n\n")
    }

    fn outcome(&self, hand: &Hand, player: usize, won: Chips) -> String {
        let played = &self.exported.played;
        let (hole, category) = (self.hole(player), self.strength(player).category());
        match played.fold_by(player).map(|fold| fold.street()) {
            Some(street) => format!(
                "folded {}",
                ["before Flop", "on the Flop", "on the Turn", "on the River"][street as usize]
            ),
            None if hand.live().len() == 1 => format!("collected ({won})"),
            None if !self.exported.reveals(player) => "mucked".to_owned(),
            None if !played.ending.showed(player) => format!("mucked [{hole}]"),
            None if won > Chips::ZERO => format!("showed [{hole}] and won ({won}) with {category}"),
            None => format!("showed [{hole}] and lost with {category}"),
        }
    }

    fn by_seat(&self) -> PerPlayer<usize> {
        let mut players: PerPlayer<usize> = (0..self.names.len()).collect();
        players.sort_by_key(|&player| self.exported.played.assignment.seats[player].number());
        players
    }

    fn hole(&self, player: usize) -> String {
        cards_text(&self.exported.played.deal.holes()[player], " ")
    }

    fn strength(&self, player: usize) -> Strength {
        self.exported.played.deal.strength(player, self.exported.played.last_street)
    }
}

fn all_in(is_all_in: bool) -> &'static str {
    if is_all_in { " and is all-in" } else { "" }
}

/// Prizes have no currency, as in PokerStars' games for play money.
fn finish_words(Finish { place, prize, .. }: Finish) -> String {
    match (place, (prize.micros() > 0).then(|| prize.points())) {
        (1, Some(points)) => format!("wins the tournament and receives {points:.2} - congratulations!"),
        (1, None) => "wins the tournament - congratulations!".to_owned(),
        (_, Some(points)) => {
            format!("finished the tournament in {} place and received {points:.2}.", ordinal(place))
        }
        (_, None) => format!("finished the tournament in {} place", ordinal(place)),
    }
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

fn roman(number: usize) -> String {
    const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    const TENS: [&str; 10] = ["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"];
    format!("{}{}{}", "C".repeat(number / 100), TENS[number / 10 % 10], UNITS[number % 10])
}
