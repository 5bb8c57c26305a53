//! Owners, extended attributes and signals, as far as saving a file needs them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::sync::{Arc, Once, RwLock};

use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use xattr::FileExt;

/// A value that differs after a file is saved, whether in place or by a rename.
pub fn revision(metadata: &Metadata) -> impl PartialEq + use<> {
    (metadata.ino(), metadata.len(), metadata.ctime(), metadata.ctime_nsec())
}

/// Leaves a new file's mode to the umask, where a temporary file would be private.
pub fn new_file_builder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(0o666));
    builder
}

/// Gives `copy` the owner, group, extended attributes and mode of `original`.
pub fn copy_metadata(original: &File, copy: &File) -> io::Result<()> {
    let metadata = original.metadata()?;
    fchown(copy, Some(metadata.uid()), Some(metadata.gid()))?;
    // A new file inherits attributes, such as its folder's default access control list.
    let (wanted, inherited) = (extended_attributes(original)?, extended_attributes(copy)?);
    for name in inherited.keys().filter(|name| !wanted.contains_key(*name)) {
        copy.remove_xattr(name)?;
    }
    for (name, value) in wanted.iter().filter(|&(name, value)| inherited.get(name) != Some(value)) {
        copy.set_xattr(name, value)?;
    }
    copy.set_permissions(metadata.permissions())
}

fn extended_attributes(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
    let with_value = |name| Ok((OsString::clone(&name), file.get_xattr(name)?.unwrap_or_default()));
    match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(BTreeMap::new()),
        names => names?.map(with_value).collect(),
    }
}

/// SIGINT and SIGTERM end the process only once the result is dropped, so they leave no temporary
/// file behind.
pub fn defer_interrupts() -> impl Sized {
    static SAVING: RwLock<()> = RwLock::new(());
    static WATCHER: Once = Once::new();
    WATCHER.call_once(|| {
        // With a handler, writing past `ulimit -f` is an ordinary error and does not kill.
        signal_hook::flag::register(SIGXFSZ, Arc::default()).ok();
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in &mut signals {
                let _none_is_saving = SAVING.write();
                signal_hook::low_level::emulate_default_handler(signal).ok();
            }
        });
    });
    SAVING.read()
}
