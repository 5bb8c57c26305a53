//! From the paths on the command line to the files they mean.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{WalkBuilder, WalkState};

use crate::arguments::FileArguments;
use crate::console::Outcome;

pub struct Input {
    /// What messages call it.
    pub name: String,
    /// `None` for standard input.
    pub path: Option<PathBuf>,
}

/// Each file once, in the order of the arguments and then by name. Folders that cannot be read
/// are reported to `problems`.
pub fn collect(arguments: &FileArguments, problems: &mut Outcome) -> Vec<Input> {
    let here = [PathBuf::from(".")];
    let mut paths = Vec::new();
    for path in if arguments.paths.is_empty() { &here } else { &arguments.paths[..] } {
        match path {
            _ if path == Path::new("-") => paths.push(None),
            _ if path.is_dir() => paths.extend(search(path, problems).into_iter().map(Some)),
            _ => paths.push(Some(path.clone())),
        }
    }
    let mut seen = HashSet::new();
    paths.retain(|path| {
        seen.insert(path.as_ref().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone())))
    });
    let name = |path: &PathBuf| path.strip_prefix(".").unwrap_or(path).display().to_string();
    paths
        .into_iter()
        .map(|path| Input {
            name: path.as_ref().map_or_else(|| arguments.stdin_filename.clone(), name),
            path,
        })
        .collect()
}

fn search(folder: &Path, problems: &mut Outcome) -> Vec<PathBuf> {
    let (sender, receiver) = mpsc::channel();
    WalkBuilder::new(folder).require_git(false).build_parallel().run(|| {
        Box::new(|entry| sender.send(entry).map_or(WalkState::Quit, |()| WalkState::Continue))
    });
    drop(sender);

    let mut files = Vec::new();
    for entry in receiver {
        match entry.map(ignore::DirEntry::into_path) {
            Ok(path)
                if path.extension().is_some_and(|extension| extension == "mlir")
                    && path.is_file() =>
            {
                files.push(path)
            }
            Ok(_) => {}
            Err(error) => problems.fail(&folder.display().to_string(), "cannot search", error),
        }
    }
    files.sort();
    files
}
