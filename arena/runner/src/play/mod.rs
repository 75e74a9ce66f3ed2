//! Playing one hand: the only place where the engine and the bots meet.

mod dealer;
mod follower;
mod human;

pub use dealer::{Dealer, Observer};
pub use follower::{BotOutput, LogFollower};
pub(crate) use human::HumanObserver;
pub use human::{Human, HumanView};
