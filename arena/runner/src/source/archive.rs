//! A bot as a `.zip`. It is unpacked into memory, and never onto a disk.

use std::collections::{BTreeMap, HashSet};
use std::io::{BufReader, Cursor, Write};
use std::path::Path;

use zip::result::{ZipError, ZipResult};
use zip::unstable::read::ZipIterable;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::folder::{CLUTTER_MARKERS, is_clutter_name};
use super::{
    ENTRY_FILES, Files, MAX_FILES, MAX_PATH_BYTES, Source, entry_among, is_for_the_arena, open,
    too_many_files,
};
use crate::error::{Error, Result};
use crate::text::excerpt;

/// A file in the zip.
struct Member {
    index: usize,
    name: String,
    len: u64,
}

pub(super) fn read(path: &Path, mut files: Files) -> Result<Source> {
    let (file, len) = open(path)?;
    files.check_room(len, &path.file_name().unwrap_or_default().to_string_lossy())?;
    // This counts the entries without the memory that an index of them would take.
    if ZipIterable::try_new(BufReader::new(&file), Default::default()).map_err(unreadable)?.len() > MAX_FILES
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
        members.push((Member { index, name, len: entry.size() }, entry.is_symlink(), entry.encrypted()));
    }
    let members = bots_own(members)?;
    let entry = entry_of(&members)?;
    // Before anything is unpacked.
    members.iter().try_fold(0_u64, |total, Member { name, len, .. }| {
        let total = total.saturating_add(*len);
        files.check_room(total, name).map(|()| total)
    })?;
    for Member { index, name, len } in members {
        files.add(name, len, archive.by_index(index).map_err(unreadable)?)?;
    }
    Ok(Source { entry, files: files.read })
}

pub(super) fn write(files: &BTreeMap<String, Vec<u8>>) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The files that the same bot's folder would give, under the same names.
fn bots_own(listed: Vec<(Member, bool, bool)>) -> Result<Vec<Member>> {
    let clutter: HashSet<String> =
        listed.iter().filter_map(|(member, ..)| marked_folder(&member.name)).map(str::to_owned).collect();
    let mut members = Vec::new();
    for (member, is_link, is_encrypted) in listed {
        let name = &member.name;
        let refuse = |problem| Err(Error::input(format_args!("`{}` {problem}", excerpt(name))));
        let parts: Vec<&str> = name.split('/').filter(|&part| !matches!(part, "" | ".")).collect();
        let has_drive = name.get(1..3) == Some(":/");
        if name.starts_with('/') || has_drive || parts.contains(&"..") {
            return refuse("leads out of the bot's folder");
        }
        if name.len() > MAX_PATH_BYTES {
            return refuse("has too long a path");
        }
        let is_in_clutter = name.match_indices('/').any(|(end, _)| clutter.contains(&name[..end]));
        if name.ends_with('/')
            || parts.is_empty()
            || is_in_clutter
            || parts.iter().any(|part| is_clutter_name(part))
        {
            continue;
        }
        if is_link {
            return refuse("is a link; put the file itself into the zip");
        }
        if is_encrypted {
            return refuse("is encrypted; make the zip without a password");
        }
        members.push(Member { name: parts.join("/"), ..member });
    }
    while let Some(top) = only_folder(&members) {
        members.iter_mut().for_each(|member| drop(member.name.drain(..top)));
    }
    members.retain(|member| !is_for_the_arena(&member.name));
    Ok(members)
}

/// The folder that this path shows to be clutter.
fn marked_folder(name: &str) -> Option<&str> {
    let is_marker = |rest: &str| rest.split('/').next().is_some_and(|part| CLUTTER_MARKERS.contains(&part));
    name.match_indices('/').find(|(end, _)| is_marker(&name[end + 1..])).map(|(end, _)| &name[..end])
}

/// The length of a `folder/` that every path starts with, as when a whole folder was compressed.
fn only_folder(members: &[Member]) -> Option<usize> {
    let first = &members.first()?.name;
    let top = &first[..=first.find('/')?];
    members.iter().all(|member| member.name.starts_with(top)).then_some(top.len())
}

/// A lone script at the top may have any name.
fn entry_of(members: &[Member]) -> Result<String> {
    let names = || members.iter().map(|member| &member.name);
    let scripts: Vec<_> = names().filter(|name| !name.contains('/') && name.ends_with(".py")).collect();
    let lone = if let [only] = scripts[..] { Some(only.clone()) } else { None };
    entry_among(|entry| names().any(|name| name == entry))
        .or(lone)
        .ok_or_else(|| Error::input(format_args!("has no {} at its top", ENTRY_FILES.join(" or "))))
}

fn unreadable(cause: ZipError) -> Error {
    Error::input(format_args!("cannot be read as a zip: {cause}"))
}
