use std::fmt;
use std::ops::Range;

use super::{Function, Node, ParseError, Tree, grammar, rules};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::lexer::TokenList;
use crate::lexer::chunk::{self, Part};
use crate::limits::MAX_FILE_BYTES;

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
    let mut findings = Findings::default();
    let chunks = if text.len() > MAX_FILE_BYTES {
        let message = format!("the file is larger than {MAX_FILE_BYTES} bytes");
        findings.push(Diagnostic::new(Code::LimitExceeded, Span::empty(0), message));
        vec![Chunk::unparsed(0..text.len())]
    } else {
        chunk::split(&text)
            .into_iter()
            .map(|part| Chunk::parse(&text, part, &mut findings))
            .collect()
    };
    SourceFile { text, chunks, findings }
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
    /// A chunk that holds `expected-error` is invalid on purpose, and adds none.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.findings.kept()
    }

    /// How many errors there are beyond [`diagnostics`](Self::diagnostics).
    pub fn omitted_diagnostics(&self) -> usize {
        self.findings.omitted()
    }

    /// The file, if it has no errors.
    pub fn into_result(self) -> Result<SourceFile, ParseError> {
        if self.diagnostics().is_empty() {
            Ok(self)
        } else {
            Err(ParseError { file: Box::new(self) })
        }
    }

    /// Every function in custom form, of any dialect and at any depth, in the order of the text.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.roots().flat_map(Node::subtree).filter_map(Function::cast)
    }

    pub(crate) fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    pub(crate) fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.chunks.iter().filter_map(|chunk| Some(chunk.tree.as_ref()?.root(&self.text)))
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
    fn unparsed(range: Range<usize>) -> Chunk {
        Chunk { range, tree: None, is_valid: false }
    }

    fn parse(file: &str, part: Part, file_findings: &mut Findings) -> Chunk {
        if !part.is_mlir {
            return Chunk::unparsed(part.range);
        }
        let mut findings = Findings::default();
        let tokens = TokenList::new(file, part.range.clone());
        let slots = grammar::parse_chunk(tokens.view(file), &mut findings);
        let tree = Tree { tokens, slots };
        rules::check(tree.root(file), &mut findings);

        let is_valid = findings.is_empty();
        if !is_valid && !file[part.range.clone()].contains("expected-error") {
            file_findings.absorb(findings);
        }
        Chunk { range: part.range, tree: Some(tree), is_valid }
    }
}
