use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::time::Duration;

use mlirkit::{Code, FormatOptions, Reporter, Severity};
use similar::TextDiff;

use crate::arguments::FmtArguments;
use crate::batch;
use crate::input::{Input, Settings, source};
use crate::output::console::{self, and_count, count};
use crate::output::{self, Finding, Outcome, Status};

/// After this, the search for the shortest diff settles for a longer one.
const DIFF_PATIENCE: Duration = Duration::from_secs(2);

const RECODED: &str = "would be saved as UTF-8 without a byte order mark";

pub fn run(arguments: &FmtArguments) -> Status {
    let is_dry_run = arguments.check || arguments.diff;
    let reads_stdin = arguments.files.paths.iter().any(|path| path == Path::new("-"));
    let writes_text = arguments.diff || arguments.elide.is_some() || (reads_stdin && !is_dry_run);
    if writes_text && arguments.output_format.is_for_programs() {
        console::say(
            "error: this --output-format needs standard output to itself; use it with --check\n",
        );
        return Status::Failure;
    }
    let is_one_file = matches!(&arguments.files.paths[..], [only] if !only.is_dir());
    if !arguments.lines.is_empty() && !is_one_file {
        console::say("error: --lines needs exactly one file, or - for standard input\n");
        return Status::Failure;
    }
    let prepare = |settings: &Settings, _: &mut Outcome| {
        let options =
            arguments.width.into_iter().fold(settings.format_options(), FormatOptions::width);
        let options = arguments.lines.iter().cloned().fold(options, FormatOptions::lines);
        Some(arguments.indent.into_iter().fold(options, FormatOptions::indent))
    };
    let job = |input: &Input, options: &FormatOptions, outcome: &mut Outcome| {
        format(input, arguments, options, outcome)
    };
    let Some(batch) = batch::run(&arguments.files, arguments.output_format, prepare, job) else {
        if reads_stdin && !is_dry_run {
            // An editor replaces its buffer with the output, so that must not come back empty.
            io::copy(&mut io::stdin(), &mut io::stdout()).ok();
        }
        return Status::Failure;
    };
    if arguments.elide.is_some() {
        return batch.outcome.finish();
    }
    let changed = batch.results.iter().filter(|&&has_changed| has_changed).count();
    let summary = format!(
        "{} {}, {} left unchanged{}.",
        count(changed, "file"),
        if is_dry_run { "would be reformatted" } else { "reformatted" },
        batch.results.len() - changed,
        and_count(batch.outcome.errors, "error"),
    );
    batch.close(&summary)
}

/// Returns whether the input changed, or would.
fn format(
    input: &Input,
    arguments: &FmtArguments,
    options: &FormatOptions,
    outcome: &mut Outcome,
) -> bool {
    let (name, is_dry_run) = (&input.name, arguments.check || arguments.diff);
    let is_filter = (input.path.is_none() && !is_dry_run) || arguments.elide.is_some();
    let source = match source::read(input, outcome) {
        Ok(source) if !input.is_excluded => source,
        unformatted => {
            if is_filter {
                outcome.output = unformatted.map_or_else(|bytes| bytes, |it| it.text.into_bytes());
            }
            return false;
        }
    };
    let shortened = arguments.elide.and_then(|limit| match mlirkit::elide(&source.text, limit) {
        Cow::Owned(shortened) => Some(shortened),
        Cow::Borrowed(_) => None,
    });
    let text = shortened.as_deref().unwrap_or(&source.text);
    let formatted = mlirkit::format_text(text, options);
    if shortened.is_none() {
        outcome.report(name, text, formatted.syntax_diagnostics());
        outcome.note_omitted(name, formatted.omitted_syntax_diagnostics());
    } else if !formatted.syntax_diagnostics().is_empty() {
        // Errors are reported at their positions in the original text.
        outcome.report_syntax(name, &mlirkit::parse(&source.text));
    }
    outcome.report(name, text, formatted.diagnostics());

    let is_recoded = !source.is_plain_utf8 && outcome.status == Status::Clean;
    // Text that is already formatted is borrowed, which spares comparing it.
    let is_same = std::ptr::eq(formatted.text(), text) || formatted.text() == text;
    let has_changed = is_recoded || !is_same;
    match input.path.as_ref().zip(source.metadata) {
        _ if is_filter && has_changed => outcome.output = formatted.into_text().into_bytes(),
        _ if is_filter => outcome.output = shortened.unwrap_or(source.text).into_bytes(),
        _ if !has_changed => {}
        Some((path, when_read)) if !is_dry_run => {
            if let Err(error) = output::file::replace(path, formatted.text(), &when_read) {
                outcome.fail(name, "cannot write", error);
                return false;
            }
        }
        _ => show_change(name, [text, formatted.text()], is_recoded, arguments, outcome),
    }
    if arguments.elide.is_some() && !input.is_alone {
        outcome.output.splice(..0, format!("//--- {name}\n").into_bytes());
    }
    has_changed
}

fn show_change(
    name: &str,
    [old, new]: [&str; 2],
    is_recoded: bool,
    arguments: &FmtArguments,
    outcome: &mut Outcome,
) {
    outcome.raise(Status::Findings);
    if arguments.output_format.is_for_programs() {
        let message = if old == new { RECODED } else { "would be reformatted" };
        let same = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
        let finding = Finding::new(name, Code::Unformatted, message)
            .at(Reporter::new(name, old).position(if old == new { 0 } else { same }));
        return outcome.show(Finding { help: Some("run `mlirkit fmt`".into()), ..finding });
    }
    if is_recoded {
        let finding = Finding::new(name, Code::Unformatted, RECODED);
        outcome.show(Finding { severity: Severity::Note, ..finding });
    }
    let shown =
        if arguments.diff { diff(name, old, new) } else { format!("Would reformat {name}\n") };
    outcome.output = shown.into_bytes();
}

fn diff(name: &str, old: &str, new: &str) -> String {
    TextDiff::configure()
        .timeout(DIFF_PATIENCE)
        .diff_lines(old, new)
        .unified_diff()
        .header(name, name)
        .to_string()
}
