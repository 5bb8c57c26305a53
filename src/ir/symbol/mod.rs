//! Symbols: their names and visibility, symbol tables, and the lookup and renaming of references.

mod lookup;
mod references;
mod table;

use std::borrow::Cow;

pub use lookup::SymbolLookup;
pub use table::{MovedSymbols, SymbolTable};

use super::constant::AttributeData;
use super::{Operation, RawAttributeId};
use crate::dialect::Trait;
use crate::keywords::Visibility;
use crate::syntax::Evidence;

pub const NAME: &str = "sym_name";

/// The symbol name that an operation defines, or that an opaque operation may define.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SymbolName {
    /// A string without a type.
    pub name: RawAttributeId,
    pub evidence: Evidence,
}

impl<'m> Operation<'m> {
    /// The `sym_name`. An [opaque](Self::is_opaque) operation has one if its text starts like
    /// `op words @name`, and it has a visibility, a function signature, or a body in a symbol
    /// table.
    pub fn symbol_name(self) -> Option<Cow<'m, str>> {
        let symbol = self.possible_symbol().filter(|it| it.evidence > Evidence::Place)?;
        Some(self.context().text(symbol.name))
    }

    /// The `sym_visibility`, or the keyword before an opaque symbol's name. The default is public.
    pub fn visibility(self) -> Visibility {
        self.attribute("sym_visibility")
            .and_then(|it| Visibility::from_keyword(it.as_str()?))
            .or_else(|| Some(self.opaque_symbol()?.1))
            .unwrap_or_default()
    }

    /// The symbol at a path such as `@outer::@inner`, starting from the nearest symbol table, which
    /// may be this operation. Each call scans the tables; for many lookups, use a [`SymbolLookup`].
    pub fn resolve(self, path: &[impl AsRef<str>]) -> Option<Operation<'m>> {
        let table = self.ancestors().find(|outer| outer.has(Trait::SymbolTable))?;
        path.iter().try_fold(table, |table, name| {
            Some(self.module.operation(SymbolTable::new(table).lookup(self.module, name.as_ref())?))
        })
    }

    /// The symbol that the operation defines or may define, even on the weakest evidence.
    pub(crate) fn possible_symbol(self) -> Option<SymbolName> {
        if self.is_opaque() {
            return Some(self.opaque_symbol()?.0);
        }
        let value = self.attribute(NAME)?;
        let name = match value.data() {
            AttributeData::String(_, None) => value.id,
            _ => self.context().string(value.as_bytes()?),
        };
        Some(SymbolName { name, evidence: Evidence::Certain })
    }

    fn opaque_symbol(self) -> Option<(SymbolName, Visibility)> {
        self.module.opaque_operations.get(&self.id)?.symbol
    }
}
