//! The functions of `unix.rs`, with what the standard library offers on every system.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

pub fn revision(metadata: &Metadata) -> impl PartialEq + use<> {
    (metadata.len(), metadata.modified().ok())
}

pub fn new_file_builder() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

pub fn copy_metadata(original: &File, copy: &File) -> io::Result<()> {
    copy.set_permissions(original.metadata()?.permissions())
}

pub fn defer_interrupts() -> impl Sized {}

pub fn catch_interrupts() {}

pub fn is_interrupted() -> bool {
    false
}

pub fn resume_interrupt() {}

pub fn spawn_group(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn kill_group(child: &mut Child) -> io::Result<()> {
    child.kill()
}

pub fn signal_of(_: ExitStatus) -> Option<i32> {
    None
}

pub fn is_same_file(left: &Path, right: &Path) -> bool {
    left.canonicalize().is_ok_and(|left| right.canonicalize().is_ok_and(|right| left == right))
}
