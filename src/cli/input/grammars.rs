//! Loads the `.ops` files that the settings and the flags name.

use std::path::{Path, PathBuf};

use mlirkit::{Dialects, LoadOptions};

use super::{Settings, source};
use crate::output::console::name_from_here;
use crate::output::{Outcome, Status};

/// Upstream's dialects, overlaid with each grammar of the settings and then of the flags.
pub fn load(settings: &Settings, flags: &[PathBuf], problems: &mut Outcome) -> Option<LoadOptions> {
    Some(LoadOptions::new().dialects(dialects(settings, flags, problems)?))
}

pub fn dialects(
    settings: &Settings,
    flags: &[PathBuf],
    problems: &mut Outcome,
) -> Option<Dialects> {
    let dialects = compile(read(settings, flags, problems)?, problems)?;
    for warning in dialects.warnings() {
        problems.report(warning.name(), warning.text(), std::slice::from_ref(warning.diagnostic()));
    }
    Some(dialects)
}

/// The name and the text of each grammar.
pub fn read(
    settings: &Settings,
    flags: &[PathBuf],
    problems: &mut Outcome,
) -> Option<Vec<(String, String)>> {
    let mut grammars = Vec::new();
    for path in settings.grammars.iter().chain(flags) {
        let files = if path.is_dir() { Dialects::files_in(path) } else { Ok(vec![path.clone()]) };
        let files = files.map_err(|it| problems.fail(&name_from_here(path), "cannot read", it));
        for file in files.ok()? {
            let name = name_from_here(&file);
            let text = source::read_text(&file, &name, problems)?;
            grammars.push((name, text));
        }
    }
    Some(grammars)
}

/// Upstream's dialects with these grammars, each of which is a name and a text.
pub fn compile(grammars: Vec<(String, String)>, problems: &mut Outcome) -> Option<Dialects> {
    let loaded = Dialects::upstream().with_grammars(grammars).map_err(|error| {
        problems.report(error.name(), error.text(), std::slice::from_ref(error.diagnostic()));
        problems.raise(Status::Failure);
    });
    loaded.ok()
}

pub fn is_grammar(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ops")
}
