//! A rule that an operation breaks, and the diagnostic that tells of it.

use logos::Logos;

use super::error;
use crate::asm::brief;
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::ir::{Operation, RawValueId};
use crate::lexer::TokenKind;

/// How many tokens after an operation's name are searched.
const LONGEST_SEARCH: usize = 1000;

pub struct Violation {
    code: Code,
    /// Worded to follow the operation's name.
    problem: String,
    /// The operand, result or region argument that is at fault.
    value: Option<RawValueId>,
    help: Option<String>,
}

impl Violation {
    pub fn new(code: Code, problem: impl Into<String>) -> Self {
        Violation { code, problem: problem.into(), value: None, help: None }
    }

    pub fn at(self, value: RawValueId) -> Self {
        Violation { value: Some(value), ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Violation { help: Some(help.into()), ..self }
    }

    /// Points at the operand if the text has it, and at the definition that gives the value its type.
    pub fn into_diagnostic(self, operation: Operation) -> Diagnostic {
        let mut diagnostic = error(self.code, operation, self.problem);
        let value = self.value.map(|id| operation.module().value_at(id));
        if let Some(value) = value.filter(|it| !it.spelling().is_empty()) {
            let is_operand = operation.operands().any(|it| it == value);
            if let Some(span) = span_in(operation, value.spelling()).filter(|_| is_operand) {
                diagnostic = diagnostic.with_span(span);
            }
            if let Some(ty) = value.ty().filter(|_| value.defining_operation() != Some(operation)) {
                let origin =
                    format!("{} gets the type {} here", quoted(value.spelling()), brief(ty));
                diagnostic = diagnostic.with_related(value.span(), origin);
            }
        }
        // An operation that the text only implies has the span of the one around it.
        let outer = operation
            .parent()
            .filter(|it| it.span() == operation.span() && !it.span().range().is_empty());
        diagnostic = outer.into_iter().fold(diagnostic, |it, outer| it.within(outer.name()));
        self.help.into_iter().fold(diagnostic, Diagnostic::with_help)
    }
}

/// The first such token, quoted or not, between an operation's name and the next operation. The IR
/// keeps no spans of operands and attributes, which only a finding needs.
pub(super) fn span_in(operation: Operation, token: &str) -> Option<Span> {
    let (source, start) =
        (operation.module().source(), Some(operation.span().end()).filter(|&it| it > 0)?);
    let inner = operation.regions().filter_map(|it| it.entry_block()?.operations().next());
    let later = inner.chain(operation.next()).map(|it| it.span().start());
    let text = source.get(start..later.filter(|&it| it > start).min().unwrap_or(source.len()))?;
    let mut tokens = TokenKind::lexer(text).spanned().take(LONGEST_SEARCH).map(|(_, span)| span);
    let is_same = |found: &str| {
        found.split('"').flat_map(str::bytes).eq(token.split('"').flat_map(str::bytes))
    };
    let found = tokens.find(|span| text.get(span.clone()).is_some_and(is_same))?;
    Some(Span::new(start + found.start..start + found.end))
}
