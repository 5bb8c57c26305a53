//! One operation, type or attribute: its fields, its syntax and its rules.

use std::sync::Arc;

use super::traits::Traits;
use super::{
    Ambiguity, Binding, Conversion, Element, ElementKind, Enumeration, Field, FieldId, Formula,
    GrammarError, GrammarFile, Kind, Requirement, Role, SlotPart, Style, Tag, Term, Trait,
    TypeRule,
};
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId {
    pub dialect: u16,
    pub index: u16,
}

impl DefinitionId {
    /// Encodes the id as the tag of a syntax node. A tag of zero means that a node has none.
    pub fn to_tag(self) -> u32 {
        (u32::from(self.dialect) << 16 | u32::from(self.index)) + 1
    }

    pub fn from_tag(tag: u32) -> Option<Self> {
        let bits = tag.checked_sub(1)?;
        Some(DefinitionId { dialect: (bits >> 16) as u16, index: bits as u16 })
    }
}

/// What a definition defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Operation,
    Type,
    Attribute,
}

impl Sort {
    pub fn sigil(self) -> &'static str {
        ["", "!", "#"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["operation", "type", "attribute"][self as usize]
    }
}

/// How much of the custom form is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// The grammar describes the whole custom form.
    Exact,
    /// An operation that has no custom form.
    GenericOnly,
    /// The custom form is not known, or depends on C++.
    Opaque,
}

/// Who wrote a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is built in, though a user's grammar may amend it.
    BuiltIn,
    /// A user's grammar replaces the built-in one, whose hand-written part still fits.
    Fitting,
    User,
}

/// MLIR text in a grammar: a default, a constant or a type.
#[derive(Clone, Debug)]
pub struct Literal {
    pub text: String,
    pub file: Arc<GrammarFile>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub id: DefinitionId,
    pub sort: Sort,
    /// The full name, `dialect.name`.
    pub name: String,
    pub fields: Vec<Field>,
    pub origin: Origin,
    pub support: Support,
    /// For an opaque operation, the start of its syntax, as far as that is known.
    pub syntax: Vec<Element>,
    /// The `custom<>` directives that no fragment describes.
    pub unknown_directives: Vec<String>,
    pub ambiguities: Vec<Ambiguity>,
    /// The operations whose text would take the `%result` of the next one for an optional operand.
    pub open_ends: Vec<Ambiguity>,
    pub warnings: Vec<GrammarError>,
    /// What each syntax node of the custom form stands for. A node has the index of its binding,
    /// plus one, as its tag.
    pub bindings: Vec<Binding>,
    pub literals: Vec<Literal>,
    pub rules: Vec<TypeRule>,
    pub requirements: Vec<Requirement>,
    pub conversions: Vec<Conversion>,
    pub traits: Traits,
    pub parents: Vec<String>,
    /// The terminator of each region. The last entry also applies to any further regions.
    pub terminators: Vec<String>,
    /// For each region, the field whose types its terminator must have as operands. A single entry
    /// applies to all regions.
    pub yields: Vec<FieldId>,
    /// The attribute that refers to symbols, and the operations that may define those symbols. An
    /// empty list allows any operation.
    pub reference: Option<(FieldId, Vec<String>)>,
    /// The dialect whose prefix may be left out in the regions of the operation: empty if there is
    /// none, and `None` if it is not known.
    pub default_dialect: Option<String>,
    /// The base name of the alias that the type or attribute is printed as.
    pub alias: Option<String>,
}

impl Definition {
    pub fn new(id: DefinitionId, sort: Sort, name: String) -> Self {
        Definition {
            id,
            sort,
            name,
            fields: Vec::new(),
            support: if sort == Sort::Operation { Support::GenericOnly } else { Support::Exact },
            syntax: Vec::new(),
            origin: Origin::User,
            unknown_directives: Vec::new(),
            ambiguities: Vec::new(),
            open_ends: Vec::new(),
            warnings: Vec::new(),
            bindings: Vec::new(),
            literals: Vec::new(),
            rules: Vec::new(),
            requirements: Vec::new(),
            conversions: Vec::new(),
            traits: Traits::default(),
            parents: Vec::new(),
            terminators: Vec::new(),
            yields: Vec::new(),
            reference: None,
            default_dialect: Some(String::new()),
            alias: None,
        }
    }

    /// The dialect, and the rest of the name.
    #[inline]
    pub fn split_name(&self) -> (&str, &str) {
        split_at_dot(&self.name).unwrap_or_default()
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.has(wanted)
    }

