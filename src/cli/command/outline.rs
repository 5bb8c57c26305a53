use std::fmt::Write;

use mlirkit::{Analysis, Linkage, LoadOptions};
use serde::Serialize;

use crate::arguments::{OutlineArguments, OutputFormat};
use crate::batch;
use crate::input::{Input, Settings, grammars, source};
use crate::output::{self, Outcome, Status};

#[derive(Serialize)]
struct Outline {
    path: String,
    symbols: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    line: usize,
    depth: usize,
    operation: String,
    name: String,
    visibility: &'static str,
    linkage: Option<&'static str>,
    signature: Option<String>,
}

pub fn run(arguments: &OutlineArguments) -> Status {
    let is_json = arguments.output_format == OutputFormat::Json;
    let format = if is_json { OutputFormat::Concise } else { arguments.output_format };
    let job = |input: &Input, options: &LoadOptions, outcome: &mut Outcome| {
        let source = (!input.is_excluded).then(|| source::read(input, outcome))?;
        let mut analysis = Analysis::new(source.ok()?.text, options);
        // The file may be for another version of MLIR.
        if analysis.has_syntax_errors() {
            analysis = analysis.without_grammars();
            outcome.report_analysis(&input.name, &analysis);
        }
        Some(Outline { path: input.name.clone(), symbols: entries(&analysis) })
    };
    let prepare = |settings: &Settings, problems: &mut Outcome| {
        grammars::load(settings, &arguments.grammars.files, problems)
    };
    let Some(mut batch) = batch::run(&arguments.files, format, prepare, job) else {
        return Status::Failure;
    };
    let outlines: Vec<_> = batch.results.iter().flatten().collect();
    let text =
        if is_json { output::json(&outlines) } else { outlines.into_iter().map(as_text).collect() };
    batch.outcome.output = text.into_bytes();
    batch.outcome.finish()
}

fn entries(file: &Analysis) -> Vec<Entry> {
    let (mut line, mut counted) = (1, 0);
    let entries = file.symbols().map(|symbol| {
        let start = symbol.span().start();
        line +=
            file.text().as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        Entry {
            line,
            depth: symbol.depth(),
            operation: symbol.operation_name().into(),
            name: symbol.name().into(),
            visibility: symbol.visibility().keyword(),
            linkage: symbol.linkage().map(Linkage::keyword),
            signature: symbol.signature(),
        }
    });
    entries.collect()
}

fn as_text(outline: &Outline) -> String {
    let Some(last) = outline.symbols.last() else { return String::new() };
    let (mut text, width) = (format!("{}\n", outline.path), last.line.to_string().len() + 2);
    for entry in &outline.symbols {
        let Entry { line, visibility, .. } = entry;
        let (operation, name) = (entry.operation.escape_debug(), entry.name.escape_debug());
        let indent = "  ".repeat(entry.depth);
        let linkage = entry.linkage.map(|it| format!(" linkage<{it}>")).unwrap_or_default();
        let signature = entry.signature.as_ref().map(|it| format!(" : {it}")).unwrap_or_default();
        writeln!(
            text,
            "{line:width$}  {indent}{operation} {visibility}{linkage} @{name}{signature}"
        )
        .ok();
    }
    text
}
