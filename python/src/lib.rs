//! The Python module of mlirkit. It uses the library's public API and nothing else.
//!
//! The doc comments of what Python sees are its docstrings. `mlirkit/_native.pyi` has the types.

mod diagnostic;
mod dialects;
mod diff;
mod edit;
mod functions;
mod input;
mod ir;
mod module;
mod threads;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::diagnostic::{Diagnostic, Error};
    #[pymodule_export]
    use crate::dialects::{Dialects, Grammar, GrammarField};
    #[pymodule_export]
    use crate::diff::{Diff, DiffLine, diff};
    #[pymodule_export]
    use crate::edit::Edit;
    #[pymodule_export]
    use crate::functions::{check, format, parse, parse_chunks, parse_file};
    #[pymodule_export]
    use crate::ir::{
        Attribute, Block, Frame, Function, Location, OpOperand, Operation, Region, SymbolTable,
        Type, Value,
    };
    #[pymodule_export]
    use crate::module::Module;

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `mlirkit` command on `sys.argv`, and ends the process.
    #[pyfunction]
    fn _run_command(py: Python<'_>) -> PyResult<()> {
        let given: Vec<OsString> = py.import("sys")?.getattr("argv")?.extract()?;
        // Python would only take note of Ctrl-C until the command returned. `signal` is the same
        // as `_signal`, but takes milliseconds to import.
        let signal = py.import("_signal")?;
        let interrupt = signal.getattr("SIGINT")?;
        if signal
            .call_method1("getsignal", (&interrupt,))?
            .is(signal.getattr("default_int_handler")?)
        {
            signal.call_method1("signal", (interrupt, signal.getattr("SIG_DFL")?))?;
        }
        let arguments = ["mlirkit".into()].into_iter().chain(given.into_iter().skip(1));
        // Unlike a return, this flushes Rust's standard output.
        std::process::exit(mlirkit_command::run(arguments).into())
    }
}
