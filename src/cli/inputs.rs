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

impl Input {
    pub fn new(path: &Path, stdin_name: &str) -> Input {
        if path == Path::new("-") {
            return Input { name: stdin_name.into(), path: None };
        }
        Input {
            name: path.strip_prefix(".").unwrap_or(path).display().to_string(),
            path: Some(path.into()),
        }
    }
}

/// Each file once, in the order of the arguments and then by name. Folders that cannot be read
/// are reported to `problems`.
pub fn collect(arguments: &FileArguments, problems: &mut Outcome) -> Vec<Input> {
    let here = [PathBuf::from(".")];
    let mut paths = Vec::new();
    for path in if arguments.paths.is_empty() { &here } else { &arguments.paths[..] } {
        if path != Path::new("-") && path.is_dir() {
            paths.extend(search(path, problems));
        } else {
            paths.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    paths.iter().map(|path| Input::new(path, &arguments.stdin_filename)).collect()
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
