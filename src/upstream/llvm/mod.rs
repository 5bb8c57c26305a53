//! The `llvm` dialect.

mod codecs;
mod functions;
pub mod types;

pub use functions::declared_linkage;

use crate::dialect::{Codec, TermFunction};
use crate::ir::form::{CodecHooks, field_codec, fields};
use crate::ir::hooks::{DialectHooks, OperationHooks};

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[
        (
            Codec::LlvmFunctionType,
            field_codec!(codecs::read_function_type, codecs::write_function_type),
        ),
        (Codec::IndirectCall, field_codec!(codecs::read_call, codecs::write_call)),
        (Codec::StringGlobal, field_codec!(codecs::read_global, codecs::write_global)),
        (
            Codec::LandingClauses,
            CodecHooks {
                read: |_, _| Ok(()),
                write: |form, terms, _| codecs::write_clauses(form, fields(terms).ok()?),
            },
        ),
    ],
    type_functions: &[
        (TermFunction::Member, types::member),
        (TermFunction::Struct, types::struct_of),
    ],
    operations: &[
        ("llvm.func", OperationHooks::verified_by(functions::verify_function)),
        (
            "llvm.call",
            OperationHooks { verify_callee: Some(functions::verify_call), ..OperationHooks::NONE },
        ),
    ],
    verify_attributes: Some(functions::verify_linkage_attribute),
    types: Some(types::HOOKS),
    ..DialectHooks::new("llvm")
};
