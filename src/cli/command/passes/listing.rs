//! One line, and on request one file, for each dump.

use std::io;
use std::ops::ControlFlow;

use mlirkit::log::{self, Dump, Entry, Reader};
use serde::Serialize;

use super::{Job, moment};
use crate::arguments::TextOrJson;
use crate::output::console::{count, printable};
use crate::output::{Outcome, Status, file};

/// How much of a pass or a symbol goes into the name of a file.
const LONGEST_NAME: usize = 80;

#[derive(Serialize)]
struct Row<'a> {
    number: usize,
    line: usize,
    moment: &'static str,
    pass: &'a str,
    operation: &'a str,
    symbol: Option<&'a str>,
    operations: usize,
    status: &'static str,
    changed_by: Vec<&'a str>,
}

pub fn list(job: &Job, outcome: &mut Outcome) -> io::Result<()> {
    let (arguments, log) = (job.arguments, job.open()?);
    if arguments.output.as_ref().is_some_and(|folder| !file::make_folder(folder, outcome)) {
        return Ok(());
    }
    let is_json = arguments.comparing.output_format == TextOrJson::Json;
    let (mut related, mut listed) = (0, 0);
    let total = job.follow(Reader::new(log), |batch| {
        for (dump, entry) in batch.iter().filter(|it| it.1.status() != log::Status::Unrelated) {
            related += 1;
            if arguments.changed && entry.status() != log::Status::Changed {
                continue;
            }
            let row = Row::new(dump, entry);
            if let Some(folder) = &arguments.output
                && !file::save_copy(&folder.join(row.file_name()), dump.text(), outcome)
            {
                return ControlFlow::Break(());
            }
            let line = match is_json {
                true => {
                    format!("{}\n  {}", if listed == 0 { '[' } else { ',' }, serde_json::json!(row))
                }
                false => row.line(),
            };
            outcome.output.extend(line.bytes());
            listed += 1;
        }
        let is_wanted = outcome.flush() || arguments.output.is_some();
        if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    if related == 0 {
        job.refuse(total, "and none has that symbol", outcome);
    } else if is_json && outcome.status != Status::Failure {
        outcome.output.extend(if listed == 0 { "[]\n" } else { "\n]\n" }.bytes());
    }
    Ok(())
}

impl<'a> Row<'a> {
    fn new(dump: &'a Dump, entry: &'a Entry) -> Self {
        Row {
            number: dump.number(),
            line: dump.line(),
            moment: moment(dump),
            pass: dump.header().pass(),
            operation: entry.operation(),
            symbol: entry.symbol(),
            operations: entry.operation_count(),
            status: match entry.status() {
                log::Status::First => "first",
                log::Status::Changed => "changed",
                log::Status::CutOff => "cut off",
                _ => "same",
            },
            changed_by: entry.changed_by(),
        }
    }

    fn line(&self) -> String {
        let Row { number, moment, pass, status, .. } = self;
        let subject = self.symbol.map_or(self.operation.into(), |name| format!("@{name}"));
        let (size, by) = (count(self.operations, "op"), self.changed_by.join(", "));
        let by = if by.is_empty() { by } else { format!(" by {by}") };
        let line =
            format!("{number:<4} {moment:<6} {pass:<32} {subject:<16} {size:>9}  {status}{by}");
        format!("{}\n", printable(&line))
    }

    fn file_name(&self) -> String {
        let safe = |name: &str| {
            let characters = name
                .chars()
                .map(|it| if it.is_ascii_alphanumeric() || it == '-' { it } else { '_' });
            String::from_iter(characters.take(LONGEST_NAME))
        };
        let (pass, subject) = (safe(self.pass), safe(self.symbol.unwrap_or(self.operation)));
        format!("{:04}-{}-{pass}-{subject}.mlir", self.number, self.moment)
    }
}
