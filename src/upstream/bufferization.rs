//! The `bufferization` dialect.

use super::interfaces::attributes::{invalid_attribute, unknown_attribute};
use crate::diagnostic::Diagnostic;
use crate::ir::constant::AttributeData;
use crate::ir::hooks::{DialectAttribute, DialectHooks, Holder};

pub const HOOKS: DialectHooks =
    DialectHooks { verify_attribute: Some(attribute), ..DialectHooks::new("bufferization") };

fn attribute(attribute: &DialectAttribute) -> Option<Diagnostic> {
    let (operation, value) = (attribute.operation, attribute.value);
    let is_of_a_dialect =
        matches!(value.data(), AttributeData::Defined(..) | AttributeData::Opaque(..));
    let problem = match (attribute.holder, attribute.name) {
        (Holder::Result(_), _) => None,
        (Holder::Argument(_), "writable") if value.as_bool().is_none() => {
            Some("must be `true` or `false`")
        }
        (Holder::Argument(_), "writable") => {
            operation.as_function()?.is_external().then_some("is only for a function with a body")
        }
        (Holder::Argument(_), "access") => {
            let is_known = matches!(value.as_str(), Some("none" | "read" | "write" | "read-write"));
            (!is_known).then_some(r#"must be "none", "read", "write" or "read-write""#)
        }
        (Holder::Argument(_), "buffer_layout") => {
            let is_layout =
                matches!(value.data(), AttributeData::AffineMap(_) | AttributeData::Strided { .. });
            (!is_layout && !is_of_a_dialect).then_some("must be the layout of a memref")
        }
        (Holder::Operation, "manual_deallocation") => None,
        _ => return unknown_attribute("bufferization", attribute),
    };
    invalid_attribute("bufferization", attribute, problem?)
}
