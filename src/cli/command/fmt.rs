use std::time::Duration;

use mlirkit::FormatOptions;
use similar::TextDiff;

use crate::arguments::FmtArguments;
use crate::console::{Outcome, Status, count};
use crate::inputs::Input;
use crate::{batch, rewrite, source};

/// After this, the search for the shortest diff settles for a longer one.
const DIFF_PATIENCE: Duration = Duration::from_secs(2);

pub fn run(arguments: &FmtArguments) -> Status {
    let options = FormatOptions::new().width(arguments.width);
    let options = arguments.indent.into_iter().fold(options, FormatOptions::indent);
    let batch =
        batch::run(&arguments.files, |input, outcome| format(input, arguments, &options, outcome));

    let changed = batch.results.iter().filter(|&&has_changed| has_changed).count();
    let verb =
        if arguments.check || arguments.diff { "would be reformatted" } else { "reformatted" };
    let errors = if batch.errors == 0 {
        String::new()
    } else {
        format!(", {}", count(batch.errors, "error"))
    };
    batch.close(&format!(
        "{} {verb}, {} left unchanged{errors}.",
        count(changed, "file"),
        batch.results.len() - changed
    ))
}

/// Returns whether the input changed, or would.
fn format(
    input: &Input,
    arguments: &FmtArguments,
    options: &FormatOptions,
    outcome: &mut Outcome,
) -> bool {
    let (name, is_dry_run) = (&input.name, arguments.check || arguments.diff);
    let source = match source::read(input, outcome) {
        Ok(source) => source,
        // An editor replaces its buffer with the output, so that must not come back empty.
        Err(bytes) if input.path.is_none() && !is_dry_run => {
            outcome.output = bytes;
            return false;
        }
        Err(_) => return false,
    };
    let file = mlirkit::parse(source.text);
    let formatted = mlirkit::format(&file, options);
    outcome.report_syntax(name, &file, arguments.files.output_format);
    outcome.report(name, file.text(), formatted.diagnostics(), arguments.files.output_format);

    let is_recoded = !source.is_plain_utf8 && outcome.status == Status::Clean;
    let has_changed = is_recoded || formatted.text() != file.text();
    match &input.path {
        None if !is_dry_run && has_changed => outcome.output = formatted.into_text().into_bytes(),
        None if !is_dry_run => outcome.output = file.into_text().into_bytes(),
        _ if !has_changed => {}
        Some(path) if !is_dry_run => {
            if let Err(error) = rewrite::replace(path, formatted.text()) {
                outcome.fail(name, "cannot write", error);
                return false;
            }
        }
        _ => {
            outcome.raise(Status::Findings);
            if is_recoded {
                outcome.messages +=
                    &format!("{name}: note: would be saved as UTF-8 without a byte order mark\n");
            }
            let shown = if arguments.diff {
                diff(name, file.text(), formatted.text())
            } else {
                format!("Would reformat {name}\n")
            };
            outcome.output = shown.into_bytes();
        }
    }
    has_changed
}

fn diff(name: &str, old: &str, new: &str) -> String {
    TextDiff::configure()
        .timeout(DIFF_PATIENCE)
        .diff_lines(old, new)
        .unified_diff()
        .header(name, name)
        .to_string()
}
