use std::ops::{Range, RangeInclusive};

use crate::limits::MAX_INDENT;

/// How [`format`](fn@crate::format) lays a file out.
///
/// ```
/// let options = mlirkit::FormatOptions::new().width(30);
/// let file = mlirkit::parse("func.func private @mix(%left: f32, %right: f32)");
/// assert_eq!(
///     mlirkit::format(&file, &options).text(),
///     "func.func private @mix(\n    %left: f32,\n    %right: f32\n)\n",
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct FormatOptions {
    pub(super) indent: usize,
    pub(super) width: Option<usize>,
    /// Counted from zero. With none, the whole file is formatted.
    pub(super) lines: Vec<Range<usize>>,
}

impl FormatOptions {
    /// Indents by two, and wraps nothing.
    pub fn new() -> Self {
        FormatOptions { indent: 2, width: None, lines: Vec::new() }
    }

    /// How far a region is indented, up to [`MAX_INDENT`].
    pub fn indent(self, columns: usize) -> Self {
        FormatOptions { indent: columns.min(MAX_INDENT), ..self }
    }

    /// Wraps operations that reach past this column. `None` wraps nothing.
    pub fn width(self, columns: impl Into<Option<usize>>) -> Self {
        FormatOptions { width: columns.into(), ..self }
    }

    /// Formats only the operations that touch these lines, which count from one. The operations in
    /// a region count by themselves. Each call adds to the lines of the earlier ones.
    ///
    /// ```
    /// let file = mlirkit::parse("my.first  %a,%b\nmy.second  %a,%b\n");
    /// let formatted = mlirkit::format(&file, &mlirkit::FormatOptions::new().lines(2..=2));
    /// assert_eq!(formatted.text(), "my.first  %a,%b\nmy.second %a, %b\n");
    /// ```
    pub fn lines(mut self, lines: RangeInclusive<usize>) -> Self {
        self.lines.push(lines.start().saturating_sub(1)..*lines.end());
        self
    }

    pub(crate) fn as_flags(&self) -> String {
        let width = self.width.map(|width| format!(" --width {width}")).unwrap_or_default();
        format!("--indent {}{width}", self.indent)
    }
}

impl Default for FormatOptions {
    fn default() -> Self {
        Self::new()
    }
}
