//! Operations with names, the `table` that finds them, and the `lookup` of references.

mod lookup;
mod references;
mod table;

use std::borrow::Cow;

pub use lookup::SymbolLookup;
pub use table::{Departures, SymbolTable};

use super::constant::AttributeData;
use super::{AttributeId, Operation};
use crate::dialect::Trait;
use crate::keywords::Visibility;
use crate::syntax::Evidence;

pub const NAME: &str = "sym_name";

/// The name that an operation defines, or that an opaque one may define.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SymbolName {
    /// A string without a type.
    pub name: AttributeId,
    pub evidence: Evidence,
}

impl<'m> Operation<'m> {
    /// Its `sym_name`. An [opaque](Self::is_opaque) operation has one if it reads `op words @name`,
    /// and has a visibility, a function's signature, or a body in a symbol table.
    pub fn symbol_name(self) -> Option<Cow<'m, str>> {
        let symbol = self.possible_symbol().filter(|it| it.evidence > Evidence::Place)?;
        Some(self.context().text(symbol.name))
    }

    /// Its `sym_visibility` or the keyword before an opaque symbol's name, or else public.
    pub fn visibility(self) -> Visibility {
        self.attribute("sym_visibility")
            .and_then(|it| Visibility::from_keyword(it.as_str()?))
            .or_else(|| Some(self.opaque_symbol()?.1))
            .unwrap_or_default()
    }

    /// The symbol at a path such as `@outer::@inner`, as seen from the nearest symbol table around
    /// this operation. It searches the tables; for many lookups, make a [`SymbolTable`].
    pub fn resolve(self, path: &[impl AsRef<str>]) -> Option<Operation<'m>> {
        let table = self.ancestors().find(|outer| outer.has(Trait::SymbolTable))?;
        path.iter().try_fold(table, |table, name| {
            Some(self.module.operation(SymbolTable::new(table).lookup(self.module, name.as_ref())?))
        })
    }

    /// The symbol that it defines, even on the weakest evidence.
    pub(crate) fn possible_symbol(self) -> Option<SymbolName> {
        if self.is_opaque() {
            return Some(self.opaque_symbol()?.0);
        }
        let value = self.attribute(NAME)?;
        let name = match value.data() {
            AttributeData::String(_, None) => value.id,
            _ => self.module.string(value.as_bytes()?),
        };
        Some(SymbolName { name, evidence: Evidence::Certain })
    }

    fn opaque_symbol(self) -> Option<(SymbolName, Visibility)> {
        self.module.opaque_operations.get(&self.id)?.symbol
    }
}
