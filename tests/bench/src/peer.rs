//! The peer: `rs_poker`'s arena, with calling agents.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rs_poker::arena::action::Action;
use rs_poker::arena::agent::CallingAgent;
use rs_poker::arena::historian::FnHistorian;
use rs_poker::arena::{Agent, GameState, GameStateBuilder, Historian, HoldemSimulationBuilder};

pub fn play(hands: u64, seats: usize, log: Option<&Path>) -> Result<()> {
    let log = log.map(File::create).transpose()?.map(|file| Arc::new(Mutex::new(BufWriter::new(file))));
    tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
        for seed in 0..hands {
            let state =
                GameStateBuilder::new().num_players_with_stack(seats, 2_000.0).blinds(20.0, 10.0).build()?;
            // Without names, which its default agents spend time formatting.
            let agents = (0..seats).map(|_| Box::new(CallingAgent::new("")) as Box<dyn Agent>).collect();
            let mut builder = HoldemSimulationBuilder::default().game_state(state).agents(agents);
            if let Some(log) = &log {
                builder = builder.historians(vec![historian(log.clone())]);
            }
            let mut simulation = builder.build_with_rng(SmallRng::seed_from_u64(seed))?;
            simulation.run().await;
            ensure!(simulation.game_state.board.len() == 5, "the peer's hand did not reach the river");
        }
        Ok(())
    })
}

/// Its own JSON for each action, in one buffered file. The historian that it ships makes a file a hand.
fn historian(log: Arc<Mutex<BufWriter<File>>>) -> Box<dyn Historian> {
    Box::new(FnHistorian::new(move |_: u128, _: &GameState, action: &Action| {
        let log = &mut *log.lock().expect("there is one thread");
        serde_json::to_writer(&mut *log, action)?;
        Ok(log.write_all(b"\n")?)
    }))
}
