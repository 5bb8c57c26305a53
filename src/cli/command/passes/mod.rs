//! Lists the dumps of a log, shows one, or shows what one changed. The log is never held whole.

mod listing;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;

use mlirkit::diff::DiffOptions;
use mlirkit::log::{self, Dump, Entry, History, Reader};

use super::diff::options;
use crate::arguments::{OutputFormat, PassesArguments, TextOrJson};
use crate::input::{Finder, Input};
use crate::output::console::count;
use crate::output::diff::{Comparison, unified};
use crate::output::{self, Outcome, Status};

/// About how many bytes of dumps are read in parallel.
const BATCH_BYTES: usize = 1 << 22;

struct Job<'a> {
    arguments: &'a PassesArguments,
    input: Input,
    options: DiffOptions,
}

pub fn run(arguments: &PassesArguments) -> Status {
    let reading = &arguments.comparing.reading;
    let finder = Finder::new(&reading.settings, OutputFormat::Full);
    let input = Input::new(&arguments.log, &reading.stdin_filename, &finder);
    let mut outcome = finder.finish();
    if let Some(input) = input
        && let Some(options) = options(&input.settings, &arguments.comparing, &mut outcome)
    {
        let job = Job { arguments, input, options };
        let done = match (arguments.show, arguments.diff) {
            (Some(number), _) => job.show(number, &mut outcome),
            (_, Some(number)) => job.diff(number, &mut outcome),
            _ => listing::list(&job, &mut outcome),
        };
        done.unwrap_or_else(|error| outcome.fail(&job.input.name, "cannot read", error));
    }
    outcome.finish()
}

impl Job<'_> {
    fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match &self.input.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin().lock()),
        })
    }

    /// The log in a file that can be read twice.
    fn open_seekable(&self) -> io::Result<File> {
        if let Some(path) = self.input.path.as_ref().filter(|path| path.is_file()) {
            return File::open(path);
        }
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut self.open()?, &mut copy)?;
        copy.rewind()?;
        Ok(copy)
    }

    /// Gives `visit` the dumps in batches, each with its entry. Returns how many there were.
    fn follow(
        &self,
        dumps: impl Iterator<Item = io::Result<Dump>>,
        mut visit: impl FnMut(Vec<(Dump, Entry)>) -> ControlFlow<()>,
    ) -> io::Result<usize> {
        let history = History::new(self.options.clone());
        let mut history = self.arguments.symbol.iter().fold(history, History::symbol);
        let (mut dumps, mut total) = (dumps.fuse(), 0);
        loop {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && let Some(dump) = dumps.next()
            {
                bytes += batch.push_mut(dump?).text().len();
            }
            let entries = history.record(&batch);
            total += batch.len();
            if batch.is_empty() || visit(batch.into_iter().zip(entries).collect()).is_break() {
                return Ok(total);
            }
        }
    }

    /// Says that the log lacks what is asked for.
    fn refuse(&self, total: usize, problem: &str, outcome: &mut Outcome) {
        let problem = match total {
            0 => "it has no dump; a compiler prints them for --mlir-print-ir-after-all, to standard error".into(),
            _ => format!("it has {}, {problem}", count(total, "dump")),
        };
        outcome.messages += &format!("{}: error: {problem}\n", self.input.name);
        outcome.raise(Status::Failure);
    }

    fn show(&self, number: usize, outcome: &mut Outcome) -> io::Result<()> {
        let mut total = 0;
        for dump in Reader::new(self.open()?) {
            let dump = dump?;
            if dump.number() == number {
                outcome.output = dump.text().into();
                return Ok(());
            }
            total += 1;
        }
        self.refuse(total, &format!("so there is no dump {number}"), outcome);
        Ok(())
    }

    /// The first reading finds which earlier dumps to compare with, and the second fetches them.
    fn diff(&self, number: usize, outcome: &mut Outcome) -> io::Result<()> {
        let (mut file, mut last) = (self.open_seekable()?, None);
        let total = self.follow(Reader::new(&file).take(number), |mut batch| {
            last = batch.pop();
            ControlFlow::Continue(())
        })?;
        let Some((own, entry)) = last.filter(|_| total == number) else {
            self.refuse(total, &format!("so there is no dump {number}"), outcome);
            return Ok(());
        };
        let (numbers, mut diffs) = (entry.earlier_dumps(), Vec::new());
        file.rewind()?;
        for dump in Reader::new(&file).take(numbers.last().copied().unwrap_or(0)) {
            let dump = dump?;
            if numbers.binary_search(&dump.number()).is_ok() {
                diffs.push((title(&dump), entry.diff(&dump, &own, &self.options)));
            }
        }
        let (comparing, new) = (&self.arguments.comparing, title(&own));
        let text = match comparing.output_format {
            TextOrJson::Json => output::json(&Vec::from_iter(
                diffs.iter().map(|(old, it)| Comparison::new(it, [old, &new])),
            )),
            TextOrJson::Text => {
                diffs.iter().map(|(old, it)| unified(it, [old, &new], comparing.color)).collect()
            }
        };
        outcome.output = text.into_bytes();
        let remark = match entry.status() {
            log::Status::Changed => {
                outcome.raise(Status::Findings);
                return Ok(());
            }
            log::Status::First => {
                "is the first of its operation, so there is nothing to compare it with"
            }
            log::Status::CutOff => "is cut off, so it cannot be compared",
            log::Status::Unrelated => {
                outcome.raise(Status::Failure);
                "is not of that symbol"
            }
            _ => "has no change",
        };
        outcome.messages += &format!("Dump {number} {remark}.\n");
        Ok(())
    }
}

fn moment(dump: &Dump) -> &'static str {
    match dump.header() {
        header if header.has_failed() => "failed",
        header if header.is_before() => "before",
        _ => "after",
    }
}

fn title(dump: &Dump) -> String {
    format!("dump {}: {} {}", dump.number(), moment(dump), dump.header().pass())
}
