//! Finds a chunk's references to symbols, and the operations from which each is looked up.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::operations_in;
use crate::lexer::{TokenKind, body, string, trivia};
use crate::syntax::{Node, NodeKind};

/// The bytes of each `@name` in `@outer::@inner`.
pub type Path = Vec<Range<usize>>;

/// Also those in the bodies of dialects' types and attributes. Definitions are among them.
pub fn paths(root: Node) -> Vec<Path> {
    let (tokens, mut paths) = (root.tokens(), Vec::<Path>::new());
    for at in tokens.find_all(|kind| matches!(kind, TokenKind::SymbolName | TokenKind::DialectBody))
    {
        let start = tokens.range(at).start;
        for name in body::symbol_names(tokens.text(at)) {
            let name = start + name.start..start + name.end;
            let leads_here = |path: &&mut Path| {
                path.last().is_some_and(|last| is_separator(&tokens.file()[last.end..name.start]))
            };
            match paths.last_mut().filter(leads_here) {
                Some(path) => path.push(name),
                None => paths.push(vec![name]),
            }
        }
    }
    paths
}

/// The name that a part of a path spells.
pub fn name<'a>(file: &'a str, part: &Range<usize>) -> Cow<'a, [u8]> {
    string::spelled_bytes(&file[part.start + 1..part.end])
}

/// Whether it is `::`, but for blanks and comments.
fn is_separator(between: &str) -> bool {
    let code = trivia::lines(between).filter_map(|line| line.text.split("//").next());
    code.flat_map(str::chars).filter(|it| !it.is_whitespace()).eq([':', ':'])
}

/// The operations and aliases of a chunk, by what they hold.
pub struct Holders<'a> {
    /// In the order of the text, each with the place in this list of the one around it.
    operations: Vec<(Node<'a>, Option<usize>)>,
    aliases: Vec<Node<'a>>,
    /// The offsets at which each alias is used.
    uses: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a> Holders<'a> {
    pub fn new(root: Node<'a>) -> Self {
        let (mut operations, mut open) = (Vec::<(Node, _)>::new(), Vec::<usize>::new());
        for node in operations_in(root) {
            while open.pop_if(|it| operations[*it].0.range().end <= node.first_token()).is_some() {}
            operations.push((node, open.last().copied()));
            open.push(operations.len() - 1);
        }
        let aliases: Vec<_> = root.children_of_kind(NodeKind::AliasDefinition).collect();
        let mut uses: FxHashMap<_, _> =
            aliases.iter().map(|it| (it.first_text(), Vec::new())).collect();
        let tokens = root.tokens();
        for at in tokens.find_all(|kind| {
            use TokenKind::*;
            matches!(kind, AttributeName | TypeName | HashNumber | DialectBody)
        }) {
            for alias in alias_names(tokens.text(at)) {
                uses.entry(alias).and_modify(|uses| uses.push(tokens.range(at).start));
            }
        }
        Holders { operations, aliases, uses }
    }

    /// The innermost operation that holds the byte at `offset`, and then those around it.
    pub fn operations_around(&self, offset: usize) -> impl Iterator<Item = Node<'a>> {
        let later = self.operations.partition_point(|(it, _)| it.span().start() <= offset);
        let outwards = std::iter::successors(later.checked_sub(1), |&it| self.operations[it].1);
        outwards.map(|it| self.operations[it].0).skip_while(move |it| it.span().end() <= offset)
    }

    /// Where the text at `offset` takes effect: there, or else wherever its alias is used.
    pub fn sites(&self, offset: usize) -> Vec<usize> {
        let (mut pending, mut sites, mut seen) = (vec![offset], Vec::new(), FxHashSet::default());
        while let Some(offset) = pending.pop() {
            let later = self.aliases.partition_point(|it| it.span().end() <= offset);
            match self.aliases.get(later).filter(|it| it.span().start() <= offset) {
                Some(alias) if seen.insert(later) => pending.extend(&self.uses[alias.first_text()]),
                Some(_) => {}
                None => sites.push(offset),
            }
        }
        sites
    }
}

/// Each `#name` and `!name` in a token.
fn alias_names(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(['#', '!']).map(|(start, _)| {
        let is_in_name = |byte: &u8| string::continues_word(byte) || *byte == b'-';
        &text[start..=start + text[start + 1..].bytes().take_while(is_in_name).count()]
    })
}
