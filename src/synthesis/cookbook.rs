//! What the modules of the dialects tell the generator.

use super::Draft;
use crate::dialect::{Definition, Origin};
use crate::ir::RawTypeId;
use crate::ir::constant::{Context, TypeData};

/// Sets the fields that depend on each other in ways that the grammar does not say. The solver then
/// chooses the rest. A recipe need not always be right: what does not verify is taken back, and so is
/// a draft whose recipe returns `None`.
pub type Recipe = fn(&mut Draft) -> Option<()>;

pub struct Cookbook {
    pub dialects: &'static [Recipes],
    /// The function for dialects that have none of their own.
    pub function: &'static str,
}

impl Cookbook {
    /// What the dialect's module knows about a definition, unless a user's grammar has redefined it.
    pub fn recipes(&self, definition: &Definition) -> Option<&'static Recipes> {
        let dialect = Some(definition).filter(|it| it.origin != Origin::User)?.split_name().0;
        self.dialects.iter().find(|it| it.dialect == dialect)
    }

    /// The type that a function of this kind has with these inputs and results.
    pub fn signature(
        &self,
        function: &Definition,
        context: &Context,
        inputs: &[RawTypeId],
        results: &[RawTypeId],
    ) -> Option<RawTypeId> {
        self.recipes(function).map_or(builtin_signature as _, |it| it.signature)(
            context, inputs, results,
        )
    }
}

/// Where the rules of a dialect are, as far as mlirkit knows them.
#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// `verify` has them for all operations.
    Verified,
    /// Only the operations with a recipe are sure to be valid.
    InRecipes,
}

pub struct Recipes {
    pub dialect: &'static str,
    /// The recipe of an operation, by its name without the dialect.
    pub operations: fn(&str) -> Option<Recipe>,
    pub rules: Rules,
    /// Types of the dialect that are worth using, as MLIR text.
    pub types: &'static [&'static str],
    /// Whether the dialect's operations can hold a type.
    pub takes: fn(&Context, RawTypeId) -> bool,
    /// The type of the dialect's functions, from their inputs and results.
    pub signature: fn(&Context, &[RawTypeId], &[RawTypeId]) -> Option<RawTypeId>,
}

impl Recipes {
    /// A dialect in which even operations without a verifier in C++ have rules that its grammar lacks.
    pub const fn unchecked(dialect: &'static str) -> Self {
        Recipes { rules: Rules::InRecipes, ..Recipes::new(dialect) }
    }

    /// A fully verified dialect without recipes, as a base for struct update syntax.
    pub const fn new(dialect: &'static str) -> Self {
        Recipes {
            dialect,
            operations: |_| None,
            rules: Rules::Verified,
            types: &[],
            takes: |_, _| true,
            signature: builtin_signature,
        }
    }
}

fn builtin_signature(
    context: &Context,
    inputs: &[RawTypeId],
    results: &[RawTypeId],
) -> Option<RawTypeId> {
    Some(context.intern_type(TypeData::Function { inputs: inputs.into(), results: results.into() }))
}