    /// Whether C++ verifies more than the grammar says: it has `require unknown`, and no rule by hand.
    pub fn has_unseen_verifier(&self) -> bool {
        let all = &self.requirements;
        all.iter().any(|it| matches!(it.condition, Formula::Unknown))
            && all.iter().all(|it| it.is_imported)
    }

    /// Whether a part of its syntax is a `guess`.
    pub fn has_guess(&self) -> bool {
        self.syntax.iter().any(Element::is_guess)
    }

    pub fn binding(&self, tag: Tag) -> Option<&Binding> {
        self.bindings.get((tag as usize).checked_sub(1)?)
    }

    /// The fields that have this role, in order. Locals are left out.
    pub fn fields_of(&self, role: Role) -> impl Iterator<Item = (FieldId, &Field)> + Clone {
        self.fields
            .iter()
            .enumerate()
            .filter(move |(_, field)| field.role == role && !field.is_local)
    }

    pub fn attribute_named(&self, name: &str) -> Option<FieldId> {
        self.fields_of(Role::Attribute).find(|(_, field)| field.name == name).map(|(id, _)| id)
    }

    /// The first of these elements that consumes a token. The parser looks at it to decide whether
    /// the whole sequence is present.
    #[inline]
    pub fn deciding<'a>(&self, elements: &'a [Element]) -> Option<&'a Element> {
        elements.iter().find(|element| match element.form {
            ElementKind::Blank(_) => false,
            ElementKind::One(tag) => match self.binding(tag) {
                Some(Binding::Item { slot, .. }) => {
                    !matches!(self.fields[slot.field].kind, Kind::Unit)
                }
                binding => !matches!(
                    binding,
                    Some(Binding::Constant(..) | Binding::Group(_) | Binding::Count { .. })
                ),
            },
            _ => true,
        })
    }

    /// Whether `element` holds a field whose kind is a dialect's attribute.
    pub fn starts_with_defined(&self, element: &Element) -> bool {
        element.any(|it| {
            self.item_of(it)
                .is_some_and(|(field, ..)| matches!(field.written_kind(), Kind::Defined(..)))
        })
    }

    /// The field that an element stands for, with the part of it and the style.
    pub fn item_of(&self, element: &Element) -> Option<(&Field, SlotPart, &Style)> {
        let (ElementKind::One(tag) | ElementKind::All(tag)) = element.form else { return None };
        let Binding::Item { slot, style } = self.binding(tag)? else { return None };
        Some((&self.fields[slot.field], slot.part, style))
    }

    /// The enum, if this is a type or an attribute whose only parameter is an enum.
    pub fn wrapped_enum(&self) -> Option<&Enumeration> {
        match &self.fields[..] {
            [Field { kind: Kind::Enum(enumeration), .. }] => Some(enumeration),
            _ => None,
        }
    }

    /// Whether a set of flags is written as bare words in this definition's syntax. Otherwise the
    /// flags are written as one string.
    pub fn lists_flags(&self, flags: &Enumeration, style: &Style) -> bool {
        let is_bare = !flags.is_quoted || self.wrapped_enum().is_some();
        *style == Style::Keyword || (self.sort != Sort::Operation && is_bare)
    }

    /// The operands whose names a region's arguments take over, and those arguments.
    pub fn shadowing(&self) -> Option<[FieldId; 2]> {
        self.conversions.iter().find_map(|conversion| {
            let Conversion::Codec(super::Codec::SharedArguments, terms) = conversion else {
                return None;
            };
            let pair = [terms.first()?.field()?, terms.get(1)?.field()?];
            (self.fields[pair[0]].role == Role::Operand).then_some(pair)
        })
    }

    /// The arguments of each codec that reads or sets a field.
    pub fn codecs_of(&self, field: FieldId) -> impl Iterator<Item = &[Term]> {
        self.conversions.iter().filter_map(move |conversion| {
            let Conversion::Codec(_, arguments) = conversion else { return None };
            arguments.iter().any(|it| it.field() == Some(field)).then_some(&arguments[..])
        })
    }

    pub fn terminator_of(&self, region: usize) -> Option<&str> {
        self.terminators.get(region).or(self.terminators.last()).map(String::as_str)
    }
}

/// `split_once('.')`, which is several times slower on a short name.
#[inline]
pub fn split_at_dot(name: &str) -> Option<(&str, &str)> {
    let dot = name.bytes().position(|byte| byte == b'.')?;
    Some((&name[..dot], &name[dot + 1..]))
}
