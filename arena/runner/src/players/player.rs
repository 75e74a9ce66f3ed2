//! One participant's bot through one game: starting it, replacing it, and covering for it.

use std::fmt::Arguments;
use std::hint::cold_path;
use std::thread;
use std::time::Instant;

use holdem_engine::rules::{Hand, Turn};
use holdem_engine::{GameConfig, Table};
use holdem_sdk::host::{self, GameStartData};
use holdem_sdk::{Action, GameStart, HandEnd, Move, View};

use super::command::CommandBot;
use super::compiled::CompiledInstance;
use super::fault::{BotReport, Fault, FaultKind};
use super::fuel_bank::FuelBank;
use super::instance::Instance;
use super::program::LoadedBot;
use super::time_usage::{TimeMeter, TotalTime};
use super::trace::{ProtocolExtras, TracedMessage, UNKNOWN_MESSAGE};
use super::{Failure, Message, Response};
use crate::error::{Error, Result};

/// How often a dead instance is replaced in one game.
const MAX_REPLACEMENTS: u32 = 10;

/// Errors from its methods are the host's. What the bot does wrong goes into the [`BotReport`].
pub struct Player<'a> {
    program: Option<&'a LoadedBot>,
    game: GameStart<'a>,
    config: &'a GameConfig,
    /// Known from the first hand on.
    game_number: u32,
    instance: Option<Instance<'a>>,
    /// In place of `instance`, a started compiled-in bot that nobody watches: it takes plain calls.
    direct: Option<CompiledInstance>,
    /// How many more instances may be started.
    lives: u32,
    tracing: Option<ProtocolExtras>,
    bank: FuelBank,
    meter: TimeMeter<'a>,
    /// Set while a compiled-in bot's hand is timed, to the number of hands that it stands for.
    sample_weight: Option<u32>,
}

/// A bot's answer, not yet checked against the rules. `None` if the bot could not give one.
pub struct Decision(Option<Action>);

impl<'a> Player<'a> {
    /// Without a program, nothing ever runs.
    pub(super) fn new(
        program: Option<&'a LoadedBot>,
        game: GameStart<'a>,
        config: &'a GameConfig,
        meter: TimeMeter<'a>,
    ) -> Self {
        let bank =
            program.and_then(LoadedBot::wasm).map(|bot| FuelBank::full(bot.limits)).unwrap_or_default();
        Self {
            program,
            game: host::with_params(game, program.and_then(|program| program.params.json())),
            config,
            game_number: 0,
            instance: None,
            direct: None,
            lives: 1 + MAX_REPLACEMENTS,
            tracing: None,
            bank,
            meter,
            sample_weight: None,
        }
    }

    /// Times a compiled-in bot through the coming hand, which stands for `hands` of them. Timing
    /// each call would take longer than a simple bot does. Other kinds of bot are always timed.
    pub fn sample_time(&mut self, hands: u32) {
        if let Some(instance) = self.direct.take() {
            self.instance = Some(Instance::Compiled(instance));
            self.sample_weight = Some(hands);
        }
    }

    /// From now on every exchange is reported, and the bot is not replaced if it dies.
    pub fn start_tracing(&mut self, extras: ProtocolExtras) {
        (self.tracing, self.lives) = (Some(extras), 1);
        if let Some(instance) = self.direct.take() {
            self.instance = Some(Instance::Compiled(instance));
        }
    }

    /// Refuses a bot that cannot start such a game at all. It would only check and fold.
    pub fn check_starts(program: &'a LoadedBot, name: &str, config: &'a GameConfig) -> Result<()> {
        let game = GameStartData {
            format: config.format(),
            betting: config.structure().betting(),
            id: 1,
            entrants: config.players_per_game(),
            payouts: config.payout_points(),
            seed: 0,
            params: None,
        };
        let time = TotalTime::default();
        let mut player = Player::new(Some(program), game.into_view(), config, time.meter());
        let mut report = BotReport::default();
        player.start_tracing(ProtocolExtras::Nothing);
        player.get_ready(&mut report)?;
        report.faults.first().map_or(Ok(()), |fault| {
            Err(Error::input(format_args!("{name} cannot start a game: {}", fault.detail())))
        })
    }

    /// Asks the bot, which is due in `turn`.
    #[inline(always)]
    pub fn decide(&mut self, view: &View<'_>, turn: &Turn, report: &mut BotReport) -> Result<Decision> {
        let Some(instance) = &mut self.direct else {
            cold_path();
            return Ok(Decision(self.ask(view, turn, report)?));
        };
        Ok(Decision(match instance.call(&mut report.log, |bot, context| bot.act(view, context)) {
            Ok(action) => Some(action),
            Err(failure) => self.record_turn_faults(*failure, turn, report),
        }))
    }

