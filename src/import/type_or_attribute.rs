//! Translates `TypeDef` and `AttrDef` records.

use super::cpp;
use super::dialect::Shared;
use super::item::{Detail, ImportedItem};
use super::kind::ImportedKind;
use super::predicate::{Logic, Translator};
use super::record::{DagArgument, Record};

pub fn translate(record: Record, shared: &mut Shared, detail: Detail) -> ImportedItem {
    let is_self_type =
        |it: &DagArgument| it.record.is_some_and(|it| it.is("AttributeSelfTypeParameter"));
    let (self_type, parameters): (Vec<_>, Vec<_>) =
        record.arguments("parameters").partition(is_self_type);
    let mut item = ImportedItem::default();
    if detail < Detail::NoSyntax {
        item.state("parameters", parameters.iter().map(|it| parameter(it, record, shared, detail)));
    }
    let is_shaped =
        record.records("traits").any(|it| it.text("trait").ends_with("ShapedType::Trait"));
    item.state(
        "traits",
        self_type.first().map(|_| "typed".into()).or(is_shaped.then(|| "shaped".into())),
    );
    for parameter in parameters.iter().filter(|_| detail < Detail::NoRequirements) {
        let Some((name, ty)) =
            parameter.name.zip(parameter.record.filter(|it| it.is("TypeConstraint")))
        else {
            continue;
        };
        let constraint = Translator::new(record, shared).constraint(ty).decisive();
        if constraint != Logic::TRUE {
            item.require(&format!("${name} is {constraint}"));
        }
    }
    item.state("alias", record.flag("genMnemonicAlias").then(|| record.text("mnemonic").into()));
    if record.is("LocationAttrDef") {
        item.state_opaque("it is a location");
    } else if detail == Detail::NoSyntax {
        item.state_opaque("");
    } else {
        item.state_syntax(record, shared, |_, _| None);
    }
    item
}

fn parameter(argument: &DagArgument, owner: Record, shared: &mut Shared, detail: Detail) -> String {
    let field = |name| argument.record.map_or("", |record| record.text(name));
    let cpp_type = if argument.record.is_some() { field("cppType") } else { argument.text };
    let cpp_type = cpp::without_blanks(cpp_type);
    let is_enum = argument.record.is_some_and(|record| record.is("EnumParameter"));
    let kind = match owner.record("enum") {
        Some(enumeration) if is_enum => ImportedKind::of_enum(enumeration, shared),
        _ if is_enum || field("parser").is_empty() => {
            ImportedKind::of_cpp_type(&cpp_type, owner, shared)
        }
        _ => ImportedKind::plain("unknown"),
    };
    let (name, default) = (argument.name.unwrap_or("value"), field("defaultValue"));
    let is_optional =
        !default.is_empty() || argument.record.is_some_and(|it| it.flag("isOptional"));
    let spelt = (!default.is_empty() && !cpp_type.ends_with("Attr") && detail == Detail::Full)
        .then(|| kind.spell_default(default))
        .flatten();
    match spelt {
        Some(default) => format!("{name}?: {} = {default}", kind.text),
        None if is_optional => format!("{name}?: {}", kind.text),
        None => format!("{name}: {}", kind.text),
    }
}
