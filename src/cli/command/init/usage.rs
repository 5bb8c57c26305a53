//! How many of a project's operations are exact, and where an overlay would gain the most.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use mlirkit::{Dialects, Imported, Loaded};

use crate::output::console::{self, count};

/// A ranking is cut to this length.
const MOST_RANKED: usize = 10;

/// How often each operation is written in some files.
#[derive(Default)]
pub struct Uses(HashMap<String, usize>);

impl Uses {
    /// A chunk with an error has no IR, and adds nothing.
    pub fn add(&mut self, chunk: &Loaded) {
        let operations = chunk.modules().flat_map(|module| module.root().descendants());
        for operation in operations.filter(|it| !it.span().range().is_empty()) {
            *self.0.entry(operation.name().into()).or_default() += 1;
        }
    }
}

/// A `custom<…>` directive that no fragment describes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Directive {
    pub dialect: String,
    pub name: String,
    pub arguments: usize,
}

#[derive(Default)]
pub struct Usage {
    total: usize,
    exact: usize,
    /// The most used operations that a grammar declares, but does not describe in full.
    pub opaque: Vec<(String, usize)>,
    /// The directives that keep the most uses opaque.
    pub directives: Vec<(Directive, usize)>,
    /// The operations that are opaque because of a directive.
    pub with_directives: BTreeSet<String>,
    /// The uses of operations that no grammar declares, by dialect.
    undeclared: BTreeMap<String, usize>,
}

impl Usage {
    pub fn new(
        files: impl Iterator<Item = Uses>,
        dialects: &Dialects,
        imported: Option<&Imported>,
    ) -> Usage {
        let (is_exact, mut usage) =
            (HashMap::<_, _>::from_iter(dialects.operations()), Usage::default());
        let mut opaque = BTreeMap::<String, usize>::new();
        for (name, uses) in files.flat_map(|file| file.0) {
            usage.total += uses;
            *match is_exact.get(&*name) {
                Some(true) => &mut usage.exact,
                Some(false) => opaque.entry(name).or_default(),
                None => usage.undeclared.entry(dialect_of(&name).into()).or_default(),
            } += uses;
        }
        let mut directives = BTreeMap::<Directive, usize>::new();
        // An operation may use one directive twice.
        let unknown = BTreeSet::from_iter(imported.into_iter().flat_map(Imported::directives));
        for (operation, name, arguments) in unknown {
            if let Some(uses) = opaque.get(&operation) {
                let dialect = dialect_of(&operation).into();
                *directives
                    .entry(Directive { dialect, name: name.into(), arguments })
                    .or_default() += uses;
                usage.with_directives.insert(operation);
            }
        }
        Usage { opaque: ranked(opaque), directives: ranked(directives), ..usage }
    }
}

fn dialect_of(operation: &str) -> &str {
    operation.split_once('.').map_or("", |(dialect, _)| dialect)
}

fn ranked<Key>(uses: BTreeMap<Key, usize>) -> Vec<(Key, usize)> {
    let mut ranking = Vec::from_iter(uses);
    ranking.sort_by_key(|&(_, uses)| std::cmp::Reverse(uses));
    ranking.truncate(MOST_RANKED);
    ranking
}

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.total == 0 {
            return Ok(());
        }
        // Rounded down, so that 100% means all.
        let share = (self.exact * 1000 / self.total) as f64 / 10.0;
        writeln!(out, "\nExact: {share}% of {}.", count(self.total, "op use"))?;
        if let Some(dialects) = console::most_used(&self.undeclared) {
            writeln!(out, "Ops that no grammar has: {dialects}.")?;
        }
        if !self.opaque.is_empty() {
            writeln!(out, "\n    Uses  Opaque op")?;
        }
        for (name, uses) in &self.opaque {
            writeln!(out, "{uses:>8}  {}", name.escape_debug())?;
        }
        if !self.directives.is_empty() {
            writeln!(out, "\n    Uses  Unknown directive")?;
        }
        for (Directive { dialect, name, .. }, uses) in &self.directives {
            writeln!(out, "{uses:>8}  custom<{name}> in {dialect}")?;
        }
        Ok(())
    }
}
