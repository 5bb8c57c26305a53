//! A view of an operation that defines a symbol.

mod search;

use std::borrow::Cow;
use std::fmt;

pub use search::{Evidence, Surroundings};

use super::function::{LINKAGE_KEY, takes_linkage_keyword};
use super::{Function, Node, NodeKind};
use crate::diagnostic::Span;
use crate::keywords::{Linkage, Visibility};
use crate::lexer::{TokenKind, string};
use search::is_modifier;

/// An operation that defines a name: a function, a global, a named module and so on.
///
/// An operation with a grammar is a symbol if it has a `sym_name`. An opaque one counts if it reads
/// `op words @name`, and either has a visibility, is shaped like a function outside any function,
/// or stands directly in a module or in a symbol that is no function. That guess takes some uses
/// for definitions.
///
/// ```
/// let file = mlirkit::parse("module @m {\n  util.global private @g : i32\n}");
/// let names: Vec<_> = file.symbols().map(|it| (it.depth(), it.name())).collect();
/// assert_eq!(names, [(0, "m".into()), (1, "g".into())]);
/// ```
#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub(crate) node: Node<'a>,
    /// A `@name`, or the string of a `sym_name`.
    pub(crate) name_token: usize,
    /// The index of the operation around it, or of the chunk.
    pub(crate) parent: usize,
    depth: usize,
    pub(crate) evidence: Evidence,
}

impl<'a> Symbol<'a> {
    /// The operation's name as it is written, such as `memref.global`.
    pub fn operation_name(self) -> Cow<'a, str> {
        self.node.operation_name()
    }

    /// The name, without `@`, quotes or escapes.
    pub fn name(self) -> Cow<'a, str> {
        string::spelled(self.written_name())
    }

    /// How many symbols it is nested in.
    pub fn depth(self) -> usize {
        self.depth
    }

    /// The visibility, from its keyword or its `sym_visibility` attribute.
    pub fn visibility(self) -> Visibility {
        let attribute = || self.node.attribute_value("sym_visibility").map(Node::first_token);
        let token = self.visibility_token().or_else(attribute);
        token.and_then(|at| Visibility::from_keyword(&self.word(at))).unwrap_or_default()
    }

    /// The linkage, if one is written.
    pub fn linkage(self) -> Option<Linkage> {
        let keywords = self.modifiers().filter(|_| self.is_llvm());
        let attributes = [LINKAGE_KEY, "linkage"]
            .into_iter()
            .filter_map(|key| self.node.attribute_value(key)?.linkage_token());
        keywords.chain(attributes).find_map(|at| Linkage::from_keyword(&self.word(at)))
    }

    /// This symbol, if it is a function in custom form.
    pub fn as_function(self) -> Option<Function<'a>> {
        Function::cast(self.node)
    }

    /// A function's type, or the type that a global's text gives it, on one line.
    pub fn signature(self) -> Option<String> {
        let written = match self.as_function() {
            // Types alone would hide what else its parameters say, such as a port's direction.
            Some(_) if let Some(list) = self.opaque_parameters() => list.text().into(),
            Some(function) => function.signature(),
            None => self.written_type()?.into(),
        };
        Some(written.lines().map(str::trim).collect::<Vec<_>>().join(" "))
    }

    /// The whole operation.
    pub fn span(self) -> Span {
        self.node.span()
    }

    /// Its `@name`, or the string of its `sym_name`.
    pub fn name_span(self) -> Span {
        self.node.tokens().span(self.name_token)
    }

    pub(crate) fn written_name(self) -> &'a str {
        self.node.tokens().text(self.name_token).trim_start_matches('@')
    }

    /// In LLVM's operations, `private` is a linkage.
    pub(crate) fn is_llvm(self) -> bool {
        takes_linkage_keyword(&self.operation_name())
    }

    pub(crate) fn visibility_token(self) -> Option<usize> {
        let mut keywords = self.modifiers().filter(|_| !self.is_llvm());
        keywords.find(|&at| Visibility::from_keyword(&self.word(at)).is_some())
    }

    fn opaque_parameters(self) -> Option<Node<'a>> {
        self.node
            .child(NodeKind::Arguments)
            .filter(|it| it.child(NodeKind::OpaqueParameter).is_some())
    }

    fn modifiers(self) -> impl Iterator<Item = usize> {
        let between = self.node.name_token() + 1..self.name_token;
        between.take_while(move |&at| is_modifier(self.node.tokens().kind(at)))
    }

    fn word(self, at: usize) -> Cow<'a, str> {
        string::spelled(self.node.tokens().text(at))
    }

    /// The first `:` outside all brackets.
    fn first_colon(self) -> Option<usize> {
        let (tokens, mut at, mut angles) = (self.node.tokens(), self.node.name_token(), 0usize);
        while at < self.node.range().end {
            match tokens.kind(at) {
                TokenKind::Colon if angles == 0 => return Some(at),
                TokenKind::Less => angles += 1,
                TokenKind::Greater => angles = angles.saturating_sub(1),
                kind if kind.is_opener() => at = tokens.closer_of(at),
                _ => {}
            }
            at += 1;
        }
        None
    }

    fn written_type(self) -> Option<&'a str> {
        let (node, tokens) = (self.node, self.node.tokens());
        if node.kind() == NodeKind::GenericOperation {
            let keys = ["function_type", "global_type", "type"];
            return keys.into_iter().find_map(|key| node.attribute_value(key)).map(Node::text);
        }
        let start = self.first_colon()? + 1;
        let end =
            match node.subtree().find(|it| it.first_token() == start && !it.range().is_empty()) {
                Some(ty) => ty.range().end,
                None => start + 1 + usize::from(tokens.kind(start + 1) == TokenKind::DialectBody),
            };
        (end <= node.range().end).then(|| tokens.text_of(start..end))
    }
}

impl fmt::Debug for Symbol<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Symbol({} @{})", self.operation_name(), self.written_name())
    }
}
