//! The peer: `rs_poker`'s arena, with six calling agents and no historian.

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rs_poker::arena::agent::CallingAgent;
use rs_poker::arena::{Agent, GameStateBuilder, HoldemSimulationBuilder};

pub fn play(hands: u64) -> Result<()> {
    tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
        for seed in 0..hands {
            let state =
                GameStateBuilder::new().num_players_with_stack(6, 2_000.0).blinds(20.0, 10.0).build()?;
            // Without names, which its default agents spend time formatting.
            let agents = (0..6).map(|_| Box::new(CallingAgent::new("")) as Box<dyn Agent>).collect();
            let builder = HoldemSimulationBuilder::default().game_state(state).agents(agents);
            let mut simulation = builder.build_with_rng(SmallRng::seed_from_u64(seed))?;
            simulation.run().await;
            ensure!(simulation.game_state.board.len() == 5, "the peer's hand did not reach the river");
        }
        Ok(())
    })
}
