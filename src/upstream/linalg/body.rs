//! Codecs for linalg regions that the custom form omits, or abbreviates to an operation's name.

use super::scalar;
use crate::dialect::{FieldId, Origin, Term};
use crate::ir::constant::TypeData;
use crate::ir::form::{Body, Converted, Form, Refusal};
use crate::ir::{Operation, RawTypeId};

/// An empty body, with one argument of the element type of each operand.
fn arguments_for(form: &Form, operands: [FieldId; 2]) -> Option<Body> {
    let element = |ty: RawTypeId| match form.context.ty(ty) {
        TypeData::Tensor { element, .. } | TypeData::MemRef { element, .. } => *element,
        _ => ty,
    };
    let types = [form.known_types(operands[0])?, form.known_types(operands[1])?].concat();
    Some(Body { arguments: types.into_iter().map(element).collect(), steps: Vec::new() })
}

fn implied(form: &Form, operands: [FieldId; 2], term: &Term) -> Result<Body, Refusal> {
    let mut body = arguments_for(form, operands).ok_or(Refusal::Unknown)?;
    let value = scalar::compute(form, &mut body, term)?;
    body.yielding(form, value).ok_or(Refusal::Unknown)
}

/// `implied_body($region, $inputs, $outputs, term)`: the region yields the value of the term.
pub fn read_implied(
    form: &mut Form,
    [region, inputs, outputs]: [FieldId; 3],
    term: &Term,
) -> Converted {
    // Earlier releases compute on more types.
    let is_current = form.definition.origin == Origin::BuiltIn;
    let body = implied(form, [inputs, outputs], term);
    form.body = Some((region, body.map_err(|it| if is_current { it } else { Refusal::Unknown })?));
    Ok(())
}

pub fn write_implied(
    form: &mut Form,
    [region, inputs, outputs]: [FieldId; 3],
    term: &Term,
    owner: Operation,
) -> Option<()> {
    implied(form, [inputs, outputs], term).ok()?.replace(form, region, owner)
}

fn payload(
    form: &Form,
    [inputs, outputs, name, attributes]: [FieldId; 4],
    mode: &Term,
) -> Option<Body> {
    let mut body = arguments_for(form, [inputs, outputs])?;
    let last = body.arguments.len().checked_sub(1)?;
    let output = matches!(mode, Term::Name(mode) if mode == "output_first").then_some(last);
    let attributes = form.cells[attributes]
        .attribute
        .and_then(|entries| form.context.as_dictionary(entries))
        .unwrap_or_default();
    let name = form.context.text(form.cells[name].attribute?);
    let value = body.push(
        form,
        &name,
        output.into_iter().chain(0..last).collect(),
        attributes.into(),
        body.type_of(last),
    );
    body.yielding(form, value)
}

/// `payload($region, $inputs, $outputs, $name, $attributes, inputs_only | output_first)`: a region
/// that applies one operation to its arguments is written as that operation's name.
pub fn read_payload(
    form: &mut Form,
    [region, inputs, outputs, name, attributes]: [FieldId; 5],
    mode: &Term,
) -> Converted {
    match (form.cells[name].attribute.is_some(), form.cells[region].values.is_empty()) {
        (true, true) => {
            form.body = Some((
                region,
                payload(form, [inputs, outputs, name, attributes], mode).ok_or(Refusal::Unknown)?,
            ))
        }
        (false, false) => {}
        _ => return Err("needs either the name of an operation or a region".into()),
    }
    Ok(())
}

pub fn write_payload(
    form: &mut Form,
    [region, inputs, outputs, name, attributes]: [FieldId; 5],
    mode: &Term,
    owner: Operation,
) -> Option<()> {
    let (context, first) = (form.context, owner.children().next()?);
    let mut defaults = Vec::new();
    form.literals.complete(first.data().name, &mut defaults);
    let shown: Vec<_> = first
        .entries()
        .iter()
        .copied()
        .filter(|entry| !defaults.contains(entry) || context.bytes(entry.0) != b"fastmath")
        .collect();
    form.cells[name].attribute = Some(context.string(first.name()));
    form.cells[attributes].attribute = (!shown.is_empty()).then(|| context.dictionary(shown));
    let is_bare = crate::lexer::TokenKind::of(first.name()).is_some_and(|kind| kind.is_word());
    match payload(form, [inputs, outputs, name, attributes], mode)
        .filter(|_| is_bare && first.operands().len() > 0)
        .and_then(|body| body.replace(form, region, owner))
    {
        Some(()) => {
            for (field, _) in form.definition.fields_of(crate::dialect::Role::Argument(region)) {
                form.cells[field] = Default::default();
            }
        }
        None => (form.cells[name].attribute, form.cells[attributes].attribute) = (None, None),
    }
    Some(())
}
