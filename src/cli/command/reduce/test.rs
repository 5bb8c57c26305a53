//! The test that the library asks about each candidate: a run of the command, with progress shown.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar};
use mlirkit::FailureTest;
use regex::Regex;

use super::failure::{Ending, Failure};
use super::runner::{Run, Runner};
use crate::arguments::ReduceArguments;
use crate::output::console::{self, count};
use crate::output::{file, platform};

/// The time limit of the first run, unless one is given.
pub const FIRST_LIMIT: Duration = Duration::from_secs(60);
/// Later runs get this many times what the first took, but at least `LEAST_LIMIT`.
const LIMIT_FACTOR: u32 = 10;
const LEAST_LIMIT: Duration = Duration::from_secs(2);
/// How often the input and the result are run again, to notice a flaky command.
const CONFIRMATIONS: usize = 2;
/// How often progress gets a line, where there is no terminal to redraw.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

pub fn size(text: &str) -> String {
    format!("{} ({})", count(text.lines().count(), "line"), HumanBytes(text.len() as u64))
}

/// How the text stands to the bytes of the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Plain,
    /// The input has a byte order mark, which the command does not get.
    Converted,
    /// Each character is one byte. Bytes that are no text may be just what the command trips over.
    Bytes,
}

/// What a run must show for its text to be kept.
pub enum Wanted<'a> {
    Failure(Failure),
    /// An error quotes the source, and so may match. Thus a command that succeeded must do so again.
    Match {
        pattern: &'a Regex,
        must_succeed: bool,
    },
}

impl std::fmt::Display for Wanted<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Wanted::Failure(failure) => write!(formatter, "the command fails with {failure}"),
            Wanted::Match { pattern, .. } => {
                write!(formatter, "the command's output matches `{pattern}`")
            }
        }
    }
}

pub struct CommandTest<'a> {
    pub runner: Runner<'a>,
    pub wanted: Wanted<'a>,
    encoding: Encoding,
    output: Option<&'a Path>,
    /// What ended the reduction early, such as a full disk.
    pub problem: OnceLock<String>,
    pub bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl<'a> CommandTest<'a> {
    /// Runs the command on the input, to learn how it fails and how long it takes.
    pub fn new(
        arguments: &'a ReduceArguments,
        runner: Runner<'a>,
        text: &str,
        encoding: Encoding,
        output: Option<&'a Path>,
    ) -> Result<Self, String> {
        let start = Instant::now();
        let first =
            runner.run(&bytes(text, encoding)).map_err(|error| cannot_run(&runner, &error))?;
        let time_limit =
            arguments.timeout.unwrap_or((LIMIT_FACTOR * start.elapsed()).max(LEAST_LIMIT));
        let failure = Failure::new(first.ending, &first.output);
        let wanted = match (&arguments.pattern, first.ending) {
            (Some(pattern), _) if pattern.is_match(&first.output) => {
                Wanted::Match { pattern, must_succeed: first.ending == Ending::Status(0) }
            }
            (Some(pattern), _) => {
                return Err(format!(
                    "the command's output for this file does not match `{pattern}`; it ended with {failure}"
                ));
            }
            (None, Ending::Status(0)) if encoding == Encoding::Converted => {
                return Err("the command does not fail on this file as plain UTF-8, so the cause may be its encoding".into());
            }
            (None, Ending::Status(0)) => {
                return Err("the command does not fail on this file; to keep a text that it prints, give --match".into());
            }
            (None, Ending::Timeout) if arguments.timeout.is_none() => {
                let limit = FIRST_LIMIT.as_secs();
                return Err(format!(
                    "the command did not end in {limit} s; give a longer --timeout, or a short one to reduce a hang"
                ));
            }
            (None, _) => Wanted::Failure(failure),
        };
        let (runner, bar) = (Runner { time_limit, ..runner }, ProgressBar::new_spinner());
        let (problem, last_line) = (OnceLock::new(), Mutex::new(Instant::now()));
        let test = CommandTest { runner, wanted, encoding, output, problem, bar, last_line };
        test.confirm(text, "this file")?;
        Ok(test)
    }

    pub fn bytes<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        bytes(text, self.encoding)
    }

    fn is_wanted(&self, run: &Run) -> bool {
        match &self.wanted {
            Wanted::Failure(failure) => Failure::new(run.ending, &run.output).is_like(failure),
            Wanted::Match { pattern, must_succeed } => {
                (run.ending == Ending::Status(0) || !must_succeed) && pattern.is_match(&run.output)
            }
        }
    }

    pub fn confirm(&self, text: &str, name: &str) -> Result<(), String> {
        for _ in 0..CONFIRMATIONS {
            let run =
                self.runner.run(&self.bytes(text)).map_err(|it| cannot_run(&self.runner, &it))?;
            if !self.is_wanted(&run) {
                let (wanted, other) = (&self.wanted, Failure::new(run.ending, &run.output));
                return Err(format!(
                    "the command is flaky: on {name}, in one run {wanted}, and another ended otherwise, with {other}"
                ));
            }
        }
        Ok(())
    }

    /// Saves a text that may yet shrink, unless the output is a stream, which would get them all.
    pub fn keep(&self, text: &str) {
        if self.output.is_some_and(|path| path.is_file() || !path.exists()) {
            self.save(text);
        }
    }

    pub fn save(&self, text: &str) {
        if let Some(path) = self.output
            && let Err(error) = file::write(path, self.bytes(text))
        {
            self.problem.get_or_init(|| format!("cannot write {}: {error}", path.display()));
        }
    }
}

fn bytes(text: &str, encoding: Encoding) -> Cow<'_, [u8]> {
    if encoding == Encoding::Bytes {
        encoding_rs::mem::encode_latin1_lossy(text)
    } else {
        text.as_bytes().into()
    }
}

fn cannot_run(runner: &Runner, error: &io::Error) -> String {
    let program = runner.command.first().map(|it| it.to_string_lossy()).unwrap_or_default();
    match platform::is_interrupted() {
        true => "interrupted before anything was reduced".into(),
        false => format!("cannot run `{program}`: {error}"),
    }
}

impl FailureTest for CommandTest<'_> {
    fn fails(&self, text: &str) -> bool {
        self.bar.tick();
        match self.runner.run(&self.bytes(text)) {
            Ok(run) => self.is_wanted(&run),
            Err(_) if platform::is_interrupted() => false,
            Err(error) => {
                self.problem.get_or_init(|| cannot_run(&self.runner, &error));
                false
            }
        }
    }

    fn improved(&self, text: &str) {
        self.keep(text);
        let message = format!(
            "{} after {}",
            size(text),
            count(self.runner.runs.load(Ordering::Relaxed), "run")
        );
        if let Ok(mut last) = self.last_line.lock()
            && self.bar.is_hidden()
            && last.elapsed() > LINE_INTERVAL
        {
            console::say(&format!("{message}\n"));
            *last = Instant::now();
        }
        self.bar.set_message(message);
    }

    fn should_stop(&self) -> bool {
        platform::is_interrupted() || self.problem.get().is_some()
    }
}
