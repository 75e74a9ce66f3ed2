//! Keeping other users out of a folder.

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

/// Makes the folder if need be, and says whether this user alone can write it.
pub fn make_private_folder(folder: &Path) -> io::Result<bool> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let metadata = folder.metadata()?;
    let own_file = tempfile::tempfile_in(folder)?.metadata()?;
    Ok(metadata.uid() == own_file.uid() && metadata.mode() & 0o022 == 0)
}

/// Takes away every right that other users have to the folder.
pub fn restrict_to_owner(folder: &Path) -> io::Result<()> {
    let mode = folder.metadata()?.mode();
    if mode & 0o077 == 0 {
        Ok(())
    } else {
        fs::set_permissions(folder, Permissions::from_mode(mode & !0o077))
    }
}
