//! The directives in a `syntax` statement.

use super::Read;
use super::compiler::Compiler;
use super::cursor::Cursor;
use super::syntax::Sequence;
use super::term_kind::TermKind;
use crate::dialect::{
    Binding, Condition, Constant, Element, ElementKind, Field, FieldId, Kind, Punctuation, Role,
    Slot, SlotPart, Sort, Style, Trait,
};

#[derive(Clone)]
enum Directive {
    Slot,
    Styled(Style),
    Declared,
    Typed,
    Item,
    Is,
    Attributes { has_keyword: bool, has_defaults: bool },
    One,
    Tokens,
    Guess,
    Properties,
    Dictionary,
    FunctionalType,
    Parameters,
    Returns,
    Affine,
    Clauses,
    List { may_be_empty: bool },
    Custom,
    Struct,
    Params,
    Absent,
    Unprinted,
    Counted,
    Shape,
    Spaced,
    Expression,
    Wrapped,
}

const DIRECTIVES: [(&str, Directive); 41] = [
    ("type", Directive::Slot),
    ("operands", Directive::Slot),
    ("regions", Directive::Slot),
    ("successors", Directive::Slot),
    ("qualified", Directive::Styled(Style::Qualified)),
    ("keyword", Directive::Styled(Style::Keyword)),
    ("quoted", Directive::Styled(Style::Quoted)),
    ("unprefixed", Directive::Styled(Style::Unprefixed)),
    ("inline", Directive::Styled(Style::Inline)),
    ("declared", Directive::Declared),
    ("typed", Directive::Typed),
    ("item", Directive::Item),
    ("is", Directive::Is),
    ("attr-dict", Directive::Attributes { has_keyword: false, has_defaults: false }),
    ("attr-dict-with-defaults", Directive::Attributes { has_keyword: false, has_defaults: true }),
    ("bare", Directive::Styled(Style::Bare)),
    ("one", Directive::One),
    ("tokens", Directive::Tokens),
    ("guess", Directive::Guess),
    ("attr-dict-with-keyword", Directive::Attributes { has_keyword: true, has_defaults: false }),
    ("prop-dict", Directive::Properties),
    ("dictionary", Directive::Dictionary),
    ("functional-type", Directive::FunctionalType),
    ("parameters", Directive::Parameters),
    ("returns", Directive::Returns),
    ("affine", Directive::Affine),
    ("oilist", Directive::Clauses),
    ("list", Directive::List { may_be_empty: true }),
    ("list1", Directive::List { may_be_empty: false }),
    ("custom", Directive::Custom),
    ("struct", Directive::Struct),
    ("params", Directive::Params),
    ("results", Directive::Slot),
    ("absent", Directive::Absent),
    ("unprinted", Directive::Unprinted),
    ("counted", Directive::Counted),
    ("shape", Directive::Shape),
    ("spaced", Directive::Spaced),
    ("unquoted", Directive::Styled(Style::Unquoted)),
    ("expression", Directive::Expression),
    ("wrapped", Directive::Wrapped),
];

