//! How the game ended, with all that had to wait until then: the seed, and what the bots' faults were.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use holdem_engine::director::Score;
use holdem_runner::event::Event;
use holdem_runner::players::Fault;
use holdem_runner::saved::Results;
use holdem_runner::text::{counted, grouped, printable};
use holdem_sdk::HandId;
use serde::Serialize;

use super::YOU;
use super::commentary::signed;
use crate::cli::output::{self, Align, command_line, path_argument};

/// What the seat keeps for the end of the game.
#[derive(Default)]
pub(super) struct GameNotes {
    /// Each entrant's score.
    pub scores: Vec<Score>,
    pub first_faults: BTreeMap<usize, (HandId, Fault)>,
    /// The most that the person won or lost in one hand, and its round.
    pub biggest_hand: (u128, u32),
}

pub(super) struct Summary<'a> {
    pub event: &'a Event,
    pub notes: &'a GameNotes,
    pub results: &'a Results,
    pub folder: &'a Path,
}

#[derive(Serialize)]
pub(super) struct PlayReport<'a> {
    folder: String,
    hands: u64,
    player: &'a str,
    net: i128,
    place: Option<usize>,
    #[serde(flatten)]
    results: &'a Results,
}

impl Summary<'_> {
    pub fn report(&self) -> PlayReport<'_> {
        let Score { hands, net, finish, .. } = self.notes.scores[YOU];
        PlayReport {
            folder: path_argument(self.folder),
            hands,
            player: self.name(YOU),
            net,
            place: finish.map(|finish| finish.place),
            results: self.results,
        }
    }

    pub fn text(&self) -> String {
        let folder = path_argument(self.folder);
        let seed_and_folder = format!("Seed    {}\nFolder  {}", self.results.seed(), printable(&folder));
        let parts = [self.headline(), self.table(), self.faults(), seed_and_folder, self.next_steps(&folder)];
        parts
            .iter()
            .filter(|part| !part.is_empty())
            .map(|part| format!("\n{part}"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn headline(&self) -> String {
        let (scores, yours) = (&self.notes.scores, &self.notes.scores[YOU]);
        let hands = counted(yours.hands, "hand");
        let Some(finish) = yours.finish else {
            return format!("Your result after {hands} is {} chips.", signed(yours.net));
        };
        let place = format!("in place {} of {}", finish.place, scores.len());
        let survivors = scores.iter().filter(|score| self.chips(score) > 0).count();
        let caveat = if survivors > 1 { " The remaining players are ranked by their chips." } else { "" };
        match (self.chips(yours), survivors) {
            (0, _) => format!("You are out after {hands}, {place}.{caveat}"),
            (_, 1) => format!("You win, after {hands}!"),
            _ => format!("You finish after {hands}, {place}.{caveat}"),
        }
    }

    fn table(&self) -> String {
        let mut scores = self.notes.scores.clone();
        scores.sort_by_key(|score| (score.finish.map(|finish| finish.place), Reverse(score.net)));
        let rows = scores.iter().map(|score| {
            let name =
                format!("{}{}", self.name(score.entrant), if score.entrant == YOU { " (you)" } else { "" });
            match score.finish {
                Some(finish) => {
                    vec![finish.place.to_string(), name, grouped(self.chips(score)), signed(score.net)]
                }
                None => vec![name, signed(score.net)],
            }
        });
        let (player, net) = (("Player", Align::Left), ("Net", Align::Right));
        match scores[0].finish {
            Some(_) => output::table(&[("Place", Align::Right), player, ("Chips", Align::Right), net], rows),
            None => output::table(&[player, net], rows),
        }
    }

    fn faults(&self) -> String {
        let lines = self.notes.first_faults.iter().map(|(&entrant, (hand, fault))| {
            let name = self.name(entrant);
            let row = self.results.standings().rows().iter().find(|row| row.player == name);
            let faults = counted(row.map_or(0, |row| row.faults), "fault");
            let (kind, detail) = (fault.kind().as_str(), fault.detail());
            format!("{name} had {faults}, listed in faults.csv. The first was in {hand}:\n  {kind}: {detail}")
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn next_steps(&self, folder: &str) -> String {
        let hand = HandId::new(1, 1, self.notes.biggest_hand.1).to_string();
        let swap = format!("{}=textbook", self.name(YOU));
        format!(
            "Replay your biggest hand:     {}\nLet a bot play it:             {}",
            command_line(["replay", folder, &hand]),
            command_line(["replay", folder, &hand, "--swap", &swap])
        )
    }

    fn name(&self, entrant: usize) -> &str {
        &self.event.entrants()[entrant].name
    }

    /// A player's chips at the end of a tournament.
    fn chips(&self, score: &Score) -> u128 {
        u128::from(self.event.entrants()[score.entrant].stack.0).saturating_add_signed(score.net)
    }
}
