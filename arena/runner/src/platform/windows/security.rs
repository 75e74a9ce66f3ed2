//! Safe access to security descriptors. Users and groups are given as text, such as `S-1-5-18`.

use std::ffi::{CStr, OsStr, c_void};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{ERROR_SUCCESS, LocalFree};
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidA, ConvertStringSecurityDescriptorToSecurityDescriptorW, GetNamedSecurityInfoW,
    SDDL_REVISION_1, SE_FILE_OBJECT, SetNamedSecurityInfoW,
};
use windows_sys::Win32::Security::{
    ACCESS_ALLOWED_ACE, ACE_HEADER, ACL, DACL_SECURITY_INFORMATION, GetAce, GetSecurityDescriptorDacl,
    GetSecurityDescriptorOwner, GetTokenInformation, OWNER_SECURITY_INFORMATION,
    PROTECTED_DACL_SECURITY_INFORMATION, PSID, SECURITY_ATTRIBUTES, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::CreateDirectoryW;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

use super::check;

const EVERYONE: &str = "S-1-1-0";
/// Two types of entry in an access list. windows-sys has them only in a very large module.
const ALLOWS: u8 = 0;
const DENIES: u8 = 1;

/// Who owns a file, and who may do what with it. The system allocated it, and it is valid until dropped.
pub struct Descriptor(*mut c_void);

pub struct Grant {
    pub to: String,
    pub rights: u32,
}

impl Descriptor {
    pub fn of(path: &Path) -> io::Result<Self> {
        let parts = OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
        let path = wide(path);
        let mut raw = null_mut();
        // SAFETY: the path ends in zero, and the null pointers stand for results that are not wanted.
        check_code(unsafe {
            let (no_id, no_list) = (null_mut(), null_mut());
            GetNamedSecurityInfoW(
                path.as_ptr(),
                SE_FILE_OBJECT,
                parts,
                no_id,
                no_id,
                no_list,
                no_list,
                &mut raw,
            )
        })?;
        Ok(Self(raw))
    }

    /// Reads the Security Descriptor Definition Language.
    pub fn parse(text: &str) -> io::Result<Self> {
        let text = wide(text);
        let mut raw = null_mut();
        // SAFETY: the text ends in zero, and the size is optional.
        check(unsafe {
            ConvertStringSecurityDescriptorToSecurityDescriptorW(
                text.as_ptr(),
                SDDL_REVISION_1,
                &mut raw,
                null_mut(),
            )
        })?;
        Ok(Self(raw))
    }

    pub fn owner(&self) -> io::Result<String> {
        let mut owner = null_mut();
        // SAFETY: the descriptor is valid.
        check(unsafe { GetSecurityDescriptorOwner(self.0, &mut owner, &mut 0) })?;
        // SAFETY: an owner lies inside its descriptor.
        if owner.is_null() { Ok(EVERYONE.to_owned()) } else { unsafe { text_of(owner) } }
    }

    /// All that may be allowed. Denials are left out, and an entry of a rare type counts as allowing everything.
    pub fn grants(&self) -> io::Result<Vec<Grant>> {
        let everything = || Grant { to: EVERYONE.to_owned(), rights: u32::MAX };
        let list = self.access_list()?;
        if list.is_null() {
            return Ok(vec![everything()]);
        }
        let mut grants = Vec::new();
        // SAFETY: the list and its entries lie inside the descriptor, and an entry is read as the type it states.
        unsafe {
            for index in 0..(*list).AceCount {
                let mut entry = null_mut();
                check(GetAce(list, index.into(), &mut entry))?;
                match (*entry.cast::<ACE_HEADER>()).AceType {
                    ALLOWS => {
                        let entry = entry.cast::<ACCESS_ALLOWED_ACE>();
                        let to = text_of((&raw mut (*entry).SidStart).cast())?;
                        grants.push(Grant { to, rights: (*entry).Mask });
                    }
                    DENIES => {}
                    _ => grants.push(everything()),
                }
            }
        }
        Ok(grants)
    }

    /// The folder has these rights from its first moment.
    pub fn create_folder(&self, path: &Path) -> io::Result<()> {
        let size = size_of::<SECURITY_ATTRIBUTES>() as u32;
        let attributes =
            SECURITY_ATTRIBUTES { nLength: size, lpSecurityDescriptor: self.0, bInheritHandle: 0 };
        // SAFETY: the path ends in zero, and the descriptor is valid.
        check(unsafe { CreateDirectoryW(wide(path).as_ptr(), &attributes) })
    }

    /// Replaces a folder's access list, and what its files inherit from that.
    pub fn apply_to(&self, path: &Path) -> io::Result<()> {
        let parts = DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION;
        let list = self.access_list()?;
        // SAFETY: the path ends in zero, the list is valid, and the other parts are not read.
        check_code(unsafe {
            SetNamedSecurityInfoW(
                wide(path).as_ptr(),
                SE_FILE_OBJECT,
                parts,
                null_mut(),
                null_mut(),
                list,
                null(),
            )
        })
    }

    /// Null if everyone may do everything, as on a FAT drive.
    fn access_list(&self) -> io::Result<*mut ACL> {
        let mut list = null_mut();
        // SAFETY: the descriptor is valid.
        check(unsafe { GetSecurityDescriptorDacl(self.0, &mut 0, &mut list, &mut 0) })?;
        Ok(list)
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        // SAFETY: both constructors get memory that is to be freed in this way.
        unsafe { LocalFree(self.0) };
    }
}

/// The user that this process runs as.
pub fn current_user() -> io::Result<String> {
    let mut token = null_mut();
    // SAFETY: a call that succeeds gives a handle that nobody else owns.
    let token = unsafe {
        check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token))?;
        OwnedHandle::from_raw_handle(token)
    };
    // The first element is the answer. It points into the rest, which has room for the longest id, of 68 bytes.
    let mut buffer = [TOKEN_USER::default(); 16];
    let size = size_of_val(&buffer) as u32;
    let answer = buffer.as_mut_ptr();
    // SAFETY: the buffer has that size, and outlives the id inside it.
    unsafe {
        check(GetTokenInformation(token.as_raw_handle(), TokenUser, answer.cast(), size, &mut 0))?;
        text_of((*answer).User.Sid)
    }
}

/// # Safety
///
/// `id` must point to a valid security identifier.
unsafe fn text_of(id: PSID) -> io::Result<String> {
    let mut raw = null_mut();
    // SAFETY: a call that succeeds gives a string that ends in zero, and is ours to free.
    unsafe {
        check(ConvertSidToStringSidA(id, &mut raw))?;
        let text = CStr::from_ptr(raw.cast()).to_string_lossy().into_owned();
        LocalFree(raw.cast());
        Ok(text)
    }
}

fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

fn check_code(code: u32) -> io::Result<()> {
    if code == ERROR_SUCCESS { Ok(()) } else { Err(io::Error::from_raw_os_error(code.cast_signed())) }
}
