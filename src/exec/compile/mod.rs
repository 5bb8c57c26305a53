//! IR to machine code. Each file translates one family of operations.

mod calls;
mod control;
mod emitter;
mod float;
mod integer;
mod memory;
mod translator;

use std::rc::Rc;

use cranelift_codegen::ir::{self, AbiParam, InstBuilder, Signature, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module as _, ModuleError, default_libcall_names};
use rustc_hash::FxHashMap;

use super::layout::{Prototype, RegisterKind, ValueLayout};
use super::runtime::Runtime;
use super::symbol::{FunctionEntry, unsupported};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Function, Module, Operation, RawAttributeId};
use crate::verify::error;
use emitter::Emitter;
use translator::Translator;

type Compiled<T = ()> = Result<T, Diagnostic>;

const FLAGS: [(&str, &str); 4] = [
    ("opt_level", "speed"),
    ("enable_multi_ret_implicit_sret", "true"),
    ("enable_probestack", "true"),
    ("probestack_strategy", "inline"),
];

/// Owns the JIT's executable memory, and frees it on drop.
pub struct MachineCode(Option<JITModule>);

impl Drop for MachineCode {
    fn drop(&mut self) {
        if let Some(jit) = self.0.take() {
            // SAFETY: every address of the code borrows the engine that owns this.
            unsafe { jit.free_memory() }
        }
    }
}

/// What the functions of one module share while they are compiled.
struct Unit<'a> {
    jit: &'a mut JITModule,
    runtime: &'a Runtime,
    by_name: FxHashMap<RawAttributeId, usize>,
    /// Each symbol's signature, and its Cranelift function if it has a body.
    declared: Vec<(Signature, Option<FuncId>)>,
    traps: Vec<Diagnostic>,
    /// The signature of each indirect call, with its index in `Runtime::callees`.
    indirect: FxHashMap<[Vec<ir::Type>; 2], usize>,
}

pub fn module(module: &Module) -> Compiled<(Rc<Runtime>, MachineCode)> {
    if module.index_width()? != 64 {
        return Err(unsupported(module.root(), "gives `index` another width than this machine's"));
    }
    let functions: Vec<Function> =
        module.root().children().map(as_function).collect::<Compiled<_>>()?;
    let symbols =
        functions.iter().map(|&function| FunctionEntry::new(function)).collect::<Compiled<_>>()?;
    let runtime = Rc::new(Runtime { symbols, ..Runtime::default() });
    let failure = |cause| failure(module.root(), cause);
    let builder = JITBuilder::with_flags(&FLAGS, default_libcall_names()).map_err(failure)?;
    let mut code = MachineCode(None);
    let jit = code.0.insert(JITModule::new(builder));
    let mut unit = Unit::new(jit, &runtime, &functions)?;

    let mut wrappers = Vec::new();
    for (index, &function) in functions.iter().enumerate() {
        wrappers.push(unit.compile(index, function)?);
    }
    unit.jit.finalize_definitions().map_err(failure)?;
    let address = |id: Option<FuncId>| {
        id.map_or(0, |id| unit.jit.get_finalized_function(id).expose_provenance())
    };
    let mut callees = vec![Vec::new(); unit.indirect.len()];
    for (index, symbol) in runtime.symbols.iter().enumerate() {
        symbol.address.set(address(unit.declared[index].1));
        symbol.packed_address.set(address(wrappers[index]));
        if let Some(&signature) = unit.indirect.get(&symbol.prototype.registers()) {
            callees[signature].push(index);
        }
    }
    runtime.callees.get_or_init(|| callees);
    runtime.traps.get_or_init(|| unit.traps);
    Ok((runtime, code))
}

