use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use mlirkit::ir::{self, TypeKind};
use pyo3::prelude::*;
use pyo3::types::{PyMappingProxy, PyTuple};

use super::{Attribute, Parsed, View, abridged, lacks};

/// A type. A property of another `kind` raises `AttributeError`.
///
/// `str` gives its MLIR, and types of different modules are equal if that is.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
pub struct Type {
    parsed: Arc<Parsed>,
    id: ir::TypeId,
}

impl Type {
    fn view(&self) -> ir::Type<'_> {
        self.parsed.module.ty(self.id)
    }

    /// What the library found, or else the error that this type has no such property.
    fn found<T>(&self, property: &str, found: Option<T>) -> PyResult<T> {
        found.ok_or_else(|| lacks(format!("`{}`", abridged(self.__str__())), property))
    }

    fn require(&self, kinds: &[TypeKind], property: &str) -> PyResult<ir::Type<'_>> {
        self.found(property, Some(self.view()).filter(|it| kinds.contains(&it.kind())))
    }
}

const SHAPED: &[TypeKind] = &[TypeKind::Tensor, TypeKind::MemRef, TypeKind::Vector];

#[pymethods]
impl Type {
    /// The sort of type, such as `integer`, `tensor`, or `dialect` for any with a `!`.
    #[getter]
    fn kind(&self) -> &'static str {
        match self.view().kind() {
            TypeKind::Integer => "integer",
            TypeKind::Index => "index",
            TypeKind::Float => "float",
            TypeKind::None => "none",
            TypeKind::Complex => "complex",
            TypeKind::Tuple => "tuple",
            TypeKind::Function => "function",
            TypeKind::Vector => "vector",
            TypeKind::Tensor => "tensor",
            TypeKind::MemRef => "memref",
            _ => "dialect",
        }
    }

    /// The bits of an integer or a float.
    #[getter]
    fn width(&self) -> PyResult<u32> {
        self.found("width", self.view().integer_width().or(self.view().float_width()))
    }

    /// Whether an integer is `si…`.
    #[getter]
    fn is_signed(&self) -> PyResult<bool> {
        Ok(self.require(&[TypeKind::Integer], "is_signed")?.is_signed() == Some(true))
    }

    /// Whether an integer is `ui…`.
    #[getter]
    fn is_unsigned(&self) -> PyResult<bool> {
        Ok(self.require(&[TypeKind::Integer], "is_unsigned")?.is_signed() == Some(false))
    }

    /// Whether an integer is `i…`.
    #[getter]
    fn is_signless(&self) -> PyResult<bool> {
        Ok(self.require(&[TypeKind::Integer], "is_signless")?.is_signed().is_none())
    }

    /// The sizes of a ranked tensor, memref or vector, with `None` for a `?`.
    #[getter]
    fn shape(&self) -> PyResult<Vec<Option<u64>>> {
        Ok(self.found("shape", self.view().shape())?.collect())
    }

    /// The number of sizes.
    #[getter]
    fn rank(&self) -> PyResult<usize> {
        Ok(self.found("rank", self.view().shape())?.len())
    }

    /// Whether a tensor, memref or vector has a `shape`.
    #[getter]
    fn has_rank(&self) -> PyResult<bool> {
        Ok(self.require(SHAPED, "has_rank")?.shape().is_some())
    }

    /// Whether a tensor, memref or vector has a `shape` without a `?`.
    #[getter]
    fn has_static_shape(&self) -> PyResult<bool> {
        let shape = self.require(SHAPED, "has_static_shape")?.shape();
        Ok(shape.is_some_and(|mut sizes| sizes.all(|size| size.is_some())))
    }

    /// The element type of a tensor, memref, vector or complex type.
    #[getter]
    fn element_type(&self) -> PyResult<Type> {
        Ok(self.parsed.wrap(self.found("element_type", self.view().element())?))
    }

    /// For each size of a vector, whether it is scalable.
    #[getter]
    fn scalable_dims(&self) -> PyResult<Vec<bool>> {
        Ok(self.found("scalable_dims", self.view().scalable_dimensions())?.into())
    }

    /// The encoding of a tensor, if it has one.
    #[getter]
    fn encoding(&self) -> PyResult<Option<Attribute>> {
        Ok(self.require(&[TypeKind::Tensor], "encoding")?.encoding().map(|it| self.parsed.wrap(it)))
    }

    /// The layout of a memref, unless that is the identity.
    #[getter]
    fn layout(&self) -> PyResult<Option<Attribute>> {
        Ok(self.require(&[TypeKind::MemRef], "layout")?.layout().map(|it| self.parsed.wrap(it)))
    }

    /// The memory space of a memref, unless that is the default.
    #[getter]
    fn memory_space(&self) -> PyResult<Option<Attribute>> {
        let space = self.require(&[TypeKind::MemRef], "memory_space")?.memory_space();
        Ok(space.map(|it| self.parsed.wrap(it)))
    }

    /// The inputs of a function type or an `!llvm.func`.
    #[getter]
    fn inputs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.found("inputs", self.view().signature())?.0)
    }

    /// The results of a function type or an `!llvm.func`.
    #[getter]
    fn results<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.found("results", self.view().signature())?.1)
    }

    /// The types in a tuple.
    #[getter]
    fn types<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.found("types", self.view().as_tuple())?)
    }

    /// The name of a dialect's type, such as `llvm.ptr`.
    #[getter]
    fn name(&self) -> PyResult<Cow<'_, str>> {
        self.found("name", self.view().name())
    }

    /// The parameters of a dialect's type that has a grammar, by name.
    #[getter]
    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let ty = self.found("parameters", self.view().grammar().map(|_| self.view()))?;
        Attribute::mapping(py, &self.parsed, ty.parameters(), |name| ty.case(name))
    }

    fn __str__(&self) -> String {
        self.view().to_string()
    }

    fn __repr__(&self) -> String {
        format!("Type({})", abridged(self.__str__()))
    }
}

impl View for ir::Type<'_> {
    type Class = Type;

    fn wrap(self, parsed: Arc<Parsed>) -> Type {
        Type { id: self.id(), parsed }
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Type) -> bool {
        match Arc::ptr_eq(&self.parsed, &other.parsed) {
            true => self.id == other.id,
            false => self.__str__() == other.__str__(),
        }
    }
}

impl Hash for Type {
    fn hash<State: Hasher>(&self, state: &mut State) {
        self.__str__().hash(state);
    }
}
