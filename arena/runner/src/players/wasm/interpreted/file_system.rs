//! A read-only file system in memory. A folder exists if a file is in it.

use std::collections::BTreeMap;
use std::io::SeekFrom;
use std::ops::Bound::{Included, Unbounded};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::sections::FileTable;
use crate::players::wasm::checked_memory::Errno;

/// The three before these are the standard streams.
const DESCRIPTORS: std::ops::Range<u32> = 3..256;
const MAX_PATH_BYTES: usize = 4_096;

#[derive(Clone, Default)]
pub(in crate::players::wasm) struct FileSystem {
    /// The interpreter's files, which bots share, and the bot's.
    tables: [Arc<FileTable>; 2],
    pub open: OpenFiles,
}

/// All that a guest can change. What top-level code left open is open in every game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::players::wasm) struct OpenFiles {
    /// Without a final slash, so the root is empty.
    working_folder: String,
    descriptors: BTreeMap<u32, Descriptor>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Descriptor {
    path: String,
    position: u64,
    /// In a folder, the least name that has not been listed.
    unlisted: String,
}

impl FileSystem {
    pub(super) fn new(library: Arc<FileTable>, bot: Arc<FileTable>) -> Self {
        Self { tables: [library, bot], open: OpenFiles::default() }
    }

    /// The module that these files came from, in two parts.
    pub fn module(&self) -> [Arc<[u8]>; 2] {
        self.tables.each_ref().map(|table| table.bytes.clone())
    }

    /// A Python bot may have a network among its files too, but it names a file to start from.
    pub(super) fn is_network(&self) -> bool {
        self.contents("/bot/policy.onnx").is_some() && self.contents("/arena/entry").is_none()
    }

    pub(super) fn open(&mut self, path: &[u8]) -> Result<u32, Errno> {
        let path = self.resolve(path)?;
        let is_in_folder = |found: &str| found.starts_with(&format!("{path}/"));
        if self.contents(&path).is_none() && !self.first_from(&format!("{path}/")).is_some_and(is_in_folder) {
            return Err(Errno::NoEntry);
        }
        let mut unused = DESCRIPTORS.filter(|number| !self.open.descriptors.contains_key(number));
        let number = unused.next().ok_or(Errno::TooManyOpen)?;
        self.open.descriptors.insert(number, Descriptor { path, position: 0, unlisted: String::new() });
        Ok(number)
    }

    pub(super) fn close(&mut self, number: u32) -> Result<(), Errno> {
        self.open.descriptors.remove(&number).map(drop).ok_or(Errno::BadDescriptor)
    }

    pub(super) fn read(&mut self, number: u32, target: &mut [u8]) -> Result<usize, Errno> {
        let position = usize::try_from(self.descriptor(number)?.position).unwrap_or(usize::MAX);
        let rest = self.file(number)?.get(position..).unwrap_or_default();
        let len = rest.len().min(target.len());
        target[..len].copy_from_slice(&rest[..len]);
        self.descriptor_mut(number)?.position += len as u64;
        Ok(len)
    }

