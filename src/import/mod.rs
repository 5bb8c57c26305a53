//! Writes `.ops` grammars from the records that `llvm-tblgen --dump-json` prints.
//!
//! Only facts about syntax and validity are imported. Where a record holds C++, `cpp` looks it up in
//! a table of known expressions, `predicate` translates conditions, `class` finds the records that it
//! names, and `idiom` guesses what many projects share. Any other C++ is unknown, and leaves its item
//! opaque, its dialect open or its condition unchecked.

mod class;
mod cpp;
mod default;
mod dialect;
mod enumeration;
mod format;
mod idiom;
mod item;
mod kind;
mod operation;
mod predicate;
mod record;
mod translation;
mod type_or_attribute;
mod writer;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use dialect::{Dialect, SORTS};
use record::Dumps;

use crate::dialect::GrammarFile;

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
    dumps: Dumps,
    upstream: Upstream,
    own: BTreeSet<String>,
    left_open: BTreeSet<String>,
    left_out: BTreeSet<String>,
}

/// What becomes of upstream's dialects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Upstream {
    /// Only what the built-in ones lack is imported.
    #[default]
    Extended,
    /// They are imported as if none were built in.
    Kept,
    Replaced,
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
    /// Whether they have been loaded over the built-in ones without a fault.
    is_sound: bool,
}

impl Importer {
    /// An importer that leaves out what mlirkit already knows, which `.td` files often include.
    pub fn new() -> Self {
        Importer::default()
    }

    /// Whether to import upstream's definitions too.
    #[must_use]
    pub fn keep_upstream(self, keeps_upstream: bool) -> Self {
        Importer {
            upstream: if keeps_upstream { Upstream::Kept } else { Upstream::Extended },
            ..self
        }
    }

    /// Imports upstream's dialects too, to replace the built-in ones. This is for the files of
    /// another release of MLIR.
    pub fn replace_upstream(&mut self) {
        self.upstream = Upstream::Replaced;
    }

    /// Says that the project declares this dialect itself, even if a built-in one has its name.
    pub fn declare_own(&mut self, dialect: &str) {
        self.own.insert(dialect.into());
    }

    /// Says that the dumps lack a part of this dialect, so that no unknown name in it is a finding.
    pub fn leave_open(&mut self, dialect: &str) {
        self.left_open.insert(dialect.into());
    }

    /// Imports nothing of this dialect, which the dumps only include.
    pub fn leave_out(&mut self, dialect: &str) {
        self.left_out.insert(dialect.into());
    }

    /// Adds the operations, types and attributes of one dump.
    pub fn add(&mut self, json: &str) -> Result<(), ImportError> {
        self.dumps.add(json).map_err(ImportError)
    }

    /// The grammars. Any definition that would not load is made opaque.
    pub fn finish(self) -> Imported {
        translation::translate(&self)
    }
}

impl Imported {
    /// One `.ops` file with every dialect.
    pub fn text(&self) -> String {
        writer::file(self.dialects.iter())
    }

    /// The name of each dialect, and a `.ops` file with it alone.
    pub fn dialects(&self) -> impl Iterator<Item = (&str, String)> {
        self.dialects.iter().map(|dialect| {
            let text = writer::file([dialect].into_iter());
            (&**dialect.0, if self.is_sound { GrammarFile::seal(&text) } else { text })
        })
    }

    /// How many operations, types and attributes there are.
    pub fn count(&self) -> usize {
        self.dialects.values().map(|dialect| dialect.items.len()).sum()
    }

    /// The name of each definition that stays opaque, and the reason.
    pub fn untranslated(&self) -> impl Iterator<Item = (String, &str)> {
        self.items().filter_map(|(name, item)| Some((name, item.reason.as_deref()?)))
    }

    /// Each `custom<>` directive that keeps a definition opaque: the name of the definition, that
    /// of the directive, and its number of arguments. A fragment of that name can describe it.
    pub fn directives(&self) -> impl Iterator<Item = (String, &str, usize)> {
        self.items().flat_map(|(name, item)| {
            item.directives
                .iter()
                .map(move |(directive, count)| (name.clone(), &**directive, *count))
        })
    }

    fn items(&self) -> impl Iterator<Item = (String, &item::ImportedItem)> {
        self.dialects.iter().flat_map(|(dialect, Dialect { items, .. })| {
            items.iter().map(move |((sort, name), item)| {
                (format!("{}{dialect}.{name}", SORTS[*sort].sigil()), item)
            })
        })
    }
}
