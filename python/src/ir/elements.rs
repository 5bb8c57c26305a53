//! Dense numbers as Python's and as NumPy's.

use mlirkit::ir::{self, AttributeKind, TypeKind};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyComplex, PyTuple};

use super::Attribute;
use super::attribute::text;

/// A `dense<…>` or an `array<…>`.
pub struct Elements<'m> {
    dense: ir::Attribute<'m>,
    shape: Vec<u64>,
}

/// A type of numbers that both NumPy and `struct` have.
#[derive(Clone, Copy)]
struct Format {
    /// The letter of `struct` for one number, which NumPy understands too.
    letter: char,
    size: usize,
    is_complex: bool,
}

impl<'m> Elements<'m> {
    /// Looks the data up if `attribute` is a resource.
    pub fn of(py: Python<'_>, attribute: &'m Attribute) -> PyResult<Self> {
        let (view, module) = (attribute.view(), &attribute.parsed.module);
        let dense = match (view.kind(), view.as_resource_key()) {
            (AttributeKind::DenseArray | AttributeKind::DenseElements, _) => view,
            (_, Some(key)) => py.detach(|| module.resource_elements(view)).ok_or_else(|| {
                let ty = view.ty().map(|ty| ty.to_string()).unwrap_or_default();
                PyValueError::new_err(format!(
                    "the text has no resource `{key}` with the data of a `{ty}`"
                ))
            })?,
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "{} has no dense elements",
                    attribute.description()
                )));
            }
        };
        let length =
            || dense.as_integers().map(|it| it.len()).or(dense.as_floats().map(|it| it.len()));
        let shape = dense.elements_shape().map(Vec::from_iter);
        Ok(Elements { dense, shape: shape.unwrap_or_else(|| vec![length().unwrap_or(0) as u64]) })
    }

    /// All elements as a tuple, in row-major order.
    pub fn flat<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        // Python repeats a splat, so that one too large for memory is a `MemoryError`.
        self.stored(py)?.mul(if is_splat(self.dense) { self.count() } else { 1 })
    }

    pub fn count(&self) -> u64 {
        self.shape.iter().fold(1, |count, &size| count.saturating_mul(size))
    }

    fn stored_count(&self) -> usize {
        if is_splat(self.dense) { 1 } else { self.count() as usize }
    }

    /// Like `flat`, but a splat has one element.
    pub fn stored<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if let Some(strings) = self.dense.as_strings() {
            let strings = strings.take(self.stored_count()).map(|it| text(py, it));
            return PyTuple::new(py, strings.collect::<PyResult<Vec<_>>>()?).map(Bound::into_any);
        }
        let (format, bytes) = self.numbers(py)?;
        let pattern = format!("<{}{}", bytes.as_bytes().len() / format.size, format.letter);
        let numbers = py.import("struct")?.call_method1("unpack", (pattern, bytes))?;
        if format.is_complex { paired(&numbers) } else { Ok(numbers) }
    }

    /// A read-only array. A splat takes the memory of one element.
    fn array<'py>(&self, numpy: &Bound<'py, PyModule>) -> PyResult<Bound<'py, PyAny>> {
        let py = numpy.py();
        let stored = if self.dense.as_strings().is_some() {
            numpy.call_method1("array", (self.stored(py)?, "object"))?
        } else {
            let (Format { letter, size, is_complex }, bytes) = self.numbers(py)?;
            let dtype = if is_complex { format!("<c{}", 2 * size) } else { format!("<{letter}") };
            numpy.call_method1("frombuffer", (bytes, dtype))?
        };
        let shape = PyTuple::new(py, &self.shape)?;
        let one_or_all = if is_splat(self.dense) { PyTuple::empty(py) } else { shape.clone() };
        numpy.call_method1("broadcast_to", (stored.call_method1("reshape", (one_or_all,))?, shape))
    }

    /// The stored numbers in the smallest format that holds each exactly.
    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<(Format, Bound<'py, PyBytes>)> {
        let dense = self.dense;
        let (element, raw) = dense
            .as_raw_elements()
            .ok_or_else(|| PyTypeError::new_err("these elements are no numbers"))?;
        let (format, is_exact) = Format::of(element).ok_or_else(|| {
            PyTypeError::new_err(format!(
                "Python has no array of `{element}`; `str` gives the numbers"
            ))
        })?;
        let count = self.stored_count();
        if is_exact && count > 0 {
            return Ok((format, PyBytes::new(py, raw)));
        }
        let widened: Vec<u8> = py.detach(|| match dense.as_floats() {
            Some(floats) => floats.take(count).flat_map(|it| (it as f32).to_le_bytes()).collect(),
            None => {
                let integers = dense.as_integers().into_iter().flatten().take(count);
                integers.flat_map(|it| it.to_le_bytes().into_iter().take(format.size)).collect()
            }
        });
        Ok((format, PyBytes::new(py, &widened)))
    }
}

impl Format {
    /// The format for an element type, and whether MLIR stores the numbers just so.
    fn of(element: ir::Type) -> Option<(Format, bool)> {
        let plain = |letter, size| Format { letter, size, is_complex: false };
        Some(match (element.kind(), &*element.to_string()) {
            (_, "i1") => (plain('?', 1), true),
            (_, "f16") => (plain('e', 2), true),
            (_, "f32") => (plain('f', 4), true),
            (_, "f64") => (plain('d', 8), true),
            (_, "complex<f32>") => (Format { is_complex: true, ..plain('f', 4) }, true),
            (_, "complex<f64>") => (Format { is_complex: true, ..plain('d', 8) }, true),
            (TypeKind::Float, _) if element.float_width()? < 32 => (plain('f', 4), false),
            (TypeKind::Index, _) => (plain('q', 8), true),
            _ => {
                let width = element.integer_width()? as usize;
                let (signed, size) = [('b', 1), ('h', 2), ('i', 4), ('q', 8)]
                    .into_iter()
                    .find(|&(_, size)| width <= 8 * size)?;
                let is_unsigned = element.is_signed() == Some(false);
                let letter = if is_unsigned { signed.to_ascii_uppercase() } else { signed };
                (plain(letter, size), width == 8 * size)
            }
        })
    }
}

/// MLIR lets a splat have a size of zero, and so no element to repeat.
pub fn is_splat(attribute: ir::Attribute) -> bool {
    attribute.is_splat() && attribute.elements_shape().is_some_and(|mut it| it.all(|size| size > 0))
}

/// Real and imaginary parts in turn, as complex numbers.
fn paired<'py>(parts: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, parts) = (parts.py(), parts.extract::<Vec<f64>>()?);
    let numbers = parts.chunks_exact(2).map(|it| PyComplex::from_doubles(py, it[0], it[1]));
    PyTuple::new(py, numbers)?.into_bound_py_any(py)
}

/// NumPy's `__array__` protocol.
pub fn to_numpy<'py>(
    py: Python<'py>,
    attribute: &Attribute,
    dtype: Option<&Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    if copy == Some(false) {
        return Err(PyValueError::new_err("the numbers of an attribute must be copied"));
    }
    let numpy = py.import("numpy")?;
    let array = Elements::of(py, attribute)?.array(&numpy)?;
    numpy.call_method1(if copy == Some(true) { "array" } else { "asarray" }, (array, dtype))
}
