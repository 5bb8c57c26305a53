//! Renames symbols with their references.
//!
//! A reference means the symbol of its name in the nearest symbol table. An operation without a
//! grammar may be one, so the search stops there only if it finds the name.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::{Reading, place};
use super::references::{self, Holders, Path};
use super::refusal;
use super::splice::Splices;
use crate::diagnostic::{Diagnostic, Span, quoted};
use crate::dialect::{Registry, Trait};
use crate::lexer::string;
use crate::syntax::{Node, Symbol};

/// By the place of each symbol among those of its chunk.
pub type NewNames<'a> = BTreeMap<usize, &'a str>;

/// The place of each symbol, by the node around it and its name.
type Tables<'a> = FxHashMap<(usize, Cow<'a, [u8]>), usize>;

struct Renaming<'a> {
    root: Node<'a>,
    dialects: &'a Registry,
    symbols: &'a [Symbol<'a>],
    new_names: &'a NewNames<'a>,
    holders: Holders<'a>,
    before: Tables<'a>,
    after: Tables<'a>,
}

/// Returns the refusals.
pub fn rename<'a>(
    reading: &'a Reading,
    symbols: &'a [Symbol<'a>],
    new_names: &'a NewNames,
    is_erased: impl Fn(usize) -> bool,
    splices: &mut Splices,
) -> Vec<Diagnostic> {
    if new_names.is_empty() {
        return Vec::new();
    }
    let (root, dialects, file) = (reading.root(), &*reading.dialects.0, reading.file);
    let (holders, (before, after)) = (Holders::new(root), Default::default());
    let mut renaming = Renaming { root, dialects, symbols, new_names, holders, before, after };
    let mut refusals = renaming.fill_tables(&is_erased);
    if !refusals.is_empty() {
        return refusals;
    }
    refusals.extend(renaming.doubtful_definitions(&is_erased));

    let definition = |symbol: &Symbol| root.tokens().range(symbol.name_token);
    for (&symbol, name) in new_names {
        write_name(file, definition(&symbols[symbol]), name, splices);
    }
    let definitions: FxHashSet<_> = symbols.iter().map(definition).collect();
    let concerned: FxHashSet<_> =
        new_names.keys().flat_map(|&it| [old_name(symbols[it]), renaming.new_name(it)]).collect();
    for path in references::paths(root) {
        if !definitions.contains(&path[0])
            && !is_erased(path[0].start)
            && path.iter().any(|part| concerned.contains(&references::name(file, part)))
        {
            refusals.extend(renaming.rewrite(&path, &is_erased, splices).err());
        }
    }
    refusals
}

