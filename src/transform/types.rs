//! Converts types to their LLVM equivalents.

use super::{Lowered, Rewriter};
use crate::asm::brief;
use crate::diagnostic::Code;
use crate::ir::constant::{Child, TypeData};
use crate::ir::{RawAttributeId, RawTypeId, Value};
use crate::upstream::llvm;

const LLVM_FLOATS: [&str; 6] = ["bf16", "f16", "f32", "f64", "f80", "f128"];

impl Rewriter<'_> {
    pub fn lower_type(&mut self, ty: RawTypeId) -> Lowered<RawTypeId> {
        self.lowered(ty).ok_or_else(|| {
            let problem =
                format!("has the type {}, which is not lowered", brief(self.module.type_at(ty)));
            self.error(Code::Unsupported, problem)
                .with_help("scalars, `index`, vectors, functions and LLVM's own types are")
        })
    }

    pub fn lower_types(&mut self, types: &[RawTypeId]) -> Lowered<Vec<RawTypeId>> {
        types.iter().map(|&ty| self.lower_type(ty)).collect()
    }

    /// The single result type of an LLVM function. Several results are packed into a struct.
    pub fn packed(&self, results: &[RawTypeId]) -> Lowered<Option<RawTypeId>> {
        match results {
            [] | [_] => Ok(results.first().copied()),
            _ => self.expect(llvm::types::structure(self.context, results)).map(Some),
        }
    }

    pub fn types_of<'m>(&self, values: impl Iterator<Item = Value<'m>>) -> Lowered<Vec<RawTypeId>> {
        let types: Option<_> = values.map(Value::type_id).collect();
        types.ok_or_else(|| self.error(Code::NeedsGrammar, "has a value of unknown type"))
    }

    fn lowered(&mut self, ty: RawTypeId) -> Option<RawTypeId> {
        if let Some(&known) = self.lowered_types.get(&ty) {
            return Some(known);
        }
        let lowered = crate::stack::with_room(|| self.lower_uncached(ty))?;
        self.lowered_types.insert(ty, lowered);
        Some(lowered)
    }

    fn lower_uncached(&mut self, ty: RawTypeId) -> Option<RawTypeId> {
        let context = self.context;
        match context.ty(ty) {
            TypeData::Integer(width, _) => Some(context.signless(*width)),
            TypeData::Index => Some(context.signless(self.index_width)),
            TypeData::Float(float) if float.width() <= 8 => Some(context.signless(float.width())),
            TypeData::Float(_) => {
                LLVM_FLOATS.iter().any(|name| context.scalar_type(name) == Some(ty)).then_some(ty)
            }
            TypeData::Function { .. } => llvm::types::pointer(context),
            TypeData::Complex(part) => llvm::types::structure(context, &[self.lowered(*part)?; 2]),
            // LLVM's vectors have one dimension, so the outer dimensions become arrays.
            TypeData::Vector { shape, scalable, element } => {
                let (&length, outer) = shape.split_last().unwrap_or((&1, &[]));
                let vector = context.intern_type(TypeData::Vector {
                    shape: vec![length],
                    scalable: vec![scalable.last() == Some(&true)],
                    element: self.lowered(*element)?,
                });
                outer.iter().zip(scalable).try_rfold(vector, |inner, (&length, &is_scalable)| {
                    llvm::types::array(context, inner, length as u64).filter(|_| !is_scalable)
                })
            }
            data @ TypeData::Defined(defined)
                if context.dialects.definition(defined.definition).split_name().0 == "llvm" =>
            {
                let (mut data, mut is_lowered) = (data.clone(), true);
                data.visit(&mut |child| {
                    if let Child::Attribute(parameter) = child {
                        let lowered = self.lower_parameter(*parameter);
                        is_lowered &= lowered.map(|lowered| *parameter = lowered).is_some();
                    }
                });
                // A named struct has only one body, so it is refused if lowering would change it.
                let is_allowed =
                    context.parameter(defined, "name").is_none() || data == *context.ty(ty);
                (is_lowered && is_allowed).then(|| context.intern_type(data))
            }
            TypeData::Opaque(opaque) if opaque.dialect == "llvm" => Some(ty),
            _ => None,
        }
    }

    /// Lowers a parameter of an LLVM type, which may be a type or a list of types.
    fn lower_parameter(&mut self, parameter: RawAttributeId) -> Option<RawAttributeId> {
        let context = self.context;
        match (context.as_type(parameter), context.as_array(parameter)) {
            (Some(ty), _) => Some(context.type_attribute(self.lowered(ty)?)),
            (_, Some(items)) => {
                let items = items.iter().map(|&item| self.lower_parameter(item));
                Some(context.array(items.collect::<Option<Vec<_>>>()?))
            }
            _ => Some(parameter),
        }
    }
}