    #[inline(always)]
    pub fn hand_end(&mut self, hand: &HandEnd<'_>, report: &mut BotReport) -> Result<()> {
        let Some(instance) = &mut self.direct else {
            cold_path();
            return self.end_hand(hand, report);
        };
        if let Err(failure) = instance.call(&mut report.log, |bot, context| bot.hand_end(hand, context)) {
            self.record_faults(*failure, format_args!(", during {}", Message::HandEnd(hand).name()), report);
        }
        Ok(())
    }

    pub fn refill_bank(&mut self) {
        self.bank.refill();
    }

    /// How much a Wasm instance's memory has grown since it started.
    pub fn grown_bytes(&self) -> u64 {
        if let Some(Instance::Wasm(instance)) = &self.instance { instance.grown_bytes() } else { 0 }
    }

    /// Frees the instances of many players. A process has a second to exit, so all are waited for at once.
    pub fn dismiss_all(players: &mut [Self]) {
        thread::scope(|scope| {
            for player in players {
                if let Some(Instance::Command(instance)) = player.instance.take() {
                    let _ = thread::Builder::new().spawn_scoped(scope, || drop(instance));
                }
            }
        });
    }

    /// Frees the instance of a player who is out of the game.
    pub fn leave(&mut self, report: &mut BotReport) {
        self.direct = None;
        if let Some(instance) = self.instance.take() {
            instance.leave(&mut report.log);
        }
    }

    #[inline(never)]
    fn end_hand(&mut self, hand: &HandEnd<'_>, report: &mut BotReport) -> Result<()> {
        self.game_number = hand.hand().game();
        if !matches!(&self.instance, Some(Instance::Wasm(instance)) if instance.skips_hand_end()) {
            self.timed(|player| player.tell(Message::HandEnd(hand), report))?;
        }
        // This is the next hand's fuel. The first hand's would not fit, since the bank starts full.
        self.bank.add_hand();
        self.sample_weight = None;
        self.go_direct();
        Ok(())
    }

