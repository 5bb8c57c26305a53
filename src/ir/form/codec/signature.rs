//! A function's type, which the text spells as arguments and results.

use super::{Converted, Form, Refusal};
use crate::dialect::FieldId;

/// `function_type($type, $arguments, $results)`
pub fn read(form: &mut Form, [ty, arguments, results]: [FieldId; 3]) -> Converted {
    let function =
        form.literals.signature(&form.cells[arguments].types, &form.cells[results].types);
    form.cells[ty].attribute = Some(function.ok_or(Refusal::Unknown)?);
    Ok(())
}

impl Form<'_> {
    /// Splits the function type in the field `ty` into the types of `arguments` and `results`.
    pub fn write_signature(&mut self, [ty, arguments, results]: [FieldId; 3]) -> Option<()> {
        let signature =
            self.context.signature(self.context.as_type(self.cells[ty].attribute.take()?)?)?;
        let (inputs, entry) = (signature.inputs.iter().copied(), &self.cells[arguments]);
        let is_declaration = entry.values.is_empty();
        (is_declaration || entry.types.iter().copied().eq(inputs.clone().map(Some)))
            .then_some(())?;
        self.set_types(arguments, inputs);
        self.set_types(results, signature.results.iter().copied());
        Some(())
    }
}
