//! The kinds and defaults of attributes and parameters.

use std::collections::HashSet;

use super::cpp;
use super::item::{self, Enums};
use super::record::{DEEPEST, Dump, Record};

/// The kind of an attribute as the notation writes it, with the records that are needed to write
/// the attribute's default.
#[derive(Default)]
pub struct ImportedKind<'a> {
    pub text: String,
    pub enumeration: Option<Record<'a>>,
    /// The attribute that wraps the enum.
    wrapper: Option<Record<'a>>,
}

const STORAGE_TYPES: [(&str, &str); 27] = [
    ("Attribute", "any"),
    ("UnitAttr", "unit"),
    ("BoolAttr", "bool"),
    ("IntegerAttr", "integer"),
    ("FloatAttr", "float"),
    ("StringAttr", "string"),
    ("TypeAttr", "type"),
    ("SymbolRefAttr", "reference"),
    ("FlatSymbolRefAttr", "flat_reference"),
    ("DictionaryAttr", "dictionary"),
    ("ArrayAttr", "array<any>"),
    ("AffineMapAttr", "affine_map"),
    ("IntegerSetAttr", "affine_set"),
    ("ElementsAttr", "elements"),
    ("DenseElementsAttr", "elements"),
    ("DenseIntElementsAttr", "elements"),
    ("DenseFPElementsAttr", "elements"),
    ("DenseBoolArrayAttr", "dense<bool>"),
    ("DenseI8ArrayAttr", "dense<i8>"),
    ("DenseI16ArrayAttr", "dense<i16>"),
    ("DenseI32ArrayAttr", "dense<i32>"),
    ("DenseI64ArrayAttr", "dense<i64>"),
    ("DenseF32ArrayAttr", "dense<f32>"),
    ("DenseF64ArrayAttr", "dense<f64>"),
    ("bool", "bool"),
    ("StringRef", "string"),
    ("std::string", "string"),
];

impl<'a> ImportedKind<'a> {
    pub fn plain(text: &str) -> Self {
        ImportedKind { text: text.into(), ..ImportedKind::default() }
    }

    pub fn of_enum(enumeration: Record<'a>, enums: &mut Enums) -> Self {
        ImportedKind {
            text: declare(enumeration, enums),
            enumeration: Some(enumeration),
            wrapper: None,
        }
    }

    /// The kind for an `Attr` constraint of an operation.
    pub fn of_constraint(constraint: Record<'a>, enums: &mut Enums, depth: usize) -> Self {
        let base = constraint.chain("baseAttr").last().unwrap_or(constraint);
        let storage = cpp::bare(constraint.text("storageType"));
        let number = constraint
            .record("valueType")
            .and_then(|ty| cpp::built_type(ty.text("builderCall"), ty.dump));
        match (&*storage, number, base.record("elementAttr")) {
            _ if base.is("EnumAttrInfo") => ImportedKind::of_enum(base, enums),
            _ if base.name() == "SymbolNameAttr" => ImportedKind::plain("symbol"),
            ("IntegerAttr" | "FloatAttr", Some(number), _) => ImportedKind::plain(&number),
            ("ArrayAttr", _, Some(element)) if depth < DEEPEST => ImportedKind::plain(&format!(
                "array<{}>",
                ImportedKind::of_constraint(element, enums, depth + 1).text
            )),
            _ if base.is("AttrDef")
                && let Some(kind) = ImportedKind::of_definition(base) =>
            {
                kind
            }
            _ => ImportedKind::of_class(&storage, base.dump)
                .unwrap_or_else(|| ImportedKind::plain("any")),
        }
    }

    fn of_class(class: &str, dump: &'a Dump) -> Option<Self> {
        if let Some((_, text)) = STORAGE_TYPES.iter().find(|(known, _)| *known == class) {
            return Some(ImportedKind::plain(text));
        }
        ImportedKind::of_definition(dump.with_cpp_type("AttrDef", class)?)
    }

    fn of_definition(definition: Record<'a>) -> Option<Self> {
        let dump = definition.dump;
        let only = definition
            .arguments("parameters")
            .next()
            .filter(|_| definition.arguments("parameters").count() == 1);
        let by_type = || dump.with_cpp_type("EnumInfo", &cpp::bare(only?.text));
        Some(ImportedKind {
            text: format!("#{}", definition.full_name()?),
            enumeration: definition.record("enum").or_else(by_type),
            wrapper: Some(definition),
        })
    }

