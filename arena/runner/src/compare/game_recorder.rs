//! The two bots' results in one game, collected on the thread that plays it.

use std::collections::VecDeque;

use holdem_engine::director::Score;
use holdem_engine::luck::{GameLuck, LuckTerms, OpenHand, in_parts};
use holdem_engine::rules::PerPlayer;
use holdem_engine::seeds::SampleSeed;
use holdem_sdk::HandId;

use super::aivat;
use super::breakdown::{BreakdownTotals, TwinHands};
use super::matchup::PairingMode;
use crate::event::Event;
use crate::records::hands::PlayedHand;
use crate::text::{cut, printable};

/// How much of the end of a hand's output is kept, in case the hand is among the costliest.
const OUTPUT_LINES: usize = 12;
const OUTPUT_LINE_CHARS: usize = 200;

#[derive(Default)]
pub(crate) struct GameRecord {
    pub hands: u64,
    /// What each deal's two hands were worth to the first bot, in chips. In a tournament, what the
    /// game's one bot won, in millionths of a point.
    pub sides: [i128; 2],
    pub luck: GameLuck,
    pub breakdown: BreakdownTotals,
    /// The first bot's, the second's, and the field's.
    pub faults: [u64; 3],
}

pub(crate) struct GameRecorder<'a> {
    event: &'a Event,
    design: PairingMode,
    /// The entrant whose strategy AIVAT knows.
    blueprint: Option<usize>,
    record: GameRecord,
    /// The hand of the first table, until the second has played the same deal.
    first: Option<BotHandResult>,
    /// The first bot's last lines in the hand in play.
    output: VecDeque<String>,
}

/// One bot's part in one hand.
struct BotHandResult {
    hand: HandId,
    net: i128,
    luck: LuckTerms,
    output: Vec<String>,
}

/// In player order.
pub(super) fn luck_in(hand: &PlayedHand<'_>, event: &Event) -> PerPlayer<LuckTerms> {
    let open = OpenHand {
        setup: &hand.assignment.setup(event.structure()),
        big_blind: hand.assignment.level.big_blind,
        holes: hand.deal.holes(),
        board: hand.deal.board(hand.last_street),
        moves: hand.moves,
        seed: SampleSeed::of_deal(hand.assignment.deal_seed),
    };
    open.luck()
}

impl<'a> GameRecorder<'a> {
    pub fn new(event: &'a Event, design: PairingMode, blueprint: Option<usize>) -> Self {
        Self { event, design, blueprint, record: GameRecord::default(), first: None, output: VecDeque::new() }
    }

    pub fn output(&mut self, entrant: usize, lines: &[u8]) {
        if entrant != 0 || self.design == PairingMode::Tournament {
            return;
        }
        for line in String::from_utf8_lossy(lines).lines() {
            if self.output.len() == OUTPUT_LINES {
                self.output.pop_front();
            }
            let text = cut(line.trim_end(), OUTPUT_LINE_CHARS).replace('\t', "    ");
            self.output.push_back(printable(&text).into_owned());
        }
    }

    pub fn hand(&mut self, hand: &PlayedHand<'_>) {
        self.record.hands += 1;
        if self.design == PairingMode::Tournament {
            return;
        }
        // Heads-up both tables are seen from the first bot's seat. In a field the second is the other bot's.
        let is_the_others = self.design == PairingMode::Field && self.first.is_some();
        let player = hand.entrants.iter().position(|&entrant| entrant == usize::from(is_the_others));
        let (player, sign) = (player.expect("the bot is at its table"), if is_the_others { -1 } else { 1 });
        let side = BotHandResult {
            hand: hand.assignment.id,
            net: sign * hand.net(player),
            luck: match self.blueprint {
                Some(blueprint) => aivat::luck_of(player, hand, blueprint),
                None => luck_in(hand, self.event)[player],
            },
            output: std::mem::take(&mut self.output).into(),
        };
        self.record.breakdown.add(hand, player, side.net);
        match self.first.take() {
            None => self.first = Some(side),
            Some(first) => self.deal([first, side], hand.assignment.level.big_blind.0),
        }
    }

    fn deal(&mut self, [first, second]: [BotHandResult; 2], big_blind: u64) {
        let (net, record) = (first.net + second.net, &mut self.record);
        let luck = if self.design == PairingMode::Field {
            first.luck.less(&second.luck)
        } else {
            first.luck.plus(&second.luck)
        };
        record.luck.add_deal(in_parts(net, big_blind), &luck);
        record.sides = [record.sides[0] + first.net, record.sides[1] + second.net];
        let is_second_worse = self.design == PairingMode::HeadsUp && second.net < first.net;
        let (own, other) = if is_second_worse { (second, first) } else { (first, second) };
        record.breakdown.consider(TwinHands {
            hand: own.hand,
            net: own.net,
            twin: other.hand,
            twin_net: -other.net,
            output: own.output,
        });
    }

    pub fn finish(mut self, scores: &[Score], faults: &[u64]) -> GameRecord {
        for (score, &faults) in scores.iter().zip(faults) {
            self.record.faults[score.entrant.min(2)] += faults;
            match (score.entrant, score.finish) {
                (0, Some(finish)) => self.record.sides[0] = finish.prize.micros().into(),
                (1, Some(finish)) => self.record.sides[1] = -i128::from(finish.prize.micros()),
                _ => {}
            }
        }
        self.record
    }
}
