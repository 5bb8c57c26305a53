//! `_mlir_ciface_NAME`: the function as C sees it, with a struct returned through a pointer.
//!
//! For a definition, the wrapper calls the function. For a declaration, the function gains a body
//! that calls the wrapper, which C defines.

use super::function::LoweredSignature;
use super::rewriter::{Entries, InsertionPoint};
use super::{Lowered, Rewriter, WRAPPER_PREFIX};
use crate::diagnostic::{Code, quoted};
use crate::ir::constant::AttributeData;
use crate::ir::{Operation, RawAttributeId, RawOperationId, RawTypeId, RawValueId, Region, Value};
use crate::keywords::Linkage;
use crate::upstream::llvm;

/// What a wrapper inherits from its function: the signature and the copied attributes.
pub struct Interface {
    pub signature: LoweredSignature,
    pub shared: Entries,
}

impl Rewriter<'_> {
    pub fn wrap(
        &mut self,
        function: RawOperationId,
        interface: Interface,
        place: InsertionPoint,
    ) -> Lowered {
        let (context, Interface { signature: own, mut shared }) = (self.context, interface);
        if own.is_variadic {
            return Err(self.error(Code::Unsupported, "is variadic, so it can have no C interface"));
        }
        let (name, wrapper_name) = self.names()?;
        let pointer = self.expect(llvm::types::pointer(context))?;
        let returned = own.result.filter(|&ty| context.as_defined(ty, "llvm.struct").is_some());
        let mut signature = own.clone();
        if returned.is_some() {
            (signature.result, signature.result_attributes) = (None, None);
            signature.inputs.insert(0, pointer);
            if !signature.argument_attributes.is_empty() {
                signature.argument_attributes.insert(0, context.dictionary(Vec::new()));
            }
        }
        shared.retain(|entry| context.bytes(entry.0) != b"sym_name");
        shared.push(self.entry("sym_name", wrapper_name));
        shared.extend(self.describe(&signature, Linkage::External)?);
        let wrapper = self.build(place, "llvm.func", &[], None, shared);

        let is_defined = self.module.operation_at(function).children().next().is_some();
        let (body, result) = if is_defined {
            let (body, arguments) = self.add_body(wrapper, &signature.inputs)?;
            let (target, arguments) = arguments.split_at(usize::from(returned.is_some()));
            let result = self.call_by_name(body, name, arguments, own.result);
            if let (Some(result), &[target]) = (result, target) {
                self.build(body, "llvm.store", &[result, target], None, Vec::new());
            }
            (body, result.filter(|_| returned.is_none()))
        } else {
            let (body, arguments) = self.add_body(function, &own.inputs)?;
            let target = returned.map(|ty| self.allocate(body, ty, pointer)).transpose()?;
            let arguments = [target.as_slice(), &arguments].concat();
            let result = self.call_by_name(body, wrapper_name, &arguments, signature.result);
            let load =
                |(target, ty)| self.build_value(body, "llvm.load", &[target], ty, Vec::new());
            (body, result.or(target.zip(returned).map(load)))
        };
        self.build(body, "llvm.return", result.as_slice(), None, Vec::new());
        Ok(())
    }

    /// The names of the function and of its wrapper. Fails if the wrapper's name is taken.
    fn names(&self) -> Lowered<(RawAttributeId, RawAttributeId)> {
        let name = self.expect(self.operation().attribute("sym_name"))?.raw_id();
        let wrapper =
            self.context.string([WRAPPER_PREFIX.as_bytes(), self.context.bytes(name)].concat());
        let table = self.expect(self.operation().parent().map(Operation::raw_id))?;
        if self.taken_names.contains(&(table, wrapper)) {
            let problem = format!(
                "needs the name {} for its wrapper, which is taken",
                quoted(&self.context.text(wrapper))
            );
            return Err(self.error(Code::InvalidSymbol, problem));
        }
        Ok((name, wrapper))
    }

    fn add_body(
        &mut self,
        function: RawOperationId,
        inputs: &[RawTypeId],
    ) -> Lowered<(InsertionPoint, Vec<RawValueId>)> {
        let region =
            self.expect(self.module.operation_at(function).regions().next().map(Region::raw_id))?;
        let block = self.module.append_new_block(region, inputs.iter().copied());
        Ok((
            InsertionPoint(block, None),
            self.module.block_at(block).arguments().map(Value::raw_id).collect(),
        ))
    }

    fn call_by_name(
        &mut self,
        place: InsertionPoint,
        name: RawAttributeId,
        arguments: &[RawValueId],
        result: Option<RawTypeId>,
    ) -> Option<RawValueId> {
        let callee =
            self.entry("callee", self.context.intern(AttributeData::SymbolReference(vec![name])));
        let call = self.build_call(place, arguments, result, vec![callee]);
        self.result_of(call)
    }

    fn allocate(
        &mut self,
        place: InsertionPoint,
        ty: RawTypeId,
        pointer: RawTypeId,
    ) -> Lowered<RawValueId> {
        let index = self.expect(self.context.scalar_type("index"))?;
        let (one, size) =
            (self.entry("value", self.context.integer(index, 1)), self.lower_type(index)?);
        let one = self.build_value(place, "llvm.mlir.constant", &[], size, vec![one]);
        let element = self.entry("elem_type", self.context.type_attribute(ty));
        Ok(self.build_value(place, "llvm.alloca", &[one], pointer, vec![element]))
    }
}
