//! What types and attributes are made of.

use std::sync::Arc;

use num_bigint::BigInt;

use super::{AffineMap, FloatType, RawAttributeId, RawTypeId};
use crate::dialect::DefinitionId;

/// A dynamic size, stride or offset, written `?`. MLIR uses the same value.
pub const DYNAMIC: i64 = i64::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeData {
    Integer(u32, Signedness),
    Index,
    Float(FloatType),
    None,
    Complex(RawTypeId),
    Tuple(Vec<RawTypeId>),
    Function {
        inputs: Vec<RawTypeId>,
        results: Vec<RawTypeId>,
    },
    Vector {
        shape: Vec<i64>,
        scalable: Vec<bool>,
        element: RawTypeId,
    },
    /// An unranked tensor has no `shape`.
    Tensor {
        shape: Option<Vec<i64>>,
        element: RawTypeId,
        encoding: Option<RawAttributeId>,
    },
    MemRef {
        shape: Option<Vec<i64>>,
        element: RawTypeId,
        layout: Option<RawAttributeId>,
        space: Option<RawAttributeId>,
    },
    Defined(Defined),
    Opaque(Opaque),
}

/// A type or an attribute with a grammar.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Defined {
    pub definition: DefinitionId,
    /// One for each field. `None` if the parameter is absent or has its default value.
    pub parameters: Vec<Option<RawAttributeId>>,
}

/// A type or an attribute without a grammar.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    pub dialect: String,
    /// The text after `dialect.`, or inside `dialect<…>`.
    pub body: OpaqueText,
}

/// The source text of an opaque operation, type or attribute, which is printed verbatim.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OpaqueText {
    pub text: String,
    /// The name and value of each alias that the text mentions. The printer must keep these names.
    pub aliases: Vec<(String, RawAttributeId)>,
}

