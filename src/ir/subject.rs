//! What a dialect's verifier is given. The methods that read it are in `verify`.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::form::Literals;
use super::layout::Layout;
use super::symbol::SymbolLookup;
use super::{Operation, RawAttributeId, RawOperationId, RawValueId};
use crate::dialect::Definition;

/// An operation under verification, whose fields match its grammar.
pub struct Subject<'a> {
    pub operation: Operation<'a>,
    pub definition: &'a Definition,
    pub layout: &'a Layout,
    pub literals: &'a Literals<'a>,
    pub memo: &'a RefCell<Memo>,
}

/// What verifiers remember between operations, since finding it again would take quadratic time.
#[derive(Default)]
pub struct Memo {
    pub symbols: SymbolLookup,
    pub affine_roles: FxHashMap<RawValueId, AffineRole>,
    /// For each LLVM function, the first operation with each block tag, unless a tag is unknown.
    pub block_tags: FxHashMap<RawOperationId, Option<FxHashMap<RawAttributeId, RawOperationId>>>,
}

/// What a value may stand for in an affine map. Each role includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AffineRole {
    None,
    Dimension,
    Symbol,
}
