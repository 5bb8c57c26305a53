//! The functions of `unix.rs`, with what the standard library offers on every system.

use std::fs::{File, Metadata};
use std::io;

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
