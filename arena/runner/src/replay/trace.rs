//! Playing one hand of a run again, with its real bots or with another in one seat.

use std::collections::BTreeMap;

use holdem_engine::director::HandAssignment;
use holdem_engine::rules::{Deal, Hand, Showdown, Step, showdown};
use holdem_engine::{Game, Participant};
use holdem_sdk::{Format, HandId, Move};

use crate::error::{Error, Result};
use crate::event::{BotSpec, Event};
use crate::play::{BotDriver, BotOutput, LogFollower};
use crate::players::{Fault, Field, Loader, Registry};
use crate::records::difference::{Difference, HandComparer};
use crate::records::hands::PlayedHand;
use crate::records::logged_hand::{HandRow, play_order};
use crate::records::logs;
use crate::saved::{HandLog, LoadedBots, SavedRun};
use crate::text::{counted, grouped};

/// Another bot for one entrant.
pub struct Swap {
    pub entrant: usize,
    pub bot: BotSpec,
}

impl Swap {
    pub fn new(event: &Event, player: &str, bot: &str) -> Result<Self> {
        Ok(Self { entrant: event.entrant_named(player)?, bot: BotSpec::from_argument(bot)? })
    }
}

/// All that is known of a hand that was played again.
pub struct ReplayTrace {
    pub assignment: HandAssignment,
    pub participants: Vec<Participant>,
    /// The hand as the run's own bots play it.
    pub original: LineOfPlay,
    pub swapped: Option<LineOfPlay>,
    pub has_log: bool,
    pub logged_actions: Option<String>,
    /// How the original differs from the log.
    pub difference: Option<Difference>,
    /// The first earlier hand of the game in which a bot did not decide as the log says.
    pub earlier_difference: Option<HandId>,
    /// The entrants in this hand whose logged actions were played, and why.
    pub absent: BTreeMap<usize, String>,
}

/// One way in which the hand went.
pub struct LineOfPlay {
    pub moves: Vec<Move>,
    /// False if the hand stopped where it needed a bot that cannot be rerun.
    pub is_whole: bool,
    /// The index of the first move that left the log or, for a swap, the original line.
    pub parted_at: Option<usize>,
    pub remarks: Vec<BotOutput>,
}

/// What follows from a [`LineOfPlay`] by the rules.
pub struct LineOutcome {
    pub deal: Deal,
    pub steps: Vec<Step>,
    /// The state after the last step.
    pub hand: Hand,
    /// `None` if the hand stopped before its end.
    pub ending: Option<Showdown>,
}

impl ReplayTrace {
    /// The swapped line if there is one, and otherwise the original.
    pub fn main_line(&self) -> &LineOfPlay {
        self.swapped.as_ref().unwrap_or(&self.original)
    }

    pub fn name_of<'a>(&self, event: &'a Event, participant: usize) -> &'a str {
        &event.entrants()[self.participants[participant].entrant].name
    }

    pub fn outcome(&self, event: &Event, line: &LineOfPlay) -> LineOutcome {
        let deal = Deal::from_seed(self.assignment.deal_seed, self.assignment.stacks.len());
        let mut hand = Hand::new(&self.assignment.setup(event.structure()));
        let follow = |(index, &played)| hand.follow(index, played).expect("the rules played these moves");
        let steps = line.moves.iter().enumerate().map(follow).collect();
        let ending = line.is_whole.then(|| showdown(&hand, &deal));
        LineOutcome { deal, steps, hand, ending }
    }
}

/// One set of bots, playing through the game.
struct BotLineup<'a> {
    field: &'a Field,
    driver: BotDriver<'a>,
}

