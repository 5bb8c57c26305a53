//! Lays out an imported file. Items with the same body share one declaration.

use super::item::{self, Dialect, ImportedItem};

const WIDTH: usize = 100;
const HEADER: &str = "\
// Written by `mlirkit import`. Put your changes in a later file, so that they survive the next import.
ops 1;
";

pub fn file<'a>(dialects: impl Iterator<Item = (&'a String, &'a Dialect)>) -> String {
    let mut text = String::from(HEADER);
    for (name, dialect) in dialects {
        let open = if dialect.open.is_empty() {
            String::new()
        } else {
            format!(" open {}", dialect.open.join(", "))
        };
        text += &format!("\ndialect {name}{open};\n");
        for declaration in dialect.enums.values() {
            text += &format!("\n{} }}\n", fill(declaration.lines(), ""));
        }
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
