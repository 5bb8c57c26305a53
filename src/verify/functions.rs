//! Signatures, calls, returns, visibility and linkage.

use super::{Verifier, error};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dialect::{Definition, Role, Trait};
use crate::ir::constant::TypeData;
use crate::ir::{Function, Operation, TypeId, Value};
use crate::keywords::{Linkage, Visibility};

fn known(types: &[TypeId]) -> impl ExactSizeIterator<Item = Option<TypeId>> {
    types.iter().copied().map(Some)
}

impl<'m> Verifier<'m> {
    #[inline]
    pub(super) fn function_rules(&mut self, operation: Operation<'m>, definition: &Definition) {
        if let Some(function) =
            definition.has(Trait::Function).then(|| operation.as_function()).flatten()
        {
            let problem = self
                .type_problem(function)
                .or_else(|| self.signature_problem(function))
                .or_else(|| own_problem(function));
            problem
                .into_iter()
                .for_each(|problem| self.report(Code::InvalidFunction, operation, problem));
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
            && let Some((_, results)) = self.module.context.signature(function.ty().id())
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

    /// Only the generic form can give a function a type of the wrong sort.
    fn type_problem(&self, function: Function) -> Option<String> {
        let (context, ty) = (&self.module.context, function.ty().id());
        let wanted = match (function.operation().name(), context.ty(ty)) {
            ("llvm.func", TypeData::Opaque(opaque)) if opaque.has_name("llvm.func") => return None,
            ("llvm.func", _) if context.as_defined(ty, "llvm.func").is_some() => return None,
            ("llvm.func", _) => "an `!llvm.func`",
            (_, TypeData::Function { .. }) => return None,
            ("func.func" | "gpu.func", _) => "a function type",
            // Another dialect may have a function type of its own.
            (_, TypeData::Defined(_) | TypeData::Opaque(_)) => return None,
            _ => "a function type",
        };
        Some(format!("needs {wanted} as its `function_type`"))
    }

    fn signature_problem(&self, function: Function) -> Option<String> {
        let (operation, context) = (function.operation(), &self.module.context);
        let (inputs, results) = context.signature(function.ty().id())?;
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
        // The entry block of a `gpu.func` has its buffers after the arguments.
        let extra = if operation.name() == "gpu.func" { inputs.len() } else { usize::MAX };
        let (given, wanted) = self.difference(
            function.entry_block()?.arguments().take(extra).map(Value::type_id),
            known(&inputs),
        )?;
        Some(format!("has {given} in its entry block, but its type takes {wanted}"))
    }

    /// Holds a call or a function's address to that function's type.
    pub(super) fn reference_to_function(
        &mut self,
        user: Operation<'m>,
        definition: &Definition,
        target: Operation<'m>,
    ) {
        let Some(function) = target.as_function() else { return };
        let problem = if definition.has(Trait::Call) {
            self.call_problem(user, definition, function.ty().id(), 0)
        } else {
            let own = user
                .results()
                .next()
                .filter(|_| definition.name == "func.constant")
                .and_then(Value::type_id);
            (!self.is_same_type(own, Some(function.ty().id())))
                .then(|| "must have the type of the function that it refers to".into())
        };
        self.findings.extend(problem.map(|problem| {
            error(Code::TypeMismatch, user, problem).with_related(target.span(), "this function")
        }));
    }

    /// The arguments are the call's operand field at `place`.
    fn call_problem(
        &self,
        call: Operation,
        definition: &Definition,
        callee: TypeId,
        place: usize,
    ) -> Option<String> {
        let context = &self.module.context;
        let (inputs, results) = context.signature(callee)?;
        let is_variadic = context
            .as_defined(callee, "llvm.func")
            .is_some_and(|it| context.parameter(it, "varArg").is_some());
        if is_variadic && call.name() == "llvm.call" && call.attribute("var_callee_type").is_none()
        {
            return Some("needs `vararg(…)` with the type of its variadic callee".into());
        }
        let field = definition.fields_of(Role::Operand).nth(place);
        let places = field.map_or(0..0, |(field, _)| self.layout[field].clone());
        let count = if is_variadic { places.len().min(inputs.len()) } else { places.len() };
        let arguments = call.operands().skip(places.start).take(count).map(Value::type_id);
        if let Some((given, wanted)) = self.difference(arguments, known(&inputs)) {
            return Some(format!("passes {given}, but its callee takes {wanted}"));
        }
        let (given, wanted) =
            self.difference(call.results().map(Value::type_id), known(&results))?;
        Some(format!("expects {given}, but its callee returns {wanted}"))
    }

    #[inline]
    pub(super) fn linkage_attribute(&mut self, operation: Operation<'m>) {
        if operation.regions().len() > 0 {
            self.findings.extend(false_linkage(Code::IgnoredLinkage, operation));
        }
    }
}

fn false_linkage(code: Code, operation: Operation) -> Option<Diagnostic> {
    let written = operation.attribute("llvm.linkage").filter(|it| it.as_linkage().is_none())?;
    let meant = written.as_str().and_then(Linkage::from_keyword).map_or("…", Linkage::keyword);
    let finding = error(code, operation, "has an `llvm.linkage` that is not a linkage");
    Some(finding.with_help(format!("write it as `#llvm.linkage<{meant}>`")))
}

/// The linkage that a function has once it is lowered or compiled.
pub(crate) fn declared_linkage(function: Function) -> Result<Linkage, Diagnostic> {
    let (operation, linkage) =
        (function.operation(), function.linkage().unwrap_or(Linkage::External));
    let problem = linkage_problem(linkage, function.is_external());
    let problem = problem.map(|problem| error(Code::InvalidFunction, operation, problem));
    false_linkage(Code::InvalidFunction, operation).or(problem).map_or(Ok(linkage), Err)
}

/// The rules in which the function-like operations differ.
fn own_problem(function: Function) -> Option<String> {
    let operation = function.operation();
    match operation.name() {
        "llvm.func" => linkage_problem(function.linkage()?, function.is_external()),
        "func.func" if function.is_external() && function.visibility() == Visibility::Public => {
            Some("has no body, so it must be `private` or `nested`".into())
        }
        "gpu.func"
            if operation.attribute("gpu.kernel").is_some()
                && !function.ty().signature()?.1.is_empty() =>
        {
            Some("is a kernel, so it cannot have results".into())
        }
        _ => None,
    }
}

/// Why an `llvm.func` cannot have a linkage.
fn linkage_problem(linkage: Linkage, is_external: bool) -> Option<String> {
    match linkage {
        Linkage::Common => Some("cannot have `common` linkage, which is for variables".into()),
        Linkage::External | Linkage::ExternWeak => None,
        _ => is_external.then(|| {
            format!(
                "has no body, so its linkage must be `external` or `extern_weak`, not `{linkage}`"
            )
        }),
    }
}
