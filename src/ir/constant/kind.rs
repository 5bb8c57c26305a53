//! What sort of type or attribute one is.

use super::{Attribute, AttributeData, Type, TypeData};

/// What sort of [`Type`] one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// `i32`, `si8`, `ui1`
    Integer,
    /// `index`
    Index,
    /// `f32`, `bf16`
    Float,
    /// `none`
    None,
    /// `complex<f32>`
    Complex,
    /// `tuple<i8, f32>`
    Tuple,
    /// `(i8) -> f32`
    Function,
    /// `vector<4xf32>`
    Vector,
    /// `tensor<4x?xf32>`, `tensor<*xf32>`
    Tensor,
    /// `memref<4x?xf32>`, `memref<*xf32>`
    MemRef,
    /// `!llvm.ptr`, with or without a grammar
    Dialect,
}

/// What sort of [`Attribute`] one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttributeKind {
    /// `unit`
    Unit,
    /// `true`, which is also an integer
    Bool,
    /// `4 : i32`
    Integer,
    /// `0.5 : f32`
    Float,
    /// `"text"`
    String,
    /// `f32`
    Type,
    /// `[1, "two"]`
    Array,
    /// `{key = 1}`
    Dictionary,
    /// `@outer::@inner`
    SymbolReference,
    /// `affine_map<(i) -> (i)>`
    AffineMap,
    /// `affine_set<(i) : (i >= 0)>`
    IntegerSet,
    /// `strided<[4, 1]>`
    StridedLayout,
    /// `array<i32: 1, 2>`
    DenseArray,
    /// `dense<[1, 2]> : tensor<2xi32>`
    DenseElements,
    /// `sparse<[[0]], [1]> : tensor<2xi32>`
    SparseElements,
    /// `dense_resource<weights> : tensor<2xi32>`
    DenseResource,
    /// `distinct[0]<>`
    Distinct,
    /// `loc("model.py":3:1)`
    Location,
    /// `#arith.fastmath<fast>`, with or without a grammar
    Dialect,
}

impl Type<'_> {
    /// What sort of type this is.
    pub fn kind(self) -> TypeKind {
        match self.data() {
            TypeData::Integer(..) => TypeKind::Integer,
            TypeData::Index => TypeKind::Index,
            TypeData::Float(_) => TypeKind::Float,
            TypeData::None => TypeKind::None,
            TypeData::Complex(_) => TypeKind::Complex,
            TypeData::Tuple(_) => TypeKind::Tuple,
            TypeData::Function { .. } => TypeKind::Function,
            TypeData::Vector { .. } => TypeKind::Vector,
            TypeData::Tensor { .. } => TypeKind::Tensor,
            TypeData::MemRef { .. } => TypeKind::MemRef,
            TypeData::Defined(_) | TypeData::Opaque(_) => TypeKind::Dialect,
        }
    }
}

impl Attribute<'_> {
    /// What sort of attribute this is.
    pub fn kind(self) -> AttributeKind {
        use AttributeData::*;
        match self.data() {
            Unit => AttributeKind::Unit,
            Integer(ty, _) if *ty == self.context.signless(1) => AttributeKind::Bool,
            Integer(..) | BigInteger(..) => AttributeKind::Integer,
            Float(..) => AttributeKind::Float,
            String(..) => AttributeKind::String,
            Type(_) => AttributeKind::Type,
            Array(_) => AttributeKind::Array,
            Dictionary(_) => AttributeKind::Dictionary,
            SymbolReference(_) => AttributeKind::SymbolReference,
            AffineMap(_) => AttributeKind::AffineMap,
            IntegerSet(..) => AttributeKind::IntegerSet,
            Strided { .. } => AttributeKind::StridedLayout,
            DenseArray(..) => AttributeKind::DenseArray,
            Dense(..) | DenseStrings(..) => AttributeKind::DenseElements,
            Sparse { .. } => AttributeKind::SparseElements,
            Resource(..) => AttributeKind::DenseResource,
            Distinct(..) => AttributeKind::Distinct,
            Location(_) => AttributeKind::Location,
            Defined(..) | Opaque(..) => AttributeKind::Dialect,
        }
    }
}
