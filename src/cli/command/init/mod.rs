//! Sets a project up: its grammars, its settings and its baseline.

mod import;
mod overlay;
mod settings;
mod usage;

use std::path::Path;
use std::sync::Arc;

use mlirkit::Imported;

use crate::arguments::{FileArguments, OutputFormat, TablegenArguments};
use crate::baseline::{self, Baseline, Update};
use crate::batch;
use crate::checker::Checker;
use crate::input::paths::real_path;
use crate::input::{Finder, Input, Settings, grammars};
use crate::output::console::count;
use crate::output::{Outcome, Status, file};
use crate::tablegen::{Survey, search};
use usage::{Usage, Uses};

/// Each run replaces the grammars in this folder.
const IMPORTED: &str = ".mlirkit/imported";
/// These are the user's.
const OVERLAYS: &str = ".mlirkit/overlays";
const BASELINE: &str = ".mlirkit/baseline";

const CI_JOB: &str = "
To check each change, save this as .github/workflows/mlirkit.yml, with the address of mlirkit's
repository and a commit of it:

name: MLIR
on: [push, pull_request]
jobs:
  mlirkit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git MLIRKIT_URL --rev REVISION mlirkit
      - run: mlirkit check --strict --output-format github
";

pub fn run(arguments: &TablegenArguments) -> Status {
    let mut outcome = Outcome::default();
    if set_up(&real_path(Path::new(".")), arguments, &mut outcome).is_none() {
        outcome.raise(Status::Failure);
    }
    outcome.finish()
}

/// `None` after a failure, which is in `outcome`.
fn set_up(here: &Path, arguments: &TablegenArguments, outcome: &mut Outcome) -> Option<()> {
    let is_first_run = !here.join(IMPORTED).exists();
    // Settings that name these folders cannot be read without them.
    for folder in [IMPORTED, OVERLAYS].into_iter().filter(|_| settings::mention(here, IMPORTED)) {
        file::make_folder(&here.join(folder), outcome).then_some(())?;
    }
    let mut contents = search::own(here);
    let finder = Finder::new(&Default::default(), OutputFormat::Full);
    let earlier = finder.settings_of(&here.join(settings::FILE));
    contents.files.retain(|file| !finder.excludes_with_folders(file));
    outcome.absorb(finder.finish());
    let earlier = earlier.filter(|_| outcome.status == Status::Clean)?;

    let survey = Survey::new(contents.files, &[here.into()], arguments);
    survey.introduce(arguments, outcome);
    outcome.flush();
    let imported = import::refresh(&survey, arguments, &here.join(IMPORTED), outcome)?;
    file::make_folder(&here.join(OVERLAYS), outcome).then_some(())?;
    settings::provide(here, &earlier, &contents.foreign_folders, is_first_run, outcome)?;
    outcome.flush();

    let usage = check_all(here, imported.as_ref(), outcome)?;
    let stubs = overlay::provide(&here.join(OVERLAYS), &usage, outcome)?;
    outcome.flush();
    outcome.output = format!("{usage}{stubs}{CI_JOB}").into_bytes();
    Some(())
}

/// What checking one file gave.
#[derive(Default)]
struct FileSummary {
    uses: Uses,
    /// How many findings no baseline holds back.
    new_findings: usize,
    update: Option<Update>,
}

/// Checks the project, and records its findings where a baseline does not exist yet. One that exists
/// is kept, so that a new finding is not accepted unseen.
fn check_all(here: &Path, imported: Option<&Imported>, outcome: &mut Outcome) -> Option<Usage> {
    let prepare = |settings: &Settings, problems: &mut Outcome| {
        let dialects = grammars::dialects(settings, &[], problems)?;
        Some((
            Checker::new(settings.mode, dialects, settings.lit),
            Baseline::of(settings, true, problems)?,
        ))
    };
    let mut batch = batch::run(&FileArguments::default(), OutputFormat::Full, prepare, check)?;
    let updates = batch.results.iter_mut().filter_map(|file| file.update.take());
    outcome.messages += &baseline::save(updates, &mut batch.outcome);
    outcome.absorb(batch.outcome);

    let finder = Finder::new(&Default::default(), OutputFormat::Full);
    let settings = finder.settings_of(&here.join(settings::FILE))?;
    // A project with no file yet needs its baseline too.
    if let Some(baseline) = Baseline::of(&settings, true, outcome)?.filter(|it| it.is_new()) {
        baseline.update(Vec::new(), outcome)?;
    }
    let new_findings = batch.results.iter().map(|file| file.new_findings).sum();
    if new_findings > 0 {
        outcome.messages += &format!(
            "`mlirkit check` reports {} outside any baseline. See --update-baseline.\n",
            count(new_findings, "finding")
        );
    }
    // The batch has shown the warnings about these grammars.
    let mut repeated = Outcome::default();
    let Some(dialects) = grammars::dialects(&settings, &[], &mut repeated) else {
        outcome.absorb(repeated);
        return None;
    };
    let usage = Usage::new(batch.results.into_iter().map(|file| file.uses), &dialects, imported);
    (outcome.status != Status::Failure).then_some(usage)
}

fn check(
    input: &Input,
    (checker, baseline): &(Checker, Option<Arc<Baseline>>),
    outcome: &mut Outcome,
) -> FileSummary {
    let mut summary = FileSummary::default();
    let checked = checker.check_each(input, |chunk| summary.uses.add(chunk));
    let mut unshown = Outcome::new(OutputFormat::Concise);
    match baseline {
        _ if checked.has_failed() => checked.report(&input.name, outcome),
        Some(baseline) if baseline.is_new() => {
            summary.update = Some(Update::new(baseline, input, &checked));
        }
        Some(baseline) => drop(baseline.report(input, &checked, &mut unshown)),
        None => checked.report(&input.name, &mut unshown),
    }
    summary.new_findings = unshown.errors + unshown.warnings;
    summary
}
