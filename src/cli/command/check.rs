use std::collections::BTreeMap;

use mlirkit::{Analysis, Diagnostic, LoadOptions};

use crate::arguments::{CheckArguments, Mode};
use crate::batch;
use crate::input::{Input, Settings, grammars, source};
use crate::output::console::{self, and_count, count};
use crate::output::{Outcome, Status};

/// The closing line names no more dialects than this.
const MOST_NAMED: usize = 8;

pub fn run(arguments: &CheckArguments) -> Status {
    let prepare = |settings: &Settings, problems: &mut Outcome| {
        let mode = match arguments {
            CheckArguments { syntax_only: true, .. } => Mode::SyntaxOnly,
            CheckArguments { strict: true, .. } => Mode::Strict,
            _ => arguments.mode.unwrap_or(settings.mode),
        };
        Some((mode, grammars::load(settings, &arguments.grammars.files, problems)?))
    };
    let Some(batch) = batch::run(&arguments.files, arguments.output_format, prepare, check) else {
        return Status::Failure;
    };
    let Outcome { errors, warnings, .. } = batch.outcome;
    let errors = if errors == 0 { "no errors".into() } else { count(errors, "error") };
    let (files, warnings) = (count(batch.results.len(), "file"), and_count(warnings, "warning"));
    let unchecked = structure_only(batch.results.iter().flat_map(|it| &it.unchecked));
    let doubtful = batch.results.iter().filter(|it| it.may_be_of_another_version).count();
    let status = batch.close(&format!("Checked {files}: {errors}{warnings}."));
    console::say(&unchecked);
    if doubtful > 1 {
        console::say(&format!(
            "{doubtful} files do not fit MLIR 22's grammars. If they are for another version, put `check = \"syntax-only\"` in mlirkit.toml.\n"
        ));
    }
    status
}

/// What the closing lines say of a file.
#[derive(Default)]
struct FileSummary {
    /// How many operations of each dialect had no grammar.
    unchecked: Vec<(String, usize)>,
    may_be_of_another_version: bool,
}

fn check(
    input: &Input,
    (mode, options): &(Mode, LoadOptions),
    outcome: &mut Outcome,
) -> FileSummary {
    let Some(Ok(source)) = (!input.is_excluded).then(|| source::read(input, outcome)) else {
        return FileSummary::default();
    };
    if *mode == Mode::SyntaxOnly {
        outcome.report_analysis(&input.name, &Analysis::syntax_only(source.text, options));
        return FileSummary::default();
    }
    let mut last = None;
    let loaded = mlirkit::load_each(source.text, options, |chunk| last = Some(chunk));
    outcome.is_strict = *mode == Mode::Strict;
    outcome.report_loaded(&input.name, &loaded);
    let unchecked =
        loaded.without_grammar().map(|(dialect, count)| (dialect.to_owned(), count)).collect();
    let is_of_grammar =
        |it: &Diagnostic| it.help().is_some_and(|help| help.contains("--syntax-only"));
    let may_be_of_another_version = loaded.diagnostics().iter().any(is_of_grammar);
    if input.is_alone {
        // The process ends next, which frees a big module far sooner.
        std::mem::forget(last);
    }
    FileSummary { unchecked, may_be_of_another_version }
}

fn structure_only<'a>(tallies: impl Iterator<Item = &'a (String, usize)>) -> String {
    let mut totals = BTreeMap::new();
    tallies.for_each(|(dialect, count)| *totals.entry(dialect).or_insert(0) += count);
    let (total, mut totals) = (totals.values().sum(), Vec::from_iter(totals));
    // A quoted name may hold anything, even a command for a CI service that reads the log.
    let is_plain = |character: char| character.is_alphanumeric() || "_$-".contains(character);
    totals.retain(|(dialect, _)| !dialect.is_empty() && dialect.chars().all(is_plain));
    totals.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut named: Vec<_> = totals
        .iter()
        .take(MOST_NAMED)
        .map(|(dialect, count)| format!("{dialect} ({count})"))
        .collect();
    named
        .extend((totals.len() > MOST_NAMED).then(|| format!("{} more", totals.len() - MOST_NAMED)));
    match total {
        0 => String::new(),
        _ if named.is_empty() => format!("Checked for structure only: {}.\n", count(total, "op")),
        _ => format!(
            "Checked for structure only: {} of {}. See `mlirkit import`.\n",
            count(total, "op"),
            named.join(", ")
        ),
    }
}
