use mlirkit::Analysis;

use crate::arguments::ExtractArguments;
use crate::one_file;
use crate::output::{Finding, Status};

pub fn run(arguments: &ExtractArguments) -> Status {
    one_file::read(&arguments.file, |name, text, options, outcome| {
        let mut analysis = Analysis::new(text, &options);
        // The file may be for another version of MLIR.
        if analysis.has_syntax_errors() {
            analysis = analysis.without_grammars();
            outcome.report_analysis(name, &analysis);
        }
        match (outcome.status == Status::Clean).then(|| analysis.extract(&arguments.symbols)) {
            Some(Ok(text)) => outcome.output = text.into_bytes(),
            Some(Err(error)) => {
                let finding = Finding::new(name, error.code(), error.message());
                outcome.add(Finding { help: error.help().map(Into::into), ..finding });
                outcome.raise(Status::Failure);
            }
            None => {}
        }
    })
}
