//! Owns compiled code, and finds and calls its functions.

use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compile::{self, MachineCode};
use super::layout::{RegisterKind, ValueLayout};
use super::runtime::Runtime;
use super::scalar::description;
use super::symbol::FunctionEntry;
use super::{Error, Scalar};
use crate::diagnostic::{Code, Diagnostic, Severity, closest, quoted};
use crate::ir::Module;
use crate::limits::MAX_RUN_STACK_BYTES;

/// Spare stack beyond the limit, for the frame that crosses the limit and for host functions.
const STACK_MARGIN: usize = 1 << 23;

/// The machine code of a module's functions. It does not borrow the module.
pub struct Engine {
    runtime: Rc<Runtime>,
    by_name: FxHashMap<String, usize>,
    _code: MachineCode,
}

/// Where a function's code starts. It cannot outlive its [`Engine`].
///
/// ```compile_fail,E0597
/// # let module = mlirkit::ir::Module::parse("func.func @f() { return }").unwrap();
/// let address = {
///     let engine = mlirkit::exec::Engine::new(&module).unwrap();
///     engine.lookup("f").unwrap()
/// };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address<'engine>(*const c_void, PhantomData<&'engine ()>);

impl Address<'_> {
    fn new(address: usize) -> Self {
        Address(std::ptr::with_exposed_provenance(address), PhantomData)
    }

    /// The non-null pointer, to transmute to an `extern "C" fn` of the right type. A trap in a
    /// function that is called through it aborts the process with a message.
    pub fn as_ptr(self) -> *const c_void {
        self.0
    }
}

/// The verifier may point at an operand, but an engine's errors stand at their operation.
fn at_operation(module: &Module, fault: Diagnostic) -> Diagnostic {
    let spans = module.root().descendants().map(|operation| operation.span());
    let earlier = spans.filter(|span| span.start() <= fault.span().start());
    match earlier.max_by_key(|span| span.start()) {
        Some(span) if span.start() < fault.span().start() => fault.with_span(span),
        _ => fault,
    }
}

impl Engine {
    /// Compiles every function of a module, or fails at the first unsupported operation.
    pub fn new(module: &Module) -> Result<Engine, Error> {
        if let Some(fault) = module.verify().into_iter().find(|it| it.severity() == Severity::Error)
        {
            return Err(at_operation(module, fault).into());
        }
        let (runtime, code) = compile::module(module)?;
        let by_name = runtime.symbols.iter().map(|symbol| symbol.name.clone()).zip(0..).collect();
        Ok(Engine { runtime, by_name, _code: code })
    }

    /// Supplies a function that the module declares. Any other name is ignored.
    ///
    /// # Safety
    ///
    /// For as long as the engine lives, `function` must be a C function of the declared type that
    /// is sound to call with whatever the module passes it.
    pub unsafe fn register_symbol(&self, name: &str, function: *const c_void) {
        let symbol = self.by_name.get(name).map(|&index| &self.runtime.symbols[index]);
        if let Some(declared) = symbol.filter(|symbol| !symbol.is_defined) {
            declared.address.set(function.expose_provenance());
        }
    }

