//! Finds the items of a dialect, without reading their bodies.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Read;
use super::cursor::{Cursor, GrammarOffset, OpsToken};
use super::enumeration::LazyEnum;
use crate::dialect::{GrammarFile, Sort};

/// The version of the notation that this release reads and writes.
const VERSION: u64 = 1;

/// The part of a file from one `dialect name;` to the next.
#[derive(Clone, Debug)]
pub struct Section {
    pub dialect: String,
    /// The `open` and `closed` clauses: each is an index into [`Index::is_open`] and its new value.
    openness: Vec<(usize, bool)>,
    pub is_lenient: bool,
    start: GrammarOffset,
}

#[derive(Debug, Default)]
pub struct Index {
    pub items: Vec<IndexedItem>,
    /// For each [`Sort`], the index in `items` of each name.
    pub by_name: [FxHashMap<String, u16>; 3],
    pub enums: FxHashMap<String, LazyEnum>,
    /// The fragments, by name and number of parameters.
    pub fragments: FxHashMap<(String, usize), GrammarOffset>,
    /// For each [`Sort`], and last for operations in generic form: whether names that are not
    /// declared are allowed.
    pub is_open: [bool; 4],
}

#[derive(Debug)]
pub struct IndexedItem {
    pub sort: Sort,
    pub name: String,
    /// Where the body of each declaration starts. A later declaration amends the earlier ones.
    pub bodies: Vec<GrammarOffset>,
}

pub fn sections(file: &Arc<GrammarFile>) -> Read<Vec<Section>> {
    let mut cursor = after_version(file)?;
    let mut sections = Vec::new();
    while cursor.token != OpsToken::End {
        sections.push(section(&mut cursor)?);
        Index::default().add_items(&mut cursor)?;
    }
    Ok(sections)
}

/// Like [`sections`] for an embedded file, which has exactly one section. The items are not
/// scanned.
pub fn only_section(file: &Arc<GrammarFile>) -> Read<Section> {
    section(&mut after_version(file)?)
}

fn after_version(file: &Arc<GrammarFile>) -> Read<Cursor<'_>> {
    let mut cursor = Cursor::new(file, 0);
    if !cursor.eat("ops") {
        return Err(cursor.expected(&format!("the version line `ops {VERSION};`")));
    }
    let version = cursor.number()?;
    if version != VERSION {
        let message = format!(
            "this release of mlirkit reads version {VERSION} of the notation, not {version}"
        );
        return Err(cursor.error_behind(message));
    }
    cursor.expect(";")?;
    Ok(cursor)
}

const SORTS: [(&str, usize); 4] = [("ops", 0), ("types", 1), ("attributes", 2), ("generic_ops", 3)];

/// `dialect transform open ops, types;`, `dialect torch lenient;`
fn section(cursor: &mut Cursor) -> Read<Section> {
    cursor.expect("dialect")?;
    let dialect = cursor.take(OpsToken::Word, "the dialect's name")?.to_owned();
    if dialect.contains('.') {
        return Err(cursor.error_behind("a dialect cannot have a `.` in its name"));
    }
    let (is_lenient, mut openness) = (cursor.eat("lenient"), Vec::new());
    while cursor.is("open") || cursor.is("closed") {
        let is_open = cursor.advance() == "open";
        openness
            .extend(cursor.list(|cursor| Ok((cursor.choose(&SORTS, "a sort of item")?, is_open)))?);
    }
    cursor.expect(";")?;
    Ok(Section { dialect, openness, is_lenient, start: cursor.place() })
}

#[derive(Clone, Copy)]
enum Declaration {
    Item(Sort),
    Enum,
    Fragment,
}

const DECLARATIONS: [(&str, Declaration); 6] = [
    ("op", Declaration::Item(Sort::Operation)),
    ("type", Declaration::Item(Sort::Type)),
    ("attribute", Declaration::Item(Sort::Attribute)),
    ("enum", Declaration::Enum),
    ("flags", Declaration::Enum),
    ("fragment", Declaration::Fragment),
];

impl Index {
    pub fn new<'a>(sections: impl Iterator<Item = &'a Section>) -> Read<Index> {
        let mut index = Index::default();
        for section in sections {
            section.openness.iter().for_each(|&(sort, is_open)| index.is_open[sort] = is_open);
            index.add_items(&mut Cursor::at(&section.start))?;
        }
        Ok(index)
    }

    fn add_items(&mut self, cursor: &mut Cursor) -> Read<()> {
        while cursor.token != OpsToken::End && !cursor.is("dialect") {
            let start = cursor.place();
            match cursor.choose(&DECLARATIONS, "a declaration")? {
                Declaration::Item(sort) => {
                    for name in cursor.list(|cursor| cursor.name("a name"))? {
                        self.add_item(sort, name, cursor)?;
                    }
                    cursor.expect("{")?;
                    cursor.skip_past("}")?;
                }
                Declaration::Enum => {
                    self.enums
                        .insert(cursor.take(OpsToken::Word, "a name")?.into(), LazyEnum::at(start));
                    cursor.skip_past("{")?;
                    cursor.skip_past("}")?;
                }
                Declaration::Fragment => {
                    let (name, place) = (cursor.take(OpsToken::Word, "a name")?, cursor.place());
                    self.fragments.insert((name.into(), parameters(cursor)?.len()), place);
                    if cursor.eat("=") {
                        cursor.skip_past(";")?;
                    } else {
                        cursor.expect("{")?;
                        cursor.skip_past("}")?;
                    }
                }
            }
        }
        Ok(())
    }

    fn add_item(&mut self, sort: Sort, name: String, body: &Cursor) -> Read<()> {
        let next = u16::try_from(self.items.len() + 1)
            .map_err(|_| body.error("this dialect is too large"))?
            - 1;
        let place = *self.by_name[sort as usize].entry(name.clone()).or_insert(next);
        if place == next {
            self.items.push(IndexedItem { sort, name, bodies: Vec::new() });
        }
        self.items[usize::from(place)].bodies.push(body.place());
        Ok(())
    }
}

/// `($values, $sizes)`
pub fn parameters<'a>(cursor: &mut Cursor<'a>) -> Read<Vec<&'a str>> {
    cursor.expect("(")?;
    cursor.list_until(")", |cursor| {
        Ok(&cursor.take(OpsToken::Variable, "a parameter such as `$value`")?[1..])
    })
}
