//! A text that is being edited, and its findings.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::incremental::{Change, ChunkState, Input};
use crate::analysis::{ChunkAnalysis, LoadOptions};
use crate::diagnostic::{Diagnostic, Findings};
use crate::lexer::chunk::Part;

/// A text that changes, and the answers to an editor's questions about it.
///
/// Its diagnostics are those of a new [`Analysis`](crate::Analysis). After an edit of a function or
/// another isolated operation, that operation is analysed again, along with those that had findings
/// and, if its signature has changed, those that use it. A clone is cheap, and later edits do not
/// affect it.
///
/// Offsets and ranges count bytes. One that is outside the text gets an empty answer.
///
/// ```
/// use mlirkit::{LoadOptions, editor::Document};
///
/// let text = "func.func @f(%size: i8) -> i8 {\n  return %size : i8\n}\n";
/// let mut document = Document::new(text, &LoadOptions::new());
/// assert_eq!(document.diagnostics().count(), 0);
///
/// document.set_text(text.replace("return %size", "return %sise"));
/// let error = document.diagnostics().next().unwrap();
/// assert_eq!(error.help(), Some("did you mean `%size`?"));
/// ```
#[derive(Clone)]
pub struct Document {
    options: LoadOptions,
    input: Input,
    chunks: Vec<ChunkState>,
    findings: Arc<Findings>,
}

impl Document {
    /// Reads a text as [`Analysis::new`](crate::Analysis::new) does.
    pub fn new(text: impl Into<String>, options: &LoadOptions) -> Self {
        Document::open(text.into(), options, false)
    }

    /// Reads a text as [`Analysis::syntax_only`](crate::Analysis::syntax_only) does.
    pub fn syntax_only(text: impl Into<String>, options: &LoadOptions) -> Self {
        Document::open(text.into(), options, true)
    }

    fn open(text: String, options: &LoadOptions, is_syntax_only: bool) -> Self {
        let dialects = options.dialects.clone();
        let input = Input { source: Arc::default(), dialects, is_syntax_only };
        let (options, (chunks, findings)) = (options.clone(), Default::default());
        let mut document = Document { options, input, chunks, findings };
        document.set_text(text);
        document
    }

    /// Replaces the text, and brings the diagnostics up to date.
    pub fn set_text(&mut self, text: impl Into<String>) {
        let source = self.options.source(text.into());
        let change = Change::between(self.text(), &source.text);
        self.input.source = source;

        let (mut parts, mut findings) = self.options.split(self.text());
        // An empty text has no part, but is where the first completion is asked for.
        parts.extend(self.text().is_empty().then_some(Part::chunk(0..0)));
        let mut old = std::mem::take(&mut self.chunks).into_iter().peekable();
        for part in parts.iter().filter(|part| part.is_mlir()) {
            let moved = |chunk: &ChunkState| change.moved_range(&chunk.range);
            while old.next_if(|it| moved(it).start < part.range.start).is_some() {}
            let chunk = match old.next_if(|it| moved(it) == part.range && it.is_read_like(part)) {
                Some(chunk) => chunk.after(&change, &self.input, part),
                None => ChunkState::new(&self.input, part),
            };
            findings.absorb(part.name_dump(chunk.findings.clone()));
            self.chunks.push(chunk);
        }
        self.findings = findings.into();
    }

    /// The current text.
    pub fn text(&self) -> &str {
        &self.input.source.text
    }