    pub(super) fn seek(&mut self, number: u32, to: SeekFrom) -> Result<u64, Errno> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.descriptor(number)?.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.size(number)?.checked_add_signed(offset),
        };
        let position = position.filter(|&position| i64::try_from(position).is_ok()).ok_or(Errno::Invalid)?;
        self.descriptor_mut(number)?.position = position;
        Ok(position)
    }

    pub(super) fn size(&self, number: u32) -> Result<u64, Errno> {
        Ok(self.file(number)?.len() as u64)
    }

    /// Enough to tell whether two paths are the same file.
    pub(super) fn inode(&self, number: u32) -> Result<u32, Errno> {
        Ok(crc32fast::hash(self.descriptor(number)?.path.as_bytes()))
    }

    /// The next name in a folder.
    pub(super) fn next_name(&mut self, number: u32) -> Result<Option<String>, Errno> {
        let Descriptor { path, unlisted, .. } = self.descriptor(number)?;
        let found = self.first_from(&format!("{path}/{unlisted}"));
        let Some(rest) = found.and_then(|found| found.strip_prefix(&format!("{path}/"))) else {
            return Ok(None);
        };
        // "0" sorts right after "/", so it passes over all that a subfolder holds.
        let (name, after) = rest.split_once('/').map_or((rest, '\0'), |(folder, _)| (folder, '0'));
        let name = name.to_owned();
        self.descriptor_mut(number)?.unlisted = format!("{name}{after}");
        Ok(Some(name))
    }

    pub(super) fn change_folder(&mut self, number: u32) -> Result<(), Errno> {
        self.open.working_folder = self.descriptor(number)?.path.clone();
        Ok(())
    }

    pub(super) fn working_folder(&self) -> &str {
        if self.open.working_folder.is_empty() { "/" } else { &self.open.working_folder }
    }

    fn resolve(&self, path: &[u8]) -> Result<String, Errno> {
        if path.len() > MAX_PATH_BYTES {
            return Err(Errno::NameTooLong);
        }
        let path = str::from_utf8(path).ok().filter(|path| !path.is_empty()).ok_or(Errno::NoEntry)?;
        let mut resolved =
            if path.starts_with('/') { String::new() } else { self.open.working_folder.clone() };
        for part in path.split('/') {
            match part {
                "" | "." => {}
                ".." => resolved.truncate(resolved.rfind('/').unwrap_or(0)),
                name => resolved.extend(["/", name]),
            }
        }
        Ok(resolved)
    }

    fn contents(&self, path: &str) -> Option<&[u8]> {
        self.tables.iter().find_map(|table| table.contents(path))
    }

    /// The first file's path that does not sort before `start`.
    fn first_from(&self, start: &str) -> Option<&str> {
        let firsts = self
            .tables
            .iter()
            .filter_map(|table| table.places.range::<str, _>((Included(start), Unbounded)).next());
        firsts.map(|(path, _)| path.as_str()).min()
    }

    fn file(&self, number: u32) -> Result<&[u8], Errno> {
        self.contents(&self.descriptor(number)?.path).ok_or(Errno::IsFolder)
    }

    fn descriptor(&self, number: u32) -> Result<&Descriptor, Errno> {
        self.open.descriptors.get(&number).ok_or(Errno::BadDescriptor)
    }

    fn descriptor_mut(&mut self, number: u32) -> Result<&mut Descriptor, Errno> {
        self.open.descriptors.get_mut(&number).ok_or(Errno::BadDescriptor)
    }
}

#[cfg(test)]
mod tests {
    use super::super::sections::append_files;
    use super::*;

    fn files() -> FileSystem {
        let table = |paths: &[&str]| {
            let mut module = wasm_encoder::Module::new().finish();
            append_files(&mut module, "", paths.iter().map(|path| (&path[1..], path)));
            Arc::new(FileTable::of(&module, 8..module.len()).unwrap())
        };
        FileSystem::new(
            table(&["/python/os.pyc"]),
            table(&["/bot/a.py", "/bot/a/b/c", "/bot/a/d", "/bot/a0", "/botany"]),
        )
    }

    #[test]
    fn a_listing_has_each_name_once() {
        let mut files = files();
        for (path, names) in [("/", "bot botany python"), ("/bot/", "a.py a a0"), ("/../bot/./a", "b d")] {
            let folder = files.open(path.as_bytes()).unwrap();
            let listed: Vec<String> = std::iter::from_fn(|| files.next_name(folder).unwrap()).collect();
            assert_eq!(listed.join(" "), names);
        }
        assert_eq!([files.open(b"/bo"), files.open(b""), files.open(b"/bot/\xff")], [Err(Errno::NoEntry); 3]);
    }

    #[test]
    fn a_read_goes_on_from_any_position() {
        let (mut files, mut target) = (files(), [0; 3]);
        let folder = files.open(b"bot").unwrap();
        assert_eq!(files.read(folder, &mut target), Err(Errno::IsFolder));
        files.change_folder(folder).unwrap();
        let file = files.open(b"a.py").unwrap();
        assert_eq!(files.seek(file, SeekFrom::End(-4)), Ok(5));
        assert_eq!((files.read(file, &mut target), &target), (Ok(3), b"a.p"));
        assert_eq!(files.read(file, &mut target), Ok(1));
        assert_eq!(files.seek(file, SeekFrom::Current(-10)), Err(Errno::Invalid));
        files.seek(file, SeekFrom::Start(i64::MAX as u64)).unwrap();
        assert_eq!(files.read(file, &mut target), Ok(0));
        assert_eq!((0..300).filter(|_| files.open(b"a0").is_ok()).count(), 251);
    }
}
