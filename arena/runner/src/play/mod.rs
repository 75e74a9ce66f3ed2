//! Playing one hand: the only place where the engine and the bots meet.

mod bot_driver;
mod follower;
mod human;

pub use bot_driver::{BotDriver, HandObserver};
pub use follower::{BotOutput, LogFollower};
pub(crate) use human::HumanObserver;
pub use human::{Human, HumanView};
