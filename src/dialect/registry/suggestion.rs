//! Finds what a name that is unknown, or does not fit, may have been meant as.

use super::Registry;
use crate::diagnostic::closest;
use crate::dialect::{Definition, Sort};

impl Registry {
    /// Whether a name that an open, built-in dialect lacks looks like a mistake rather than another project's
    /// addition: it is one letter away from a known name, or has the dotted prefix of a known name.
    pub fn resembles_operation(&self, dialect: &str, name: &str) -> bool {
        let Some(&dialect) = self.by_name.get(dialect).filter(|_| self.is_built_in(dialect)) else {
            return false;
        };
        let prefix = |name: &'_ str| name.rsplit_once('.').map(|(prefix, _)| prefix.to_owned());
        let (own, mut known) =
            (prefix(name), self.loaded(dialect).index.by_name[Sort::Operation as usize].keys());
        known.any(|known| {
            (own.is_some() && prefix(known) == own)
                || (known.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(known, name) == 1)
        })
    }

    /// The operation that `dialect.name` would be with one slip in the name of an unknown dialect. Short
    /// names and first letters are left alone, since real dialects differ in no more: `mhlo`, `chlo`.
    pub fn respelt_operation(&self, dialect: &str, name: &str) -> Option<String> {
        let is_near = |known: &&str| {
            known.len() > 3
                && known.bytes().next() == dialect.bytes().next()
                && known.len().abs_diff(dialect.len()) <= 1
                && strsim::osa_distance(known, dialect) == 1
        };
        let mut near = self.names().filter(is_near);
        let meant =
            near.find(|it| !self.knows(dialect) && self.id_of(Sort::Operation, it, name).is_some());
        Some(format!("{}.{name}", meant?))
    }

    /// The dialects that have an operation of this name.
    pub fn dialects_with(&self, name: &str) -> impl Iterator<Item = &str> {
        let dialects = self.names();
        dialects.filter(move |dialect| self.id_of(Sort::Operation, dialect, name).is_some())
    }

    /// The name in the dialect that `name` is most likely a misspelling of.
    pub fn suggest(&self, sort: Sort, dialect: &str, name: &str) -> Option<&str> {
        let names = self.loaded(*self.by_name.get(dialect)?).index.by_name[sort as usize].keys();
        closest(name, names.map(String::as_str))
    }

    pub fn definitions_in(&self, sort: Sort, dialect: &str) -> Vec<&Definition> {
        let items = self.index_of(dialect).into_iter().flat_map(|index| &index.items);
        let chosen = items.filter(|item| item.sort == sort);
        chosen
            .filter_map(|item| Some(self.definition(self.id_of(item.sort, dialect, &item.name)?)))
            .collect()
    }
}
