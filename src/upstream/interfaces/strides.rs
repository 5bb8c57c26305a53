//! The layouts and memory spaces of memrefs.

use std::fmt;

use smallvec::smallvec;

use super::sizes::{plus, times};
use crate::dialect::Origin;
use crate::ir::constant::{
    AffineMap, AttributeData, Context, DYNAMIC, Expression, ExpressionId, Operator, TypeData,
};
use crate::ir::{RawAttributeId, Type};
use crate::verify::{Integers, Known, Shaped, Stop, Typed, Verdict, fail, require, size, sizes};

#[derive(Clone, PartialEq)]
pub struct Strided {
    pub strides: Integers,
    pub offset: i64,
}

impl fmt::Display for Strided {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = if self.offset == 0 {
            String::new()
        } else {
            format!(", offset: {}", size(self.offset))
        };
        write!(formatter, "`strided<{}{offset}>`", sizes(&self.strides))
    }
}

/// The layout and the memory space of a memref. An attribute of another project may be either, so
/// it leaves both unknown.
pub fn layout_and_space(ty: Type) -> Verdict<(Option<RawAttributeId>, Option<RawAttributeId>)> {
    let &TypeData::MemRef { layout, space, .. } = ty.data() else { return Err(Stop::Unknown) };
    let is_foreign = |&attribute: &RawAttributeId| match ty.context.attribute(attribute) {
        AttributeData::Opaque(..) => ty.context.facts(attribute).has_unknown_dialect_text,
        AttributeData::Defined(defined, _) => {
            ty.context.dialects.definition(defined.definition).origin == Origin::User
        }
        _ => false,
    };
    (!layout.iter().chain(&space).any(is_foreign)).then_some((layout, space)).known()
}

/// Whether the memref has no layout, or `strided<[1]>`, whose affine map is the identity.
pub fn has_identity_layout(memref: Typed) -> Verdict<bool> {
    Ok(layout_and_space(memref.ty)?.0.is_none_or(|layout| {
        matches!(memref.ty.context.attribute(layout), AttributeData::Strided { strides, offset: 0 } if *strides == [1])
    }))
}

/// `role` says what `memref` is to the operation, as in "source".
pub fn require_identity_layout(memref: Typed, role: &str) -> Verdict {
    require!(
        has_identity_layout(memref)?,
        at = memref,
        "needs a {role} without a layout, but has {memref}"
    );
    Ok(())
}

pub fn require_same_space(source: Typed, result: Typed) -> Verdict {
    let (from, to) = (layout_and_space(source.ty)?.1, layout_and_space(result.ty)?.1);
    let is_text = |space: Option<_>| {
        space.is_some_and(|it| source.ty.context.facts(it).has_known_dialect_text)
    };
    require!(
        from == to || (is_text(from) && is_text(to)),
        at = result,
        help = "`memref.memory_space_cast` changes the memory space",
        "needs one memory space in {source} and {result}"
    );
    Ok(())
}

/// The strides and the offset of a memref, or `None` if its layout has none.
pub fn strides(memref: Shaped) -> Verdict<Option<Strided>> {
    let context = memref.ty.context;
    match layout_and_space(memref.ty)?.0.map(|layout| context.attribute(layout)) {
        None => Ok(Some(row_major(memref.shape))),
        Some(AttributeData::Strided { strides, offset }) if strides.len() == memref.rank() => {
            Ok(Some(Strided { strides: strides[..].into(), offset: *offset }))
        }
        Some(AttributeData::AffineMap(map)) if map.dimensions as usize == memref.rank() => {
            linear(context, map)
        }
        _ => Err(Stop::Unknown),
    }
}

pub fn require_strides(memref: Shaped, role: &str) -> Verdict<Strided> {
    match strides(memref)? {
        Some(strided) => Ok(strided),
        None => fail!(at = memref, "needs a {role} whose layout has strides, but has {memref}"),
    }
}

/// mlir-opt takes the strides outside an empty dimension for dynamic.
pub fn row_major(shape: &[i64]) -> Strided {
    let (mut strides, mut stride): (Integers, _) = (smallvec![0; shape.len()], 1);
    for (slot, &size) in strides.iter_mut().zip(shape).rev() {
        *slot = stride;
        stride = if size > 0 { times(stride, size) } else { DYNAMIC };
    }
    Strided { strides, offset: 0 }
}

/// Reads a map such as `(d0, d1)[s0] -> (d0 * 4 + d1 + s0)` as strides and an offset.
fn linear(context: &Context, map: &AffineMap) -> Verdict<Option<Strided>> {
    let &[result] = &map.results[..] else { return Ok(None) };
    let mut strided = Strided { strides: smallvec![0; map.dimensions as usize], offset: 0 };
    let (mut terms, mut divisions): (Vec<(ExpressionId, i64)>, _) = (vec![(result, 1)], Vec::new());
    while let Some((term, factor)) = terms.pop() {
        match context.expression(term) {
            Expression::Constant(value) => {
                strided.offset = plus(strided.offset, times(value, factor))
            }
            Expression::Symbol(_) => strided.offset = DYNAMIC,
            Expression::Dimension(index) => {
                let stride = strided.strides.get_mut(index as usize).known()?;
                *stride = plus(*stride, factor);
            }
            Expression::Binary(Operator::Add, left, right) => {
                terms.extend([(left, factor), (right, factor)])
            }
            Expression::Binary(Operator::Multiply, left, right) => {
                terms.push((left, times(factor, context.constant(right).unwrap_or(DYNAMIC))));
            }
            Expression::Binary(_, left, _) => divisions.push(left),
        }
    }
    // mlir-opt simplifies the map first. Divisions of one value may cancel, and so may a division
    // of a sum; a single division of a dimension does not.
    let count = divisions.len();
    divisions.retain(|&it| matches!(context.expression(it), Expression::Dimension(_)));
    divisions.sort_unstable();
    match count {
        0 => Ok(Some(strided)),
        _ if divisions.len() == count
            && divisions.chunk_by(|a, b| a == b).any(|it| it.len() == 1) =>
        {
            Ok(None)
        }
        _ => Err(Stop::Unknown),
    }
}
