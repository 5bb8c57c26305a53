//! Proposes a dialect's own type or attribute. Its parameters are solved like the fields of an operation.

use super::wish::Part;
use super::{Draft, Wish};
use crate::dialect::{Definition, Origin, Role, Sort};
use crate::ir::constant::{AttributeData, Defined, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::synthesis::build::Builder;

impl<'a> Builder<'a> {
    /// Any type of the dialect of `user`.
    pub(super) fn own_type(&mut self, user: &Definition) -> Option<RawTypeId> {
        if let Some(recipes) = self.catalog.recipes(user) {
            let text = self.random.pick(recipes.types)?;
            return self.context.as_type(self.read(text)?);
        }
        let types = self.context.dialects.definitions_in(Sort::Type, user.split_name().0);
        let definition = self.random.pick(&types).filter(|it| it.origin == Origin::User)?;
        self.dialect_type(definition, &Wish::default())
    }

    pub(super) fn dialect_type(
        &mut self,
        definition: &'a Definition,
        wish: &Wish<'a>,
    ) -> Option<RawTypeId> {
        let samples = self.catalog.recipes(definition).map_or(&[][..], |it| it.types);
        let is_own = |text: &&str| text[1..].split('<').next() == Some(&definition.name);
        let made = match self.random.pick(&Vec::from_iter(samples.iter().copied().filter(is_own))) {
            Some(text) => self.read(text),
            None => self.defined(definition, wish),
        };
        self.context.as_type(made?)
    }

    /// An instance of a dialect's type or attribute.
    pub(super) fn defined(
        &mut self,
        definition: &'a Definition,
        wish: &Wish<'a>,
    ) -> Option<RawAttributeId> {
        // A conversion stands for C++ that parses the parameters, and checks them on the way.
        let is_checked = self.catalog.is_checked(definition) && definition.conversions.is_empty();
        (is_checked || self.catalog.is_unchecked).then_some(())?;
        let mut draft = Draft::new(self, definition);
        for (id, field) in definition.fields_of(Role::Attribute) {
            if let Some(wish) = wish.part(Part::Parameter(&field.name)) {
                draft.decide(id, &Wish { is_present: Some(true), ..wish.clone() })?;
            }
        }
        draft.solve()?;
        let parameters = draft.form.cells.iter().map(|cell| cell.attribute).collect();
        let (defined, context) = (Defined { definition: definition.id, parameters }, self.context);
        let unchecked = match definition.sort {
            Sort::Type => context.type_attribute(context.intern_type(TypeData::Defined(defined))),
            _ => context.intern(AttributeData::Defined(defined, None)),
        };
        // Reading runs the dialect's own checks, and gives the one form that equal values share.
        let read = self.read(&self.module.attribute_at(unchecked).to_string())?;
        Some(read).filter(|&read| !context.facts(read).has_text())
    }
}
