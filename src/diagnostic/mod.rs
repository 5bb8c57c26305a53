//! What is wrong with a text and where, and how that is shown.

mod code;
mod error;
mod excerpt;
mod findings;
mod lines;
mod report;
mod span;
mod wording;

use std::fmt;

pub use code::Code;
pub use error::ParseError;
pub(crate) use findings::Findings;
pub use lines::Position;
pub(crate) use lines::{LineCache, LineIndex};
pub use report::Reporter;
pub use span::Span;
pub(crate) use wording::{MOST_CANDIDATES, abridged, closest, one_of, quoted};

const SUGGESTION: &str = "did you mean";
const OTHER_RELEASE: &str = "the file may be for another release of its framework; `mlirkit import` \
    makes a grammar from that release's TableGen files";

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is invalid.
    Error,
    /// The input is doubtful.
    Warning,
    /// Information for the user, which is not a fault in the input.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        })
    }
}

/// One finding in a text. A [`Reporter`] shows it with its place.
///
/// ```
/// let file = mlirkit::parse("demo.mark {size = 1, size = 2}");
/// let error = &file.diagnostics()[0];
/// assert_eq!(error.code(), mlirkit::Code::DuplicateKey);
/// assert_eq!(&file.text()[error.span().range()], "size");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    code: Code,
    severity: Severity,
    span: Span,
    message: String,
    related: Vec<(Span, String)>,
    help: Option<String>,
    fixes: Vec<(Span, String)>,
}

impl Diagnostic {
    /// A finding with the usual severity of its code.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let severity = code.severity();
        Diagnostic {
            code,
            severity,
            span,
            message: message.into(),
            related: Vec::new(),
            help: None,
            fixes: Vec::new(),
        }
    }

    /// The same finding, taken more or less seriously.
    #[must_use]
    pub fn with_severity(self, severity: Severity) -> Self {
        Diagnostic { severity, ..self }
    }

    /// Prefixes the message with the operation, type or attribute that it is about.
    pub(crate) fn within(self, subject: &str) -> Self {
        Diagnostic { message: format!("in {}: {}", quoted(subject), self.message), ..self }
    }

    pub(crate) fn with_span(self, span: Span) -> Self {
        Diagnostic { span, ..self }
    }

    pub(crate) fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push((span, message.into()));
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Suggests a name in place of the bytes at fault.
    pub(crate) fn with_suggestion(self, suggestion: Option<&str>) -> Self {
        let span = self.span;
        self.with_suggestion_at(Some(span), suggestion)
    }

    /// Suggests a name in place of the `misspelt` bytes. Without those, there is no fix.
    pub(crate) fn with_suggestion_at(self, misspelt: Option<Span>, name: Option<&str>) -> Self {
        let Some(name) = name else { return self };
        let fixes = Vec::from_iter(misspelt.map(|span| (span, name.into())));
        Diagnostic { fixes, ..self.with_help(format!("{SUGGESTION} {}?", quoted(name))) }
    }

    pub(crate) fn with_fix(mut self, span: Span, text: impl Into<String>) -> Self {
        self.fixes.push((span, text.into()));
        self
    }

    /// The same finding after an edit of the text. `moved` maps an old offset to its new one.
    pub(crate) fn moved(mut self, moved: impl Fn(usize) -> usize) -> Self {
        let others = self.related.iter_mut().chain(&mut self.fixes).map(|(span, _)| span);
        for span in others.chain([&mut self.span]) {
            *span = Span::new(moved(span.start())..moved(span.end()));
        }
        self
    }

    /// The same finding as a warning about a lenient dialect. Of its help, only a suggestion stays.
    pub(crate) fn blaming_release(self, code: Code) -> Self {
        let suggestion = self.help.filter(|help| help.starts_with(SUGGESTION));
        let help = suggestion.or_else(|| Some(OTHER_RELEASE.into()));
        Diagnostic { code, severity: Severity::Warning, help, ..self }
    }

    /// The kind of finding. Unlike the message, it is the same in every release.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Whether this is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The bytes at fault.
    pub fn span(&self) -> Span {
        self.span
    }

    /// One line that names the cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Other places involved, such as a first definition, each with a label.
    pub fn related(&self) -> impl Iterator<Item = (Span, &str)> {
        self.related.iter().map(|(span, message)| (*span, message.as_str()))
    }

    /// Advice on how to fix the fault.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// For each "did you mean" of the [`help`](Self::help), the bytes to replace and their new
    /// text. There is none if the misspelt name is not in the operation's own text.
    ///
    /// ```
    /// let file = mlirkit::parse("func.func privat @f()");
    /// let (span, text) = file.diagnostics()[0].fixes().next().unwrap();
    /// assert_eq!((&file.text()[span.range()], text), ("privat", "private"));
    /// ```
    pub fn fixes(&self) -> impl Iterator<Item = (Span, &str)> {
        self.fixes.iter().map(|(span, text)| (*span, text.as_str()))
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.severity(), self.message)
    }
}
