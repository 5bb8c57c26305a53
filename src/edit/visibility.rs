//! Writes a visibility as a keyword, as a string or as an attribute.

use super::attributes::Changes;
use super::grammar;
use super::original::SourceOperation;
use super::splice::Splices;
use crate::keywords::Visibility;
use crate::lexer::TokenKind;
use crate::syntax::{NodeKind, Symbol};

const KEY: &str = "sym_visibility";

/// Edits the visibility keyword, or queues a change of `sym_visibility` in `attributes`.
pub fn set(
    operation: SourceOperation,
    symbol: Symbol,
    visibility: Visibility,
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
                && tokens.kind(symbol.name_token) == TokenKind::SymbolName
                && !symbol.is_llvm()
                && node.attribute_value(KEY).is_none();
            let mut keywords = [&bare, &quoted].into_iter().map(|word| format!(" {word}"));
            match keywords.find(|word| may_have_keyword && takes_keyword(operation, word)) {
                Some(word) => splices.insert_before(tokens, node.name_token() + 1, word),
                None => attributes.set(KEY, (!is_public).then(|| quoted.clone())),
            }
        }
    }
}

fn takes_keyword(operation: SourceOperation, word: &str) -> bool {
    let node = operation.node;
    if operation.definition.is_none() || node.kind() == NodeKind::Function && !node.has_grammar() {
        // Upstream's functions are parsed without a grammar, and only `func.func` has the keyword.
        return operation.definition.is_none_or(|it| grammar::can_spell(it, KEY));
    }
    let mut trial = Splices::default();
    trial.insert_before(node.tokens(), node.name_token() + 1, word);
    grammar::still_parses(operation, trial, |changed| grammar::spells(changed, KEY))
}
