//! Blocks, branches and the regions of `scf`.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, BlockArg, InstBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Compiled, Translator};
use crate::diagnostic::quoted;
use crate::exec::layout::ValueLayout;
use crate::ir::{Block, Operation, RawBlockId, Region, Value};

/// A Cranelift block, and the layouts of the values that a jump to it passes.
#[derive(Clone)]
struct JumpTarget(ir::Block, Vec<ValueLayout>);

impl<'m> Translator<'_, '_, '_, 'm> {
    /// Translates the body of the current function.
    pub fn body(&mut self, arguments: &[ir::Value]) -> Compiled {
        let blocks = reachable(self.entry_of(self.operation, 0)?);
        let targets =
            blocks.iter().map(|&block| Ok((block.raw_id(), self.target(block.arguments())?)));
        let targets: FxHashMap<RawBlockId, JumpTarget> = targets.collect::<Compiled<_>>()?;
        self.jump_with(&targets[&blocks[0].raw_id()], arguments);
        for block in blocks {
            let parameters = self.enter(&targets[&block.raw_id()]);
            self.block(block, &parameters)?;
            self.terminator(&targets)?;
        }
        Ok(())
    }

    fn terminator(&mut self, targets: &FxHashMap<RawBlockId, JumpTarget>) -> Compiled {
        let operation = self.operation;
        let is_conditional = matches!(operation.name(), "cf.cond_br" | "cf.switch");
        let (mut operands, mut edges) =
            (operation.operands().skip(is_conditional.into()), Vec::new());
        for successor in operation.successors() {
            let (target, passed) = (&targets[&successor.raw_id()], successor.arguments().len());
            edges.push((target.0, self.passed_to(target, operands.by_ref().take(passed))?));
        }
        match (operation.name(), &edges[..]) {
            ("func.return" | "llvm.return", _) => {
                let (layouts, held) =
                    (self.layouts(operation.operands())?, self.registers(operation.operands())?);
                let stored = self.emit.all_stored(&held, &layouts);
                self.emit.ins().return_(&stored);
            }
            ("cf.br", [(block, passed)]) => _ = self.emit.ins().jump(*block, passed),
            ("cf.cond_br", [if_true, if_false]) => {
                let condition = self.condition()?;
                self.emit.ins().brif(condition, if_true.0, &if_true.1, if_false.0, &if_false.1);
            }
            ("cf.switch", [default, cases @ ..]) => self.switch(default, cases)?,
            _ => return Err(self.unknown()),
        }
        Ok(())
    }

    fn switch(
        &mut self,
        default: &(ir::Block, Vec<BlockArg>),
        cases: &[(ir::Block, Vec<BlockArg>)],
    ) -> Compiled {
        let (flag, kind) = self.operand(0)?;
        let width = self.found(kind.width())?;
        let values = self.operation.attribute("case_values").and_then(|it| it.as_integers());
        self.require(values.as_ref().map_or(0, ExactSizeIterator::len) == cases.len())?;
        for (value, (block, passed)) in values.into_iter().flatten().zip(cases) {
            let (value, next) = (self.emit.number(value as i64), self.emit.builder.create_block());
            let matches = self.compare(IntCC::Equal, [flag, value], width);
            self.emit.ins().brif(matches, *block, passed, next, &[]);
            self.emit.builder.switch_to_block(next);
        }
        self.emit.ins().jump(default.0, &default.1);
        Ok(())
    }

    pub fn assert(&mut self) -> Compiled<Vec<ir::Value>> {
        let message =
            self.operation.attribute("msg").and_then(|it| it.as_bytes()).unwrap_or_default();
        self.trap_unless(
            self.condition()?,
            &format!("fails: {}", quoted(&String::from_utf8_lossy(message))),
        );
        Ok(Vec::new())
    }

    pub fn if_else(&mut self) -> Compiled<Vec<ir::Value>> {
        let (operation, condition) = (self.operation, self.condition()?);
        let (exit, arms) =
            (self.target(operation.results())?, [(); 2].map(|()| self.emit.builder.create_block()));
        self.emit.ins().brif(condition, arms[0], &[], arms[1], &[]);
        for (region, arm) in operation.regions().zip(arms) {
            self.emit.builder.switch_to_block(arm);
            self.operation = operation;
            let yielded = match region.entry_block() {
                Some(block) => self.region(block, &[], "scf.yield")?.operands().collect(),
                None => Vec::new(),
            };
            self.jump(&exit, yielded)?;
        }
        Ok(self.enter(&exit))
    }

    pub fn for_loop(&mut self) -> Compiled<Vec<ir::Value>> {
        let (operation, (_, upper, kind), (step, step_kind)) =
            (self.operation, self.pair()?, self.operand(2)?);
        let (width, body) =
            (self.found(kind.width().filter(|_| step_kind == kind))?, self.entry_of(operation, 0)?);
        let header = self.target(body.arguments())?;
        self.jump(&header, operation.operands().take(1).chain(operation.operands().skip(3)))?;

        self.require(self.layouts(operation.results())? == header.1[1..])?;

        let parameters = self.enter(&header);
        let (&counter, carried) = self.found(parameters.split_first())?;
        let is_unsigned = operation.attribute("unsignedCmp").is_some();
        let comparison = if is_unsigned { IntCC::UnsignedLessThan } else { IntCC::SignedLessThan };
        let goes_on = self.compare(comparison, [counter, upper], width);
        let [inside, exit] = [(); 2].map(|()| self.emit.builder.create_block());
        self.emit.ins().brif(goes_on, inside, &[], exit, &[]);

        self.emit.builder.switch_to_block(inside);
        let yielded = self.region(body, &parameters, "scf.yield")?.operands();
        self.require(self.layouts(yielded.clone())? == header.1[1..])?;
        let next = self.emit.ins().iadd(counter, step);
        let passed = [vec![self.emit.truncated(next, width)], self.registers(yielded)?].concat();
        self.jump_with(&header, &passed);
        self.emit.builder.switch_to_block(exit);
        Ok(carried.into())
    }

    pub fn while_loop(&mut self) -> Compiled<Vec<ir::Value>> {
        let operation = self.operation;
        let (before, after) = (self.entry_of(operation, 0)?, self.entry_of(operation, 1)?);
        let header = self.target(before.arguments())?;
        let (body, exit) = (self.target(after.arguments())?, self.target(operation.results())?);
        self.jump(&header, operation.operands())?;

        let parameters = self.enter(&header);
        let forwarded = self.region(before, &parameters, "scf.condition")?.operands().skip(1);
        let (to_body, to_exit) =
            (self.passed_to(&body, forwarded.clone())?, self.passed_to(&exit, forwarded)?);
        let condition = self.condition()?;
        self.emit.ins().brif(condition, body.0, &to_body, exit.0, &to_exit);

        let parameters = self.enter(&body);
        let yielded = self.region(after, &parameters, "scf.yield")?.operands();
        self.jump(&header, yielded)?;
        Ok(self.enter(&exit))
    }

    fn entry_of(&self, operation: Operation<'m>, region: usize) -> Compiled<Block<'m>> {
        self.found(operation.regions().nth(region).and_then(Region::entry_block))
    }

    /// Translates the only block of a region, and returns its terminator, which must be the op that
    /// `terminator` names.
    fn region(
        &mut self,
        block: Block<'m>,
        arguments: &[ir::Value],
        terminator: &str,
    ) -> Compiled<Operation<'m>> {
        crate::stack::with_room(|| self.block(block, arguments))?;
        Some(self.operation).filter(|last| last.name() == terminator).ok_or_else(|| self.unknown())
    }

    /// Translates each op of a block but its terminator, which becomes the current op.
    fn block(&mut self, block: Block<'m>, arguments: &[ir::Value]) -> Compiled {
        self.define(block.arguments(), arguments)?;
        let last = self.found(block.last())?;
        block.operations().take_while(|&it| it != last).try_for_each(|it| self.translate(it))?;
        self.operation = last;
        Ok(())
    }

    fn target(&mut self, values: impl Iterator<Item = Value<'m>>) -> Compiled<JumpTarget> {
        let (layouts, block) = (self.layouts(values)?, self.emit.builder.create_block());
        for kind in layouts.iter().flat_map(ValueLayout::kinds) {
            self.emit.builder.append_block_param(block, kind.held());
        }
        Ok(JumpTarget(block, layouts))
    }

    /// Continues emitting in the target block, and returns that block's parameters.
    fn enter(&mut self, target: &JumpTarget) -> Vec<ir::Value> {
        self.emit.builder.switch_to_block(target.0);
        self.emit.builder.block_params(target.0).into()
    }

    fn passed_to(
        &self,
        target: &JumpTarget,
        values: impl IntoIterator<Item = Value<'m>>,
    ) -> Compiled<Vec<BlockArg>> {
        let values: Vec<_> = values.into_iter().collect();
        self.require(self.layouts(values.iter().copied())? == target.1)?;
        Ok(self.registers(values)?.into_iter().map(BlockArg::Value).collect())
    }

    fn jump(
        &mut self,
        target: &JumpTarget,
        values: impl IntoIterator<Item = Value<'m>>,
    ) -> Compiled {
        let passed = self.passed_to(target, values)?;
        self.emit.ins().jump(target.0, &passed);
        Ok(())
    }

    fn jump_with(&mut self, target: &JumpTarget, registers: &[ir::Value]) {
        let passed: Vec<_> = registers.iter().copied().map(BlockArg::Value).collect();
        self.emit.ins().jump(target.0, &passed);
    }
}

/// The blocks that `entry` reaches, breadth first, so that each comes after its dominators.
fn reachable(entry: Block<'_>) -> Vec<Block<'_>> {
    let (mut order, mut seen, mut next) = (vec![entry], FxHashSet::from_iter([entry]), 0);
    while let Some(block) = order.get(next) {
        let successors = block.last().into_iter().flat_map(Operation::successors);
        order.extend(successors.filter(|&successor| seen.insert(successor)));
        next += 1;
    }
    order
}
