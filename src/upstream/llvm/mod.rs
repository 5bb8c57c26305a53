//! The `llvm` dialect. `codecs` and `types` serve its grammar, and the other modules verify.

mod attributes;
mod calls;
mod codecs;
mod constants;
mod functions;
mod globals;
mod memory;
pub mod recipes;
pub mod types;
mod values;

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
    operations: &[
        (
            "llvm.call",
            OperationHooks { verify_callee: Some(functions::verify_call), ..OperationHooks::NONE },
        ),
        (
            "llvm.func",
            OperationHooks { exposes_body: globals::has_block_tags, ..OperationHooks::NONE },
        ),
        ("llvm.mlir.alias", OperationHooks { exposes_body: |_| true, ..OperationHooks::NONE }),
    ],
    verifiers: verifiers! {
        "func" => functions::function,
        "call" => calls::call,
        "invoke" => calls::invoke,
        "call_intrinsic" => calls::intrinsic,
        "intr.assume" => calls::bundles,
        "landingpad" => calls::landing_pad,
        "cond_br" => super::cf::weights,
        "switch" => super::cf::switch,
        "mlir.global" => globals::global,
        "mlir.alias" => globals::alias,
        "mlir.ifunc" => globals::indirect_function,
        "mlir.addressof" => globals::address_of,
        "mlir.global_ctors" => |op| globals::constructors(op, "ctors"),
        "mlir.global_dtors" => |op| globals::constructors(op, "dtors"),
        "dso_local_equivalent" => globals::local_equivalent,
        "blocktag" => globals::block_tag,
    "blockaddress" => globals::block_address,
        "comdat" => globals::comdat,
        "module_flags" => globals::module_flags,
        "linker_options" => globals::require_module,
        "mlir.constant" => constants::constant,
        "mlir.zero" => constants::zero,
        "alloca" => memory::alloca,
        "getelementptr" => memory::element_pointer,
        "load" | "inttoptr" => memory::dereferenceable,
        "bitcast" => values::bitcast,
        "intr.sincos" => values::sine_and_cosine,
    },
    verify_attribute: Some(attributes::attribute),
    types: Some(types::HOOKS),
    floats: &["ppc_fp128"],
    ..DialectHooks::new("llvm")
};
