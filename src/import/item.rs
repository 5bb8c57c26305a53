//! A translated operation, type or attribute, before it is written.

use super::dialect::Shared;
use super::format::{self, Position};
use super::idiom;
use super::record::Record;

/// How much of a record is translated. An item that does not load is tried again one step lower.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Detail {
    Full,
    /// Without the MLIR text that is worked out from C++, such as defaults and fixed types.
    NoLiterals,
    /// Without constraints either.
    NoRequirements,
    /// Only the fields and the traits.
    NoSyntax,
}

impl Detail {
    pub fn lower(self) -> Option<Detail> {
        [Detail::NoLiterals, Detail::NoRequirements, Detail::NoSyntax]
            .into_iter()
            .find(|&it| it > self)
    }
}

#[derive(Debug, Default)]
pub struct ImportedItem {
    /// Each statement as a list of words. The writer may break a line between any two.
    pub statements: Vec<Vec<String>>,
    /// Why the item is opaque, if it is.
    pub reason: Option<String>,
    /// The name and the number of arguments of each `custom<>` directive.
    pub directives: Vec<(String, usize)>,
}

impl ImportedItem {
    /// Adds `keyword a, b`, unless there are no parts.
    pub fn state(&mut self, keyword: &str, parts: impl IntoIterator<Item = String>) {
        let mut words: Vec<String> = parts.into_iter().map(|part| part + ",").collect();
        if let Some(last) = words.last_mut() {
            last.pop();
            words.insert(0, keyword.into());
            self.statements.push(words);
        }
    }

    /// Adds `require condition`, unless it is there already.
    pub fn require(&mut self, condition: &str) {
        let words =
            Vec::from_iter(["require"].into_iter().chain(condition.split(' ')).map(String::from));
        if !self.statements.contains(&words) {
            self.statements.push(words);
        }
    }

    pub fn state_opaque(&mut self, reason: &str) {
        self.state("syntax", ["opaque".into()]);
        self.reason = Some(reason.into());
    }

    /// Adds the syntax of a record. `spell` may replace a `$name`.
    pub fn state_syntax(
        &mut self,
        record: Record,
        shared: &mut Shared,
        spell: impl Fn(&str, Position) -> Option<String>,
    ) {
        let format = record.text("assemblyFormat");
        if format.is_empty() {
            if record.has_cpp_parser() {
                self.state_opaque("its parser is C++");
            }
            return;
        }
        let (words, customs) = format::translate(format, spell);
        self.statements.push([vec!["syntax".into()], words].concat());
        for custom in customs {
            let key = (custom.name.clone(), custom.fields.len());
            if shared.guesses
                && record.is("Op")
                && let Some(fragment) = idiom::fragment(&custom)
            {
                shared.fragments.insert(key.clone(), fragment);
            }
            self.directives.push(key);
        }
        self.directives.sort();
        self.directives.dedup();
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
