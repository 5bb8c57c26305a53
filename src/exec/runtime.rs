//! What compiled code reads and calls while it runs.
//!
//! A trap needs no signal handler: the code notes it here and returns, and each caller returns in
//! turn when it sees the note.

use std::cell::{Cell, OnceCell};

use super::symbol::Symbol;
use crate::diagnostic::Diagnostic;

/// Compiled code holds the addresses of its cells, so it never moves.
#[derive(Default)]
pub struct Runtime {
    pub symbols: Vec<Symbol>,
    /// What each place that can trap has to say.
    pub traps: OnceCell<Vec<Diagnostic>>,
    /// For each signature of an indirect call, the symbols that have it.
    pub callees: OnceCell<Vec<Vec<usize>>>,
    /// One more than the number of the trap that is being returned from, or zero.
    pub trapped: Cell<usize>,
    /// 1 if some caller will report a trap, and else 0.
    pub is_watched: Cell<usize>,
    /// Where the stack ends, or zero. If it is set, the caller is safe code, and so no pointer of
    /// unknown origin may be followed.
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

/// A function that was called by its address has no way to fail, and must not return a wrong value.
pub extern "C" fn note_trap(runtime: &Runtime, number: usize) {
    if runtime.is_watched.get() == 0 {
        eprintln!("mlirkit: {}", runtime.trap(number).map_or("trap", Diagnostic::message));
        std::process::abort();
    }
    runtime.trapped.set(number + 1);
}

/// What an indirect call of this signature would go to: 0 for nothing that it may, 1 for compiled
/// code, and 2 for the host's.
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
