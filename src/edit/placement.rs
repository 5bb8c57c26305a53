//! Where an operation takes a dictionary or a visibility that it does not have yet.
//!
//! The usual places are tried first, then the others. A grammar, if there is one, picks the first
//! that it reads.

use super::attributes::Changes;
use super::splice::Splices;
use crate::asm::Dialects;
use crate::diagnostic::{Code, Findings};
use crate::dialect::Lookup;
use crate::keywords::Visibility;
use crate::lexer::TokenKind;
use crate::syntax::{Node, NodeKind, Symbol, Tree};

/// The token that a dictionary of `entries` goes before, and its text.
pub fn dictionary(operation: Node, entries: &str, dialects: &Dialects) -> Option<(usize, String)> {
    let (tokens, range) = (operation.tokens(), operation.range());
    let (bare, keyed) = (format!(" {{{entries}}}"), format!(" attributes {{{entries}}}"));
    let last = operation.children().last().filter(|last| last.range().end == range.end);
    let location = last.filter(|last| last.kind() == NodeKind::Location);
    let end = location.map_or(range.end, Node::first_token);

    let colon = operation.own_tokens().find(|&at| {
        at > operation.name_token()
            && tokens.kind(at) == TokenKind::Colon
            && ![at - 1, at + 1].iter().any(|&beside| tokens.kind(beside) == TokenKind::Colon)
    });
    let usual = match (operation.kind(), operation.body().map(Node::first_token)) {
        (NodeKind::GenericOperation, _) => return Some((colon?, bare)),
        (NodeKind::Function | NodeKind::OpaqueFunction, body) => {
            return Some((body.unwrap_or(end), keyed));
        }
        (_, Some(body)) => (body, &keyed),
        (_, None) => (colon.unwrap_or(end), &bare),
    };
    let mut others: Vec<_> =
        operation.own_tokens().chain(operation.children().map(Node::first_token)).collect();
    others.retain(|&at| at > operation.name_token() && at < end && !tokens.touches_previous(at));
    others.sort_unstable();
    let others = [end].into_iter().chain(others).flat_map(|at| [(at, &bare), (at, &keyed)]);
    let mut places = [usual].into_iter().chain(others);
    places
        .find(|&(at, text)| reads(operation, at, text, dialects))
        .map(|(at, text)| (at, text.clone()))
}

/// Changes the keyword, or leaves the change to `attributes`.
pub fn visibility(
    symbol: Symbol,
    visibility: Visibility,
    dialects: &Dialects,
    attributes: &mut Changes,
    splices: &mut Splices,
) {
    let (node, tokens) = (symbol.node, symbol.node.tokens());
    let (bare, quoted) = (visibility.keyword().to_owned(), format!("\"{visibility}\""));
    let is_public = visibility == Visibility::Public;
    match symbol.visibility_token() {
        _ if symbol.visibility() == visibility => {}
        Some(at) if is_public && node.kind() == NodeKind::Function => {
            splices.remove(tokens, at..at + 1, at);
        }
        Some(at) => {
            let is_quoted = tokens.kind(at) == TokenKind::String;
            splices.replace(tokens.range(at), if is_quoted { quoted } else { bare });
        }
        None => {
            let may_have_keyword = node.kind() != NodeKind::GenericOperation
                && !symbol.is_llvm()
                && node.attribute_value("sym_visibility").is_none();
            let at = node.name_token() + 1;
            let mut keywords = [&bare, &quoted].into_iter().map(|word| format!(" {word}"));
            match keywords.find(|word| may_have_keyword && reads(node, at, word, dialects)) {
                Some(word) => splices.insert_before(tokens, at, word),
                None => attributes.set("sym_visibility", (!is_public).then(|| quoted.clone())),
            }
        }
    }
}

/// Whether the operation's grammar reads it with `text` before a token. What its regions hold has
/// no bearing, and is left out.
fn reads(operation: Node, token: usize, text: &str, dialects: &Dialects) -> bool {
    let (tokens, name) = (operation.tokens(), operation.name_token());
    let written = tokens.text(name);
    let definition = ["builtin", "func"].into_iter().find_map(|default| {
        match dialects.0.operation(written, Some(default)) {
            Lookup::Known(definition) => Some(definition),
            _ => None,
        }
    });
    let Some(definition) = definition else { return true };

    let mut splices = Splices::default();
    let span = operation.span().range();
    let within = |bytes: std::ops::Range<usize>| bytes.start - span.start..bytes.end - span.start;
    splices.replace(within(tokens.range(name)), &definition.name);
    splices.replace(within(tokens.end_before(token)..tokens.end_before(token)), text);
    for region in operation.children_of_kind(NodeKind::Region) {
        splices.replace(within(region.span().range()), "{\n\"any.op\"() : () -> ()\n}");
    }
    let (trial, mut findings) = (splices.apply(operation.text()), Findings::default());
    Tree::parse(&trial, 0..trial.len(), Some(&dialects.0), &mut findings);
    findings.kept().iter().all(|it| {
        ![Code::UnexpectedToken, Code::InvalidFunction, Code::UnknownName].contains(&it.code())
    })
}
