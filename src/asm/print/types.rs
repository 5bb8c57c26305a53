use super::Printer;
use super::aliases::Key;
use super::attribute::Elision;
use crate::dialect::Sort;
use crate::ir::RawTypeId;
use crate::ir::constant::{DYNAMIC, Signedness, TypeData};

/// The text of a type is cached only up to this many bytes.
const LONGEST_CACHED: usize = 1024;

impl<'m> Printer<'m> {
    #[inline]
    pub(super) fn ty(&mut self, ty: RawTypeId) {
        if let Some(Some(text)) = self.type_texts.get(ty.index()) {
            return self.out.push_str(text);
        }
        if self.context.type_facts(ty).needs_definitions {
            return self.aliased(Key::Type(ty), |printer| printer.type_in_full(ty));
        }
        if self.aliases.is_collecting() {
            return;
        }
        let start = self.out.len();
        crate::stack::with_room(|| self.type_in_full(ty));
        if self.out.len() - start <= LONGEST_CACHED && !self.is_stopped() {
            self.type_texts.resize(self.type_texts.len().max(ty.index() + 1), None);
            self.type_texts[ty.index()] = Some(self.out[start..].into());
        }
    }

    pub(super) fn type_in_full(&mut self, ty: RawTypeId) {
        if self.is_stopped() {
            return;
        }
        match self.context.ty(ty) {
            TypeData::Integer(width, signedness) => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.number(*width);
            }
            TypeData::Index => self.text("index"),
            TypeData::Float(float) => self.text(float.name()),
            TypeData::None => self.text("none"),
            TypeData::Complex(part) => self.enclosed(["complex<", ">"], [*part], Self::ty),
            TypeData::Tuple(types) => {
                self.enclosed(["tuple<", ">"], types.iter().copied(), Self::ty)
            }
            TypeData::Function { inputs, results } => {
                self.signature(inputs.iter().copied(), results.iter().copied())
            }
            TypeData::Vector { shape, scalable, element } => {
                self.text("vector<");
                for (size, &is_scalable) in shape.iter().zip(scalable) {
                    self.out +=
                        &if is_scalable { format!("[{size}]x") } else { format!("{size}x") };
                }
                self.enclosed(["", ">"], [*element], Self::ty);
            }
            TypeData::Tensor { shape, element, encoding } => {
                self.shaped("tensor<", shape.as_deref(), *element);
                encoding
                    .iter()
                    .for_each(|&encoding| self.enclosed([", ", ""], [encoding], Self::attribute));
                self.text(">");
            }
            TypeData::MemRef { shape, element, layout, space } => {
                self.shaped("memref<", shape.as_deref(), *element);
                for &parameter in layout.iter().chain(space) {
                    self.text(", ");
                    self.elided_attribute(parameter, Elision::Usual);
                }
                self.text(">");
            }
            TypeData::Defined(defined) => self.defined("!", defined),
            TypeData::Opaque(opaque) => self.opaque(Sort::Type, opaque),
        }
    }

    fn shaped(&mut self, opener: &str, shape: Option<&[i64]>, element: RawTypeId) {
        self.text(opener);
        for &size in shape.unwrap_or_default() {
            self.size(size);
            self.text("x");
        }
        self.text(if shape.is_none() { "*x" } else { "" });
        self.ty(element);
    }

    pub(super) fn size(&mut self, size: i64) {
        if size == DYNAMIC { self.text("?") } else { self.number(size) }
    }

    pub(super) fn signature(
        &mut self,
        inputs: impl Iterator<Item = RawTypeId>,
        results: impl Iterator<Item = RawTypeId> + Clone,
    ) {
        self.enclosed(["(", ") -> "], inputs, Self::ty);
        let brackets = if self.is_bare_result(results.clone()) { ["", ""] } else { ["(", ")"] };
        self.enclosed(brackets, results, Self::ty);
    }

    pub(super) fn is_bare_result(&self, mut results: impl Iterator<Item = RawTypeId>) -> bool {
        results
            .next()
            .is_some_and(|only| !matches!(self.context.ty(only), TypeData::Function { .. }))
            && results.next().is_none()
    }
}
