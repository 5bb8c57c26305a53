//! Codecs: the conversions that `convert` statements name, between the cells that the text spells
//! and the cells that the IR stores. Dialect-specific codecs are in `upstream`.

mod arguments;
mod constant;
mod list;
mod parameters;
mod signature;
mod types;

pub use constant::truncated;
pub use list::index_tensor;

use super::{Body, Form};
use crate::dialect::{Arity, Codec, FieldId, Term};
use crate::ir::constant::Context;
use crate::ir::{Operation, RawAttributeId};

/// Both directions of a codec. Each takes the arguments of the `convert` statement.
#[derive(Clone, Copy)]
pub struct CodecHooks {
    pub read: fn(&mut Form, &[Term]) -> Converted,
    /// Gives `None` if the custom form cannot express the operation.
    pub write: fn(&mut Form, &[Term], Operation) -> Option<()>,
}

impl CodecHooks {
    /// A codec that has nothing to undo for printing.
    pub const fn reading(read: fn(&mut Form, &[Term]) -> Converted) -> Self {
        CodecHooks { read, write: |_, _, _| Some(()) }
    }
}

/// Why a custom form cannot be converted to IR.
pub enum Refusal {
    /// The text is wrong. The message is worded to follow the operation's name.
    Invalid(String),
    /// The text may be valid, but mlirkit cannot work out its meaning.
    Unknown,
}

impl<Text: Into<String>> From<Text> for Refusal {
    fn from(problem: Text) -> Self {
        Refusal::Invalid(problem.into())
    }
}

pub type Converted = Result<(), Refusal>;

/// The hooks of a codec whose arguments are all fields, which its two functions take as an array.
macro_rules! field_codec {
    ($read:path, $write:path) => {
        $crate::ir::form::CodecHooks {
            read: |form, terms| $read(form, $crate::ir::form::fields(terms)?),
            write: |form, terms, _| $write(form, $crate::ir::form::fields(terms).ok()?),
        }
    };
}
pub(crate) use field_codec;

/// The same for a codec of types and attributes, which only reads.
macro_rules! constant_codec {
    ($read:path) => {
        $crate::ir::form::CodecHooks::reading(|form, terms| {
            $read(form, $crate::ir::form::fields(terms)?)
        })
    };
}
pub(crate) use constant_codec;

/// The first arguments of a `convert` statement, which must be fields.
pub fn fields<const COUNT: usize>(arguments: &[Term]) -> Result<[FieldId; COUNT], Refusal> {
    let first =
        arguments.first_chunk::<COUNT>().filter(|it| it.iter().all(|term| term.field().is_some()));
    Ok(first.ok_or(Refusal::Unknown)?.each_ref().map(|term| term.field().unwrap_or(0)))
}

