use std::collections::BTreeMap;
use std::sync::Arc;

use mlirkit::Code;

use crate::arguments::{CheckArguments, Mode};
use crate::baseline::{Baseline, Entries, Held};
use crate::batch::{self, Batch};
use crate::checker::Checker;
use crate::input::{Input, Settings, grammars};
use crate::output::console::{self, and_count, count};
use crate::output::{Finding, Outcome, Status};

/// The closing line names no more dialects than this.
const MOST_NAMED: usize = 8;

pub fn run(arguments: &CheckArguments) -> Status {
    let prepare = |settings: &Settings, problems: &mut Outcome| {
        let mode = match arguments {
            CheckArguments { syntax_only: true, .. } => Mode::SyntaxOnly,
            CheckArguments { strict: true, .. } => Mode::Strict,
            _ => arguments.mode.unwrap_or(settings.mode),
        };
        let options = grammars::load(settings, &arguments.grammars.files, problems)?;
        let baseline = match settings.baseline.as_ref().filter(|_| !arguments.ignore_baseline) {
            Some(file) if arguments.update_baseline && !file.exists() => {
                Some(Baseline::empty(file, &settings.folder))
            }
            Some(file) => Some(Baseline::read(file, &settings.folder, problems)?),
            None => None,
        };
        Some((Checker { mode, options }, baseline.map(Arc::new)))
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
            "{doubtful} files do not fit MLIR 22's grammars. If they are for another version, put `check = \"syntax-only\"` in mlirkit.toml.\n"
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
    /// With `--update-baseline`: the file's baseline, its path there, and its new entries.
    update: Option<(Arc<Baseline>, String, Entries)>,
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
            summary.update =
                Some((baseline.clone(), baseline.path_of(input), Entries::of(&checked)));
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
    let mut baselines = BTreeMap::new();
    for (baseline, path, entries) in batch.results.iter_mut().filter_map(|it| it.update.take()) {
        let (_, files) = baselines.entry(baseline.name()).or_insert((baseline, Vec::new()));
        files.push((path, entries));
    }
    if baselines.is_empty() && !batch.results.is_empty() && batch.outcome.status != Status::Failure
    {
        let message = "no checked file has a baseline; add `baseline = \"FILE\"` to the settings, or run `mlirkit init`";
        batch.outcome.add(Finding::new("mlirkit.toml", Code::InvalidSettings, message));
        batch.outcome.raise(Status::Failure);
    }
    let saved = baselines.into_iter().filter_map(|(name, (baseline, files))| {
        let total = baseline.update(files, &mut batch.outcome)?;
        Some(format!("{name} now holds back {}.\n", count(total, "finding")))
    });
    saved.collect()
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
