//! What a command has to say. It is collected for each file, so that parallel work prints in order.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use mlirkit::{Diagnostic, Reporter, Severity};

use crate::arguments::OutputFormat;

/// The exit status. That of a run is the worst of its files'.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Clean = 0,
    Findings = 1,
    Failure = 2,
}

#[derive(Default)]
pub struct Outcome {
    pub status: Status,
    /// For standard output.
    pub output: Vec<u8>,
    /// For standard error.
    pub messages: String,
    pub errors: usize,
    pub warnings: usize,
    /// Whether warnings count as errors.
    pub is_strict: bool,
}

impl Outcome {
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// The tool could not do its job on `name`.
    pub fn fail(&mut self, name: &str, what: &str, cause: impl Display) {
        self.messages += &format!("{name}: error: {what}: {cause}\n");
        self.errors += 1;
        self.raise(Status::Failure);
    }

    /// The input is invalid in a way that leaves no text to show.
    pub fn refuse(&mut self, place: &str, message: &str) {
        self.messages += &format!("{place}: error: {message}\n");
        self.errors += 1;
        self.raise(Status::Findings);
    }

    pub fn report(
        &mut self,
        name: &str,
        text: &str,
        diagnostics: &[Diagnostic],
        format: OutputFormat,
    ) {
        if diagnostics.is_empty() {
            return;
        }
        let reporter = Reporter::new(name, text).color(wants_color(&io::stderr()));
        for diagnostic in diagnostics {
            let is_raised = self.is_strict && diagnostic.severity() == Severity::Warning;
            let diagnostic = &diagnostic.clone().with_severity(if is_raised {
                Severity::Error
            } else {
                diagnostic.severity()
            });
            self.warnings += usize::from(diagnostic.severity() == Severity::Warning);
            self.messages += &match format {
                OutputFormat::Full => reporter.full(diagnostic),
                OutputFormat::Concise => reporter.concise(diagnostic),
            };
            if diagnostic.severity() == Severity::Error {
                self.errors += 1;
                self.raise(if diagnostic.code() == mlirkit::Code::Internal {
                    Status::Failure
                } else {
                    Status::Findings
                });
            }
        }
    }

    pub fn report_syntax(&mut self, name: &str, file: &mlirkit::SourceFile, format: OutputFormat) {
        self.report(name, file.text(), file.diagnostics(), format);
        self.note_omitted(name, file.omitted_diagnostics());
    }

    pub fn report_loaded(&mut self, name: &str, loaded: &mlirkit::Loaded, format: OutputFormat) {
        self.report(name, loaded.text(), loaded.diagnostics(), format);
        self.note_omitted(name, loaded.omitted_diagnostics());
    }

    /// Warnings are left out before errors are, so these are errors only if no warning is shown.
    fn note_omitted(&mut self, name: &str, omitted: usize) {
        let (noun, total) = if self.warnings > 0 {
            ("more warning", &mut self.warnings)
        } else {
            ("more error", &mut self.errors)
        };
        *total += omitted;
        if omitted > 0 {
            self.messages += &format!("{name}: note: {} not shown\n", count(omitted, noun));
        }
    }

    /// Writes both streams. A reader that has gone away, as `head` does, is no failure.
    pub fn print(mut self) -> Status {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(&self.output).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.fail("<stdout>", "cannot write", error)
            }
            _ => {}
        }
        say(&self.messages);
        self.status
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn say(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub fn wants_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
