//! Lowers `func.func` to `llvm.func`.

use super::rewriter::{Entries, InsertionPoint, is_variadic};
use super::wrapper::Interface;
use super::{Lowered, Rewriter};
use crate::asm::read_text;
use crate::diagnostic::Code;
use crate::dialect::Sort;
use crate::ir::hooks::Signature;
use crate::ir::{Attribute, Block, Operation, RawAttributeId, RawTypeId, Value};
use crate::keywords::Linkage;
use crate::upstream::llvm;

/// The attributes that are not copied to the new function: they are converted, or mlir-opt drops
/// them.
const CONSUMED: [&str; 7] = [
    "function_type",
    "arg_attrs",
    "res_attrs",
    "no_inline",
    "llvm.linkage",
    "llvm.readnone",
    "func.varargs",
];

/// The argument attributes that hold a type, which is lowered too.
const TYPED: [&str; 4] = ["llvm.byval", "llvm.byref", "llvm.sret", "llvm.inalloca"];

const NO_MEMORY_EFFECTS: &str = "#llvm.memory_effects<other = none, argMem = none, \
    inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>";

#[derive(Clone)]
pub struct LoweredSignature {
    pub inputs: Vec<RawTypeId>,
    pub result: Option<RawTypeId>,
    pub is_variadic: bool,
    /// One dictionary for each input, or empty.
    pub argument_attributes: Vec<RawAttributeId>,
    /// The `res_attrs` array, if the function has exactly one result.
    pub result_attributes: Option<RawAttributeId>,
}

impl Rewriter<'_> {
    pub fn function(&mut self) -> Lowered {
        let function = self.expect(self.operation().as_function())?;
        let (linkage, entry) =
            (llvm::declared_linkage(function)?, function.entry_block().map(Block::raw_id));
        let has_wrapper = self.operation().attribute("llvm.emit_c_interface").is_some();
        let (mut signature, shared) = (self.signature()?, self.entries_without(&CONSUMED));
        // The wrapper takes the argument attributes before their types are lowered.
        let interface =
            has_wrapper.then(|| Interface { signature: signature.clone(), shared: shared.clone() });
        for attributes in &mut signature.argument_attributes {
            *attributes = self.lower_argument_attributes(*attributes)?;
        }

        // A declaration with a wrapper gains a body, which must not be visible to other modules.
        let linkage = if has_wrapper && entry.is_none() { Linkage::Private } else { linkage };
        let mut attributes = [shared, self.describe(&signature, linkage)?].concat();
        if self.operation().attribute("llvm.readnone").is_some() {
            let (key, effects) =
                self.entry("memory_effects", read_text(NO_MEMORY_EFFECTS, &self.literals)?);
            attributes.retain(|entry| entry.0 != key);
            attributes.push((key, effects));
        }
        let place = self.expect(InsertionPoint::before(self.operation()))?;
        let lowered = self.build(place, "llvm.func", &[], None, attributes);
        self.module.store.move_blocks(self.origin, lowered);
        if let Some(entry) = entry {
            let arguments: Vec<_> =
                self.module.block_at(entry).arguments().map(Value::raw_id).collect();
            for (argument, &ty) in arguments.into_iter().zip(&signature.inputs) {
                let first = self.module.block_at(entry).operations().next().map(Operation::raw_id);
                self.retype(argument, ty, InsertionPoint(entry, first));
            }
        }
        if let Some(interface) = interface {
            self.wrap(lowered, interface, place)?;
        }
        self.erase_origin()
    }

    /// The signature of the `func.func` being replaced, with lowered types.
    pub fn signature(&mut self) -> Lowered<LoweredSignature> {
        let (context, function) = (self.context, self.expect(self.operation().as_function())?);
        let Signature { inputs, results, .. } =
            self.expect(context.signature(function.ty().raw_id()))?;
        let attribute = |name| self.operation().attribute(name).map(Attribute::raw_id);
        let argument_attributes = attribute("arg_attrs").and_then(|list| context.as_array(list));
        let result_attributes = attribute("res_attrs").filter(|_| results.len() == 1);
        let (inputs, results) = (self.lower_types(&inputs)?, self.lower_types(&results)?);
        Ok(LoweredSignature {
            inputs,
            result: self.packed(&results)?,
            is_variadic: is_variadic(self.operation()),
            argument_attributes: argument_attributes.unwrap_or_default().into(),
            result_attributes,
        })
    }

    /// The attributes that give an `llvm.func` this signature and linkage.
    pub fn describe(&self, signature: &LoweredSignature, linkage: Linkage) -> Lowered<Entries> {
        let LoweredSignature { inputs, result, is_variadic, .. } = signature;
        let ty = self.expect(llvm::types::function(self.context, inputs, *result, *is_variadic))?;
        let definition =
            self.expect(self.context.dialects.find(Sort::Attribute, "llvm.linkage"))?;
        let linkage = self.expect(self.literals.wrap_case(definition, linkage.keyword()))?;
        let arguments = Some(&signature.argument_attributes).filter(|list| !list.is_empty());
        let entries = [
            ("function_type", Some(self.context.type_attribute(ty))),
            ("linkage", Some(linkage)),
            ("arg_attrs", arguments.map(|list| self.context.array(list.iter().copied()))),
            ("res_attrs", signature.result_attributes),
        ];
        if self.operation().attribute("linkage").is_some() {
            let error = self.error(
                Code::InvalidFunction,
                "has an attribute `linkage`, which `llvm.func` keeps for itself",
            );
            return Err(error.with_help("call it `llvm.linkage`"));
        }
        Ok(entries.into_iter().filter_map(|(key, value)| Some(self.entry(key, value?))).collect())
    }

    fn lower_argument_attributes(&mut self, dictionary: RawAttributeId) -> Lowered<RawAttributeId> {
        let context = self.context;
        let mut entries = context.as_dictionary(dictionary).unwrap_or_default().to_vec();
        for (key, value) in &mut entries {
            if let Some(ty) =
                context.as_type(*value).filter(|_| TYPED.contains(&&*context.text(*key)))
            {
                *value = context.type_attribute(self.lower_type(ty)?);
            }
        }
        Ok(context.dictionary(entries))
    }
}
