//! Python bots, which componentize-py runs once and saves as a component.

use std::fs;
use std::path::{Path, PathBuf};

use super::job::{BuildJob, run};
use super::make_folder_of;
use super::tools::PythonTool;
use crate::encoding::decode;
use crate::error::{Error, Result};

const COMPONENTIZE_PY: &str = "0.25.1";
/// Python would put off Ctrl-C until the tool's native code returned, which it may never do.
const START_TOOL: &str =
    "import signal, componentize_py; signal.signal(signal.SIGINT, signal.SIG_DFL); componentize_py.script()";
const REQUIREMENTS: &str = "requirements.txt";
/// Where the kit leaves what the bot's top-level code printed.
const KIT_OUTPUT: &str = ".build-output";

pub(super) fn build(job: &BuildJob<'_>) -> Result<PathBuf> {
    job.require_kit("holdem/_sandbox/main.py")?;
    let tool =
        PythonTool::installed(job, "componentize-py", COMPONENTIZE_PY, &["-c", "import componentize_py"])?;
    // The bot's top-level code may write to both of these, so neither is the author's or the tool's own.
    let (copy, environment) = (job.scratch().join("bot"), job.scratch().join("environment"));
    copy_sources(job, &copy)?;
    install_requirements(job, &tool, &environment.join("lib/site-packages"), &copy)?;

    job.log("Building with componentize-py");
    let module = job.scratch().join("bot.wasm");
    let mut command = tool.python();
    command.args(["-c", START_TOOL, "--quiet", "--world=bot"]);
    command.arg("--wit-path").arg(job.write_wit()?);
    command.args(["componentize", "holdem._sandbox.main", "--output"]).arg(&module);
    // The tool leaves its temporary files behind if it is stopped.
    command.env("TMPDIR", job.scratch());
    let output = run(command.current_dir(&copy).env("VIRTUAL_ENV", &environment))?;
    job.log(&String::from_utf8_lossy(&fs::read(copy.join(KIT_OUTPUT)).unwrap_or_default()));
    if !output.status.success() {
        return Err(job.failure(&output, &copy));
    }
    Ok(module)
}

fn copy_sources(job: &BuildJob<'_>, copy: &Path) -> Result<()> {
    for name in job.sources()? {
        let (from, to) = (job.folder.join(&name), copy.join(&name));
        let mut source = fs::File::open(&from).map_err(|cause| Error::reading(&from, cause))?;
        make_folder_of(&to)?;
        let copied = fs::File::create(&to).and_then(|mut file| std::io::copy(&mut source, &mut file));
        copied.map_err(|cause| Error::writing(&to, cause))?;
    }
    Ok(())
}

fn install_requirements(job: &BuildJob<'_>, tool: &PythonTool, packages: &Path, copy: &Path) -> Result<()> {
    fs::create_dir_all(packages).map_err(|cause| Error::writing(packages, cause))?;
    let list = fs::read(copy.join(REQUIREMENTS)).unwrap_or_default();
    let is_blank = |line: &str| line.is_empty() || line.starts_with('#');
    if decode(&list).is_ok_and(|list| list.lines().map(str::trim).all(is_blank)) {
        return Ok(());
    }
    job.log(&format!("Installing the packages of {REQUIREMENTS}"));
    let mut pip = tool.pip_install();
    pip.args(["--no-compile", "--requirement", REQUIREMENTS, "--target"]).arg(packages);
    let output = run(pip.current_dir(copy))?;
    if !output.status.success() {
        job.show(&output);
        return Err(job.input_error(&format!("the packages of {REQUIREMENTS} could not be installed")));
    }
    Ok(())
}
