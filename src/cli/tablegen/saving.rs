//! Saves the grammars of an import.

use std::path::{Path, PathBuf};

use mlirkit::Imported;

use crate::input::grammars;
use crate::output::console::{count, name_from_here};
use crate::output::{self, Outcome};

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
}

pub fn summary(imported: &Imported) -> String {
    let opaque = imported.untranslated().count();
    format!("Imported {}, {opaque} of them opaque.\n", count(imported.count(), "definition"))
}
