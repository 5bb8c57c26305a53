//! Symbols are defined once, and references lead to them.

use std::slice;

use rustc_hash::FxHashMap;

use super::{Verifier, error};
use crate::diagnostic::{Code, closest, one_of, quoted};
use crate::dialect::{Definition, Trait};
use crate::ir::constant::AttributeData;
use crate::ir::{AttributeId, Operation};
use crate::keywords::Visibility;

/// A suggestion reads every symbol, so a table with more gives none.
const MOST_CANDIDATES: usize = 2000;

pub struct Table<'m> {
    symbols: FxHashMap<&'m [u8], Operation<'m>>,
    /// Whether an opaque operation in it may define more.
    is_open: bool,
    /// Each later definition of a name, after its first.
    duplicates: Vec<(Operation<'m>, Operation<'m>)>,
}

fn name_of(operation: Operation<'_>) -> Option<&[u8]> {
    operation.attribute("sym_name")?.as_bytes()
}

impl<'m> Verifier<'m> {
    fn table(&mut self, owner: Operation<'m>) -> &Table<'m> {
        self.tables.entry(owner.id()).or_insert_with(|| {
            let mut table =
                Table { symbols: FxHashMap::default(), is_open: false, duplicates: Vec::new() };
            for child in owner.children() {
                table.is_open |= child.is_opaque();
                let Some(name) = name_of(child) else { continue };
                let first = *table.symbols.entry(name).or_insert(child);
                table.duplicates.extend((first != child).then_some((first, child)));
            }
            table
        })
    }

    fn duplicates(&mut self, owner: Operation<'m>) {
        for (first, second) in self.table(owner).duplicates.clone() {
            let name = quoted(&format!("@{}", second.symbol_name().unwrap_or_default()));
            let error = error(Code::InvalidSymbol, second, format!("defines {name} a second time"));
            self.findings.push(error.with_related(first.span(), "first given here"));
        }
    }

    pub(super) fn symbol(&mut self, operation: Operation<'m>, definition: &Definition) {
        if definition.has(Trait::SymbolTable) {
            self.duplicates(operation);
        }
        if definition.name == "builtin.module" {
            let is_plain =
                |name: &str| !name.contains('.') && !matches!(name, "sym_name" | "sym_visibility");
            if let Some((name, _)) = operation.attributes().find(|(name, _)| is_plain(name)) {
                self.report(
                    Code::InvalidOperation,
                    operation,
                    format!(
                        "can have only attributes with a dialect's prefix, not {}",
                        quoted(&name)
                    ),
                );
            }
        }
        let is_symbol = definition.has(Trait::Symbol) || definition.has(Trait::Function);
        if is_symbol && name_of(operation).is_some() {
            if operation
                .attribute("sym_visibility")
                .is_some_and(|it| it.as_str().and_then(Visibility::from_keyword).is_none())
            {
                self.report(
                    Code::InvalidSymbol,
                    operation,
                    "needs \"public\", \"private\" or \"nested\" as its `sym_visibility`",
                );
            }
            if operation
                .parent()
                .and_then(Operation::definition)
                .is_some_and(|parent| !parent.has(Trait::SymbolTable))
            {
                self.report(
                    Code::InvalidSymbol,
                    operation,
                    "defines a symbol, so it must stand directly in a symbol table",
                );
            }
        }
        if let Some((field, kinds)) = &definition.reference
            && let Some(value) = operation.field(*field)
        {
            let references = self.module.context.as_array(value).unwrap_or(slice::from_ref(&value));
            references.iter().for_each(|&it| self.reference(operation, definition, it, kinds));
        }
    }

    fn reference(
        &mut self,
        user: Operation<'m>,
        definition: &Definition,
        reference: AttributeId,
        kinds: &[String],
    ) {
        let Some(target) = self.resolve(user, reference) else { return };
        if kinds.is_empty() || kinds.iter().any(|kind| kind == target.name()) {
            return self.reference_to_function(user, definition, target);
        }
        let kinds: Vec<_> = kinds.iter().map(|kind| quoted(kind)).collect();
        let error = error(Code::InvalidSymbol, user, format!("must refer to {}", one_of(&kinds)));
        self.findings.push(error.with_related(target.span(), "this is the symbol"));
    }

    /// Reports a reference that surely leads nowhere.
    fn resolve(&mut self, user: Operation<'m>, reference: AttributeId) -> Option<Operation<'m>> {
        let context = &self.module.context;
        let AttributeData::SymbolReference(path) = context.attribute(reference) else {
            return None;
        };
        // An operation without a definition may be a table.
        let mut owner = user
            .ancestors()
            .skip(1)
            .find(|outer| outer.definition().is_none_or(|it| it.has(Trait::SymbolTable)))?;
        for &name in path {
            owner.definition().filter(|it| it.has(Trait::SymbolTable) && !owner.is_opaque())?;
            let is_cheap = self.findings.omitted() == 0;
            let table = self.table(owner);
            let Some(&found) = table.symbols.get(context.bytes(name)) else {
                let (name, candidates) = (
                    context.text(name),
                    table
                        .symbols
                        .keys()
                        .filter(|_| is_cheap && table.symbols.len() <= MOST_CANDIDATES),
                );
                let suggestion = closest(
                    &name,
                    candidates.filter_map(|candidate| str::from_utf8(candidate).ok()),
                )
                .map(|it| format!("@{it}"));
                let error = error(
                    Code::InvalidSymbol,
                    user,
                    format!("refers to {}, which is not defined", quoted(&format!("@{name}"))),
                );
                let error = (!table.is_open).then(|| error.with_suggestion(suggestion.as_deref()));
                self.findings.extend(error);
                return None;
            };
            owner = found;
        }
        Some(owner)
    }
}
