//! An imported dialect, and how it stands to the built-in one of its name.

use std::collections::BTreeMap;

use super::item::ImportedItem;
use super::record::Record;
use crate::dialect::Sort;

pub const SORTS: [Sort; 3] = [Sort::Operation, Sort::Type, Sort::Attribute];

/// An item's index in [`SORTS`], and its name.
pub type Key = (usize, String);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Relation {
    #[default]
    Independent,
    /// It adds items to a dialect of upstream.
    Extends,
    Replaces,
}

#[derive(Debug, Default)]
pub struct Dialect {
    pub relation: Relation,
    /// For each of [`SORTS`], whether the dialect may have names that the import has not seen.
    pub is_open: [bool; 3],
    pub shared: Shared,
    pub items: BTreeMap<Key, ImportedItem>,
}

/// The declarations that the items of a dialect share.
#[derive(Debug, Default)]
pub struct Shared {
    /// The declaration of each enum, by its name.
    pub enums: BTreeMap<String, String>,
    /// The declaration of each fragment, by its name and number of parameters.
    pub fragments: BTreeMap<(String, usize), String>,
    /// What each named constraint says.
    pub constraints: BTreeMap<String, String>,
    /// Whether C++ idioms are guessed. Upstream's dialects have overlays instead.
    pub guesses: bool,
}

impl Dialect {
    /// Opens the sorts of which C++ may parse names that TableGen does not know.
    pub fn open_what_cpp_parses(&mut self, record: Record) {
        let is_extensible = record.flag("isExtensible");
        self.is_open[0] |= record.text("extraClassDeclaration").contains("getParseOperationHook");
        self.is_open[1] |= is_extensible || !record.flag("useDefaultTypePrinterParser");
        self.is_open[2] |= is_extensible || !record.flag("useDefaultAttributePrinterParser");
    }
}
