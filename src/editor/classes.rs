//! What each token is, for colours.

use std::ops::Range;

use super::Document;
use crate::diagnostic::Span;
use crate::lexer::{TokenKind, trivia};
use crate::syntax::{Node, NodeKind};

/// What a token or a [`Completion`](super::Completion) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenClass {
    /// The name of an operation.
    Operation,
    /// `%sum`
    Value,
    /// `^exit`
    Block,
    /// `@main`
    Symbol,
    /// `tensor`, `f32` or `!llvm.ptr`
    Type,
    /// `#map` or `#llvm.linkage`
    Attribute,
    /// The name of an attribute in a dictionary.
    Key,
    /// A case of an enum.
    Case,
    /// Any other word.
    Keyword,
    /// A number, or a run of them.
    Number,
    /// A string literal.
    String,
    /// From `//` to the end of the line.
    Comment,
}

impl Document {
    /// The tokens and comments that touch these bytes, in order. Punctuation is left out.
    pub fn tokens(&self, bytes: Range<usize>) -> Vec<(Span, TokenClass)> {
        let mut found = Vec::new();
        for slice in self.slices(bytes.clone()) {
            let (root, tokens) = (slice.root(), slice.root().tokens());
            let wanted = tokens.at_or_after(bytes.start)..tokens.at_or_after(bytes.end) + 1;
            let mut classes = Vec::from_iter(wanted.clone().map(|at| class_of(tokens.kind(at))));
            for (at, class) in root.subtree().filter_map(class_by_node) {
                let place = at.checked_sub(wanted.start).and_then(|it| classes.get_mut(it));
                place.into_iter().for_each(|place| *place = Some(class));
            }
            for (at, class) in wanted.zip(classes) {
                let class =
                    if tokens.is_result_number(at) { Some(TokenClass::Value) } else { class };
                let comments = trivia::comments(tokens.plain_gap(at));
                found.extend(comments.map(|it| (Span::of(it, self.text()), TokenClass::Comment)));
                found.extend(class.map(|class| (tokens.span(at), class)));
            }
        }
        found.retain(|(span, _)| span.start() < bytes.end && bytes.start < span.end());
        found
    }
}

fn class_of(kind: TokenKind) -> Option<TokenClass> {
    use TokenKind::*;
    Some(match kind {
        IntegerType | FloatType | Index | Tensor | Memref | Vector | Complex | Tuple => {
            TokenClass::Type
        }
        TypeName => TokenClass::Type,
        ValueName => TokenClass::Value,
        BlockName => TokenClass::Block,
        SymbolName => TokenClass::Symbol,
        AttributeName | HashNumber => TokenClass::Attribute,
        Integer | Float | Dimensions | Numbers => TokenClass::Number,
        String => TokenClass::String,
        _ if kind.is_word() => TokenClass::Keyword,
        _ => return None,
    })
}

/// The token whose class only this node tells.
fn class_by_node(node: Node) -> Option<(usize, TokenClass)> {
    let (at, class) = match node.kind() {
        kind if kind.is_operation()
            || (kind == NodeKind::Error && node.tokens().starts_line(node.first_token())) =>
        {
            (node.name_token(), TokenClass::Operation)
        }
        NodeKind::Entry => (node.first_token(), TokenClass::Key),
        NodeKind::Name => (node.first_token(), TokenClass::Case),
        _ => return None,
    };
    let kind = node.tokens().kind(at);
    (node.range().contains(&at) && (kind.is_word() || kind == TokenKind::String))
        .then_some((at, class))
}
