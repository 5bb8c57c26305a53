//! Gives a value, a block, a symbol or an alias another name, unless that changes what any means.

use std::collections::BTreeMap;

use super::names::{
    loose_references, occurrences, resolved, spelled_symbol, unresolved_references,
};
use super::{Document, Occurrences};
use crate::analysis::{ChunkAnalysis, NameKind};
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::edit::{self, Splices};
use crate::lexer::{TokenKind, string};

const TAKEN: &str = "the name is taken";

impl Document {
    /// The replacements that give the name at an offset a new one, with or without its sigil.
    ///
    /// It fails if the new name is malformed or taken, or if it is not sure that every use would
    /// mean what it does now.
    ///
    /// ```
    /// # use mlirkit::{LoadOptions, editor::Document};
    /// let document = Document::new("%a = my.make\n%b = my.use %a", &LoadOptions::new());
    /// assert_eq!(document.rename(0, "first")?.len(), 2);
    /// assert!(document.rename(0, "%b").is_err());
    /// # Ok::<(), mlirkit::Diagnostic>(())
    /// ```
    pub fn rename(&self, offset: usize, new_name: &str) -> Result<Vec<(Span, String)>, Diagnostic> {
        let found = self.scope_of_name(offset).and_then(|it| Some((occurrences(&it, offset)?, it)));
        let Some((name, analysis)) = found else {
            let message = "there is no defined name here";
            return Err(Diagnostic::new(Code::InvalidEdit, Span::empty(offset), message));
        };
        let old = &self.text()[name.span.range()];
        let sigil = if name.kind == NameKind::Symbol { "@" } else { &old[..1] };
        let new = format!("{sigil}{}", new_name.strip_prefix(sigil).unwrap_or(new_name));
        let renaming = Renaming { analysis: &analysis, name: &name, old, new: &new };

        let tokens = analysis.root().tokens();
        if tokens.find_all(|it| it == TokenKind::Invalid).any(|at| tokens.text(at).contains(old)) {
            return Err(renaming.refusal("it may be used in text that has an error"));
        }
        let splices =
            if name.kind == NameKind::Symbol { renaming.symbol() } else { renaming.token(self) };
        splices.map(Splices::into_sorted)
    }
}

struct Renaming<'a> {
    analysis: &'a ChunkAnalysis,
    name: &'a Occurrences,
    /// Both have their sigil.
    old: &'a str,
    new: &'a str,
}

impl Renaming<'_> {
    fn refusal(&self, problem: &str) -> Diagnostic {
        let message =
            format!("{} cannot be called {}: {problem}", quoted(self.old), quoted(self.new));
        Diagnostic::new(Code::InvalidEdit, self.name.span, message)
    }

    /// Renames a value, a block or an alias, and reads the result to see that it means the same.
    fn token(&self, document: &Document) -> Result<Splices, Diagnostic> {
        let Renaming { analysis, name, old, new } = *self;
        let is_dialect_name = name.kind == NameKind::Alias && new.contains('.');
        if is_dialect_name || TokenKind::of(new).is_none_or(|it| it == TokenKind::Invalid) {
            return Err(self.refusal("that is not a valid name"));
        }
        let (before, mut splices) = (starts(name), Splices::default());
        before.iter().for_each(|&start| splices.replace(start..start + old.len(), new));

        let text = document.text();
        let after = document.analyse_again(analysis, splices.apply(text, 0..text.len()).text);
        let moved = |(count, start): (usize, &usize)| start + count * new.len() - count * old.len();
        let found = resolved(&after, before[0]).as_ref().map(starts).unwrap_or_default();
        if found.into_iter().eq(before.iter().enumerate().map(moved))
            && redefinitions(&after) <= redefinitions(analysis)
        {
            return Ok(splices);
        }
        let tokens = analysis.root().tokens();
        let is_taken = (0..tokens.last()).any(|at| tokens.text(at) == new);
        Err(self.refusal(if is_taken { TAKEN } else { "it would run into the text after it" }))
    }

    fn symbol(&self) -> Result<Splices, Diagnostic> {
        let (chunk, new) = (self.analysis, string::spelled(&self.new[1..]));
        let loose = loose_references(chunk, &spelled_symbol(chunk, self.name.definition));
        let is_captured = |it: &Span| spelled_symbol(chunk, *it) == new && !loose.contains(it);
        if new.is_empty() {
            return Err(self.refusal("that is not a valid name"));
        } else if unresolved_references(chunk).iter().any(is_captured) {
            return Err(self.refusal(TAKEN));
        } else if loose.first().is_some_and(|it| !self.name.uses.contains(it)) {
            return Err(self.refusal("a reference may mean it or another symbol of its name"));
        }
        let (symbols, mut splices) = (chunk.symbols(), Splices::default());
        loose.iter().for_each(|it| splices.replace(it.range(), string::symbol_reference(&new)));
        let index = symbols.iter().position(|it| it.name_span() == self.name.definition);
        let new_names = BTreeMap::from_iter(index.map(|index| (index, &*new)));
        let refusals = edit::rename(chunk, &symbols, &new_names, |_| false, &mut splices);
        refusals.into_iter().next().map_or(Ok(splices), Err)
    }
}

/// Where the definition and each use start, in order.
fn starts(name: &Occurrences) -> Vec<usize> {
    let mut starts =
        Vec::from_iter(name.uses.iter().chain([&name.definition]).map(|it| it.start()));
    starts.sort_unstable();
    starts
}

fn redefinitions(analysis: &ChunkAnalysis) -> usize {
    let findings = analysis.checked().findings.recorded();
    findings.into_iter().filter(|it| it.code() == Code::Redefinition).count()
}
