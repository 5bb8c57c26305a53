use crate::arguments::RunArguments;
use crate::output::Status;

#[cfg(feature = "exec")]
pub fn run(arguments: &RunArguments) -> Status {
    use mlirkit::exec::Engine;
    use mlirkit::ir::Module;
    use mlirkit::{Code, Diagnostic, Loaded, Span};

    let gather = |modules: &mut Vec<Module>, chunk: &mut Loaded| {
        modules.extend(chunk.modules().take(2 - modules.len()).cloned());
        Ok(())
    };
    crate::one_file::run(&arguments.file, gather, |modules| {
        let [module] = &modules[..] else {
            let message = "`run` needs a file with exactly one valid chunk";
            return Err(vec![Diagnostic::new(Code::InvalidCall, Span::new(0..0), message)]);
        };
        let results = Engine::new(module).and_then(|engine| {
            engine.call(
                &arguments.entry,
                &engine.parse_arguments(&arguments.entry, &arguments.values)?,
            )
        });
        let results = results.map_err(|error| vec![error.diagnostic().clone()])?;
        Ok(results.iter().map(|result| format!("{result}\n")).collect())
    })
}

#[cfg(not(feature = "exec"))]
pub fn run(_: &RunArguments) -> Status {
    crate::output::console::say(
        "error: this mlirkit was built without its execution engine\n\
         help: install it again with `--features exec`, as in `cargo install --locked --path . --features exec`\n",
    );
    Status::Failure
}
