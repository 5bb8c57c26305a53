//! Fills regions, and ends them with their terminators.

use super::operation::{ATTEMPTS, MOST_ATTEMPTS};
use super::{Blueprint, Builder, Cursor};
use crate::diagnostic::Span;
use crate::dialect::{Blocks, Definition, Role, Sort, Trait};
use crate::ir::form::Body;
use crate::ir::{RawBlockId, RawOperationId, RawRegionId, RawTypeId, Value};
use crate::synthesis::Draft;
use crate::synthesis::catalog::terminators;
use crate::verify::is_valid_itself;

/// Operations are drawn only near the top, but their terminators may have regions in turn.
const DEEPEST: usize = 12;

/// What a region holds besides its terminator.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Contents {
    #[default]
    Any,
    /// Operations on scalars, as in the body of an elementwise operation.
    Scalars,
    /// Only operations that need this parent.
    Members,
    Nothing,
    NoBlock,
}

#[derive(Clone, Default)]
pub struct RegionPlan {
    pub arguments: Vec<RawTypeId>,
    /// The types that its terminator passes on, unless that is free to choose.
    pub yields: Option<Vec<RawTypeId>>,
    pub contents: Contents,
    /// The name of an operation to start with, if that can be made.
    pub first: Option<&'static str>,
}

impl RegionPlan {
    /// A region that computes scalars from scalars.
    pub fn scalar(arguments: Vec<RawTypeId>, yields: Vec<RawTypeId>) -> Self {
        RegionPlan { arguments, yields: Some(yields), contents: Contents::Scalars, first: None }
    }
}

impl<'a> Builder<'a> {
    pub(super) fn build_regions(
        &mut self,
        owner: RawOperationId,
        blueprint: &Blueprint<'a>,
        is_filled: bool,
    ) -> Option<()> {
        let (outer, values, definition) = (self.cursor, self.values.len(), blueprint.definition);
        (outer.depth < DEEPEST || blueprint.regions.is_empty()).then_some(())?;
        let regions =
            Vec::from_iter(self.module.operation_at(owner).regions().map(|it| it.raw_id()));
        for (number, (region, (field, plan))) in
            regions.into_iter().zip(&blueprint.regions).enumerate()
        {
            if plan.contents == Contents::NoBlock {
                continue;
            }
            let implied = blueprint.implied.as_ref().filter(|it| it.0 == *field).map(|it| &it.1);
            let arguments = implied.map_or(&plan.arguments, |body| &body.arguments);
            let blocks = definition.fields[*field].blocks;
            let is_function = definition.has(Trait::Function);
            let is_isolated = definition.has(Trait::Isolated) || is_function;
            self.cursor = Cursor {
                function: outer.function.filter(|_| !is_isolated),
                hidden: if is_isolated { values } else { outer.hidden },
                contents: if definition.has(Trait::SymbolTable) {
                    Contents::Members
                } else {
                    plan.contents
                },
                may_branch: !definition.has(Trait::SingleBlock)
                    && (blocks == Blocks::Some || (is_function && blocks == Blocks::Any)),
                depth: outer.depth + 1,
                ..outer
            };
            let entry = self.module.append_new_block(region, arguments.iter().copied());
            self.enter(entry, region);
            match implied {
                Some(body) => self.implied_body(body)?,
                None if is_function => self.function_body(owner, definition, is_filled)?,
                None => self.planned_body(definition, number, plan, is_filled)?,
            }
            self.values.truncate(values);
        }
        self.cursor = outer;
        Some(())
    }

    /// Moves the cursor to a block, and the block to the end of its region.
    pub(super) fn enter(&mut self, block: RawBlockId, region: RawRegionId) {
        let blocks = &mut self.module.store.regions[region.index()].blocks;
        blocks.retain(|it| *it != block);
        blocks.push(block);
        (self.cursor.block, self.cursor.next) = (block, None);
        self.values.extend(self.module.block_at(block).arguments().map(Value::raw_id));
    }

    fn implied_body(&mut self, body: &Body) -> Option<()> {
        let arguments = self.module.block_at(self.cursor.block).arguments();
        let mut values = Vec::from_iter(arguments.map(Value::raw_id));
        for step in &body.steps {
            let made = step.build(&values, Span::empty(0), |new| self.insert(new))?;
            let made = self.module.operation_at(made);
            is_valid_itself(made, self.literals).then_some(())?;
            values.extend(made.results().map(Value::raw_id));
        }
        Some(())
    }

    fn planned_body(
        &mut self,
        owner: &'a Definition,
        number: usize,
        plan: &RegionPlan,
        is_filled: bool,
    ) -> Option<()> {
        let (registry, start) = (&*self.context.dialects, self.values.len());
        let first = plan.first.and_then(|name| registry.find(Sort::Operation, name));
        first.map(|first| self.make(first, ATTEMPTS, &|_| Some(())));
        if is_filled && self.cursor.contents != Contents::Nothing {
            let steps = 1 + self.random.below(4);
            self.fill(steps);
        }
        if owner.has(Trait::NoTerminator) {
            // An empty table of symbols is of no use, and some parsers do not give it its block back.
            let is_empty = self.module.block_at(self.cursor.block).last().is_none();
            return (!is_filled || !is_empty || !owner.has(Trait::SymbolTable)).then_some(());
        }
        let end =
            terminators(registry, owner, number).into_iter().take(2).find_map(|terminator| {
                self.make(terminator, ATTEMPTS / 4, &|draft| {
                    plan.yields.as_ref().map_or(Some(()), |types| pass_on(draft, types))
                })
            })?;
        if is_filled && self.cursor.contents == Contents::Any {
            self.use_results(start, end);
        }
        Some(())
    }

    /// Adds the next operation of the agenda, and then up to `steps` that are drawn.
    pub(super) fn fill(&mut self, steps: usize) {
        if let Some((&next, rest)) = self.agenda.split_last() {
            self.agenda = rest;
            self.add(self.definition(next));
            self.attempts_left = MOST_ATTEMPTS;
        }
        let mut made = 0;
        for _ in 0..4 * steps {
            if made == steps
                || (self.operations_left == 0 && self.cursor.contents != Contents::Members)
                || !self.next_step()
            {
                break;
            }
            made += usize::from(self.step().is_some());
            self.attempts_left = MOST_ATTEMPTS;
        }
    }
}

/// Gives the types to a terminator's last list of operands, or else to its operands in turn.
fn pass_on(draft: &mut Draft, types: &[RawTypeId]) -> Option<()> {
    let fields = draft.form.definition.fields_of(Role::Operand);
    match fields.clone().filter(|(_, field)| field.is_list()).last() {
        Some((list, _)) => draft.put_types(list, types.iter().copied()),
        None if types.len() > fields.clone().count() => return None,
        None => {
            fields.enumerate().for_each(|(at, (id, _))| draft.put_types(id, types.get(at).copied()))
        }
    }
    Some(())
}