/// The rare kinds are boxed, since a big module has one of these for each symbol.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttributeData {
    Unit,
    /// A signless value is read as signed, except that `true` is 1.
    Integer(RawTypeId, i128),
    /// An integer that does not fit in an `i128`.
    BigInteger(RawTypeId, BigInt),
    Float(RawTypeId, u128),
    String(Box<[u8]>, Option<RawTypeId>),
    Type(RawTypeId),
    Array(Vec<RawAttributeId>),
    /// Sorted by key. Each key is a string attribute.
    Dictionary(Vec<(RawAttributeId, RawAttributeId)>),
    /// The names of the path as string attributes, outermost first.
    SymbolReference(Vec<RawAttributeId>),
    AffineMap(AffineMap),
    /// The constraints as a map's results, and for each whether it is `== 0` rather than `>= 0`.
    IntegerSet(AffineMap, Box<[bool]>),
    Strided {
        strides: Vec<i64>,
        offset: i64,
    },
    /// The element type, and the elements as a `Scalar` lays them out.
    DenseArray(RawTypeId, Arc<[u8]>),
    /// A splat has one element, whatever its shape.
    Dense(RawTypeId, Arc<[u8]>),
    DenseStrings(RawTypeId, Vec<Box<[u8]>>),
    Sparse {
        ty: RawTypeId,
        indices: RawAttributeId,
        values: RawAttributeId,
    },
    Resource(RawTypeId, String),
    Distinct(u64, RawAttributeId),
    Location(LocationData),
    Defined(Defined, Option<RawTypeId>),
    Opaque(Box<Opaque>, Option<RawTypeId>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocationData {
    Unknown,
    /// The file name, then the start line and column and the end line and column.
    File(RawAttributeId, [u32; 4]),
    Name(RawAttributeId, Option<RawAttributeId>),
    CallSite(RawAttributeId, RawAttributeId),
    /// The metadata, and the parts as [`Context::fuse`](super::Context::fuse) canonicalizes them.
    Fused(Option<RawAttributeId>, Vec<RawAttributeId>),
    /// A fused location whose parts are merged only when it is printed. Merging at each link of a
    /// long chain of aliases would take quadratic time and memory.
    Unmerged(Option<RawAttributeId>, Vec<RawAttributeId>),
}

/// A mutable reference to a direct part of a type or an attribute, for visitors.
pub enum Child<'a> {
    Type(&'a mut RawTypeId),
    Attribute(&'a mut RawAttributeId),
    Map(&'a mut AffineMap),
    Definition(&'a mut DefinitionId),
}

impl Defined {
    fn visit(&mut self, visit: &mut impl FnMut(Child)) {
        visit(Child::Definition(&mut self.definition));
        self.parameters.iter_mut().flatten().map(Child::Attribute).for_each(visit);
    }
}

impl Opaque {
    /// Whether the type or attribute is called `name`, given as `dialect.mnemonic`.
    pub fn has_name(&self, name: &str) -> bool {
        let rest = name
            .strip_prefix(&self.dialect)
            .and_then(|rest| self.body.text.trim_start().strip_prefix(rest.strip_prefix('.')?));
        rest.is_some_and(|rest| {
            !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_')
        })
    }
}

impl OpaqueText {
    pub fn visit(&mut self, visit: &mut impl FnMut(Child)) {
        self.aliases.iter_mut().map(|(_, value)| Child::Attribute(value)).for_each(visit);
    }
}

impl TypeData {
    /// Whether this is a tuple so long that mlir-opt prints it as an alias.
    pub fn is_long_tuple(&self) -> bool {
        matches!(self, TypeData::Tuple(types) if types.len() > 16)
    }

    pub fn visit(&mut self, visit: &mut impl FnMut(Child)) {
        match self {
            TypeData::Integer(..) | TypeData::Index | TypeData::Float(_) | TypeData::None => {}
            TypeData::Complex(element) | TypeData::Vector { element, .. } => {
                visit(Child::Type(element))
            }
            TypeData::Tuple(types) => types.iter_mut().map(Child::Type).for_each(visit),
            TypeData::Function { inputs, results } => {
                inputs.iter_mut().chain(results).map(Child::Type).for_each(visit)
            }
            TypeData::Tensor { element, encoding, .. } => {
                encoding
                    .iter_mut()
                    .map(Child::Attribute)
                    .chain([Child::Type(element)])
                    .for_each(visit);
            }
            TypeData::MemRef { element, layout, space, .. } => {
                layout
                    .iter_mut()
                    .chain(space)
                    .map(Child::Attribute)
                    .chain([Child::Type(element)])
                    .for_each(visit);
            }
            TypeData::Defined(defined) => defined.visit(visit),
            TypeData::Opaque(opaque) => opaque.body.visit(visit),
        }
    }

    /// The shape of a ranked tensor, memref or vector.
    pub fn shape(&self) -> Option<&[i64]> {
        match self {
            TypeData::Vector { shape, .. } => Some(shape),
            TypeData::Tensor { shape, .. } | TypeData::MemRef { shape, .. } => shape.as_deref(),
            _ => None,
        }
    }

    /// The element type of a tensor, memref or vector.
    pub fn element(&self) -> Option<RawTypeId> {
        match self {
            TypeData::Vector { element, .. }
            | TypeData::Tensor { element, .. }
            | TypeData::MemRef { element, .. } => Some(*element),
            _ => None,
        }
    }

    /// The number of elements of a static shape, saturating at `u64::MAX`.
    pub fn element_count(&self) -> Option<u64> {
        self.shape()?
            .iter()
            .try_fold(1u64, |count, &size| Some(count.saturating_mul(size.try_into().ok()?)))
    }
}

impl AttributeData {
    pub fn visit(&mut self, visit: &mut impl FnMut(Child)) {
        use AttributeData::*;
        match self {
            Unit | Strided { .. } | Location(self::LocationData::Unknown) => {}
            Integer(ty, _)
            | BigInteger(ty, _)
            | Float(ty, _)
            | Type(ty)
            | DenseArray(ty, _)
            | Dense(ty, _)
            | DenseStrings(ty, _)
            | Resource(ty, _) => visit(Child::Type(ty)),
            String(_, ty) => ty.iter_mut().map(Child::Type).for_each(visit),
            Array(items) | SymbolReference(items) => {
                items.iter_mut().map(Child::Attribute).for_each(visit)
            }
            Dictionary(entries) => entries
                .iter_mut()
                .flat_map(|(key, value)| [key, value])
                .map(Child::Attribute)
                .for_each(visit),
            AffineMap(map) | IntegerSet(map, _) => visit(Child::Map(map)),
            Sparse { ty, indices, values } => {
                [Child::Type(ty), Child::Attribute(indices), Child::Attribute(values)]
                    .into_iter()
                    .for_each(visit);
            }
            Distinct(_, only) | Location(self::LocationData::File(only, _)) => {
                visit(Child::Attribute(only))
            }
            Location(self::LocationData::Name(name, child)) => {
                [name].into_iter().chain(child).map(Child::Attribute).for_each(visit)
            }
            Location(self::LocationData::CallSite(callee, caller)) => {
                [callee, caller].into_iter().map(Child::Attribute).for_each(visit)
            }
            Location(
                self::LocationData::Fused(metadata, parts)
                | self::LocationData::Unmerged(metadata, parts),
            ) => metadata.iter_mut().chain(parts).map(Child::Attribute).for_each(visit),
            Defined(defined, ty) => {
                defined.visit(visit);
                ty.iter_mut().map(Child::Type).for_each(visit);
            }
            Opaque(opaque, ty) => {
                opaque.body.visit(visit);
                ty.iter_mut().map(Child::Type).for_each(visit);
            }
        }
    }

    /// The attribute's type, as in `1 : i32`, if it has one.
    pub fn ty(&self) -> Option<RawTypeId> {
        use AttributeData::*;
        match self {
            Integer(ty, _)
            | BigInteger(ty, _)
            | Float(ty, _)
            | Dense(ty, _)
            | DenseStrings(ty, _)
            | Resource(ty, _)
            | Sparse { ty, .. } => Some(*ty),
            String(_, ty) | Defined(_, ty) | Opaque(_, ty) => *ty,
            _ => None,
        }
    }
}
