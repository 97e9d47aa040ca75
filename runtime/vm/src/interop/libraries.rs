//! Finding C functions.

use std::ffi::{CStr, CString};
use std::path::Path;

use crate::exception::{Exception, Result};

/// The C library's own parts. Their names without a version are linker scripts, which cannot be loaded.
const SYSTEM_LIBRARIES: [(&str, &str); 5] = [
    ("c", "libc.so.6"),
    ("m", "libm.so.6"),
    ("dl", "libdl.so.2"),
    ("pthread", "libpthread.so.0"),
    ("rt", "librt.so.1"),
];

/// The address of a function. The library is looked for beside the assembly that names it, then where the system
/// looks, and stays loaded.
pub fn find(folder: Option<&Path>, library: &str, names: &[String]) -> Result<usize> {
    let mut first_error = None;
    let opened = candidates(folder, library)
        .find_map(|file| open(&file).map_err(|why| first_error.get_or_insert(why).len()).ok());
    let Some(handle) = opened else {
        let message = format!("Unable to load DLL '{library}': {}", first_error.unwrap_or_default());
        return Err(Exception::new("System.DllNotFoundException", message));
    };
    let symbols = names.iter().filter_map(|name| CString::new(name.as_str()).ok());
    // SAFETY: the handle is open, and the name is a C string.
    let mut addresses = symbols.map(|name| unsafe { libc::dlsym(handle, name.as_ptr()) } as usize);
    addresses.find(|&address| address != 0).ok_or_else(|| {
        let message = format!("Unable to find an entry point named '{}' in DLL '{library}'.", names[0]);
        Exception::new("System.EntryPointNotFoundException", message)
    })
}

fn candidates(folder: Option<&Path>, library: &str) -> impl Iterator<Item = String> {
    let is_extension = |text: &str| ["dll", "so"].iter().any(|known| known.eq_ignore_ascii_case(text));
    let stem = library.rsplit_once('.').filter(|parts| is_extension(parts.1)).map_or(library, |parts| parts.0);
    let short = stem.strip_prefix("lib").unwrap_or(stem);
    let system = SYSTEM_LIBRARIES.iter().find(|(name, _)| *name == short).map(|(_, file)| file.to_string());
    let spellings = [library.to_string(), format!("{stem}.so"), format!("lib{stem}.so")];
    let beside = folder.into_iter().flat_map(|folder| spellings.iter().map(move |file| folder.join(file)));
    let beside: Vec<String> = beside.filter(|path| path.is_file()).map(|path| path.to_string_lossy().into()).collect();
    beside.into_iter().chain(system).chain(spellings)
}

fn open(file: &str) -> std::result::Result<*mut libc::c_void, String> {
    let file = CString::new(file).map_err(|error| error.to_string())?;
    // SAFETY: the name is a C string, and after a failure `dlerror` gives one too. Running the library's initialisers
    // is what the program asked for.
    unsafe {
        let handle = libc::dlopen(file.as_ptr(), libc::RTLD_LAZY);
        if handle.is_null() { Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into_owned()) } else { Ok(handle) }
    }
}
