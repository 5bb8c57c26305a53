//! The dimensions of vectors, each of which has a size and may be scalable.

use smallvec::SmallVec;

use crate::asm::brief;
use crate::ir::Type;
use crate::ir::constant::TypeData;
use crate::verify::{Known, Shaped, Subject, Typed, Verdict, fail};

#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub size: i64,
    pub is_scalable: bool,
}

pub type Extents = SmallVec<[Extent; 6]>;

impl Extent {
    pub const ONE: Extent = Extent { size: 1, is_scalable: false };
}

impl std::fmt::Display for Extent {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Extent { size, is_scalable } = self;
        if *is_scalable { write!(formatter, "[{size}]") } else { write!(formatter, "{size}") }
    }
}

/// The value of a field, if it is a vector.
pub fn vector<'a>(op: &Subject<'a>, name: &str) -> Verdict<Shaped<'a>> {
    Some(op.ranked(name)?).filter(|it| it.is_vector()).known()
}

pub fn extents(vector: Shaped) -> Extents {
    let pairs = vector.shape.iter().zip(vector.scalable());
    pairs.map(|(&size, &is_scalable)| Extent { size, is_scalable }).collect()
}

/// Checks that `value` is the vector of these extents. `role` says what it is to the operation.
pub fn require_vector(
    op: &Subject,
    value: Typed,
    role: &str,
    wanted: &[Extent],
    element: Type,
) -> Verdict {
    let fits =
        |it: Shaped| it.is_vector() && extents(it)[..] == *wanted && op.same(it.element, element);
    if value.ranked().is_ok_and(fits) {
        return Ok(());
    }
    let (shape, scalable) = wanted.iter().map(|it| (it.size, it.is_scalable)).unzip();
    let id = op.context().intern_type(TypeData::Vector { shape, scalable, element: element.id });
    fail!(at = value, "needs {} as its {role}, but has {value}", brief(Type { id, ..element }))
}

/// As [`require_vector`], but no extents stand for a scalar.
pub fn require_part(
    op: &Subject,
    value: Typed,
    role: &str,
    wanted: &[Extent],
    element: Type,
) -> Verdict {
    match wanted {
        [] if op.same(value.ty, element) => Ok(()),
        [] => fail!(at = value, "needs {} as its {role}, but has {value}", brief(element)),
        _ => require_vector(op, value, role, wanted, element),
    }
}

/// The number of bits in a scalar. That of `index` is unknown under a data layout.
pub fn bits(op: &Subject, scalar: Type) -> Verdict<i128> {
    let has_layout = || {
        op.operation.ancestors().any(|it| it.is_opaque() || it.attribute("dlti.dl_spec").is_some())
    };
    let of_index = || (scalar.is_index() && !has_layout()).then_some(64);
    scalar.integer_width().or(scalar.float_width()).or_else(of_index).map(i128::from).known()
}
