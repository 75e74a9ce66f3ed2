//! The sandbox's Python: CPython 3.14 for WASI, fetched and linked once, and kept in the arena's cache.
//!
//! The Bytecode Alliance publishes that build only inside componentize-py. Each of its parts is
//! a Zstandard frame in that tool's native library, which is read here and never run.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use ruzstd::decoding::StreamingDecoder;

use super::link::link;
use super::{RUNTIME_FOLDER, pip};
use crate::error::{Error, Result};
use crate::players::sections::{BOT_MARK, LIBRARY_MARK, append_files, append_mark};
use crate::players::{run_script, sha256_of};
use crate::records::write_atomically;
use crate::toolchain::job::BuildJob;
use crate::toolchain::tools::{install_once, install_step};

const WHAT: &str = "the sandbox's Python";
/// One platform's wheel on every system, so that all get the same bytes.
const DOWNLOAD: [&str; 5] = [
    "--no-deps",
    "--only-binary=:all:",
    "--platform=manylinux_2_28_x86_64",
    "--python-version=3.14",
    "componentize-py==0.25.1",
];
const WHEEL: &str = "componentize_py-0.25.1-cp39-abi3-manylinux_2_28_x86_64.whl";
const WHEEL_SHA256: &str = "8623cd8cab8453cb0cd8bf03f3c7103420d06f2f3d360186a280a70a1ca5e89f";
const NATIVE_LIBRARY: &str = "componentize_py/componentize_py.abi3.so";
/// Where the frames start: libpython, the emulations of signals and of process clocks, and libc.
const SHARED_LIBRARY_OFFSETS: [usize; 4] = [2_781_043, 5_452_643, 5_451_679, 5_148_901];
const STANDARD_LIBRARY_OFFSET: usize = 5_721_759;

const OWN_LIBRARIES: [&str; 3] = [
    include_str!("../../../assets/interpreter/main.wat"),
    include_str!("../../../assets/interpreter/scan.wat"),
    include_str!("../../../assets/interpreter/system.wat"),
];
const COMPILE_LIBRARY: &str = include_str!("../../../assets/interpreter/compile_library.py");
/// Raise it when a change to the Rust code here changes the interpreter, so that caches make a new one.
const REVISION: &str = "1";
const STANDARD_LIBRARY_FOLDER: &str = "/python/lib/python3.14";
const FILE: &str = "interpreter.wasm";

type AnyResult<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The interpreter's code and its standard library, as the start of a bot's module.
pub(super) fn interpreter() -> Result<Vec<u8>> {
    let inputs = [WHEEL_SHA256, &OWN_LIBRARIES.concat(), COMPILE_LIBRARY, REVISION].concat();
    let version = sha256_of(inputs.as_bytes()).expect("a slice can always be read");
    let log = |line: &str| log::info!("{line}");
    let is_there = |folder: &Path| Ok(folder.join(FILE).is_file());
    let folder = install_once(&log, &format!("python-{}", &version[..12]), WHAT, is_there, |folder| {
        log("This is done once, and takes about half a minute");
        let wheel = download(&BuildJob::new(folder, &log)?)?;
        let made =
            make(&wheel).map_err(|cause| Error::host(format_args!("{WHAT} cannot be made: {cause}")))?;
        write_atomically(&folder.join(FILE), &made)
    })?;
    fs::read(folder.join(FILE)).map_err(|cause| Error::reading(&folder.join(FILE), cause))
}

fn download(job: &BuildJob<'_>) -> Result<Vec<u8>> {
    install_step(job, WHAT, pip(job)?.pip("download").arg("--dest").arg(job.scratch()).args(DOWNLOAD))?;
    let is_pinned = |wheel: &Vec<u8>| sha256_of(&wheel[..]).is_ok_and(|found| found == WHEEL_SHA256);
    fs::read(job.scratch().join(WHEEL)).ok().filter(is_pinned).ok_or_else(|| {
        Error::host(format_args!("pip did not give the {WHEEL} that this arena knows; check pip's settings"))
    })
}

fn make(wheel: &[u8]) -> AnyResult<Vec<u8>> {
    let native = read_all(zip::ZipArchive::new(Cursor::new(wheel))?.by_name(NATIVE_LIBRARY)?)?;
    let frame_at = |offset: usize| read_all(StreamingDecoder::new(&native[offset..])?);
    let own = OWN_LIBRARIES.into_iter().map(|text| Ok(wat::parse_str(text)?));
    let libraries: Vec<Vec<u8>> =
        own.chain(SHARED_LIBRARY_OFFSETS.map(frame_at)).collect::<AnyResult<_>>()?;
    let code =
        link(&libraries.iter().map(Vec::as_slice).collect::<Vec<_>>(), &["load", "play", "log_stack"])?;

    let mut compiler = with_library(&code, &frame_at(STANDARD_LIBRARY_OFFSET)?)?;
    append_mark(&mut compiler, BOT_MARK);
    append_files(&mut compiler, RUNTIME_FOLDER, [("holdem_sandbox.py", COMPILE_LIBRARY)]);
    with_library(&code, &run_script(&compiler)?)
}

fn with_library(code: &[u8], tar_file: &[u8]) -> AnyResult<Vec<u8>> {
    let mut module = code.to_vec();
    append_mark(&mut module, LIBRARY_MARK);
    for entry in tar::Archive::new(tar_file).entries()? {
        let entry = entry?;
        let name = String::from_utf8(entry.path_bytes().into())?;
        append_files(&mut module, STANDARD_LIBRARY_FOLDER, [(name, read_all(entry)?)]);
    }
    Ok(module)
}

fn read_all(mut source: impl Read) -> AnyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    Ok(bytes)
}
