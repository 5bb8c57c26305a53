//! Owners, extended attributes, signals and process groups, as far as saving a file and running a
//! user's command need them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Arc, Once, RwLock};

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use xattr::FileExt;

/// Whether the command deals with interrupts itself, and the signal of the first that came.
static IS_CATCHING: AtomicBool = AtomicBool::new(false);
static CAUGHT: AtomicI32 = AtomicI32::new(0);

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
                if IS_CATCHING.swap(false, Ordering::Relaxed) {
                    CAUGHT.store(signal, Ordering::Relaxed);
                    continue;
                }
                let _none_is_saving = SAVING.write();
                signal_hook::low_level::emulate_default_handler(signal).ok();
            }
        });
    });
    SAVING.read()
}

/// Lets the process go on after one SIGINT or SIGTERM, until [`resume_interrupt`].
pub fn catch_interrupts() {
    IS_CATCHING.store(true, Ordering::Relaxed);
    let _starts_the_watcher = defer_interrupts();
}

pub fn is_interrupted() -> bool {
    CAUGHT.load(Ordering::Relaxed) != 0
}

/// Ends the process as the signal that was caught would have, so that a shell's loop ends too.
pub fn resume_interrupt() {
    IS_CATCHING.store(false, Ordering::Relaxed);
    if is_interrupted() {
        signal_hook::low_level::emulate_default_handler(CAUGHT.load(Ordering::Relaxed)).ok();
    }
}

/// In a group of its own, a command does not get the terminal's Ctrl-C, which would look like a crash.
pub fn spawn_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

/// Kills a child of [`spawn_group`] with all that it has started.
pub fn kill_group(child: &mut Child) -> io::Result<()> {
    kill_process_group(Pid::from_child(child), Signal::KILL).or_else(|_| child.kill())
}

pub fn signal_of(status: ExitStatus) -> Option<i32> {
    status.signal()
}

pub fn is_same_file(left: &Path, right: &Path) -> bool {
    let identity = |path: &Path| path.metadata().ok().map(|it| (it.dev(), it.ino()));
    identity(left).is_some_and(|left| Some(left) == identity(right))
}
