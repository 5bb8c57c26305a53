//! `scalar(function, operand, …)`: expands linalg's scalar functions into operations, by operand
//! type.

use std::cmp::Ordering;

use crate::asm::brief;
use crate::dialect::{Origin, Style, Term, TermFunction};
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::form::Refusal::Unknown;
use crate::ir::form::{Body, Form, Refusal};
use crate::ir::{RawAttributeId, RawTypeId, Type};

/// Each function with its operation for floats, integers, `i1` and complex numbers, or `""` if
/// none.
const FUNCTIONS: [(&str, [&str; 4]); 24] = [
    ("add", ["arith.addf", "arith.addi", "arith.ori", "complex.add"]),
    ("sub", ["arith.subf", "arith.subi", "", "complex.sub"]),
    ("mul", ["arith.mulf", "arith.muli", "arith.andi", "complex.mul"]),
    ("div", ["arith.divf", "arith.divsi", "", "complex.div"]),
    ("div_unsigned", ["", "arith.divui", "", ""]),
    ("max_signed", ["arith.maximumf", "arith.maxsi", "arith.maxsi", ""]),
    ("min_signed", ["arith.minimumf", "arith.minsi", "arith.minsi", ""]),
    ("max_unsigned", ["arith.maximumf", "arith.maxui", "arith.maxui", ""]),
    ("min_unsigned", ["arith.minimumf", "arith.minui", "arith.minui", ""]),
    ("powf", ["math.powf", "", "", ""]),
    ("exp", ["math.exp", "", "", ""]),
    ("log", ["math.log", "", "", ""]),
    ("abs", ["math.absf", "", "", ""]),
    ("ceil", ["math.ceil", "", "", ""]),
    ("floor", ["math.floor", "", "", ""]),
    ("negf", ["arith.negf", "", "", ""]),
    ("round", ["math.round", "", "", ""]),
    ("sqrt", ["math.sqrt", "", "", ""]),
    ("rsqrt", ["math.rsqrt", "", "", ""]),
    ("tanh", ["math.tanh", "", "", ""]),
    ("erf", ["math.erf", "", "", ""]),
    // For floats, these two are spelt with `mul` and `div`.
    ("square", [""; 4]),
    ("reciprocal", [""; 4]),
    ("select", ["arith.select"; 4]),
];

/// Adds the operations that compute `term` to `body`, and returns the number of the result. In a
/// term, a number is a block argument and a string is a constant. A function is given by name or by
/// an enum field, and takes all inputs if it has no operands.
pub fn compute(form: &Form, body: &mut Body, term: &Term) -> Result<usize, Refusal> {
    let (context, output) = (form.context, body.arguments.len().checked_sub(1).ok_or(Unknown)?);
    let (function, operands) = match term {
        Term::Number(argument) => return (*argument <= output).then_some(*argument).ok_or(Unknown),
        Term::Literal(literal) => {
            return constant(form, body, form.literal(*literal).ok_or(Unknown)?);
        }
        Term::Call(TermFunction::Scalar, arguments) => arguments.split_first().ok_or(Unknown)?,
        _ => return Err(Unknown),
    };
    let mut function = function_name(form, function).ok_or(Unknown)?;
    if let ("index", &[Term::Number(dimension)]) = (&*function, operands) {
        let dimension = context.integer(context.signless(64), dimension as i128);
        let (attributes, ty) =
            (vec![(context.string("dim"), dimension)], context.scalar_type("index"));
        return Ok(body.push(form, "linalg.index", Vec::new(), attributes, ty));
    }
    let mut values: Vec<usize> =
        operands.iter().map(|operand| compute(form, body, operand)).collect::<Result<_, _>>()?;
    values.extend((0..output).filter(|_| operands.is_empty()));
    let last = *values.last().ok_or(Unknown)?;
    let ty = body.type_of(last).ok_or(Unknown)?;
    match (&*function, context.ty(ty)) {
        ("cast_signed" | "cast_unsigned", _) => {
            return cast(form, body, last, body.arguments[output], function == "cast_signed");
        }
        ("cast_like", _) => return cast(form, body, values[0], ty, true),
        ("square", TypeData::Float(_)) => (function, values) = ("mul".into(), vec![last, last]),
        ("reciprocal", TypeData::Float(float)) => {
            let one =
                constant(form, body, context.intern(AttributeData::Float(ty, float.encode(1.0))))?;
            (function, values) = ("div".into(), vec![one, last]);
        }
        _ => {}
    }
    let names = FUNCTIONS.iter().find(|(known, _)| *known == function).ok_or(Unknown)?.1;
    // Earlier releases take the unsigned extremes of these too.
    let is_strict = function.ends_with("_unsigned") && form.definition.origin == Origin::BuiltIn;
    let name = match context.ty(ty) {
        TypeData::Float(_) | TypeData::Integer(1, _) if is_strict => "",
        TypeData::Float(_) => names[0],
        TypeData::Integer(width, _) => names[1 + usize::from(*width == 1)],
        TypeData::Complex(_) => names[3],
        TypeData::Defined(_) | TypeData::Opaque(_) => return Err(Unknown),
        _ if function == "select" => return Err(Unknown),
        _ => "",
    };
    if name.is_empty() {
        return Err(
            format!("cannot compute `{function}` on {}", brief(Type { context, id: ty })).into()
        );
    }
    Ok(body.push(form, name, values, Vec::new(), Some(ty)))
}

