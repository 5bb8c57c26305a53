//! What a grammar cannot say as data: small conversions between the cells that are written and
//! those that are stored. Each has both directions in one file.

mod body;
mod bound;
mod list;
mod llvm;
mod maps;
mod scalar;
mod signature;
mod transfer;

pub use body::Body;

use super::Form;
use crate::dialect::{Codec, FieldId, Term};
use crate::ir::Operation;

/// Why text does not become an operation.
pub enum Refusal {
    /// It goes after the operation's name.
    Invalid(String),
    /// The text may be right, but its meaning is not known here.
    Unknown,
}

impl<Text: Into<String>> From<Text> for Refusal {
    fn from(problem: Text) -> Self {
        Refusal::Invalid(problem.into())
    }
}

type Reading = Result<(), Refusal>;

/// The first arguments, if they are fields.
fn fields<const COUNT: usize>(arguments: &[Term]) -> Option<[FieldId; COUNT]> {
    let first = arguments.first_chunk::<COUNT>()?;
    first
        .iter()
        .all(|term| term.field().is_some())
        .then(|| first.each_ref().map(|term| term.field().unwrap_or(0)))
}

pub fn read(codec: Codec, arguments: &[Term], form: &mut Form) -> Reading {
    let mut run = || {
        Some(match codec {
            Codec::FunctionType => signature::read(form, fields(arguments)?),
            Codec::SelectTypes => signature::read_select(form, fields(arguments)?),
            Codec::LlvmFunctionType => llvm::read_function_type(form, fields(arguments)?),
            Codec::IndirectCall => llvm::read_call(form, fields(arguments)?),
            Codec::StringGlobal => llvm::read_global(form, fields(arguments)?),
            Codec::LandingClauses => Ok(()),
            Codec::LoopBound => bound::read(form, fields(arguments)?),
            Codec::Fill => list::read_fill(form, fields(arguments)?, &arguments[1..]),
            Codec::Parameters => list::read_parameters(form, fields(arguments)?, &arguments[1..]),
            Codec::Count => list::read_count(form, fields(arguments)?),
            Codec::EnumStrings => list::read_enum_strings(form, fields(arguments)?),
            Codec::CaseValues => list::read_cases(form, fields(arguments)?),
            Codec::IdentityMaps => maps::read_identities(form, fields(arguments)?),
            Codec::MemoizedMaps => maps::read_memoized(form, fields(arguments)?, &arguments[1..]),
            Codec::Transfer => transfer::read(form, fields(arguments)?),
            Codec::ImpliedBody => body::read_implied(form, fields(arguments)?, arguments.last()?),
            Codec::Payload => body::read_payload(form, fields(arguments)?, arguments.last()?),
        })
    };
    run().unwrap_or(Err(Refusal::Unknown))
}

/// `None` if the custom form cannot say what the operation holds.
pub fn write(
    codec: Codec,
    arguments: &[Term],
    form: &mut Form,
    operation: Operation,
) -> Option<()> {
    match codec {
        Codec::FunctionType => signature::write(form, fields(arguments)?),
        Codec::SelectTypes => signature::write_select(form, fields(arguments)?),
        Codec::LlvmFunctionType => llvm::write_function_type(form, fields(arguments)?),
        Codec::IndirectCall => llvm::write_call(form, fields(arguments)?),
        Codec::StringGlobal => llvm::write_global(form, fields(arguments)?),
        Codec::LandingClauses => llvm::write_clauses(form, fields(arguments)?),
        Codec::LoopBound => bound::write(form, fields(arguments)?),
        Codec::Fill => list::write_fill(form, fields(arguments)?, &arguments[1..]),
        Codec::Parameters => list::write_parameters(form, fields(arguments)?, &arguments[1..]),
        Codec::Count => list::write_count(form, fields(arguments)?),
        Codec::EnumStrings => list::write_enum_strings(form, fields(arguments)?),
        Codec::CaseValues => list::write_cases(form, fields(arguments)?, &arguments[3..]),
        Codec::IdentityMaps => maps::write_identities(form, fields(arguments)?),
        Codec::MemoizedMaps => maps::write_memoized(form, fields(arguments)?, &arguments[1..]),
        Codec::Transfer => transfer::write(form, fields(arguments)?),
        Codec::ImpliedBody => {
            body::write_implied(form, fields(arguments)?, arguments.last()?, operation)
        }
        Codec::Payload => {
            body::write_payload(form, fields(arguments)?, arguments.last()?, operation)
        }
    }
}

impl Form<'_> {
    /// The types of a field, if all are known.
    fn known_types(&self, field: FieldId) -> Option<Vec<crate::ir::TypeId>> {
        self.cells[field].types.iter().copied().collect()
    }

    fn only_type(&self, field: FieldId) -> Option<crate::ir::TypeId> {
        *self.cells[field].types.first()?
    }

    fn set_types(&mut self, field: FieldId, types: impl IntoIterator<Item = crate::ir::TypeId>) {
        self.cells[field].types.clear();
        self.cells[field].types.extend(types.into_iter().map(Some));
        self.cells[field].is_typed = true;
    }
}
