use crate::arguments::CheckArguments;
use crate::console::{Status, count};
use crate::{batch, source};

pub fn run(arguments: &CheckArguments) -> Status {
    let batch = batch::run(&arguments.files, |input, outcome| {
        if let Ok(source) = source::read(input, outcome) {
            outcome.report_syntax(
                &input.name,
                &mlirkit::parse(source.text),
                arguments.files.output_format,
            );
        }
    });
    let errors = if batch.errors == 0 { "no errors".into() } else { count(batch.errors, "error") };
    batch.close(&format!("Checked {}: {errors}.", count(batch.results.len(), "file")))
}
