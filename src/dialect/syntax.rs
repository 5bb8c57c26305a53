//! The elements of a custom form. The same elements drive the parser and the printer.

use super::{FieldId, LiteralId, Term};
use crate::lexer::TokenKind;

/// The tag of a syntax node: an index into its definition's bindings, plus one.
pub type Tag = u32;

/// Whether a slot stands for the value of its field or for the types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotPart {
    Value,
    Type,
}

/// A place in the syntax that a field fills: `$field` or `type($field)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub field: FieldId,
    pub part: SlotPart,
}

impl Slot {
    pub fn value(field: FieldId) -> Slot {
        Slot { field, part: SlotPart::Value }
    }

    pub fn types(field: FieldId) -> Slot {
        Slot { field, part: SlotPart::Type }
    }
}

/// How a slot is spelled, as set by a directive such as `qualified(…)`.
#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// Nothing is left out: a dialect's type or attribute is written with its name, a region with
    /// its terminator, and a region's argument with its location.
    Qualified,
    /// An enum is written as bare case names, even if an attribute wraps it.
    Keyword,
    /// An enum is written as a string.
    Quoted,
    /// A type of the same dialect needs no `!dialect.`.
    Unprefixed,
    /// An affine map has no `affine_map<…>` around it.
    Bare,
    /// A region is printed on one line.
    Inline,
    /// A region's argument is written with its type and location, as in `%x: i8 loc(…)`.
    Declared,
    /// An attribute has this type, which is not written.
    Typed(Term),
    /// A string may be written as a bare word.
    Unquoted,
    /// An affine map is written as its one result. These fields name its dimensions and symbols.
    Expression([FieldId; 2]),
}

/// `is($slot, literal)`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constant {
    pub slot: Slot,
    pub literal: LiteralId,
    /// Whether the literal is one element of an array, rather than the whole attribute.
    pub is_item: bool,
}

/// What a node of the tree stands for.
#[derive(Clone, Debug)]
pub enum Binding {
    /// One value, type, region, successor, attribute or element of an attribute.
    Item { slot: Slot, style: Style },
    /// Nothing is written, and the slot gets a constant.
    Constant(Constant),
    /// The start of the next inner list of a nested field.
    Group(Slot),
    /// An attribute dictionary. Each entry sets the field that has its name.
    Dictionary { sets_native: bool },
    /// `(%a: i8 {attributes}, ...)` or `(i8 {attributes})`, with or without the names.
    Parameters {
        slot: Slot,
        attributes: Option<FieldId>,
        ellipsis: Option<FieldId>,
        is_spaced: bool,
    },
    /// `4x?xf32`. Each field takes one size, a list of sizes, the `*` or the element type.
    Shape { fields: Vec<FieldId>, is_spaced: bool },
    /// The end of one round of a `counted` repetition, or with `is_total` the end of all rounds.
    Count { sizes: FieldId, is_total: bool },
    /// One operation in generic form, which makes up `region` and gives `results` its types.
    Wrapped { region: FieldId, results: FieldId },
    /// `(i8) -> f32`, with the fields whose types those are.
    Signature([FieldId; 2]),
    /// Affine expressions over values. With `groups`, some are `min(…)` or `max(…)`.
    Affine { map: FieldId, operands: FieldId, groups: Option<(FieldId, String)> },
}

#[derive(Clone, Debug)]
pub struct Element {
    pub form: ElementKind,
    /// Whether a space is printed before it.
    pub has_space: bool,
}

#[derive(Clone, Debug)]
pub enum ElementKind {
    Keyword(String),
    Punctuation(Punctuation),
    /// Something that is no token, such as whitespace.
    Blank(Blank),
    /// One occurrence of the binding that has this tag.
    One(Tag),
    /// All items of a slot, between commas.
    All(Tag),
    /// `f32` or `(f32, i8)`, for a [`Binding::Parameters`].
    Returns(Tag),
    /// `attr-dict`: the attributes that have no other place in the syntax.
    Attributes {
        tag: Tag,
        has_keyword: bool,
        has_defaults: bool,
    },
    /// `prop-dict`
    Properties(Tag),
    /// `dictionary(…)`: a required dictionary, in which these fields are printed.
    Dictionary(Tag, Vec<FieldId>),
    /// `key = value` between commas, in any order.
    Struct(Vec<(FieldId, Vec<Element>)>),
    /// Anything up to the next comma or closing bracket.
    Tokens,
    /// Alternatives. An optional group is a choice with an empty alternative.
    Choice(Vec<Alternative>),
    /// `oilist(…)`: each clause at most once, in any order, and with a separator if there is one.
    Clauses(Vec<Alternative>, Option<Punctuation>),
    Repeat {
        body: Vec<Element>,
        slots: Vec<Slot>,
        has_commas: bool,
        may_be_empty: bool,
        /// The array whose next item is the number of rounds.
        sizes: Option<FieldId>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Blank {
    /// Prints only the element's own space, if it has one.
    Nothing,
    LineBreak,
    Indent,
    Outdent,
    /// `guess`: if the text after this does not fit, its operation is opaque. Prints nothing.
    Guess,
    /// The end of a guessed `custom<>` that sets only attributes. Such C++ reads no value, so a
    /// `%value` here confirms the guess.
    EndOfGuess,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub elements: Vec<Element>,
    pub condition: Condition,
}

/// When an alternative is the one to print.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// When the condition of no other alternative holds.
    Otherwise,
    /// When one of the anchors has a value other than its default.
    AnyPresent(Vec<Slot>),
    /// When `attr-dict` has something to print.
    HasAttributes,
    /// When the slot has the value that an `is(…)` gives.
    Equals(Constant),
    /// `absent(…)`: when these slots have nothing left to print, and any other condition holds.
    Without(Vec<Slot>, Box<Condition>),
    /// `unprinted`
    Never,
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
    pub const GUESS: Element = Element { form: ElementKind::Blank(Blank::Guess), has_space: false };

    pub fn is_guess(&self) -> bool {
        matches!(self.form, ElementKind::Blank(Blank::Guess))
    }

    pub fn ends_guess(&self) -> bool {
        matches!(self.form, ElementKind::Blank(Blank::EndOfGuess))
    }

    /// Whether `test` holds for this element or for one within it.
    pub fn any(&self, test: impl Fn(&Element) -> bool) -> bool {
        let mut is_found = false;
        Element::walk(std::slice::from_ref(self), &mut |element| is_found |= test(element));
        is_found
    }

    /// Calls `visit` with each of `elements` and all that they hold.
    pub fn walk<'a>(elements: &'a [Element], visit: &mut impl FnMut(&'a Element)) {
        for element in elements {
            visit(element);
            match &element.form {
                ElementKind::Choice(alternatives) | ElementKind::Clauses(alternatives, _) => {
                    alternatives.iter().for_each(|it| Element::walk(&it.elements, visit));
                }
                ElementKind::Struct(members) => {
                    members.iter().for_each(|it| Element::walk(&it.1, visit))
                }
                ElementKind::Repeat { body, .. } => Element::walk(body, visit),
                _ => {}
            }
        }
    }
}
