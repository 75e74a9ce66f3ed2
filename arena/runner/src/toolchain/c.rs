//! C bots, which Zig's C compiler builds for WASI.

use std::path::{Path, PathBuf};

use super::job::{BuildJob, run};
use super::tools::PythonTool;
use crate::error::Result;

const ZIG: &str = "0.17.1";
const FLAGS: [&str; 7] =
    ["--target=wasm32-wasi", "-O2", "-s", "-Wall", "-Wno-c23-extensions", "-I.", "-Wl,-z,stack-size=1048576"];

pub(super) fn build(job: &BuildJob<'_>) -> Result<PathBuf> {
    let tool = PythonTool::installed(job, "ziglang", ZIG, &["-m", "ziglang", "version"])?;
    let cache = tool.folder.join("cache");
    job.log(if cache.exists() {
        "Building with zig cc"
    } else {
        "Building the C library and the bot with zig cc"
    });
    let module = job.scratch().join("bot.wasm");
    let sources = job.sources()?.into_iter().filter(|path| is_part_of_bot(path));
    let mut command = tool.python();
    command.args(["-m", "ziglang", "cc"]).args(FLAGS).arg("-o").arg(&module);
    // The dot keeps a file's name from being taken for a flag.
    command.args(sources.map(|path| Path::new(".").join(path))).current_dir(&job.folder);
    command.env("ZIG_GLOBAL_CACHE_DIR", cache).env("ZIG_LOCAL_CACHE_DIR", job.scratch());
    let output = run(&mut command)?;
    if !output.status.success() {
        return Err(job.failure(&output, job.scratch()));
    }
    job.show(&output);
    Ok(module)
}

fn is_part_of_bot(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".c") && !name.starts_with("test_")
}
