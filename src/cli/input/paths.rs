//! From the paths on the command line to the files they mean.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::{Finder, Input, SETTINGS_FILE};
use crate::arguments::FileArguments;
use crate::output::Outcome;

/// Each file once, in the order of the arguments and then by name. Folders that cannot be read
/// are reported to `problems`.
pub fn collect(arguments: &FileArguments, finder: &Finder, problems: &mut Outcome) -> Vec<Input> {
    let here = [PathBuf::from(".")];
    let (named, is_forced) = match &arguments.paths[..] {
        [] => (&here[..], true),
        paths => (paths, arguments.force_exclude),
    };
    let is_excluded = |path: &Path| is_forced && finder.excludes_with_folders(path);
    let mut paths = Vec::new();
    for path in named {
        if path == Path::new("-") {
            paths.push(path.clone());
        } else if !is_excluded(path) {
            paths.extend(if path.is_dir() {
                search(path, finder, problems)
            } else {
                vec![path.clone()]
            });
        }
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(real_path(path)));
    let stdin_name = &arguments.reading.stdin_filename;
    let inputs = paths.iter().filter_map(|path| Input::new(path, stdin_name, finder));
    inputs
        .map(|input| Input {
            is_excluded: input.path.is_none() && is_excluded(stdin_name),
            is_alone: paths.len() == 1,
            ..input
        })
        .collect()
}

fn search(folder: &Path, finder: &Finder, problems: &mut Outcome) -> Vec<PathBuf> {
    // `require_git` makes the walker pass over a `.gitignore` above the repository, as git does,
    // but also over every `.gitignore` where there is no repository. So a repository that lies
    // in a plain folder gets a search of its own.
    let is_in_repository = folder.canonicalize().is_ok_and(|it| it.ancestors().any(is_repository));
    let (sender, receiver) = mpsc::channel();
    let visit = |entry: Result<DirEntry, ignore::Error>| {
        let entry = match entry {
            Ok(entry) if entry.depth() == 0 => return WalkState::Continue,
            Ok(entry) => entry,
            Err(error) => {
                sender.send(Err(error)).ok();
                return WalkState::Continue;
            }
        };
        let (path, is_folder) = (entry.path(), entry.file_type().is_some_and(|it| it.is_dir()));
        if !(is_folder || is_mlir(path)) || finder.excludes(path, is_folder) {
            return WalkState::Skip;
        }
        if is_folder && (is_in_repository || !is_repository(path)) {
            return WalkState::Continue;
        }
        sender.send(Ok((entry.into_path(), is_folder))).ok();
        WalkState::Skip
    };
    // Reading the folder's own settings first lets their `threads` bound the search too.
    finder.settings_of(&folder.join(SETTINGS_FILE));
    let threads = finder.thread_limit().unwrap_or(0);
    let walker =
        WalkBuilder::new(folder).require_git(is_in_repository).threads(threads).build_parallel();
    walker.run(|| Box::new(&visit));
    drop(sender);

    let mut files = Vec::new();
    for found in receiver {
        match found {
            Ok((repository, true)) => files.extend(search(&repository, finder, problems)),
            Ok((file, false)) => files.push(file),
            Err(error) => problems.fail(&folder.display().to_string(), "cannot search", error),
        }
    }
    files.sort();
    files
}

pub fn is_repository(folder: &Path) -> bool {
    [".git", ".jj"].iter().any(|marker| folder.join(marker).exists())
}

fn is_mlir(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "mlir") && path.is_file()
}

/// The path without links or `..`, if it exists.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
