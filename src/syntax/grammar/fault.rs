//! The parser's error type. Rules fail often and on purpose, so it owns nothing: a message is
//! written only for the faults that get reported.

use std::cmp::Ordering;

use chumsky::DefaultExpected;
use chumsky::error::{Error, LabelError};
use chumsky::span::SimpleSpan;
use chumsky::util::MaybeRef;

use super::mlir14;
use crate::diagnostic::{Code, Diagnostic, Span, one_of, quoted};
use crate::lexer::{TokenKind, Tokens, explain_invalid};
use crate::syntax::boundary::looks_like_conflict_marker;

/// The label of a fault at the first token of a statement.
pub const AN_OPERATION: &str = "an operation";

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    /// The index of the token that does not fit.
    pub at: usize,
    /// One bit for each [`TokenKind`] that was expected.
    kinds: u64,
    /// A description of anything else that was expected, such as "a type". May be empty.
    label: &'static str,
}

impl Fault {
    #[inline]
    pub fn expected(at: usize, label: &'static str) -> Fault {
        Fault { at, kinds: 0, label }
    }

    /// Whether the fault does not say what was expected.
    pub fn is_silent(&self) -> bool {
        self.kinds == 0 && self.label.is_empty()
    }

    fn expects(&self, kind: TokenKind) -> bool {
        self.kinds & (1 << kind as u8) != 0
    }

    /// Writes the diagnostic. `opener` is the innermost bracket that is open at the fault, and
    /// `others` is what a dialect's grammar would have accepted there.
    pub fn diagnose(
        &self,
        tokens: &Tokens,
        opener: Option<usize>,
        others: &[String],
    ) -> Diagnostic {
        let (found, span) = (tokens.kind(self.at), tokens.span(self.at));
        if found == TokenKind::Invalid {
            return explain_invalid(&tokens.file()[..tokens.extent().end], span.start());
        }
        if tokens.starts_line(self.at) && looks_like_conflict_marker(tokens, self.at) {
            let marker = Span::new(span.start()..span.start() + "=======".len());
            return Diagnostic::new(Code::MergeConflict, marker, "unresolved merge conflict");
        }
        if found.is_closer() && self.label == AN_OPERATION {
            let message = format!("this `{}` closes nothing", tokens.text(self.at));
            return Diagnostic::new(Code::UnbalancedBracket, span, message);
        }

        let diagnostic =
            |code| Diagnostic::new(code, self.place(tokens), self.message(tokens, others));
        if let Some(advice) = mlir14::advice(tokens, self.at) {
            return diagnostic(Code::UnexpectedToken).with_help(advice);
        }
        match opener.filter(|&opener| {
            tokens.kind(opener).closer().is_some_and(|closer| self.expects(closer))
        }) {
            Some(opener)
                if found.is_closer() || found == TokenKind::End || tokens.starts_line(self.at) =>
            {
                diagnostic(Code::UnbalancedBracket)
                    .with_related(tokens.span(opener), "to close this")
            }
            _ => diagnostic(Code::UnexpectedToken),
        }
    }

    /// What is missing from the end of a line is reported there, not on the next line of code.
    fn place(&self, tokens: &Tokens) -> Span {
        let is_missing = tokens.starts_line(self.at) || tokens.kind(self.at) == TokenKind::End;
        if self.at > 0 && is_missing && self.label != AN_OPERATION {
            Span::empty(tokens.range(self.at - 1).end)
        } else {
            tokens.span(self.at)
        }
    }

    fn message(&self, tokens: &Tokens, others: &[String]) -> String {
        let kinds = TokenKind::DESCRIPTIONS.iter().filter(|(kind, _)| self.expects(*kind));
        let label = Some(self.label).filter(|label| !label.is_empty());
        let mut expected: Vec<&str> = others.iter().map(String::as_str).collect();
        let own = label.into_iter().chain(kinds.map(|(_, name)| *name));
        expected.extend(own.filter(|name| !others.iter().any(|other| other == name)));
        let found = match tokens.kind(self.at) {
            TokenKind::End => "the end of the input".into(),
            _ => quoted(tokens.text(self.at)),
        };
        if expected.is_empty() {
            format!("unexpected {found}")
        } else {
            format!("expected {}, found {found}", one_of(&expected))
        }
    }
}

impl<'t> Error<'t, &'t [TokenKind]> for Fault {
    /// The alternative that got further is the one the author meant.
    #[inline]
    fn merge(self, other: Fault) -> Fault {
        match self.at.cmp(&other.at) {
            Ordering::Greater => self,
            Ordering::Less => other,
            Ordering::Equal => {
                let label = if self.label.is_empty() { other.label } else { self.label };
                Fault { at: self.at, kinds: self.kinds | other.kinds, label }
            }
        }
    }
}

impl<'t> LabelError<'t, &'t [TokenKind], DefaultExpected<'t, TokenKind>> for Fault {
    #[inline]
    fn expected_found<E>(expected: E, _: Option<MaybeRef<'t, TokenKind>>, span: SimpleSpan) -> Fault
    where
        E: IntoIterator<Item = DefaultExpected<'t, TokenKind>>,
    {
        let bit = |expected: DefaultExpected<TokenKind>| match expected {
            DefaultExpected::Token(kind) => 1 << *kind as u8,
            _ => 0,
        };
        Fault {
            at: span.start,
            kinds: expected.into_iter().map(bit).fold(0, |kinds, bit| kinds | bit),
            label: "",
        }
    }
}
