use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::ir::Operation;
use crate::syntax::{Function, Symbol};

/// The operation that an [`Edit`](super::Edit) changes.
#[derive(Clone, Debug)]
pub struct Target {
    /// The span of the operation's name. An implicit operation has the span of its parent.
    pub(super) span: Span,
    /// The operation's name, with or without its dialect prefix.
    pub(super) name: String,
}

impl From<Function<'_>> for Target {
    fn from(function: Function) -> Self {
        let (start, name) = (function.span().start(), function.operation_name());
        Target { span: Span::new(start..start + name.len()), name: name.into() }
    }
}

impl From<Symbol<'_>> for Target {
    fn from(symbol: Symbol) -> Self {
        let span = symbol.node.tokens().span(symbol.node.name_token());
        Target { span, name: symbol.operation_name().into() }
    }
}

impl From<Operation<'_>> for Target {
    fn from(operation: Operation) -> Self {
        Target { span: operation.span(), name: operation.name().into() }
    }
}

impl Target {
    pub(super) fn not_written(&self) -> Diagnostic {
        let message = format!("this {} is not written in the file", quoted(&self.name));
        Diagnostic::new(Code::InvalidEdit, self.span, message)
    }
}
