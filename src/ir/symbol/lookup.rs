//! Resolves symbol references, for the verifier, the index of names and renaming.

use rustc_hash::FxHashMap;

use super::SymbolTable;
use crate::dialect::Trait;
use crate::ir::{Operation, RawAttributeId, RawOperationId};

/// The symbol tables of a module that does not change. Each is built when it is first needed.
#[derive(Default)]
pub struct SymbolLookup {
    tables: FxHashMap<RawOperationId, SymbolTable>,
}

impl<'m> Operation<'m> {
    /// The symbol tables in which this operation's references are looked up, nearest first.
    ///
    /// MLIR searches only the nearest table. An operation without a definition may or may not be a
    /// table, so the search continues past it, and past a table with `sees_outer_symbols`.
    pub(crate) fn symbol_scopes(self) -> impl Iterator<Item = Operation<'m>> + Clone {
        let next_table = |inner: Operation<'m>| {
            inner
                .ancestors()
                .skip(1)
                .find(|outer| outer.definition().is_none_or(|it| it.has(Trait::SymbolTable)))
        };
        let mut inner = Some(self);
        std::iter::from_fn(move || {
            let scope = next_table(inner?)?;
            inner =
                Some(scope).filter(|it| it.definition().is_none() || it.hooks().sees_outer_symbols);
            Some(scope)
        })
    }
}

impl SymbolLookup {
    pub fn table(&mut self, owner: Operation) -> &SymbolTable {
        self.tables.entry(owner.id).or_insert_with(|| SymbolTable::new(owner))
    }

    /// Frees the table of `owner`. It is built again if it is needed after all.
    pub fn forget(&mut self, owner: Operation) {
        self.tables.remove(&owner.id);
    }

    /// The symbol of this name directly in `owner`.
    pub fn member<'m>(
        &mut self,
        owner: Operation<'m>,
        name: RawAttributeId,
    ) -> Option<Operation<'m>> {
        Some(owner.module.operation_at(self.table(owner).find(owner.module, name)?))
    }

    /// The symbol that `name`, the root of a reference in `user`, resolves to.
    pub fn resolve<'m>(
        &mut self,
        user: Operation<'m>,
        name: RawAttributeId,
    ) -> Option<Operation<'m>> {
        user.symbol_scopes().find_map(|scope| self.member(scope, name))
    }
}
