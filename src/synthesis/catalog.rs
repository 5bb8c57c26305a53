//! The operations that programs are made of, sorted by the part that each can play.

use rustc_hash::FxHashSet;

use super::{Cookbook, Random, Recipe, Recipes, Rules};
use crate::dialect::{
    Arity, Definition, DefinitionId, FieldId, Formula, Kind, Origin, Registry, Requirement, Role,
    Sort, Trait, TypeClass,
};
use crate::ir::symbol::NAME;

/// Why an operation is in no program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// Its C++ has rules that its grammar lacks, so a tool might refuse it.
    Unchecked,
    /// No types, attributes or place were found with which it is valid.
    Unsolved,
}

/// A kind of function, with the operations that go with it.
#[derive(Clone, Copy)]
pub struct Frame {
    pub function: DefinitionId,
    pub exit: DefinitionId,
    pub call: Option<DefinitionId>,
}

pub struct Catalog {
    pub cookbook: &'static Cookbook,
    /// Whether to make what only C++ could confirm.
    pub is_unchecked: bool,
    /// What must not appear, even as a terminator or in an implied region.
    pub excluded: FxHashSet<DefinitionId>,
    pub frames: Vec<Frame>,
    /// What may be drawn. Terminators without successors come with their parents instead.
    pub drawn: Vec<DefinitionId>,
    /// Those of `drawn` that stand beside functions.
    pub top_level: FxHashSet<DefinitionId>,
    pub constants: Vec<DefinitionId>,
    /// Those of `drawn` that have regions, branch or call.
    pub structural: Vec<DefinitionId>,
    /// Those of `drawn` that may compute a scalar.
    pub scalar: Vec<DefinitionId>,
    /// Those of `drawn` that need a particular parent.
    pub bound: Vec<DefinitionId>,
    /// Terminators that may end any block, such as an `unreachable`.
    pub dead_ends: Vec<DefinitionId>,
    /// `drawn` by the prefix of the name, so that 200 intrinsics do not crowd out the rest.
    families: Vec<Vec<DefinitionId>>,
}

impl Catalog {
    pub fn new(
        cookbook: &'static Cookbook,
        excluded: FxHashSet<DefinitionId>,
        is_unchecked: bool,
    ) -> Self {
        let (frames, drawn, top_level, constants, structural, scalar, bound, dead_ends, families) =
            Default::default();
        Catalog {
            cookbook,
            is_unchecked,
            excluded,
            frames,
            drawn,
            top_level,
            constants,
            structural,
            scalar,
            bound,
            dead_ends,
            families,
        }
    }

    pub fn fallback_function<'a>(&self, registry: &'a Registry) -> Option<&'a Definition> {
        registry.find(Sort::Operation, self.cookbook.function)
    }

    pub fn recipes(&self, definition: &Definition) -> Option<&'static Recipes> {
        self.cookbook.recipes(definition)
    }

    pub fn recipe(&self, definition: &Definition) -> Option<Recipe> {
        let recipes = self.recipes(definition).filter(|_| definition.sort == Sort::Operation)?;
        (recipes.operations)(definition.split_name().1)
    }

    /// Whether what `verify` accepts of a definition can be expected to pass its C++ too.
    pub fn is_checked(&self, definition: &Definition) -> bool {
        // A user who adds rules to an import has seen the C++. The built-in rules are often partial.
        let is_unknown = |it: &&Requirement| matches!(it.condition, Formula::Unknown);
        let mut by_hand = definition.requirements.iter().filter(|it| !it.is_imported).peekable();
        let is_amended = definition.origin == Origin::User
            && by_hand.peek().is_some()
            && !by_hand.any(|it| is_unknown(&it));
        let has_more_rules = definition.requirements.iter().any(|it| is_unknown(&it))
            || definition.has(Trait::InferredTypes)
            || has_unexplained_reference(definition);
        match self.recipes(definition).map(|it| it.rules) {
            Some(Rules::Verified) => true,
            Some(Rules::InRecipes) if definition.sort == Sort::Operation => {
                self.recipe(definition).is_some()
            }
            _ => !has_more_rules || is_amended,
        }
    }

    /// Sets the operations to draw from.
    pub fn fill(&mut self, operations: &[&Definition]) {
        let drawn = operations
            .iter()
            .filter(|it| !it.has(Trait::Function) && (!it.has(Trait::Terminator) || is_branch(it)));
        let ids = |wanted: &dyn Fn(&Definition) -> bool| -> Vec<_> {
            drawn.clone().filter(|it| wanted(it)).map(|it| it.id).collect()
        };
        self.drawn = ids(&|_| true);
        self.top_level.extend(ids(&is_symbol));
        self.constants = ids(&is_constant);
        self.structural = ids(&|it| {
            let is_nested = has_any(it, Role::Region) && it.conversions.is_empty();
            (is_nested && !is_symbol(it)) || is_branch(it) || callee_field(it).is_some()
        });
        self.scalar = ids(&|it| {
            has_any(it, Role::Result)
                && !has_any(it, Role::Region)
                && it.fields.iter().all(|field| field.class == TypeClass::Any)
        });
        self.bound = ids(&|it| !it.parents.is_empty());
        self.dead_ends = operations.iter().filter(|it| is_dead_end(it)).map(|it| it.id).collect();

        let prefix = |it: &Definition| it.name.rsplit_once('.').unwrap_or_default().0.to_owned();
        let mut sorted = Vec::from_iter(drawn.map(|it| (prefix(it), it.id)));
        sorted.sort_by(|left, right| left.0.cmp(&right.0));
        let families = sorted.chunk_by(|left, right| left.0 == right.0);
        self.families = families.map(|family| family.iter().map(|it| it.1).collect()).collect();
    }

    /// Draws an operation. A family's share grows with the root of its size.
    pub fn draw(&self, random: &mut Random) -> Option<DefinitionId> {
        let share = |family: &Vec<DefinitionId>| family.len().isqrt();
        let mut lot = random.below(self.families.iter().map(share).sum());
        let is_drawn = |family: &&Vec<DefinitionId>| {
            lot.checked_sub(share(family)).map(|rest| lot = rest).is_none()
        };
        random.pick(self.families.iter().find(is_drawn)?)
    }

    pub fn frame_of(&self, function: DefinitionId) -> Option<Frame> {
        self.frames.iter().copied().find(|frame| frame.function == function)
    }
}

