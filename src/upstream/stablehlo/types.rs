//! Codecs for the types of operands and results.

use smallvec::{SmallVec, smallvec};

use crate::dialect::{FieldId, Role, Term};
use crate::ir::RawTypeId;
use crate::ir::constant::{Context, TypeData};
use crate::ir::form::{Converted, Form, Refusal, fields, with_element};

type Types = SmallVec<[RawTypeId; 4]>;

/// How a short list of types stands for those of all operands and one result.
#[derive(Clone, Copy, PartialEq)]
enum Shorthand {
    /// One type for all.
    Same,
    /// The type of the first operand, and one for the rest.
    Select,
    /// The type of the result. The operands are its real and imaginary parts.
    Complex,
}

impl Shorthand {
    fn named(term: &Term) -> Option<Shorthand> {
        let Term::Name(name) = term else { return None };
        let all = [("same", Self::Same), ("select", Self::Select), ("complex", Self::Complex)];
        all.into_iter().find(|it| it.0 == name).map(|it| it.1)
    }

    fn expand(self, context: &Context, short: &[RawTypeId], operands: usize) -> Option<Types> {
        let (first, rest, result) = match (self, short) {
            (Shorthand::Same, &[ty]) => (ty, ty, ty),
            (Shorthand::Select, &[first, ty]) => (first, ty, ty),
            (Shorthand::Complex, &[ty]) => {
                let TypeData::Complex(part) = context.ty(context.ty(ty).element()?) else {
                    return None;
                };
                let parts = with_element(context, context.ty(ty), *part);
                (parts, parts, ty)
            }
            _ => return None,
        };
        let operands = (0..operands).map(|index| if index == 0 { first } else { rest });
        Some(operands.chain([result]).collect())
    }
}

/// `compact_types($written, same | select | complex, $operand, …, $result)`: the text has either a
/// function type or a shorthand.
pub fn read_compact(form: &mut Form, terms: &[Term]) -> Converted {
    let ([written], context) = (fields(terms)?, form.context);
    let shorthand = Shorthand::named(&terms[1]).ok_or(Refusal::Unknown)?;
    let typed = terms[2..].iter().filter_map(Term::field);
    let operands = typed.clone().map(|field| form.cells[field].values.len()).sum();
    let short: Types = form.cells[written].types.iter().flatten().copied().collect();
    let all = match short.first().map(|&ty| context.ty(ty)) {
        Some(TypeData::Function { inputs, results }) if short.len() == 1 => {
            let fits = inputs.len() == operands && results.len() == 1;
            fits.then(|| inputs.iter().chain(results).copied().collect())
        }
        _ => shorthand.expand(context, &short, operands),
    };
    let mut all = all.ok_or("has types that do not fit its operands and its result")?.into_iter();
    for field in typed {
        let is_result = form.definition.fields[field].role == Role::Result;
        let count = if is_result { 1 } else { form.cells[field].values.len() };
        form.set_types(field, all.by_ref().take(count));
    }
    Ok(())
}

pub fn write_compact(form: &mut Form, terms: &[Term]) -> Option<()> {
    let (shorthand, context) = (Shorthand::named(&terms[1])?, form.context);
    let typed = terms[2..].iter().filter_map(Term::field);
    let all: Types =
        typed.flat_map(|field| &form.cells[field].types).copied().collect::<Option<_>>()?;
    let (&result, operands) = all.split_last()?;
    let mut short: Types =
        if shorthand == Shorthand::Select { smallvec![all[0], result] } else { smallvec![result] };
    let is_function = matches!(context.ty(result), TypeData::Function { .. });
    if is_function || shorthand.expand(context, &short, operands.len()).as_ref() != Some(&all) {
        let function = TypeData::Function { inputs: operands.into(), results: vec![result] };
        short = smallvec![context.intern_type(function)];
    }
    form.set_types(terms[0].field()?, short);
    Some(())
}

/// `constant_type($result, $value, $written)`: the result has the type of the value, unless the text
/// gives another.
pub fn read_constant(form: &mut Form, [result, value, written]: [FieldId; 3]) -> Converted {
    let ty = form.only_type(written).or_else(|| type_of(form, value));
    form.set_types(result, [ty.ok_or("needs a value that has a type")?]);
    Ok(())
}

pub fn write_constant(form: &mut Form, [result, value, _]: [FieldId; 3]) -> Option<()> {
    (form.only_type(result)? == type_of(form, value)?).then_some(())
}

fn type_of(form: &Form, value: FieldId) -> Option<RawTypeId> {
    form.context.attribute(form.cells[value].attribute?).ty()
}

/// `scan_results($written, $outputs, $carries, $inits)`: the last of the results are the carries,
/// one for each initial value.
pub fn read_scan(form: &mut Form, [written, outputs, carries, inits]: [FieldId; 4]) -> Converted {
    let all = form.known_types(written).ok_or(Refusal::Unknown)?;
    let count = all.len().checked_sub(form.cells[inits].values.len());
    let (first, last) = all.split_at(count.ok_or("needs a result for each initial value")?);
    form.set_types(outputs, first.iter().copied());
    form.set_types(carries, last.iter().copied());
    Ok(())
}

pub fn write_scan(form: &mut Form, [written, outputs, carries, inits]: [FieldId; 4]) -> Option<()> {
    (form.cells[carries].types.len() == form.cells[inits].values.len()).then_some(())?;
    form.set_types(written, [form.known_types(outputs)?, form.known_types(carries)?].concat());
    Some(())
}
