//! Symbols are defined once, and references lead to them.

use std::slice;

use super::violation::span_in;
use super::{Verifier, error};
use crate::diagnostic::{Code, MOST_CANDIDATES, closest, one_of, quoted};
use crate::dialect::{Definition, Trait};
use crate::ir::constant::AttributeData;
use crate::ir::symbol::NAME;
use crate::ir::{Operation, RawAttributeId};
use crate::keywords::Visibility;
use crate::lexer::string;
use crate::limits::MAX_DIAGNOSTICS;

impl<'m> Verifier<'m> {
    fn duplicates(&mut self, owner: Operation<'m>) {
        for (name, definitions) in self.memo.get_mut().symbols.table(owner).definitions() {
            for &later in &definitions[1..] {
                let problem = format!("defines {} a second time", reference_to(owner, name));
                let error = error(Code::InvalidSymbol, self.module.operation_at(later), problem);
                let first = self.module.operation_at(definitions[0]).span();
                self.findings.push(error.with_related(first, "first given here"));
            }
        }
    }

    pub(super) fn symbol(&mut self, operation: Operation<'m>, definition: &Definition) {
        if definition.has(Trait::SymbolTable) && operation.children().nth(1).is_some() {
            self.duplicates(operation);
        }
        let is_symbol = definition.has(Trait::Symbol) || definition.has(Trait::Function);
        if is_symbol && operation.possible_symbol().is_some() {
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
        self.references(operation, definition);
    }

    #[inline]
    pub(super) fn references(&mut self, operation: Operation<'m>, definition: &Definition) {
        if let Some((field, kinds)) = &definition.reference
            && let Some(value) = operation.field(*field)
            && !(operation.hooks().is_reference_free)(operation)
        {
            let references = self.module.context.as_array(value).unwrap_or(slice::from_ref(&value));
            references.iter().for_each(|&it| self.reference(operation, definition, it, kinds));
        }
    }

    fn reference(
        &mut self,
        user: Operation<'m>,
        definition: &Definition,
        reference: RawAttributeId,
        kinds: &[String],
    ) {
        let Some(target) = self.resolve(user, reference).filter(|it| !it.is_opaque()) else {
            return;
        };
        if kinds.is_empty() || kinds.iter().any(|kind| kind == target.name()) {
            return self.reference_to_function(user, definition, target);
        }
        let kinds: Vec<_> = kinds.iter().map(|kind| quoted(kind)).collect();
        let error = error(Code::InvalidSymbol, user, format!("must refer to {}", one_of(&kinds)));
        self.findings.push(error.with_related(target.span(), "this is the symbol"));
    }

    /// Gives `None` if the target is unknown, and reports a reference that surely has none.
    fn resolve(&mut self, user: Operation<'m>, reference: RawAttributeId) -> Option<Operation<'m>> {
        let AttributeData::SymbolReference(path) = self.module.context.attribute(reference) else {
            return None;
        };
        let is_table = |it: &Operation| it.has(Trait::SymbolTable) && !it.is_opaque();
        let (&first, rest) = path.split_first()?;
        let nearest = user.symbol_scopes().next().filter(is_table)?;
        let mut found = self
            .memo
            .get_mut()
            .symbols
            .resolve(user, first)
            .or_else(|| self.undefined(user, nearest, first))?;
        for &name in rest {
            let owner = Some(found).filter(is_table)?;
            found = self
                .memo
                .get_mut()
                .symbols
                .member(owner, name)
                .or_else(|| self.undefined(user, owner, name))?;
        }
        Some(found)
    }

    /// Reports that `owner` has no symbol of this name, unless opaque text may define it.
    fn undefined(
        &mut self,
        user: Operation<'m>,
        owner: Operation<'m>,
        name: RawAttributeId,
    ) -> Option<Operation<'m>> {
        if self.memo.get_mut().symbols.has_missed()
            || *self
                .open_tables
                .entry(owner.raw_id())
                .or_insert_with(|| owner.children().any(may_hide_symbols))
        {
            return None;
        }
        let (context, candidates) =
            (&self.module.context, self.memo.get_mut().symbols.table(owner).definitions());
        let is_cheap =
            self.findings.kept().len() < MAX_DIAGNOSTICS && candidates.len() <= MOST_CANDIDATES;
        let names = candidates
            .take_while(|_| is_cheap)
            .filter_map(|(it, _)| str::from_utf8(context.bytes(it)).ok());
        let suggestion = closest(&context.text(name), names).map(string::symbol_reference);
        let misspelt = span_in(user, &string::symbol_reference(&context.text(name)));
        let problem = format!("refers to {}, which is not defined", reference_to(owner, name));
        let error = error(Code::InvalidSymbol, user, problem);
        self.findings.push(error.with_suggestion_at(misspelt, suggestion.as_deref()));
        None
    }
}

fn reference_to(owner: Operation, name: RawAttributeId) -> String {
    quoted(&format!("@{}", owner.context().text(name)))
}

/// Whether an opaque operation may define a symbol that its table does not list. Even one with a
/// definition may, as recovery from an error can join it to the next operation.
fn may_hide_symbols(member: Operation) -> bool {
    let is_named = member.possible_symbol().is_some();
    let names = member.opaque_text().iter().map(|piece| piece.text.matches('@').count());
    member.is_opaque()
        && member.definition().is_none_or(|definition| {
            names.sum::<usize>() > usize::from(is_named)
                || (!is_named && definition.attribute_named(NAME).is_some())
        })
}
