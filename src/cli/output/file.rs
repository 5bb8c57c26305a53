//! Writes every file that a command saves, so that no crash, signal or full disk destroys the
//! old contents.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::console::name_from_here;
use super::{Outcome, platform};

/// Like [`write`], but an error goes to `outcome`. Returns whether there was none.
pub fn save(path: &Path, contents: &str, outcome: &mut Outcome) -> bool {
    reported(write(path, contents), path, outcome)
}

/// Like [`save`], for one of many files that can be made again, and need not survive a crash.
pub fn save_copy(path: &Path, contents: &str, outcome: &mut Outcome) -> bool {
    match File::create_new(path) {
        Ok(mut file) => reported(file.write_all(contents.as_bytes()), path, outcome),
        Err(_) => save(path, contents, outcome),
    }
}

/// Creates a folder with its parents, unless it exists. Returns whether it then does.
pub fn make_folder(path: &Path, outcome: &mut Outcome) -> bool {
    reported(fs::create_dir_all(path), path, outcome)
}

fn reported(result: io::Result<()>, path: &Path, outcome: &mut Outcome) -> bool {
    result.map_err(|error| outcome.fail(&name_from_here(path), "cannot write", error)).is_ok()
}

/// Creates or replaces a file.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let contents = contents.as_ref();
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => replace(path, contents, &metadata),
        Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {
            let _deferred = platform::defer_interrupts();
            synced_copy(path, contents, platform::new_file_builder())?.persist(path)?;
            Ok(())
        }
        // A device, a pipe or a dangling link has no contents to lose.
        _ => fs::write(path, contents),
    }
}

/// Replaces a file, unless it was changed after `when_read` was taken.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>, when_read: &Metadata) -> io::Result<()> {
    let contents = contents.as_ref();
    if !when_read.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // The system would let root write it.
    if when_read.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    // Renaming over a symbolic link would replace the link.
    let target = path.canonicalize()?;
    // A rename needs only the folder's permission. Opening the file checks its own.
    let mut original = File::options().write(true).open(&target)?;

    let _deferred = platform::defer_interrupts();
    let mut copy = synced_copy(&target, contents, tempfile::Builder::new())?;
    let can_take_its_place = platform::copy_metadata(&original, copy.as_file()).is_ok();
    if platform::revision(&fs::metadata(path)?) != platform::revision(when_read) {
        return Err(io::Error::other("it changed after it was read; run the command again"));
    }
    if can_take_its_place {
        drop(original);
        copy.persist(&target)?;
        return Ok(());
    }
    // Only root can give the copy to another owner, and a new owner could lock the old one out.
    overwrite(&mut original, contents).map_err(|error| {
        copy.disable_cleanup(true);
        io::Error::other(format!("{error}; its whole text is in {}", copy.path().display()))
    })
}

/// A temporary file beside `target`, since a rename cannot cross file systems.
fn synced_copy(
    target: &Path,
    contents: &[u8],
    mut builder: tempfile::Builder,
) -> io::Result<NamedTempFile> {
    let mut copy = builder.prefix(".mlirkit-").tempfile_in(target.parent().unwrap_or(target))?;
    overwrite(copy.as_file_mut(), contents)?;
    Ok(copy)
}

fn overwrite(file: &mut File, contents: &[u8]) -> io::Result<()> {
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)?;
    file.sync_all()
}
