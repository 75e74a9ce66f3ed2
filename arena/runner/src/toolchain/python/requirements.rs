//! Adding the packages of `requirements.txt` to a bot's source. This is where pip meets a bot.

use std::fs;

use super::{pip, runtime_files};
use crate::encoding::decode;
use crate::error::{Error, Result};
use crate::source::{Links, Source, folder, has_extension};
use crate::toolchain::job::{BuildJob, run, write};

const REQUIREMENTS: &str = "requirements.txt";
const PACKAGES_FOLDER: &str = "site-packages";
const PIP_FOR_SANDBOX: &str = include_str!("../../../assets/interpreter/pip_for_sandbox.py");

/// Replaces the packages that the source has, if it lists any.
pub fn install(job: &BuildJob<'_>, source: &mut Source) -> Result<()> {
    let is_blank = |line: &str| line.is_empty() || line.starts_with('#');
    let list = source.files.get(REQUIREMENTS).map_or(&[][..], Vec::as_slice);
    if decode(list).is_ok_and(|list| list.lines().map(str::trim).all(is_blank)) {
        return Ok(());
    }
    let [script, native, packages] =
        ["pip_for_sandbox.py", "native.py", PACKAGES_FOLDER].map(|name| job.scratch().join(name));
    let native_list =
        runtime_files().find(|(name, _)| *name == "holdem_sandbox/native.py").expect("it is embedded");
    write(&script, PIP_FOR_SANDBOX)?;
    write(&native, native_list.1)?;
    fs::create_dir(&packages).map_err(|cause| Error::writing(&packages, cause))?;

    let mut command = pip(job)?.python();
    job.log(&format!("Installing the packages of {REQUIREMENTS}"));
    command.arg(script).arg(native).args(["install", "--quiet", "--disable-pip-version-check", "--no-input"]);
    command.args([
        "--no-user",
        "--no-compile",
        "--root-user-action=ignore",
        "--python-version=3.14",
        "--prefer-binary",
    ]);
    command.args(["--requirement", REQUIREMENTS, "--target"]).arg(&packages);
    let output = run(command.current_dir(&job.folder))?;
    job.show(&output);
    if !output.status.success() {
        return Err(job.input_error(&format!("the packages of {REQUIREMENTS} could not be installed")));
    }

    source.files.retain(|name, _| !name.starts_with(&format!("{PACKAGES_FOLDER}/")));
    for relative in folder::files_in(&packages, Links::Anywhere)? {
        // These name folders of this machine.
        if relative.starts_with("bin")
            || ["RECORD", "direct_url.json"].iter().any(|name| relative.ends_with(name))
        {
            continue;
        }
        // Native code cannot run. Its name stays, so that the sandbox can say why a package fails.
        let is_native =
            ["so", "pyd", "dylib", "dll"].iter().any(|extension| has_extension(&relative, extension));
        let path = packages.join(&relative);
        let bytes = if is_native {
            Vec::new()
        } else {
            fs::read(&path).map_err(|cause| Error::reading(&path, cause))?
        };
        source.files.insert(format!("{PACKAGES_FOLDER}/{}", folder::name_of(&relative)), bytes);
    }
    Ok(())
}
