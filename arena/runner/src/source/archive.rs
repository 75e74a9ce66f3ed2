//! A bot as a `.zip`. It is unpacked into memory, and never onto a disk.

use std::collections::{BTreeMap, HashSet};
use std::io::{BufReader, Cursor, Write};
use std::path::Path;

use zip::result::{ZipError, ZipResult};
use zip::unstable::read::ZipIterable;
use zip::write::SimpleFileOptions;
use zip::{System, ZipArchive, ZipWriter};

use super::folder::{is_clutter_folder, is_clutter_name};
use super::{
    ENTRY_FILES, Files, MAX_FILES, MAX_PATH_BYTES, NETWORK_FILE, Source, is_for_the_arena, network,
    no_entry_file, open, too_many_files,
};
use crate::error::{Error, Result};
use crate::text::excerpt;

/// The last bytes of a zip that `arena bot pack` has written.
pub(super) const PACKED_COMMENT: &str = "Made by arena bot pack";
/// Of all entries, with those of a virtual environment and other clutter.
const MAX_ENTRIES: usize = 5 * MAX_FILES;

const MAX_CLUTTER_DEPTH: usize = 8;

/// A file in the zip.
struct Member {
    index: usize,
    name: String,
    len: u64,
    /// Why it cannot be a part of a bot.
    problem: Option<&'static str>,
}

pub(super) fn read(path: &Path, mut files: Files) -> Result<Source> {
    let (file, len) = open(path)?;
    files.check_room(len, &path.file_name().unwrap_or_default().to_string_lossy())?;
    // This counts the entries without the memory that an index of them would take.
    if ZipIterable::try_new(BufReader::new(&file), Default::default()).map_err(unreadable)?.len()
        > MAX_ENTRIES
    {
        return Err(too_many_files());
    }
    let mut archive = ZipArchive::new(BufReader::new(&file)).map_err(unreadable)?;
    if archive.has_duplicate_names() {
        return Err(Error::input("has two files of the same name"));
    }
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(unreadable)?;
        let name = entry.name().map_err(unreadable)?.replace('\\', "/");
        let link = entry.is_symlink().then_some("is a link; put the file itself into the zip");
        let encrypted = entry.encrypted().then_some("is encrypted; make the zip without a password");
        members.push(Member { index, name, len: entry.size(), problem: link.or(encrypted) });
    }
    let mut members = bots_own(members)?;
    let entry = entry_of(&members)?;
    // A network says which of the other files it needs.
    if let Some(Member { index, name, len, .. }) =
        members.iter().find(|member| entry == NETWORK_FILE && member.name == entry)
    {
        files.add(name.clone(), *len, archive.by_index(*index).map_err(unreadable)?)?;
        members.retain(|member| network::is_used_by(&files.read[NETWORK_FILE], &member.name));
    }
    // Before they are unpacked.
    members.iter().try_fold(0_u64, |total, Member { name, len, .. }| {
        let total = total.saturating_add(*len);
        files.check_room(total, name).map(|()| total)
    })?;
    for Member { index, name, len, .. } in members {
        files.add(name, len, archive.by_index(index).map_err(unreadable)?)?;
    }
    Ok(Source { entry, files: files.read })
}

pub(super) fn write(files: &BTreeMap<String, Vec<u8>>) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(PACKED_COMMENT)?;
    for (name, bytes) in files {
        // The default is the system that packs, which would change the bytes.
        zip.start_file(name, SimpleFileOptions::default().system(System::Unix))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The files that the same bot's folder would give, under the same names.
fn bots_own(listed: Vec<Member>) -> Result<Vec<Member>> {
    let refuse = |name: &str, problem| Err(Error::input(format_args!("`{}` {problem}", excerpt(name))));
    let mut members = Vec::new();
    for member in listed {
        let name = &member.name;
        let parts: Vec<&str> = name.split('/').filter(|&part| !matches!(part, "" | ".")).collect();
        let has_drive = name.get(1..3) == Some(":/");
        if name.starts_with('/') || has_drive || parts.contains(&"..") {
            return refuse(name, "leads out of the bot's folder");
        }
        if name.len() > MAX_PATH_BYTES {
            return refuse(name, "has too long a path");
        }
        if !name.ends_with('/') && !parts.is_empty() && !parts.iter().any(|part| is_clutter_name(part)) {
            members.push(Member { name: parts.join("/"), ..member });
        }
    }
    // First, since the bot's own folder is never clutter. Then again, for a bot beside a virtual environment.
    remove_outer_folders(&mut members);
    remove_clutter(&mut members);
    remove_outer_folders(&mut members);
    members.retain(|member| !is_for_the_arena(&member.name));
    if members.len() > MAX_FILES {
        return Err(too_many_files());
    }
    let problem = members.iter().find_map(|member| Some((&member.name, member.problem?)));
    if let Some((name, problem)) = problem { refuse(name, problem) } else { Ok(members) }
}

fn remove_clutter(members: &mut Vec<Member>) {
    // Only the first parts of a path are looked at, so that very deep paths cost no more than others.
    let folders_of = |name| str::match_indices(name, '/').take(MAX_CLUTTER_DEPTH).map(|(end, _)| end);
    let paths: HashSet<&str> = members
        .iter()
        .flat_map(|Member { name, .. }| folders_of(name).chain([name.len()]).map(|end| &name[..end]))
        .collect();
    let is_clutter =
        |folder: &&str| is_clutter_folder(|marker| paths.contains(&*format!("{folder}/{marker}")));
    let clutter: HashSet<String> = paths.iter().copied().filter(is_clutter).map(str::to_owned).collect();
    members.retain(|Member { name, .. }| {
        !name.match_indices('/').any(|(end, _)| clutter.contains(&name[..end]))
    });
}

fn remove_outer_folders(members: &mut [Member]) {
    while let Some(top) = only_folder(members) {
        members.iter_mut().for_each(|member| drop(member.name.drain(..top)));
    }
}

/// The length of a `folder/` that every path starts with, as when a whole folder was compressed.
fn only_folder(members: &[Member]) -> Option<usize> {
    let first = &members.first()?.name;
    let top = &first[..=first.find('/')?];
    members.iter().all(|member| member.name.starts_with(top)).then_some(top.len())
}

/// A lone script at the top may have any name, unless a folder has an entry file. It comes before a network.
fn entry_of(members: &[Member]) -> Result<String> {
    let names = || members.iter().map(|member| &member.name);
    if let Some(entry) = ENTRY_FILES.into_iter().find(|&entry| names().any(|name| name == entry)) {
        return Ok(entry.to_owned());
    }
    let error = Error::input(format_args!("has {}", no_entry_file()));
    let nested = names().find(|name| name.split_once('/').is_some_and(|(_, rest)| rest == ENTRY_FILES[0]));
    let scripts: Vec<_> = names().filter(|name| !name.contains('/') && name.ends_with(".py")).collect();
    match (nested, &scripts[..]) {
        (None, &[only]) => Ok(only.clone()),
        _ if names().any(|name| name == NETWORK_FILE) => Ok(NETWORK_FILE.to_owned()),
        (Some(nested), _) => Err(error.adding(format_args!("zip only the folder of `{}`", excerpt(nested)))),
        (None, _) => Err(error),
    }
}

fn unreadable(cause: ZipError) -> Error {
    Error::input(format_args!("cannot be read as a zip: {cause}"))
}
