//! Saves the grammars of an import.

use std::path::{Path, PathBuf};

use mlirkit::Imported;

use crate::input::grammars;
use crate::output::console::{count, name_from_here};
use crate::output::{self, Outcome};

/// How the importer starts each file.
const IMPORT_MARK: &str = "// Written by `mlirkit import`";

/// Paths, each with the text that it is to have.
pub struct GrammarFiles(pub Vec<(PathBuf, String)>);

impl GrammarFiles {
    /// One file for each dialect.
    pub fn in_folder(imported: &Imported, folder: &Path) -> GrammarFiles {
        let file = |(name, text)| (folder.join(format!("{name}.ops")), text);
        GrammarFiles(imported.dialects().map(file).collect())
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
        let is_imported = |file: &PathBuf| {
            std::fs::read_to_string(file).is_ok_and(|text| text.starts_with(IMPORT_MARK))
        };
        let files = grammars::files_in(folder).unwrap_or_default();
        for file in files.iter().filter(|file| !is_current(file) && is_imported(file)) {
            if let Err(error) = std::fs::remove_file(file) {
                outcome.fail(&name_from_here(file), "cannot delete", error);
            }
        }
    }
}

pub fn summary(imported: &Imported) -> String {
    let opaque = imported.untranslated().count();
    format!("Imported {}, {opaque} of them opaque.\n", count(imported.count(), "definition"))
}