fn function_name(form: &Form, function: &Term) -> Option<String> {
    match *function {
        Term::Name(ref name) => Some(name.clone()),
        Term::Field(field) => {
            let (context, kind) = (form.context, &form.definition.fields[field].kind);
            let value = context.enum_value(form.cells[field].attribute.or(form.default(field))?)?;
            context.dialects.enumeration(kind, &Style::Keyword)?.spelling(value)
        }
        _ => None,
    }
}

fn constant(form: &Form, body: &mut Body, value: RawAttributeId) -> Result<usize, Refusal> {
    let (ty, key) =
        (form.context.attribute(value).ty().ok_or(Unknown)?, form.context.string("value"));
    Ok(body.push(form, "arith.constant", Vec::new(), vec![(key, value)], Some(ty)))
}

fn cast(
    form: &Form,
    body: &mut Body,
    value: usize,
    to: RawTypeId,
    is_signed: bool,
) -> Result<usize, Refusal> {
    let (context, from) = (form.context, body.type_of(value).ok_or(Unknown)?);
    let pick = |signed, unsigned| if is_signed { signed } else { unsigned };
    let impossible = || {
        let [from, to] = [from, to].map(|id| brief(Type { context, id }));
        Err(format!("cannot convert {from} to {to}").into())
    };
    let name = match (context.ty(from), context.ty(to)) {
        _ if from == to => return Ok(value),
        (TypeData::Float(_), TypeData::Integer(..)) => pick("arith.fptosi", "arith.fptoui"),
        (TypeData::Integer(..), TypeData::Float(_)) => pick("arith.sitofp", "arith.uitofp"),
        (TypeData::Index, TypeData::Integer(..)) => "arith.index_cast",
        (TypeData::Integer(from, _), TypeData::Integer(to, _)) => match from.cmp(to) {
            Ordering::Less => pick("arith.extsi", "arith.extui"),
            Ordering::Greater => "arith.trunci",
            Ordering::Equal => return impossible(),
        },
        (TypeData::Float(from), TypeData::Float(to)) => match from.width().cmp(&to.width()) {
            Ordering::Less => "arith.extf",
            Ordering::Greater => "arith.truncf",
            Ordering::Equal => return Err(Unknown),
        },
        (TypeData::Defined(_) | TypeData::Opaque(_), _)
        | (_, TypeData::Complex(_) | TypeData::Defined(_) | TypeData::Opaque(_)) => {
            return Err(Unknown);
        }
        _ => return impossible(),
    };
    Ok(body.push(form, name, vec![value], Vec::new(), Some(to)))
}