    /// The address of a function, which has the C calling convention. For a function with several
    /// results or a struct, use [`lookup_packed`](Self::lookup_packed).
    pub fn lookup(&self, name: &str) -> Result<Address<'_>, Error> {
        Ok(Address::new(self.find(name)?.address.get()))
    }

    /// The function's wrapper `void (*)(void **)`, which takes a pointer to each argument and then
    /// one to each result.
    pub fn lookup_packed(&self, name: &str) -> Result<Address<'_>, Error> {
        Ok(Address::new(self.find_packed(name)?.packed_address.get()))
    }

    /// Calls the [packed wrapper](Self::lookup_packed). A trap is an error, and writes no result.
    ///
    /// # Safety
    ///
    /// Each pointer must be valid for its argument or result, laid out as the smallest C type that
    /// holds the value. Pointers that the function dereferences must be valid, and its recursion
    /// must fit the stack.
    pub unsafe fn invoke_packed(&self, name: &str, pointers: &[*mut c_void]) -> Result<(), Error> {
        let symbol = self.find_packed(name)?;
        expect_count(name, self.pointer_count(name)?, pointers.len(), "pointer")?;
        // SAFETY: the count is right, and the caller answers for the rest.
        unsafe { self.run(symbol, pointers, 0) }
    }

    /// Calls a function, and returns its results, with the members of a struct in its place.
    ///
    /// This is safe for any module: the stack is bounded, a load or store traps unless its pointer
    /// is from an `llvm.alloca`, and an indirect call traps unless its callee has the right
    /// signature. The function may still loop for ever.
    pub fn call(&self, name: &str, arguments: &[Scalar]) -> Result<Vec<Scalar>, Error> {
        let symbol = self.find_packed(name)?;
        let (inputs, results) = (&symbol.prototype.inputs, &symbol.prototype.results);
        let mut bits =
            convert(symbol, arguments, |argument, kind| argument.to_bits(kind))?.into_iter();
        let mut buffers: Vec<Vec<u8>> =
            inputs.iter().chain(results).map(|layout| vec![0; layout.size as usize]).collect();
        for (layout, buffer) in inputs.iter().zip(&mut buffers) {
            for (&(kind, offset), bits) in layout.parts.iter().zip(&mut bits) {
                let size = kind.stored().bytes() as usize;
                buffer[offset as usize..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
            }
        }
        let pointers: Vec<_> = buffers.iter_mut().map(|it| it.as_mut_ptr().cast()).collect();
        stacker::grow(MAX_RUN_STACK_BYTES + STACK_MARGIN, || {
            let on_the_new_stack = 0u8;
            let top = std::hint::black_box(&raw const on_the_new_stack).addr();
            // SAFETY: each buffer has its layout's size, and with a limit the code checks its stack
            // and its pointers.
            unsafe { self.run(symbol, &pointers, top - MAX_RUN_STACK_BYTES) }
        })?;
        let parts = results.iter().zip(&buffers[inputs.len()..]).flat_map(|(layout, buffer)| {
            layout.parts.iter().map(|&(kind, offset)| {
                let bytes = &buffer[offset as usize..][..kind.stored().bytes() as usize];
                Scalar::from_bits(
                    bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)),
                    kind,
                )
            })
        });
        Ok(parts.collect())
    }

    /// Reads texts such as `-3`, `0xFF`, `true` or `2.5e3` as the arguments of a function.
    pub fn parse_arguments(
        &self,
        name: &str,
        texts: &[impl AsRef<str>],
    ) -> Result<Vec<Scalar>, Error> {
        let texts: Vec<_> = texts.iter().map(AsRef::as_ref).collect();
        convert(self.find_packed(name)?, &texts, |text, kind| Scalar::parse(text, kind))
    }

    /// How many pointers a packed wrapper takes.
    pub(crate) fn pointer_count(&self, name: &str) -> Result<usize, Error> {
        let prototype = &self.find_packed(name)?.prototype;
        Ok(prototype.inputs.len() + prototype.results.len())
    }

    /// # Safety
    ///
    /// As for [`invoke_packed`](Self::invoke_packed). The symbol must have a wrapper.
    unsafe fn run(
        &self,
        symbol: &FunctionEntry,
        pointers: &[*mut c_void],
        stack_limit: usize,
    ) -> Result<(), Error> {
        type Packed = unsafe extern "C" fn(*const *mut c_void);
        // SAFETY: the wrapper was compiled with this signature, and lives as long as `self`.
        let wrapper: Packed =
            unsafe { std::mem::transmute(Address::new(symbol.packed_address.get()).0) };
        // SAFETY: the caller answers for the pointers.
        Ok(self.runtime.watch(stack_limit, || unsafe { wrapper(pointers.as_ptr()) })?)
    }

    fn find_packed(&self, name: &str) -> Result<&FunctionEntry, Error> {
        Some(self.find(name)?).filter(|symbol| symbol.is_defined).ok_or_else(|| only_declared(name))
    }

    /// Finds an exported function. Every way to run code starts here, so this is also where a
    /// module with an unresolved symbol is refused.
    fn find(&self, name: &str) -> Result<&FunctionEntry, Error> {
        let symbols = &self.runtime.symbols;
        if let Some(symbol) = symbols.iter().find(|symbol| symbol.is_unresolved()) {
            let message = format!("{} is used, but nothing defines it", reference(&symbol.name));
            return Err(Diagnostic::new(Code::InvalidSymbol, symbol.span, message).into());
        }
        match self.by_name.get(name).map(|&index| &symbols[index]) {
            None => {
                let similar = closest(name, symbols.iter().map(|symbol| &*symbol.name));
                let help = similar.map(|it| format!("; did you mean {}?", reference(it)));
                Err(Error::invalid_call(format!(
                    "there is no function {}{}",
                    reference(name),
                    help.unwrap_or_default()
                )))
            }
            Some(symbol) if !symbol.is_exported() => Err(Error::invalid_call(format!(
                "{} has `{}` linkage, so only its own module can call it",
                reference(name),
                symbol.linkage
            ))),
            Some(symbol) if symbol.address.get() == 0 => Err(only_declared(name)),
            Some(symbol) => Ok(symbol),
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}

fn reference(name: &str) -> String {
    quoted(&format!("@{name}"))
}

fn only_declared(name: &str) -> Error {
    Error::invalid_call(format!("{} is only declared", reference(name)))
}

fn expect_count(name: &str, wanted: usize, given: usize, noun: &str) -> Result<(), Error> {
    let plural = if wanted == 1 { "" } else { "s" };
    let message = || format!("{} takes {wanted} {noun}{plural}, not {given}", reference(name));
    if wanted == given { Ok(()) } else { Err(Error::invalid_call(message())) }
}

/// Converts each argument with `take`, for the function's parameters in order. A struct parameter
/// takes one argument for each member.
fn convert<Given: fmt::Display, Taken>(
    symbol: &FunctionEntry,
    given: &[Given],
    take: impl Fn(&Given, RegisterKind) -> Option<Taken>,
) -> Result<Vec<Taken>, Error> {
    let kinds = symbol.prototype.inputs.iter().flat_map(ValueLayout::kinds);
    expect_count(&symbol.name, kinds.clone().count(), given.len(), "argument")?;
    let taken = given.iter().zip(kinds).zip(1..).map(|((given, kind), number)| {
        take(given, kind).ok_or_else(|| {
            let (name, found) = (reference(&symbol.name), quoted(&given.to_string()));
            Error::invalid_call(format!(
                "argument {number} of {name} is {found}, but must be {}",
                description(kind)
            ))
        })
    });
    taken.collect()
}
