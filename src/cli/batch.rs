//! Runs one job over many files in parallel.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::arguments::{FileArguments, OutputFormat};
use crate::input::{Finder, Input, Settings, paths};
use crate::output::{Outcome, Progress, Status, console};

pub struct Batch<T> {
    /// The combined outcome of all files.
    pub outcome: Outcome,
    /// What the job returned for each file.
    pub results: Vec<T>,
    is_only_stdin: bool,
}

/// Runs `job` on each input, and prints the outcomes in the order of the inputs. `prepare` turns
/// each settings file into the job's options, once. Faulty settings or grammars end the run before
/// any file is touched.
pub fn run<Options: Sync, T: Send>(
    arguments: &FileArguments,
    format: OutputFormat,
    prepare: impl Fn(&Settings, &mut Outcome) -> Option<Options>,
    job: impl Fn(&Input, &Options, &mut Outcome) -> T + Sync,
) -> Option<Batch<T>> {
    let (finder, mut total) =
        (Finder::new(&arguments.reading.settings, format), Outcome::new(format));
    let inputs = paths::collect(arguments, &finder, &mut total);
    let (mut problems, mut prepared) = (finder.finish(), HashMap::new());
    let key = |input: &Input| Arc::as_ptr(&input.settings).addr();
    for input in &inputs {
        prepared.entry(key(input)).or_insert_with(|| prepare(&input.settings, &mut problems));
    }
    if problems.status == Status::Failure {
        problems.finish();
        return None;
    }
    total.absorb(problems);

    let progress = Progress::new(inputs.len());
    let work = |input: &Input| {
        let mut outcome = Outcome::new(format);
        let result = job(input, prepared[&key(input)].as_ref()?, &mut outcome);
        progress.step();
        Some((outcome, result))
    };
    let (outcomes, results): (Vec<_>, _) = match &inputs[..] {
        [only] => work(only).into_iter().unzip(),
        _ => inputs.par_iter().filter_map(work).unzip(),
    };
    drop(progress);

    outcomes.into_iter().for_each(|outcome| total.absorb(outcome));
    let is_only_stdin = matches!(inputs[..], [Input { path: None, .. }]);
    Some(Batch { outcome: total, results, is_only_stdin })
}

impl<T> Batch<T> {
    /// Prints the closing line, except for standard input, whose caller is most likely an editor.
    pub fn close(self, summary: &str) -> Status {
        let status = self.outcome.finish();
        if self.results.is_empty() {
            console::say("No .mlir files found, or all are excluded.\n");
        } else if !self.is_only_stdin {
            console::say(&format!("{summary}\n"));
        }
        status
    }
}
