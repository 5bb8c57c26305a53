//! Typed views of function-like operations.

mod op;
mod parameter;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

pub(super) use op::{FunctionOp, LINKAGE_KEY, takes_linkage_keyword};
pub use parameter::{NamedAttribute, Parameter};

use super::{Node, NodeKind};
use crate::diagnostic::Span;
use crate::keywords::{Linkage, Visibility};
use crate::lexer::{TokenKind, string};

/// A function-like operation of any dialect, as it is written.
///
/// ```
/// use mlirkit::{Linkage, Visibility};
///
/// let file = mlirkit::parse("llvm.func extern_weak @printf(!llvm.ptr {llvm.nonnull}, ...) -> i32");
/// let printf = file.functions().next().unwrap();
/// assert_eq!(printf.name(), "printf");
/// assert_eq!(printf.visibility(), Visibility::Public);
/// assert_eq!(printf.linkage(), Some(Linkage::ExternWeak));
/// assert!(printf.is_variadic() && !printf.has_body());
///
/// let format = printf.arguments().next().unwrap();
/// assert_eq!(format.ty(), "!llvm.ptr");
/// assert_eq!(format.attributes().next().unwrap().name(), "llvm.nonnull");
/// assert_eq!(printf.results().map(|result| result.ty()).collect::<Vec<_>>(), ["i32"]);
/// ```
#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub(super) node: Node<'a>,
}

impl<'a> Function<'a> {
    pub(crate) fn cast(node: Node<'a>) -> Option<Self> {
        matches!(node.kind(), NodeKind::Function | NodeKind::OpaqueFunction)
            .then_some(Function { node })
    }

    /// The operation's name, such as `func.func`.
    pub fn operation_name(self) -> &'a str {
        self.node.first_text()
    }

    /// The symbol's name, without `@`, quotes or escapes.
    pub fn name(self) -> Cow<'a, str> {
        let tokens = self.node.tokens();
        let name = self.node.range().find(|&at| tokens.kind(at) == TokenKind::SymbolName);
        name.map(|at| string::spelled(&tokens.text(at)[1..])).unwrap_or_default()
    }

    /// The symbol's visibility, from its keyword or its `sym_visibility` attribute.
    pub fn visibility(self) -> Visibility {
        // On `llvm.func`, `private` is a linkage.
        let keywords = self.modifier_words().filter(|_| self.op() != Some(FunctionOp::Llvm));
        let attribute =
            self.attribute("sym_visibility").and_then(NamedAttribute::value).map(string::spelled);
        keywords
            .map(Cow::from)
            .chain(attribute)
            .find_map(|word| Visibility::from_keyword(&word))
            .unwrap_or_default()
    }

    /// The linkage, if one is written: as a keyword of `llvm.func`, or as
    /// `llvm.linkage = #llvm.linkage<…>`.
    pub fn linkage(self) -> Option<Linkage> {
        if self.op() == Some(FunctionOp::Llvm) {
            return self.modifier_words().find_map(Linkage::from_keyword);
        }
        let value = self.attribute(LINKAGE_KEY)?.node.child(NodeKind::LinkageAttribute)?;
        Linkage::from_keyword(&string::spelled(value.tokens().text(value.linkage_token()?)))
    }

    /// The arguments, without a closing `...`.
    pub fn arguments(self) -> impl Iterator<Item = Parameter<'a>> {
        self.parameters(NodeKind::Arguments).filter(|argument| !argument.is_ellipsis())
    }

    /// Whether the arguments end in `...`.
    pub fn is_variadic(self) -> bool {
        self.parameters(NodeKind::Arguments).any(Parameter::is_ellipsis)
    }

    /// What follows `->`.
    pub fn results(self) -> impl Iterator<Item = Parameter<'a>> {
        self.parameters(NodeKind::FunctionResults)
    }

    /// The types of the arguments and results, such as `(i32, ...) -> f32`.
    pub fn signature(self) -> String {
        let types = |list| self.parameters(list).map(Parameter::ty).collect::<Vec<_>>();
        let arguments = types(NodeKind::Arguments).join(", ");
        match &types(NodeKind::FunctionResults)[..] {
            [only] if !only.starts_with('(') => format!("({arguments}) -> {only}"),
            results => format!("({arguments}) -> ({})", results.join(", ")),
        }
    }

    /// The entries of `attributes {…}`.
    pub fn attributes(self) -> impl Iterator<Item = NamedAttribute<'a>> {
        NamedAttribute::all_in(self.node.child(NodeKind::FunctionAttributes))
    }

    /// Whether this is a definition, and no mere declaration.
    pub fn has_body(self) -> bool {
        self.body().is_some_and(|body| body.children().next().is_some())
    }

    /// The whole operation, body included.
    pub fn span(self) -> Span {
        self.node.span()
    }

    pub(super) fn op(self) -> Option<FunctionOp> {
        FunctionOp::named(self.operation_name())
    }

    /// The tokens between the operation's name and the symbol's.
    pub(super) fn modifiers(self) -> Range<usize> {
        let (tokens, start) = (self.node.tokens(), self.node.first_token() + 1);
        start..start + (start..).take_while(|&at| tokens.kind(at) == TokenKind::Word).count()
    }

    pub(super) fn parameters(self, list: NodeKind) -> impl Iterator<Item = Parameter<'a>> {
        self.node.child(list).into_iter().flat_map(Node::children).map(|node| Parameter { node })
    }

    pub(super) fn body(self) -> Option<Node<'a>> {
        self.node.child(NodeKind::Region)
    }

    fn modifier_words(self) -> impl Iterator<Item = &'a str> {
        self.modifiers().map(move |at| self.node.tokens().text(at))
    }

    fn attribute(self, name: &str) -> Option<NamedAttribute<'a>> {
        self.attributes().find(|attribute| attribute.name() == name)
    }
}

impl fmt::Debug for Function<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Function")
            .field("operation_name", &self.operation_name())
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}
