//! The names, parameters and enum cases of dialects' types and attributes.

use std::borrow::Cow;

use super::constant::{AttributeData, Context, Defined, Opaque, TypeData};
use super::form::Literals;
use super::{Attribute, Type};
use crate::dialect::{Definition, FieldId, Grammar, Kind, Role, leading_name};

macro_rules! parameters {
    ($view:ident, $data:ident, $noun:literal) => {
        impl<'m> $view<'m> {
            #[doc = concat!("The name of a dialect's ", $noun, ", as in `dialect.name`.")]
            pub fn name(self) -> Option<Cow<'m, str>> {
                match self.data() {
                    $data::Opaque(opaque, ..) => Some(name_of(opaque).into()),
                    _ => Some(self.grammar()?.name().into()),
                }
            }

            #[doc = concat!("The grammar that a dialect's ", $noun, " was read by.")]
            pub fn grammar(self) -> Option<Grammar<'m>> {
                let dialects = &*self.context.dialects;
                Some(Grammar {
                    definition: dialects.definition(self.defined()?.definition),
                    dialects,
                })
            }

            /// Each parameter that is written or has a default, in the order of the
            /// [`grammar`](Self::grammar). Empty without one.
            pub fn parameters(self) -> impl Iterator<Item = (&'m str, Attribute<'m>)> {
                let fields = self.grammar().map(|it| it.definition.fields_of(Role::Attribute));
                fields.into_iter().flatten().filter_map(move |(id, field)| {
                    Some((&*field.name, parameter(self.context, self.defined()?, id)?))
                })
            }

            /// One of the [`parameters`](Self::parameters).
            pub fn parameter(self, name: &str) -> Option<Attribute<'m>> {
                let field = self.grammar()?.definition.attribute_named(name)?;
                parameter(self.context, self.defined()?, field)
            }

            /// The case of the enum that the parameter `name` holds.
            pub fn case(self, name: &str) -> Option<String> {
                self.parameter(name)?.case_in(Some(self.grammar()?.definition), name)
            }

            fn defined(self) -> Option<&'m Defined> {
                if let $data::Defined(defined, ..) = self.data() { Some(defined) } else { None }
            }
        }
    };
}

parameters!(Type, TypeData, "type");
parameters!(Attribute, AttributeData, "attribute");

impl Attribute<'_> {
    /// The case of an attribute that wraps an enum, as the `weak` of `#llvm.linkage<weak>`. For a
    /// case that is stored as an integer, ask [its operation](super::Operation::case).
    pub fn as_case(self) -> Option<String> {
        let definition = self.grammar()?.definition;
        definition.wrapped_enum().and_then(|_| self.case(&definition.fields[0].name))
    }

    /// The case of this attribute, as the value of the field `name` of `owner`.
    pub(super) fn case_in(self, owner: Option<&Definition>, name: &str) -> Option<String> {
        match owner.and_then(|it| Some(&it.fields[it.attribute_named(name)?].kind)) {
            Some(Kind::Enum(cases)) => cases.spelling(self.context.enum_value(self.id)?),
            _ => self.as_case(),
        }
    }
}

fn parameter<'m>(context: &'m Context, defined: &Defined, field: FieldId) -> Option<Attribute<'m>> {
    let id = defined.parameters.get(field)?.or_else(|| {
        let definition = context.dialects.definition(defined.definition);
        let default = definition.fields[field].default?;
        *Literals::new(context).of(definition).get(default)?
    })?;
    Some(Attribute { context, id })
}

fn name_of(opaque: &Opaque) -> String {
    match leading_name(&opaque.body.text) {
        "" => opaque.dialect.clone(),
        name => format!("{}.{name}", opaque.dialect),
    }
}
