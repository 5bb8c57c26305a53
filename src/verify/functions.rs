//! Signatures, calls and returns.

use super::{Verifier, error};
use crate::diagnostic::{Code, quoted};
use crate::dialect::{Definition, Origin, Role, Trait, split_at_dot};
use crate::ir::constant::TypeData;
use crate::ir::hooks::Signature;
use crate::ir::{Function, Operation, RawTypeId, Value};

fn known(types: &[RawTypeId]) -> impl ExactSizeIterator<Item = Option<RawTypeId>> {
    types.iter().copied().map(Some)
}

impl<'m> Verifier<'m> {
    #[inline]
    pub(super) fn function_rules(&mut self, operation: Operation<'m>, definition: &Definition) {
        if let Some(function) =
            definition.has(Trait::Function).then(|| operation.as_function()).flatten()
        {
            let problem =
                type_problem(function).or_else(|| self.signature_problem(function, definition));
            match problem {
                Some(problem) => self.report(Code::InvalidFunction, operation, problem),
                None => self.parameter_attributes(function),
            }
        }
        if definition.has(Trait::Call)
            && definition.reference.is_none()
            && let Some(callee) = operation.operands().next().and_then(Value::type_id)
            && let Some(problem) = self.call_problem(operation, definition, callee, 1)
        {
            self.report(Code::TypeMismatch, operation, problem);
        }
        if definition.has(Trait::Return)
            && let Some(function) = operation.parent().and_then(Operation::as_function)
            // While it is lowered, a function may hold the return of another dialect.
&& (definition.origin == Origin::User || split_at_dot(function.operation().name()).map(|it| it.0) == Some(definition.split_name().0))
&& let Some(Signature { results, .. }) =
                self.module.context.signature(function.ty().raw_id())
            && let Some((given, wanted)) =
                self.difference(operation.operands().map(Value::type_id), known(&results))
        {
            let error = error(
                Code::TypeMismatch,
                operation,
                format!("returns {given}, but its function returns {wanted}"),
            );
            self.findings.push(error.with_related(function.operation().span(), "this function"));
        }
    }

    fn signature_problem(&self, function: Function, definition: &Definition) -> Option<String> {
        let (operation, context) = (function.operation(), &self.module.context);
        let Signature { inputs, results, .. } = context.signature(function.ty().raw_id())?;
        for (name, noun, count) in
            [("arg_attrs", "argument", inputs.len()), ("res_attrs", "result", results.len())]
        {
            let Some(dictionaries) = operation.attribute(name).and_then(|list| list.as_array())
            else {
                continue;
            };
            if dictionaries.len() != count {
                return Some(format!("needs one dictionary for each {noun} in its `{name}`"));
            }
            if let Some((key, _)) = dictionaries
                .filter_map(|it| it.as_dictionary())
                .flatten()
                .find(|(key, _)| !key.contains('.'))
            {
                return Some(format!(
                    "can give its {noun}s only attributes with a dialect's prefix, not {}",
                    quoted(&key)
                ));
            }
        }
        // A grammar may list more arguments after those of the signature, as for GPU buffers.
        let lists = definition
            .fields
            .iter()
            .filter(|it| matches!(it.role, Role::Argument(_)) && !it.is_local);
        let most = if lists.count() > 1 { inputs.len() } else { usize::MAX };
        let (given, wanted) = self.difference(
            function.entry_block()?.arguments().take(most).map(Value::type_id),
            known(&inputs),
        )?;
        Some(format!("has {given} in its entry block, but its type takes {wanted}"))
    }

    /// Checks a call, or another reference to a function, against that function's type.
    pub(super) fn reference_to_function(
        &mut self,
        user: Operation<'m>,
        definition: &Definition,
        target: Operation<'m>,
    ) {
        let Some(function) = target.as_function() else { return };
        let problem = if definition.has(Trait::Call) {
            self.call_problem(user, definition, function.ty().raw_id(), 0)
        } else {
            user.hooks()
                .verify_callee
                .and_then(|verify| verify(user, function.ty().raw_id()))
                .map(String::from)
        };
        self.findings.extend(problem.map(|problem| {
            error(Code::TypeMismatch, user, problem).with_related(target.span(), "this function")
        }));
    }

    /// Compares a call with the type of its callee. `place` says which of the call's operand fields
    /// holds the arguments.
    fn call_problem(
        &self,
        call: Operation,
        definition: &Definition,
        callee: RawTypeId,
        place: usize,
    ) -> Option<String> {
        let Signature { inputs, results, is_variadic } = self.module.context.signature(callee)?;
        if let Some(problem) = call.hooks().verify_callee.and_then(|verify| verify(call, callee)) {
            return Some(problem.into());
        }
        let field = definition.fields_of(Role::Operand).nth(place);
        let places = field.map_or(0..0, |(field, _)| self.layout[field].clone());
        let count = if is_variadic { places.len().min(inputs.len()) } else { places.len() };
        let arguments = call.operands_in(places.start..places.start + count).map(Value::type_id);
        if let Some((given, wanted)) = self.difference(arguments, known(&inputs)) {
            return Some(format!("passes {given}, but its callee takes {wanted}"));
        }
        let (given, wanted) =
            self.difference(call.results().map(Value::type_id), known(&results))?;
        Some(format!("expects {given}, but its callee returns {wanted}"))
    }
}

/// A dialect may have a function type of its own.
fn type_problem(function: Function) -> Option<String> {
    let may_fit = matches!(
        function.ty().data(),
        TypeData::Function { .. } | TypeData::Defined(_) | TypeData::Opaque(_)
    );
    (!may_fit).then(|| "needs a function type as its `function_type`".into())
}
