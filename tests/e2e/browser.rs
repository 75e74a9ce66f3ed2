//! Running the scripts of `tests/browser`, which drive headless Chromium and Firefox.

use std::process::Command;

use serde_json::Value;

use crate::support::{Scratch, finish, repository};

/// A name that would be a script, if a page took it for markup.
pub const MARKUP: &str = "</script><img src=x onerror=alert(1)>";

impl Scratch {
    #[track_caller]
    pub fn browse(&self, script: &str, given: &Value) {
        let folder = repository().join("tests/browser");
        assert!(
            folder.join("node_modules").exists(),
            "run tests/run once: it installs the tools that this test needs"
        );
        let mut node = Command::new("node");
        node.current_dir(self.path("")).env("ARENA_CACHE", self.cache());
        finish(node.arg(folder.join(script)).arg(given.to_string())).succeeded();
    }
}
