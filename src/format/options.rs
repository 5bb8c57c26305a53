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
}

impl FormatOptions {
    /// Indents by two, and wraps nothing.
    pub fn new() -> Self {
        FormatOptions { indent: 2, width: None }
    }

    /// How far a region is indented, up to [`MAX_INDENT`].
    pub fn indent(self, columns: usize) -> Self {
        FormatOptions { indent: columns.min(MAX_INDENT), ..self }
    }

    /// Wraps operations that reach past this column. `None` wraps nothing.
    pub fn width(self, columns: impl Into<Option<usize>>) -> Self {
        FormatOptions { width: columns.into(), ..self }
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
