//! Decides which operations define symbols, in any dialect. The reader copies the verdict on each
//! opaque operation into the IR, so an outline, the verifier and a symbol table all agree.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Symbol;
use crate::dialect::{Arity, Binding, Definition, Field, Kind, Origin, Registry, Trait};
use crate::keywords::Visibility;
use crate::lexer::{TokenKind, string};
use crate::syntax::{Function, Node, NodeKind};

/// What the operations around an operation say about whether it defines a symbol.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// Whether its parent is a symbol table, or looks like one.
    pub holds_symbols: bool,
    pub is_in_function: bool,
}

/// How much speaks for a name being a definition, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// The operation reads `op words @name`, and stands where symbols do.
    Place,
    /// The operation looks like a definition, as a call with a region does too.
    Shape,
    Certain,
}

impl Surroundings {
    pub const TOP_LEVEL: Self = Surroundings { holds_symbols: true, is_in_function: false };

    /// The surroundings of the operations in `node`, which itself has these.
    pub fn inside(self, node: Node, dialects: &Registry) -> Self {
        let definition = node.definition(dialects);
        let is_module = || node.operation_name().ends_with("module");
        let holds_symbols = match (definition, node.kind()) {
            (Some(definition), _) => definition.has(Trait::SymbolTable),
            (_, NodeKind::OpaqueOperation) => {
                is_module() || defined_name(node, self, dialects).is_some()
            }
            (_, kind) => kind == NodeKind::GenericOperation && is_module(),
        };
        let is_function =
            Function::cast(node).is_some() || definition.is_some_and(|it| it.has(Trait::Function));
        Surroundings {
            holds_symbols,
            is_in_function: is_function || (self.is_in_function && !holds_symbols),
        }
    }
}

/// A symbol's claim to a name. It needs no tree.
#[derive(Clone)]
pub struct Claim<'t> {
    /// The offset of the name of the operation around it.
    parent: Option<usize>,
    name: &'t str,
    rank: (Evidence, Reverse<usize>),
}

/// An operation that the search is in.
#[derive(Clone, Copy)]
struct Ancestor {
    /// The index of its node, and of the first later node that is not in it.
    nodes: [usize; 2],
    /// How many symbols its children are nested in.
    depth: usize,
    inside: Surroundings,
}

impl<'a> Symbol<'a> {
    /// The symbol that an operation may define, with a depth of zero.
    pub(crate) fn defined_by(
        node: Node<'a>,
        surroundings: Surroundings,
        dialects: &Registry,
    ) -> Option<Self> {
        let (name_token, evidence) = defined_name(node, surroundings, dialects)?;
        Some(Symbol { node, name_token, parent: 0, depth: 0, evidence })
    }

    /// The symbols of a chunk, which was parsed with these dialects or with none.
    pub(crate) fn all_in(root: Node<'a>, dialects: &Registry) -> Vec<Self> {
        let mut found = Symbol::candidates_in(root, dialects);
        Symbol::drop_uses(&mut found, |it| it.claim(root.tokens().file()));
        found
    }

    /// Like [`all_in`](Self::all_in), but with the guesses that a sibling shows to be uses.
    pub(crate) fn candidates_in(root: Node<'a>, dialects: &Registry) -> Vec<Self> {
        let chunk = Ancestor {
            nodes: [root.index(), usize::MAX],
            depth: 0,
            inside: Surroundings::TOP_LEVEL,
        };
        let (mut ancestors, mut found) = (vec![chunk], Vec::new());
        for node in root.operations() {
            while ancestors.pop_if(|it| it.nodes[1] <= node.index()).is_some() {}
            let Ancestor { nodes: [parent, _], depth, inside } =
                *ancestors.last().unwrap_or(&chunk);
            let symbol = Symbol::defined_by(node, inside, dialects);
            found.extend(symbol.map(|symbol| Symbol { parent, depth, ..symbol }));
            if node.regions().next().is_some() {
                ancestors.push(Ancestor {
                    nodes: [node.index(), node.index() + node.subtree().len()],
                    depth: depth + usize::from(symbol.is_some()),
                    inside: inside.inside(node, dialects),
                });
            }
        }
        found
    }

