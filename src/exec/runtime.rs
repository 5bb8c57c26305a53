//! What compiled code reads and calls while it runs.
//!
//! A trap needs no signal handler: the trapping code sets `Runtime::trapped` and returns, and each
//! caller checks that field after a call and returns too.

use std::cell::{Cell, OnceCell};

use super::symbol::FunctionEntry;
use crate::diagnostic::Diagnostic;

/// Compiled code embeds the addresses of these fields, so a runtime must never move.
#[derive(Default)]
pub struct Runtime {
    pub symbols: Vec<FunctionEntry>,
    /// The diagnostic of each trap site, by its number.
    pub traps: OnceCell<Vec<Diagnostic>>,
    /// For each signature of an indirect call, the symbols that have it.
    pub callees: OnceCell<Vec<Vec<usize>>>,
    /// The number of the pending trap plus one, or zero for none.
    pub trapped: Cell<usize>,
    /// 1 if a call of [`Runtime::watch`] will report a trap. With 0, a trap aborts the process.
    pub is_watched: Cell<usize>,
    /// The lowest address that the stack may reach, or zero for no limit. Only the safe
    /// `Engine::call` sets a limit, so it also makes the code trap on a pointer that it cannot
    /// prove valid.
    pub stack_limit: Cell<usize>,
}

impl Runtime {
    /// Runs compiled code, and returns its trap if it has one.
    pub fn watch(&self, stack_limit: usize, run: impl FnOnce()) -> Result<(), Diagnostic> {
        // A host function may call back into the engine.
        let outer = (self.is_watched.replace(1), self.stack_limit.replace(stack_limit));
        run();
        self.is_watched.set(outer.0);
        self.stack_limit.set(outer.1);
        let trap = self.trapped.take().checked_sub(1).and_then(|number| self.trap(number));
        trap.cloned().map_or(Ok(()), Err)
    }

    fn trap(&self, number: usize) -> Option<&Diagnostic> {
        self.traps.get()?.get(number)
    }
}

/// Records a trap. A caller that used the raw address cannot be told of one, so then this aborts in
/// place of returning a wrong value.
pub extern "C" fn note_trap(runtime: &Runtime, number: usize) {
    if runtime.is_watched.get() == 0 {
        eprintln!("mlirkit: {}", runtime.trap(number).map_or("trap", Diagnostic::message));
        std::process::abort();
    }
    runtime.trapped.set(number + 1);
}

/// Classifies the target of an indirect call: 0 if the call must trap, 1 for compiled code, and 2
/// for a host function.
pub extern "C" fn classify_callee(runtime: &Runtime, signature: usize, address: usize) -> usize {
    let callees = runtime.callees.get().and_then(|all| all.get(signature)).into_iter().flatten();
    match callees.map(|&index| &runtime.symbols[index]).find(|it| it.address.get() == address) {
        _ if address == 0 => 0,
        Some(symbol) if symbol.is_defined => 1,
        None if runtime.stack_limit.get() != 0 => 0,
        _ => 2,
    }
}

pub extern "C" fn remainder(dividend: f64, divisor: f64) -> f64 {
    dividend % divisor
}
