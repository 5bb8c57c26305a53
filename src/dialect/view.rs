//! Definitions as users see them.

use std::fmt;

use super::{Arity, Definition, Field, Registry, Role, Support, Trait, template};

/// What mlirkit knows of one operation, type or attribute.
///
/// ```
/// let dialects = mlirkit::Dialects::upstream();
/// let select = dialects.grammar("arith.select").unwrap();
/// let names = Vec::from_iter(select.fields().map(|field| field.name()));
/// assert_eq!(names, ["condition", "true_value", "false_value", "result"]);
/// ```
#[derive(Clone, Copy)]
pub struct Grammar<'d> {
    pub(crate) definition: &'d Definition,
    pub(crate) dialects: &'d Registry,
}

/// One named part of a [`Grammar`], or a list of such parts.
#[derive(Clone, Copy)]
pub struct GrammarField<'d> {
    grammar: Grammar<'d>,
    field: &'d Field,
}

/// What a [`GrammarField`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldRole {
    /// Operands.
    Operand,
    /// Results.
    Result,
    /// An attribute or a property of an operation, or a parameter of a type or an attribute.
    Attribute,
    /// Regions.
    Region,
    /// Successors.
    Successor,
    /// Arguments of a region's entry block.
    Argument,
}

impl<'d> Grammar<'d> {
    /// The name with its dialect, and without `!` or `#`.
    pub fn name(self) -> &'d str {
        &self.definition.name
    }

    /// Whether the grammar gives all of the meaning. Otherwise the custom form is opaque in the IR.
    pub fn is_exact(self) -> bool {
        self.definition.support != Support::Opaque && !self.definition.has(Trait::AsWritten)
    }

    /// The custom form, for people to read. `⟨…⟩` groups, `|` parts alternatives, `?` follows what
    /// may be left out, and `…` what may be repeated. `None` if there is only the generic form.
    pub fn syntax(self) -> Option<String> {
        (self.definition.support != Support::GenericOnly)
            .then(|| template::describe(self.definition, self.dialects))
    }

    /// The traits, as a `.ops` file calls them: `terminator`, `isolated`, `call` and so on.
    pub fn traits(self) -> impl Iterator<Item = &'static str> {
        Trait::NAMES.iter().filter(move |(_, it)| self.definition.has(*it)).map(|(name, _)| *name)
    }

    /// The fields. Those of one role are in the order of the generic form.
    pub fn fields(self) -> impl Iterator<Item = GrammarField<'d>> {
        let stored = self.definition.fields.iter().filter(|field| !field.is_local);
        stored.map(move |field| GrammarField { grammar: self, field })
    }
}

impl<'d> GrammarField<'d> {
    /// The name, as in TableGen.
    pub fn name(self) -> &'d str {
        &self.field.name
    }

    /// What the field holds.
    pub fn role(self) -> FieldRole {
        match self.field.role {
            Role::Operand => FieldRole::Operand,
            Role::Result => FieldRole::Result,
            Role::Attribute => FieldRole::Attribute,
            Role::Region => FieldRole::Region,
            Role::Successor => FieldRole::Successor,
            Role::Argument(_) => FieldRole::Argument,
        }
    }

    /// Whether the field holds one item or none.
    pub fn is_optional(self) -> bool {
        self.field.arity == Arity::Optional
    }

    /// Whether the field holds any number of items.
    pub fn is_variadic(self) -> bool {
        self.field.is_list()
    }

    /// The default of an attribute, as MLIR.
    pub fn default(self) -> Option<&'d str> {
        Some(&self.grammar.definition.literals[self.field.default?].text)
    }

    /// The names of the cases or the flags of an enum. Empty for any other field.
    pub fn cases(self) -> impl Iterator<Item = &'d str> {
        let enumeration = self.grammar.dialects.cases_of(&self.field.kind);
        enumeration.into_iter().flat_map(|it| &it.cases).map(|(name, _)| &**name)
    }
}

impl fmt::Display for FieldRole {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nouns = ["operand", "result", "attribute", "region", "successor", "argument"];
        formatter.pad(nouns[*self as usize])
    }
}

impl fmt::Debug for Grammar<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Grammar({}{})", self.definition.sort.sigil(), self.name())
    }
}

impl fmt::Debug for GrammarField<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "GrammarField({} {})", self.role(), self.name())
    }
}
