//! Keeping other users out of a folder. As with root on Unix, the system and its administrators get in.

use std::path::Path;
use std::{fs, io};

use windows_sys::Win32::Foundation::{GENERIC_ALL, GENERIC_WRITE};
use windows_sys::Win32::Storage::FileSystem::{
    DELETE, FILE_ADD_FILE, FILE_ADD_SUBDIRECTORY, FILE_DELETE_CHILD, WRITE_DAC, WRITE_OWNER,
};

use super::security::{Descriptor, current_user};

/// The system, the administrators, whoever makes a file, and whoever owns one.
const TRUSTED: [&str; 4] = ["S-1-5-18", "S-1-5-32-544", "S-1-3-0", "S-1-3-4"];
const WRITE_RIGHTS: u32 = GENERIC_ALL
    | GENERIC_WRITE
    | FILE_ADD_FILE
    | FILE_ADD_SUBDIRECTORY
    | FILE_DELETE_CHILD
    | DELETE
    | WRITE_DAC
    | WRITE_OWNER;

/// Makes the folder if need be, and says whether this user alone can write it.
pub fn make_private_folder(folder: &Path) -> io::Result<bool> {
    let user = current_user()?;
    folder.parent().map_or(Ok(()), fs::create_dir_all)?;
    match only_for(&[&user])?.create_folder(folder) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(cause),
        _ => {}
    }
    let found = Descriptor::of(folder)?;
    Ok(is_among(&found.owner()?, &[&user]) && !lets_others(&found, WRITE_RIGHTS, &[&user])?)
}

/// Takes away every right that other users have to the folder, and that its files inherit.
pub fn restrict_to_owner(folder: &Path) -> io::Result<()> {
    let found = Descriptor::of(folder)?;
    // What an administrator makes is owned by their group, which they are in only when elevated.
    let users = [found.owner()?, current_user()?];
    let users = users.each_ref().map(String::as_str);
    if lets_others(&found, u32::MAX, &users)? { only_for(&users)?.apply_to(folder) } else { Ok(()) }
}

/// Full rights, which all inside inherits, and none inherited from the folder above.
fn only_for(users: &[&str]) -> io::Result<Descriptor> {
    let entries = users.iter().chain(&TRUSTED[..2]).map(|user| format!("(A;OICI;FA;;;{user})"));
    Descriptor::parse(&format!("D:P{}", entries.collect::<String>()))
}

/// Whether anyone but `users` has one of these rights.
fn lets_others(descriptor: &Descriptor, rights: u32, users: &[&str]) -> io::Result<bool> {
    let grants = descriptor.grants()?;
    Ok(grants.iter().any(|grant| grant.rights & rights != 0 && !is_among(&grant.to, users)))
}

fn is_among(id: &str, users: &[&str]) -> bool {
    users.contains(&id) || TRUSTED.contains(&id)
}
