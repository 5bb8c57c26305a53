use mlirkit::LoadOptions;
use mlirkit::roundtrip::{self, Tested};

use crate::arguments::RoundtripArguments;
use crate::console::{Status, count};
use crate::{batch, grammars, source};

pub fn run(arguments: &RoundtripArguments) -> Status {
    let format = arguments.files.output_format;
    let options = match grammars::load(&arguments.dialects, format) {
        Ok(dialects) => LoadOptions::new().dialects(dialects),
        Err(outcome) => return outcome.print(),
    };
    let batch = batch::run(&arguments.files, |input, outcome| {
        let file = mlirkit::parse(source::read(input, outcome).ok()?.text);
        outcome.report_syntax(&input.name, &file, format);
        let tested = roundtrip::check_with(&file, &options);
        if let Err(violation) = &tested {
            outcome.messages += &format!("{}:{violation}\n", input.name);
            outcome.raise(Status::Findings);
        }
        Some(tested.ok())
    });
    let held: Vec<&Tested> = batch.results.iter().flatten().flatten().collect();
    let failed = batch.results.iter().flatten().count() - held.len();
    let mut summary = format!(
        "The round trip holds on {} and fails on {failed}. Tested {} by meaning, and {} as text only.",
        count(held.len(), "file"),
        count(held.iter().map(|tested| tested.by_meaning).sum(), "chunk"),
        held.iter().map(|tested| tested.text_only).sum::<usize>(),
    );
    if failed > 0 {
        summary += " A failure is a bug in mlirkit or in a grammar; please report it.";
    }
    if batch.errors > 0 {
        summary += &format!(" The input has {}.", count(batch.errors, "error"));
    }
    batch.close(&summary)
}
