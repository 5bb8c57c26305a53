//! Reads the nodes of types and attributes into their interned values.

mod affine;
mod attribute;
mod elements;
mod fields;
mod location;
mod named;
mod number;
mod shape;
mod types;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::constant::Context;
use crate::ir::form::Literals;
use crate::ir::{RawAttributeId, RawTypeId};
use crate::limits::MAX_NESTING;
use crate::syntax::{Node, NodeKind, Tree};

/// Longer text is unlikely to repeat, and is not worth hashing.
const LONGEST_CACHED: usize = 1024;

pub struct Failure {
    pub diagnostic: Box<Diagnostic>,
    /// Whether the failure follows from an error that is reported elsewhere.
    pub is_echo: bool,
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Failure { diagnostic: Box::new(diagnostic), is_echo: false }
    }
}

pub type ReadResult<T> = Result<T, Failure>;

pub fn fail<T>(code: Code, span: Span, message: impl Into<String>) -> ReadResult<T> {
    Err(Diagnostic::new(code, span, message).into())
}

fn invalid<T>(node: Node, message: impl Into<String>) -> ReadResult<T> {
    fail(Code::InvalidAttribute, node.span(), message)
}

/// The token after a node's keyword and opening bracket, such as the `0` of `distinct[0]<>`.
fn first_in_brackets(node: Node) -> usize {
    node.first_token() + 2
}

/// Reads types and attributes from the syntax tree into a context.
pub struct Constants<'a> {
    pub context: &'a Context,
    pub literals: &'a Literals<'a>,
    /// The aliases defined so far. A type alias is stored as a type attribute.
    pub aliases: FxHashMap<&'a str, RawAttributeId>,
    /// Caches keyed by source text, definition tag and implied type, since most constants repeat.
    types: FxHashMap<(&'a [u8], u32), RawTypeId>,
    attributes: FxHashMap<(&'a [u8], u32, Option<RawTypeId>), RawAttributeId>,
    strings: FxHashMap<&'a str, RawAttributeId>,
    pub identities: Identities,
}

/// The distinct ids and struct names seen so far. Each must have one definition throughout a chunk.
#[derive(Default)]
pub struct Identities {
    distinct: FxHashMap<u64, RawAttributeId>,
    /// LLVM's identified structs, by name.
    structs: FxHashMap<RawAttributeId, RawTypeId>,
}

impl Identities {
    pub fn agree_with(&self, later: &Identities) -> bool {
        later.distinct.iter().all(|(id, held)| self.distinct.get(id).is_none_or(|own| own == held))
            && later
                .structs
                .iter()
                .all(|(name, ty)| self.structs.get(name).is_none_or(|own| own == ty))
    }

    pub fn extend(&mut self, later: Identities) {
        self.distinct.extend(later.distinct);
        self.structs.extend(later.structs);
    }
}

impl<'a> Constants<'a> {
    pub fn new(literals: &'a Literals<'a>) -> Self {
        let (aliases, types, attributes, strings, identities) = Default::default();
        Constants {
            context: literals.context,
            literals,
            aliases,
            types,
            attributes,
            strings,
            identities,
        }
    }

    #[inline]
    pub fn ty(&mut self, node: Node<'a>) -> ReadResult<RawTypeId> {
        let key = cache_key(node);
        if let Some(&ty) = key.and_then(|key| self.types.get(&key)) {
            return Ok(ty);
        }
        let ty = crate::stack::with_room(|| self.new_type(node))?;
        check_depth(self.context.type_facts(ty).depth, node)?;
        self.types.extend(key.map(|key| (key, ty)));
        Ok(ty)
    }

    pub fn attribute(&mut self, node: Node<'a>) -> ReadResult<RawAttributeId> {
        self.typed_attribute(node, None)
    }

    /// Reads an attribute whose type is `implied`, unless the text gives a type.
    pub fn typed_attribute(
        &mut self,
        node: Node<'a>,
        implied: Option<RawTypeId>,
    ) -> ReadResult<RawAttributeId> {
        let key = cache_key(node).map(|(text, definition)| (text, definition, implied));
        if let Some(&attribute) = key.and_then(|key| self.attributes.get(&key)) {
            return Ok(attribute);
        }
        let attribute = crate::stack::with_room(|| self.new_attribute(node, implied))?;
        check_depth(self.context.facts(attribute).depth, node)?;
        self.attributes.extend(key.map(|key| (key, attribute)));
        Ok(attribute)
    }
}

#[inline]
fn cache_key(node: Node<'_>) -> Option<(&[u8], u32)> {
    let is_named = matches!(node.kind(), NodeKind::NamedType | NodeKind::NamedAttribute);
    let definition = if is_named { node.children().next().map_or(0, Node::tag) } else { 0 };
    (!node.range().is_empty())
        .then(|| (node.bytes(), definition))
        .filter(|key| key.0.len() <= LONGEST_CACHED)
}

/// Limits the depth of a constant, which aliases can make deeper than the parser's nesting limit.
fn check_depth(depth: u32, node: Node) -> ReadResult<()> {
    // Parameter lists and type attributes add levels that the text does not have, hence the factor.
    if depth as usize > 4 * MAX_NESTING {
        return fail(
            Code::LimitExceeded,
            node.span(),
            format!("with its aliases, this is nested more than {MAX_NESTING} levels deep"),
        );
    }
    Ok(())
}

/// Parses `text` as exactly one attribute or type.
pub fn read_text(text: &str, literals: &Literals) -> Result<RawAttributeId, Diagnostic> {
    let tree = Tree::parse_attribute(text, &literals.context.dialects)?;
    Constants::new(literals).attribute(tree.root(text)).map_err(|failure| *failure.diagnostic)
}
