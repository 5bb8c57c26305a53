//! Findings about an attribute with a dialect's prefix.

use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::hooks::DialectAttribute;
use crate::verify::error;

/// `problem` follows the name of the attribute.
pub fn invalid_attribute(
    dialect: &str,
    attribute: &DialectAttribute,
    problem: &str,
) -> Option<Diagnostic> {
    let name = quoted(&format!("{dialect}.{}", attribute.name));
    Some(error(Code::InvalidAttribute, attribute.operation, format!("has {name}, which {problem}")))
}

/// For a dialect that refuses the names that it does not know. Other releases knew others.
pub fn unknown_attribute(dialect: &str, attribute: &DialectAttribute) -> Option<Diagnostic> {
    let is_current = !attribute.value.context.dialects.has_replacement();
    invalid_attribute(
        dialect,
        Some(attribute).filter(|_| is_current)?,
        &format!("`{dialect}` does not allow there"),
    )
}
