//! The `linalg` dialect, whose custom forms omit indexing maps (`maps`) and whole regions (`body`).
//! `scalar` builds the operations in those regions.
//!
//! `structured` has the rules of every operation with indexing maps, `named` and `primitives` add
//! those of particular ones, and `relayout` is for the others.

mod body;
mod maps;
mod named;
mod primitives;
pub mod recipes;
mod relayout;
mod scalar;
mod structured;

use crate::dialect::Codec;
use crate::ir::form::{CodecHooks, field_codec, fields};
use crate::ir::hooks::{DialectHooks, Holder};
use crate::upstream::interfaces::attributes::unknown_attribute;
use crate::upstream::interfaces::destination::require_results;
use crate::verify::verifiers;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[
        (Codec::IdentityMaps, field_codec!(maps::read_identities, maps::write_identities)),
        (
            Codec::MemoizedMaps,
            CodecHooks {
                read: |form, terms| maps::read_memoized(form, fields(terms)?, &terms[1..]),
                write: |form, terms, _| {
                    maps::write_memoized(form, fields(terms).ok()?, &terms[1..])
                },
            },
        ),
        (
            Codec::ImpliedBody,
            CodecHooks {
                read: |form, terms| body::read_implied(form, fields(terms)?, &terms[3]),
                write: |form, terms, owner| {
                    body::write_implied(form, fields(terms).ok()?, &terms[3], owner)
                },
            },
        ),
        (
            Codec::Payload,
            CodecHooks {
                read: |form, terms| body::read_payload(form, fields(terms)?, &terms[5]),
                write: |form, terms, owner| {
                    body::write_payload(form, fields(terms).ok()?, &terms[5], owner)
                },
            },
        ),
    ],
    verifiers: verifiers! {
        "generic" => structured::generic,
        "yield" => |op| structured::enclosing(op).map(drop),
        "index" => structured::index,
        "map" => primitives::map,
        "reduce" => primitives::reduce,
        "transpose" | "broadcast" => |op| structured::operands_and_body(op, "init"),
        "softmax" => |op| require_results(op, op.values("output")?),
        "pack" => |op| relayout::pack(op, "source", "dest"),
        "unpack" => |op| relayout::pack(op, "dest", "source"),
        "winograd_filter_transform" => relayout::winograd_filter,
        "winograd_input_transform" => relayout::winograd_input,
        "winograd_output_transform" => relayout::winograd_output,
        "matmul" | "batch_matmul" | "batch_reduce_matmul" => named::matmul,
        "contract" => named::contract,
        "fill" => named::fill,
        _ => named::named,
    },
    verify_attribute: Some(|it| {
        let is_known = it.holder != Holder::Operation || it.name == "memoized_indexing_maps";
        unknown_attribute("linalg", Some(it).filter(|_| !is_known)?)
    }),
    ..DialectHooks::new("linalg")
};
