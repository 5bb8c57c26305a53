//! The `llvm` dialect.

mod codecs;
mod functions;
pub mod types;

pub use functions::declared_linkage;

use crate::dialect::{Codec, TermFunction};
use crate::ir::form::{CodecHooks, field_codec, fields};
use crate::ir::hooks::{DialectHooks, OperationHooks};
use crate::verify::verifiers;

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
    operations: &[(
        "llvm.call",
        OperationHooks { verify_callee: Some(functions::verify_call), ..OperationHooks::NONE },
    )],
    verifiers: verifiers! { "func" => functions::function },
    verify_attribute: Some(functions::linkage_attribute),
    types: Some(types::HOOKS),
    ..DialectHooks::new("llvm")
};
