//! What other programs are called, and how a user installs them.

pub(crate) const SYSTEM_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// From the top of a virtual environment.
pub(crate) const VENV_PYTHON: &str = if cfg!(windows) { r"Scripts\python.exe" } else { "bin/python" };
pub(crate) const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// The environment variable that tells a program where to put its temporary files.
pub(crate) const TEMP_VARIABLE: &str = if cfg!(windows) { "TEMP" } else { "TMPDIR" };

/// A program's name in each system's package manager.
#[derive(Clone, Copy)]
pub(crate) struct Package {
    pub apt: &'static str,
    pub brew: &'static str,
    pub winget: &'static str,
}

impl Package {
    /// Such as `run: brew install node`.
    pub fn install_advice(self) -> String {
        match std::env::consts::OS {
            "macos" => format!("run: brew install {}", self.brew),
            "windows" => format!("run: winget install {}", self.winget),
            _ => format!("on Debian or Ubuntu, run: sudo apt-get install {}", self.apt),
        }
    }
}

/// What installs Rust with the standard library for `target`.
pub(crate) fn rust_install_command(target: &str) -> String {
    if cfg!(windows) {
        format!("winget install Rustlang.Rustup, and then in a new terminal: rustup target add {target}")
    } else {
        format!("curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- --target {target}")
    }
}
