//! The kinds of attributes and parameters.

use super::class::{self, ClassSort};
use super::dialect::Shared;
use super::record::{DEEPEST, Record};
use super::{cpp, enumeration};

/// The kind of an attribute as the notation writes it, with the records that are needed to write
/// the attribute's default.
#[derive(Default)]
pub struct ImportedKind<'a> {
    pub text: String,
    pub enumeration: Option<Record<'a>>,
    /// The attribute that wraps the enum.
    pub wrapper: Option<Record<'a>>,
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

    pub fn of_enum(enumeration: Record<'a>, shared: &mut Shared) -> Self {
        let text = enumeration::declare(enumeration, shared);
        ImportedKind { text, enumeration: Some(enumeration), wrapper: None }
    }

    /// The kind for an `Attr` constraint of the operation `op`.
    pub fn of_constraint(
        constraint: Record<'a>,
        op: Record<'a>,
        shared: &mut Shared,
        depth: usize,
    ) -> Self {
        let base = constraint.chain("baseAttr").last().unwrap_or(constraint);
        let storage = cpp::without_blanks(constraint.text("storageType"));
        let number = constraint.record("valueType");
        let number = number.and_then(|ty| cpp::built_type(ty.text("builderCall"), op));
        let enumeration = constraint.chain("baseAttr").find(|it| it.is("EnumAttrInfo"));
        match (&*cpp::bare(&storage), number, base.record("elementAttr")) {
            // Up to MLIR 14, an enum could be stored as a string, and be written as a word.
            _ if enumeration.is_some_and(|it| it.is("StrEnumAttr")) => {
                ImportedKind::plain("unknown")
            }
            _ if let Some(enumeration) = enumeration
                .filter(|_| !constraint.chain("baseAttr").any(|it| it.is("AttrDef"))) =>
            {
                ImportedKind::of_enum(enumeration, shared)
            }
            _ if constraint.chain("baseAttr").any(|it| it.name() == "SymbolNameAttr") => {
                ImportedKind::plain("symbol")
            }
            ("IntegerAttr" | "FloatAttr", Some(number), _) => ImportedKind::plain(&number),
            ("ArrayAttr", _, Some(element)) if depth < DEEPEST => {
                let element = ImportedKind::of_constraint(element, op, shared, depth + 1).text;
                // The elements of a builtin array always have their names.
                ImportedKind::plain(&format!(
                    "array<{}>",
                    element.replace("foreign_attribute", "any")
                ))
            }
            _ if base.is("AttrDef")
                && let Some(kind) = ImportedKind::of_definition(base) =>
            {
                kind
            }
            _ if base.is("AttrInterface") => ImportedKind::plain("any"),
            _ => ImportedKind::of_class(&storage, op, shared)
                .unwrap_or_else(|| ImportedKind::of_unseen(&storage, "any", "foreign_attribute")),
        }
    }

    /// The kind for a class that is builtin or has a record.
    fn of_class(class: &str, owner: Record<'a>, shared: &mut Shared) -> Option<Self> {
        let described = owner.class(class).and_then(|(sort, record)| match sort {
            ClassSort::Attribute => ImportedKind::of_definition(record),
            ClassSort::Type => Some(ImportedKind::plain(&format!("!{}", record.full_name()?))),
            ClassSort::Enum => Some(ImportedKind::of_enum(record, shared)),
            ClassSort::TypeInterface => Some(ImportedKind::plain("type")),
            ClassSort::AttributeInterface if !class.ends_with("ElementsAttr") => {
                Some(ImportedKind::plain("any"))
            }
            _ => None,
        });
        let bare = cpp::bare(class);
        let builtin =
            STORAGE_TYPES.iter().find(|(known, _)| *known == bare.trim_start_matches("::"));
        described.or_else(|| builtin.map(|(_, text)| ImportedKind::plain(text)))
    }

    fn of_unseen(class: &str, plain: &str, foreign: &str) -> Self {
        ImportedKind::plain(if class::is_parsed_by_mlir(class) { plain } else { foreign })
    }

    fn of_definition(definition: Record<'a>) -> Option<Self> {
        let mut parameters = definition.arguments("parameters");
        let only = parameters.next().filter(|_| parameters.next().is_none());
        let by_type = || definition.class_of(ClassSort::Enum, &cpp::without_blanks(only?.text));
        Some(ImportedKind {
            text: format!("#{}", definition.full_name()?),
            enumeration: definition.record("enum").or_else(by_type),
            wrapper: Some(definition),
        })
    }

    /// The kind for a parameter of `owner` that has this C++ type, which is without blanks.
    pub fn of_cpp_type(cpp_type: &str, owner: Record<'a>, shared: &mut Shared) -> Self {
        let template = cpp_type.strip_suffix('>').and_then(|it| it.split_once('<'));
        let template = template.filter(|_| cpp_type.matches('<').count() < DEEPEST);
        let mut inner = |argument| ImportedKind::of_cpp_type(argument, owner, shared);
        match template.map(|(name, argument)| (name.rsplit("::").next(), argument)) {
            Some((Some("ArrayRef" | "SmallVector"), element)) => {
                return ImportedKind::plain(&format!("list<{}>", inner(element).text));
            }
            Some((Some("optional" | "Optional"), value)) => return inner(value),
            _ => {}
        }
        let ends_with = |ends: &[&str]| ends.iter().any(|end| cpp_type.ends_with(end));
        match cpp_type.trim_start_matches("::").trim_start_matches("std::") {
            "int" | "int8_t" | "int16_t" | "int32_t" | "int64_t" => ImportedKind::plain("i64"),
            "unsigned" | "unsignedint" | "uint8_t" | "uint16_t" | "uint32_t" | "uint64_t"
            | "size_t" => ImportedKind::plain("ui64"),
            "double" | "float" => ImportedKind::plain("f64"),
            _ if let Some(kind) = ImportedKind::of_class(cpp_type, owner, shared) => kind,
            _ if ends_with(&["TypeInterface"]) => ImportedKind::plain("type"),
            _ if ends_with(&["AttrInterface", "Loc"]) => ImportedKind::plain("any"),
            _ if ends_with(&["Type"]) => ImportedKind::of_unseen(cpp_type, "type", "foreign_type"),
            _ if ends_with(&["Attr"]) => {
                ImportedKind::of_unseen(cpp_type, "any", "foreign_attribute")
            }
            _ => ImportedKind::plain("unknown"),
        }
    }
}
