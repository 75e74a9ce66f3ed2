//! The flag `--unsandboxed`, which every command that plays a bot outside a league has.

use holdem_runner::players::{Registry, SourceMode};

#[derive(clap::Args)]
pub(super) struct Unsandboxed {
    /// Run Python source bots in your own Python, with your packages and your permissions
    #[arg(long = "unsandboxed")]
    pub is_set: bool,
}

impl Unsandboxed {
    /// The registry with which to load the bots.
    pub fn applied_to(&self, registry: &Registry, reuse: bool) -> Registry {
        let mut registry = registry.clone();
        if self.is_set {
            registry.source_mode = SourceMode::Unsandboxed { reuse };
        }
        registry
    }
}
