use std::ops::RangeInclusive;

use super::Read;
use super::compiler::Compiler;
use super::cursor::{Cursor, OpsToken};
use super::term_kind::{TermKind, function_signature};
use crate::dialect::{Kind, Term, TermFunction};

impl<'a> Compiler<'a> {
    /// `$source`, `"index"`, `2`, `element($source)`. A string is MLIR text if `is_mlir`.
    pub fn term(&mut self, cursor: &mut Cursor<'a>, is_mlir: bool) -> Read<Term> {
        let mut after = cursor.clone();
        after.advance();
        match cursor.token {
            OpsToken::Variable => Ok(Term::Field(self.variable(cursor)?.field)),
            OpsToken::Number => Ok(Term::Number(cursor.number()? as usize)),
            OpsToken::String if is_mlir => Ok(Term::Literal(self.constant(cursor, &Kind::Any)?)),
            OpsToken::Word if after.is("(") => {
                let (function, arity) = cursor.choose(TermFunction::NAMES, "a function")?;
                let is_mlir = is_mlir || function_signature(function).0 == TermKind::Type;
                let arguments =
                    self.nested(&after, |compiler| compiler.arguments(cursor, arity, is_mlir))?;
                Ok(Term::Call(function, arguments))
            }
            _ => cursor.name("a field, a quoted value or a function").map(Term::Name),
        }
    }

    /// A term, with a warning if it is not of the `wanted` kind. `effect` tells what happens then.
    pub fn term_of_kind(
        &mut self,
        cursor: &mut Cursor<'a>,
        wanted: TermKind,
        effect: &str,
    ) -> Read<Term> {
        let (start, term) = (cursor.clone(), self.term(cursor, wanted == TermKind::Type)?);
        if !wanted.fits(&term, &self.definition) {
            self.warn(&start, format!("this does not give {}, so {effect}", wanted.description()));
        }
        Ok(term)
    }

    pub fn arguments(
        &mut self,
        cursor: &mut Cursor<'a>,
        arity: RangeInclusive<usize>,
        is_mlir: bool,
    ) -> Read<Vec<Term>> {
        let name = cursor.clone();
        cursor.expect("(")?;
        let arguments = cursor.list_until(")", |cursor| self.term(cursor, is_mlir))?;
        check_arity(&name, arity, arguments.len())?;
        Ok(arguments)
    }
}

/// `place` is at the `(` of the call.
pub fn check_arity(place: &Cursor, arity: RangeInclusive<usize>, count: usize) -> Read<()> {
    if arity.contains(&count) {
        return Ok(());
    }
    let (fewest, most) = arity.into_inner();
    let wanted = if fewest == most { fewest.to_string() } else { format!("{fewest} to {most}") };
    Err(place.error_behind(format!("this takes {wanted} arguments, not {count}")))
}
