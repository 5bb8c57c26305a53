//! Lays out an imported file. Items with the same body share one declaration.

use std::collections::BTreeMap;

use super::dialect::{Dialect, Relation};
use super::item::{self, ImportedItem};
use crate::dialect::GrammarFile;

const WIDTH: usize = 100;
const HEADER: &str = " \
Put your changes in a later file, so that they survive the next import.
ops 2;
";

pub fn file<'a>(dialects: impl Iterator<Item = (&'a String, &'a Dialect)>) -> String {
    let mut text = [GrammarFile::IMPORTED, HEADER].concat();
    for (name, dialect) in dialects {
        let open = ["ops", "types", "attributes"].into_iter().zip(dialect.is_open);
        let open: Vec<_> = open.filter_map(|(sort, is_open)| is_open.then_some(sort)).collect();
        let open =
            if open.is_empty() { String::new() } else { format!(" open {}", open.join(", ")) };
        let replace = if dialect.relation == Relation::Replaces { " replace" } else { "" };
        text += &format!("\ndialect {name}{replace}{open};\n");
        for declaration in dialect.shared.enums.values() {
            text += &format!("\n{} }}\n", fill(declaration.lines(), ""));
        }
        text.extend(dialect.shared.fragments.values().map(|it| format!("\n{it}\n")));
        text += &constraints(dialect);
        let mut groups: Vec<(usize, &ImportedItem, Vec<String>)> = Vec::new();
        for ((sort, name), item) in &dialect.items {
            match groups
                .iter_mut()
                .find(|group| group.0 == *sort && group.1.statements == item.statements)
            {
                Some((.., names)) => names.push(item::name(name)),
                None => groups.push((*sort, item, vec![item::name(name)])),
            }
        }
        groups.sort_by_key(|(sort, ..)| *sort == 0);
        for (sort, item, names) in groups {
            let head = format!("{} {} {{", ["op", "type", "attribute"][sort], names.join(",\n"));
            text += &format!("\n{}", fill(head.lines(), ""));
            for words in &item.statements {
                text += &format!("\n{};", fill(words.iter().map(String::as_str), "  "));
            }
            text += if item.statements.is_empty() { "}\n" } else { "\n}\n" };
        }
    }
    text
}

/// Declares the named constraints that are still used after simplification.
fn constraints(dialect: &Dialect) -> String {
    let statements = dialect.items.values().flat_map(|item| &item.statements);
    let mut pending = Vec::from_iter(statements.filter(|it| it[0] == "require").flatten());
    let mut used = BTreeMap::new();
    while let Some(text) = pending.pop() {
        let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let named = words.filter_map(|word| dialect.shared.constraints.get_key_value(word));
        pending.extend(named.filter(|(name, it)| used.insert(*name, *it).is_none()).map(|it| it.1));
    }
    let declare = |(name, text)| fill(format!("constraint {name} = {text};\n").split(' '), "");
    let declarations = String::from_iter(used.into_iter().map(declare));
    if declarations.is_empty() { declarations } else { format!("\n{declarations}") }
}

fn fill<'a>(words: impl Iterator<Item = &'a str>, indent: &str) -> String {
    let mut lines = vec![indent.to_owned()];
    for (index, word) in words.enumerate() {
        match lines.last_mut() {
            Some(line) if index == 0 => *line += word,
            Some(line) if line.len() + word.len() + 2 < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("{indent}    {word}")),
        }
    }
    lines.join("\n")
}
