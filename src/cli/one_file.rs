//! Runs a command on the IR of one file.

use mlirkit::{Code, Diagnostic, Loaded};

use crate::arguments::OneFile;
use crate::input::{Finder, Input, grammars, source};
use crate::output::{Finding, Status};

/// Nothing goes to standard output unless the file is valid and `job` succeeds.
pub fn run(
    arguments: &OneFile,
    job: impl FnOnce(&mut Loaded) -> Result<String, Vec<Diagnostic>>,
) -> Status {
    let finder = Finder::new(&arguments.reading.settings, arguments.output_format);
    let input = Input::new(&arguments.file, &arguments.reading.stdin_filename, &finder);
    let mut outcome = finder.into_problems();
    if let Some(input) = input
        && let Some(options) =
            grammars::load(&input.settings, &arguments.grammars.files, &mut outcome)
        && let Ok(source) = source::read(&input, &mut outcome)
    {
        let mut loaded = mlirkit::load(source.text, &options.name(&input.name));
        outcome.report_loaded(&input.name, &loaded);
        match (outcome.status == Status::Clean).then(|| job(&mut loaded)) {
            Some(Ok(text)) => outcome.output = text.into_bytes(),
            // Wrong arguments for `run` are an error of the command line, with no position in the
            // file.
            Some(Err(ref errors))
                if let [error] = &errors[..]
                    && error.code() == Code::InvalidCall =>
            {
                outcome.add(Finding::new(&input.name, error.code(), error.message()));
                outcome.raise(Status::Failure);
            }
            Some(Err(errors)) => outcome.report(&input.name, loaded.text(), &errors),
            None => {}
        }
        // The process exits next, which is far quicker than dropping a big module.
        std::mem::forget(loaded);
    }
    outcome.finish()
}
