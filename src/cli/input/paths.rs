//! From the paths on the command line to the files they mean.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::{Finder, Input};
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
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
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
    let (sender, receiver) = mpsc::channel();
    let visit = |entry: Result<DirEntry, ignore::Error>| {
        let found = match entry {
            Ok(entry) if entry.depth() == 0 => return WalkState::Continue,
            Ok(entry) => {
                let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
                if !(is_folder || is_mlir(entry.path())) || finder.excludes(entry.path(), is_folder)
                {
                    return WalkState::Skip;
                }
                (!is_folder).then(|| Ok(entry.into_path()))
            }
            Err(error) => Some(Err(error)),
        };
        found.into_iter().for_each(|found| drop(sender.send(found)));
        WalkState::Continue
    };
    WalkBuilder::new(folder).require_git(false).build_parallel().run(|| Box::new(&visit));
    drop(sender);

    let name = folder.display().to_string();
    let found = receiver.into_iter();
    let mut files: Vec<_> = found
        .filter_map(|it| it.map_err(|error| problems.fail(&name, "cannot search", error)).ok())
        .collect();
    files.sort();
    files
}

fn is_mlir(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "mlir") && path.is_file()
}
