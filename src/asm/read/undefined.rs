//! Reports the values and blocks that were never defined, with the name that was probably meant.

use super::Reader;
use super::names::Labels;
use crate::diagnostic::{Code, Diagnostic, closest, quoted};
use crate::lexer::{TokenKind, Tokens};

/// How many tokens or blocks are searched for a name to suggest.
const LONGEST_SEARCH: usize = 500;

impl<'a> Reader<'a> {
    /// Reports the values that are still awaited at the end of the chunk.
    pub(super) fn close_values(&mut self) {
        let undefined = std::mem::take(&mut self.names.forward_uses);
        let (tokens, is_defined) =
            (self.tokens, |name: &&str| !undefined.contains_key(name.as_bytes()));
        for at in undefined.values().flatten().map(|forward| forward.token) {
            let message = |name| format!("the value {name} is not defined");
            self.undefined(at, message, values_before(&tokens, at).filter(is_defined));
        }
    }

    /// At the end of a region, reports its missing blocks and goes back to the region around it.
    pub(super) fn close_blocks(&mut self, outer: Labels<'a>) {
        let (labels, tokens) = (std::mem::replace(&mut self.names.labels, outer), self.tokens);
        for label in labels.values().filter(|it| !it.is_defined && !it.may_be_defined) {
            let defined =
                labels.values().filter(|it| it.is_defined).map(|it| tokens.text(it.token));
            self.undefined(
                label.token,
                |name| format!("this region has no block {name}"),
                defined.take(LONGEST_SEARCH),
            );
        }
    }

    /// Near a syntax error, a missing definition is most likely part of that error.
    fn undefined<'n>(
        &mut self,
        at: usize,
        message: impl FnOnce(String) -> String,
        defined: impl Iterator<Item = &'n str>,
    ) {
        if !self.shared.damage.covers(self.tokens.range(at).start) {
            let name = self.tokens.text(at);
            // Any number or single letter is near another.
            let is_worth_it = name.contains(char::is_alphabetic) && name.len() > "%x".len();
            let error =
                Diagnostic::new(Code::UndefinedName, self.tokens.span(at), message(quoted(name)));
            self.findings
                .push(error.with_suggestion(is_worth_it.then(|| closest(name, defined)).flatten()));
        }
    }
}

/// The names of values shortly before the token `at`, but for those in regions that have ended.
fn values_before<'a>(tokens: &Tokens<'a>, at: usize) -> impl Iterator<Item = &'a str> {
    let mut depth = 0usize;
    let is_visible = move |&earlier: &usize| {
        match tokens.kind(earlier) {
            TokenKind::RightBrace => depth += 1,
            TokenKind::LeftBrace => depth = depth.saturating_sub(1),
            kind => return kind == TokenKind::ValueName && depth == 0,
        }
        false
    };
    (0..at).rev().take(LONGEST_SEARCH).filter(is_visible).map(|earlier| tokens.text(earlier))
}
