use std::path::PathBuf;

use mlirkit::Dialects;

use crate::arguments::OutputFormat;
use crate::console::{Outcome, Status};
use crate::source;

/// Upstream's dialects, overlaid with each of these `.ops` files in turn.
pub fn load(paths: &[PathBuf], format: OutputFormat) -> Result<Dialects, Outcome> {
    paths.iter().try_fold(Dialects::upstream(), |dialects, path| {
        let (name, mut outcome) = (path.display().to_string(), Outcome::default());
        match source::read_text(path).map(|text| dialects.with_grammar(&name, text)) {
            Ok(Ok(dialects)) => return Ok(dialects),
            Ok(Err(error)) => outcome.report(
                error.name(),
                error.text(),
                std::slice::from_ref(error.diagnostic()),
                format,
            ),
            Err(error) => outcome.fail(&name, "cannot read", error),
        }
        outcome.raise(Status::Failure);
        Err(outcome)
    })
}