/// Bots have memory, so the hand's game is played from its start. No other game is touched.
pub fn replay(run: &SavedRun, registry: &Registry, id: HandId, swap: Option<&Swap>) -> Result<ReplayTrace> {
    if id.game() > run.games() {
        return Err(no_such_hand(id, games_held(run)));
    }
    let (event, mut game) = (run.event(), Game::start(&mut run.schedule()?, id.game()));
    let participants = game.participants().to_vec();
    let bots = LoadedBots::load(run, registry, |entrant| {
        event.format() == Format::Tournament
            || participants.iter().any(|taking_part| taking_part.entrant == entrant)
    })?;
    let mut log = HandLog::open(run, id.game())?;
    if let Some((&entrant, reason)) = bots.absent.first_key_value().filter(|_| log.is_none()) {
        let name = &event.entrants()[entrant].name;
        let problem = format!("has no hand log, and {name} cannot be rerun: {reason}");
        return Err(Error::input(problem).in_file(run.folder()));
    }
    let load = |swap: &Swap| {
        let source = registry.resolve(swap.bot.source.clone(), "".as_ref());
        let program = Loader::new(registry, event.limits()).load(&source)?;
        Ok::<_, Error>(bots.field.swapping(swap.entrant, program.with_params(&swap.bot.params)))
    };
    let swapped_field = swap.map(load).transpose()?;
    let lineup = |field| BotLineup { field, driver: BotDriver::new(event, field, &participants) };
    let (mut original, mut swapped) = (lineup(&bots.field), swapped_field.as_ref().map(lineup));

    let (mut earlier_difference, mut rounds) = (None, BTreeMap::new());
    while game.next_hand().is_some() {
        registry.cancel.check()?;
        let assignment = game.assignment().clone();
        // Rows that are out of place are for `verify` to report.
        let row = log.as_mut().map(|log| log.row_of(&assignment, |_, _| Ok(()))).transpose()?.flatten();
        if assignment.id == id {
            let lineups = (&mut original, swapped.as_mut());
            return play_target(run, &mut game, lineups, row, &bots, swap)
                .map(|replay| ReplayTrace { earlier_difference, ..replay });
        }
        rounds.insert(assignment.id.table(), assignment.id.round());
        // The tables of a cash game never meet, so the others need not be played.
        if event.format() == Format::Cash
            && (assignment.id.table() != id.table() || play_order(assignment.id) > play_order(id))
        {
            game.skip_hand();
            continue;
        }
        let logged = row.map(|row| row.moves()).transpose()?;
        let line = original.play(&game, logged.as_deref(), true)?;
        if !line.is_whole {
            let problem = format_args!(
                "{id} cannot be reached, since the log has no legal actions for {}; try `verify`",
                assignment.id
            );
            return Err(Error::input(problem).in_file(run.folder()));
        }
        earlier_difference = earlier_difference.or(line.parted_at.map(|_| assignment.id));
        swapped.as_mut().map(|lineup| lineup.play(&game, Some(&line.moves), true)).transpose()?;
        game.hand_mut().1.replay(&line.moves, |_| {}).expect("the rules have just played these moves");
    }
    Err(no_such_hand(id, hands_held(id.game(), &rounds)))
}

fn play_target(
    run: &SavedRun,
    game: &mut Game,
    (original, swapped): (&mut BotLineup<'_>, Option<&mut BotLineup<'_>>),
    row: Option<HandRow<'_>>,
    bots: &LoadedBots,
    swap: Option<&Swap>,
) -> Result<ReplayTrace> {
    let (event, assignment, entrants) = (run.event(), game.assignment().clone(), game.entrants());
    if let Some(swap) = swap.filter(|swap| !entrants.contains(&swap.entrant)) {
        let names: Vec<&str> = entrants.iter().map(|&entrant| &*event.entrants()[entrant].name).collect();
        let name = &event.entrants()[swap.entrant].name;
        return Err(Error::input(format_args!(
            "{name} is not in {}; its players are {}",
            assignment.id,
            names.join(", ")
        )));
    }
    let has_log = run.manifest().hands_logged;
    let logged = row.map(|row| row.moves()).transpose()?;
    let mut line = original.play(game, logged.as_deref(), false)?;
    let swapped = swapped.map(|lineup| lineup.play(game, Some(&line.moves), false)).transpose()?;
    let difference = match (row, game.hand_mut().1.replay(&line.moves, |_| {})) {
        (Some(row), Ok(())) => HandComparer::new(event).difference(&row, &PlayedHand::of(game))?,
        (Some(row), Err(_)) => Some(Difference::new(
            "actions",
            "actions that the bots and the rules agree with",
            row.actions_text(),
        )),
        (None, _) => has_log.then(|| Difference::new("hand_id", assignment.id, "no such row")),
    };

    let absent: BTreeMap<usize, String> =
        entrants.iter().filter_map(|entrant| Some((*entrant, bots.absent.get(entrant)?.clone()))).collect();
    for (&participant, entrant) in
        assignment.participants.iter().zip(&entrants).filter(|(_, entrant)| absent.contains_key(entrant))
    {
        line.remarks.push(logged_output(run, assignment.id, participant, *entrant)?);
    }
    Ok(ReplayTrace {
        assignment,
        participants: game.participants().to_vec(),
        original: line,
        swapped,
        has_log,
        logged_actions: row.map(|row| row.actions_text().to_owned()),
        difference,
        earlier_difference: None,
        absent,
    })
}

