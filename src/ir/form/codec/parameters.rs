//! `parameters($whole, $first, …)`: the text spells each parameter of an attribute, or of the type of
//! a value, separately. A field of values stands for its type.

use super::{Converted, Form, Refusal};
use crate::dialect::{Definition, DefinitionId, FieldId, Kind, Role, Support, Term, TypeClass};
use crate::ir::RawAttributeId;
use crate::ir::constant::{AttributeData, Defined, TypeData};
use crate::ir::form::is_of_kind;

pub fn read(form: &mut Form, [whole]: [FieldId; 1], parts: &[Term]) -> Converted {
    let definition = definition_of(form, whole).ok_or(Refusal::Unknown)?;
    let (context, target) = (form.context, form.context.dialects.definition(definition));
    if target.support != Support::Exact {
        return Err(Refusal::Unknown);
    }
    let value = |part: FieldId| {
        form.cells[part].attribute.or_else(|| Some(context.type_attribute(form.only_type(part)?)))
    };
    let mut parameters: Vec<_> = parts.iter().map(|part| value(part.field()?)).collect();
    if parameters.iter().all(Option::is_none) {
        return Ok(());
    }
    parameters.resize(target.fields.len(), None);
    for (index, parameter) in parameters.iter_mut().enumerate() {
        *parameter = parameter.filter(|&it| Some(it) != default_of(form, target, index));
    }
    let defined = Defined { definition, parameters };
    match form.definition.fields[whole].role {
        Role::Attribute => {
            form.cells[whole].attribute =
                Some(context.intern(AttributeData::Defined(defined, None)))
        }
        _ => form.set_types(whole, [context.intern_type(TypeData::Defined(defined))]),
    }
    Ok(())
}

pub fn write(form: &mut Form, [whole]: [FieldId; 1], parts: &[Term]) -> Option<()> {
    let context = form.context;
    let defined = match (form.definition.fields[whole].role, form.cells[whole].attribute.take()) {
        (Role::Attribute, None) => return Some(()),
        (_, Some(attribute))
            if let AttributeData::Defined(defined, _) = context.attribute(attribute) =>
        {
            defined
        }
        (_, None) if let TypeData::Defined(defined) = context.ty(form.only_type(whole)?) => defined,
        _ => return None,
    };
    (Some(defined.definition) == definition_of(form, whole)).then_some(())?;
    let target = context.dialects.definition(defined.definition);
    defined.parameters.iter().skip(parts.len()).all(Option::is_none).then_some(())?;
    for (index, (part, &parameter)) in parts.iter().zip(&defined.parameters).enumerate() {
        let (id, parameter) = (part.field()?, parameter.or(default_of(form, target, index))?);
        let field = &form.definition.fields[id];
        let fits = match field.role {
            Role::Attribute if form.cells[id].attribute.is_none() => {
                form.cells[id].attribute = Some(parameter);
                is_of_kind(form.literals, &field.kind, parameter)
            }
            Role::Attribute => form.cells[id].attribute == Some(parameter),
            _ => form.only_type(id) == context.as_type(parameter),
        };
        fits.then_some(())?;
    }
    Some(())
}

fn definition_of(form: &Form, whole: FieldId) -> Option<DefinitionId> {
    let field = &form.definition.fields[whole];
    match (&field.kind, field.class) {
        (&Kind::Defined(definition, _), _) | (_, TypeClass::Defined(definition)) => {
            Some(definition)
        }
        _ => None,
    }
}

fn default_of(form: &Form, target: &Definition, parameter: FieldId) -> Option<RawAttributeId> {
    *form.literals.of(target).get(target.fields.get(parameter)?.default?)?
}
