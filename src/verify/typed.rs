//! Values whose types are known. Each displays as its type, in backticks.

use std::fmt;
use std::ops::Deref;

use super::{Known, Verdict};
use crate::asm::brief;
use crate::dialect::Origin;
use crate::ir::constant::{AttributeData, DYNAMIC, TypeData};
use crate::ir::{Attribute, RawValueId, Type, Value};

#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub value: Value<'a>,
    pub ty: Type<'a>,
}

/// A ranked tensor, a ranked memref or a vector.
#[derive(Clone, Copy)]
pub struct Shaped<'a> {
    typed: Typed<'a>,
    pub shape: &'a [i64],
    pub element: Type<'a>,
}

impl<'a> Typed<'a> {
    #[inline]
    pub fn of(value: Value<'a>) -> Verdict<Self> {
        Ok(Typed { value, ty: value.ty().known()? })
    }

    pub fn raw_id(self) -> RawValueId {
        self.value.raw_id()
    }

    #[inline]
    pub fn ranked(self) -> Verdict<Shaped<'a>> {
        let (shape, element) = self.ty.data().shape().zip(self.ty.element()).known()?;
        Ok(Shaped { typed: self, shape, element })
    }

    pub fn is_tensor(self) -> bool {
        matches!(self.ty.data(), TypeData::Tensor { .. })
    }

    pub fn is_memref(self) -> bool {
        matches!(self.ty.data(), TypeData::MemRef { .. })
    }

    pub fn is_vector(self) -> bool {
        matches!(self.ty.data(), TypeData::Vector { .. })
    }
}

impl<'a> Shaped<'a> {
    pub fn rank(self) -> usize {
        self.shape.len()
    }

    /// For each dimension of a vector, whether it is scalable. Empty for any other type.
    pub fn scalable(self) -> &'a [bool] {
        if let TypeData::Vector { scalable, .. } = self.ty.data() { scalable } else { &[] }
    }

    /// This type with another shape, for a message. A memref loses its layout.
    pub fn with_shape(self, sizes: &[i64]) -> String {
        let (element, shape) = (self.element.id, sizes.to_vec());
        let data = match *self.ty.data() {
            TypeData::Tensor { encoding, .. } => {
                TypeData::Tensor { shape: Some(shape), element, encoding }
            }
            TypeData::MemRef { space, .. } => {
                TypeData::MemRef { shape: Some(shape), element, layout: None, space }
            }
            _ => TypeData::Vector { scalable: vec![false; shape.len()], shape, element },
        };
        brief(Type { id: self.ty.context.intern_type(data), ..self.ty })
    }
}

impl<'a> Deref for Shaped<'a> {
    type Target = Typed<'a>;

    fn deref(&self) -> &Typed<'a> {
        &self.typed
    }
}

impl<'a> Type<'a> {
    /// The element type of a tensor, a memref or a vector, and any other type itself.
    pub(crate) fn element_or_self(self) -> Type<'a> {
        Type { id: self.data().element().unwrap_or(self.id), ..self }
    }

    /// Whether the type is not upstream's, so that it may implement any interface, such as that of
    /// floats or of shaped types.
    pub(crate) fn is_open(self) -> bool {
        match self.data() {
            TypeData::Defined(defined) => {
                self.context.dialects.definition(defined.definition).origin == Origin::User
            }
            data => matches!(data, TypeData::Opaque(_)),
        }
    }
}

impl<'a> Attribute<'a> {
    /// The name of an attribute of one of upstream's dialects, such as `llvm.zero`.
    pub(crate) fn upstream_name(self) -> Option<&'a str> {
        let AttributeData::Defined(defined, _) = self.data() else { return None };
        let definition = self.context.dialects.definition(defined.definition);
        (definition.origin != Origin::User).then_some(&definition.name)
    }
}

impl fmt::Display for Typed<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&brief(self.ty))
    }
}

impl fmt::Display for Shaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.typed.fmt(formatter)
    }
}

/// A size, a stride or an offset, with `?` if it is dynamic.
pub fn size(size: i64) -> String {
    if size == DYNAMIC { "?".into() } else { size.to_string() }
}

/// `[4, ?]`, cut short.
pub fn sizes(sizes: &[i64]) -> String {
    const MOST: usize = 16;
    let shown = Vec::from_iter(sizes.iter().take(MOST).map(|&it| size(it)));
    format!("[{}{}]", shown.join(", "), if sizes.len() > MOST { ", …" } else { "" })
}

/// "1 index", "2 indices", "0 results".
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix("index") {
        _ if count == 1 => format!("1 {noun}"),
        Some(start) => format!("{count} {start}indices"),
        None => format!("{count} {noun}s"),
    }
}
