//! Imports every dialect that a set of `.td` files defines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use mlirkit::{Code, Dialects, Importer, Severity};
use rayon::prelude::*;

use super::classes::{self, Definitions};
use super::cover::Cover;
use super::installation::Installation;
use super::search;
use super::sources::{Source, SourceId, Sources, Surroundings};
use super::tblgen::{Complaint, MISSING_INCLUDE, Tblgen};
use crate::arguments::TablegenArguments;
use crate::input::paths::real_path;
use crate::output::console::name_from_here;
use crate::output::{Finding, Outcome, Progress};

/// A dump takes megabytes, so only this many for each thread are held at once.
const DUMPS_PER_THREAD: usize = 4;

/// What is known of a project before `llvm-tblgen` runs.
pub struct Survey {
    mlir: Option<Installation>,
    include: Vec<PathBuf>,
    tblgen: Tblgen,
    sources: Sources,
    /// By [`SourceId`].
    definitions: Vec<Definitions>,
    /// The files to import.
    wanted: BTreeSet<SourceId>,
}

impl Survey {
    /// `files` are the project's own, found in `folders`. Both are absolute. If its MLIR is not
    /// the built-in one, the files of that are taken too.
    pub fn new(
        mut files: Vec<PathBuf>,
        folders: &[PathBuf],
        arguments: &TablegenArguments,
    ) -> Self {
        let surroundings = Surroundings::of(folders);
        let mut include = Vec::from_iter(arguments.include.iter().map(|it| real_path(it)));
        let mlir = Installation::find(&mut include, &surroundings);
        if let Some(other) = mlir.as_ref().filter(|mlir| !mlir.is_built_in()) {
            files.extend(search::all(&other.folder.join("mlir")));
        }
        let sources = Sources::read(&files, &include, &surroundings);
        let mut definitions = classes::definitions(&sources);
        attribute_missing_includes(&sources, &mut definitions);
        let wanted = wanted(&sources, &definitions);
        let tblgen = Tblgen::choose(arguments.tblgen.as_deref(), &include);
        Survey { mlir, include, tblgen, sources, definitions, wanted }
    }

    pub fn has_dialects(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// The name of its MLIR, if one was found.
    pub fn mlir(&self) -> Option<String> {
        self.mlir.as_ref().map(Installation::name)
    }

    /// Tells which MLIR is used, since a mistyped `-I` folder lets another stand in.
    pub fn introduce(&self, arguments: &TablegenArguments, outcome: &mut Outcome) {
        for folder in arguments.include.iter().filter(|folder| !folder.is_dir()) {
            warn(folder, "there is no such include folder".into(), outcome);
        }
        if let Some(mlir) = &self.mlir {
            let (name, folder) = (mlir.name(), name_from_here(&mlir.folder));
            let effect =
                if mlir.is_built_in() { "" } else { " Its dialects replace the built-in ones." };
            outcome.messages += &format!("Using {name} in {folder}.{effect}\n");
        }
    }

    /// Adds all that can be read to `importer`. A file that cannot is a warning in `outcome`.
    /// Returns the dialects of those files, or why `llvm-tblgen` cannot be run.
    pub fn import(
        &self,
        importer: &mut Importer,
        outcome: &mut Outcome,
    ) -> Result<BTreeSet<String>, String> {
        if self.mlir.as_ref().is_some_and(|mlir| !mlir.is_built_in()) {
            importer.replace_upstream();
        }
        let cover = self.add_records(importer)?;
        self.warn_of_namesakes(outcome);
        self.treat_own_dialects(importer);
        self.treat_included_dialects(importer);
        let (mut failed, mut lacks_an_include) = (BTreeSet::new(), false);
        for (&id, cause) in cover.uncovered.iter().filter_map(|id| Some((id, cover.cause(*id)?))) {
            let dialects = &self.definitions[id].dialects;
            failed.extend(dialects.iter().cloned());
            lacks_an_include |= cause.missing_include().is_some();
            let cause = match cause.missing_include() {
                Some(include) => format!("it lacks the include \"{include}\""),
                None => format!("`{}` failed: {}", self.tblgen, cause.summary()),
            };
            let dialects = Vec::from_iter(dialects.iter().map(String::as_str)).join("`, `");
            warn(
                &self.sources.files[id].path,
                format!("not imported, which leaves `{dialects}` open: {cause}"),
                outcome,
            );
        }
        if lacks_an_include {
            outcome.messages += &format!("{MISSING_INCLUDE}\n");
        }
        failed.iter().for_each(|dialect| importer.leave_open(dialect));
        Ok(failed)
    }

    /// Works in rounds, so that other roots can stand in for one that failed.
    fn add_records(&self, importer: &mut Importer) -> Result<Cover<'_>, String> {
        let mut cover = Cover::new(&self.sources, &self.wanted);
        let progress = Progress::new(0);
        while let roots @ [_, ..] = &cover.next_roots()[..] {
            progress.add_steps(roots.len());
            for roots in roots.chunks(DUMPS_PER_THREAD * rayon::current_num_threads()) {
                let dumps: Result<Vec<_>, _> = roots.par_iter().map(|&it| self.dump(it)).collect();
                for (&root, dump) in roots.iter().zip(dumps?) {
                    let add =
                        |json: String| importer.add(&json).map_err(|it| Complaint(it.to_string()));
                    match dump.and_then(add) {
                        Ok(()) => cover.succeed(root),
                        Err(complaint) => cover.fail(root, complaint),
                    }
                    progress.step();
                }
            }
        }
        Ok(cover)
    }

