//! Runs one job over many files in parallel.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;

use crate::arguments::FileArguments;
use crate::console::{self, Outcome, Status};
use crate::inputs::{self, Input};

/// A run that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Batch<T> {
    status: Status,
    pub errors: usize,
    pub warnings: usize,
    /// What the job returned for each file.
    pub results: Vec<T>,
    is_only_stdin: bool,
}

/// Runs `job` on each input, and prints the outcomes in the order of the inputs.
pub fn run<T: Send>(
    arguments: &FileArguments,
    job: impl Fn(&Input, &mut Outcome) -> T + Sync,
) -> Batch<T> {
    let mut problems = Outcome::default();
    let inputs = inputs::collect(arguments, &mut problems);
    let progress =
        ProgressBar::with_draw_target(Some(inputs.len() as u64), ProgressDrawTarget::hidden());
    let work = |input: &Input| {
        let mut outcome = Outcome::default();
        let result = job(input, &mut outcome);
        progress.inc(1);
        if inputs.len() > 1 && progress.is_hidden() && progress.elapsed() > PATIENCE {
            // This stays hidden where standard error is no terminal.
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        (outcome, result)
    };
    let finished: Vec<_> = match &inputs[..] {
        [only] => vec![work(only)],
        _ => inputs.par_iter().map(work).collect(),
    };
    progress.finish_and_clear();

    let is_only_stdin = matches!(inputs[..], [Input { path: None, .. }]);
    let mut batch = Batch {
        errors: problems.errors,
        warnings: 0,
        status: problems.print(),
        results: Vec::new(),
        is_only_stdin,
    };
    for (outcome, result) in finished {
        batch.errors += outcome.errors;
        batch.warnings += outcome.warnings;
        batch.status = batch.status.max(outcome.print());
        batch.results.push(result);
    }
    batch
}

impl<T> Batch<T> {
    /// Prints the closing line, except for standard input, whose caller is most likely an editor.
    pub fn close(&self, summary: &str) -> Status {
        if self.results.is_empty() {
            console::say("No .mlir files found.\n");
        } else if !self.is_only_stdin {
            console::say(&format!("{summary}\n"));
        }
        self.status
    }
}
