use std::fmt;
use std::ops::Range;

use super::{Function, Node, Symbol, Tree, apply_ignore_comments};
use crate::diagnostic::{Diagnostic, Findings, ParseError};
use crate::dialect::Registry;
use crate::lexer::chunk::{self, Part};

/// Parses MLIR of any dialect, and of any version since MLIR 14.
///
/// This never fails. Errors are kept in the result, and parsing goes on at the next operation.
/// Pass a `String` to spare a copy of the text.
///
/// ```
/// let text = "func.func private @area(f32, f32) -> f32 // in square metres\n";
/// let file = mlirkit::parse(text).into_result()?;
/// assert_eq!(file.to_string(), text);
/// # Ok::<(), mlirkit::ParseError>(())
/// ```
pub fn parse(text: impl Into<String>) -> SourceFile {
    let text = text.into();
    let (chunks, findings) = parse_chunks(&text);
    SourceFile { text, chunks, findings }
}

pub(crate) fn parse_chunks(text: &str) -> (Vec<Chunk>, Findings) {
    let (parts, mut findings) = chunk::split(text);
    let parse_part = |part: Part| {
        let mut own = Findings::default();
        let tree = part.is_mlir().then(|| Tree::parse(text, &part, None, &mut own));
        let is_valid = part.is_mlir() && own.is_empty();
        if !is_valid && !part.expects_errors(text) {
            findings.absorb(part.name_dump(apply_ignore_comments(text, &part, own)));
        }
        Chunk { range: part.range, tree, is_valid }
    };
    (parts.into_iter().map(parse_part).collect(), findings)
}

/// A text, its syntax tree and its errors.
///
/// It displays as the text, byte for byte. `{:?}` shows the tree, in a form that may change.
#[derive(Clone)]
pub struct SourceFile {
    text: String,
    chunks: Vec<Chunk>,
    findings: Findings,
}

impl SourceFile {
    /// The text that was parsed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text that was parsed.
    pub fn into_text(self) -> String {
        self.text
    }

    /// The errors, in the order of the text, up to [`MAX_DIAGNOSTICS`](crate::limits::MAX_DIAGNOSTICS).
    ///
    /// A chunk that holds `expected-error` is invalid on purpose, and adds none. Those that a
    /// `// mlirkit: ignore[code]` names are left out. A log may also have a warning that a dump is
    /// cut off.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.findings.kept()
    }

    /// How many errors there are beyond [`diagnostics`](Self::diagnostics).
    pub fn omitted_diagnostics(&self) -> usize {
        self.findings.omitted()
    }

    /// The file, if it has no errors, not even ignored ones.
    pub fn into_result(self) -> Result<SourceFile, ParseError> {
        if !self.findings.has_errors() {
            Ok(self)
        } else {
            Err(ParseError::new(&self.text, self.findings))
        }
    }

    /// Every function in custom form, of any dialect and at any depth, in the order of the text.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.roots().flat_map(Node::subtree).filter_map(Function::cast)
    }

    /// Every symbol, of any dialect and at any depth, in the order of the text.
    /// [`Analysis::symbols`](crate::Analysis::symbols) also takes your own dialects' grammars.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        self.roots().flat_map(|root| Symbol::all_in(root, Registry::upstream()))
    }

    pub(crate) fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    pub(crate) fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.chunks.iter().filter_map(|chunk| chunk.root(&self.text))
    }
}

impl fmt::Display for SourceFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.roots().try_for_each(|root| root.fmt(formatter))
    }
}

/// The lines between two split markers.
#[derive(Clone)]
pub(crate) struct Chunk {
    pub range: Range<usize>,
    /// `None` if it is not MLIR.
    pub tree: Option<Tree>,
    pub is_valid: bool,
}

impl Chunk {
    pub fn root<'a>(&'a self, text: &'a str) -> Option<Node<'a>> {
        Some(self.tree.as_ref()?.root(text))
    }
}
