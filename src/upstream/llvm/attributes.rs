//! Attributes such as `llvm.noalias` and `llvm.data_layout`, which any operation or function may have.

use super::functions::linkage_attribute;
use super::types::{is_foreign, may_be};
use crate::asm::brief;
use crate::diagnostic::{Diagnostic, quoted};
use crate::ir::Type;
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::hooks::{DialectAttribute, Holder};
use crate::upstream::interfaces::attributes::invalid_attribute;

pub fn attribute(attribute: &DialectAttribute) -> Option<Diagnostic> {
    let problem = match (attribute.holder, attribute.name) {
        (Holder::Operation, "data_layout") => match attribute.value.as_bytes() {
            Some(layout) => data_layout_problem(&String::from_utf8_lossy(layout))?,
            None => "must be a string".into(),
        },
        (Holder::Operation, _) => return linkage_attribute(attribute),
        (Holder::Result(_), name) if ARGUMENTS_ONLY.contains(&name) => {
            "is only for arguments".into()
        }
        (Holder::Argument(ty) | Holder::Result(ty), _) => parameter_problem(attribute, ty)?,
    };
    invalid_attribute("llvm", attribute, &problem)
}

const ARGUMENTS_ONLY: [&str; 15] = [
    "alignstack",
    "allocalign",
    "allocptr",
    "byref",
    "byval",
    "inalloca",
    "nest",
    "nocapture",
    "nofree",
    "preallocated",
    "readnone",
    "readonly",
    "returned",
    "sret",
    "writeonly",
];

/// What a parameter attribute holds.
#[derive(Clone, Copy)]
enum Holds {
    Nothing,
    Type,
    Integer,
}

/// What a parameter attribute may be attached to.
#[derive(Clone, Copy)]
enum Target {
    Pointer,
    Integer,
    Any,
}

fn parameter_problem(attribute: &DialectAttribute, ty: Type) -> Option<String> {
    let (holds, target) = match attribute.name {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree"
        | "nonnull" => (Holds::Nothing, Target::Pointer),
        "sret" | "byval" | "byref" | "elementtype" | "inalloca" | "preallocated" => {
            (Holds::Type, Target::Pointer)
        }
        "align" | "dereferenceable" | "dereferenceable_or_null" => {
            (Holds::Integer, Target::Pointer)
        }
        "signext" | "zeroext" => (Holds::Nothing, Target::Integer),
        "noundef" | "inreg" | "returned" => (Holds::Nothing, Target::Any),
        "alignstack" => (Holds::Integer, Target::Any),
        _ => return None,
    };
    match (holds, attribute.value.data()) {
        (Holds::Nothing, AttributeData::Unit)
        | (Holds::Type, AttributeData::Type(_))
        | (Holds::Integer, AttributeData::Integer(..) | AttributeData::BigInteger(..)) => {}
        (Holds::Nothing, _) => return Some("takes no value".into()),
        (Holds::Type, _) => return Some("needs a type as its value".into()),
        (Holds::Integer, _) => return Some("needs an integer as its value".into()),
    }
    let (fits, wanted) = match target {
        Target::Pointer => (may_be(ty, "llvm.ptr"), "pointers"),
        Target::Integer => (ty.integer_width().is_some(), "integers"),
        Target::Any => return None,
    };
    // A type that is not yet LLVM's may become any.
    let is_lowered = !is_foreign(ty.context, ty.id) && is_builtin_or_llvm(ty);
    (!fits && is_lowered).then(|| format!("is only for {wanted}, not for {}", brief(ty)))
}

fn is_builtin_or_llvm(ty: Type) -> bool {
    match ty.data() {
        TypeData::Defined(defined) => {
            ty.context.dialects.definition(defined.definition).split_name().0 == "llvm"
                && !ty.is_open()
        }
        data => !matches!(data, TypeData::Opaque(_)),
    }
}

/// Checks the letter that starts each part of a layout such as `e-m:e-i64:64`.
fn data_layout_problem(layout: &str) -> Option<String> {
    let is_known = |part: &&str| part.starts_with(|letter| "eEmSFPAGpifvans".contains(letter));
    let part = layout.split('-').find(|part| !is_known(part)).filter(|_| !layout.is_empty())?;
    Some(format!("has the part {}, which LLVM does not know", quoted(part)))
}
