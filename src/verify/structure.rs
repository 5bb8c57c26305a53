//! Parents, terminators and branches.

use super::{Verifier, error};
use crate::asm::brief;
use crate::diagnostic::{Code, one_of, quoted};
use crate::dialect::{Definition, Role, Trait};
use crate::ir::{Block, Operation, Value};

impl<'m> Verifier<'m> {
    #[inline]
    pub(super) fn place(&mut self, operation: Operation<'m>, definition: Option<&Definition>) {
        let is_terminator = definition.is_some_and(|it| it.has(Trait::Terminator));
        if (is_terminator || (operation.successors().len() > 0 && !operation.is_opaque()))
            && let Some(next) = operation.next()
        {
            let error =
                error(Code::InvalidStructure, operation, "must be the last operation in its block");
            self.findings.push(error.with_related(next.span(), "this follows it"));
        }
        for successor in operation.successors().filter(|_| !operation.is_opaque()) {
            if successor.region() != operation.block().and_then(Block::region) {
                self.report(
                    Code::InvalidStructure,
                    operation,
                    "branches to a block of another region",
                );
            } else if successor.region().and_then(|region| region.entry_block()) == Some(successor)
            {
                self.report(
                    Code::InvalidStructure,
                    operation,
                    "branches to the entry block of its region",
                );
            }
        }
        let Some(parents) = definition.map(|it| &it.parents).filter(|parents| !parents.is_empty())
        else {
            return;
        };
        // The name of an opaque operation may lack its dialect.
        let is_allowed = |parent: Operation| {
            parents.iter().any(|name| name == parent.name())
                || (parent.is_opaque() && !parent.name().contains('.'))
        };
        if !operation.parent().is_some_and(is_allowed) {
            let names: Vec<_> = parents.iter().map(|name| quoted(name)).collect();
            self.report(
                Code::InvalidStructure,
                operation,
                format!("must stand directly in {}", one_of(&names)),
            );
        }
    }

    pub(super) fn regions(&mut self, operation: Operation<'m>, definition: Option<&Definition>) {
        let definition = definition.filter(|_| !operation.is_opaque());
        let has = |wanted| definition.is_some_and(|it| it.has(wanted));
        for (number, region) in operation.regions().enumerate() {
            let count = region.blocks().len();
            if (count > 1 && has(Trait::SingleBlock))
                || (count == 0 && has(Trait::SymbolTable) && has(Trait::SingleBlock))
            {
                self.report(
                    Code::InvalidStructure,
                    operation,
                    format!("needs one block in its region {number}, but has {count}"),
                );
            }
            if has(Trait::NoRegionArguments)
                && region.entry_block().is_some_and(|entry| entry.arguments().len() > 0)
            {
                self.report(
                    Code::InvalidStructure,
                    operation,
                    "cannot have arguments in its regions",
                );
            }
            let is_optional = operation.is_opaque()
                || (count == 1 && (definition.is_none() || has(Trait::NoTerminator)));
            for block in region.blocks().filter(|_| !is_optional) {
                self.terminator(
                    operation,
                    block,
                    definition.and_then(|it| it.terminator_of(number)),
                );
            }
        }
    }

    fn terminator(&mut self, owner: Operation<'m>, block: Block<'m>, wanted: Option<&str>) {
        match (block.last(), wanted) {
            (None, _) => self.report(
                Code::InvalidStructure,
                owner,
                "has an empty block, which needs at least a terminator",
            ),
            (Some(last), _) if last.is_opaque() && last.definition().is_none() => {}
            (Some(last), Some(wanted)) if last.name() != wanted => {
                let error = error(
                    Code::InvalidStructure,
                    owner,
                    format!("needs {} at the end of its region", quoted(wanted)),
                );
                self.findings.push(error.with_related(last.span(), "this is there"));
            }
            (Some(last), _) if last.definition().is_some_and(|it| !it.has(Trait::Terminator)) => {
                self.report(Code::InvalidStructure, last, "ends its block, but is no terminator");
            }
            _ => {}
        }
    }

    /// Checks the operands of a branch: its first list goes to its first successor, and so on.
    pub(super) fn branches(&mut self, operation: Operation<'m>, definition: &Definition) {
        if !definition.has(Trait::Branch) {
            return;
        }
        let mut lists = Vec::new();
        for (id, field) in definition.fields_of(Role::Operand).filter(|(_, field)| field.is_list())
        {
            let whole = self.layout[id].clone();
            match field
                .sizes
                .and_then(|sizes| self.module.context.integers(operation.field(sizes)?))
            {
                Some(sizes) => lists.extend(sizes.scan(whole.start, |start, size| {
                    Some((
                        std::mem::replace(start, start.saturating_add(size as usize)),
                        size as usize,
                    ))
                })),
                None => lists.push((whole.start, whole.len())),
            }
        }
        for (number, (successor, (start, length))) in operation.successors().zip(lists).enumerate()
        {
            let given =
                operation.operands_in(start..start.saturating_add(length)).map(Value::type_id);
            if let Some(problem) = self.difference(given, successor.arguments().map(Value::type_id))
            {
                self.report(
                    Code::TypeMismatch,
                    operation,
                    format!(
                        "passes {} to its successor {number}, which takes {}",
                        problem.0, problem.1
                    ),
                );
            }
        }
    }

    /// Checks what the regions' terminators yield, which is their last list of operands.
    /// Terminators of other dialects are not checked.
    #[inline]
    pub(super) fn yields(&mut self, operation: Operation<'m>, definition: &Definition) {
        let Some(last) = definition.yields.last() else { return };
        for (number, region) in operation.regions().enumerate() {
            let (field, mut wanted) = (*definition.yields.get(number).unwrap_or(last), Vec::new());
            let role = definition.fields[field].role;
            operation.values_of(role, &self.layout, field, |value| wanted.push(value.type_id()));
            for end in region.blocks().filter_map(Block::last).filter(|end| !end.is_opaque()) {
                let Some(own) = end.definition().filter(|own| {
                    own.has(Trait::Terminator) && own.split_name().0 == definition.split_name().0
                }) else {
                    continue;
                };
                let singles = own.fields_of(Role::Operand).take_while(|(_, it)| !it.is_list());
                let given = end.operands().skip(singles.count()).map(Value::type_id);
                if let Some((given, wanted)) = self.difference(given, wanted.iter().copied()) {
                    let problem =
                        format!("gets {given} from {}, but needs {wanted}", quoted(end.name()));
                    let error = error(Code::TypeMismatch, operation, problem);
                    self.findings.push(error.with_related(end.span(), "from here"));
                }
            }
        }
    }

    /// The first difference between two lists of types, in words: what is given, and what is
    /// wanted.
    pub(super) fn difference<Types: ExactSizeIterator<Item = Option<crate::ir::RawTypeId>>>(
        &self,
        given: impl ExactSizeIterator<Item = Types::Item>,
        wanted: Types,
    ) -> Option<(String, String)> {
        if given.len() != wanted.len() {
            return Some((
                format!("{} value{}", given.len(), if given.len() == 1 { "" } else { "s" }),
                wanted.len().to_string(),
            ));
        }
        let (given, wanted) =
            given.zip(wanted).find(|&(given, wanted)| !self.is_same_type(given, wanted))?;
        Some((brief(self.module.type_at(given?)), brief(self.module.type_at(wanted?))))
    }
}
