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

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::cache::{Cache, Digest};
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
    /// The aliases defined so far.
    pub aliases: Arc<Aliases>,
    pub caches: ConstantCaches,
    pub identities: Identities,
}

/// The value of each alias. That of a type alias is a type attribute.
pub type Aliases = FxHashMap<Box<str>, RawAttributeId>;

/// By source text, definition tag and implied type, since most constants repeat.
#[derive(Default)]
pub struct ConstantCaches {
    types: Cache<RawTypeId>,
    attributes: Cache<RawAttributeId>,
    strings: Cache<RawAttributeId>,
}

/// The distinct ids and struct names seen so far. Each must have one definition throughout a chunk.
#[derive(Clone, Default)]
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
        let (aliases, caches, identities) = Default::default();
        Constants { context: literals.context, literals, aliases, caches, identities }
    }

    #[inline]
    pub fn ty(&mut self, node: Node<'a>) -> ReadResult<RawTypeId> {
        let key = cache_key(node, None);
        match key.and_then(|key| self.caches.types.get(key)) {
            Some(ty) => Ok(ty),
            None => self.uncached_type(node, key),
        }
    }

    #[inline(never)]
    fn uncached_type(&mut self, node: Node<'a>, key: Option<Digest>) -> ReadResult<RawTypeId> {
        let ty = crate::stack::with_room(|| self.new_type(node))?;
        check_depth(self.context.type_facts(ty).depth, node)?;
        key.into_iter().for_each(|key| self.caches.types.insert(key, ty));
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
        let key = cache_key(node, implied);
        if let Some(known) = key.and_then(|key| self.caches.attributes.get(key)) {
            return Ok(known);
        }
        let attribute = crate::stack::with_room(|| self.new_attribute(node, implied))?;
        check_depth(self.context.facts(attribute).depth, node)?;
        if let Some(key) = key {
            self.caches.attributes.insert(key, attribute);
        }
        Ok(attribute)
    }
}

#[inline(always)]
fn cache_key(node: Node<'_>, implied: Option<RawTypeId>) -> Option<Digest> {
    let is_named = matches!(node.kind(), NodeKind::NamedType | NodeKind::NamedAttribute);
    let definition = if is_named { node.children().next().map_or(0, Node::tag) } else { 0 };
    let variant = implied.map_or(0, |ty| ty.index() as u64 + 1) << 32 | u64::from(definition);
    let text = (!node.range().is_empty()).then(|| node.bytes());
    Some(Digest::of(text.filter(|it| it.len() <= LONGEST_CACHED)?, variant))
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
