//! Saves the grammars of an import.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use mlirkit::Imported;

use crate::input::{grammars, source};
use crate::output::console::{count, name_from_here};
use crate::output::{self, Outcome};

/// How the importer starts each file.
const IMPORT_MARK: &str = "// Written by `mlirkit import`";

/// Paths, each with the text that it is to have.
pub struct GrammarFiles(pub Vec<(PathBuf, String)>);

impl GrammarFiles {
    /// One file for each dialect.
    pub fn in_folder(imported: &Imported, folder: &Path) -> GrammarFiles {
        let file = |(name, text)| (path_of(name, folder), text);
        GrammarFiles(imported.dialects().map(file).collect())
    }

    /// Keeps the grammar that `folder` has for each of the `failed` dialects, if that says more.
    pub fn keep_earlier(
        &mut self,
        failed: &BTreeSet<String>,
        folder: &Path,
        outcome: &mut Outcome,
    ) {
        for dialect in failed {
            let path = path_of(dialect, folder);
            let new = self.0.iter().find(|it| it.0 == path).map_or(0, |it| it.1.lines().count());
            if let Some(earlier) = imported_text(&path).filter(|it| it.lines().count() > new) {
                outcome.messages += &format!("Kept the earlier grammar of `{dialect}`.\n");
                self.0.retain(|it| it.0 != path);
                self.0.push((path, earlier));
            }
        }
    }

    /// Whether saving would replace only what an import wrote.
    pub fn replace_only_imports(&self, outcome: &mut Outcome) -> bool {
        let mut paths = self.0.iter().map(|(path, _)| path);
        let taken = paths.find(|path| path.exists() && imported_text(path).is_none());
        if let Some(path) = taken {
            let cause = "no import wrote it; move it, or name another folder";
            outcome.fail(&name_from_here(path), "cannot replace", cause);
        }
        taken.is_none()
    }

    /// Whether `--dialect` would take them.
    pub fn do_load(&self, outcome: &mut Outcome) -> bool {
        let named = self.0.iter().map(|(path, text)| (name_from_here(path), text.clone()));
        let do_load = grammars::compile(named.collect(), outcome).is_some();
        if !do_load {
            outcome.messages += "The imported grammar does not load, so nothing was written.\n";
        }
        do_load
    }

    pub fn save(&self, outcome: &mut Outcome) {
        for (path, text) in &self.0 {
            output::file::save(path, text, outcome);
        }
    }

    /// Deletes the other grammars that an import wrote in `folder`. Hand-written ones stay.
    pub fn remove_outdated(&self, folder: &Path, outcome: &mut Outcome) {
        let is_current = |file: &PathBuf| self.0.iter().any(|(path, _)| path == file);

        let files = mlirkit::Dialects::files_in(folder).unwrap_or_default();
        for file in files.iter().filter(|file| !is_current(file) && imported_text(file).is_some()) {
            if let Err(error) = std::fs::remove_file(file) {
                outcome.fail(&name_from_here(file), "cannot delete", error);
            }
        }
    }
}

fn path_of(dialect: &str, folder: &Path) -> PathBuf {
    folder.join(format!("{dialect}.ops"))
}

/// The text of a grammar, if an import wrote it.
fn imported_text(file: &Path) -> Option<String> {
    source::read_text(file, "", &mut Outcome::default()).filter(|it| it.starts_with(IMPORT_MARK))
}

pub fn summary(imported: &Imported) -> String {
    let opaque = imported.untranslated().count();
    format!("Imported {}, {opaque} of them opaque.\n", count(imported.count(), "definition"))
}
