//! The verifiers of `llvm.func` and `llvm.call`, and the rules of linkage.

use super::types;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::hooks::{DialectAttribute, Holder};
use crate::ir::{Attribute, Block, Function, Operation, RawTypeId, Region, Value};
use crate::keywords::Linkage;
use crate::verify::{Known, Subject, Typed, Verdict, error, fail, require};

impl Function<'_> {
    /// The linkage of an `llvm.func`, or the `llvm.linkage` attribute of any other function.
    pub fn linkage(self) -> Option<Linkage> {
        let name = if self.operation().name() == "llvm.func" { "linkage" } else { "llvm.linkage" };
        self.operation().attribute(name)?.as_linkage()
    }
}

impl Attribute<'_> {
    /// The linkage of a `#llvm.linkage<…>`.
    pub fn as_linkage(self) -> Option<Linkage> {
        let AttributeData::Defined(defined, _) = self.data() else { return None };
        let definition = Some(self.context.dialects.definition(defined.definition))
            .filter(|it| it.name == "llvm.linkage")?;
        Linkage::from_keyword(
            &definition.wrapped_enum()?.spelling(self.context.enum_value(self.id)?)?,
        )
    }
}

pub fn function(op: &Subject) -> Verdict {
    let (function, context) = (op.operation.as_function().known()?, op.context());
    let has_llvm_type = match function.ty().data() {
        TypeData::Opaque(opaque) => opaque.has_name("llvm.func"),
        _ => context.as_defined(function.ty().raw_id(), "llvm.func").is_some(),
    };
    require!(has_llvm_type, code = InvalidFunction, "needs an `!llvm.func` as its `function_type`");
    let arguments = function.entry_block().into_iter().flat_map(|entry| entry.arguments());
    require!(
        !arguments.filter_map(Value::type_id).any(|ty| types::is_foreign(context, ty)),
        code = InvalidFunction,
        "{}",
        types::FOREIGN_TYPE
    );
    if let Some(problem) =
        linkage_problem(function.linkage().unwrap_or(Linkage::External), function.is_external())
    {
        fail!(code = InvalidFunction, "{problem}");
    }
    let Some(entry) = function.entry_block() else { return Ok(()) };
    require!(
        !op.has("no_inline") || !op.has("always_inline"),
        code = InvalidFunction,
        "cannot be both `no_inline` and `always_inline`"
    );
    require!(
        op.has("no_inline") || !op.has("optimize_none"),
        code = InvalidFunction,
        "is `optimize_none`, so it must be `no_inline` too"
    );
    if op.has("personality") {
        one_exception_type(op, entry.region().known()?)?;
    }
    Ok(())
}

/// All landing pads of a function give one type, which is also the one that it resumes with.
fn one_exception_type(op: &Subject, body: Region) -> Verdict {
    let mut exceptions =
        body.blocks().flat_map(Block::operations).filter_map(|inner| match inner.name() {
            "llvm.landingpad" => Typed::of(inner.results().next()?).ok(),
            "llvm.resume" if !inner.is_opaque() => Typed::of(inner.operands().next()?).ok(),
            _ => None,
        });
    let first = exceptions.next().known()?;
    let other = exceptions.find(|it| !op.same(it.ty, first.ty)).known()?;
    fail!(at = other, "needs one type for all its exceptions, but has {first} and {other}")
}

pub fn verify_call(call: Operation, callee: RawTypeId) -> Option<&'static str> {
    let is_variadic = call.context().signature(callee)?.is_variadic;
    (is_variadic && call.attribute("var_callee_type").is_none())
        .then_some("needs `vararg(…)` with the type of its variadic callee")
}

/// Warns of a linkage that is written as a string, which mlir-opt accepts and then ignores.
pub fn linkage_attribute(attribute: &DialectAttribute) -> Option<Diagnostic> {
    let is_meant = attribute.name == "linkage" && attribute.value.as_bytes().is_some();
    let is_on_function =
        attribute.holder == Holder::Operation && attribute.operation.regions().len() > 0;
    malformed_linkage(
        Code::IgnoredLinkage,
        Some(attribute.operation).filter(|_| is_meant && is_on_function)?,
    )
}

fn malformed_linkage(code: Code, operation: Operation) -> Option<Diagnostic> {
    let written = operation.attribute("llvm.linkage").filter(|it| it.as_linkage().is_none())?;
    let meant = written.as_str().and_then(Linkage::from_keyword).map_or("…", Linkage::keyword);
    let finding = error(code, operation, "has an `llvm.linkage` that is not a linkage");
    Some(finding.with_help(format!("write it as `#llvm.linkage<{meant}>`")))
}

/// The linkage that a function has once it is lowered or compiled.
pub fn declared_linkage(function: Function) -> Result<Linkage, Diagnostic> {
    let (operation, linkage) =
        (function.operation(), function.linkage().unwrap_or(Linkage::External));
    let problem = linkage_problem(linkage, function.is_external());
    let problem = problem.map(|problem| error(Code::InvalidFunction, operation, problem));
    malformed_linkage(Code::InvalidFunction, operation).or(problem).map_or(Ok(linkage), Err)
}

/// An error message if an `llvm.func` cannot have this linkage.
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
