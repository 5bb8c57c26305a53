use mlirkit::roundtrip::{self, Tested};
use mlirkit::{Code, LoadOptions};

use crate::arguments::RoundtripArguments;
use crate::batch;
use crate::input::{Input, grammars, source};
use crate::output::console::count;
use crate::output::{Finding, Outcome, Status};

pub fn run(arguments: &RoundtripArguments) -> Status {
    let Some(batch) = batch::run(
        &arguments.files,
        arguments.output_format,
        |settings, problems| grammars::load(settings, &arguments.grammars.files, problems),
        test,
    ) else {
        return Status::Failure;
    };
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
    if batch.outcome.errors > 0 {
        summary += &format!(" The input has {}.", count(batch.outcome.errors, "error"));
    }
    batch.close(&summary)
}

/// `None` if the file was not read, and `Some(None)` if a property was violated.
fn test(input: &Input, options: &LoadOptions, outcome: &mut Outcome) -> Option<Option<Tested>> {
    let source = (!input.is_excluded).then(|| source::read(input, outcome))?;
    let file = mlirkit::parse(source.ok()?.text);
    outcome.report_syntax(&input.name, &file);
    let tested = roundtrip::check_with(&file, options).map_err(|violation| {
        let finding = Finding::new(&input.name, Code::Internal, violation.message());
        outcome.show(finding.at(violation.position()));
        outcome.raise(Status::Findings);
    });
    Some(tested.ok())
}
