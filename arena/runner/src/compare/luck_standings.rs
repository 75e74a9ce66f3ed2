//! Taking the luck out of every player's results, in cash runs and in outside hands.

use std::collections::BTreeMap;

use holdem_engine::luck::{GameLuck, LuckAdjuster, LuckTerms, OpenHand, PARTS, in_parts};
use holdem_engine::rules::{Hand, Step};
use holdem_engine::seeds::SampleSeed;
use holdem_engine::stats::{Sample, Scoreboard};

use super::game_recorder::luck_in;
use crate::error::{Error, Result};
use crate::records::hands::PlayedHand;
use crate::records::phh::{self, PhhHand};
use crate::saved::{HandLog, SavedRun};
use crate::verify::PhhHandOutcome;

/// Gives a scoreboard each result again, without its luck. Players go by name.
#[derive(Default)]
pub struct LuckRemover {
    adjusters: BTreeMap<String, LuckAdjuster>,
    /// Outside hands that were adjusted, and those whose cards are hidden.
    pub open_hands: u64,
    pub hidden_hands: u64,
}

/// One entrant's game so far.
#[derive(Default)]
struct EntrantGame {
    hands: u64,
    game: GameLuck,
    /// The deal that the game's tables are playing.
    deal: (i128, LuckTerms),
}

#[derive(Default)]
struct Part {
    in_play: BTreeMap<usize, EntrantGame>,
    finished: Vec<(usize, EntrantGame)>,
}

impl LuckRemover {
    pub fn add_run(&mut self, run: &SavedRun, board: &mut Scoreboard) -> Result<()> {
        let event = run.event();
        let Some(deals) = event.config().cash_rules().map(|rules| rules.hands_per_game) else {
            let error = Error::input("is a tournament, whose prizes cannot be adjusted for luck");
            return Err(error.with_hint("--luck is for cash").in_file(run.folder()));
        };
        let last_hand = run.manifest().ended_with();
        let add =
            |Part { in_play: games, finished }: &mut Part, _, hand: PlayedHand<'_>, _: &[Step], _: &Hand| {
                let (id, big_blind) = (hand.assignment.id, hand.assignment.level.big_blind.0);
                for (player, (&entrant, luck)) in hand.entrants.iter().zip(luck_in(&hand, event)).enumerate()
                {
                    let EntrantGame { hands, deal: (net, terms), .. } = games.entry(entrant).or_default();
                    (*hands, *net, *terms) = (*hands + 1, *net + hand.net(player), terms.plus(&luck));
                }
                if id.table() as usize != event.config().cash_tables() {
                    return;
                }
                for entrant_game in games.values_mut() {
                    let (net, terms) = std::mem::take(&mut entrant_game.deal);
                    entrant_game.game.add_deal(in_parts(net, big_blind), &terms);
                }
                if id.round() == deals || Some(id) == last_hand {
                    finished.extend(std::mem::take(games));
                }
            };
        HandLog::replay_in_parts(
            run,
            u64::MAX,
            || Ok(Part::default()),
            add,
            |part| {
                for (entrant, EntrantGame { hands, game, .. }) in part.finished.drain(..) {
                    self.add_game(&event.entrants()[entrant].name, &game, hands, board);
                }
                Ok(())
            },
        )
    }

    /// `nets` are the hand's, in thousandths of a chip. Each hand is a game of its own.
    pub fn add_outside_hand(
        &mut self,
        hand: &PhhHand,
        outcome: &PhhHandOutcome,
        nets: &[i128],
        board: &mut Scoreboard,
    ) {
        let unit = hand.big_blind.0 * phh::FINE as u64;
        let Some((holes, cards)) = &outcome.dealt else {
            self.hidden_hands += 1;
            hand.players
                .iter()
                .zip(nets)
                .for_each(|(player, &net)| board.add_without_luck(player, Sample::of_winnings(net, unit, 1)));
            return;
        };
        self.open_hands += 1;
        let seed = SampleSeed::of_outside_hand(self.open_hands);
        let open = OpenHand {
            setup: &hand.setup,
            big_blind: hand.big_blind,
            holes,
            board: cards,
            moves: &outcome.moves,
            seed,
        };
        for ((player, &net), luck) in hand.players.iter().zip(nets).zip(open.luck()) {
            let mut game = GameLuck::default();
            game.add_deal(in_parts(net, unit), &luck);
            self.add_game(player, &game, 1, board);
        }
    }

    fn add_game(&mut self, player: &str, game: &GameLuck, hands: u64, board: &mut Scoreboard) {
        let won = self.adjusters.entry(player.to_owned()).or_default().adjust(game);
        board.add_without_luck(player, Sample::of_winnings(won, PARTS, hands));
    }
}
