//! Lowers the `func` dialect to `llvm`.
//!
//! First, each function (`function`) and each call or return (`calls`) is replaced, with its types
//! lowered (`types`) and a C `wrapper` on request. Then `casts` connects the new operations to the
//! unlowered operations.

mod calls;
mod casts;
mod function;
mod rewriter;
mod types;
mod wrapper;

use crate::diagnostic::{Code, Diagnostic, Findings, ParseError, quoted};
use crate::ir::{Module, Operation, RawOperationId};
use crate::lexer::TokenKind;
use crate::load::Loaded;
use crate::syntax::Damage;
use crate::verify::{error, verify};
use rewriter::Rewriter;

pub(crate) const WRAPPER_PREFIX: &str = "_mlir_ciface_";

type Lowered<T = ()> = Result<T, Diagnostic>;

impl Module {
    /// Lowers the module's `func` operations to `llvm`, as `mlir-opt --convert-func-to-llvm` does.
    ///
    /// ```
    /// let text = "func.func @f() attributes {llvm.linkage = #llvm.linkage<weak>} { return }";
    /// let lowered = mlirkit::ir::Module::parse(text)?.lower()?;
    /// assert!(lowered.root().to_string().contains("llvm.func weak @f()"));
    /// # Ok::<(), mlirkit::ParseError>(())
    /// ```
    pub fn lower(self) -> Result<Module, ParseError> {
        let (source, mut findings) = (self.source.clone(), Findings::default());
        // A loaded module is valid, but this module may have been built or changed since.
        verify(&self, &Damage::default(), &mut findings);
        let lowered = (!findings.has_errors()).then(|| lower(self, &mut findings));
        lowered.flatten().ok_or_else(|| ParseError::new(&source.text, findings))
    }
}

impl Loaded {
    /// [Lowers](Module::lower) each module. A module that cannot be lowered is dropped.
    pub fn lower(&mut self) -> Result<(), ParseError> {
        self.change_modules(lower)
    }
}

fn lower(module: Module, all_findings: &mut Findings) -> Option<Module> {
    let is_func = |operation: &Operation| operation.name().starts_with("func.");
    let pending: Vec<_> =
        module.root().descendants().filter(is_func).map(Operation::raw_id).collect();
    let (context, mut findings) = (module.context.clone(), Findings::default());
    let index_width = module.index_width().map_err(|error| all_findings.push(error)).ok()?;
    let mut rewriter = Rewriter::new(module, &context, index_width);
    findings.extend(rewriter.module.root().descendants().filter_map(hidden_operation));
    findings.extend(pending.into_iter().filter_map(|id| replace(&mut rewriter, id).err()));
    if !findings.has_errors() {
        findings.extend(rewriter.join().err());
    }
    if !findings.has_errors() {
        verify(&rewriter.module, &Damage::default(), &mut findings);
    }
    let is_lowered = !findings.has_errors();
    all_findings.absorb(findings);
    is_lowered.then_some(rewriter.module)
}

/// Refuses opaque text that may hold an operation of the `func` dialect, which would stay as it is
/// while the function that it calls or ends is lowered.
fn hidden_operation(operation: Operation) -> Option<Diagnostic> {
    let is_in_function = || operation.parent().is_some_and(|it| it.name() == "func.func");
    let mut pieces =
        operation.opaque_text().iter().filter(|_| !operation.name().starts_with("func."));
    let hidden = pieces.find_map(|piece| {
        let tokens = piece.tokens();
        let names_operation = |index: &usize| match tokens[*index].text.trim_matches('"') {
            _ if tokens.get(index + 1).is_some_and(|next| next.kind == TokenKind::Equal) => false,
            "call" | "constant" => {
                tokens.get(index + 1).is_some_and(|it| it.kind == TokenKind::SymbolName)
            }
            "return" | "call_indirect" => tokens[*index].kind.is_word() && is_in_function(),
            name => {
                name.starts_with("func.")
                    && (tokens[*index].kind.is_word()
                        || tokens.get(index + 1).is_some_and(|it| it.kind == TokenKind::LeftParen))
            }
        };
        (0..tokens.len()).find(names_operation).map(|index| tokens[index].text)
    })?;
    let problem =
        format!("has no grammar, and its {} may be an operation to lower", quoted(hidden));
    Some(
        error(Code::NeedsGrammar, operation, problem)
            .with_help("write that operation with `func.`, on a line of its own"),
    )
}

fn replace(rewriter: &mut Rewriter, id: RawOperationId) -> Lowered {
    rewriter.origin = id;
    let operation = rewriter.module.operation_at(id);
    match operation.name() {
        _ if operation.is_opaque() => Err(rewriter.error(Code::NeedsGrammar, "has no grammar")),
        "func.func" => rewriter.function(),
        "func.call" | "func.call_indirect" => rewriter.call(),
        "func.constant" => rewriter.constant(),
        "func.return" => rewriter.ret(),
        _ => Err(rewriter.error(Code::Unsupported, "is no operation of MLIR 22")),
    }
}
