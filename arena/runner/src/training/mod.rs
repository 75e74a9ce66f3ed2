//! Many cash tables that a learner steps at once, against bots or in self-play.
//!
//! An episode is one hand. `docs/guide/training.md` describes what the learner sees.

mod table;

use std::num::NonZeroUsize;
use std::thread;

use holdem_engine::GameConfig;
use holdem_engine::seeds::RunSeed;
use holdem_engine::training::{ActionMenu, Observation};

use crate::error::{Error, Result};
use crate::event::{EntrantOverrides, Event};
use crate::players::{Field, Player, Registry};
pub use table::Faults;
use table::TrainingTable;

const MAX_TABLES: usize = 100_000;
/// Each Wasm instance takes several memory maps, of which Linux allows a process 65,530.
const MAX_WASM_SEATS: usize = 4_096;
const MAX_COMMAND_SEATS: usize = 256;

pub struct EnvironmentSettings {
    /// A cash game with an entrant for each seat. The learner is the first.
    pub config: GameConfig,
    /// They take the other seats in turn. Without any, the learner plays every seat.
    pub opponents: Vec<String>,
    pub menu: ActionMenu,
    pub tables: usize,
    pub removes_luck: bool,
    /// Whether the step that ends a hand also deals the next. Otherwise the step after it does only that.
    pub deals_at_once: bool,
    pub jobs: NonZeroUsize,
}

/// What a step writes. Each has one entry, or one row, for each table.
pub struct StepOutput<'a> {
    pub observations: &'a mut [Observation],
    pub masks: &'a mut [bool],
    /// The seat that the observation is of.
    pub seats: &'a mut [i64],
    pub is_over: &'a mut [bool],
    /// In big blinds, for each seat. They are written only when a hand ends.
    pub rewards: &'a mut [f64],
    /// The last observation of a hand that ended. It is empty unless hands are dealt at once.
    pub final_observations: &'a mut [Observation],
}

/// What all the tables share.
struct Shared {
    settings: EnvironmentSettings,
    /// The learner, and then the opponents.
    opponents: Option<(Event, Field)>,
}

type Tables<'a> = Vec<TrainingTable<'a>>;

self_cell::self_cell!(
    struct SharedAndTables {
        owner: Shared,
        #[not_covariant]
        dependent: Tables,
    }
);

pub struct Environment(SharedAndTables);

impl Environment {
    /// Loads the opponents. Nothing is dealt until [`Self::reset`].
    pub fn new(settings: EnvironmentSettings, registry: &Registry) -> Result<Self> {
        if !(1..=MAX_TABLES).contains(&settings.tables) {
            return Err(Error::input("`num_envs` must be from 1 to 100,000"));
        }
        let opponents = (!settings.opponents.is_empty()).then(|| load(&settings, registry)).transpose()?;
        Ok(Self(SharedAndTables::new(Shared { settings, opponents }, |_| Vec::new())))
    }

    pub fn settings(&self) -> &EnvironmentSettings {
        &self.0.borrow_owner().settings
    }

    /// Starts again with new bots. Of `n` tables, the first plays the seed's games 1, `n + 1` and so on.
    pub fn reset(&mut self, seed: &str, output: StepOutput<'_>) -> Result<Faults> {
        let seed = RunSeed::new(seed).map_err(Error::input)?;
        self.0.with_dependent_mut(|shared, tables| {
            let first_games = 1..=shared.settings.tables as u32;
            *tables = first_games.map(|game| TrainingTable::new(shared, &seed, game)).collect();
        });
        self.for_each_table(output, |_, table, output, faults| table.deal(output, faults))
    }

