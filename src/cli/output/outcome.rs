//! A command's output, messages and exit status. Each file gets its own, so that parallel work
//! prints in order.

use std::fmt::Display;
use std::io::{self, Write};

use mlirkit::{Code, Diagnostic, Reporter, Severity};

use super::console::{self, count};
use super::{Finding, github, sarif};
use crate::arguments::OutputFormat;

/// The exit status. A run ends with the highest status of any of its files.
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
    format: OutputFormat,
    /// Findings that are held until the run ends, for an output format such as JSON.
    findings: Vec<Finding>,
}

impl Outcome {
    pub fn new(format: OutputFormat) -> Outcome {
        Outcome { format, ..Outcome::default() }
    }

    pub fn with_output(text: String) -> Outcome {
        Outcome { output: text.into_bytes(), ..Outcome::default() }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Reports that the file `name` could not be read, written or imported.
    pub fn fail(&mut self, name: &str, what: &str, cause: impl Display) {
        self.add(Finding::new(name, Code::FileAccess, format!("{what}: {cause}")));
    }

    /// Counts and shows a finding that has no source excerpt.
    pub fn add(&mut self, finding: Finding) {
        self.tally(finding.severity);
        if finding.code == Code::FileAccess {
            self.raise(Status::Failure);
        }
        self.show(finding);
    }

    /// Shows a finding that the closing line does not count among the errors.
    pub fn show(&mut self, finding: Finding) {
        if self.format.is_for_programs() {
            self.findings.push(finding);
        } else {
            self.messages += &format!("{finding}\n");
        }
    }

    pub fn report(&mut self, name: &str, text: &str, diagnostics: &[Diagnostic]) {
        if diagnostics.is_empty() {
            return;
        }
        let reporter = Reporter::new(name, text).color(console::wants_color());
        for diagnostic in diagnostics {
            let severity = match diagnostic.severity() {
                Severity::Warning if self.is_strict => Severity::Error,
                severity => severity,
            };
            let diagnostic = &diagnostic.clone().with_severity(severity);
            self.tally(severity);
            match self.format {
                OutputFormat::Full => self.messages += &reporter.full(diagnostic),
                _ => self.show(Finding::of(name, diagnostic, &reporter)),
            }
            if diagnostic.code() == Code::Internal {
                self.raise(Status::Failure);
            }
        }
    }

    pub fn report_syntax(&mut self, name: &str, file: &mlirkit::SourceFile) {
        self.report(name, file.text(), file.diagnostics());
        self.note_omitted(name, file.omitted_diagnostics());
    }

    pub fn report_analysis(&mut self, name: &str, analysis: &mlirkit::Analysis) {
        self.report(name, analysis.text(), analysis.diagnostics());
        self.note_omitted(name, analysis.omitted_diagnostics());
    }

    pub fn report_loaded(&mut self, name: &str, loaded: &mlirkit::Loaded) {
        self.report(name, loaded.text(), loaded.diagnostics());
        self.note_omitted(name, loaded.omitted_diagnostics());
    }

    fn tally(&mut self, severity: Severity) {
        self.warnings += usize::from(severity == Severity::Warning);
        if severity == Severity::Error {
            self.errors += 1;
            self.raise(Status::Findings);
        }
    }

    /// Notes the diagnostics that are past the limit. Warnings are dropped before errors, so the
    /// dropped ones are counted as errors only if no warning was shown.
    pub fn note_omitted(&mut self, name: &str, omitted: usize) {
        let (noun, total) = if self.warnings > 0 {
            ("more warning", &mut self.warnings)
        } else {
            ("more error", &mut self.errors)
        };
        *total += omitted;
        if omitted > 0 {
            let message = format!("{} not shown", count(omitted, noun));
            let finding = Finding::new(name, Code::LimitExceeded, message);
            self.show(Finding { severity: Severity::Note, ..finding });
        }
    }

    /// Prints this outcome and then `later`, and takes over the status, counts and findings of
    /// `later`.
    pub fn absorb(&mut self, mut later: Outcome) {
        self.flush();
        later.flush();
        self.raise(later.status);
        self.errors += later.errors;
        self.warnings += later.warnings;
        self.findings.append(&mut later.findings);
    }

    /// Prints whatever is still buffered, and returns the exit status.
    pub fn finish(mut self) -> Status {
        let document = match self.format {
            OutputFormat::Full | OutputFormat::Concise => String::new(),
            OutputFormat::Json => super::json(&self.findings),
            OutputFormat::Sarif => super::json(&sarif::log(&self.findings)),
            OutputFormat::Github => self.findings.iter().map(github::annotation).collect(),
        };
        self.output.extend(document.bytes());
        self.flush();
        self.status
    }

    /// Prints the buffered output and messages, and returns whether the output still has a reader. A
    /// closed pipe, as after `head`, is no failure.
    pub fn flush(&mut self) -> bool {
        let (output, mut stdout) = (std::mem::take(&mut self.output), io::stdout().lock());
        let written = stdout.write_all(&output).and_then(|()| stdout.flush());
        if let Some(error) =
            written.as_ref().err().filter(|it| it.kind() != io::ErrorKind::BrokenPipe)
        {
            self.messages += &format!("<stdout>: error: cannot write: {error}\n");
            self.raise(Status::Failure);
        }
        console::say(&std::mem::take(&mut self.messages));
        written.is_ok()
    }
}
