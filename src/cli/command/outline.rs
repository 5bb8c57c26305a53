use mlirkit::log::{self, Header};
use mlirkit::{Analysis, Linkage, LoadOptions, Symbol};
use serde::Serialize;

use crate::arguments::{OutlineArguments, OutputFormat};
use crate::batch;
use crate::input::{Input, Settings, grammars, source};
use crate::output::{self, Outcome, Status, console};

#[derive(Serialize)]
struct Outline {
    path: String,
    symbols: Vec<Entry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dumps: Vec<Dump>,
}

#[derive(Serialize)]
struct Dump {
    line: usize,
    header: String,
}

#[derive(Serialize)]
struct Entry {
    line: usize,
    depth: usize,
    operation: Box<str>,
    name: Box<str>,
    visibility: &'static str,
    linkage: Option<&'static str>,
    signature: Option<Box<str>>,
}

pub fn run(arguments: &OutlineArguments) -> Status {
    let is_json = arguments.output_format == OutputFormat::Json;
    let format = if is_json { OutputFormat::Concise } else { arguments.output_format };
    let job = |input: &Input, options: &LoadOptions, outcome: &mut Outcome| {
        let source = (!input.is_excluded).then(|| source::read(input, outcome))?;
        let text = source.ok()?.text;
        let (dumps, path) = (dumps(&text), input.name.clone());
        if let Some(entries) = mlirkit::outline(&text, options, entry) {
            return Some(Outline { path, symbols: with_lines(entries, &text), dumps });
        }
        // The file may be for another version of MLIR.
        let analysis = Analysis::syntax_only(text, options);
        outcome.report_analysis(&input.name, &analysis);
        let entries = analysis.symbols().map(entry).collect();
        Some(Outline { path, symbols: with_lines(entries, analysis.text()), dumps })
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

/// Gives the line of each offset, if they come in order.
fn line_counter(text: &str) -> impl FnMut(usize) -> usize {
    let (mut line, mut counted) = (1, 0);
    move |offset| {
        let passed = &text.as_bytes()[std::mem::replace(&mut counted, offset)..offset];
        line += passed.iter().filter(|&&byte| byte == b'\n').count();
        line
    }
}

fn dumps(text: &str) -> Vec<Dump> {
    let mut line_of = line_counter(text);
    let dump = |it: Header| Dump { line: line_of(it.span().start()), header: it.text().into() };
    log::headers(text).map(dump).collect()
}

/// An entry that has no line yet, and its offset.
fn entry(symbol: Symbol) -> (Entry, usize) {
    let entry = Entry {
        line: 0,
        depth: symbol.depth(),
        operation: symbol.operation_name().into(),
        name: symbol.name().into(),
        visibility: symbol.visibility().keyword(),
        linkage: symbol.linkage().map(Linkage::keyword),
        signature: symbol.signature().map(Box::from),
    };
    (entry, symbol.span().start())
}

fn with_lines(entries: Vec<(Entry, usize)>, text: &str) -> Vec<Entry> {
    let mut line_of = line_counter(text);
    entries.into_iter().map(|(entry, offset)| Entry { line: line_of(offset), ..entry }).collect()
}

fn as_text(outline: &Outline) -> String {
    let headers = outline.dumps.iter().map(|it| (it.line, console::printable(&it.header).into()));
    let mut rows = Vec::from_iter(headers.chain(outline.symbols.iter().map(row)));
    rows.sort_by_key(|row| row.0);
    let Some((last, _)) = rows.last() else { return String::new() };
    let width = last.to_string().len() + 2;
    let lines = rows.iter().map(|(line, text)| format!("{line:width$}  {text}\n"));
    format!("{}\n{}", outline.path, String::from_iter(lines))
}

fn row(entry: &Entry) -> (usize, String) {
    let (operation, name) = (entry.operation.escape_debug(), entry.name.escape_debug());
    let (indent, visibility) = ("  ".repeat(entry.depth), entry.visibility);
    let linkage = entry.linkage.map(|it| format!(" linkage<{it}>")).unwrap_or_default();
    let signature = entry.signature.as_ref().map(|it| format!(" : {it}")).unwrap_or_default();
    (entry.line, format!("{indent}{operation} {visibility}{linkage} @{name}{signature}"))
}
