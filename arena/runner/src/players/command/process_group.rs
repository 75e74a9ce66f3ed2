//! A process group that ends when the arena lets go of it, or dies in any way.
//!
//! The group's leader is a shell that waits for a pipe from the arena to close, and then kills the
//! group. Being in a group of its own also keeps the terminal's Ctrl-C from crashing a bot.

use std::io;

#[cfg(unix)]
pub(super) struct ProcessGroup(std::process::Child);

#[cfg(not(unix))]
pub(super) struct ProcessGroup;

#[cfg(unix)]
impl ProcessGroup {
    pub fn new() -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};
        Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map(Self)
    }

    pub fn admit(&self, command: &mut tokio::process::Command) {
        command.process_group(self.0.id() as i32);
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // The leader has not been waited for, so its number can be nobody else's.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn admit(&self, _: &mut tokio::process::Command) {}
}
