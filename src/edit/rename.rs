//! Renames symbols along with their references. The analysis resolves each reference, and the
//! change is refused if any reference would resolve differently afterwards.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::refusal;
use super::splice::Splices;
use crate::analysis::ChunkAnalysis;
use crate::analysis::references::{self, Path, ReferenceResolver, SymbolParent};
use crate::diagnostic::{Diagnostic, Span, quoted};
use crate::ir::{Operation, RawAttributeId};
use crate::lexer::string;
use crate::syntax::Symbol;

struct Renaming<'a, IsErased> {
    chunk: &'a ChunkAnalysis,
    resolver: ReferenceResolver<'a>,
    /// Whether the text at an offset is erased by the same edit.
    is_erased: IsErased,
    new_names: FxHashMap<Operation<'a>, (Symbol<'a>, &'a str)>,
    /// The symbols after the change, keyed by parent and name.
    after: FxHashMap<(SymbolParent<'a>, RawAttributeId), Operation<'a>>,
}

/// Adds the splices and returns the refusals. `new_names` is keyed by index into `symbols`.
pub fn rename<'a>(
    chunk: &'a ChunkAnalysis,
    symbols: &[Symbol<'a>],
    new_names: &BTreeMap<usize, &'a str>,
    is_erased: impl Fn(usize) -> bool,
    splices: &mut Splices,
) -> Vec<Diagnostic> {
    if new_names.is_empty() {
        return Vec::new();
    }
    let (file, mut by_operation, mut concerned) =
        (chunk.root().tokens().file(), FxHashMap::default(), FxHashSet::default());
    for (symbol, name) in new_names.iter().map(|(&index, &name)| (symbols[index], name)) {
        write_name(file, symbol.name_span().range(), name, splices);
        by_operation.extend(chunk.operation_of(symbol.node).map(|it| (it, (symbol, name))));
        concerned.extend([old_name(chunk, symbol), chunk.module().context.string(name)]);
    }
    let (resolver, after) = (ReferenceResolver::new(chunk), FxHashMap::default());
    let mut renaming = Renaming { chunk, resolver, is_erased, new_names: by_operation, after };

    let mut refusals: Vec<_> =
        symbols.iter().flat_map(|&it| renaming.record(it)).flatten().collect();
    if !refusals.is_empty() {
        return refusals;
    }
    refusals.extend(symbols.iter().filter_map(|&it| renaming.doubtful_definition(it)));
    for path in references::paths(chunk.root(), symbols.iter().map(|it| it.name_span())) {
        if !(renaming.is_erased)(path[0].start)
            && path.iter().any(|name| concerned.contains(&chunk.spelled_name(name)))
        {
            refusals.extend(renaming.rewrite(&path, splices));
        }
    }
    refusals
}

impl<'a, IsErased: Fn(usize) -> bool> Renaming<'a, IsErased> {
    fn survives(&self, symbol: Operation) -> bool {
        !(self.is_erased)(symbol.span().start())
    }

    fn name_after(&self, symbol: Operation<'a>) -> Option<RawAttributeId> {
        let new = self.new_names.get(&symbol).map(|(_, name)| symbol.module().context.string(name));
        new.or_else(|| Some(symbol.possible_symbol()?.name))
    }

    /// Records a symbol in `after`. Refuses a rename if the old or the new name is defined twice.
    fn record(&mut self, symbol: Symbol<'a>) -> [Option<Diagnostic>; 2] {
        let Some(own) = self.chunk.operation_of(symbol.node) else { return [None, None] };
        let duplicate = self.resolver.member(own.parent(), old_name(self.chunk, symbol));
        let name = self.name_after(own).filter(|_| self.survives(own));
        let rival = name.and_then(|name| self.after.insert((own.parent(), name), own));
        [(duplicate, "its old name is defined twice"), (rival, "the name is taken")].map(
            |(other, problem)| {
                self.refuse([own, other.filter(|&other| other != own)?], problem, None)
            },
        )
    }

    /// Refuses to rename an outer symbol if `guess`, a guessed definition, may really be a use of
    /// it.
    fn doubtful_definition(&mut self, guess: Symbol<'a>) -> Option<Diagnostic> {
        let own = self
            .chunk
            .operation_of(guess.node)
            .filter(|&it| guess.is_guessed() && self.survives(it))?;
        let mut scopes = own.symbol_scopes().filter(|&scope| Some(scope) != own.parent());
        let outer = scopes
            .find_map(|scope| self.resolver.member(Some(scope), old_name(self.chunk, guess)))?;
        let problem = "without a grammar, a use cannot be told from a definition";
        self.refuse([outer], problem, Some(guess.name_span().range()))
    }

    /// Renames the components of one reference, or returns a refusal.
    fn rewrite(&mut self, path: &Path, splices: &mut Splices) -> Option<Diagnostic> {
        let mut sites = self.chunk.sites(path[0].start);
        if sites.iter().any(|&site| !(self.is_erased)(site)) {
            sites.retain(|&site| !(self.is_erased)(site));
        }
        sites.extend(sites.is_empty().then_some(path[0].start));

        let mut meanings = Vec::new();
        for site in sites {
            let here = self.resolver.meanings(path, site);
            if let Some(meant) = here.first().map(|it| it[0]).filter(|&it| self.survives(it))
                && let Some(name) = self.name_after(meant)
                && let [outer, own] = self
                    .chunk
                    .search_scopes(site, |parent| self.after.get(&(parent, name)).copied())
                && let Some(found) = outer.or(own).filter(|&found| found != meant)
            {
                let problem = "a reference would then mean another symbol";
                return self.refuse([meant, found], problem, Some(path[0].clone()));
            }
            meanings.extend(here.is_empty().then(Vec::new));
            meanings.extend(here);
        }
        for (index, part) in path.iter().enumerate() {
            let symbols = meanings.iter().map(|meaning| meaning.get(index).copied());
            let mut names = symbols.clone().map(|symbol| Some(self.new_names.get(&symbol?)?.1));
            let first = names.next().flatten();
            if names.any(|name| name != first) {
                let problem = "a reference to it may also mean something else";
                return self.refuse(symbols.flatten(), problem, Some(part.clone()));
            }
            let file = self.chunk.root().tokens().file();
            first.into_iter().for_each(|name| write_name(file, part.clone(), name, splices));
        }
        None
    }

    /// A refusal for the first of `symbols` that is being renamed. `None` if none of them is.
    fn refuse(
        &self,
        symbols: impl IntoIterator<Item = Operation<'a>>,
        problem: &str,
        cause: Option<Range<usize>>,
    ) -> Option<Diagnostic> {
        let (symbol, name) = symbols.into_iter().find_map(|it| self.new_names.get(&it))?;
        let refusal =
            refusal(symbol.node, &format!("cannot be called {}: {problem}", quoted(name)));
        Some(cause.into_iter().fold(refusal, |it, at| it.with_related(Span::new(at), "this one")))
    }
}

fn old_name(chunk: &ChunkAnalysis, symbol: Symbol) -> RawAttributeId {
    chunk.module().context.string(string::spelled_bytes(symbol.written_name()))
}

/// Replaces a `@name`, or the string of a `sym_name`.
fn write_name(file: &str, bytes: Range<usize>, name: &str, splices: &mut Splices) {
    let mut text = String::new();
    if file[bytes.clone()].starts_with('@') {
        text = string::symbol_reference(name);
    } else {
        string::write_literal(name.as_bytes(), &mut text);
    }
    splices.replace(bytes, text);
}
