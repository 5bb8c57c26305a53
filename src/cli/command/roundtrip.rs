use mlirkit::roundtrip;

use crate::arguments::FileArguments;
use crate::console::{Status, count};
use crate::{batch, source};

pub fn run(arguments: &FileArguments) -> Status {
    let batch = batch::run(arguments, |input, outcome| {
        let Ok(source) = source::read(input, outcome) else { return None };
        let file = mlirkit::parse(source.text);
        outcome.report_syntax(&input.name, &file, arguments.output_format);
        let violation = roundtrip::check(&file).err();
        if let Some(violation) = &violation {
            outcome.messages += &format!("{}:{violation}\n", input.name);
            outcome.raise(Status::Findings);
        }
        Some(violation.is_none())
    });
    let tally = |holds| batch.results.iter().filter(|&&result| result == Some(holds)).count();
    let mut summary = format!(
        "The round trip holds on {} and fails on {}.",
        count(tally(true), "file"),
        tally(false)
    );
    if tally(false) > 0 {
        summary += " That is a bug in mlirkit; please report it.";
    }
    if batch.errors > 0 {
        summary += &format!(" The input has {}.", count(batch.errors, "error"));
    }
    batch.close(&summary)
}
