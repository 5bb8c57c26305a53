//! Sets and removes the entries of an operation's dictionaries.

use std::ops::Range;

use super::original::SourceOperation;
use super::splice::{Splices, has_comment};
use super::{grammar, placement, refusal};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::Module;
use crate::lexer::string;
use crate::syntax::Tree;
use crate::syntax::dictionary::{Dictionary, DictionaryOwner};

/// Each key with its new value: empty for a unit attribute, or `None` to remove the entry.
#[derive(Default)]
pub struct Changes(Vec<(String, Option<String>)>);

impl Changes {
    pub fn set(&mut self, key: &str, value: Option<String>) {
        self.forget(key);
        self.0.push((key.into(), value));
    }

    pub fn forget(&mut self, key: &str) {
        self.0.retain(|(earlier, _)| earlier != key);
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(changed, _)| changed == key)
    }

    pub fn make(
        &self,
        operation: SourceOperation,
        splices: &mut Splices,
    ) -> Result<(), Diagnostic> {
        if self.0.is_empty() {
            return Ok(());
        }
        operation.check_extent()?;
        let mut dictionaries = operation.dictionaries();
        let mut added = Vec::new();
        for (key, value) in &self.0 {
            let holder = dictionaries.iter().find(|it| it.has(key));
            check_key(operation, key, holder, value.is_some())?;
            added.extend(value.as_ref().filter(|_| holder.is_none()).map(|it| entry(key, it)));
        }
        let added = added.join(", ");
        dictionaries.retain(|it| it.owner == DictionaryOwner::Operation);

        // Never add to `<{…}>`. MLIR moves an inherent attribute into the properties by itself, but
        // drops a discardable attribute that it finds there.
        let receiver = dictionaries.iter().rposition(|it| !it.is_properties);
        for (index, dictionary) in dictionaries.iter().enumerate() {
            let added = if Some(index) == receiver { &added } else { "" };
            self.change(operation, dictionary, added, splices);
        }
        if receiver.is_none() && !added.is_empty() {
            placement::add_dictionary(operation, &added, splices)?;
        }
        Ok(())
    }

    fn change(
        &self,
        operation: SourceOperation,
        dictionary: &Dictionary,
        added: &str,
        splices: &mut Splices,
    ) {
        let (tokens, closer) = (dictionary.tokens, dictionary.braces.end - 1);
        let change_of = |entry: &Range<usize>| {
            self.0.iter().find(|(key, _)| dictionary.is_entry_of(entry, key)).map(|it| &it.1)
        };
        let is_removed = |entry: &Range<usize>| change_of(entry) == Some(&None);
        let is_emptied = dictionary.entries.iter().all(is_removed);
        if is_emptied
            && added.is_empty()
            && !dictionary.entries.is_empty()
            && let Some(whole) = placement::removable_tokens(operation, dictionary)
            && !(whole.start + 1..whole.end).any(|at| has_comment(tokens, at))
        {
            return splices.remove(tokens, whole.clone(), whole.start);
        }
        let mut follows_survivor = false;
        for entry in &dictionary.entries {
            let Range { start, end } = *entry;
            match change_of(entry) {
                Some(None) if follows_survivor => splices.remove(tokens, start - 1..end, start - 1),
                Some(None) if end < closer => splices.remove(tokens, start..end + 1, end + 1),
                Some(None) => splices.remove(tokens, start..end, end),
                Some(Some(value)) if entry.len() == 1 => {
                    splices.insert_before(tokens, end, assignment(value));
                }
                Some(Some(value)) if value.is_empty() => {
                    splices.remove(tokens, start + 1..end, start + 1);
                }
                Some(Some(value)) => splices.replace_tokens(tokens, start + 2..end, value),
                None => {}
            }
            follows_survivor |= !is_removed(entry);
        }
        if !added.is_empty() {
            let separator = if is_emptied { "" } else { ", " };
            splices.insert_before(tokens, closer, format!("{separator}{added}"));
        }
    }
}

/// Refuses a key that cannot be changed safely by editing the operation's own dictionaries.
fn check_key(
    operation: SourceOperation,
    key: &str,
    holder: Option<&Dictionary>,
    is_set: bool,
) -> Result<(), Diagnostic> {
    let has_syntax = operation.definition.is_some_and(|it| grammar::can_spell(it, key));
    let is_surely_absent = !is_set && operation.grammar().is_some();
    let key_name = quoted(key);
    let problem = match holder.map(|it| it.owner) {
        Some(DictionaryOwner::Unknown) => {
            format!("has no grammar that tells whether {key_name} is its own")
        }
        Some(DictionaryOwner::Alias) => {
            format!("has {key_name} in an alias, which other operations may share")
        }
        _ if grammar::spells(operation, key) => {
            format!("has {key_name} in its own syntax, not in a dictionary")
        }
        None if has_syntax && !is_surely_absent => {
            format!("may spell {key_name} in its own syntax, not in a dictionary")
        }
        _ => return Ok(()),
    };
    Err(refusal(operation.node, &problem))
}

/// Checks that `key = value` is a well-formed entry. `constants` only provides a context for
/// parsing the value, so any module with the right dialects will do.
pub fn check_entry(key: &str, value: Option<&str>, constants: &Module) -> Result<(), String> {
    let Some(value) = value else { return Ok(()) };
    let refuse =
        |why: &str| Err(format!("cannot have {} as its {}: {why}", quoted(value), quoted(key)));
    if key.is_empty() {
        return Err("cannot have an attribute without a name".into());
    } else if value.is_empty() {
        return Ok(());
    }
    let tree = Tree::parse_attribute(value, &constants.context.dialects);
    let tokens = tree.as_ref().map(|tree| tree.root(value).tokens());
    if tokens.is_ok_and(|tokens| (0..=tokens.last()).any(|at| has_comment(tokens, at))) {
        return refuse("a value cannot hold a comment");
    }
    match constants.parse_attribute(value) {
        // Aliases are defined only in the file, so `read_back` checks them later.
        Err(error) if error.code() != Code::UndefinedName => refuse(error.message()),
        _ => Ok(()),
    }
}

fn entry(key: &str, value: &str) -> String {
    let mut text = String::new();
    string::write_name(key.as_bytes(), &mut text);
    text + &assignment(value)
}

fn assignment(value: &str) -> String {
    if value.is_empty() { String::new() } else { format!(" = {value}") }
}
