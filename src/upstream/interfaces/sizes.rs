//! Sizes that may be dynamic, and lists of dimensions.

use smallvec::{SmallVec, smallvec};

use crate::ir::Value;
use crate::ir::constant::DYNAMIC;
use crate::verify::{Integers, Shaped, Subject, Verdict, counted, require, size, sizes};

/// A product is dynamic if a factor is, unless the other is zero. It wraps, as in mlir-opt.
pub fn times(left: i64, right: i64) -> i64 {
    match (left, right) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => left.wrapping_mul(right),
    }
}

pub fn plus(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.wrapping_add(right) }
}

/// The product of some sizes, which is dynamic if any is.
pub fn product(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) {
        DYNAMIC
    } else {
        sizes.iter().fold(1, |all, &it| all.wrapping_mul(it))
    }
}

pub fn may_be_equal(left: i64, right: i64) -> bool {
    left == right || left == DYNAMIC || right == DYNAMIC
}

/// Whether two shapes have one rank, and agree wherever both are static.
pub fn are_compatible(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&a, &b)| may_be_equal(a, b))
}

/// The value of an integer constant.
pub fn constant(value: Value) -> Option<i64> {
    let is_constant = |name| matches!(name, "arith.constant" | "index.constant");
    let operation = value.defining_operation().filter(|it| is_constant(it.name()))?;
    operation.attribute("value")?.as_integer()?.try_into().ok()
}

/// A list such as `[%n, 4]`: the attribute `statics`, with a dynamic entry for each of `values`.
pub fn mixed(op: &Subject, statics: &str, values: &str) -> Verdict<Integers> {
    let (list, count) = (op.integers(statics)?, op.count(values)?);
    let wanted = list.iter().filter(|&&it| it == DYNAMIC).count();
    require!(
        count == wanted,
        "needs {} in `{values}`, one for each dynamic entry of `{statics}`, but has {count}",
        counted(wanted, "value")
    );
    Ok(list)
}

/// Checks that `list` names dimensions below `rank`, each at most once, and returns for each
/// dimension whether it is named.
pub fn distinct_dimensions(name: &str, list: &[i64], rank: usize) -> Verdict<SmallVec<[bool; 8]>> {
    let mut is_named = smallvec![false; rank];
    for &dimension in list {
        require!(
            (0..rank as i64).contains(&dimension),
            "has {dimension} in its `{name}`, but there {} only {}",
            if rank == 1 { "is" } else { "are" },
            counted(rank, "dimension")
        );
        let was_named = std::mem::replace(&mut is_named[dimension as usize], true);
        require!(!was_named, "has {dimension} twice in its `{name}`");
    }
    Ok(is_named)
}

/// The items in the order that `permutation` gives, which must name each of them once.
pub fn permuted(name: &str, permutation: &[i64], items: &[i64]) -> Verdict<Integers> {
    require!(
        permutation.len() == items.len(),
        "needs {} in its `{name}`, but has {}",
        counted(items.len(), "dimension"),
        sizes(permutation)
    );
    distinct_dimensions(name, permutation, items.len())?;
    Ok(permutation.iter().map(|&from| items[from as usize]).collect())
}

/// The sizes whose entry in `is_dropped` is false.
pub fn without(shape: &[i64], is_dropped: &[bool]) -> Integers {
    shape.iter().zip(is_dropped).filter(|(_, is_dropped)| !**is_dropped).map(|it| *it.0).collect()
}

/// `role` says what `value` is to the operation, as in "result".
pub fn require_shape(value: Shaped, role: &str, shape: &[i64]) -> Verdict {
    require!(
        value.shape == shape,
        at = value,
        "needs {} as its {role}, but has {value}",
        value.with_shape(shape)
    );
    Ok(())
}

/// As [`require_shape`], but a dynamic size matches any other.
pub fn require_compatible_shape(value: Shaped, role: &str, shape: &[i64]) -> Verdict {
    if are_compatible(value.shape, shape) { Ok(()) } else { require_shape(value, role, shape) }
}

/// Checks that `given` repeats each static entry of `declared`, which comes from the type of `result`.
pub fn require_static_entries(
    result: Shaped,
    noun: &str,
    declared: &[i64],
    given: &[i64],
) -> Verdict {
    for (&declared, &given) in declared.iter().zip(given) {
        require!(
            declared == given || declared == DYNAMIC,
            at = result,
            "is given the {noun} {}, but {result} has {declared} there",
            size(given)
        );
    }
    Ok(())
}
