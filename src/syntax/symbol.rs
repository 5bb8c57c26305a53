//! Finds the operations that define symbols, in any dialect and without IR.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Function, Node, NodeKind};
use crate::diagnostic::Span;
use crate::dialect::{Lookup, Registry};
use crate::keywords::{Linkage, Visibility};
use crate::lexer::{TokenKind, string};

/// An operation that defines a name: a function, a global, a named module and so on.
///
/// Upstream's operations are known by their grammars. Another dialect's counts if it reads
/// `op words @name`, and is a function, has a visibility, or stands directly in a module or in a
/// symbol that is no function. That guess takes some uses for definitions.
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
        let attributes = ["llvm.linkage", "linkage"].into_iter().filter_map(|key| {
            let value = self.node.attribute_value(key)?;
            (value.kind() == NodeKind::LinkageAttribute).then(|| value.first_token() + 2)
        });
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

    pub(crate) fn written_name(self) -> &'a str {
        self.node.tokens().text(self.name_token).trim_start_matches('@')
    }

    /// In LLVM's operations, `private` is a linkage.
    pub(crate) fn is_llvm(self) -> bool {
        self.operation_name().starts_with("llvm.")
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

    fn modifiers(self) -> Range<usize> {
        let is_custom = self.node.kind() != NodeKind::GenericOperation;
        if is_custom { self.node.first_token() + 1..self.name_token } else { 0..0 }
    }

    fn word(self, at: usize) -> Cow<'a, str> {
        string::spelled(self.node.tokens().text(at))
    }

    fn written_type(self) -> Option<&'a str> {
        let (node, tokens) = (self.node, self.node.tokens());
        if node.kind() == NodeKind::GenericOperation {
            let keys = ["function_type", "global_type", "type"];
            return keys.into_iter().find_map(|key| node.attribute_value(key)).map(Node::text);
        }
        let start = node.own_tokens().find(|&at| tokens.kind(at) == TokenKind::Colon)? + 1;
        let end = match node.children().find(|child| child.first_token() == start) {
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

/// An operation that the search is in.
#[derive(Clone, Copy)]
struct Around {
    index: usize,
    end: usize,
    depth: usize,
    holds_symbols: bool,
}

pub fn symbols_in(root: Node<'_>) -> impl Iterator<Item = Symbol<'_>> {
    let chunk = Around { index: root.index(), end: usize::MAX, depth: 0, holds_symbols: true };
    let mut open = vec![chunk];
    let found = root.subtree().filter(|node| node.kind().is_operation()).filter_map(move |node| {
        while open.pop_if(|around| around.end <= node.index()).is_some() {}
        let around = *open.last()?;
        let name = name_token(node, around.holds_symbols)
            .filter(|&(_, is_sure)| is_sure || around.holds_symbols);
        let symbol = name.map(|(name_token, is_sure)| {
            (Symbol { node, name_token, parent: around.index, depth: around.depth }, is_sure)
        });
        open.push(Around {
            index: node.index(),
            end: node.index() + node.subtree().len(),
            depth: around.depth + usize::from(symbol.is_some()),
            holds_symbols: node.kind() == NodeKind::OpaqueOperation
                && (symbol.is_some() || node.first_text().ends_with("module")),
        });
        symbol
    });
    without_uses(found.collect())
}

/// What is a symbol only by where it stands is a use, if its name is defined beside it.
fn without_uses(found: Vec<(Symbol<'_>, bool)>) -> impl Iterator<Item = Symbol<'_>> {
    let sure = found.iter().filter(|(_, is_sure)| *is_sure);
    let mut taken: FxHashSet<_> = sure.map(|(it, _)| (it.parent, it.name())).collect();
    found.into_iter().filter_map(move |(symbol, is_sure)| {
        (is_sure || taken.insert((symbol.parent, symbol.name()))).then_some(symbol)
    })
}

/// The name that an operation may define, and whether the operation itself shows that it does.
fn name_token(node: Node, is_among_symbols: bool) -> Option<(usize, bool)> {
    let tokens = node.tokens();
    if node.kind() == NodeKind::GenericOperation {
        let name = node.attribute_value("sym_name")?;
        return (name.first_kind() == TokenKind::String).then(|| (name.first_token(), true));
    }
    let is_modifier = |at| tokens.kind(at).is_word() || tokens.kind(at) == TokenKind::String;
    let name = node.range().find(|&at| !is_modifier(at))?;
    if tokens.kind(name) != TokenKind::SymbolName || tokens.rest_after(name).starts_with("::") {
        return None;
    }
    let has_visibility = || {
        (node.first_token()..name)
            .any(|at| Visibility::from_keyword(&string::spelled(tokens.text(at))).is_some())
    };
    match Registry::upstream().operation(node.first_text(), Some("builtin")) {
        Lookup::Known(definition) => definition.attribute_named("sym_name").map(|_| (name, true)),
        _ => {
            let has_body = is_among_symbols && node.child(NodeKind::Region).is_some();
            Some((name, Function::cast(node).is_some() || has_visibility() || has_body))
        }
    }
}
