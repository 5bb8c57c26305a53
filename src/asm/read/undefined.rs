//! Reports the values and blocks that were never defined, with the name that was probably meant.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Reader;
use super::names::{ForwardUse, Labels};
use crate::diagnostic::{Code, Diagnostic, closest, quoted};
use crate::lexer::{TokenKind, Tokens};

/// How many tokens or blocks are searched for a name to suggest.
const LONGEST_SEARCH: usize = 500;

impl<'a> Reader<'a> {
    /// Reports the values that are still awaited at the end of the chunk.
    pub(super) fn close_values(&mut self) {
        let undefined = std::mem::take(&mut self.names.forward_uses);
        let (tokens, uses) = (self.tokens, undefined.values().flatten());
        let missing: FxHashSet<_> =
            uses.clone().map(|it| (it.member, tokens.text(it.token))).collect();
        for &ForwardUse { member, token, .. } in uses {
            let message = |name| format!("the value {name} is not defined");
            let is_defined = |name: &&str| !missing.contains(&(member, *name));
            self.undefined(
                token,
                message,
                visible_values(&tokens, member..token).filter(is_defined),
            );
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

/// The names of values among the last of these tokens, but for those in regions that have ended.
fn visible_values<'a>(tokens: &Tokens<'a>, before: Range<usize>) -> impl Iterator<Item = &'a str> {
    let mut depth = 0usize;
    let is_visible = move |&earlier: &usize| {
        match tokens.kind(earlier) {
            TokenKind::RightBrace => depth += 1,
            TokenKind::LeftBrace => depth = depth.saturating_sub(1),
            kind => return kind == TokenKind::ValueName && depth == 0,
        }
        false
    };
    before.rev().take(LONGEST_SEARCH).filter(is_visible).map(|earlier| tokens.text(earlier))
}
