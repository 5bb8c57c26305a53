use super::cpp;
use super::item::{Enums, Item};
use super::kind::Kind;
use super::record::{Argument, Record};

/// From a `TypeDef` or an `AttrDef`.
pub fn translate(record: Record, enums: &mut Enums) -> Item {
    let is_self_type =
        |it: &Argument| it.record.is_some_and(|it| it.is("AttributeSelfTypeParameter"));
    let (self_type, parameters): (Vec<_>, Vec<_>) =
        record.arguments("parameters").partition(is_self_type);
    let mut item = Item::default();
    item.state("parameters", parameters.iter().map(|it| parameter(it, record, enums)));
    item.state("traits", self_type.first().map(|_| "typed".into()));
    item.state("alias", record.flag("genMnemonicAlias").then(|| record.text("mnemonic").into()));
    item.state_syntax(record, |_| None);
    item
}

fn parameter(argument: &Argument, owner: Record, enums: &mut Enums) -> String {
    let field = |name| argument.record.map_or("", |record| record.text(name));
    let cpp_type =
        cpp::bare(if argument.record.is_some() { field("cppType") } else { argument.text });
    let is_enum = argument.record.is_some_and(|record| record.is("EnumParameter"));
    let kind = match field("parser") {
        parser if parser.is_empty() || is_enum => {
            let namespace =
                owner.record("dialect").map_or("", |dialect| dialect.text("cppNamespace"));
            match owner.record("enum") {
                Some(enumeration) if is_enum => Kind::of_enum(enumeration, enums),
                _ => Kind::of_cpp_type(&cpp_type, &cpp::bare(namespace), owner.dump, enums),
            }
        }
        _ => Kind::plain("unknown"),
    };
    let (name, default) = (argument.name.unwrap_or("value"), field("defaultValue"));
    match kind.spell_default(default).filter(|_| !cpp_type.ends_with("Attr")) {
        _ if default.is_empty() => format!("{name}: {}", kind.text),
        Some(default) => format!("{name}?: {} = {default}", kind.text),
        None => format!("{name}?: {}", kind.text),
    }
}
