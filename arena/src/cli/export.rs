use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use holdem_runner::error::{Error, Result};
use holdem_runner::export::{Export, ExportError, Format};
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{counted, printable};

use super::output;

/// Export a run's hands for other poker software
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A run folder
    run: PathBuf,
    #[arg(long, ignore_case = true)]
    format: Format,
    /// Export only this player's hands, without the cards that the player never saw
    #[arg(long = "as", value_name = "PLAYER")]
    viewer: Option<String>,
    /// A new file to write [default: stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let run = SavedRun::open(&arguments.run)?;
    let viewer = arguments.viewer.as_deref().map(|name| run.event().entrant_named(name)).transpose()?;
    let format = arguments.format;
    if format == Format::Phh
        && arguments.out.as_deref().and_then(Path::extension).is_some_and(|extension| extension == "phh")
    {
        output::warn("other programs expect a file of several hands to end in .phhs");
    }
    let export = Export::open(&run)?;
    super::standings::warn_if_incomplete(&run);
    match &arguments.out {
        Some(path) => {
            let hands = output::while_busy("Exporting", || to_file(export, format, viewer, path))?;
            output::show(json, &serde_json::json!({ "hands": hands, "file": path.to_string_lossy() }), || {
                format!("Wrote {} to {}.", counted(hands, "hand"), printable(&path.to_string_lossy()))
            })
        }
        None if json => Err(Error::input(
            "--json needs --out, because otherwise both the hands and the JSON would go to stdout",
        )),
        None => match export.write(format, viewer, &mut BufWriter::new(io::stdout().lock())) {
            Ok(_) => Ok(()),
            Err(ExportError::Reading(error)) => Err(error),
            Err(ExportError::Writing(cause)) => output::failed_to_print(cause),
        },
    }
}

/// Exports to a new file, which is removed if the export fails.
fn to_file(export: Export<'_>, format: Format, viewer: Option<usize>, path: &Path) -> Result<u64> {
    let file = File::create_new(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => Error::input("already exists; choose a new file name").in_file(path),
        _ => Error::writing(path, cause),
    })?;
    export.write(format, viewer, &mut BufWriter::new(file)).map_err(|error| {
        let _ = fs::remove_file(path);
        match error {
            ExportError::Reading(error) => error,
            ExportError::Writing(cause) => Error::writing(path, cause),
        }
    })
}
