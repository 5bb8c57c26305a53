//! The elements of a custom form. The same elements drive the parser and the printer.

use super::{FieldId, LiteralId, Term};
use crate::lexer::TokenKind;

/// One more than an index into a definition's bindings.
pub type Tag = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Value,
    Type,
}

/// `$field` or `type($field)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub field: FieldId,
    pub part: Part,
}

impl Slot {
    pub fn value(field: FieldId) -> Slot {
        Slot { field, part: Part::Value }
    }

    pub fn types(field: FieldId) -> Slot {
        Slot { field, part: Part::Type }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// A dialect's type or attribute always has its name, a region its terminator, and a region's
    /// argument its location.
    Qualified,
    /// An enum is its bare cases, even if an attribute wraps it.
    Keyword,
    /// An enum is a string.
    Quoted,
    /// A type of the same dialect needs no `!dialect.`.
    Unprefixed,
    /// An affine map has no `affine_map<…>` around it.
    Bare,
    /// A region stays on the line.
    Inline,
    /// An attribute has this type, which is not written.
    Typed(Term),
}

/// `is($slot, literal)`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constant {
    pub slot: Slot,
    pub literal: LiteralId,
    /// Whether it is one element of an array, and not the whole.
    pub is_item: bool,
}

/// What a node of the tree stands for.
#[derive(Clone, Debug)]
pub enum Binding {
    /// One value, type, region, successor, attribute or element of an attribute.
    Item { slot: Slot, style: Style },
    /// Nothing is written, and the slot gets a constant.
    Constant(Constant),
    /// The next list of a nested field starts.
    Group(Slot),
    /// Entries, each of which goes to the attribute of its name.
    Dictionary { sets_native: bool },
    /// `(%a: i8 {attributes}, ...)` or `(i8 {attributes})`, with or without the names.
    Parameters { slot: Slot, attributes: Option<FieldId>, ellipsis: Option<FieldId> },
    /// `(i8) -> f32`, with the fields whose types those are.
    Signature([FieldId; 2]),
    /// Affine expressions over values. With `groups`, some are `min(…)` or `max(…)`.
    Affine { map: FieldId, operands: FieldId, groups: Option<(FieldId, String)> },
}

#[derive(Clone, Debug)]
pub struct Element {
    pub form: Form,
    /// Whether a space is printed before it.
    pub has_space: bool,
}

#[derive(Clone, Debug)]
pub enum Form {
    Keyword(String),
    Punctuation(Punctuation),
    /// Only printed.
    Blank(Blank),
    /// The node of a binding.
    One(Tag),
    /// All items of a slot, between commas.
    All(Tag),
    /// `f32` or `(f32, i8)`, for a [`Binding::Parameters`].
    Returns(Tag),
    /// The attributes that stand nowhere else.
    Attributes {
        tag: Tag,
        has_keyword: bool,
        has_defaults: bool,
    },
    Properties(Tag),
    /// A dictionary that must be there. These fields are printed in it.
    Dictionary(Tag, Vec<FieldId>),
    /// `key = value` between commas, in any order.
    Struct(Vec<(FieldId, Vec<Element>)>),
    /// Anything up to the next comma or closing bracket.
    Tokens,
    Choice(Vec<Alternative>),
    /// Each at most once, in any order.
    Clauses(Vec<Alternative>),
    Repeat {
        body: Vec<Element>,
        slots: Vec<Slot>,
        has_commas: bool,
        may_be_empty: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Blank {
    /// At most the element's space.
    Nothing,
    LineBreak,
    Indent,
    Outdent,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub elements: Vec<Element>,
    pub condition: Condition,
}

/// When an alternative is the one to print.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// When no other is.
    Otherwise,
    AnyPresent(Vec<Slot>),
    /// When `attr-dict` has something to print.
    HasAttributes,
    Equals(Constant),
}

/// The operations whose custom form would be read back as other fields: those for which every
/// condition of `when` holds, and none of `unless`.
#[derive(Clone, Debug)]
pub struct Ambiguity {
    pub when: Vec<Condition>,
    pub unless: Vec<Condition>,
}

impl Ambiguity {
    pub fn applies(&self, holds: impl Fn(&Condition) -> bool) -> bool {
        self.when.iter().all(&holds) && !self.unless.iter().any(&holds)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Punctuation {
    pub text: &'static str,
    pub token: TokenKind,
}

impl Punctuation {
    pub fn of(text: &str) -> Option<Punctuation> {
        use TokenKind::*;
        const TEXTS: [&str; 19] = [
            "(", ")", "[", "]", "{", "}", "<", ">", ",", ":", "=", "->", "-", "+", "*", "/", "|",
            "?", "...",
        ];
        const TOKENS: [TokenKind; 19] = [
            LeftParen,
            RightParen,
            LeftSquare,
            RightSquare,
            LeftBrace,
            RightBrace,
            Less,
            Greater,
            Comma,
            Colon,
            Equal,
            Arrow,
            Minus,
            Plus,
            Star,
            Slash,
            Bar,
            Question,
            Ellipsis,
        ];
        let index = TEXTS.iter().position(|known| *known == text)?;
        Some(Punctuation { text: TEXTS[index], token: TOKENS[index] })
    }
}

impl Element {
    /// Calls `visit` with each of `elements` and all that they hold.
    pub fn walk<'a>(elements: &'a [Element], visit: &mut impl FnMut(&'a Element)) {
        for element in elements {
            visit(element);
            match &element.form {
                Form::Choice(alternatives) | Form::Clauses(alternatives) => {
                    alternatives.iter().for_each(|it| Element::walk(&it.elements, visit));
                }
                Form::Struct(members) => members.iter().for_each(|it| Element::walk(&it.1, visit)),
                Form::Repeat { body, .. } => Element::walk(body, visit),
                _ => {}
            }
        }
    }
}
