//! The `linalg` dialect, whose custom forms omit indexing maps (`maps`) and whole regions (`body`).
//! `scalar` builds the operations in those regions.

mod body;
mod maps;
mod scalar;

use crate::dialect::Codec;
use crate::ir::form::{CodecHooks, field_codec, fields};
use crate::ir::hooks::DialectHooks;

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
    ..DialectHooks::new("linalg")
};