/// The logged faults and output of a player whose bot cannot give them again.
fn logged_output(run: &SavedRun, id: HandId, participant: usize, entrant: usize) -> Result<BotOutput> {
    let printed = logs::read(run.folder(), run.manifest(), entrant)?;
    let lines = logs::lines(&printed).filter(|&(hand, ..)| hand == id);
    let mut log: String = lines.flat_map(|(_, text, _)| [text, "\n"]).collect();
    let full_since =
        logs::full_since(&logs::path(run.folder(), entrant, &run.event().entrants()[entrant].name));
    if let Some(hand) = full_since.filter(|&hand| play_order(hand) < play_order(id)) {
        log += &format!("[the log has been full since {hand}; log_mb under [limits] raises its size]\n");
    }
    let mut faults = Vec::new();
    run.each_fault(id.game()..=id.game(), |whose, hand, kind, detail| {
        faults.extend(Fault::logged(kind, detail).filter(|_| (whose, hand) == (entrant, id)));
    })?;
    Ok(BotOutput { participant, during: None, faults, log })
}

impl BotLineup<'_> {
    /// Plays a hand beside `record`, which is `binding` on the bots or not.
    fn play(&mut self, game: &Game, record: Option<&[Move]>, binding: bool) -> Result<LineOfPlay> {
        let mut follower = LogFollower::new(record, game, self.field, binding);
        let mut table = game.table().clone();
        self.driver.play(game.assignment(), &mut table, &mut follower)?;
        let (len, mut remarks) = (follower.stranded_at.unwrap_or(table.moves().len()), follower.remarks);
        let is_whole = follower.stranded_at.is_none();
        remarks.retain(|remark| remark.during.map_or(is_whole, |index| index < len));
        let parted_at = follower.parting.map(|(index, _)| index).filter(|&index| index < len);
        Ok(LineOfPlay { moves: table.moves()[..len].to_vec(), is_whole, parted_at, remarks })
    }
}

fn no_such_hand(id: HandId, held: impl std::fmt::Display) -> Error {
    Error::input(format_args!("there is no hand {id}: {held}"))
}

pub fn parse_hand_id(run: &SavedRun, text: &str) -> Result<HandId> {
    text.parse().map_err(|cause| Error::input(cause).adding(games_held(run)))
}

fn games_held(run: &SavedRun) -> String {
    match run.games() {
        0 => "the run has no finished game".to_owned(),
        games => format!(
            "the run has {}, so its hands go from g1t1h1 to those of g{games}",
            counted(games, "game")
        ),
    }
}

/// `rounds` has the last round of each table.
fn hands_held(game: u32, rounds: &BTreeMap<u32, u32>) -> String {
    const MAX_TABLES: usize = 9;
    let span = |(&table, &last)| match [1, last].map(|round| HandId::new(game, table, round)) {
        [first, last] if first == last => first.to_string(),
        [first, last] => format!("{first} to {last}"),
    };
    let more = rounds
        .len()
        .checked_sub(MAX_TABLES)
        .filter(|&more| more > 0)
        .map(|more| format!(", and {} more tables", grouped(more as u64)));
    format!(
        "game {game} has {}{}",
        rounds.iter().take(MAX_TABLES).map(span).collect::<Vec<_>>().join(", "),
        more.unwrap_or_default()
    )
}