    /// Plays one action from the menu at each table, and then the bots until the learner is due again.
    pub fn step(&mut self, actions: &[i64], output: StepOutput<'_>) -> Result<Faults> {
        let (tables, menu_len) = (self.settings().tables, self.settings().menu.len() as i64);
        if self.0.with_dependent(|_, tables| tables.is_empty()) {
            return Err(Error::input("no hand has been dealt; call reset first"));
        }
        if actions.len() != tables {
            return Err(Error::input(format_args!("got {} actions for {tables} tables", actions.len())));
        }
        if let Some(action) = actions.iter().find(|action| !(0..menu_len).contains(action)) {
            return Err(Error::input(format_args!(
                "there is no action {action}; they go from 0 to {}",
                menu_len - 1
            )));
        }
        self.for_each_table(output, |index, table, output, faults| {
            table.step(actions[index] as usize, output, faults)
        })
    }

    /// Tables share nothing that changes, so the number of threads has no effect on them.
    fn for_each_table(
        &mut self,
        mut output: StepOutput<'_>,
        work: impl Fn(usize, &mut TrainingTable<'_>, StepOutput<'_>, &mut Faults) -> Result<()> + Sync,
    ) -> Result<Faults> {
        self.0.with_dependent_mut(|Shared { settings, .. }, tables| {
            let work_on = |first: usize, tables: &mut [TrainingTable<'_>], mut output: StepOutput<'_>| {
                let mut faults = Faults::default();
                for (index, table) in (first..).zip(tables) {
                    work(index, table, output.take(1, settings), &mut faults)?;
                }
                Ok::<_, Error>(faults)
            };
            let share = settings.tables.div_ceil(settings.jobs.get());
            let outcome = thread::scope(|scope| {
                let (own, others) = tables.split_at_mut(share);
                let own_output = output.take(share, settings);
                let mut threads = Vec::new();
                for (nth, tables) in (1..).zip(others.chunks_mut(share)) {
                    let output = output.take(tables.len(), settings);
                    threads.push(scope.spawn(move || work_on(nth * share, tables, output)));
                }
                let mut faults = work_on(0, own, own_output)?;
                for thread in threads {
                    faults.add(thread.join().expect("stepping does not panic")?);
                }
                Ok(faults)
            });
            // Only some tables have moved, so the learner has to start again.
            outcome.inspect_err(|_| tables.clear())
        })
    }
}

impl<'a> StepOutput<'a> {
    /// Splits off the rows of the first `tables`.
    #[inline(always)]
    fn take(&mut self, tables: usize, settings: &EnvironmentSettings) -> Self {
        fn take<'a, T>(rows: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            rows.split_off_mut(..len).expect("there is a row for each table")
        }
        Self {
            observations: take(&mut self.observations, tables),
            masks: take(&mut self.masks, tables * settings.menu.len()),
            seats: take(&mut self.seats, tables),
            is_over: take(&mut self.is_over, tables),
            rewards: take(&mut self.rewards, tables * settings.config.seats()),
            final_observations: take(
                &mut self.final_observations,
                tables * usize::from(settings.deals_at_once),
            ),
        }
    }
}

fn load(settings: &EnvironmentSettings, registry: &Registry) -> Result<(Event, Field)> {
    let bots = settings.opponents.iter().map(|bot| registry.spec_of(bot)).collect::<Result<_>>()?;
    let event = Event::builder(settings.config.rules().clone())
        .betting(settings.config.structure())
        .seats(settings.config.seats())
        .stack(settings.config.stacks()[0])
        .overrides(&EntrantOverrides::with_human("learner", bots, Vec::new())?)
        .build()?;
    let field = Field::load(&event, registry)?;
    let bot_seats = settings.tables * (settings.config.seats() - 1);
    for (kind, entrants, most) in [
        ("Wasm", field.wasm_entrants(), MAX_WASM_SEATS),
        ("command", field.command_entrants(), MAX_COMMAND_SEATS),
    ] {
        if entrants > 0 && bot_seats > most {
            return Err(Error::input(format_args!(
                "with a {kind} bot, all tables together may have at most {most} opponents, not {bot_seats}; lower `num_envs`"
            )));
        }
    }
    for (index, entrant) in event.entrants().iter().enumerate() {
        field
            .program(index)
            .map(|bot| Player::check_starts(bot, &entrant.name, &settings.config))
            .transpose()?;
    }
    Ok((event, field))
}
