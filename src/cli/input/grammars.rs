use std::path::PathBuf;

use mlirkit::{Dialects, LoadOptions};

use super::{Settings, source};
use crate::output::{Outcome, Status};

/// Upstream's dialects, overlaid with each `.ops` file of the settings and then of the flags.
pub fn load(settings: &Settings, flags: &[PathBuf], problems: &mut Outcome) -> Option<LoadOptions> {
    let mut dialects = Dialects::upstream();
    for path in settings.grammars.iter().chain(flags) {
        let name = source::name_from_here(path);
        let text = source::read_text(path, &name, problems)?;
        let loaded = dialects.with_grammar(name, text).map_err(|error| {
            problems.report(error.name(), error.text(), std::slice::from_ref(error.diagnostic()));
            problems.raise(Status::Failure);
        });
        dialects = loaded.ok()?;
    }
    for warning in dialects.warnings() {
        problems.report(warning.name(), warning.text(), std::slice::from_ref(warning.diagnostic()));
    }
    Some(LoadOptions::new().dialects(dialects))
}
