//! `scalar(function, operand, …)`: expands linalg's scalar functions into operations, by operand
//! type.

use std::cmp::Ordering;

use crate::dialect::{Style, Term, TermFunction};
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::form::{Body, Form};
use crate::ir::{AttributeId, TypeId};

/// Each function with its operation for floats, integers, `i1` and complex numbers, or `""` if
/// none.
const FUNCTIONS: [(&str, [&str; 4]); 22] = [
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
    ("select", ["arith.select"; 4]),
];

/// Adds the operations that compute `term` to `body`, and returns the number of the result. In a
/// term, a number is a block argument and a string is a constant. A function is given by name or by
/// an enum field, and takes all inputs if it has no operands.
pub fn compute(form: &Form, body: &mut Body, term: &Term) -> Option<usize> {
    let (context, output) = (form.context, body.arguments.len().checked_sub(1)?);
    let (function, operands) = match term {
        Term::Number(argument) => return (*argument <= output).then_some(*argument),
        Term::Literal(literal) => return constant(form, body, form.literal(*literal)?),
        Term::Call(TermFunction::Scalar, arguments) => arguments.split_first()?,
        _ => return None,
    };
    let mut function = match *function {
        Term::Name(ref name) => name.clone(),
        Term::Field(field) => {
            let value = context.enum_value(form.cells[field].attribute.or(form.default(field))?)?;
            context
                .dialects
                .enumeration(&form.definition.fields[field].kind, &Style::Keyword)?
                .spelling(value)?
        }
        _ => return None,
    };
    if let ("index", &[Term::Number(dimension)]) = (&*function, operands) {
        let dimension = context.integer(context.signless(64), dimension as i128);
        let (attributes, ty) =
            (vec![(context.string("dim"), dimension)], context.scalar_type("index"));
        return Some(body.push(form, "linalg.index", Vec::new(), attributes, ty));
    }
    let mut values: Vec<usize> =
        operands.iter().map(|operand| compute(form, body, operand)).collect::<Option<_>>()?;
    values.extend((0..output).filter(|_| operands.is_empty()));
    let last = *values.last()?;
    let ty = body.type_of(last)?;
    match (&*function, context.ty(ty)) {
        ("cast_signed" | "cast_unsigned", _) => {
            return cast(form, body, last, *body.arguments.last()?, function == "cast_signed");
        }
        ("cast_like", _) => return cast(form, body, values[0], ty, true),
        ("square", _) => (function, values) = ("mul".into(), vec![last, last]),
        ("reciprocal", TypeData::Float(float)) => {
            let one =
                constant(form, body, context.intern(AttributeData::Float(ty, float.encode(1.0))))?;
            (function, values) = ("div".into(), vec![one, last]);
        }
        _ => {}
    }
    let column = match context.ty(ty) {
        TypeData::Float(_) => 0,
        TypeData::Integer(width, _) => 1 + usize::from(*width == 1),
        TypeData::Complex(_) => 3,
        _ => return None,
    };
    let name = FUNCTIONS.iter().find(|(known, _)| *known == function)?.1[column];
    (!name.is_empty()).then(|| body.push(form, name, values, Vec::new(), Some(ty)))
}

fn constant(form: &Form, body: &mut Body, value: AttributeId) -> Option<usize> {
    let (ty, key) = (form.context.attribute(value).ty()?, form.context.string("value"));
    Some(body.push(form, "arith.constant", Vec::new(), vec![(key, value)], Some(ty)))
}

fn cast(form: &Form, body: &mut Body, value: usize, to: TypeId, is_signed: bool) -> Option<usize> {
    let from = body.type_of(value)?;
    let pick = |signed, unsigned| if is_signed { signed } else { unsigned };
    let name = match (form.context.ty(from), form.context.ty(to)) {
        _ if from == to => return Some(value),
        (TypeData::Float(_), TypeData::Integer(..)) => pick("arith.fptosi", "arith.fptoui"),
        (TypeData::Integer(..), TypeData::Float(_)) => pick("arith.sitofp", "arith.uitofp"),
        (TypeData::Index, TypeData::Integer(..)) => "arith.index_cast",
        (TypeData::Integer(from, _), TypeData::Integer(to, _)) => match from.cmp(to) {
            Ordering::Less => pick("arith.extsi", "arith.extui"),
            Ordering::Greater => "arith.trunci",
            Ordering::Equal => return None,
        },
        (TypeData::Float(from), TypeData::Float(to)) => match from.width().cmp(&to.width()) {
            Ordering::Less => "arith.extf",
            Ordering::Greater => "arith.truncf",
            Ordering::Equal => return None,
        },
        _ => return None,
    };
    Some(body.push(form, name, vec![value], Vec::new(), Some(to)))
}
