//! Runs a command that turns the IR of one file into text.

use mlirkit::{Diagnostic, LoadOptions, Loaded};

use crate::arguments::OneFile;
use crate::console::{Outcome, Status};
use crate::inputs::Input;
use crate::{grammars, source};

/// Nothing goes to standard output unless the file is valid and `job` succeeds.
pub fn run(
    arguments: &OneFile,
    job: impl FnOnce(&mut Loaded) -> Result<String, Vec<Diagnostic>>,
) -> Status {
    let (format, mut outcome) = (arguments.output_format, Outcome::default());
    let dialects = match grammars::load(&arguments.dialects, format) {
        Ok(dialects) => dialects,
        Err(outcome) => return outcome.print(),
    };
    let input = Input::new(&arguments.file, &arguments.stdin_filename);
    let Ok(source) = source::read(&input, &mut outcome) else { return outcome.print() };
    let mut loaded =
        mlirkit::load(source.text, &LoadOptions::new().dialects(dialects).name(&input.name));
    outcome.report_loaded(&input.name, &loaded, format);
    if outcome.status == Status::Clean {
        match job(&mut loaded) {
            Ok(text) => outcome.output = text.into_bytes(),
            Err(errors) => outcome.report(&input.name, loaded.text(), &errors, format),
        }
    }
    outcome.print()
}
