use std::collections::BTreeMap;

use mlirkit::LoadOptions;

use crate::arguments::CheckArguments;
use crate::console::{self, Status, count};
use crate::{batch, grammars, source};

/// The closing line names no more dialects than this.
const MOST_NAMED: usize = 8;

pub fn run(arguments: &CheckArguments) -> Status {
    let format = arguments.files.output_format;
    let options = match grammars::load(&arguments.dialects, format) {
        Ok(dialects) => LoadOptions::new().dialects(dialects),
        Err(outcome) => return outcome.print(),
    };
    let batch = batch::run(&arguments.files, |input, outcome| {
        let Ok(source) = source::read(input, outcome) else { return Vec::new() };
        if arguments.syntax_only {
            outcome.report_syntax(&input.name, &mlirkit::parse(source.text), format);
            return Vec::new();
        }
        let loaded = mlirkit::load(source.text, &options);
        outcome.is_strict = arguments.strict;
        outcome.report_loaded(&input.name, &loaded, format);
        loaded.without_grammar().map(|(dialect, count)| (dialect.to_owned(), count)).collect()
    });
    let errors = if batch.errors == 0 { "no errors".into() } else { count(batch.errors, "error") };
    let warnings = if batch.warnings == 0 {
        String::new()
    } else {
        format!(", {}", count(batch.warnings, "warning"))
    };
    let status = batch
        .close(&format!("Checked {}: {errors}{warnings}.", count(batch.results.len(), "file")));
    console::say(&structure_only(batch.results.into_iter().flatten()));
    status
}

fn structure_only(tallies: impl Iterator<Item = (String, usize)>) -> String {
    let mut totals = BTreeMap::new();
    tallies.for_each(|(dialect, count)| *totals.entry(dialect).or_insert(0) += count);
    let (total, mut totals) = (totals.values().sum(), Vec::from_iter(totals));
    totals.retain(|(dialect, _)| !dialect.is_empty());
    totals.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut named: Vec<_> = totals
        .iter()
        .take(MOST_NAMED)
        .map(|(dialect, count)| format!("{} ({count})", dialect.escape_debug()))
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
