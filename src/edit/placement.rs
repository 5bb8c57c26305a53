//! Where to insert an operation's first dictionary, and what to remove with an emptied dictionary.

use std::ops::Range;

use super::original::SourceOperation;
use super::splice::Splices;
use super::{grammar, refusal};
use crate::diagnostic::Diagnostic;
use crate::lexer::TokenKind;
use crate::syntax::dictionary::Dictionary;
use crate::syntax::{Node, NodeKind};

/// Writes a new dictionary with these entries.
pub fn add_dictionary(
    operation: SourceOperation,
    entries: &str,
    splices: &mut Splices,
) -> Result<(), Diagnostic> {
    let node = operation.node;
    let is_plain_function = node.kind() == NodeKind::Function && !node.has_grammar();
    let found = match operation.definition.filter(|_| !is_plain_function) {
        Some(_) => by_grammar(operation),
        None => by_convention(node),
    };
    let (token, words) = found.ok_or_else(|| match operation.grammar() {
        Some(_) => refusal(node, "has no place for attributes"),
        None => refusal(node, "has no grammar that tells where its attributes go"),
    })?;
    splices.insert_before(node.tokens(), token, introduced(&words, entries));
    Ok(())
}

fn introduced(words: &[&str], entries: &str) -> String {
    words.iter().flat_map(|word| [" ", word]).chain([" {", entries, "}"]).collect()
}

/// The token before which a dictionary can go, and the words that introduce it. Each candidate
/// place is tested by inserting a probe dictionary and parsing the operation again.
fn by_grammar(operation: SourceOperation<'_>) -> Option<(usize, Vec<&str>)> {
    let (node, tokens) = (operation.node, operation.node.tokens());
    let (definition, end) = (operation.definition?, end_of_syntax(node));
    let mut others: Vec<_> =
        node.own_tokens().chain(node.children().map(Node::first_token)).collect();
    // Each candidate costs a parse, so skip the places next to a comma.
    let is_in_list = |at| [tokens.kind(at - 1), tokens.kind(at)].contains(&TokenKind::Comma);
    others.retain(|&at| at > node.name_token() && at < end && !is_in_list(at));
    others.push(end);
    others.sort_unstable_by_key(|&at| (at < end && tokens.touches_previous(at), at));
    others.dedup();

    const PROBE: &str = "mlirkit.probe";
    let has_probe = |changed: SourceOperation| {
        let is_unusual =
            |it: Node| grammar::is_read_only(definition, it.tag()) && it.text().contains(PROBE);
        changed.dictionaries().iter().any(|dictionary| dictionary.has(PROBE))
            && !changed.node.children().any(is_unusual)
    };
    let introductions = grammar::introductions(definition);
    let places = colon(node).into_iter().chain(others);
    let mut trials = places.flat_map(|at| introductions.iter().map(move |words| (at, words)));
    let found = trials.find(|&(at, words)| {
        let mut trial = Splices::default();
        trial.insert_before(tokens, at, introduced(words, PROBE));
        grammar::still_parses(operation, trial, has_probe)
    });
    found.map(|(at, words)| (at, words.clone()))
}

/// Like `by_grammar`, but by upstream's conventions. Dialects agree only on operations that look
/// like a function or a module, and on operations with nothing but names before their types.
fn by_convention(node: Node) -> Option<(usize, Vec<&'static str>)> {
    let (tokens, end) = (node.tokens(), end_of_syntax(node));
    let is_like_module = || {
        let mut rest = (node.name_token() + 1..end).map(|at| tokens.kind(at));
        rest.find(|kind| !kind.is_word()) == Some(TokenKind::SymbolName)
            || node.operation_name().ends_with("module")
    };
    match (node.kind(), node.body().map(Node::first_token)) {
        (NodeKind::GenericOperation, _) => Some((colon(node)?, Vec::new())),
        (NodeKind::Function | NodeKind::OpaqueFunction, body) => {
            Some((body.unwrap_or(end), vec!["attributes"]))
        }
        (_, Some(body)) => is_like_module().then(|| (body, vec!["attributes"])),
        (_, None) => Some((colon(node).unwrap_or(end), Vec::new()))
            .filter(|&(place, _)| has_only_names(node, place)),
    }
}

/// Whether the operation has only operands and symbols before `place`. A literal there might own
/// the following `: type`, and a keyword suggests a syntax that follows no convention.
fn has_only_names(operation: Node, place: usize) -> bool {
    use TokenKind::*;
    let tokens = operation.tokens();
    (operation.name_token() + 1..place).all(|at| match tokens.kind(at) {
        ValueName | SymbolName | Comma | Colon | LeftParen | RightParen | LeftSquare
        | RightSquare => true,
        HashNumber => tokens.kind_before(at) == ValueName,
        Word => tokens.kind(at + 1) == SymbolName,
        _ => false,
    })
}

/// The tokens of a dictionary and its introducing words, if the operation parses without them.
pub fn removable_tokens(
    operation: SourceOperation,
    dictionary: &Dictionary,
) -> Option<Range<usize>> {
    let (node, tokens) = (operation.node, operation.node.tokens());
    let Range { start, end } = dictionary.braces;
    let Some(definition) = operation.grammar() else {
        return match tokens.text(start - 1) {
            "<" => Some(start - 1..end + 1),
            "attributes" => Some(start - 1..end),

            _ => Some(start..end),
        };
    };
    if dictionary.is_properties {
        return Some(start - 1..end + 1);
    }
    let regions = |node: Node| node.children_of_kind(NodeKind::Region).count();
    let introduced = grammar::introductions(definition).into_iter().filter_map(|words| {
        let first = start.checked_sub(words.len())?;
        (first..start).map(|at| tokens.text(at)).eq(words).then_some(first..end)
    });
    introduced.into_iter().find(|removed| {
        let mut trial = Splices::default();
        trial.remove(tokens, removed.clone(), removed.start);
        grammar::still_parses(operation, trial, |changed| regions(changed.node) == regions(node))
    })
}

/// The token at which the trailing location starts, or else the token after the operation.
fn end_of_syntax(operation: Node) -> usize {
    operation.trailing_location().map_or(operation.range().end, Node::first_token)
}

/// The operation's first `:` that is not part of a `::`.
fn colon(operation: Node) -> Option<usize> {
    let is_colon = |at| operation.tokens().kind(at) == TokenKind::Colon;
    let mut later = operation.own_tokens().filter(|&at| at > operation.name_token());
    later.find(|&at| is_colon(at) && !is_colon(at - 1) && !is_colon(at + 1))
}
