//! Pages about a run or a league. `report` writes them to a folder, and `web` serves the same ones.
//! `docs/guide/site.md` is the manual.
//!
//! Nothing here changes a run or a league, and no page holds a card of a night that is still in play.

mod address;
mod analysis;
mod assets;
mod folder;
mod hand_frames;
mod names;
mod number_format;
mod pages;
mod parts;
mod site;
mod static_report;

pub use address::{PageAddress, PageKind, SitePart, way_up};
pub(crate) use analysis::{ComparisonSet, HandFilter, RunAnalysis, faults_of, find_hand};
pub use assets::{ASSETS, PRACTICE_FILE};
pub(crate) use hand_frames::checked_deal;
pub(crate) use pages::{OwnChallenges, error_page, sign_in_page};
pub(crate) use site::{Site, SiteScope};
pub use static_report::{ReportOptions, ReportSummary, write_report};
