//! Tries each wanted operation once, so that programs draw only from those that can be made.

use rustc_hash::FxHashSet;

use super::build::trial;
use super::catalog::{Frame, callee_field, has_any, terminators};
use super::{Catalog, Obstacle};
use crate::dialect::{Definition, DefinitionId, Origin, Registry, Role, Sort, Trait};
use crate::ir::Module;
use crate::ir::symbol::NAME;

/// Fills `catalog` with those of `wanted` that can be made, and returns the others. Functions are of
/// the `dialects`, or else of the cookbook. Those in `trusted` are made even if they are unchecked.
pub fn probe<'a>(
    catalog: &mut Catalog,
    blank: &Module,
    dialects: &[&str],
    wanted: &[&'a Definition],
    trusted: &FxHashSet<DefinitionId>,
) -> Vec<(&'a Definition, Obstacle)> {
    let registry = &*blank.context.dialects;
    let is_allowed = |catalog: &Catalog, it: &Definition| {
        catalog.is_unchecked || catalog.is_checked(it) || trusted.contains(&it.id)
    };
    let allowed = Vec::from_iter(wanted.iter().copied().filter(|it| is_allowed(catalog, it)));

    // A user's tool may lack the fallback, so its own function is used even if it is unchecked.
    let is_usable = |it: &&Definition| it.origin == Origin::User || is_allowed(catalog, it);
    let own = Vec::from_iter(
        dialects.iter().filter_map(|it| plain_function(registry, it)).filter(is_usable),
    );
    let mut made = FxHashSet::default();
    for functions in [own, Vec::from_iter(catalog.fallback_function(registry))] {
        let mut frames = Vec::new();
        for frame in functions.iter().filter_map(|it| frame(registry, it, &allowed)) {
            catalog.frames = vec![frame];
            frames.extend(trial(catalog, blank, &[], &mut made).map(|()| frame));
        }
        catalog.frames = frames;
        if !catalog.frames.is_empty() {
            break;
        }
    }

    catalog.fill(&allowed);
    for definition in &allowed {
        if !made.contains(&definition.id) && catalog.drawn.contains(&definition.id) {
            try_everywhere(catalog, blank, definition, &mut made);
        }
    }
    made.extend(catalog.dead_ends.iter().filter(|_| !catalog.frames.is_empty()));
    let (possible, impossible): (Vec<&Definition>, Vec<&Definition>) =
        wanted.iter().copied().partition(|it| made.contains(&it.id));
    let possible = Vec::from_iter(possible.into_iter().filter(|it| is_allowed(catalog, it)));
    catalog.fill(&possible);
    let obstacle =
        |it| if is_allowed(catalog, it) { Obstacle::Unsolved } else { Obstacle::Unchecked };
    impossible.into_iter().map(|it| (it, obstacle(it))).collect()
}

/// A dialect's ordinary function. Its other function-like operations are imports, initializers and the like.
fn plain_function<'a>(registry: &'a Registry, dialect: &str) -> Option<&'a Definition> {
    let mut functions = registry.definitions_in(Sort::Operation, dialect);
    functions.retain(|it| it.has(Trait::Function) && it.attribute_named(NAME).is_some());
    let named = functions.iter().find(|it| matches!(it.split_name().1, "func" | "function" | "fn"));
    let has_own_exit = |function: &&&Definition| {
        terminators(registry, function, 0)
            .first()
            .is_some_and(|it| it.parents.contains(&function.name))
    };
    named.or(functions.iter().find(|it| functions.len() == 1 || has_own_exit(it))).copied()
}

fn frame(registry: &Registry, function: &Definition, allowed: &[&Definition]) -> Option<Frame> {
    let calls = |call: &&&Definition| {
        let kinds = call.reference.as_ref().map_or(&[][..], |it| &it.1);
        let is_own = call.split_name().0 == function.split_name().0;
        callee_field(call).is_some()
            && (kinds.contains(&function.name) || (kinds.is_empty() && is_own))
    };
    let exit = terminators(registry, function, 0).first()?.id;
    Some(Frame { function: function.id, exit, call: allowed.iter().find(calls).map(|it| it.id) })
}

/// Tries an operation in a function, in each parent that it may have, and beside the functions.
fn try_everywhere(
    catalog: &mut Catalog,
    blank: &Module,
    definition: &Definition,
    made: &mut FxHashSet<DefinitionId>,
) {
    let (registry, id) = (&blank.context.dialects, definition.id);
    let parents = definition.parents.iter().filter_map(|it| registry.find(Sort::Operation, it));
    let nested = parents.filter(|it| catalog.drawn.contains(&it.id)).map(|it| vec![id, it.id]);
    for agenda in [vec![id]].into_iter().chain(Vec::from_iter(nested)) {
        trial(catalog, blank, &agenda, made);
        if made.contains(&id) {
            return;
        }
    }
    if !has_any(definition, Role::Operand) && !has_any(definition, Role::Result) {
        catalog.top_level.insert(id);
        trial(catalog, blank, &[id], made);
    }
}
