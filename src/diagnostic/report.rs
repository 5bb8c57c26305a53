use ariadne::{Color, Config, Label, Report, ReportKind, Source};

use super::excerpt::Excerpt;
use super::{Diagnostic, LineIndex, Position, Severity};

/// Shows the diagnostics of one text.
///
/// ```
/// let file = mlirkit::parse("%v = demo.make : tensor<4x>");
/// let reporter = mlirkit::Reporter::new("demo.mlir", file.text());
/// assert_eq!(
///     reporter.concise(&file.diagnostics()[0]),
///     "demo.mlir:1:27: error: expected a type, found `>`\n",
/// );
/// ```
#[derive(Debug)]
pub struct Reporter<'a> {
    name: &'a str,
    lines: LineIndex<'a>,
    color: bool,
}

impl<'a> Reporter<'a> {
    /// A reporter for `text`, which reports call `name`.
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Reporter { name, lines: LineIndex::new(text), color: false }
    }

    /// Whether [`full`](Self::full) uses terminal colours. It does not by default.
    #[must_use]
    pub fn color(self, color: bool) -> Self {
        Reporter { color, ..self }
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: usize) -> Position {
        self.lines.position(offset)
    }

    /// One line, `path:line:column: error: message`, as mlir-opt writes it.
    pub fn concise(&self, diagnostic: &Diagnostic) -> String {
        let position = self.position(diagnostic.span().start());
        let help = diagnostic.help().map(|help| format!("; {help}")).unwrap_or_default();
        format!("{}:{position}: {diagnostic}{help}\n", self.name)
    }

    /// A report that draws the lines involved.
    pub fn full(&self, diagnostic: &Diagnostic) -> String {
        self.draw(diagnostic).unwrap_or_else(|| self.concise(diagnostic))
    }

    /// `None` if the diagnostic's span lies outside this text.
    fn draw(&self, diagnostic: &Diagnostic) -> Option<String> {
        let (name, text) = (self.name, self.lines.text());
        let related = diagnostic.related().map(|(span, _)| span);
        let excerpt = Excerpt::new(&self.lines, diagnostic.span(), related);
        let place = excerpt.locate(text, diagnostic.span())?;
        let (kind, color) = match diagnostic.severity() {
            Severity::Error => (ReportKind::Error, Color::Red),
            Severity::Warning => (ReportKind::Warning, Color::Yellow),
            Severity::Note => (ReportKind::Advice, Color::Cyan),
        };

        let mut report = Report::build(kind, (name, place.clone()))
            .with_config(Config::new().with_color(self.color))
            .with_code(diagnostic.code())
            .with_message(diagnostic.message());
        let mut labels = vec![(place.clone(), "here", color)];
        for (span, message) in diagnostic.related() {
            match excerpt.locate(text, span) {
                Some(shown) => labels.push((shown, message, Color::Blue)),
                None => {
                    report.add_note(format!("{name}:{}: {message}", self.position(span.start())))
                }
            }
        }
        labels.sort_by_key(|(shown, ..)| shown.start);
        for (shown, message, color) in labels {
            report.add_label(Label::new((name, shown)).with_message(message).with_color(color));
        }
        if let Some(help) = diagnostic.help() {
            report.set_help(help);
        }

        let mut drawn = Vec::new();
        report.finish().write((name, Source::from(excerpt.text.as_str())), &mut drawn).ok()?;

        // ariadne numbers lines and columns within the excerpt, so they are corrected to those of
        // the file.
        let actual = self.position(diagnostic.span().start());
        let shown = Position {
            line: actual.line - excerpt.first_line,
            column: excerpt.column(place.start),
        };
        let drawn = String::from_utf8(drawn).ok()?;
        let drawn = drawn.replacen(&format!("{name}:{shown} "), &format!("{name}:{actual} "), 1);
        Some(renumber(&drawn, excerpt.first_line))
    }
}

/// Adds `offset` to the line numbers in the margin of a report, which widens to fit them.
fn renumber(drawn: &str, offset: usize) -> String {
    let mut lines = drawn.lines();
    let heading = lines.next().unwrap_or_default();
    let margins: Vec<(&str, Option<usize>, &str)> = lines.map(split_margin).collect();
    let last = margins.iter().filter_map(|(_, number, _)| *number).max().unwrap_or(1);
    let digits = |number: usize| number.to_string().len();
    let (width, growth) = (digits(last + offset), digits(last + offset) - digits(last));
    let body = margins.into_iter().map(|(before, number, after)| match number {
        Some(number) => format!("{before}{:width$}{after}", number + offset),
        None => format!(
            "{before}{}{after}",
            if after.starts_with('─') { "─" } else { " " }.repeat(growth)
        ),
    });
    std::iter::once(heading.to_owned())
        .chain(body)
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

/// Splits a line of a report into the text before its line number, that number if it has one, and
/// the rest.
fn split_margin(line: &str) -> (&str, Option<usize>, &str) {
    let mut rest = line.strip_prefix(' ').unwrap_or(line);
    if rest.starts_with('\x1b') {
        rest = rest.split_once('m').map_or(rest, |(_colour, rest)| rest);
    }
    let before = &line[..line.len() - rest.len()];
    let after = rest.trim_start().trim_start_matches(|character: char| character.is_ascii_digit());
    match rest[..rest.len() - after.len()].trim_start().parse() {
        Ok(number) => (before, Some(number), after),
        Err(_) => (before, None, rest),
    }
}
