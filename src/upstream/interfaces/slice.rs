//! Operations with offsets, sizes and strides, such as `memref.subview` and `tensor.extract_slice`.

use super::sizes::{mixed, plus, times};
use super::strides::Strided;
use crate::ir::constant::DYNAMIC;
use crate::verify::{Integers, Shaped, Subject, Verdict, counted, fail, require, sizes};

pub struct Slice {
    pub offsets: Integers,
    pub sizes: Integers,
    pub strides: Integers,
}

impl Slice {
    /// Reads the lists, which have an entry for each dimension of `whole`, but `offsets` offsets.
    pub fn read(op: &Subject, whole: Shaped, offsets: usize) -> Verdict<Slice> {
        let list = |noun: &str, statics, values, wanted| -> Verdict<Integers> {
            let list = mixed(op, statics, values)?;
            require!(
                list.len() == wanted,
                code = InvalidOperation,
                at = whole,
                "needs {} for {whole}, but has {}",
                counted(wanted, noun),
                list.len()
            );
            let is_negative = |&&entry: &&i64| entry < 0 && entry != DYNAMIC;
            if let Some(entry) = list.iter().find(is_negative).filter(|_| noun != "stride") {
                fail!("has the {noun} {entry}, which is negative");
            }
            Ok(list)
        };
        Ok(Slice {
            offsets: list("offset", "static_offsets", "offsets", offsets)?,
            sizes: list("size", "static_sizes", "sizes", whole.rank())?,
            strides: list("stride", "static_strides", "strides", whole.rank())?,
        })
    }

    /// Reads the slice that `part` is of `whole`, and checks its shape and its bounds.
    pub fn between(op: &Subject, whole: Shaped, part: Shaped) -> Verdict<Slice> {
        let slice = Slice::read(op, whole, whole.rank())?;
        require!(
            is_rank_reduced(&slice.sizes, part.shape),
            at = part,
            help = format!(
                "write {}, in which sizes of 1 may be left out",
                part.with_shape(&slice.sizes)
            ),
            "has the sizes {}, which do not fit {part}",
            sizes(&slice.sizes)
        );
        require!(
            op.same(whole.element, part.element),
            at = part,
            "needs one element type in {whole} and {part}"
        );
        if op.is_current() {
            slice.require_inside(whole)?;
        }
        Ok(slice)
    }

    /// The layout of this slice of a memref with the layout `outer`.
    pub fn layout_in(&self, outer: &Strided) -> Strided {
        let scaled = |steps: &[i64]| -> Integers {
            steps.iter().zip(&outer.strides).map(|(&step, &stride)| times(step, stride)).collect()
        };
        let offset = scaled(&self.offsets).into_iter().fold(outer.offset, plus);
        Strided { strides: scaled(&self.strides), offset }
    }

    fn require_inside(&self, whole: Shaped) -> Verdict {
        for (dimension, &extent) in whole.shape.iter().enumerate() {
            let (offset, size, stride) =
                (self.offsets[dimension], self.sizes[dimension], self.strides[dimension]);
            if extent == DYNAMIC || offset == DYNAMIC {
                continue;
            }
            let is_static = size != DYNAMIC && stride != DYNAMIC;
            let last = if is_static {
                offset.wrapping_add((size - 1).wrapping_mul(stride))
            } else {
                offset
            };
            require!(
                offset.max(last) < extent,
                code = InvalidOperation,
                at = whole,
                "reaches index {} in dimension {dimension} of {whole}, which is out of bounds",
                offset.max(last)
            );
        }
        Ok(())
    }
}

/// Whether `reduced` is `full` without some of its sizes of 1.
pub fn is_rank_reduced(full: &[i64], reduced: &[i64]) -> bool {
    let mut rest = reduced.iter().peekable();
    full.iter().all(|size| rest.next_if_eq(&size).is_some() || *size == 1) && rest.next().is_none()
}
