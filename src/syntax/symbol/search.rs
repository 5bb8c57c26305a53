//! Finds the operations that define symbols, in any dialect and without IR.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Symbol;
use crate::dialect::{Arity, Binding, Definition, Kind, Registry, Trait};
use crate::keywords::Visibility;
use crate::lexer::{TokenKind, string};
use crate::syntax::{Function, Node, NodeKind};

/// An operation that the search is in.
#[derive(Clone, Copy)]
struct Around {
    index: usize,
    end: usize,
    depth: usize,
    holds_symbols: bool,
    is_in_function: bool,
}

/// How much speaks for a name being a definition, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// It stands where symbols do.
    Place,
    /// It looks like a definition, as a call with a region does too.
    Shape,
    Certain,
}

pub fn symbols_in(root: Node<'_>) -> impl Iterator<Item = Symbol<'_>> {
    Symbol::all_in(root, Registry::upstream()).into_iter()
}

impl<'a> Symbol<'a> {
    /// Those of a chunk, which was parsed with these dialects or with none.
    pub(crate) fn all_in(root: Node<'a>, dialects: &Registry) -> Vec<Self> {
        let (index, end) = (root.index(), usize::MAX);
        let chunk = Around { index, end, depth: 0, holds_symbols: true, is_in_function: false };
        let (mut open, mut found) = (vec![chunk], Vec::new());
        for node in root.subtree().filter(|node| node.kind().is_operation()) {
            while open.pop_if(|around| around.end <= node.index()).is_some() {}
            let around = *open.last().unwrap_or(&chunk);
            let symbol = defined_name(node, around, dialects).map(|(name_token, evidence)| {
                Symbol { node, name_token, parent: around.index, depth: around.depth, evidence }
            });
            let holds_symbols = holds_symbols(node, symbol.is_some(), dialects);
            open.push(Around {
                index: node.index(),
                end: node.index() + node.subtree().len(),
                depth: around.depth + usize::from(symbol.is_some()),
                holds_symbols,
                is_in_function: Function::cast(node).is_some()
                    || (around.is_in_function && !holds_symbols),
            });
            found.extend(symbol);
        }
        without_uses(found)
    }

    /// Whether it may as well be a use of its name.
    pub(crate) fn is_guessed(self) -> bool {
        self.evidence != Evidence::Certain
    }
}

fn holds_symbols(node: Node, is_symbol: bool, dialects: &Registry) -> bool {
    let is_module = node.operation_name().ends_with("module");
    let by_shape = node.kind() == NodeKind::OpaqueOperation
        || (is_module && node.kind() == NodeKind::GenericOperation);
    (is_symbol || is_module)
        && node.definition(dialects).map_or(by_shape, |it| it.has(Trait::SymbolTable))
}

/// A guess is a use, if its name is defined beside it on better evidence, or earlier.
fn without_uses(mut found: Vec<Symbol<'_>>) -> Vec<Symbol<'_>> {
    let mut best = FxHashMap::default();
    let rank = |symbol: &Symbol| (symbol.evidence, Reverse(symbol.name_token));
    for symbol in &found {
        let best = best.entry((symbol.parent, symbol.name())).or_insert(rank(symbol));
        *best = rank(symbol).max(*best);
    }
    found.retain(|it| !it.is_guessed() || best[&(it.parent, it.name())] == rank(it));
    found
}

/// The token of the name that an operation may define.
fn defined_name(node: Node, around: Around, dialects: &Registry) -> Option<(usize, Evidence)> {
    let listed = node.attribute_value("sym_name").filter(|it| it.first_kind() == TokenKind::String);
    let certain = match node.kind() {
        _ if listed.is_some() => listed.map(Node::first_token),
        NodeKind::GenericOperation => None,
        _ => match node.definition(dialects) {
            Some(definition) => name_by_grammar(node, definition),
            None => return guessed_name(node, around),
        },
    };
    Some((certain?, Evidence::Certain))
}

fn name_by_grammar(node: Node, definition: &Definition) -> Option<usize> {
    let (id, tokens) = (definition.attribute_named("sym_name")?, node.tokens());
    let field = &definition.fields[id];
    let is_name = |child: &Node| {
        matches!(definition.binding(child.tag()), Some(Binding::Item { slot, .. }) if slot.field == id)
            && matches!(child.first_kind(), TokenKind::SymbolName | TokenKind::String)
    };
    // That of `emitc.declare_func` is a reference.
    if !matches!(field.kind, Kind::Symbol | Kind::String) {
        None
    } else if node.tag() != 0 {
        node.children().find(is_name).map(Node::first_token)
    } else if field.arity == Arity::Optional {
        leading_name(node)
    } else {
        node.own_tokens().find(|&at| tokens.kind(at) == TokenKind::SymbolName)
    }
}

fn guessed_name(node: Node, around: Around) -> Option<(usize, Evidence)> {
    let (name, is_function) = (leading_name(node)?, Function::cast(node).is_some());
    let word = |at| string::spelled(node.tokens().text(at));
    let is_called_so = ["func", "module"].iter().any(|end| node.first_text().ends_with(end));
    let says_so = (is_function && is_called_so)
        || (node.first_token()..name).any(|at| Visibility::from_keyword(&word(at)).is_some());
    let evidence = match (around.is_in_function, around.holds_symbols) {
        (false, _) if says_so => Evidence::Certain,
        (true, _) if says_so => Evidence::Shape,
        (false, _) if is_function => Evidence::Shape,
        (_, true) if node.body().is_some() => Evidence::Shape,
        (_, true) => Evidence::Place,
        (_, false) => return None,
    };
    Some((name, evidence))
}

/// The name in `op words @name`, unless a path starts with it.
fn leading_name(node: Node) -> Option<usize> {
    let tokens = node.tokens();
    let name = node.range().find(|&at| !is_modifier(tokens.kind(at)))?;
    let starts_path = [name + 1, name + 2].iter().all(|&at| tokens.kind(at) == TokenKind::Colon);
    (tokens.kind(name) == TokenKind::SymbolName && !starts_path).then_some(name)
}

pub fn is_modifier(kind: TokenKind) -> bool {
    kind.is_word() || kind == TokenKind::String
}
