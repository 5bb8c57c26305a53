//! Control flow between blocks: arms that meet again, and loops.

use super::Builder;
use super::operation::ATTEMPTS;
use crate::dialect::{Arity, Definition, Role};
use crate::ir::{RawBlockId, RawOperationId, RawRegionId, RawTypeId};
use crate::synthesis::Draft;
use crate::synthesis::catalog::is_jump;

impl<'a> Builder<'a> {
    /// Ends the block with this branch, and leaves the cursor in the block where all paths meet.
    pub(super) fn branch(&mut self, definition: &'a Definition) -> Option<()> {
        let region = self.module.block_at(self.cursor.block).region()?.raw_id();
        (self.cursor.may_branch && self.cursor.next.is_none()).then_some(())?;
        let successors = definition.fields_of(Role::Successor);
        let count =
            successors.map(|(_, it)| if it.is_list() { 1 + self.random.below(2) } else { 1 }).sum();
        let mut jumps = self.catalog.structural.iter().map(|&it| self.definition(it));
        let jump = jumps.find(|it| is_jump(it) && it.split_name().0 == definition.split_name().0);
        let mut carried = self.types_in_scope();
        carried.retain(|&ty| self.may_hold(definition, ty));
        carried.truncate(if passes_arguments(definition) { self.random.below(3) } else { 0 });

        self.cursor.depth += 1;
        match jump.filter(|jump| count > 1 && (carried.is_empty() || passes_arguments(jump))) {
            Some(jump) if self.random.one_in(3) => {
                self.build_loop(definition, count, jump, region, &carried)
            }
            jump => self.build_arms(definition, count, jump, region, &carried),
        }?;
        self.cursor.depth -= 1;
        Some(())
    }

    fn build_loop(
        &mut self,
        latch: &'a Definition,
        count: usize,
        jump: &'a Definition,
        region: RawRegionId,
        carried: &[RawTypeId],
    ) -> Option<()> {
        let header = self.module.append_new_block(region, carried.iter().copied());
        self.go_to(jump, &[header])?;
        self.enter(header, region);
        let steps = 1 + self.random.below(4);
        self.fill(steps);
        let exit = self.module.append_new_block(region, []);
        let mut targets = vec![exit; count];
        targets[self.random.below(count)] = header;
        self.go_to(latch, &targets)?;
        self.enter(exit, region);
        Some(())
    }

    fn build_arms(
        &mut self,
        branch: &'a Definition,
        count: usize,
        jump: Option<&'a Definition>,
        region: RawRegionId,
        carried: &[RawTypeId],
    ) -> Option<()> {
        let join = self.module.append_new_block(region, carried.iter().copied());
        let target = |_| match jump.is_none() || self.random.one_in(4) {
            true => join,
            false => self.module.append_new_block(region, []),
        };
        let targets = Vec::from_iter((0..count).map(target));
        self.go_to(branch, &targets)?;
        let values = self.values.len();
        for (number, &arm) in targets.iter().enumerate().filter(|it| *it.1 != join) {
            self.enter(arm, region);
            let steps = self.random.below(3);
            self.fill(steps);
            let dead_end = self.random.pick(&self.catalog.dead_ends);
            let end = match dead_end.filter(|_| number > 0 && self.random.one_in(5)) {
                Some(dead_end) => self.make(self.definition(dead_end), 1, &|_| Some(()))?,
                None => self.go_to(jump?, &[join])?,
            };
            self.use_results(values, end);
            self.values.truncate(values);
        }
        self.enter(join, region);
        Some(())
    }

    fn go_to(&mut self, branch: &'a Definition, targets: &[RawBlockId]) -> Option<RawOperationId> {
        self.make(branch, ATTEMPTS, &|draft| draft.put_successors(targets))
    }
}

/// Whether a branch has one list of operands for each field of successors.
fn passes_arguments(branch: &Definition) -> bool {
    let lists = branch.fields_of(Role::Operand).filter(|(_, field)| field.is_list());
    lists.count() == branch.fields_of(Role::Successor).count()
}

impl Draft<'_, '_> {
    fn put_successors(&mut self, mut targets: &[RawBlockId]) -> Option<()> {
        let definition = self.form.definition;
        self.successors = targets.into();
        let mut lists = definition.fields_of(Role::Operand).filter(|(_, field)| field.is_list());
        let mut fields = definition.fields_of(Role::Successor);
        while let Some((id, field)) = fields.next() {
            let spare = targets.len().saturating_sub(fields.clone().count());
            let own = targets.split_off(..if field.is_list() { spare } else { 1 })?;
            self.form.cells[id].values = vec![0; own.len()];
            let Some((list, operands)) = lists.next() else { continue };
            let arguments = own.iter().map(|&block| self.module().block_at(block).arguments());
            let groups = Vec::from_iter(arguments.clone().map(|it| it.len()));
            let types = arguments.flatten().map(|it| it.type_id()).collect::<Option<Vec<_>>>()?;
            self.put_types(list, types);
            if operands.arity == Arity::Nested {
                self.form.cells[list].groups = groups;
            }
        }
        Some(())
    }
}
