//! A replayed hand, street by street, as a poker player reads it.

use holdem_engine::rules::{Deal, ExactEquity, Hand, PerPlayer, Showdown, Step, position_name};
use holdem_runner::event::Event;
use holdem_runner::replay::{LineOfPlay, LineOutcome, ReplayTrace};
use holdem_runner::text::{capitalised, cards_text, level_text};
use holdem_sdk::{Action, Street};

use crate::cli::output::{self, Align};

/// How many lines of a bot's output are shown for one action. The rest is in `--json`.
const MAX_LOG_LINES: usize = 40;

pub(super) struct HandNarration<'a> {
    pub event: &'a Event,
    replay: &'a ReplayTrace,
    pub line: &'a LineOfPlay,
    /// In player order.
    pub names: PerPlayer<&'a str>,
    pub deal: Deal,
    pub steps: Vec<Step>,
    /// After the last step.
    pub hand: Hand,
    /// `None` if the hand stopped short.
    pub ending: Option<Showdown>,
}

impl<'a> HandNarration<'a> {
    pub fn new(event: &'a Event, replay: &'a ReplayTrace, line: &'a LineOfPlay) -> Self {
        let LineOutcome { deal, steps, hand, ending } = replay.outcome(event, line);
        let names =
            replay.assignment.participants.iter().map(|&index| replay.name_of(event, index)).collect();
        Self { event, replay, line, names, deal, steps, hand, ending }
    }

    pub fn net(&self, player: usize) -> Option<i128> {
        Some(
            i128::from(self.ending.as_ref()?.stacks[player].0)
                - i128::from(self.replay.assignment.stacks[player].0),
        )
    }

    /// Ends with an empty line.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.heading(), String::new()];
        lines.extend(self.players().lines().map(str::to_owned));
        for street in Street::ALL.into_iter().filter(|&street| street <= self.hand.street()) {
            self.tell_street(street, &mut lines);
        }
        lines.push(String::new());
        match (&self.ending, self.hand.turn()) {
            (Some(ending), _) => self.tell_ending(ending, &mut lines),
            (None, turn) => lines.extend(turn.map(|turn| {
                format!(
                    "The hand stops here: {} must act next, but cannot be rerun.",
                    self.names[turn.player.index()]
                )
            })),
        }
        if self
            .line
            .remarks
            .iter()
            .any(|remark| remark.during.is_none() && !(remark.log.is_empty() && remark.faults.is_empty()))
        {
            lines.push("Output and faults after the hand, or from the run's files".to_owned());
        }
        self.tell_remarks(None, &mut lines);
        lines.push(String::new());
        lines
    }

    fn heading(&self) -> String {
        let assignment = &self.replay.assignment;
        let level = level_text(&assignment.level, |chips| chips.to_string());
        let dead = if assignment.dead_small_blind { ", dead small blind" } else { "" };
        let (betting, format) = (self.event.structure().betting(), self.event.format());
        format!("{}: {betting} {format}, {level}{dead}", assignment.id)
    }

    fn players(&self) -> String {
        let assignment = &self.replay.assignment;
        let rows = self.names.iter().enumerate().map(|(player, name)| {
            let (position, cards) = (
                position_name(player, self.names.len(), assignment.dead_small_blind),
                cards_text(&self.deal.holes()[player], " "),
            );
            let result =
                self.ending.as_ref().map(|ending| ending.stacks[player].to_string()).zip(self.net(player));
            let (after, net) = result
                .map(|(after, net)| (after, if net == 0 { String::new() } else { format!("{net:+}") }))
                .unwrap_or_default();
            vec![
                (player + 1).to_string(),
                position.to_owned(),
                (*name).to_owned(),
                cards,
                assignment.stacks[player].to_string(),
                after,
                net,
            ]
        });
        let (left, right) = (Align::Left, Align::Right);
        output::table(
            &[
                ("#", right),
                ("Position", left),
                ("Player", left),
                ("Cards", left),
                ("Stack", right),
                ("After", right),
                ("Net", right),
            ],
            rows,
        )
    }

    fn tell_street(&self, street: Street, lines: &mut Vec<String>) {
        let first = self.steps.partition_point(|step| step.played.street() < street);
        let pot = match (self.steps.get(first), &self.ending) {
            (Some(step), _) => step.pot,
            (None, Some(ending)) => ending.pot,
            (None, None) => self.hand.pot(),
        };
        let title = capitalised(street.as_str());
        let board = cards_text(self.deal.board(street), " ");
        lines.extend([String::new(), format!("{}  (pot {pot})", format!("{title}  {board}").trim_end())]);
        lines.push(format!("  Equity: {}", self.equities(street, &self.steps[..first])));
        for (index, step) in
            self.steps.iter().enumerate().skip(first).take_while(|(_, step)| step.played.street() == street)
        {
            let mark =
                if self.line.parted_at == Some(index) { "    <-- the hands first differ here" } else { "" };
            lines.push(format!("  {} {}{mark}", self.names[step.played.player().index()], in_words(step)));
            self.tell_remarks(Some(index), lines);
        }
    }

    /// The equities of the players still in after `steps`, with every card face up.
    fn equities(&self, street: Street, steps: &[Step]) -> String {
        let mut folded: PerPlayer<bool> = self.names.iter().map(|_| false).collect();
        for step in steps.iter().filter(|step| step.played.action() == Action::Fold) {
            folded[step.played.player().index()] = true;
        }
        let shares = ExactEquity::on(street, &self.deal, &folded).shares();
        let shares = (0..self.names.len())
            .filter(|&player| !folded[player])
            .map(|player| format!("{} {:.1}%", self.names[player], 100.0 * shares[player]));
        shares.collect::<Vec<_>>().join(", ")
    }

    fn tell_ending(&self, ending: &Showdown, lines: &mut Vec<String>) {
        let strengths = self.deal.strengths(self.hand.street());
        lines.push(if ending.shown.is_empty() { "Result" } else { "Showdown" }.to_owned());
        for player in self.hand.showdown_order().filter(|_| !ending.shown.is_empty()) {
            let (verb, cards) = (
                if ending.showed(player) { "shows" } else { "mucks" },
                cards_text(&self.deal.holes()[player], " "),
            );
            lines.push(format!("  {} {verb} {cards}: {}", self.names[player], strengths[player].category()));
        }
        let pots = self.hand.pots();
        lines.extend(
            pots.uncalled
                .map(|(player, chips)| format!("  {} takes back {chips} uncalled", self.names[player])),
        );
        for (index, pot) in pots.pots.iter().enumerate() {
            for (player, share) in self.hand.shares(pot, &strengths) {
                lines.push(format!("  {} wins {share} from the {}", self.names[player], pots.name_of(index)));
            }
        }
    }

    fn tell_remarks(&self, during: Option<usize>, lines: &mut Vec<String>) {
        for remark in self.line.remarks.iter().filter(|remark| remark.during == during) {
            let (name, log) = (self.replay.name_of(self.event, remark.participant), remark.log.lines());
            lines.extend(log.clone().take(MAX_LOG_LINES).map(|line| format!("      {name} printed: {line}")));
            lines.extend(
                log.count()
                    .checked_sub(MAX_LOG_LINES + 1)
                    .map(|more| format!("      ... and {} more; --json has them all", more + 1)),
            );
            lines.extend(
                remark.faults.iter().map(|fault| {
                    format!("      {name}'s fault, {}: {}", fault.kind().as_str(), fault.detail())
                }),
            );
        }
    }
}

pub(super) fn in_words(step: &Step) -> String {
    step.in_words(|chips| chips.to_string())
}
