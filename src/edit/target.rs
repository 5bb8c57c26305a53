use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::Operation;
use crate::syntax::{Function, Node, SourceFile, Symbol};

/// The operation that an [`Edit`](super::Edit) changes.
#[derive(Clone, Debug)]
pub struct Target {
    /// It starts at the operation or at its name.
    pub(super) span: Span,
    name: String,
}

impl From<Function<'_>> for Target {
    fn from(function: Function) -> Self {
        Target { span: function.span(), name: function.operation_name().into() }
    }
}

impl From<Symbol<'_>> for Target {
    fn from(symbol: Symbol) -> Self {
        Target { span: symbol.span(), name: symbol.operation_name().into() }
    }
}

impl From<Operation<'_>> for Target {
    fn from(operation: Operation) -> Self {
        Target { span: operation.span(), name: operation.name().into() }
    }
}

impl Target {
    /// The number of its chunk, and its node.
    pub(super) fn find<'a>(&self, file: &'a SourceFile) -> Result<(usize, Node<'a>), Diagnostic> {
        let start = self.span.start();
        let chunk = file.chunks().partition_point(|chunk| chunk.range.end <= start);
        let tree = file.chunks().get(chunk).and_then(|chunk| chunk.tree.as_ref());
        let node = tree.and_then(|tree| tree.root(file.text()).operation_at(start));
        // An implicit terminator has the place of the operation around it.
        let is_meant = |node: &Node| {
            let last_part = |name: &str| name.rsplit('.').next().map(str::to_owned);
            let starts_at = |token| node.tokens().range(token).start == start;
            !self.span.range().is_empty()
                && (starts_at(node.first_token()) || starts_at(node.name_token()))
                && last_part(&node.operation_name()) == last_part(&self.name)
        };
        node.filter(is_meant).map(|node| (chunk, node)).ok_or_else(|| {
            let message = format!("this `{}` is not written in the file", self.name);
            Diagnostic::new(Code::InvalidEdit, self.span, message)
        })
    }
}
