//! Finds `.td` files in folders.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder};

use super::installation::{CMAKE_CACHE, OP_BASE};
use crate::input::paths::is_repository;

/// What belongs to the project in a folder, and what only lies there.
#[derive(Default)]
pub struct Contents {
    pub files: Vec<PathBuf>,
    /// Submodules, copies of LLVM and build folders, unless git ignores them.
    pub foreign_folders: Vec<PathBuf>,
}

/// Passes over what git ignores, as the search for `.mlir` files does.
pub fn own(folder: &Path) -> Contents {
    let (sender, foreign) = mpsc::channel();
    let is_entered = move |entry: &DirEntry| {
        let is_foreign =
            entry.file_type().is_some_and(|it| it.is_dir()) && is_foreign(entry.path());
        if is_foreign {
            sender.send(entry.path().to_owned()).ok();
        }
        !is_foreign
    };
    let is_in_repository = folder.ancestors().any(is_repository);
    let files = tablegen_files(
        WalkBuilder::new(folder).require_git(is_in_repository).filter_entry(is_entered),
    );
    let mut foreign_folders = Vec::from_iter(foreign.try_iter());
    foreign_folders.sort();
    Contents { files, foreign_folders }
}

/// Every file that an `include` could mean, even a generated one or one behind a link.
pub fn all(folder: &Path) -> Vec<PathBuf> {
    let mut walker = WalkBuilder::new(folder);
    walker.standard_filters(false).follow_links(true).same_file_system(true);
    tablegen_files(walker.filter_entry(|entry| entry.file_name() != ".git"))
}

/// The top of the project that a folder is a part of.
pub fn project_around(folder: &Path) -> PathBuf {
    let here = std::env::current_dir().ok().filter(|here| here.parent().is_some());
    let repository = folder.ancestors().find(|it| is_repository(it));
    repository.or(here.as_deref().filter(|here| folder.starts_with(here))).unwrap_or(folder).into()
}

/// Sorted, but with links last, so that a file is known by its real name.
fn tablegen_files(walker: &WalkBuilder) -> Vec<PathBuf> {
    let is_tablegen = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        (name.ends_with(".td") || name.ends_with(".td.inc")) && path.is_file()
    };
    let paths = walker.build().flatten().map(DirEntry::into_path);
    let mut files = Vec::from_iter(paths.filter(is_tablegen));
    files.sort_by_cached_key(|path| (path.is_symlink(), path.clone()));
    files
}

fn is_foreign(folder: &Path) -> bool {
    let holds_mlir = |include: &str| folder.join(include).join(OP_BASE).is_file();
    is_repository(folder)
        || folder.join(CMAKE_CACHE).is_file()
        || holds_mlir("mlir/include")
        // The `mlir` folder of LLVM's own repository is no copy.
        || (holds_mlir("include") && !folder.ends_with("mlir"))
}
