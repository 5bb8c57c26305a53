//! Writes `.ops` grammars from the records that `llvm-tblgen --dump-json` prints.
//!
//! Only facts about syntax are imported. Where a record holds C++, `cpp` looks it up in a table of
//! known expressions. Any other C++ is treated as unknown, never guessed.

mod cpp;
mod format;
mod item;
mod kind;
mod operation;
mod record;
mod type_or_attribute;
mod writer;

use std::collections::BTreeMap;
use std::fmt;

use super::{GrammarFile, Registry, Sort, Support};
use item::{Dialect, ImportedItem};
use record::Dump;

/// Turns TableGen's records into `.ops` grammars.
///
/// ```no_run
/// let mut importer = mlirkit::Importer::new();
/// importer.add(&std::fs::read_to_string("ToyOps.json")?)?;
/// std::fs::write("toy.ops", importer.finish().text())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Importer {
    dialects: BTreeMap<String, Dialect>,
    keeps_upstream: bool,
}

/// Text that is not the output of `llvm-tblgen --dump-json`.
#[derive(Debug)]
pub struct ImportError(String);

impl fmt::Display for ImportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "this is not the output of `llvm-tblgen --dump-json`: {}", self.0)
    }
}

impl std::error::Error for ImportError {}

/// The result of an [`Importer`].
#[derive(Debug)]
pub struct Imported {
    dialects: BTreeMap<String, Dialect>,
}

impl Importer {
    /// An importer that leaves out what mlirkit already knows, which `.td` files often include.
    pub fn new() -> Self {
        Importer::default()
    }

    /// Whether to import upstream's definitions too.
    #[must_use]
    pub fn keep_upstream(self, keeps_upstream: bool) -> Self {
        Importer { keeps_upstream, ..self }
    }

    /// Adds the operations, types and attributes of one dump.
    pub fn add(&mut self, json: &str) -> Result<(), ImportError> {
        let (dump, upstream) = (Dump::parse(json).map_err(ImportError)?, Registry::upstream());
        let classes =
            [("TypeDef", Sort::Type), ("AttrDef", Sort::Attribute), ("Op", Sort::Operation)];
        for (class, sort) in classes {
            for record in dump.instances(class) {
                let Some((owner, name)) = record.mlir_name() else { continue };
                let dialect = owner.text("name");
                let is_known =
                    upstream.id_of(sort, dialect, name).is_some() && !self.keeps_upstream;
                if is_known || (dialect == "builtin" && sort != Sort::Operation) {
                    continue;
                }
                let is_extension = upstream.knows(dialect) && !self.keeps_upstream;
                let dialect = self
                    .dialects
                    .entry(dialect.into())
                    .or_insert_with(|| Dialect::new(owner, is_extension));
                let item = match sort {
                    Sort::Operation => operation::translate(record, &mut dialect.enums),
                    _ => type_or_attribute::translate(record, &mut dialect.enums),
                };
                // One dump may lack the enums that an attribute uses, so the most complete
                // translation wins.
                let key = (sort as usize, name.to_owned());
                if dialect
                    .items
                    .get(&key)
                    .is_none_or(|earlier| earlier.unknowns() > item.unknowns())
                {
                    dialect.items.insert(key, item);
                }
            }
        }
        Ok(())
    }

    /// The grammars. Any definition that would not load is made opaque.
    pub fn finish(self) -> Imported {
        let mut imported = Imported { dialects: self.dialects };
        let empty = Registry::empty();
        let base = if self.keeps_upstream { &empty } else { Registry::upstream() };
        let file = GrammarFile { name: "".into(), text: imported.text().into() };
        let Ok((registry, ids)) = base.with(file) else { return imported };
        for id in ids {
            let blank = registry.blank(id);
            let (dialect, name) = blank.split_name();
            let key = (blank.sort as usize, name.to_owned());
            let Some(item) =
                imported.dialects.get_mut(dialect).and_then(|it| it.items.get_mut(&key))
            else {
                continue;
            };
            match registry.compile(id) {
                Err(error) => *item = ImportedItem::opaque(error.diagnostic().message()),
                Ok(definition) if definition.support != Support::Opaque => item.reason = None,
                Ok(_) => drop(
                    item.reason
                        .get_or_insert_with(|| "one of its attributes has C++ syntax".into()),
                ),
            }
        }
        imported
    }
}

impl Imported {
    /// One `.ops` file with every dialect.
    pub fn text(&self) -> String {
        writer::file(self.dialects.iter())
    }

    /// The name of each dialect, and a `.ops` file with it alone.
    pub fn dialects(&self) -> impl Iterator<Item = (&str, String)> {
        self.dialects.iter().map(|dialect| (&**dialect.0, writer::file([dialect].into_iter())))
    }

    /// How many operations, types and attributes there are.
    pub fn count(&self) -> usize {
        self.dialects.values().map(|dialect| dialect.items.len()).sum()
    }

    /// The name of each definition that stays opaque, and the reason.
    pub fn untranslated(&self) -> impl Iterator<Item = (String, &str)> {
        self.dialects.iter().flat_map(|(dialect, Dialect { items, .. })| {
            items.iter().filter_map(move |((sort, name), item)| {
                Some((
                    format!("{}{dialect}.{name}", item::SORTS[*sort].sigil()),
                    item.reason.as_deref()?,
                ))
            })
        })
    }
}
