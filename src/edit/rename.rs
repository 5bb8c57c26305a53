//! Renames symbols with their references.
//!
//! Without grammars it is not known which operations are symbol tables. So a reference means the
//! symbol of its name in the nearest operation around it that has one.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::refusal;
use super::splice::Splices;
use crate::diagnostic::{Diagnostic, quoted};
use crate::lexer::{TokenKind, body, string};
use crate::syntax::{Node, Symbol};

/// By the place of each symbol among those of its chunk.
pub type NewNames<'a> = BTreeMap<usize, &'a str>;

/// A refusal for each new name that another symbol in the same table would have too.
pub fn clashes(
    symbols: &[Symbol],
    new_names: &NewNames,
    is_erased: impl Fn(Node) -> bool,
) -> Vec<Diagnostic> {
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    for (place, symbol) in symbols.iter().enumerate().filter(|(_, it)| !is_erased(it.node)) {
        let name = new_names.get(&place).map_or_else(|| symbol.name(), |&name| name.into());
        *counts.entry((symbol.parent, name)).or_default() += 1;
    }
    let renamed = new_names.iter().map(|(&place, &name)| (symbols[place], name));
    renamed
        .filter(|(symbol, name)| counts[&(symbol.parent, Cow::from(*name))] > 1)
        .map(|(symbol, name)| {
            refusal(symbol.node, &format!("cannot be called {}, which is taken", quoted(name)))
        })
        .collect()
}

pub fn rename(root: Node, symbols: &[Symbol], new_names: &NewNames, splices: &mut Splices) {
    if new_names.is_empty() {
        return;
    }
    let (tokens, file) = (root.tokens(), root.tokens().file());
    let mut write = |bytes: Range<usize>, symbol: usize| {
        let Some(name) = new_names.get(&symbol) else { return };
        let mut text = String::new();
        if file[bytes.clone()].starts_with('@') {
            text.push('@');
            string::write_name(name.as_bytes(), &mut text);
        } else {
            string::write_literal(name.as_bytes(), &mut text);
        }
        splices.replace(bytes, text);
    };
    new_names.keys().for_each(|&symbol| write(tokens.range(symbols[symbol].name_token), symbol));

    let keys = symbols.iter().map(|it| (it.parent, string::spelled_bytes(it.written_name())));
    let by_name: FxHashMap<_, usize> = keys.zip(0..).collect();
    let definitions: FxHashMap<_, usize> =
        symbols.iter().map(|it| tokens.range(it.name_token).start).zip(0..).collect();
    let mut scopes = Scopes::new(root);
    let mut previous: Option<(usize, Option<usize>)> = None;
    for bytes in symbol_names(root).filter(|bytes| !definitions.contains_key(&bytes.start)) {
        let name = string::spelled_bytes(&file[bytes.start + 1..bytes.end]);
        let find = |scope| by_name.get(&(scope, name.clone())).copied();
        let continues = |&(end, _): &(usize, _)| {
            file[end..bytes.start].split_whitespace().flat_map(str::chars).eq([':', ':'])
        };
        let symbol = match previous.filter(continues) {
            Some((_, outer)) => outer.and_then(|outer| find(symbols[outer].node.index())),
            None => scopes.around(bytes.start).find_map(find),
        };
        previous = Some((bytes.end, symbol));
        symbol.into_iter().for_each(|symbol| write(bytes.clone(), symbol));
    }
}

/// The bytes of each `@name`, also in the bodies of dialects' types and attributes.
fn symbol_names(root: Node) -> impl Iterator<Item = Range<usize>> {
    let tokens = root.tokens();
    let holders =
        tokens.find_all(|kind| matches!(kind, TokenKind::SymbolName | TokenKind::DialectBody));
    holders.flat_map(move |at| {
        let start = tokens.range(at).start;
        body::symbol_names(tokens.text(at)).map(move |name| start + name.start..start + name.end)
    })
}

/// The operations around a place that only ever moves forward.
struct Scopes<'a> {
    root: Node<'a>,
    next: usize,
    open: Vec<Node<'a>>,
    /// The only operation of the chunk, whose symbols the aliases refer to.
    only: Option<usize>,
}

impl<'a> Scopes<'a> {
    fn new(root: Node<'a>) -> Self {
        let mut operations = root.children().filter(|node| node.kind().is_operation());
        let only = operations.next().filter(|_| operations.next().is_none()).map(Node::index);
        Scopes { root, next: 0, open: Vec::new(), only }
    }

    /// The nodes whose symbols a reference at `offset` may mean, the likeliest first.
    fn around(&mut self, offset: usize) -> impl Iterator<Item = usize> {
        let end = self.root.last_starting_by(offset).index() + 1;
        for node in self.root.nodes(self.next..end).filter(|node| node.kind().is_operation()) {
            while self.open.pop_if(|open| open.range().end <= node.first_token()).is_some() {}
            self.open.push(node);
        }
        while self.open.pop_if(|open| open.span().end() <= offset).is_some() {}
        self.next = end;
        let own = self.open.last().map_or(self.only, |own| Some(own.index()));
        let outer = self.open.iter().rev().skip(1).map(|node| node.index());
        outer.chain([self.root.index()]).chain(own)
    }
}
