//! The state of the lowering, with helpers to build the replacement of a `func` operation.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowered;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::constant::Context;
use crate::ir::form::Literals;
use crate::ir::graph::NewOperation;
use crate::ir::{
    Module, Operation, RawAttributeId, RawBlockId, RawOperationId, RawTypeId, RawValueId, Value,
};
use crate::verify;

pub type Entries = Vec<(RawAttributeId, RawAttributeId)>;

pub struct Rewriter<'c> {
    pub module: Module,
    pub context: &'c Context,
    pub literals: Literals<'c>,
    /// The operation being replaced. New operations inherit its span and location.
    pub origin: RawOperationId,
    /// The new operations whose operands may still have their old types.
    pub users: Vec<RawOperationId>,
    /// The casts from lowered types back to old types. Unused casts are erased at the end.
    pub casts_back: Vec<RawOperationId>,
    pub lowered_types: FxHashMap<RawTypeId, RawTypeId>,
    pub index_width: u32,
    /// The parent operation and the name of each variadic function.
    pub variadic: FxHashSet<(RawOperationId, RawAttributeId)>,
    /// The parent operation and the name of every symbol.
    pub taken_names: FxHashSet<(RawOperationId, RawAttributeId)>,
}

/// A block, and the operation to insert before, or `None` for the end of the block.
#[derive(Clone, Copy)]
pub struct InsertionPoint(pub RawBlockId, pub Option<RawOperationId>);

impl InsertionPoint {
    pub fn before(operation: Operation) -> Option<InsertionPoint> {
        Some(InsertionPoint(operation.block()?.raw_id(), Some(operation.raw_id())))
    }

    pub fn after(operation: Operation) -> Option<InsertionPoint> {
        Some(InsertionPoint(operation.block()?.raw_id(), operation.next().map(Operation::raw_id)))
    }
}

impl<'c> Rewriter<'c> {
    pub fn new(mut module: Module, context: &'c Context, index_width: u32) -> Self {
        module.start_changing();
        // Symbols are replaced without logging, so a new identity invalidates existing symbol
        // tables.
        module.identity = Default::default();
        let (mut variadic, mut taken_names) = (FxHashSet::default(), FxHashSet::default());
        for symbol in module.root().descendants() {
            if let Some((parent, name)) = symbol.parent().zip(symbol.attribute("sym_name")) {
                taken_names.insert((parent.raw_id(), name.raw_id()));
                if is_variadic(symbol) {
                    variadic.insert((parent.raw_id(), name.raw_id()));
                }
            }
        }
        let (users, casts_back, lowered_types) = Default::default();
        let (origin, literals) = (module.root().raw_id(), Literals::new(context));
        Rewriter {
            module,
            context,
            literals,
            origin,
            users,
            casts_back,
            lowered_types,
            index_width,
            variadic,
            taken_names,
        }
    }

    pub fn operation(&self) -> Operation<'_> {
        self.module.operation_at(self.origin)
    }

    /// An error at the operation being replaced. `problem` is worded to follow the operation's
    /// name.
    pub fn error(&self, code: Code, problem: impl AsRef<str>) -> Diagnostic {
        verify::error(code, self.operation(), problem)
    }

    /// Unwraps what a valid module always has with upstream's grammars. Other grammars give an
    /// error.
    pub fn expect<T>(&self, found: Option<T>) -> Lowered<T> {
        found.ok_or_else(|| self.error(Code::Unsupported, "cannot be lowered with these grammars"))
    }

    pub fn entry(&self, key: &str, value: RawAttributeId) -> (RawAttributeId, RawAttributeId) {
        (self.context.string(key), value)
    }

    /// The attributes of the operation being replaced, except for `keys`.
    pub fn entries_without(&self, keys: &[&str]) -> Entries {
        let entries = self.operation().entries().iter().copied();
        entries.filter(|entry| !keys.contains(&&*self.context.text(entry.0))).collect()
    }

    pub fn operands(&self) -> Vec<RawValueId> {
        self.operation().operands().map(Value::raw_id).collect()
    }

    pub fn result_of(&self, operation: RawOperationId) -> Option<RawValueId> {
        self.module.operation_at(operation).results().next().map(Value::raw_id)
    }

    pub fn build(
        &mut self,
        place: InsertionPoint,
        name: &str,
        operands: &[RawValueId],
        result: Option<RawTypeId>,
        mut attributes: Entries,
    ) -> RawOperationId {
        let (regions, name) = (usize::from(name == "llvm.func"), self.context.intern_name(name));
        self.literals.complete(name, &mut attributes);
        let (span, location) = (self.operation().span(), self.operation().data().location);
        let store = &mut self.module.store;
        let built = store.add_operation(&NewOperation {
            name,
            operands,
            results: &[result][..usize::from(result.is_some())],
            attributes: &attributes,
            successors: &[],
            regions,
            span,
        });
        store.operation(built).location = location;
        store.insert(built, place.0, place.1);
        built
    }

    /// Builds an operation with one result, and returns the result.
    pub fn build_value(
        &mut self,
        place: InsertionPoint,
        name: &str,
        operands: &[RawValueId],
        ty: RawTypeId,
        attributes: Entries,
    ) -> RawValueId {
        let built = self.build(place, name, operands, Some(ty), attributes);
        RawValueId::new(self.module.operation_at(built).data().results.range().start)
    }

    pub fn set_operand(&mut self, user: RawOperationId, number: usize, value: RawValueId) {
        let (user, value) = (self.module.operation_at(user).id(), self.module.value_at(value).id());
        self.module.set_operand(user, number, value).ok();
    }

    pub fn erase_origin(&mut self) -> Lowered {
        let erased = self.module.erase(self.operation().id());
        self.expect(erased.ok())
    }
}

pub fn is_variadic(function: Operation) -> bool {
    function.attribute("func.varargs").and_then(|it| it.as_bool()) == Some(true)
}
