//! Replaces a file so that a crash or a full disk leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub fn replace(path: &Path, contents: &str) -> io::Result<()> {
    // Renaming over a symbolic link would replace the link.
    let target = path.canonicalize()?;
    let metadata = fs::metadata(&target)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut replacement = tempfile::Builder::new()
        .prefix(".mlirkit-")
        .tempfile_in(target.parent().unwrap_or(&target))?;
    replacement.write_all(contents.as_bytes())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away. Anyone else keeps it, as an editor would.
        fchown(replacement.as_file(), Some(metadata.uid()), Some(metadata.gid())).ok();
    }
    replacement.as_file().set_permissions(metadata.permissions())?;
    replacement.persist(&target)?;
    Ok(())
}
