//! Where compiled modules and build tools are kept between runs.

use std::path::PathBuf;

/// `ARENA_CACHE`, or else a folder in the user's own cache. It may not exist yet.
pub(crate) fn root() -> Option<PathBuf> {
    let named = std::env::var_os("ARENA_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(dirs::cache_dir()?.join("holdem-arena")))
}