    fn timed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let started = Instant::now();
        let outcome = work(self);
        self.meter.add(started.elapsed() * self.sample_weight.unwrap_or(1));
        outcome
    }

    #[inline(never)]
    fn ask(&mut self, view: &View<'_>, turn: &Turn, report: &mut BotReport) -> Result<Option<Action>> {
        self.game_number = view.hand().game();
        let response = self.timed(|player| player.send(Message::Act(view), report))?;
        self.go_direct();
        Ok(response.unwrap_or_else(|failure| self.record_turn_faults(*failure, turn, report)))
    }

    #[cold]
    #[inline(never)]
    fn record_turn_faults(
        &mut self,
        failure: Failure,
        turn: &Turn,
        report: &mut BotReport,
    ) -> Option<Action> {
        self.record_faults(failure, format_args!("; legal: {turn}"), report)
    }

    /// Sends a message that takes no reply.
    #[inline(never)]
    fn tell(&mut self, message: Message<'_>, report: &mut BotReport) -> Result<()> {
        if let Err(failure) = self.send(message, report)? {
            self.record_faults(*failure, format_args!(", during {}", message.name()), report);
        }
        Ok(())
    }

    /// Switches a started compiled-in bot to direct calls, which are faster.
    fn go_direct(&mut self) {
        let is_plain = |instance: &mut _| {
            matches!(instance, Instance::Compiled(_))
                && self.tracing.is_none()
                && self.sample_weight.is_none()
        };
        if let Some(Instance::Compiled(instance)) = self.instance.take_if(is_plain) {
            self.direct = Some(instance);
        }
    }

    #[inline(never)]
    fn send(&mut self, message: Message<'_>, report: &mut BotReport) -> Result<Response> {
        self.get_ready(report)?;
        if self.tracing == Some(ProtocolExtras::Messages) && !matches!(message, Message::GameStart(_)) {
            if let Err(failure) = self.send_traced(None, UNKNOWN_MESSAGE.to_owned(), report)? {
                self.record_faults(*failure, format_args!(", during a message of an unknown type"), report);
            }
            self.get_ready(report)?;
        }
        let fuel_left = self.bank.balance();
        match (self.tracing, &mut self.instance) {
            (Some(extras), _) => self.send_traced(Some(message), extras.line_for(message, fuel_left), report),
            (None, Some(instance)) => instance.send(
                Some(message),
                |line| message.write_line(fuel_left, line),
                &mut self.bank,
                &mut report.log,
            ),
            (None, None) => Ok(Ok(None)),
        }
    }

    fn send_traced(
        &mut self,
        message: Option<Message<'_>>,
        text: String,
        report: &mut BotReport,
    ) -> Result<Response> {
        let Some(instance) = &mut self.instance else { return Ok(Ok(None)) };
        let response = instance.send(
            message,
            |line| line.extend(text.bytes().chain([b'\n'])),
            &mut self.bank,
            &mut report.log,
        )?;
        report.exchanges.push(TracedMessage {
            message: instance.last_acpc_state().map_or(text, str::to_owned),
            is_act: matches!(message, Some(Message::Act(_))),
            reply: instance.last_reply().map(|reply| String::from_utf8_lossy(&reply).into_owned()),
            usage: instance
                .last_usage()
                .filter(|_| !matches!(&response, Err(failure) if failure.death.is_some())),
            faults_before: report.faults.len(),
        });
        Ok(response)
    }

    /// Reports the faults, each with its `circumstances`, and returns the action if there was one.
    #[cold]
    fn record_faults(
        &mut self,
        failure: Failure,
        circumstances: Arguments<'_>,
        report: &mut BotReport,
    ) -> Option<Action> {
        let action = failure
            .reply
            .and_then(|reply| reply.map_err(|fault| report.faults.push(fault.adding(circumstances))).ok());
        match (failure.death, action) {
            (Some(fault), Some(_)) => self.drop_instance(fault.adding(", after replying"), report),
            (Some(fault), None) => self.drop_instance(fault.adding(circumstances), report),
            (None, _) => {}
        }
        action
    }

    /// Starts instances until one is waiting for a message, or none are left.
    fn get_ready(&mut self, report: &mut BotReport) -> Result<()> {
        loop {
            match (&mut self.instance, self.program) {
                (Some(instance), _) => match instance.catch_up(&mut report.log)? {
                    Some(fault) => self.drop_instance(fault, report),
                    None => return Ok(()),
                },
                // With an empty bank every replacement would die at once, so it waits for the next hand.
                (None, Some(program)) if self.lives > 0 && !self.bank.is_empty() => {
                    self.start(program, report)?
                }
                (None, _) => return Ok(()),
            }
        }
    }

    #[cold]
    fn start(&mut self, program: &'a LoadedBot, report: &mut BotReport) -> Result<()> {
        let (game, config) = (self.game, self.config);
        let started =
            Instance::start(program, game.seed(), config, self.game_number, &mut self.bank, &mut report.log)?;
        if let (Ok(instance), Some(_)) = (&started, self.tracing) {
            report.start_up_fuel = instance.last_usage().unwrap_or_default().fuel;
        }
        let death = match started {
            Err(fault) => fault.adding(", while starting"),
            // A reused process may have died since its last game.
            Ok(instance) => match self.instance.insert(instance).catch_up(&mut report.log)? {
                Some(fault) => fault,
                None => return self.tell(Message::GameStart(&game), report),
            },
        };
        self.drop_instance(death, report);
        Ok(())
    }

    #[cold]
    fn drop_instance(&mut self, fault: Fault, report: &mut BotReport) {
        report.faults.push(fault);
        (self.instance, self.direct) = (None, None);
        self.lives -= 1;
        if self.program.and_then(LoadedBot::command).is_some_and(CommandBot::is_hurried) {
            self.lives = 0;
        } else if self.lives == 0 && self.tracing.is_none() {
            let detail =
                format_args!("replaced {MAX_REPLACEMENTS} times; checks or folds for the rest of the game");
            report.faults.push(Fault::new(FaultKind::SatOut, detail));
        }
    }
}

impl Decision {
    /// Plays the answer if it is legal, and otherwise a check or fold.
    #[inline(always)]
    pub fn play(self, table: &mut Table, report: &mut BotReport) {
        if self.0.and_then(|action| table.try_apply(action)).is_none() {
            cold_path();
            let played = self.to_move(table.betting(), report);
            table.apply(played.action()).expect("a check or fold is always legal");
        }
    }

    /// The move that [`Self::play`] would make.
    #[inline(never)]
    pub fn to_move(&self, hand: &Hand, report: &mut BotReport) -> Move {
        let mut hand = hand.clone();
        match self.0.map(|action| hand.act(action)) {
            Some(Ok(played)) => return played,
            Some(Err(refusal)) => report.faults.push(Fault::new(FaultKind::Illegal, refusal)),
            None => {}
        }
        let turn = hand.turn().expect("the player is still due");
        hand.act(turn.check_or_fold()).expect("a check or fold is always legal")
    }
}
