//! A hand as numbers, for a network: what it sees, and the actions that it chooses from.
//!
//! The training environments and a sandboxed network both use this code, so a network plays as it was
//! trained. `docs/reference/observation.md` is the specification.

mod action_menu;
mod card_features;
mod observation;
mod reward;
#[cfg(test)]
mod tests;

pub use action_menu::{ActionMenu, BetSize};
pub use observation::{OBSERVATION_LEN, OBSERVATION_PARTS, OBSERVATION_VERSION, Observation, observe};
#[doc(hidden)]
pub use reward::rewards;
