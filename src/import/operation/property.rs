//! Native properties, which ODS declares with a `Property` and not with an `Attr`.

use crate::import::cpp;
use crate::import::dialect::Shared;
use crate::import::format::Position;
use crate::import::kind::ImportedKind;
use crate::import::record::Record;

/// The property that has the enum, within any that only add a default or a constraint.
fn of_enum(property: Record) -> Option<Record> {
    property.chain("baseProperty").find(|it| it.record("enum").is_some())
}

fn is_unit(property: Record) -> bool {
    let is_named_so = |it: Record| it.name().starts_with("UnitProp") || it.is("_cls_UnitProp");
    property.chain("baseProperty").any(is_named_so)
}

/// The kind of the attribute that a property converts to.
pub fn kind<'a>(property: Record<'a>, shared: &mut Shared) -> ImportedKind<'a> {
    if let Some(enumeration) = of_enum(property).and_then(|it| it.record("enum")) {
        return ImportedKind::of_enum(enumeration, shared);
    }
    ImportedKind::plain(match &*cpp::bare(property.text("interfaceType")) {
        _ if is_unit(property) => "any",
        "bool" => "bool",
        "int32_t" | "uint32_t" => "i32",
        "int64_t" | "uint64_t" => "i64",
        "StringRef" => "string",
        _ => "unknown",
    })
}

/// The syntax of `$name`, if that is a property with a parser of its own.
pub fn spell(op: Record, name: &str, position: Position) -> Option<String> {
    let argument = op.arguments("arguments").find(|it| it.name == Some(name))?;
    let property = argument.record.filter(|it| it.is("Property"))?;
    let anchor = if position.is_anchor { "^" } else { "" };
    Some(match of_enum(property).map(|it| it.text("mnemonic")) {
        Some("") => format!("keyword(${name}){anchor}"),
        Some(mnemonic) => format!("`{mnemonic}` `<` keyword(${name}){anchor} `>`"),
        None if !is_unit(property) => return None,
        None if position.is_anchor && position.starts_group => format!("`unit` is(${name}, unit)"),
        // In an `oilist`, or as the anchor of a group, the keyword before it says that it is there.
        None if position.is_anchor || op.text("assemblyFormat").contains("oilist") => {
            format!("is(${name}, unit)")
        }
        None => format!("(`unit` is(${name}, unit) | `unit_absent` is(${name}, false))"),
    })
}
