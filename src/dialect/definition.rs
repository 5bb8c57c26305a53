//! One operation, type or attribute: its fields, its syntax and its rules.

use std::sync::Arc;

use super::{
    Binding, Conversion, Element, Enumeration, Form, GrammarFile, Kind, LiteralId, Rule, Style,
    Tag, Term, TypeClass,
};
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId {
    pub dialect: u16,
    pub index: u16,
}

impl DefinitionId {
    /// As the tag of a node, which is never zero.
    pub fn to_tag(self) -> u32 {
        (u32::from(self.dialect) << 16 | u32::from(self.index)) + 1
    }

    pub fn from_tag(tag: u32) -> Option<Self> {
        let bits = tag.checked_sub(1)?;
        Some(DefinitionId { dialect: (bits >> 16) as u16, index: bits as u16 })
    }
}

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
    Exact,
    /// An operation that has no custom form.
    GenericOnly,
    Opaque,
}

pub type FieldId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Operand,
    Result,
    /// Also a parameter of a type or an attribute.
    Attribute,
    Region,
    Successor,
    /// An argument of the entry block of this region.
    Argument(FieldId),
}

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Role::Operand => "operand",
            Role::Result => "result",
            Role::Attribute => "attribute",
            Role::Region => "region",
            Role::Successor => "successor",
            Role::Argument(_) => "region argument",
        }
    }

    pub fn has_types(self) -> bool {
        matches!(self, Role::Operand | Role::Result | Role::Argument(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Many,
    /// A list of lists, whose lengths are in the field's [`sizes`](Field::sizes).
    Nested,
}

/// How many blocks a region has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Any,
    One,
    Some,
}

impl Blocks {
    pub const NAMES: [(&str, Blocks); 2] = [("block", Blocks::One), ("blocks", Blocks::Some)];
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub role: Role,
    pub arity: Arity,
    /// Of an attribute.
    pub kind: Kind,
    pub default: Option<LiteralId>,
    /// Of the types of a value.
    pub class: TypeClass,
    pub sizes: Option<FieldId>,
    /// Of a region.
    pub blocks: Blocks,
    /// How many values it has, where the arities alone cannot tell.
    pub count: Option<Term>,
    /// What its values are called in print.
    pub value_name: Option<Term>,
    /// It exists only in the syntax, and is no part of the operation.
    pub is_local: bool,
    /// It is an attribute, but stays out of the operation's properties.
    pub is_discardable: bool,
    /// Whether the syntax spells its value, and whether it spells its types.
    pub is_written: [bool; 2],
    /// Whether the syntax spells its elements one by one.
    pub is_itemised: bool,
}

impl Field {
    pub fn new(name: impl Into<String>, role: Role, arity: Arity) -> Field {
        Field {
            name: name.into(),
            role,
            arity,
            kind: Kind::Any,
            default: None,
            class: TypeClass::Any,
            sizes: None,
            blocks: Blocks::Any,
            count: None,
            value_name: None,
            is_local: false,
            is_discardable: false,
            is_written: [false; 2],
            is_itemised: false,
        }
    }

    /// The kind of each value that the syntax spells.
    #[inline]
    pub fn written_kind(&self) -> &Kind {
        self.kind.element().filter(|_| self.is_itemised).unwrap_or(&self.kind)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.arity, Arity::Many | Arity::Nested)
    }
}