/// The terminators without successors that may end a region of `parent`, the most likely first.
pub fn terminators<'a>(
    registry: &'a Registry,
    parent: &Definition,
    region: usize,
) -> Vec<&'a Definition> {
    if let Some(name) = parent.terminator_of(region) {
        return Vec::from_iter(registry.find(Sort::Operation, name));
    }
    let mut found = registry.definitions_in(Sort::Operation, parent.split_name().0);
    found.retain(|it| {
        it.has(Trait::Terminator)
            && !is_branch(it)
            && (it.parents.is_empty() || it.parents.contains(&parent.name))
    });
    let is_return =
        |it: &Definition| it.has(Trait::Return) || it.name.to_lowercase().contains("return");
    found.sort_by_key(|it| {
        (
            it.parents.is_empty(),
            is_return(it) != parent.has(Trait::Function),
            !has_any(it, Role::Operand),
        )
    });
    found
}

pub fn has_any(definition: &Definition, role: Role) -> bool {
    definition.fields_of(role).next().is_some()
}

pub fn is_branch(definition: &Definition) -> bool {
    has_any(definition, Role::Successor)
}

/// Whether an operation is a branch that needs no condition.
pub fn is_jump(definition: &Definition) -> bool {
    definition.fields_of(Role::Successor).map(|(_, it)| it.arity).eq([Arity::One])
        && definition.fields_of(Role::Operand).all(|(_, it)| it.is_list())
}

/// The attribute that names the function which an operation calls. An import cannot tell a call, but
/// ODS has a usual name for that attribute.
pub fn callee_field(definition: &Definition) -> Option<FieldId> {
    let declared = definition.reference.as_ref().filter(|_| definition.has(Trait::Call));
    let usual = || {
        definition.attribute_named("callee").filter(|&it| {
            matches!(definition.fields[it].kind, Kind::FlatReference | Kind::SymbolReference)
        })
    };
    let has_arguments = definition.fields_of(Role::Operand).any(|(_, field)| field.is_list());
    declared
        .map(|it| it.0)
        .or_else(usual)
        .filter(|_| has_arguments && !definition.has(Trait::Terminator))
}

/// Without `refers`, only C++ knows what a reference must lead to.
fn has_unexplained_reference(definition: &Definition) -> bool {
    let explained = [callee_field(definition), definition.reference.as_ref().map(|it| it.0)];
    definition.fields_of(Role::Attribute).any(|(id, field)| {
        let kind = field.kind.element().unwrap_or(&field.kind);
        matches!(kind, Kind::SymbolReference | Kind::FlatReference)
            && field.arity == Arity::One
            && !explained.contains(&Some(id))
    })
}

fn is_symbol(definition: &Definition) -> bool {
    let is_named = |field: FieldId| definition.fields[field].arity == Arity::One;
    let is_named = definition.attribute_named(NAME).is_some_and(is_named);
    (is_named || definition.has(Trait::Symbol))
        && definition.parents.is_empty()
        && !has_any(definition, Role::Operand)
}

fn is_constant(definition: &Definition) -> bool {
    definition.name.to_lowercase().contains("const")
        && definition.fields_of(Role::Result).map(|(_, it)| it.arity).eq([Arity::One])
        && ![Role::Operand, Role::Region].into_iter().any(|role| has_any(definition, role))
        && definition.reference.is_none()
}

fn is_dead_end(definition: &Definition) -> bool {
    definition.has(Trait::Terminator)
        && definition.fields.is_empty()
        && definition.name.to_lowercase().ends_with("unreachable")
}
