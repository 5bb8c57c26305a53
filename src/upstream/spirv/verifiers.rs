//! The rules of SPIR-V's modules and symbols.

use crate::asm::brief;
use crate::diagnostic::{Diagnostic, quoted};
use crate::ir::constant::AttributeData;
use crate::ir::hooks::{DialectAttribute, Holder, OperationVerifier};
use crate::ir::{Operation, Type};
use crate::upstream::interfaces::attributes::{invalid_attribute, unknown_attribute};
use crate::verify::{Known, Subject, Verdict, counted, require, verifiers};

pub const ALL: fn(&str) -> Option<OperationVerifier> = verifiers! {
    "module" => module,
    "EntryPoint" => entry_point,
    "mlir.addressof" => |op| has_type_of(op, "pointer", "variable"),
    "mlir.referenceof" => |op| has_type_of(op, "reference", "spec_const"),
    "SpecConstantComposite" => composite,
    "Variable" => variable,
};

fn module(op: &Subject) -> Verdict {
    let functions = op.operation.children().filter(|it| it.name() == "spirv.func");
    // An opaque name may lack its default dialect.
    for inner in op.operation.children().chain(functions.flat_map(Operation::children)) {
        require!(
            inner.name().starts_with("spirv.") || inner.is_opaque(),
            code = InvalidStructure,
            "can hold only operations of `spirv`, but has {}",
            quoted(inner.name())
        );
    }
    Ok(())
}

fn entry_point(op: &Subject) -> Verdict {
    let module = op.operation.parent().filter(|it| it.name() == "spirv.module").known()?;
    let function = op.attribute("fn")?;
    require!(
        op.symbol(function).is_ok() || module.children().any(Operation::is_opaque),
        code = InvalidSymbol,
        "names {}, which its module does not define",
        quoted(&function.to_string())
    );
    Ok(())
}

/// The type of a global variable or a specialization constant.
fn declared_type(symbol: Operation<'_>) -> Verdict<Type<'_>> {
    let of_value = || symbol.attribute("default_value")?.ty();
    symbol.attribute("type").and_then(|it| it.as_type()).or_else(of_value).known()
}

fn has_type_of(op: &Subject, result: &str, reference: &str) -> Verdict {
    let (result, ty) = (op.typed(result)?, declared_type(op.symbol(op.attribute(reference)?)?)?);
    require!(
        op.same(result.ty, ty),
        at = result,
        "gives {result}, but its symbol is a {}",
        brief(ty)
    );
    Ok(())
}

fn composite(op: &Subject) -> Verdict {
    let (context, ty) = (op.context(), declared_type(op.operation)?);
    let parameter = |kind, name| context.parameter(context.as_defined(ty.raw_id(), kind)?, name);
    let constituents = op.attribute("constituents")?.as_array().known()?;
    let (count, types) =
        match (parameter("spirv.array", "size"), parameter("spirv.struct", "members")) {
            (Some(size), _) => {
                let element =
                    parameter("spirv.array", "element").and_then(|it| context.as_type(it));
                (context.as_integer(size).known()?, vec![element])
            }
            (_, Some(members)) => {
                let members = context.as_array(members).known()?;
                (members.len() as i128, members.iter().map(|&it| context.as_type(it)).collect())
            }
            _ => (ty.data().element_count().known()?.into(), vec![ty.data().element()]),
        };
    require!(
        constituents.len() as i128 == count,
        "has {}, but {} has {count}",
        counted(constituents.len(), "constituent"),
        brief(ty)
    );
    for (constituent, wanted) in constituents.zip(types.into_iter().cycle()) {
        let (found, wanted) = (
            declared_type(op.symbol(constituent)?)?,
            op.operation.module().type_at(wanted.known()?),
        );
        require!(
            op.same(found, wanted),
            code = TypeMismatch,
            "needs a constituent of type {}, but has {}",
            brief(wanted),
            brief(found)
        );
    }
    Ok(())
}

fn variable(op: &Subject) -> Verdict {
    for name in ["descriptor_set", "binding", "built_in"] {
        require!(
            op.operation.attribute(name).is_none(),
            "cannot have a `{name}`, which is for `spirv.GlobalVariable`"
        );
    }
    let initializer = op.optional("initializer")?.known()?;
    let source = initializer.value.defining_operation().filter(|it| !it.is_opaque());
    let is_constant = |it: Operation| {
        matches!(it.name(), "spirv.Constant" | "spirv.mlir.referenceof" | "spirv.mlir.addressof")
    };
    require!(
        source.is_none_or(is_constant),
        code = InvalidOperation,
        at = initializer,
        "needs a constant or a global variable as its initializer"
    );
    Ok(())
}

pub fn attribute(attribute: &DialectAttribute) -> Option<Diagnostic> {
    let wanted = match (attribute.holder, attribute.name) {
        (Holder::Operation, "entry_point_abi" | "target_env") => attribute.name,
        (Holder::Argument(_), "interface_var_abi") => attribute.name,
        (Holder::Argument(_), "decoration") | (Holder::Result(_), _) => return None,
        _ => return unknown_attribute("spirv", attribute),
    };
    let is_builtin =
        !matches!(attribute.value.data(), AttributeData::Defined(..) | AttributeData::Opaque(..));
    invalid_attribute(
        "spirv",
        Some(attribute).filter(|_| is_builtin)?,
        &format!("must be a `#spirv.{wanted}`"),
    )
}
