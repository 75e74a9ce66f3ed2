//! A job object that ends when the arena lets go of it, or dies in any way.
//!
//! Windows kills a job's processes when its last handle closes. A program starts suspended, so
//! that it can start nothing before it is in the job.

use std::io;
use std::os::windows::io::AsHandle;
use std::process::ExitStatus;

use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// The job is made along with its first process.
pub struct ProcessGroup;

/// A running program. Dropping it kills every process that the program has started.
pub struct GroupChild(Box<dyn ChildWrapper>);

impl ProcessGroup {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    /// It must be called inside a Tokio runtime.
    pub fn spawn(self, mut command: Command) -> io::Result<GroupChild> {
        // Python would read and write its pipes in the system's code page.
        if std::env::var_os("PYTHONIOENCODING").is_none() {
            command.env("PYTHONIOENCODING", "utf-8");
        }
        // The flag keeps the terminal's Ctrl-C from crashing a bot.
        let mut command = CommandWrap::from(command);
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        command.spawn().map(GroupChild)
    }
}

impl GroupChild {
    /// `None` unless all three streams are piped, and not yet taken.
    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// Waits for the program itself, and not for what it has started.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.inner_mut().wait().await
    }

    /// Kills the program, and waits for its end.
    pub async fn kill(&mut self) -> io::Result<()> {
        self.0.start_kill()?;
        self.wait().await.map(drop)
    }
}

pub trait Pipe {
    /// How many bytes are in the pipe, if the system says.
    fn unread(&self) -> Option<usize>;
}

/// Tokio passes the bytes through other threads, so the pipe's own count would miss some.
impl<P: AsHandle> Pipe for P {
    fn unread(&self) -> Option<usize> {
        None
    }
}