pub fn find(context: &Context, codec: Codec) -> Result<CodecHooks, Refusal> {
    Ok(match codec {
        Codec::FunctionType => field_codec!(signature::read, Form::write_signature),
        Codec::Fill => CodecHooks {
            read: |form, terms| list::read_fill(form, fields(terms)?, &terms[1..]),
            write: |form, terms, _| list::write_fill(form, fields(terms).ok()?, &terms[1..]),
        },
        Codec::Parameters => CodecHooks {
            read: |form, terms| parameters::read(form, fields(terms)?, &terms[1..]),
            write: |form, terms, _| parameters::write(form, fields(terms).ok()?, &terms[1..]),
        },
        Codec::Count => field_codec!(list::read_count, list::write_count),
        Codec::Present => field_codec!(list::read_present, list::write_present),
        Codec::OldSpelling => CodecHooks {
            // The stored attribute is printed in the dictionary, which every release reads.
            read: |form, terms| {
                let [stored, written] = fields(terms)?;
                let written = form.cells[written].attribute;
                form.cells[stored].attribute = form.cells[stored].attribute.or(written);
                Ok(())
            },
            write: |_, _, _| Some(()),
        },
        Codec::SharedArguments => CodecHooks {
            read: |form, terms| arguments::read_shared(form, fields(terms)?),
            write: |form, terms, owner| arguments::write_shared(form, fields(terms).ok()?, owner),
        },
        Codec::EntryNames => CodecHooks {
            read: |_, _| Ok(()),
            write: |form, terms, owner| {
                arguments::write_entry_names(form, fields(terms).ok()?, owner)
            },
        },
        Codec::EmptyBody => CodecHooks {
            read: |form, terms| {
                let [region] = fields(terms)?;
                form.body = form.cells[region].values.is_empty().then(|| (region, Body::default()));
                Ok(())
            },
            write: |form, terms, owner| {
                Body::default().replace(form, terms[0].field()?, owner);
                Some(())
            },
        },
        Codec::Default => CodecHooks {
            read: |form, terms| types::read_default(form, fields(terms)?, &terms[1]),
            write: |form, terms, _| types::write_default(form, fields(terms).ok()?, &terms[1]),
        },
        Codec::CommonType => CodecHooks {
            read: |form, terms| types::read_common(form, fields(terms)?, &terms[1..]),
            write: |form, terms, _| types::write_common(form, fields(terms).ok()?, &terms[1..]),
        },
        Codec::AllOrNone => CodecHooks {
            read: list::read_all_or_none,
            write: |form, terms, _| list::write_all_or_none(form, terms),
        },
        Codec::EmptyBeside => CodecHooks::reading(|form, terms| {
            list::read_empty_beside(form, fields(terms)?, &terms[1..])
        }),
        Codec::IndexTensor => field_codec!(list::read_index_tensor, list::write_index_tensor),
        Codec::OwnType => CodecHooks::reading(constant::read_own_type),
        Codec::Truncated => CodecHooks::reading(constant::read_truncated),
        Codec::SortedBy => CodecHooks::reading(constant::read_sorted_by),
        Codec::SortedEntries => constant_codec!(constant::read_sorted_entries),
        Codec::EnumStrings => field_codec!(list::read_enum_strings, list::write_enum_strings),
        Codec::CaseValues => CodecHooks {
            read: |form, terms| list::read_cases(form, fields(terms)?),
            write: |form, terms, _| list::write_cases(form, fields(terms).ok()?, &terms[3..]),
        },
        _ => context.hooks.find(|it| it.codecs, codec).ok_or(Refusal::Unknown)?,
    })
}

impl Form<'_> {
    /// The elements of the array in a field. An absent array has none.
    pub fn items(&self, field: FieldId) -> Vec<RawAttributeId> {
        self.cells[field]
            .attribute
            .map_or_else(Vec::new, |list| super::items_of(self.context, list))
    }

    /// Stores an array, or nothing if the array is empty and optional.
    pub fn set_items(&mut self, field: FieldId, items: &[RawAttributeId]) {
        let own = &self.definition.fields[field];
        let is_absent = items.is_empty() && own.arity == Arity::Optional;
        self.cells[field].attribute = self.literals.pack(&own.kind, items).filter(|_| !is_absent);
    }

    pub fn integer(&self, field: FieldId) -> Option<i128> {
        self.context.as_integer(self.cells[field].attribute.or(self.default(field))?)
    }

    /// Stores a number with the type of the field's kind.
    pub fn set_integer(&mut self, field: FieldId, value: i128) {
        self.cells[field].attribute =
            self.literals.number(&self.definition.fields[field].kind, value);
    }

    /// The types of a field, if all are known.
    pub fn known_types(&self, field: FieldId) -> Option<Vec<crate::ir::RawTypeId>> {
        self.cells[field].types.iter().copied().collect()
    }

    pub fn only_type(&self, field: FieldId) -> Option<crate::ir::RawTypeId> {
        *self.cells[field].types.first()?
    }

    pub fn set_types(
        &mut self,
        field: FieldId,
        types: impl IntoIterator<Item = crate::ir::RawTypeId>,
    ) {
        self.cells[field].types.clear();
        self.cells[field].types.extend(types.into_iter().map(Some));
        self.cells[field].is_typed = true;
    }
}