    fn dump(&self, root: SourceId) -> Result<Result<String, Complaint>, String> {
        let file = &self.sources.files[root].path;
        let folders = self.include.iter().chain(self.sources.include_folders(root));
        self.tblgen.dump(file, file.parent().unwrap_or(file), folders.map(PathBuf::as_path))
    }

    fn is_upstream(&self, source: &Source) -> bool {
        self.mlir.as_ref().is_some_and(|it| source.path.starts_with(it.folder.join("mlir")))
    }

    /// Tells the importer which dialects the project declares, and which of them a build's options
    /// may add to.
    fn treat_own_dialects(&self, importer: &mut Importer) {
        let files = self.sources.files.iter().zip(&self.definitions);
        for (source, file) in files.filter(|(it, _)| it.is_own && !self.is_upstream(it)) {
            file.declared.iter().for_each(|dialect| importer.declare_own(dialect));
            if source.outline.is_conditional {
                let read = source.closure.iter().filter(|it| self.wanted.contains(it));
                read.flat_map(|&id| &self.definitions[id].dialects)
                    .for_each(|it| importer.leave_open(it));
            }
        }
    }

    /// Only a part may be seen of a dialect that is declared outside the imported files.
    fn treat_included_dialects(&self, importer: &mut Importer) {
        let own = || self.wanted.iter().map(|&id| &self.definitions[id]);
        let upstream = Dialects::upstream();
        let built_in = upstream.operations().filter_map(|(name, _)| Some(name.split_once('.')?.0));
        let built_in = BTreeSet::from_iter(built_in);
        let files = self.sources.files.iter().zip(&self.definitions);
        for (source, dialect) in
            files.flat_map(|(source, file)| file.declared.iter().map(move |it| (source, it)))
        {
            if own().any(|file| file.declared.contains(dialect)) {
                continue;
            }
            let is_extended = own().any(|file| file.dialects.contains(dialect));
            let mut read = self.wanted.iter().flat_map(|&id| &self.sources.files[id].closure);
            let has_operations =
                read.any(|&id| self.definitions[id].with_operations.contains(dialect));

            match (is_extended, built_in.contains(&**dialect)) {
                // The importer adds to the built-in grammar, which is whole.
                (true, true) if self.is_upstream(source) => {}
                (true, _) => importer.leave_open(dialect),
                (false, false) if has_operations => importer.leave_open(dialect),
                (false, _) => importer.leave_out(dialect),
            }
        }
    }

    fn warn_of_namesakes(&self, outcome: &mut Outcome) {
        let mut first_files = BTreeMap::<&str, &Path>::new();
        for &id in &self.wanted {
            for dialect in &self.definitions[id].declared {
                let path = &*self.sources.files[id].path;
                let first = *first_files.entry(dialect).or_insert(path);
                if first != path {
                    let first = name_from_here(first);
                    let message =
                        format!("{first} defines `{dialect}` too, and the two are merged");
                    warn(path, message, outcome);
                }
            }
        }
    }
}

fn warn(path: &Path, message: String, outcome: &mut Outcome) {
    let finding = Finding::new(&name_from_here(path), Code::FileAccess, message);
    outcome.show(Finding { severity: Severity::Warning, ..finding });
}

/// The project's files that define something, and the others that add to its dialects, as a
/// generated one in a build folder may.
fn wanted(sources: &Sources, definitions: &[Definitions]) -> BTreeSet<SourceId> {
    let files = || sources.files.iter().zip(definitions);
    let own =
        files().filter(|(source, _)| source.is_own).flat_map(|(_, file)| file.declared.clone());
    let own = BTreeSet::from_iter(own);
    let is_wanted = |(source, file): (&Source, &Definitions)| match source.is_own {
        true => !file.dialects.is_empty(),
        false => !source.outline.is_lit_test && !file.dialects.is_disjoint(&own),
    };
    files().enumerate().filter(|&(_, file)| is_wanted(file)).map(|(id, _)| id).collect()
}

/// Notes the dialects to which a file's missing include may add: those that are declared beside it,
/// if it only gathers other files, and else all that it includes, if the include is generated.
fn attribute_missing_includes(sources: &Sources, definitions: &mut [Definitions]) {
    for (id, source) in sources.files.iter().enumerate().filter(|it| it.1.lacks_an_include()) {
        let declared_in = |is_near: &dyn Fn(&Source) -> bool| {
            let near = source.closure.iter().filter(|&&it| is_near(&sources.files[it]));
            BTreeSet::from_iter(near.flat_map(|&it| definitions[it].declared.clone()))
        };
        let beside = declared_in(&|it| it.path.parent() == source.path.parent());
        let dialects = match source.lacks_a_generated_file() {
            true if beside.is_empty() => declared_in(&|it| it.is_own),
            false if !source.outline.has_no_def() => continue,
            _ => beside,
        };
        definitions[id].dialects.extend(dialects);
    }
}
