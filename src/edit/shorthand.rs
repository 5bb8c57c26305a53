//! Completes a new value from the one that it replaces: `7` for `1 : i8` is `7 : i8`.

use crate::ir::constant::{FloatType, TypeData};
use crate::ir::{Attribute, AttributeKind, Type};
use crate::lexer::string;
use crate::syntax::{Node, NodeKind, Tree};

/// A value, and the type to write after it where the place does not imply one.
pub struct Completed {
    pub value: String,
    pub ty: Option<String>,
}

impl Completed {
    pub fn in_full(&self) -> String {
        self.ty.iter().fold(self.value.clone(), |value, ty| format!("{value} : {ty}"))
    }
}

/// `written` is the text of the `old` value, whose spelling of the type is kept.
pub fn complete(value: &str, old: Option<Attribute>, written: Option<Node>) -> Completed {
    use AttributeKind::*;
    let (kind, ty) = (old.map(Attribute::kind), old.and_then(Attribute::ty));
    let is_boolean = ["true", "false"].contains(&value);
    let value = match (kind, ty) {
        (Some(Bool | Integer | Float), Some(ty)) if is_number(value) => number(value, ty),
        (Some(DenseElements | DenseResource | SparseElements), Some(ty))
            if is_number(value) || is_boolean =>
        {
            format!("dense<{}>", number(value, ty.element().unwrap_or(ty)))
        }
        (Some(DenseElements | DenseResource | SparseElements), Some(ty))
            if is_untyped_elements(value, ty) =>
        {
            value.into()
        }
        (Some(SymbolReference), _)
            if !value.is_empty() && value.bytes().all(|it| string::continues_word(&it)) =>
        {
            return Completed { value: string::symbol_reference(value), ty: None };
        }
        _ => return Completed { value: value.into(), ty: None },
    };
    let literal = written.filter(|it| matches!(it.kind(), NodeKind::Literal | NodeKind::Elements));
    let own_type = literal
        .and_then(|it| it.children().last())
        .filter(|ty| ty.tokens().text(ty.first_token() - 1) == ":");
    // MLIR takes a bare number to be of these types, so they need not be added.
    let is_usual = |ty: &std::string::String| ty == if value.contains('.') { "f64" } else { "i64" };
    let ty = own_type
        .map(|it| it.text().into())
        .or(ty.map(|it| it.to_string()).filter(|it| !is_usual(it)));
    Completed { value, ty }
}

/// Whether `text` is a `dense<…>` or the like that lacks only its `: type`.
fn is_untyped_elements(text: &str, ty: Type) -> bool {
    let typed = format!("{text} : {ty}");
    let tree = Tree::parse_attribute(&typed, &ty.context.dialects);
    tree.is_ok_and(|tree| tree.root(&typed).kind() == NodeKind::Elements)
}

fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok()
        || text.strip_prefix("0x").is_some_and(|it| it.bytes().all(|it| it.is_ascii_hexdigit()))
}

/// MLIR wants a point in a float, and has only bits for one that is not finite.
fn number(text: &str, ty: Type) -> String {
    match (ty.data(), text.parse::<f64>()) {
        (TypeData::Float(float), Ok(value))
            if text.ends_with(char::is_alphabetic) && !value.is_finite() =>
        {
            FloatType::hex(float.encode(value))
        }
        (TypeData::Float(_), Ok(_)) if !text.contains('.') => {
            let (digits, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
            format!("{digits}.0{exponent}")
        }
        _ => text.into(),
    }
}
