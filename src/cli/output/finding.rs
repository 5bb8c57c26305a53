//! A diagnostic with its file and lines, in the shape that `--output-format json` gives it.

use std::fmt::{self, Display};

use mlirkit::{Code, Diagnostic, Position, Reporter, Severity, Span};
use serde::{Serialize, Serializer};

#[derive(Clone, Serialize)]
pub struct Finding {
    pub path: String,
    /// `None` if the finding is about the whole file.
    pub range: Option<Range>,
    #[serde(serialize_with = "as_text")]
    pub severity: Severity,
    #[serde(serialize_with = "as_text")]
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
    pub related: Vec<Related>,
}

#[derive(Clone, Serialize)]
pub struct Related {
    pub range: Range,
    pub message: String,
}

#[derive(Clone, Copy, Serialize)]
pub struct Range {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    /// Just past the last character.
    pub end_column: usize,
}

impl Range {
    fn between(start: Position, end: Position) -> Range {
        Range { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }

    fn of(span: Span, reporter: &Reporter) -> Range {
        Range::between(reporter.position(span.start()), reporter.position(span.end()))
    }
}

impl Finding {
    /// An error about a whole file.
    pub fn new(path: &str, code: Code, message: impl Into<String>) -> Finding {
        Finding {
            path: path.into(),
            range: None,
            severity: Severity::Error,
            code,
            message: message.into(),
            help: None,
            related: Vec::new(),
        }
    }

    pub fn at(self, position: Position) -> Finding {
        Finding { range: Some(Range::between(position, position)), ..self }
    }

    pub fn of(path: &str, diagnostic: &Diagnostic, reporter: &Reporter) -> Finding {
        let related = diagnostic.related().map(|(span, message)| Related {
            range: Range::of(span, reporter),
            message: message.into(),
        });
        Finding {
            range: Some(Range::of(diagnostic.span(), reporter)),
            severity: diagnostic.severity(),
            help: diagnostic.help().map(Into::into),
            related: related.collect(),
            ..Finding::new(path, diagnostic.code(), diagnostic.message())
        }
    }

    pub fn message_with_help(&self) -> String {
        self.help.iter().fold(self.message.clone(), |message, help| format!("{message}; {help}"))
    }
}

/// `path:line:column: error: message`
impl Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.path)?;
        if let Some(Range { line, column, .. }) = self.range {
            write!(formatter, ":{line}:{column}")?;
        }
        write!(formatter, ": {}: {}", self.severity, self.message_with_help())
    }
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
