//! A process group that ends when the arena lets go of it, or dies in any way.
//!
//! The group's leader is a shell that waits for a pipe from the arena to close, and then kills the
//! group. Being in a group of its own also keeps the terminal's Ctrl-C from crashing a bot.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};

pub struct ProcessGroup {
    leader: std::process::Child,
}

/// A running program. Dropping it kills every process that the program has started.
pub struct GroupChild {
    child: Child,
    _group: ProcessGroup,
}

impl ProcessGroup {
    pub fn new() -> io::Result<Self> {
        std::process::Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map(|leader| Self { leader })
    }

    /// It must be called inside a Tokio runtime.
    pub fn spawn(self, mut command: Command) -> io::Result<GroupChild> {
        let child = command.process_group(self.leader.id().cast_signed()).spawn()?;
        Ok(GroupChild { child, _group: self })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // The leader has not been waited for, so its number can be nobody else's.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let _ = self.leader.wait();
    }
}

impl GroupChild {
    /// `None` unless all three streams are piped, and not yet taken.
    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.child.stdin.take()?, self.child.stdout.take()?, self.child.stderr.take()?))
    }

    /// Waits for the program itself, and not for what it has started.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.wait().await
    }

    /// Kills the program, and waits for its end.
    pub async fn kill(&mut self) -> io::Result<()> {
        self.child.kill().await
    }
}

pub trait Pipe {
    /// How many bytes are in the pipe, if the system says.
    fn unread(&self) -> Option<usize>;
}

impl<P: AsFd> Pipe for P {
    fn unread(&self) -> Option<usize> {
        rustix::io::ioctl_fionread(self).ok().map(|bytes| bytes as usize)
    }
}
