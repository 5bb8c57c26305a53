//! The `.td` files of a project, and the file that each `include` means.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::outline::Outline;
use super::search;
use crate::input::paths::real_path;

/// An index into [`Sources::files`].
pub type SourceId = usize;

pub struct Source {
    pub path: PathBuf,
    pub outline: Outline,
    /// Whether it is to be imported, and not only included.
    pub is_own: bool,
    /// Each included file, with the folder in which TableGen must look for it.
    includes: Vec<(SourceId, PathBuf)>,
    /// The includes that were not found.
    missing: Vec<PathBuf>,
    /// This file, and then all that it includes, directly or not.
    pub closure: Vec<SourceId>,
}

impl Source {
    pub fn lacks_an_include(&self) -> bool {
        !self.missing.is_empty()
    }

    /// Whether a missing include would lie beside this file, as one that a build generates does.
    pub fn lacks_a_generated_file(&self) -> bool {
        let folder = self.path.parent().unwrap_or(&self.path);
        self.missing.iter().any(|include| {
            include.extension().is_some_and(|it| it == "inc")
                || include.parent().is_some_and(|it| folder.ends_with(it))
        })
    }
}

/// Everything in the projects around the imported folders. It is listed only if a file is missing
/// elsewhere, since a build folder or a copy of LLVM is big.
pub struct Surroundings {
    pub projects: Vec<PathBuf>,
    files: OnceCell<Vec<PathBuf>>,
}

impl Surroundings {
    pub fn of(folders: &[PathBuf]) -> Surroundings {
        let mut projects = Vec::from_iter(folders.iter().map(|it| search::project_around(it)));
        projects.dedup();
        Surroundings { projects, files: OnceCell::new() }
    }

    /// The folder nearest to `from` in which `include` names a file.
    pub fn folder_of(&self, include: &str, from: &Path) -> Option<PathBuf> {
        let list = || self.projects.iter().flat_map(|project| search::all(project)).collect();
        folder_among(self.files.get_or_init(list), include, from)
    }
}

fn folder_among(files: &[PathBuf], include: &str, from: &Path) -> Option<PathBuf> {
    let matches = files.iter().filter(|file| file.ends_with(include));
    let nearest = matches.min_by_key(|file| distance(from, file))?;
    nearest.ancestors().nth(Path::new(include).components().count()).map(Into::into)
}

/// Less for a path that shares more folders with `from`, and then for a shorter one.
pub fn distance(from: &Path, to: &Path) -> impl Ord + use<> {
    let shared = from.iter().zip(to).take_while(|(from, to)| from == to).count();
    (Reverse(shared), to.iter().count())
}

#[derive(Default)]
pub struct Sources {
    pub files: Vec<Source>,
    by_real_path: HashMap<PathBuf, SourceId>,
}

impl Sources {
    /// Reads the `own` files and all that they include. An included file is looked for beside the
    /// one that names it, then in `folders`, then among the `own` files, and last in the surroundings.
    pub fn read(own: &[PathBuf], folders: &[PathBuf], surroundings: &Surroundings) -> Sources {
        let mut sources = Sources::default();
        for path in own {
            let id = sources.add(path);
            sources.files[id].is_own = !sources.files[id].outline.is_lit_test;
        }
        let mut next = 0;
        while let Some(Source { path, outline, .. }) = sources.files.get(next) {
            let (from, real) = (path.clone(), real_path(path));
            for include in outline.includes.clone() {
                let beside = [&from, &real].into_iter().filter_map(|file| file.parent());
                let mut given = beside.chain(folders.iter().map(PathBuf::as_path));
                let folder = (given.find(|it| it.join(&include).is_file()).map(PathBuf::from))
                    .or_else(|| folder_among(own, &include, &from))
                    .or_else(|| surroundings.folder_of(&include, &from));
                if let Some(folder) = folder {
                    let included = sources.add(&folder.join(include));
                    sources.files[next].includes.push((included, folder));
                } else {
                    sources.files[next].missing.push(include.into());
                }
            }
            next += 1;
        }
        for id in 0..sources.files.len() {
            sources.files[id].closure = sources.closure_of(id);
        }
        sources
    }

    /// The folders that TableGen needs to read a file, those of its own includes first.
    pub fn include_folders(&self, id: SourceId) -> impl Iterator<Item = &PathBuf> {
        let includes = self.closure(id).flat_map(|source| &source.includes);
        includes.map(|(_, folder)| folder)
    }

    pub fn closure(&self, id: SourceId) -> impl Iterator<Item = &Source> {
        self.files[id].closure.iter().map(|&id| &self.files[id])
    }

    fn add(&mut self, path: &Path) -> SourceId {
        *self.by_real_path.entry(real_path(path)).or_insert_with(|| {
            // If it cannot be read, `llvm-tblgen` says so for the files that include it.
            let bytes = std::fs::read(path).unwrap_or_default();
            self.files.push(Source {
                path: path.into(),
                outline: Outline::of(&encoding_rs::UTF_8.decode(&bytes).0),
                is_own: false,
                includes: Vec::new(),
                missing: Vec::new(),
                closure: Vec::new(),
            });
            self.files.len() - 1
        })
    }

    fn closure_of(&self, id: SourceId) -> Vec<SourceId> {
        let (mut closure, mut seen, mut next) = (vec![id], HashSet::from([id]), 0);
        while let Some(&file) = closure.get(next) {
            let included = self.files[file].includes.iter().map(|&(id, _)| id);
            closure.extend(included.filter(|&id| seen.insert(id)));
            next += 1;
        }
        closure
    }
}
