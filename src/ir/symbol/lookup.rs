//! Resolves symbol references, for the verifier, the index of names and renaming.

use rustc_hash::FxHashMap;

use super::SymbolTable;
use crate::dialect::Trait;
use crate::ir::{Operation, RawAttributeId, RawOperationId};

/// Resolves many symbol references in linear time. It builds each table when that is first needed.
///
/// ```
/// use mlirkit::ir::{Module, SymbolLookup};
///
/// let module = Module::parse("func.func @f() { call @f() : () -> ()  return }")?;
/// let call = module.root().descendants().find(|it| it.name() == "func.call").unwrap();
/// let path = call.attribute("callee").unwrap().as_symbol_path().unwrap();
/// assert_eq!(SymbolLookup::default().resolve_path(call, &path), call.parent());
/// # Ok::<(), mlirkit::ParseError>(())
/// ```
#[derive(Debug, Default)]
pub struct SymbolLookup {
    /// By the identity of the module, and by owner.
    tables: FxHashMap<(u64, RawOperationId), SymbolTable>,
    /// A table that holds only some of its members.
    partial: Option<RawOperationId>,
    /// Whether a lookup in that table found nothing certain.
    has_missed: bool,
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

fn key(owner: Operation) -> (u64, RawOperationId) {
    (owner.module.identity.number(), owner.id)
}

impl SymbolLookup {
    /// The symbol that a reference such as `@outer::@inner` means in `user`, as the verifier finds
    /// it. The search goes on past an operation without a grammar, which may or may not be a table.
    pub fn resolve_path<'m>(
        &mut self,
        user: Operation<'m>,
        path: &[impl AsRef<str>],
    ) -> Option<Operation<'m>> {
        let (root, inner) = path.split_first()?;
        let root = self.resolve(user, user.context().string(root.as_ref()))?;
        inner.iter().try_fold(root, |owner, name| self.member_named(owner, name.as_ref()))
    }

    /// The symbol called `name` directly in `owner`.
    pub fn member_named<'m>(&mut self, owner: Operation<'m>, name: &str) -> Option<Operation<'m>> {
        self.member(owner, owner.context().string(name))
    }

    pub(crate) fn table(&mut self, owner: Operation) -> &SymbolTable {
        self.tables.entry(key(owner)).or_insert_with(|| SymbolTable::new(owner))
    }

    /// Frees the table of `owner`. It is built again if it is needed after all.
    pub(crate) fn forget(&mut self, owner: Operation) {
        self.tables.remove(&key(owner));
    }

    /// The symbol of this name directly in `owner`.
    pub(crate) fn member<'m>(
        &mut self,
        owner: Operation<'m>,
        name: RawAttributeId,
    ) -> Option<Operation<'m>> {
        let found = self.table(owner).find(owner.module, name);
        let found = found.map(|id| owner.module.operation_at(id));
        if self.partial == Some(owner.id) && found.is_none_or(Operation::is_opaque) {
            self.has_missed = true;
            return None;
        }
        found
    }

    pub(crate) fn treat_as_partial(&mut self, owner: Operation) {
        self.partial = Some(owner.id);
    }

    /// Whether a lookup since the last call needed the members that the partial table lacks.
    #[inline]
    pub(crate) fn take_miss(&mut self) -> bool {
        std::mem::take(&mut self.has_missed)
    }

    pub(crate) fn has_missed(&self) -> bool {
        self.has_missed
    }

    /// The symbol that `name`, the root of a reference in `user`, resolves to.
    pub(crate) fn resolve<'m>(
        &mut self,
        user: Operation<'m>,
        name: RawAttributeId,
    ) -> Option<Operation<'m>> {
        user.symbol_scopes().find_map(|scope| self.member(scope, name))
    }
}
