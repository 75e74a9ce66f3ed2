//! Pages about a run or a league. `report` writes them to a folder, and `web` serves the same ones.
//! `docs/site.md` is the manual.
//!
//! Nothing here changes a run or a league, and no page holds a card of a night that is still in play.

mod address;
mod assets;
mod figures;
mod film;
mod folder;
mod pages;
mod parts;
mod site;
mod study;
mod writing;

pub use address::{Address, Subject, way_up};
pub use assets::{ASSETS, EVENT_FILE};
pub(crate) use film::Film;
pub(crate) use pages::refusal;
pub(crate) use site::{Reach, Site};
pub(crate) use study::{Study, faults_of};
pub use writing::{Wishes, write_report};