impl<'a> Compiler<'a> {
    pub fn directive(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let start = cursor.clone();
        let directive = cursor.choose(&DIRECTIVES, "a directive")?;
        let is_for_operations = matches!(
            directive,
            Directive::Attributes { .. }
                | Directive::Properties
                | Directive::Dictionary
                | Directive::Affine
        );
        if is_for_operations && self.definition.sort != Sort::Operation {
            return Err(start.error("only an operation can have this directive"));
        }
        match directive {
            Directive::Slot => {
                // As in ODS, `type(operands)` and `type(results)` always print a dialect's type
                // with its name.
                let is_of_all = start.is("type")
                    && cursor.eat("(")
                    && (cursor.is("operands") || cursor.is("results"));
                *cursor = start;
                let slot = self.slot(cursor)?;
                let style = if is_of_all { Style::Qualified } else { Style::Plain };
                self.push_slot(slot, style, cursor, sequence)?;
            }
            Directive::Attributes { has_keyword, has_defaults } => {
                self.spacing.dictionary();
                sequence.push(
                    ElementKind::Attributes {
                        tag: self.bind(Binding::Dictionary { sets_native: false }),
                        has_keyword,
                        has_defaults,
                    },
                    true,
                );
            }
            Directive::Properties => {
                self.spacing.dictionary();
                sequence.push(
                    ElementKind::Properties(self.bind(Binding::Dictionary { sets_native: true })),
                    true,
                );
            }
            Directive::Clauses => {
                let separator = cursor.eat("<").then(|| separator(cursor)).transpose()?;
                let clauses = self.alternatives(cursor, sequence, false)?;
                self.check_alternatives(&clauses, &start)?;
                sequence.push(ElementKind::Clauses(clauses, separator), false);
            }
            Directive::Custom => {
                cursor.expect("<")?;
                self.fragment(cursor, sequence, true)?;
            }
            Directive::Tokens => {
                self.definition.traits.set(Trait::AsWritten, true);
                sequence.push(ElementKind::Tokens, self.spacing.item());
            }
            Directive::Guess => sequence.elements.push(Element::GUESS),
            Directive::Unprinted => sequence.condition = Some(Condition::Never),
            Directive::Params => self.params(cursor, sequence)?,
            _ => {
                cursor.expect("(")?;
                self.directive_arguments(directive, cursor, sequence)?;
                cursor.expect(")")?;
            }
        }
        Ok(())
    }

    fn directive_arguments(
        &mut self,
        directive: Directive,
        cursor: &mut Cursor<'a>,
        sequence: &mut Sequence,
    ) -> Read<()> {
        match directive {
            Directive::Styled(style) => {
                let is_item = cursor.is("item");
                let slot = if is_item { self.item(cursor)? } else { self.slot(cursor)? };
                self.push_slot(slot, style, cursor, sequence)?;
            }
            Directive::Declared => {
                let is_argument = |role| matches!(role, Role::Argument(_));
                let field = self.variable_that(cursor, "a region's argument", is_argument)?;
                self.push_slot(Slot::value(field), Style::Declared, cursor, sequence)?;
                self.mark_written(Slot::types(field), sequence);
            }
            Directive::Item => {
                let slot = self.itemised(cursor)?;
                self.push_slot(slot, Style::Plain, cursor, sequence)?;
            }
            Directive::One => {
                let (slot, was_in_repeat) =
                    (self.slot(cursor)?, std::mem::replace(&mut self.is_in_repeat, true));
                self.push_slot(slot, Style::Plain, cursor, sequence)?;
                self.is_in_repeat = was_in_repeat;
            }
            Directive::Typed => {
                let slot = Slot::value(self.attribute_variable(cursor)?);
                cursor.expect(",")?;
                let style = Style::Typed(self.term_of_kind(
                    cursor,
                    TermKind::Type,
                    "the operation is opaque",
                )?);
                self.push_slot(slot, style, cursor, sequence)?;
            }
            Directive::Is => self.constant_binding(cursor, sequence)?,
            Directive::Dictionary => {
                let fields = cursor.list(|cursor| self.attribute_variable(cursor))?;
                fields.iter().for_each(|&field| self.mark_written(Slot::value(field), sequence));
                sequence.push(
                    ElementKind::Dictionary(
                        self.bind(Binding::Dictionary { sets_native: true }),
                        fields,
                    ),
                    self.spacing.item(),
                );
            }
            Directive::FunctionalType => {
                let inputs = self.typed_slot(cursor)?;
                cursor.expect(",")?;
                let results = self.typed_slot(cursor)?;
                [inputs, results].into_iter().for_each(|slot| self.mark_written(slot, sequence));
                let tag = self.bind(Binding::Signature([inputs.field, results.field]));
                sequence.push(ElementKind::One(tag), self.spacing.item());
            }
            Directive::Parameters | Directive::Returns => {
                let slot = self.slot(cursor)?;
                if !self.field(slot.field).role.has_types() {
                    return Err(cursor.error_behind("expected arguments, or the types of values"));
                }
                let attributes = cursor.eat(",").then(|| self.itemised(cursor)).transpose()?;
                let ellipsis =
                    cursor.eat(",").then(|| self.attribute_variable(cursor)).transpose()?;
                let extras = [attributes.map(|slot| slot.field), ellipsis];
                self.push_parameters(
                    slot,
                    extras,
                    matches!(directive, Directive::Returns),
                    sequence,
                );
            }
            Directive::Affine => self.affine(cursor, sequence)?,
            Directive::Absent => sequence.absent.extend(cursor.list(|cursor| self.slot(cursor))?),
            Directive::Counted => self.counted(cursor, sequence)?,
            Directive::Shape => self.shape(cursor, sequence)?,
            Directive::Spaced => self.spaced(cursor, sequence)?,
            Directive::Expression => self.affine_result(cursor, sequence)?,
            Directive::Wrapped => self.wrapped(cursor, sequence)?,
            Directive::List { may_be_empty } => {
                self.repeat(cursor, sequence, true, may_be_empty)?
            }
            _ => self.members(cursor, sequence)?,
        }
        Ok(())
    }