    /// The findings, as [`Analysis::all_diagnostics`](crate::Analysis::all_diagnostics) gives them.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.findings.recorded().into_iter()
    }

    /// The same slice as `analysis` has, of a text that differs from this one only inside it.
    pub(super) fn analyse_again(&self, analysis: &ChunkAnalysis, text: String) -> ChunkAnalysis {
        let slice = Change::between(self.text(), &text).moved_slice(analysis.slice());
        Input { source: self.options.source(text), ..self.input.clone() }.analyse(slice)
    }

    /// The analysis of each chunk.
    pub(super) fn wholes(&self) -> impl Iterator<Item = &Arc<ChunkAnalysis>> {
        self.chunks.iter().map(|chunk| chunk.whole(&self.input))
    }

    /// The analysis of the chunk at an offset.
    pub(super) fn whole_at(&self, offset: usize) -> Option<&Arc<ChunkAnalysis>> {
        Some(self.chunk_at(offset)?.whole(&self.input))
    }

    /// An analysis that has the statement at an offset, though maybe not the rest of its chunk.
    pub(super) fn slice_at(&self, offset: usize) -> Option<Arc<ChunkAnalysis>> {
        Some(self.chunk_at(offset)?.around(&self.input, offset..offset))
    }

    /// The same for a range, which may touch several chunks.
    pub(super) fn slices(&self, bytes: Range<usize>) -> impl Iterator<Item = Arc<ChunkAnalysis>> {
        let Range { start, end } = bytes;
        let touched =
            self.chunks.iter().filter(move |it| it.range.start < end && start < it.range.end);
        touched.map(move |chunk| chunk.around(&self.input, start..end))
    }

    fn chunk_at(&self, offset: usize) -> Option<&ChunkState> {
        let index = self.chunks.partition_point(|it| it.range.start <= offset).checked_sub(1)?;
        let chunk = &self.chunks[index];
        (offset <= chunk.range.end && self.text().is_char_boundary(offset)).then_some(chunk)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Document").field("name", &self.options.name).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = r#"#map = affine_map<(d0) -> (d0)>
module @outer {
  func.func private @callee(%x: i8) -> i8 {
    %twice = arith.addi %x, %x : i8
    return %twice : i8
  }
  func.func @caller(%x: i8, %i: index) -> i8 {
    %j = affine.apply #map(%i)
    %y = call @callee(%x) : (i8) -> i8
    return %y : i8
  }
}
"#;

    fn is_sliced(document: &mut Document, old: &str, new: &str) -> bool {
        assert!(document.text().contains(old), "{old}");
        document.set_text(document.text().replacen(old, new, 1));
        document.chunks.iter().all(ChunkState::is_sliced)
    }

    #[test]
    fn an_edit_in_a_body_leaves_the_rest_alone() {
        let mut document = Document::new(TEXT, &LoadOptions::new());
        for (old, new, findings) in [
            ("arith.addi", "arith.add", 1),
            ("arith.add", "arith.muli", 0),
            ("call @callee", "call @calee", 1),
            ("#map(%i)", "#mapp(%i)", 1),
            ("return %twice", "return %twice,", 2),
            ("return %twice,", "// Done.\n    return %twice", 1),
        ] {
            assert!(is_sliced(&mut document, old, new), "{new}");
            assert_eq!(document.diagnostics().count(), findings, "{new}");
        }
    }

    #[test]
    fn an_edit_that_others_can_see_is_analysed_with_its_users() {
        for (old, new, findings) in [
            ("private @callee", "private @renamed", 1),
            ("@callee(%x: i8)", "@callee(%x: i8, %y: i8)", 1),
            ("@callee(%x: i8)", "@callee(%x: i8, %y)", 1),
            ("(d0) -> (d0)", "(d0, d1) -> (d0)", 1),
            ("  func.func @caller", "  func.func private @new() ->\n  func.func @caller", 1),
            ("  func.func @caller", "  func.func private @new()\n  func.func @caller", 0),
        ] {
            let mut document = Document::new(TEXT, &LoadOptions::new());
            assert!(is_sliced(&mut document, old, new), "{new}");
            assert_eq!(document.diagnostics().count(), findings, "{new}");
            assert!(is_sliced(&mut document, new, old), "{new}");
            assert_eq!(document.diagnostics().count(), 0, "{new}");
        }
    }

    #[test]
    fn an_unclosed_region_takes_in_the_rest_of_the_chunk() {
        let mut document = Document::new(TEXT, &LoadOptions::new());
        assert!(!is_sliced(&mut document, "return %twice : i8", "scf.execute_region {"));
    }
}
