//! Playing one hand: the only place where the engine and the bots meet.

mod dealer;
mod follower;
mod human;

pub use dealer::{Dealer, Observer};
pub use follower::{Follower, Remark};
pub(crate) use human::Usher;
pub use human::{Human, Scene};
