//! Shrinks a piece of a module to what the references between pieces need.

use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{NewOperation, Owner};
use super::{Module, Operation, RawBlockId, RawOperationId, RawRegionId, RawValueId, Value};
use crate::dialect::Trait;

struct Pruner<'m> {
    source: &'m Module,
    pruned: Module,
    /// The users and all operations around them.
    wanted: FxHashSet<RawOperationId>,
    /// The new id of each of those.
    moved: FxHashMap<RawOperationId, RawOperationId>,
}

impl Module {
    /// A [`sibling`](Self::sibling) with only the symbols that a path from the root can name, and
    /// with these `users` of symbols, whose ids are updated. Regions keep their entry blocks.
    /// Operands keep only their types.
    pub(crate) fn only_symbols_and(&self, users: &mut [RawOperationId]) -> Module {
        let around = users.iter().flat_map(|&id| self.operation_at(id).ancestors());
        let wanted = around.map(Operation::raw_id).collect();
        let mut pruner =
            Pruner { source: self, pruned: self.sibling(), wanted, moved: FxHashMap::default() };
        let body = pruner.pruned.body().raw_id();
        self.root().children().for_each(|member| pruner.member(member, body));
        users.iter_mut().for_each(|id| *id = pruner.moved[id]);
        pruner.pruned
    }
}

impl Pruner<'_> {
    fn member(&mut self, member: Operation, block: RawBlockId) {
        if member.is_opaque()
            || member.possible_symbol().is_some()
            || self.wanted.contains(&member.id)
        {
            self.copy(member, block, (member.hooks().exposes_body)(member));
        }
    }

    fn copy(&mut self, operation: Operation, block: RawBlockId, is_whole: bool) {
        let (data, store) = (operation.data(), &mut self.pruned.store);
        let types = operation.operands().map(Value::type_id);
        let operands: Vec<RawValueId> =
            types.map(|ty| store.add_value(ty, Owner::Unknown)).collect();
        let copy = store.add_operation(&NewOperation {
            name: data.name,
            operands: &operands,
            results: &Vec::from_iter(operation.results().map(Value::type_id)),
            attributes: operation.entries(),
            successors: &Vec::from_iter(operation.successors().map(|_| block)),
            regions: operation.regions().len(),
            span: operation.span(),
        });
        let new = store.operation(copy);
        (new.properties, new.location) = (data.properties, data.location);
        (new.whole_span, new.is_opaque) = (data.whole_span, data.is_opaque);
        let regions = new.regions.range().map(RawRegionId::new);
        store.insert(copy, block, None);
        if let Some(text) = self.source.opaque_operations.get(&operation.id) {
            self.pruned.opaque_operations.insert(copy, text.clone());
        }
        let holds_users = self.wanted.contains(&operation.id);
        self.moved.extend(holds_users.then_some((operation.id, copy)));

        let is_table = operation.definition().is_none_or(|it| it.has(Trait::SymbolTable));
        // A reference to a function asks only for its type.
        let keeps_arguments = is_whole || holds_users || !operation.has(Trait::Function);
        for (old, new) in operation.regions().zip(regions) {
            let Some(entry) = old.entry_block() else { continue };
            let block = self.pruned.append_new_block(new, []);
            for argument in entry.arguments().filter(|_| keeps_arguments) {
                self.pruned.store.add_value(argument.type_id(), Owner::Block(block));
            }
            let inner = old.blocks().flat_map(|it| it.operations());
            crate::stack::with_room(|| match () {
                () if is_whole => inner.for_each(|it| self.copy(it, block, true)),
                () if is_table => inner.for_each(|it| self.member(it, block)),
                () if holds_users => {
                    let wanted = Vec::from_iter(inner.filter(|it| self.wanted.contains(&it.id)));
                    wanted.into_iter().for_each(|it| self.copy(it, block, false));
                }
                () => {}
            });
        }
    }
}
