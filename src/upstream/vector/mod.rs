//! The `vector` dialect. `codec` and `functions` serve its grammar, and the other modules verify.

mod casts;
mod codec;
mod functions;
mod lanes;
mod masks;
mod memory;
mod positions;
pub mod recipes;
mod reductions;

use crate::dialect::{Codec, TermFunction};
use crate::ir::form::field_codec;
use crate::ir::hooks::DialectHooks;
use crate::verify::verifiers;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::Transfer, field_codec!(codec::read_transfer, codec::write_transfer))],
    type_functions: &[
        (TermFunction::Shuffled, functions::shuffled),
        (TermFunction::OuterProduct, functions::outer_product),
    ],
    value_namers: &[(TermFunction::ScaledByVscale, functions::scaled_by_vscale)],
    verifiers: verifiers! {
        "broadcast" => casts::broadcast,
        "shape_cast" => casts::shape_cast,
        "bitcast" => casts::bitcast,
        "type_cast" => casts::type_cast,
        "interleave" => |op| casts::doubled(op, "lhs", "result"),
        "deinterleave" => |op| casts::doubled(op, "res1", "source"),
        "extract" => |op| positions::part(op, "source", "result"),
        "insert" => |op| positions::part(op, "dest", "valueToStore"),
        "extract_strided_slice" => positions::extract_strided_slice,
        "insert_strided_slice" => positions::insert_strided_slice,
        "shuffle" => positions::shuffle,
        "multi_reduction" => reductions::multi_reduction,
        "contract" => reductions::contract,
        "load" => |op| memory::contiguous(op, "result"),
        "store" => |op| memory::contiguous(op, "valueToStore"),
        "transfer_read" => |op| memory::transfer(op, "vector"),
        "transfer_write" => memory::transfer_write,
        "constant_mask" => masks::constant_mask,
        "mask" => masks::mask,
    },
    ..DialectHooks::new("vector")
};