    /// The kind for a parameter of this C++ type. The type is looked up in `namespace` first.
    pub fn of_cpp_type(cpp_type: &str, namespace: &str, dump: &'a Dump, enums: &mut Enums) -> Self {
        let cpp_type = cpp_type.trim_start_matches("::");
        let inside =
            |wrapper| cpp_type.strip_prefix(wrapper)?.strip_suffix('>').filter(|it| it.len() < 200);
        if let Some(element) = inside("ArrayRef<").or_else(|| inside("SmallVector<")) {
            return ImportedKind::plain(&format!(
                "list<{}>",
                ImportedKind::of_cpp_type(element, namespace, dump, enums).text
            ));
        }
        if let Some(value) = inside("std::optional<") {
            return ImportedKind::of_cpp_type(value, namespace, dump, enums);
        }
        let local = format!("{namespace}::{cpp_type}");
        let find = |class| {
            dump.with_cpp_type(class, &local).or_else(|| dump.with_cpp_type(class, cpp_type))
        };
        match cpp_type {
            "int" | "int8_t" | "int16_t" | "int32_t" | "int64_t" => ImportedKind::plain("i64"),
            "unsigned" | "unsignedint" | "uint8_t" | "uint16_t" | "uint32_t" | "uint64_t"
            | "size_t" => ImportedKind::plain("ui64"),
            "double" | "float" => ImportedKind::plain("f64"),
            _ if let Some(kind) = ImportedKind::of_class(&local, dump)
                .or_else(|| ImportedKind::of_class(cpp_type, dump)) =>
            {
                kind
            }
            _ if let Some(enumeration) = find("EnumInfo") => {
                ImportedKind::of_enum(enumeration, enums)
            }
            _ if let Some(name) = find("TypeDef").and_then(Record::full_name) => {
                ImportedKind::plain(&format!("!{name}"))
            }
            _ if cpp_type.ends_with("Type") || cpp_type.ends_with("TypeInterface") => {
                ImportedKind::plain("type")
            }
            _ if ["Attr", "AttrInterface", "Loc"].iter().any(|end| cpp_type.ends_with(end)) => {
                ImportedKind::plain("any")
            }
            _ => ImportedKind::plain("unknown"),
        }
    }

    /// A C++ default as the notation spells it.
    pub fn spell_default(&self, cpp: &str) -> Option<String> {
        let cpp = cpp.trim();
        let is_empty = cpp == "{}" || cpp.ends_with("()");
        if let Some(enumeration) = self.enumeration {
            let symbol = cpp.trim_end_matches(')').rsplit("::").next()?;
            let is_meant = |case: &Record| {
                if is_empty { case.number("value") == 0 } else { case.text("symbol") == symbol }
            };
            let case = enumeration.records("enumerants").find(is_meant)?.text("str");
            return match self.wrapper {
                Some(_) if cpp.ends_with("()") => None,
                Some(wrapper) => wrapped(wrapper, case).map(|text| item::string(&text)),
                None => Some(item::name(case)),
            };
        }
        match &*self.text {
            "bool" if cpp == "bool()" => Some("false".into()),
            "bool" | "any" if matches!(cpp, "true" | "false") => Some(cpp.into()),
            "string" | "any" if cpp.starts_with('"') && cpp.ends_with('"') => {
                Some(item::string(cpp))
            }
            "dictionary" if cpp == "{}" => Some(item::string("{}")),
            text if text.starts_with("array<") && cpp == "{}" => Some(item::string("[]")),
            text if text.starts_with("dense<") && cpp == "{}" => {
                Some(item::string(&text.replace("dense", "array").replace("bool", "i1")))
            }
            text if text == "index"
                || text.trim_start_matches(['s', 'u', 'i']).parse::<u32>().is_ok() =>
            {
                let value = cpp::integer(cpp).filter(|_| !cpp.starts_with("std::"))?;
                Some(if value < 0 { item::string(&value.to_string()) } else { value.to_string() })
            }
            _ => None,
        }
    }
}

/// The text of an attribute whose one parameter is `case`.
fn wrapped(attribute: Record, case: &str) -> Option<String> {
    let (dialect, name) = attribute.mlir_name()?;
    let format: String = attribute.text("assemblyFormat").split(['`', ' ', '\n']).collect();
    let (before, variable) = format.split_once('$')?;
    let after = variable
        .trim_start_matches(|character: char| character.is_alphanumeric() || character == '_');
    let (dialect, case) = (dialect.text("name"), item::name(case));
    match (before, after) {
        ("<", ">") => Some(format!("#{dialect}.{name}<{case}>")),
        ("", "") | ("(", ")") => Some(format!("#{dialect}<{name} {before}{case}{after}>")),
        _ => None,
    }
}

/// Adds an enum to those of the dialect, and returns its name there.
fn declare(enumeration: Record, enums: &mut Enums) -> String {
    let is_flags = enumeration.is("BitEnumBase") || enumeration.is("BitEnumAttr");
    let (mut next, mut seen, mut cases) = (0, HashSet::new(), Vec::new());
    for case in enumeration.records("enumerants") {
        let (name, value) = (item::name(case.text("str")), case.number("value") as u64);
        if seen.insert(name.clone()) {
            cases.push(if is_flags || value != next { format!("{name} = {value}") } else { name });
            next = value.wrapping_add(1);
        }
    }
    let storage = enumeration.number("bitwidth").clamp(2, 64);
    let grouped = if enumeration.flag("printBitEnumPrimaryGroups") { " grouped" } else { "" };
    let quoted = if enumeration.flag("printBitEnumQuoted") { " quoted" } else { "" };
    let flags = format!(" {}{grouped}{quoted}", item::string(enumeration.untrimmed("separator")));
    let declaration = |name: &str| match is_flags {
        true => format!("flags {name}: i{storage}{flags} {{\n{}", cases.join(",\n")),
        false => format!("enum {name}: i{storage} {{\n{}", cases.join(",\n")),
    };
    let class = enumeration.text("className");
    let is_taken = enums.get(class).is_some_and(|earlier| *earlier != declaration(class));
    let name = if is_taken { enumeration.name() } else { class };
    enums.insert(name.into(), declaration(name));
    name.into()
}