    fn push_parameters(
        &mut self,
        slot: Slot,
        extras: [Option<FieldId>; 2],
        is_returns: bool,
        sequence: &mut Sequence,
    ) {
        let written = [slot, Slot::types(slot.field)]
            .into_iter()
            .chain(extras.into_iter().flatten().map(Slot::value));
        written.for_each(|slot| self.mark_written(slot, sequence));
        let tag = self.bind(Binding::Parameters {
            slot,
            attributes: extras[0],
            ellipsis: extras[1],
            is_spaced: false,
        });
        sequence.push(
            if is_returns { ElementKind::Returns(tag) } else { ElementKind::One(tag) },
            self.spacing.item(),
        );
    }

    /// `is($mode, fast)`, `is(type($step), "index")`, `is(item($sizes), "-1")`
    fn constant_binding(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let is_item = cursor.is("item");
        let slot = if is_item { self.item(cursor)? } else { self.slot(cursor)? };
        let Field { role, kind, .. } = self.field(slot.field).clone();
        let kind = match kind.element().filter(|_| is_item) {
            _ if slot.part == SlotPart::Type => &Kind::Type,
            _ if role != Role::Attribute => {
                return Err(cursor.error_behind("expected an attribute or a `type(…)`"));
            }
            Some(element) => element,
            None => &kind,
        };
        cursor.expect(",")?;
        let constant = Constant { slot, literal: self.constant(cursor, kind)?, is_item };
        self.mark_written(slot, sequence);
        sequence.condition.get_or_insert(Condition::Equals(constant));
        sequence.push(ElementKind::One(self.bind(Binding::Constant(constant))), false);
        Ok(())
    }

    /// `affine($map, $indices)`, `affine($map, $bounds, $groups, max)`
    fn affine(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let map = self.attribute_variable(cursor)?;
        cursor.expect(",")?;
        let operands = self.variable_that(cursor, "operands", |role| role == Role::Operand)?;
        let mut groups = None;
        if cursor.eat(",") {
            let sizes = self.attribute_variable(cursor)?;
            self.mark_written(Slot::value(sizes), sequence);
            cursor.expect(",")?;
            groups = Some((sizes, cursor.name("a keyword")?));
        }
        [map, operands]
            .into_iter()
            .for_each(|field| self.mark_written(Slot::value(field), sequence));
        sequence.push(
            ElementKind::One(self.bind(Binding::Affine { map, operands, groups })),
            self.spacing.item(),
        );
        Ok(())
    }
}

/// The rest of ``<`,`>``.
fn separator(cursor: &mut Cursor) -> Read<Punctuation> {
    let found = Punctuation::of(cursor.text().trim_matches('`'));
    let separator = found.ok_or_else(|| cursor.expected("punctuation in backticks"))?;
    cursor.advance();
    cursor.expect(">").map(|()| separator)
}
