use std::collections::BTreeMap;
use std::sync::Arc;

use mlirkit::Code;

use crate::arguments::{CheckArguments, Mode};
use crate::baseline::{self, Baseline, Held, Update};
use crate::batch::{self, Batch};
use crate::checker::Checker;
use crate::input::{Input, Settings, grammars};
use crate::output::console::{self, and_count, count};
use crate::output::{Finding, Outcome, Status};

pub fn run(arguments: &CheckArguments) -> Status {
    let prepare = |settings: &Settings, problems: &mut Outcome| {
        let mode = match arguments {
            CheckArguments { syntax_only: true, .. } => Mode::SyntaxOnly,
            CheckArguments { strict: true, .. } => Mode::Strict,
            _ => arguments.mode.unwrap_or(settings.mode),
        };
        let dialects = grammars::dialects(settings, &arguments.grammars.files, problems)?;
        let baseline = match arguments.ignore_baseline {
            true => None,
            false => Baseline::of(settings, arguments.update_baseline, problems)?,
        };
        Some((Checker::new(mode, dialects, arguments.lit || settings.lit), baseline))
    };
    let job = |input: &Input,
               (checker, baseline): &(Checker, Option<Arc<Baseline>>),
               outcome: &mut Outcome| {
        check(input, checker, baseline.as_ref(), arguments, outcome)
    };
    let Some(mut batch) = batch::run(&arguments.files, arguments.output_format, prepare, job)
    else {
        return Status::Failure;
    };
    let updated =
        if arguments.update_baseline { update_baselines(&mut batch) } else { String::new() };
    let Outcome { errors, warnings, .. } = batch.outcome;
    let errors = if errors == 0 { "no errors".into() } else { count(errors, "error") };
    let (files, warnings) = (count(batch.results.len(), "file"), and_count(warnings, "warning"));
    let held = held_back(&batch.results);
    let unchecked = structure_only(batch.results.iter().flat_map(|it| &it.unchecked));
    let doubtful = batch.results.iter().filter(|it| it.may_be_of_another_version).count();
    let status = batch.close(&format!("Checked {files}: {errors}{warnings}."));
    console::say(&(updated + &held + &unchecked));
    if doubtful > 1 {
        console::say(&format!(
            "{doubtful} files do not fit MLIR 22's grammars. If they are for another version, run `mlirkit init -I` with its include folder, or put `check = \"syntax-only\"` in mlirkit.toml.\n"
        ));
    }
    status
}

/// What is left to do or say about a file once all are checked.
#[derive(Default)]
struct FileSummary {
    /// How many operations of each dialect had no grammar.
    unchecked: Vec<(String, usize)>,
    may_be_of_another_version: bool,
    held: Held,
    update: Option<Update>,
}

fn check(
    input: &Input,
    checker: &Checker,
    baseline: Option<&Arc<Baseline>>,
    arguments: &CheckArguments,
    outcome: &mut Outcome,
) -> FileSummary {
    if input.is_excluded {
        return FileSummary::default();
    }
    outcome.is_strict = checker.mode == Mode::Strict;
    let checked = checker.check(input);
    let mut summary = FileSummary { unchecked: checked.without_grammar(), ..Default::default() };
    // Standard input may differ from the file that it stands for, so it is never recorded.
    let is_recorded = arguments.update_baseline && input.path.is_some() && !checked.has_failed();
    match baseline {
        Some(baseline) if is_recorded => {
            summary.update = Some(Update::new(baseline, input, &checked))
        }
        Some(baseline) => summary.held = baseline.report(input, &checked, outcome),
        None => checked.report(&input.name, outcome),
    }
    // With other rules than those of the settings, a finding that is missing need not be fixed.
    let is_syntax_only = |mode| mode == Mode::SyntaxOnly;
    if is_syntax_only(checker.mode) != is_syntax_only(input.settings.mode)
        || !arguments.grammars.files.is_empty()
    {
        summary.held.fixed = 0;
    }
    summary.may_be_of_another_version =
        outcome.errors + outcome.warnings > 0 && checked.may_be_of_another_version();
    summary
}

/// Saves each baseline that governs a checked file, and returns the closing lines about them.
fn update_baselines(batch: &mut Batch<FileSummary>) -> String {
    let updates = Vec::from_iter(batch.results.iter_mut().filter_map(|it| it.update.take()));
    if updates.is_empty() && !batch.results.is_empty() && batch.outcome.status != Status::Failure {
        let message = "no checked file has a baseline; add `baseline = \"FILE\"` to the settings, or run `mlirkit init`";
        batch.outcome.add(Finding::new("mlirkit.toml", Code::InvalidSettings, message));
        batch.outcome.raise(Status::Failure);
    }
    baseline::save(updates, &mut batch.outcome)
}

fn held_back(files: &[FileSummary]) -> String {
    let held: usize = files.iter().map(|file| file.held.findings).sum();
    let fixed: usize = files.iter().map(|file| file.held.fixed).sum();
    let mut lines = String::new();
    if held > 0 {
        lines +=
            &format!("The baseline held back {}. See --ignore-baseline.\n", count(held, "finding"));
    }
    if fixed > 0 {
        lines += &format!(
            "The baseline lists {} that no file has. See --update-baseline.\n",
            count(fixed, "finding")
        );
    }
    lines
}

fn structure_only<'a>(tallies: impl Iterator<Item = &'a (String, usize)>) -> String {
    let mut totals = BTreeMap::new();
    tallies.for_each(|(dialect, count)| *totals.entry(dialect.clone()).or_insert(0) += count);
    let total = count(totals.values().sum(), "op");
    match console::most_used(&totals) {
        _ if totals.is_empty() => String::new(),
        None => format!("Checked for structure only: {total}.\n"),
        Some(named) => {
            format!("Checked for structure only: {total} of {named}. See `mlirkit import`.\n")
        }
    }
}
