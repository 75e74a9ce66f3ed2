//! JavaScript bots, which esbuild bundles and componentize-js saves as a component.

use std::path::{Path, PathBuf};
use std::process::Command;

use sha2::{Digest, Sha256};

use super::job::{BuildJob, run, write};
use super::tools::{self, install_step, stdout_of};
use crate::error::{Error, Result};
use crate::platform::{NPM, Package, TEMP_VARIABLE};

const TOOLS: &str = "componentize-js and esbuild from npm";
const TOOL_FILES: [(&str, &str); 5] = [
    ("package.json", include_str!("../../assets/js-tools/package.json")),
    ("package-lock.json", include_str!("../../assets/js-tools/package-lock.json")),
    ("bindings.js", include_str!("../../assets/js-tools/bindings.js")),
    ("build.js", include_str!("../../assets/js-tools/build.js")),
    ("unicode-properties.js", include_str!("../../assets/js-tools/unicode-properties.js")),
];
/// Loads each tool's native part. npm leaves one out, and says nothing, if it does not suit this Node.js.
const CHECK_TOOLS: &str = "await import('@bytecodealliance/componentize-js'); \
                           (await import('esbuild')).transformSync('');";

pub(super) fn build(job: &BuildJob<'_>) -> Result<PathBuf> {
    job.require_kit("holdem/sandbox.js")?;
    require_node()?;
    let script = installed_tools(job)?.join("build.js");
    job.write_wit()?;
    job.log("Building with componentize-js");
    let mut node = Command::new("node");
    let output =
        run(node.arg(script).arg(&job.folder).current_dir(job.scratch()).env(TEMP_VARIABLE, job.scratch()))?;
    if !output.status.success() {
        return Err(job.failure(&output, job.scratch()));
    }
    job.show(&output);
    Ok(job.scratch().join("bot.wasm"))
}

fn installed_tools(job: &BuildJob<'_>) -> Result<PathBuf> {
    let hash = TOOL_FILES.iter().fold(Sha256::new(), |hash, (_, text)| hash.chain_update(text)).finalize();
    let version: String = hash[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    let check = |folder: &Path| {
        let mut node = Command::new("node");
        node.args(["--input-type=module", "--eval", CHECK_TOOLS]).current_dir(folder);
        node
    };
    tools::installed(job, &format!("componentize-js-{version}"), TOOLS, check, |folder| {
        stdout_of(Command::new(NPM).arg("--version")).ok_or_else(|| missing("npm"))?;
        TOOL_FILES.iter().try_for_each(|(name, text)| write(&folder.join(name), text))?;
        let flags = ["--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"];
        install_step(job, TOOLS, Command::new(NPM).arg("ci").args(flags).current_dir(folder))
    })
}

fn require_node() -> Result<()> {
    let version = stdout_of(Command::new("node").arg("--version")).ok_or_else(|| missing("Node.js"))?;
    let mut numbers = version.trim_start_matches('v').split('.').map(|number| number.parse().unwrap_or(0));
    // The tools' own `engines`: ^20.19 || >=22.12.
    if matches!(numbers.next().zip(numbers.next()), Some((20, 19..) | (22, 12..) | (23.., _))) {
        return Ok(());
    }
    Err(Error::host(format_args!(
        "Node.js {version} cannot run the build tools, which need 22.12 or later, or version 20 from 20.19; \
         get a newer one from nodejs.org, or with nvm run: nvm install --lts"
    )))
}

fn missing(what: &str) -> Error {
    tools::missing(what, Package { apt: "nodejs npm", brew: "node", winget: "OpenJS.NodeJS.LTS" })
}
