use std::collections::BTreeMap;

use mlirkit::LoadOptions;

use crate::arguments::CheckArguments;
use crate::batch;
use crate::input::{Input, Mode, Settings, grammars, source};
use crate::output::console::{self, and_count, count};
use crate::output::{Outcome, Status};

/// The closing line names no more dialects than this.
const MOST_NAMED: usize = 8;

pub fn run(arguments: &CheckArguments) -> Status {
    let prepare = |settings: &Settings, problems: &mut Outcome| {
        let mode = match arguments {
            CheckArguments { syntax_only: true, .. } => Mode::SyntaxOnly,
            CheckArguments { strict: true, .. } => Mode::Strict,
            _ => settings.mode,
        };
        Some((mode, grammars::load(settings, &arguments.grammars.files, problems)?))
    };
    let Some(batch) = batch::run(&arguments.files, arguments.output_format, prepare, check) else {
        return Status::Failure;
    };
    let Outcome { errors, warnings, .. } = batch.outcome;
    let errors = if errors == 0 { "no errors".into() } else { count(errors, "error") };
    let (files, warnings) = (count(batch.results.len(), "file"), and_count(warnings, "warning"));
    let unchecked = structure_only(batch.results.iter().flatten());
    let status = batch.close(&format!("Checked {files}: {errors}{warnings}."));
    console::say(&unchecked);
    status
}

/// Returns how many operations of each dialect had no grammar.
fn check(
    input: &Input,
    (mode, options): &(Mode, LoadOptions),
    outcome: &mut Outcome,
) -> Vec<(String, usize)> {
    let Some(Ok(source)) = (!input.is_excluded).then(|| source::read(input, outcome)) else {
        return Vec::new();
    };
    if *mode == Mode::SyntaxOnly {
        outcome.report_syntax(&input.name, &mlirkit::parse(source.text));
        return Vec::new();
    }
    let loaded = mlirkit::load(source.text, options);
    outcome.is_strict = *mode == Mode::Strict;
    outcome.report_loaded(&input.name, &loaded);
    let unchecked =
        loaded.without_grammar().map(|(dialect, count)| (dialect.to_owned(), count)).collect();
    if input.is_alone {
        // The process ends next, which frees a big module far sooner.
        std::mem::forget(loaded);
    }
    unchecked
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
