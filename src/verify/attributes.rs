//! Hands each attribute with a dialect's prefix, such as `llvm.noalias`, to that dialect.

use super::Verifier;
use crate::ir::hooks::{DialectAttribute, Holder};
use crate::ir::{Function, Operation, RawAttributeId};

impl<'m> Verifier<'m> {
    #[inline]
    pub(super) fn dialect_attributes(&mut self, operation: Operation<'m>) {
        self.entries(operation, Holder::Operation, operation.entries());
    }

    /// The attributes of a function's arguments and results.
    pub(super) fn parameter_attributes(&mut self, function: Function<'m>) {
        let (operation, module) = (function.operation(), self.module);
        for name in ["arg_attrs", "res_attrs"] {
            let Some(dictionaries) = operation.attribute(name).and_then(|it| it.as_array()) else {
                continue;
            };
            let Some(signature) = module.context.signature(function.ty().raw_id()) else { return };
            let is_argument = name == "arg_attrs";
            let types = if is_argument { &signature.inputs } else { &signature.results };
            for (dictionary, ty) in dictionaries.zip(types.iter().map(|&ty| module.type_at(ty))) {
                let holder = if is_argument { Holder::Argument(ty) } else { Holder::Result(ty) };
                let entries = module.context.as_dictionary(dictionary.id).unwrap_or_default();
                self.entries(operation, holder, entries);
            }
        }
    }

    #[inline]
    fn entries(
        &mut self,
        operation: Operation<'m>,
        holder: Holder<'m>,
        entries: &[(RawAttributeId, RawAttributeId)],
    ) {
        let module = self.module;
        let finding = |&(key, value): &(RawAttributeId, RawAttributeId)| {
            let key = Some(module.context.bytes(key)).filter(|key| key.contains(&b'.'))?;
            let (dialect, name) = str::from_utf8(key).ok()?.split_once('.')?;
            let verify = module.context.hooks.of_dialect(dialect)?.verify_attribute?;
            verify(&DialectAttribute { operation, holder, name, value: module.attribute_at(value) })
        };
        self.findings.extend(entries.iter().filter_map(finding));
    }
}
