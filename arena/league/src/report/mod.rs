//! Pages about a run or a league. `report` writes them to a folder, and `web` serves the same ones.
//! `docs/guide/site.md` is the manual.
//!
//! Nothing here changes a run or a league, and no page holds a card of a night that is still in play.

mod address;
mod analysis;
mod assets;
mod folder;
mod hand_frames;
mod number_format;
mod pages;
mod parts;
mod site;
mod static_report;

pub use address::{PageAddress, PageKind, way_up};
pub(crate) use analysis::{RunAnalysis, faults_of};
pub use assets::{ASSETS, EVENT_FILE};
pub(crate) use hand_frames::HandFrames;
pub(crate) use pages::error_page;
pub(crate) use site::{Site, SiteScope};
pub use static_report::{ReportOptions, ReportSummary, write_report};
