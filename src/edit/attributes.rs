//! Sets and removes the entries of an operation's dictionaries.

use super::splice::Splices;
use super::{placement, refusal};
use crate::asm::Dialects;
use crate::diagnostic::Diagnostic;
use crate::lexer::string;
use crate::syntax::{Node, NodeKind};

/// Each key with its new value, which is empty for a key alone, or `None` to remove it.
#[derive(Clone, Debug, Default)]
pub struct Changes(Vec<(String, Option<String>)>);

impl Changes {
    pub fn set(&mut self, key: &str, value: Option<String>) {
        self.0.retain(|(earlier, _)| earlier != key);
        self.0.push((key.into(), value));
    }

    pub fn make(
        &self,
        operation: Node,
        dialects: &Dialects,
        splices: &mut Splices,
    ) -> Result<(), Diagnostic> {
        let dictionaries: Vec<_> = operation.dictionaries().collect();
        let is_new = |key: &str| {
            !dictionaries.iter().flat_map(|(it, _)| it.children()).any(|entry| entry.has_key(key))
        };
        let added = self.0.iter().filter(|(key, _)| is_new(key));
        let added: Vec<_> =
            added.filter_map(|(key, value)| Some(entry(key, value.as_ref()?))).collect();
        let added = added.join(", ");

        // MLIR moves an inherent attribute among the properties, but drops any other found there.
        let receiver = dictionaries.iter().rposition(|(_, it)| it.kind() != NodeKind::Properties);
        for (index, &(dictionary, whole)) in dictionaries.iter().enumerate() {
            let added = if Some(index) == receiver { &added } else { "" };
            self.change(dictionary, whole, added, splices);
        }
        if receiver.is_none() && !added.is_empty() {
            let (token, text) = placement::dictionary(operation, &added, dialects)
                .ok_or_else(|| refusal(operation, "has no place for these attributes"))?;
            splices.insert_before(operation.tokens(), token, text);
        }
        Ok(())
    }

    fn of(&self, entry: Node) -> Option<&Option<String>> {
        self.0.iter().find(|(key, _)| entry.has_key(key)).map(|(_, value)| value)
    }

    fn change(&self, dictionary: Node, whole: Node, added: &str, splices: &mut Splices) {
        let (tokens, closer) = (dictionary.tokens(), dictionary.range().end - 1);
        let is_removed = |entry| self.of(entry) == Some(&None);
        let is_emptied = dictionary.children().all(is_removed);
        if is_emptied && added.is_empty() && dictionary.children().next().is_some() {
            let keyword = tokens.is_keyword(whole.first_token() - 1, "attributes");
            let start = whole.first_token() - usize::from(keyword);
            return splices.remove(tokens, start..whole.range().end, start);
        }
        let mut follows_kept = false;
        for entry in dictionary.children() {
            let (start, end) = (entry.first_token(), entry.range().end);
            match self.of(entry) {
                Some(None) if follows_kept => {
                    splices.remove(tokens, start - 1..start, start - 1);
                    splices.remove(tokens, start..end, start);
                }
                Some(None) => {
                    splices.remove(tokens, start..end, end);
                    if end < closer {
                        splices.remove(tokens, end..end + 1, end + 1);
                    }
                }
                Some(Some(value)) => match entry.children().next().filter(|_| !value.is_empty()) {
                    Some(old) => splices.replace(old.span().range(), value),
                    None => {
                        let after_key = tokens.end_before(start + 1)..entry.span().end();
                        splices.replace(after_key, assignment(value));
                    }
                },
                None => {}
            }
            follows_kept |= !is_removed(entry);
        }
        if !added.is_empty() {
            let separator = if is_emptied { "" } else { ", " };
            splices.insert_before(tokens, closer, format!("{separator}{added}"));
        }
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
