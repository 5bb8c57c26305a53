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
use crate::output::console::{self, count, printable};
use crate::output::{Outcome, Status, platform};
use runner::Runner;
use test::{CommandTest, Encoding, FIRST_LIMIT, Wanted, size};

pub fn run(arguments: &ReduceArguments) -> Status {
    let finder = Finder::new(&arguments.reading.settings, OutputFormat::Full);
    let input = Input::new(&arguments.file, &arguments.reading.stdin_filename, &finder);
    let mut outcome = finder.finish();
    if let Some(input) = input
        && let Some(options) =
            grammars::load(&input.settings, &arguments.grammars.files, &mut outcome)
        && let Some((text, encoding)) = read(&input, &mut outcome)
    {
        outcome.flush();
        platform::catch_interrupts();
        if let Err(problem) = reduce(arguments, &input, text, encoding, &options, &mut outcome) {
            outcome.messages += &format!("{}: error: {problem}\n", input.name);
            outcome.raise(Status::Failure);
        }
    }
    let status = outcome.finish();
    platform::resume_interrupt();
    status
}

fn read(input: &Input, outcome: &mut Outcome) -> Option<(String, Encoding)> {
    match source::try_read(input) {
        Ok(source) if source.is_plain_utf8 => Some((source.text, Encoding::Plain)),
        Ok(source) => Some((source.text, Encoding::Converted)),
        Err(unread) if unread.finding.code == Code::NotText => {
            Some((encoding_rs::mem::decode_latin1(&unread.bytes).into(), Encoding::Bytes))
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
    encoding: Encoding,
    options: &LoadOptions,
    outcome: &mut Outcome,
) -> Result<(), String> {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    let source = input.path.as_deref().unwrap_or(Path::new("/dev/stdin"));
    if output.is_some_and(|path| path.is_file() && platform::is_same_file(path, source)) {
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
    let jobs = arguments.jobs.into_iter().chain(crate::threads::chosen_limit()).min();
    let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0)).build();
    let (threads, start) = (threads.map_err(|error| error.to_string())?, Instant::now());
    let test = CommandTest::new(arguments, runner, &text, encoding, output)?;
    console::say(&format!("Reducing {}, while {}.\n", input.name, test.wanted));
    test.keep(&text);
    let small = threads.install(|| mlirkit::reduce(text.as_str(), options, &test));
    test.bar.finish_and_clear();
    test.save(&small);
    outcome.output.extend(output.map_or(&*test.bytes(&small), |_| &[]));

    if let Some(problem) = test.problem.get() {
        return Err(problem.clone());
    }
    let confirmation = match &test.wanted {
        Wanted::Failure(failure) if small.trim().is_empty() => {
            let said =
                failure.first_line.as_deref().map(|it| format!(", and says: {}", printable(it)));
            Err(format!(
                "the command fails in this way even on an empty file{}",
                said.unwrap_or_default()
            ))
        }
        _ => test.confirm(&small, "the result"),
    };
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
