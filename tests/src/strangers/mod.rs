//! Simple bots, written without sight of the house bots and never used to tune them.

mod alder;
mod birch;
mod cedar;
mod elm;
mod hazel;
mod maple;
mod reading;
mod rowan;
mod willow;

use holdem_arena::Registry;

/// Registers every stranger, under a name that keeps its style of play out of the results.
pub fn added_to(registry: Registry) -> Registry {
    registry
        .with("stranger-alder", "1", || alder::Alder)
        .with("stranger-birch", "1", || birch::Birch)
        .with("stranger-cedar", "1", || cedar::Cedar)
        .with("stranger-elm", "1", || elm::Elm)
        .with("stranger-hazel", "1", hazel::Hazel::default)
        .with("stranger-maple", "1", || maple::Maple)
        .with("stranger-rowan", "1", || rowan::Rowan)
        .with("stranger-willow", "1", || willow::Willow)
}