fn as_function(operation: Operation<'_>) -> Compiled<Function<'_>> {
    let function =
        operation.as_function().filter(|_| matches!(operation.name(), "func.func" | "llvm.func"));
    function.ok_or_else(|| unsupported(operation, "is no `func.func` or `llvm.func`"))
}

fn failure(operation: Operation, cause: ModuleError) -> Diagnostic {
    error(Code::Unsupported, operation, format!("could not be compiled: {cause}"))
}

impl<'a> Unit<'a> {
    fn new(jit: &'a mut JITModule, runtime: &'a Runtime, functions: &[Function]) -> Compiled<Self> {
        let names = functions.iter().map(|function| function.operation().attribute("sym_name"));
        let by_name =
            names.zip(0..).filter_map(|(name, index)| Some((name?.raw_id(), index))).collect();
        let (declared, traps, indirect) = Default::default();
        let mut unit = Unit { jit, runtime, by_name, declared, traps, indirect };
        for (symbol, function) in runtime.symbols.iter().zip(functions) {
            let signature = unit.signature(&symbol.prototype, function.operation());
            let id = symbol.is_defined.then(|| unit.declare(&signature, function.operation()));
            unit.declared.push((signature, id.transpose()?));
        }
        Ok(unit)
    }

    /// The Cranelift signature of a function or a call. Its `arg_attrs` and `res_attrs` say how
    /// narrow integers are extended.
    fn signature(&self, prototype: &Prototype, operation: Operation) -> Signature {
        let registers = |layouts: &[ValueLayout], list: &str| {
            let mut dictionaries =
                operation.attribute(list).and_then(|it| it.as_array()).into_iter().flatten();
            let all = layouts.iter().flat_map(|layout| {
                let mut entries =
                    dictionaries.next().and_then(|it| it.as_dictionary()).into_iter().flatten();
                let is_zero_extended = entries.any(|(key, _)| key == "llvm.zeroext");
                layout.kinds().map(move |kind| register(kind, is_zero_extended))
            });
            all.collect()
        };
        Signature {
            params: registers(&prototype.inputs, "arg_attrs"),
            returns: registers(&prototype.results, "res_attrs"),
            ..self.jit.make_signature()
        }
    }

    /// Compiles a function. If it is exported, this also compiles and returns its packed wrapper.
    fn compile(&mut self, index: usize, function: Function) -> Compiled<Option<FuncId>> {
        let (symbol, operation) = (&self.runtime.symbols[index], function.operation());
        let (signature, Some(id)) = self.declared[index].clone() else { return Ok(None) };
        self.define(id, signature, operation, |emitter, parameters| {
            Translator::new(emitter, operation).function(&symbol.prototype, parameters)
        })?;
        if !symbol.is_exported() {
            return Ok(None);
        }
        let mut signature = self.jit.make_signature();
        signature.params.push(AbiParam::new(types::I64));
        let wrapper = self.declare(&signature, operation)?;
        self.define(wrapper, signature, operation, |emitter, parameters| {
            emitter.packed_wrapper(index, parameters[0]);
            Ok(())
        })?;
        Ok(Some(wrapper))
    }

    fn declare(&mut self, signature: &Signature, origin: Operation) -> Compiled<FuncId> {
        self.jit.declare_anonymous_function(signature).map_err(|cause| failure(origin, cause))
    }

    fn define(
        &mut self,
        id: FuncId,
        signature: Signature,
        origin: Operation,
        emit: impl FnOnce(&mut Emitter, &[ir::Value]) -> Compiled,
    ) -> Compiled {
        let (mut context, mut scratch) = (self.jit.make_context(), FunctionBuilderContext::new());
        context.func.signature = signature;
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let (entry, bail_out) = (builder.create_block(), builder.create_block());
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        let parameters = builder.block_params(entry).to_vec();
        let mut emitter = Emitter { builder, unit: self, bail_out };
        emit(&mut emitter, &parameters)?;

        emitter.builder.switch_to_block(bail_out);
        emitter.builder.set_cold_block(bail_out);
        let results = emitter.builder.func.signature.returns.clone();
        let zeros: Vec<_> = results.iter().map(|result| emitter.zero(result.value_type)).collect();
        emitter.builder.ins().return_(&zeros);
        emitter.builder.seal_all_blocks();
        emitter.builder.finalize(emitter.unit.jit.target_config());
        self.jit.define_function(id, &mut context).map_err(|cause| failure(origin, cause))
    }
}

/// The C ABI extends a narrow integer: with zeros if it is known to be unsigned, else by its sign.
fn register(kind: RegisterKind, is_zero_extended: bool) -> AbiParam {
    let plain = AbiParam::new(kind.stored());
    match kind {
        RegisterKind::Integer { width: 33.., .. }
        | RegisterKind::F32
        | RegisterKind::F64
        | RegisterKind::Pointer => plain,
        RegisterKind::Integer { width, is_unsigned }
            if width == 1 || is_unsigned || is_zero_extended =>
        {
            plain.uext()
        }
        RegisterKind::Integer { .. } => plain.sext(),
    }
}