impl<'a> Renaming<'a> {
    fn new_name(&self, symbol: usize) -> Cow<'a, [u8]> {
        let new = self.new_names.get(&symbol);
        new.map_or_else(|| old_name(self.symbols[symbol]), |name| name.as_bytes().into())
    }

    /// Returns a refusal for each name that is given twice in a table, if that matters here.
    fn fill_tables(&mut self, is_erased: impl Fn(usize) -> bool) -> Vec<Diagnostic> {
        let mut refusals = Vec::new();
        for (index, &symbol) in self.symbols.iter().enumerate() {
            if let Some(other) = self.before.insert((symbol.parent, old_name(symbol)), index) {
                refusals.extend(self.refuse([index, other], "its old name is defined twice", None));
            }
            if !is_erased(place(symbol.node))
                && let Some(other) = self.after.insert((symbol.parent, self.new_name(index)), index)
            {
                refusals.extend(self.refuse([index, other], "the name is taken", None));
            }
        }
        refusals
    }

    /// What only looks like a definition may be a use of a renamed symbol further out.
    fn doubtful_definitions(&self, is_erased: impl Fn(usize) -> bool) -> Vec<Diagnostic> {
        let guesses = self.symbols.iter().filter(|it| it.is_guessed());
        let doubt = |guess: &Symbol| {
            let at = self.root.tokens().range(guess.name_token);
            let scopes = self.scopes(at.start).into_iter().skip(1);
            let outer = find(&self.before, scopes, old_name(*guess))?;
            self.refuse(
                [outer],
                "without a grammar, a use cannot be told from a definition",
                Some(at),
            )
        };
        guesses.filter(|it| !is_erased(place(it.node))).filter_map(doubt).collect()
    }

    fn rewrite(
        &self,
        path: &Path,
        is_erased: impl Fn(usize) -> bool,
        splices: &mut Splices,
    ) -> Result<(), Diagnostic> {
        let (file, head) = (self.root.tokens().file(), &path[0]);
        let mut sites = self.holders.sites(head.start);
        if sites.iter().any(|&site| !is_erased(site)) {
            sites.retain(|&site| !is_erased(site));
        }
        sites.extend(sites.is_empty().then_some(head.start));

        let mut meanings = Vec::new();
        for site in sites {
            let (scopes, own) = (self.scopes(site), self.own_scope(site));
            let outer = find(&self.before, scopes.iter().copied(), references::name(file, head));
            let inner = find(&self.before, own, references::name(file, head));
            meanings.push(self.follow(outer.or(inner), path));
            meanings.extend(outer.and(inner).map(|inner| self.follow(Some(inner), path)));

            if let Some(meant) =
                outer.or(inner).filter(|&it| !is_erased(place(self.symbols[it].node)))
                && let Some(found) =
                    find(&self.after, scopes.into_iter().chain(own), self.new_name(meant))
                && found != meant
            {
                let problem = "a reference would then mean another symbol";
                return self
                    .refuse([meant, found], problem, Some(head.clone()))
                    .map_or(Ok(()), Err);
            }
        }
        for (index, part) in path.iter().enumerate() {
            let mut meant = meanings.iter().map(|meaning| meaning.get(index));
            let mut names = meant.clone().map(|it| it.and_then(|it| self.new_names.get(it)));
            let first = names.next().flatten();
            if names.any(|name| name != first) {
                let problem = "a reference to it may also mean something else";
                let refusal =
                    self.refuse(meant.by_ref().flatten().copied(), problem, Some(part.clone()));
                return refusal.map_or(Ok(()), Err);
            }
            first.into_iter().for_each(|name| write_name(file, part.clone(), name, splices));
        }
        Ok(())
    }

    /// The symbol of each part of a path, as far as it leads from that of the first.
    fn follow(&self, first: Option<usize>, path: &Path) -> Vec<usize> {
        let mut names = path[1..].iter().map(|it| references::name(self.root.tokens().file(), it));
        let member =
            |&outer: &usize| find(&self.before, [self.symbols[outer].node.index()], names.next()?);
        std::iter::successors(first, member).collect()
    }

    /// The nodes whose symbols the operation at `offset` may refer to, the nearest first.
    fn scopes(&self, offset: usize) -> Vec<usize> {
        let mut scopes = Vec::new();
        for outer in self.holders.operations_around(offset).skip(1) {
            scopes.push(outer.index());
            // IRDL looks its references up from outside the dialect that they stand in.
            let definition = outer.definition(self.dialects).filter(|it| it.name != "irdl.dialect");
            if definition.is_some_and(|it| it.has(Trait::SymbolTable)) {
                return scopes;
            }
        }
        scopes.push(self.root.index());
        scopes
    }

    /// An operation may refer to what it holds, and an unused alias to what the only one holds.
    fn own_scope(&self, offset: usize) -> Option<usize> {
        let only = || {
            let mut operations = self.root.children().filter(|it| it.kind().is_operation());
            operations.next().filter(|_| operations.next().is_none())
        };
        self.holders.operations_around(offset).next().or_else(only).map(Node::index)
    }

    /// A refusal for the first of these symbols that is renamed.
    fn refuse(
        &self,
        symbols: impl IntoIterator<Item = usize>,
        problem: &str,
        cause: Option<Range<usize>>,
    ) -> Option<Diagnostic> {
        let (&symbol, name) =
            symbols.into_iter().find_map(|it| self.new_names.get_key_value(&it))?;
        let problem = format!("cannot be called {}: {problem}", quoted(name));
        let refusal = refusal(self.symbols[symbol].node, &problem);
        Some(cause.into_iter().fold(refusal, |it, at| it.with_related(Span::new(at), "this one")))
    }
}

fn old_name(symbol: Symbol<'_>) -> Cow<'_, [u8]> {
    string::spelled_bytes(symbol.written_name())
}

fn find<'a>(
    tables: &Tables<'a>,
    scopes: impl IntoIterator<Item = usize>,
    name: Cow<'a, [u8]>,
) -> Option<usize> {
    scopes.into_iter().find_map(|scope| tables.get(&(scope, name.clone())).copied())
}

/// Replaces a `@name`, or the string of a `sym_name`.
fn write_name(file: &str, bytes: Range<usize>, name: &str, splices: &mut Splices) {
    let mut text = String::new();
    if file[bytes.clone()].starts_with('@') {
        text.push('@');
        string::write_name(name.as_bytes(), &mut text);
    } else {
        string::write_literal(name.as_bytes(), &mut text);
    }
    splices.replace(bytes, text);
}