macro_rules! traits {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Trait { $($(#[$doc])* $variant,)* }

        impl Trait {
            pub const NAMES: &[(&str, Trait)] = &[$(($name, Trait::$variant)),*];
        }
    };
}

traits! {
    Terminator = "terminator",
    NoTerminator = "no_terminator",
    SingleBlock = "single_block",
    NoRegionArguments = "no_region_arguments",
    Isolated = "isolated",
    Graph = "graph",
    Symbol = "symbol",
    SymbolTable = "symbol_table",
    Function = "function",
    /// Its operands are the results of the function around it.
    Return = "return",
    /// Its operands and results are those of the function that it refers to.
    Call = "call",
    /// Each operand field after the first few goes to a successor, in order.
    Branch = "branch",
    OperandSegments = "operand_segments",
    ResultSegments = "result_segments",
    /// The terminator may be left out of the text.
    ImplicitTerminator = "implicit_terminator",
    /// It is printed all the same.
    ShownTerminator = "shown_terminator",
    /// One that is left out takes the results of the operation before it.
    ForwardingTerminator = "forwarding_terminator",
    /// The syntax checks the text, but does not say all that it means.
    AsWritten = "as_written",
    /// The types that no rule gives are worked out in C++, and stay unknown.
    InferredTypes = "inferred_types",
    /// An attribute that keeps the `: type` after it.
    Typed = "typed",
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits(u32);

impl Traits {
    pub fn has(self, wanted: Trait) -> bool {
        self.0 & 1 << wanted as u32 != 0
    }

    pub fn set(&mut self, changed: Trait, is_on: bool) {
        self.0 = self.0 & !(1 << changed as u32) | u32::from(is_on) << changed as u32;
    }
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
    /// With its dialect.
    pub name: String,
    pub fields: Vec<Field>,
    pub support: Support,
    pub syntax: Vec<Element>,
    /// What the nodes that the syntax makes stand for, by their tags.
    pub bindings: Vec<Binding>,
    pub literals: Vec<Literal>,
    pub rules: Vec<Rule>,
    pub conversions: Vec<Conversion>,
    pub traits: Traits,
    pub parents: Vec<String>,
    /// The operation that ends each of its regions, or all of them if there is one.
    pub terminators: Vec<String>,
    /// The field whose types the terminators of each region pass on, or of all if there is one.
    pub yields: Vec<FieldId>,
    /// The attribute that names symbols, and the operations that may define them, if not all may.
    pub reference: Option<(FieldId, Vec<String>)>,
    /// The dialect whose name may be left out in its regions.
    pub default_dialect: Option<String>,
    /// The stem of the alias that it is printed as.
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
            bindings: Vec::new(),
            literals: Vec::new(),
            rules: Vec::new(),
            conversions: Vec::new(),
            traits: Traits::default(),
            parents: Vec::new(),
            terminators: Vec::new(),
            yields: Vec::new(),
            reference: None,
            default_dialect: None,
            alias: None,
        }
    }

    /// The dialect, and the rest of the name.
    pub fn split_name(&self) -> (&str, &str) {
        self.name.split_once('.').unwrap_or_default()
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.has(wanted)
    }

    pub fn binding(&self, tag: Tag) -> Option<&Binding> {
        self.bindings.get((tag as usize).checked_sub(1)?)
    }

    /// The fields with a role that are part of the operation, in order.
    pub fn fields_of(&self, role: Role) -> impl Iterator<Item = (FieldId, &Field)> + Clone {
        self.fields
            .iter()
            .enumerate()
            .filter(move |(_, field)| field.role == role && !field.is_local)
    }

    pub fn attribute_named(&self, name: &str) -> Option<FieldId> {
        self.fields_of(Role::Attribute).find(|(_, field)| field.name == name).map(|(id, _)| id)
    }

    /// The first of these elements that reads a token, which decides whether they are there.
    #[inline]
    pub fn deciding<'a>(&self, elements: &'a [Element]) -> Option<&'a Element> {
        elements.iter().find(|element| match element.form {
            Form::Blank(_) => false,
            Form::One(tag) => match self.binding(tag) {
                Some(Binding::Item { slot, .. }) => {
                    !matches!(self.fields[slot.field].kind, Kind::Unit)
                }
                binding => !matches!(binding, Some(Binding::Constant(..) | Binding::Group(_))),
            },
            _ => true,
        })
    }

    pub fn starts_with_defined(&self, element: &Element) -> bool {
        let mut is_found = false;
        Element::walk(std::slice::from_ref(element), &mut |element| {
            if let Form::One(tag) | Form::All(tag) = element.form
                && let Some(Binding::Item { slot, .. }) = self.binding(tag)
            {
                is_found |= matches!(self.fields[slot.field].written_kind(), Kind::Defined(..));
            }
        });
        is_found
    }

    /// The enum that is its only parameter.
    pub fn wrapped_enum(&self) -> Option<&Enumeration> {
        match &self.fields[..] {
            [Field { kind: Kind::Enum(enumeration), .. }] => Some(enumeration),
            _ => None,
        }
    }

    /// Whether several flags stand as bare words in its syntax. Otherwise they go in one string.
    pub fn lists_flags(&self, flags: &Enumeration, style: &Style) -> bool {
        let is_bare = !flags.is_quoted || self.wrapped_enum().is_some();
        *style == Style::Keyword || (self.sort != Sort::Operation && is_bare)
    }

    pub fn terminator_of(&self, region: usize) -> Option<&str> {
        self.terminators.get(region).or(self.terminators.last()).map(String::as_str)
    }
}
