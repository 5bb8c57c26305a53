//! Runs a command on the IR of one file, a chunk at a time.

use mlirkit::{Code, Diagnostic, LoadOptions, Loaded, Severity};

use crate::arguments::OneFile;
use crate::input::{Finder, Input, grammars, source};
use crate::output::{Finding, Outcome, Status};

/// Gives `job` the file's name, its text and its grammars.
pub fn read(
    arguments: &OneFile,
    job: impl FnOnce(&str, String, LoadOptions, &mut Outcome),
) -> Status {
    let finder = Finder::new(&arguments.reading.settings, arguments.output_format);
    let input = Input::new(&arguments.file, &arguments.reading.stdin_filename, &finder);
    let mut outcome = finder.finish();
    if let Some(input) = input
        && let Some(options) =
            grammars::load(&input.settings, &arguments.grammars.files, &mut outcome)
        && let Ok(source) = source::read(&input, &mut outcome)
    {
        job(&input.name, source.text, options.name(&input.name), &mut outcome);
    }
    outcome.finish()
}

/// `visit` gathers a total from the valid chunks, and `finish` turns the total into the output.
/// Nothing goes to standard output unless the whole file is valid and both succeed.
pub fn run<Total: Default>(
    arguments: &OneFile,
    mut visit: impl FnMut(&mut Total, &mut Loaded) -> Result<(), Vec<Diagnostic>>,
    finish: impl FnOnce(Total) -> Result<String, Vec<Diagnostic>>,
) -> Status {
    read(arguments, |name, text, options, outcome| {
        let (mut total, mut errors, mut last) = (Total::default(), Vec::new(), None);
        let loaded = mlirkit::load_each(text, &options, |mut chunk| {
            let is_valid = chunk.diagnostics().iter().all(|it| it.severity() != Severity::Error)
                && chunk.ignored_errors().is_empty();
            if is_valid && errors.len() < mlirkit::limits::MAX_DIAGNOSTICS {
                errors.extend(visit(&mut total, &mut chunk).err().unwrap_or_default());
            }
            last = Some(chunk);
        });
        outcome.report_loaded(name, &loaded);
        // A comment hides an error from `check`, but cannot make the IR valid.
        outcome.report(name, loaded.text(), loaded.ignored_errors());
        let finish = || if errors.is_empty() { finish(total) } else { Err(errors) };
        match (outcome.status == Status::Clean).then(finish) {
            Some(Ok(text)) => outcome.output = text.into_bytes(),
            // Wrong arguments for `run` are an error of the command line, with no position in the
            // file.
            Some(Err(ref errors))
                if let [error] = &errors[..]
                    && error.code() == Code::InvalidCall =>
            {
                outcome.add(Finding::new(name, error.code(), error.message()));
                outcome.raise(Status::Failure);
            }
            Some(Err(errors)) => outcome.report(name, loaded.text(), &errors),
            None => {}
        }
        // The process exits next, which is far quicker than dropping a big module.
        std::mem::forget(last);
    })
}

/// Appends a chunk as mlir-opt prints it.
pub fn print(
    printed: &mut String,
    chunk: &Loaded,
    options: &mlirkit::PrintOptions,
) -> Result<(), Vec<Diagnostic>> {
    let text = chunk.print(options).map_err(|error| vec![error.diagnostic().clone()])?;
    // A big module is not worth copying.
    *printed = if printed.is_empty() { text } else { std::mem::take(printed) + &text };
    Ok(())
}
