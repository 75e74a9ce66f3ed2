//! The arena's calls, as files and streams.

use std::fmt::Display;
use std::io::{self, BufRead, Cursor, Read, Write};

mod calls {
    // A call about a file returns an error as a negative number.
    #[link(wasm_import_module = "arena-interpreter-1")]
    unsafe extern "C" {
        pub fn open(path: *const u8, len: usize) -> i64;
        pub safe fn size(file: u32) -> i64;
        pub fn read(file: u32, target: *mut u8, len: usize) -> i64;
        pub safe fn close(file: u32) -> i64;
        pub safe fn receive() -> usize;
        pub fn take(target: *mut u8, len: usize);
        pub fn reply(text: *const u8, len: usize);
        pub fn log(text: *const u8, len: usize);
        pub safe fn exit(status: i32);
    }
}

/// One of the bot's files, if it is there.
pub fn read_file(name: &str) -> Option<Vec<u8>> {
    let path = format!("/bot/{name}");
    // SAFETY: the host reads only within `path`.
    let file = u32::try_from(unsafe { calls::open(path.as_ptr(), path.len()) }).ok()?;
    let mut bytes = vec![0; usize::try_from(calls::size(file)).ok()?];
    // SAFETY: the host writes only within `bytes`.
    unsafe { calls::read(file, bytes.as_mut_ptr(), bytes.len()) };
    calls::close(file);
    Some(bytes)
}

/// Ends this instance. The arena records a fault, and quotes the reason.
pub fn crash(reason: impl Display) -> ! {
    let _ = writeln!(Log, "{reason}");
    calls::exit(1);
    unreachable!("the host does not return from `exit`")
}

/// The arena's messages, a line each. Reading past one waits for the next.
#[derive(Default)]
pub struct Messages(Cursor<Vec<u8>>);

impl BufRead for Messages {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.0.fill_buf()?.is_empty() {
            let mut line = vec![0; calls::receive()];
            // SAFETY: the host writes only within `line`.
            unsafe { calls::take(line.as_mut_ptr(), line.len()) };
            self.0 = Cursor::new(line);
        }
        self.0.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.0.consume(amount);
    }
}

impl Read for Messages {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.0.read(target)
    }
}

/// Each write is one whole reply.
pub struct Replies;

impl Write for Replies {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let reply = line.trim_ascii_end();
        // SAFETY: the host reads only within `reply`.
        unsafe { calls::reply(reply.as_ptr(), reply.len()) };
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The bot's log.
pub struct Log;

impl Write for Log {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        // SAFETY: the host reads only within `text`.
        unsafe { calls::log(text.as_ptr(), text.len()) };
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
