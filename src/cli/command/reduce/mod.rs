//! `mlirkit reduce`: finds how a command fails, and has the library shrink the file under that test.

mod failure;
mod runner;
mod test;

use std::ffi::OsStr;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Instant;

use mlirkit::{Code, LoadOptions};

use crate::arguments::{OutputFormat, ReduceArguments};
use crate::input::{Finder, Input, grammars, source};
use crate::output::console::{self, count};
use crate::output::{Outcome, Status, platform};
use runner::Runner;
use test::{CommandTest, FIRST_LIMIT, size};

pub fn run(arguments: &ReduceArguments) -> Status {
    let finder = Finder::new(&arguments.reading.settings, OutputFormat::Full);
    let input = Input::new(&arguments.file, &arguments.reading.stdin_filename, &finder);
    let mut outcome = finder.into_problems();
    if let Some(input) = input
        && let Some(options) =
            grammars::load(&input.settings, &arguments.grammars.files, &mut outcome)
        && let Some((text, is_raw)) = read(&input, &mut outcome)
    {
        outcome.flush();
        platform::catch_interrupts();
        if let Err(problem) = reduce(arguments, &input, text, is_raw, &options, &mut outcome) {
            outcome.messages += &format!("{}: error: {problem}\n", input.name);
            outcome.raise(Status::Failure);
        }
    }
    let status = outcome.finish();
    platform::resume_interrupt();
    status
}

/// Bytes that are no text may be just what the command trips over, so each becomes one character.
fn read(input: &Input, outcome: &mut Outcome) -> Option<(String, bool)> {
    match source::try_read(input) {
        Ok(source) => Some((source.text, false)),
        Err(unread) if unread.finding.code == Code::NotText => {
            Some((encoding_rs::mem::decode_latin1(&unread.bytes).into(), true))
        }
        Err(unread) => {
            outcome.add(*unread.finding);
            None
        }
    }
}

fn reduce(
    arguments: &ReduceArguments,
    input: &Input,
    text: String,
    is_raw: bool,
    options: &LoadOptions,
    outcome: &mut Outcome,
) -> Result<(), String> {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    if output
        .zip(input.path.as_ref())
        .is_some_and(|(left, right)| platform::is_same_file(left, right))
    {
        return Err("the output would replace the input, which `reduce` never changes".into());
    }
    let file_name =
        input.path.as_ref().and_then(|it| it.file_name()).unwrap_or(OsStr::new("input.mlir"));
    let runner = Runner {
        command: &arguments.command,
        file_name,
        time_limit: arguments.timeout.unwrap_or(FIRST_LIMIT),
        wants_traces: arguments.pattern.is_some(),
        runs: 0.into(),
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.jobs.unwrap_or(0)).build();
    let (threads, start) = (threads.map_err(|error| error.to_string())?, Instant::now());
    let test = CommandTest::new(arguments, runner, &text, is_raw, output)?;
    console::say(&format!("Reducing {}, while {}.\n", input.name, test.wanted));
    test.save(&text);
    let small = threads.install(|| mlirkit::reduce(text.as_str(), options, &test));
    test.bar.finish_and_clear();
    test.save(&small);
    outcome.output.extend(output.map_or(&*test.bytes(&small), |_| &[]));

    if let Some(problem) = test.problem.get() {
        return Err(problem.clone());
    }
    let confirmation = test.confirm(&small, "the result");
    outcome.messages += &format!(
        "{} {} to {}, in {} and {:.1} s.\n",
        if platform::is_interrupted() { "Interrupted after reducing" } else { "Reduced" },
        size(&text),
        size(&small),
        count(test.runner.runs.load(Ordering::Relaxed), "run"),
        start.elapsed().as_secs_f64(),
    );
    if platform::is_interrupted() { Ok(()) } else { confirmation }
}
