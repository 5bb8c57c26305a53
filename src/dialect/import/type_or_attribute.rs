use super::cpp;
use super::item::{Enums, ImportedItem};
use super::kind::ImportedKind;
use super::record::{DagArgument, Record};

/// Translates a `TypeDef` or an `AttrDef` record.
pub fn translate(record: Record, enums: &mut Enums) -> ImportedItem {
    let is_self_type =
        |it: &DagArgument| it.record.is_some_and(|it| it.is("AttributeSelfTypeParameter"));
    let (self_type, parameters): (Vec<_>, Vec<_>) =
        record.arguments("parameters").partition(is_self_type);
    let mut item = ImportedItem::default();
    item.state("parameters", parameters.iter().map(|it| parameter(it, record, enums)));
    item.state("traits", self_type.first().map(|_| "typed".into()));
    item.state("alias", record.flag("genMnemonicAlias").then(|| record.text("mnemonic").into()));
    item.state_syntax(record, |_| None);
    item
}

fn parameter(argument: &DagArgument, owner: Record, enums: &mut Enums) -> String {
    let field = |name| argument.record.map_or("", |record| record.text(name));
    let cpp_type =
        cpp::bare(if argument.record.is_some() { field("cppType") } else { argument.text });
    let is_enum = argument.record.is_some_and(|record| record.is("EnumParameter"));
    let kind = match field("parser") {
        parser if parser.is_empty() || is_enum => {
            let namespace =
                owner.record("dialect").map_or("", |dialect| dialect.text("cppNamespace"));
            match owner.record("enum") {
                Some(enumeration) if is_enum => ImportedKind::of_enum(enumeration, enums),
                _ => ImportedKind::of_cpp_type(&cpp_type, &cpp::bare(namespace), owner.dump, enums),
            }
        }
        _ => ImportedKind::plain("unknown"),
    };
    let (name, default) = (argument.name.unwrap_or("value"), field("defaultValue"));
    match kind.spell_default(default).filter(|_| !cpp_type.ends_with("Attr")) {
        _ if default.is_empty() => format!("{name}: {}", kind.text),
        Some(default) => format!("{name}?: {} = {default}", kind.text),
        None => format!("{name}?: {}", kind.text),
    }
}
