//! Which operations a user wants in programs.

use std::fmt;

use crate::diagnostic::{closest, quoted};
use crate::dialect::{Definition, Registry, Sort};

/// The operations that a [`ProgramGenerator`](super::ProgramGenerator) draws from.
///
/// In the name of an operation, `*` stands for any text: `llvm.intr.*`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    dialects: Vec<String>,
    operations: Vec<String>,
    excluded: Vec<String>,
    pub(super) is_unchecked: bool,
}

/// Why no programs can be made of a [`Selection`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelectionError(pub(super) String);

impl fmt::Display for SelectionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for SelectionError {}

fn owned(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

impl Selection {
    /// All operations of these dialects.
    pub fn dialects(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Selection { dialects: owned(names), ..Selection::default() }
    }

    /// Draws only these operations, which may be of other dialects too. Programs still have
    /// functions and terminators. An operation that is named in full is made even if it is
    /// [unchecked](Self::unchecked).
    pub fn operations(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Selection { operations: owned(names), ..self }
    }

    /// Keeps these operations out of programs, and so any that cannot do without them.
    pub fn exclude(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Selection { excluded: owned(names), ..self }
    }

    /// Whether to make operations whose C++ has rules that their grammars lack. A tool may refuse
    /// those.
    pub fn unchecked(self, is_unchecked: bool) -> Self {
        Selection { is_unchecked, ..self }
    }

    /// The dialects that are named, alone or in an operation. Their order makes no difference.
    pub(super) fn dialect_names(&self, registry: &Registry) -> Result<Vec<&str>, SelectionError> {
        let implied = self.operations.iter().filter_map(|it| Some(it.split_once('.')?.0));
        let implied = implied.filter(|name| !name.contains('*'));
        let mut names = Vec::from_iter(self.dialects.iter().map(String::as_str).chain(implied));
        names.sort_unstable();
        names.dedup();
        match names.iter().find(|name| !registry.knows(name)) {
            Some(name) => Err(unknown("no grammar describes the dialect", name, registry.names())),
            None => Ok(names),
        }
    }

    pub(super) fn wanted<'a>(
        &self,
        registry: &'a Registry,
    ) -> Result<Vec<&'a Definition>, SelectionError> {
        let dialects = self.dialect_names(registry)?;
        let all = operations_of(registry, dialects.into_iter());
        let mut wanted =
            if self.operations.is_empty() { all } else { matching(&all, &self.operations)? };
        wanted.retain(|it| !self.excluded.iter().any(|pattern| matches(pattern, &it.name)));
        Ok(wanted)
    }

    /// These may be of any dialect, since implied regions and functions are.
    pub(super) fn excluded<'a>(
        &self,
        registry: &'a Registry,
    ) -> Result<Vec<&'a Definition>, SelectionError> {
        let may_match = |dialect: &&str| {
            let mut prefixes = self.excluded.iter().map(|it| it.split('.').next().unwrap_or(it));
            prefixes.any(|prefix| matches(prefix, dialect))
        };
        matching(&operations_of(registry, registry.names().filter(may_match)), &self.excluded)
    }

    pub(super) fn names_in_full(&self, operation: &str) -> bool {
        self.operations.iter().any(|name| name == operation)
    }
}

fn operations_of<'a, 'n>(
    registry: &'a Registry,
    dialects: impl Iterator<Item = &'n str>,
) -> Vec<&'a Definition> {
    dialects.flat_map(|dialect| registry.definitions_in(Sort::Operation, dialect)).collect()
}

fn matching<'a>(
    all: &[&'a Definition],
    patterns: &[String],
) -> Result<Vec<&'a Definition>, SelectionError> {
    let names = || all.iter().map(|it| it.name.as_str());
    if let Some(pattern) = patterns.iter().find(|it| !names().any(|name| matches(it, name))) {
        return Err(unknown("no operation is called", pattern, names()));
    }
    Ok(all.iter().copied().filter(|it| patterns.iter().any(|p| matches(p, &it.name))).collect())
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|it| it.strip_suffix(end));
    let after = |text, part| Some(str::split_once(text, part)?.1);
    inner.and_then(|inner| middle.split('*').try_fold(inner, after)).is_some()
}

fn unknown<'a>(problem: &str, name: &str, known: impl Iterator<Item = &'a str>) -> SelectionError {
    let hint = closest(name, known).map(|it| format!("; did you mean {}?", quoted(it)));
    SelectionError(format!("{problem} {}{}", quoted(name), hint.unwrap_or_default()))
}
