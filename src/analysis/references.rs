//! Finds the symbol references in a chunk's text, and the symbols that they mean.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::ChunkAnalysis;
use crate::diagnostic::Span;
use crate::ir::symbol::SymbolLookup;
use crate::ir::{Operation, RawAttributeId};
use crate::lexer::{TokenKind, body, string, trivia};
use crate::syntax::Node;

/// The bytes of each `@name` in `@outer::@inner`.
pub type Path = Vec<Range<usize>>;

/// Every reference of a chunk, even in the body of a dialect's type. Each `@name` is part of one,
/// unless it is among the `definitions`.
pub fn paths(root: Node, definitions: impl IntoIterator<Item = Span>) -> Vec<Path> {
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
    let definitions: FxHashSet<_> = definitions.into_iter().map(Span::range).collect();
    paths.retain(|path| !definitions.contains(&path[0]));
    paths
}

/// Whether it is `::`, but for blanks and comments.
fn is_separator(between: &str) -> bool {
    let code = trivia::lines(between).filter_map(|line| line.text.split("//").next());
    code.flat_map(str::chars).filter(|it| !it.is_whitespace()).eq([':', ':'])
}

/// The operation that symbols stand in. `None` is the text around the root, which holds the root.
pub type SymbolParent<'m> = Option<Operation<'m>>;

pub struct ReferenceResolver<'a> {
    chunk: &'a ChunkAnalysis,
    lookup: SymbolLookup,
}

impl ChunkAnalysis {
    /// The string that one `@name` of a path spells.
    pub fn spelled_name(&self, name: &Range<usize>) -> RawAttributeId {
        self.module()
            .context
            .string(string::spelled_bytes(&self.root().tokens().file()[name.start + 1..name.end]))
    }

    /// Searches for a symbol from the text at `site`, and returns `[outer, own]`. `outer` is the
    /// first hit of `find` in the symbol tables around the operation there. `own` is the hit among
    /// that operation's own members, to which it may refer too.
    pub fn search_scopes<'a>(
        &'a self,
        site: usize,
        mut find: impl FnMut(SymbolParent<'a>) -> Option<Operation<'a>>,
    ) -> [Option<Operation<'a>>; 2] {
        let root = self.module().root();
        // An alias that nothing uses is taken to be for the only top-level operation.
        let only = || {
            let mut top_level = self.root().children().filter(|it| it.kind().is_operation());
            self.operation_of(top_level.next().filter(|_| top_level.next().is_none())?)
        };
        match self.operation_at(site).or_else(only) {
            Some(user) if user == root => [find(None), find(Some(root))],
            Some(user) => {
                [user.symbol_scopes().find_map(|scope| find(Some(scope))), find(Some(user))]
            }
            None => [find(Some(root)), None],
        }
    }
}

impl<'a> ReferenceResolver<'a> {
    pub fn new(chunk: &'a ChunkAnalysis) -> Self {
        ReferenceResolver { chunk, lookup: SymbolLookup::default() }
    }

    pub fn member(
        &mut self,
        parent: SymbolParent<'a>,
        name: RawAttributeId,
    ) -> Option<Operation<'a>> {
        let root = self.chunk.module().root();
        match parent {
            Some(parent) => self.lookup.member(parent, name),
            None => root.possible_symbol().is_some_and(|it| it.name == name).then_some(root),
        }
    }

    /// What a path may mean where it takes effect at `site`, the likelier meaning first. A meaning
    /// has the symbol of each name, as far as the path leads.
    pub fn meanings(&mut self, path: &Path, site: usize) -> Vec<Vec<Operation<'a>>> {
        let (chunk, first) = (self.chunk, self.chunk.spelled_name(&path[0]));
        let starts = chunk.search_scopes(site, |parent| self.member(parent, first));
        let follow = |start| {
            let mut names = path[1..].iter().map(|it| chunk.spelled_name(it));
            std::iter::successors(Some(start), |&outer| self.lookup.member(outer, names.next()?))
                .collect()
        };
        starts.into_iter().flatten().map(follow).collect()
    }
}
