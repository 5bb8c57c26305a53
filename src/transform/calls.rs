//! Lowers calls, returns and function addresses.

use super::rewriter::{Entries, InsertionPoint};
use super::{Lowered, Rewriter};
use crate::diagnostic::Code;
use crate::dialect::Trait;
use crate::ir::constant::AttributeData;
use crate::ir::{RawAttributeId, RawOperationId, RawTypeId, RawValueId, Value};
use crate::upstream::llvm;

impl Rewriter<'_> {
    pub fn call(&mut self) -> Lowered {
        let place = self.expect(InsertionPoint::before(self.operation()))?;
        let old: Vec<_> = self.operation().results().map(Value::raw_id).collect();
        let types = self.lower_types(&self.types_of(self.operation().results())?)?;
        self.lower_types(&self.types_of(self.operation().operands())?)?;
        let uses = || self.operation().results().flat_map(Value::uses);
        if old.len() > 1 && uses().any(|it| it.operation().is_opaque()) {
            let problem = "has several results, and an operation without a grammar uses one";
            return Err(self.error(Code::NeedsGrammar, problem));
        }

        let mut attributes = self.entries_without(if old.len() > 1 { &["res_attrs"] } else { &[] });
        attributes.extend(self.variadic_callee()?.map(|ty| self.entry("var_callee_type", ty)));
        let call = self.build_call(place, &self.operands(), self.packed(&types)?, attributes);
        self.users.push(call);
        for (number, (&old_result, ty)) in old.iter().zip(types).enumerate() {
            let mut new = self.expect(self.result_of(call))?;
            if old.len() > 1 {
                new = self.build_value(
                    place,
                    "llvm.extractvalue",
                    &[new],
                    ty,
                    vec![self.position(number)],
                );
            }
            self.replace(old_result, new, place, old.len() == 1);
        }
        self.erase_origin()
    }

    pub fn constant(&mut self) -> Lowered {
        let place = self.expect(InsertionPoint::before(self.operation()))?;
        let symbol = self.expect(self.operation().attribute("value"))?.raw_id();
        let attributes =
            [self.entries_without(&["value"]), vec![self.entry("global_name", symbol)]];
        let pointer = self.expect(llvm::types::pointer(self.context))?;
        let new = self.build_value(place, "llvm.mlir.addressof", &[], pointer, attributes.concat());
        self.replace(self.expect(self.result_of(self.origin))?, new, place, true);
        self.erase_origin()
    }

    pub fn ret(&mut self) -> Lowered {
        let (place, mut values) =
            (self.expect(InsertionPoint::before(self.operation()))?, self.operands());
        let types = self.types_of(self.operation().operands())?;
        // The enclosing function has the same result types, and has already reported the error.
        let Ok(types) = self.lower_types(&types) else { return Ok(()) };
        if let Some(ty) = self.packed(&types)?.filter(|_| values.len() > 1) {
            let mut packed = self.build_value(place, "llvm.mlir.poison", &[], ty, Vec::new());
            for (number, value) in values.into_iter().enumerate() {
                let position = vec![self.position(number)];
                let insert =
                    self.build(place, "llvm.insertvalue", &[packed, value], Some(ty), position);
                self.users.push(insert);
                packed = self.expect(self.result_of(insert))?;
            }
            values = vec![packed];
        }
        let lowered = self.build(place, "llvm.return", &values, None, self.entries_without(&[]));
        self.users.push(lowered);
        self.erase_origin()
    }

    pub fn build_call(
        &mut self,
        place: InsertionPoint,
        operands: &[RawValueId],
        result: Option<RawTypeId>,
        mut attributes: Entries,
    ) -> RawOperationId {
        attributes.extend([
            self.entry("operandSegmentSizes", self.literals.sizes([operands.len(), 0].into_iter())),
            self.entry("op_bundle_sizes", self.literals.sizes([].into_iter())),
        ]);
        self.build(place, "llvm.call", operands, result, attributes)
    }

    fn position(&self, number: usize) -> (RawAttributeId, RawAttributeId) {
        self.entry(
            "position",
            self.context.dense_array(self.context.signless(64), [number as i128]),
        )
    }

    /// The `var_callee_type` that the call needs if its callee is variadic.
    fn variadic_callee(&mut self) -> Lowered<Option<RawAttributeId>> {
        let operation = self.operation();
        let table = operation.ancestors().find(|outer| outer.has(Trait::SymbolTable));
        let Some((table, AttributeData::SymbolReference(path))) =
            table.zip(operation.attribute("callee").map(|callee| callee.data()))
        else {
            return Ok(None);
        };
        if !path.first().is_some_and(|&name| self.variadic.contains(&(table.raw_id(), name))) {
            return Ok(None);
        }
        let (inputs, results) =
            (self.types_of(operation.operands())?, self.types_of(operation.results())?);
        let (inputs, results) = (self.lower_types(&inputs)?, self.lower_types(&results)?);
        let ty = llvm::types::function(self.context, &inputs, self.packed(&results)?, true);
        Ok(Some(self.context.type_attribute(self.expect(ty)?)))
    }
}