    pub(crate) fn claim(self, file: &str) -> Claim<'_> {
        let parent = Some(self.node.at(self.parent)).filter(|it| it.kind() != NodeKind::Chunk);
        let name = self.name_span().range();
        Claim {
            parent: parent.map(Node::name_offset),
            name: file[name.clone()].trim_start_matches('@'),
            rank: (self.evidence, Reverse(name.start)),
        }
    }

    /// Drops each guessed symbol whose name a sibling defines on better evidence, or on the same
    /// evidence and earlier. Such a guess is a use.
    pub(crate) fn drop_uses<'t, Found>(
        found: &mut Vec<Found>,
        claim: impl Fn(&Found) -> Claim<'t>,
    ) {
        let is_guessed = |it: &Claim| it.rank.0 != Evidence::Certain;
        if !found.iter().any(|it| is_guessed(&claim(it))) {
            return;
        }
        let (mut best, key) =
            (FxHashMap::default(), |it: &Claim<'t>| (it.parent, string::spelled(it.name)));
        for claim in found.iter().map(&claim) {
            let best = best.entry(key(&claim)).or_insert(claim.rank);
            *best = claim.rank.max(*best);
        }
        found.retain(|it| {
            Some(claim(it)).filter(is_guessed).is_none_or(|it| best[&key(&it)] == it.rank)
        });
    }

    /// Whether the name could equally be a use of a symbol.
    pub(crate) fn is_guessed(self) -> bool {
        self.evidence != Evidence::Certain
    }
}

/// The token of the name that an operation may define.
fn defined_name(
    node: Node,
    around: Surroundings,
    dialects: &Registry,
) -> Option<(usize, Evidence)> {
    let listed = node.attribute_value("sym_name").filter(|it| it.first_kind() == TokenKind::String);
    let certain = match node.kind() {
        _ if listed.is_some() => listed.map(Node::first_token),
        NodeKind::GenericOperation => None,
        _ => match node.definition(dialects) {
            // The first `@name` of an opaque operation may be the one that it refers to.
            Some(definition) if !node.has_grammar() && may_start_with_reference(definition) => {
                return Some((name_by_grammar(node, definition)?, Evidence::Place));
            }
            Some(definition) => name_by_grammar(node, definition),
            None => return guessed_name(node, around),
        },
    };
    Some((certain?, Evidence::Certain))
}

fn may_start_with_reference(definition: &Definition) -> bool {
    let is_reference = |it: &Field| matches!(it.kind, Kind::SymbolReference | Kind::FlatReference);
    definition.origin != Origin::BuiltIn
        && !definition.has(Trait::Function)
        && definition.fields.iter().any(is_reference)
}

fn name_by_grammar(node: Node, definition: &Definition) -> Option<usize> {
    let (Some(id), tokens) = (definition.attribute_named("sym_name"), node.tokens()) else {
        return leading_name(node).filter(|_| definition.has(Trait::Function));
    };
    let field = &definition.fields[id];
    let is_name = |child: &Node| {
        matches!(definition.binding(child.tag()), Some(Binding::Item { slot, .. }) if slot.field == id)
            && matches!(child.first_kind(), TokenKind::SymbolName | TokenKind::String)
    };
    // The `sym_name` of `emitc.declare_func` is a reference, and defines nothing.
    if !matches!(field.kind, Kind::Symbol | Kind::String) {
        None
    } else if node.has_grammar() {
        node.children().find(is_name).map(Node::first_token)
    } else if field.arity == Arity::Optional {
        leading_name(node)
    } else {
        node.own_tokens().find(|&at| tokens.kind(at) == TokenKind::SymbolName)
    }
}

fn guessed_name(node: Node, around: Surroundings) -> Option<(usize, Evidence)> {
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

/// The token of the name in `op words @name`, unless `::` follows it.
fn leading_name(node: Node) -> Option<usize> {
    let tokens = node.tokens();
    let name = node.range().find(|&at| !is_modifier(tokens.kind(at)))?;
    let starts_path = [name + 1, name + 2].iter().all(|&at| tokens.kind(at) == TokenKind::Colon);
    (tokens.kind(name) == TokenKind::SymbolName && !starts_path).then_some(name)
}

pub fn is_modifier(kind: TokenKind) -> bool {
    kind.is_word() || kind == TokenKind::String
}
