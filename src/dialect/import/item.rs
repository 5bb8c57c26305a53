//! Translated definitions, before they are written.

use std::collections::BTreeMap;

use super::format;
use super::record::Record;
use crate::dialect::Sort;

pub const SORTS: [Sort; 3] = [Sort::Operation, Sort::Type, Sort::Attribute];

/// The declaration of each enum, by its name.
pub type Enums = BTreeMap<String, String>;

#[derive(Debug)]
pub struct Dialect {
    /// The sorts of item for which the dialect may have names that TableGen does not know.
    pub open: Vec<&'static str>,
    pub enums: Enums,
    /// The items, by their index in [`SORTS`] and their name.
    pub items: BTreeMap<(usize, String), ImportedItem>,
}

impl Dialect {
    pub fn new(record: Record, is_extension: bool) -> Self {
        let parsers = [
            ("types", "useDefaultTypePrinterParser"),
            ("attributes", "useDefaultAttributePrinterParser"),
        ];
        let is_open = |flag| !is_extension && (!record.flag(flag) || record.flag("isExtensible"));
        let open =
            parsers.into_iter().filter(|(_, flag)| is_open(flag)).map(|(sort, _)| sort).collect();
        Dialect { open, enums: Enums::new(), items: BTreeMap::new() }
    }
}

#[derive(Debug, Default)]
pub struct ImportedItem {
    /// Each statement as a list of words. The writer may break a line between any two.
    pub statements: Vec<Vec<String>>,
    /// Why the item is opaque, if it is.
    pub reason: Option<String>,
}

impl ImportedItem {
    pub fn opaque(reason: &str) -> ImportedItem {
        ImportedItem { statements: vec![vec!["syntax opaque".into()]], reason: Some(reason.into()) }
    }

    pub fn unknowns(&self) -> usize {
        self.statements.iter().flatten().filter(|word| word.contains("unknown")).count()
    }

    /// Adds `keyword a, b`, unless there are no parts.
    pub fn state(&mut self, keyword: &str, parts: impl IntoIterator<Item = String>) {
        let mut words: Vec<String> = parts.into_iter().map(|part| part + ",").collect();
        if let Some(last) = words.last_mut() {
            last.pop();
            words.insert(0, keyword.into());
            self.statements.push(words);
        }
    }

    /// Adds the syntax of a record. `spell` may replace a `$name`.
    pub fn state_syntax(&mut self, record: Record, spell: impl Fn(&str) -> Option<String>) {
        let format = record.text("assemblyFormat");
        if !format.is_empty() {
            let (words, customs) = format::translate(format, spell);
            self.reason = (!customs.is_empty())
                .then(|| format!("custom<{}> is C++", customs.join(">, custom<")));
            self.statements.push([vec!["syntax".into()], words].concat());
        } else if record.flag("hasCustomAssemblyFormat") {
            let opaque = ImportedItem::opaque("its parser is C++");
            self.reason = opaque.reason;
            self.statements.extend(opaque.statements);
        }
    }
}

/// A name as a bare word if it is a valid one, and as a string otherwise.
pub fn name(text: &str) -> String {
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "_.$-".contains(character));
    if is_word { text.into() } else { string(text) }
}

pub fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
