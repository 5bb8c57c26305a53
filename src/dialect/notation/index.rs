//! Finds the items of a dialect, without reading their bodies.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Read;
use super::cursor::{Cursor, GrammarOffset, OpsToken};
use super::enumeration::LazyEnum;
use crate::dialect::{GrammarFile, Sort};

/// The latest version of the notation. It only adds to the earlier ones, so all are read alike.
const VERSION: u64 = 2;

/// The part of a file from one `dialect name;` to the next.
#[derive(Clone, Debug)]
pub struct Section {
    pub dialect: String,
    /// The `open` and `closed` clauses: each is an index into [`Index::is_open`] and its new value.
    openness: Vec<(usize, bool)>,
    pub is_lenient: bool,
    /// Whether it takes the place of the earlier sections, and does not amend them.
    pub replaces: bool,
    /// Whether its file [is sealed](GrammarFile::seal).
    pub is_sealed: bool,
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
    /// Where the body of each named constraint starts.
    pub constraints: FxHashMap<String, GrammarOffset>,
    /// For each [`Sort`], and last for operations in generic form: whether names that are not
    /// declared are allowed.
    pub is_open: [bool; 4],
    pub is_replaced: bool,
}

#[derive(Debug)]
pub struct IndexedItem {
    pub sort: Sort,
    pub name: String,
    /// Where the body of each declaration starts. A later declaration amends the earlier ones.
    pub bodies: Vec<GrammarOffset>,
    /// The built-in declarations, if the first of `bodies` replaces them.
    pub replaced: Option<Replaced>,
}

#[derive(Debug, Default)]
pub struct Replaced {
    /// What TableGen said. A grammar that is wholly written by hand has none of these.
    pub imported: Vec<GrammarOffset>,
    pub by_hand: Vec<GrammarOffset>,
}

pub fn sections(file: &Arc<GrammarFile>) -> Read<Vec<Section>> {
    if file.is_sealed() {
        return Ok(vec![Section { is_sealed: true, ..only_section(file)? }]);
    }
    let mut cursor = after_version(file)?;
    let mut sections = Vec::new();
    while cursor.token != OpsToken::End {
        sections.push(section(&mut cursor)?);
        Index::default().add_items(&mut cursor, false)?;
    }
    Ok(sections)
}

/// Like [`sections`] for a file that is known to load, and has exactly one section. The items are not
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
    if !(1..=VERSION).contains(&version) {
        let message = format!(
            "this release of mlirkit reads versions 1 to {VERSION} of the notation, not {version}"
        );
        return Err(cursor.error_behind(message));
    }
    cursor.expect(";")?;
    Ok(cursor)
}

const SORTS: [(&str, usize); 4] = [("ops", 0), ("types", 1), ("attributes", 2), ("generic_ops", 3)];

/// `dialect transform open ops, types;`, `dialect torch lenient;`, `dialect arith replace;`
fn section(cursor: &mut Cursor) -> Read<Section> {
    cursor.expect("dialect")?;
    let dialect = cursor.take(OpsToken::Word, "the dialect's name")?.to_owned();
    if dialect.contains('.') {
        return Err(cursor.error_behind("a dialect cannot have a `.` in its name"));
    }
    let replaces = cursor.eat("replace");
    let (is_lenient, mut openness) = (cursor.eat("lenient"), Vec::new());
    while cursor.is("open") || cursor.is("closed") {
        let is_open = cursor.advance() == "open";
        openness
            .extend(cursor.list(|cursor| Ok((cursor.choose(&SORTS, "a sort of item")?, is_open)))?);
    }
    cursor.expect(";")?;
    Ok(Section { dialect, openness, is_lenient, replaces, is_sealed: false, start: cursor.place() })
}

#[derive(Clone, Copy)]
enum Declaration {
    Item(Sort),
    Enum,
    Fragment,
    Constraint,
}

const DECLARATIONS: [(&str, Declaration); 7] = [
    ("op", Declaration::Item(Sort::Operation)),
    ("type", Declaration::Item(Sort::Type)),
    ("attribute", Declaration::Item(Sort::Attribute)),
    ("enum", Declaration::Enum),
    ("flags", Declaration::Enum),
    ("fragment", Declaration::Fragment),
    ("constraint", Declaration::Constraint),
];

impl Index {
    pub fn new(sections: &[Section]) -> Read<Index> {
        let mut index = Index::default();
        for section in sections {
            let earlier = section.replaces.then(|| index.start_again(sections));
            index.add_section(section)?;
            earlier.into_iter().flatten().try_for_each(|item| index.inherit(item, &sections[0]))?;
        }
        Ok(index)
    }

    fn add_section(&mut self, section: &Section) -> Read<()> {
        section.openness.iter().for_each(|&(sort, is_open)| self.is_open[sort] = is_open);
        let is_known_to_load = section.is_sealed || section.start.file.is_embedded();
        self.add_items(&mut Cursor::at(&section.start), is_known_to_load)
    }

    /// Takes out all items. The enums, fragments and constraints stay, and so does what an overlay has opened.
    fn start_again(&mut self, sections: &[Section]) -> Vec<IndexedItem> {
        (self.by_name, self.is_open) = Default::default();
        self.is_replaced = true;
        let overlays =
            sections.iter().skip(1).filter(|it| it.start.file.is_embedded() && !it.is_lenient);
        overlays
            .flat_map(|it| &it.openness)
            .for_each(|&(sort, is_open)| self.is_open[sort] = is_open);
        std::mem::take(&mut self.items)
    }

    /// Notes the built-in part of a replaced item. If the replacement lacks the item, it is dropped,
    /// unless it may be one that TableGen does not know.
    fn inherit(&mut self, earlier: IndexedItem, first: &Section) -> Read<()> {
        let IndexedItem { sort, name, bodies, replaced } = earlier;
        let replaced = replaced.unwrap_or_else(|| {
            let built_in = bodies.into_iter().filter(|it| it.file.is_embedded());
            let is_imported =
                |it: &GrammarOffset| Arc::ptr_eq(&it.file, &first.start.file) && !first.is_lenient;
            let (imported, by_hand) = built_in.partition(is_imported);
            Replaced { imported, by_hand }
        });
        let is_in_cpp = replaced.imported.is_empty()
            || (sort != Sort::Operation && self.is_open[sort as usize]);
        match self.by_name[sort as usize].get(&name) {
            _ if replaced.by_hand.is_empty() && replaced.imported.is_empty() => {}
            Some(&place) => self.items[usize::from(place)].replaced = Some(replaced),
            None if is_in_cpp && !replaced.by_hand.is_empty() && !first.is_lenient => {
                for body in replaced.imported.iter().chain(&replaced.by_hand) {
                    self.add_item(sort, name.clone(), &Cursor::at(body))?;
                }
            }
            None => {}
        }
        Ok(())
    }

    fn add_items(&mut self, cursor: &mut Cursor, is_known_to_load: bool) -> Read<()> {
        let skip_past = |cursor: &mut Cursor, sign: &str| match is_known_to_load {
            true => cursor.leap_past(sign.as_bytes()[0]),
            false => cursor.skip_past(sign),
        };
        while cursor.token != OpsToken::End && !cursor.is("dialect") {
            let start = cursor.place();
            match cursor.choose(&DECLARATIONS, "a declaration")? {
                Declaration::Item(sort) => {
                    for name in cursor.list(|cursor| cursor.name("a name"))? {
                        self.add_item(sort, name, cursor)?;
                    }
                    cursor.expect("{")?;
                    skip_past(cursor, "}")?;
                }
                Declaration::Enum => {
                    self.enums
                        .insert(cursor.take(OpsToken::Word, "a name")?.into(), LazyEnum::at(start));
                    skip_past(cursor, "{")?;
                    skip_past(cursor, "}")?;
                }
                Declaration::Constraint => {
                    let name = cursor.take(OpsToken::Word, "a name")?;
                    cursor.expect("=")?;
                    self.constraints.insert(name.into(), cursor.place());
                    skip_past(cursor, ";")?;
                }
                Declaration::Fragment => {
                    let (name, place) = (cursor.take(OpsToken::Word, "a name")?, cursor.place());
                    self.fragments.insert((name.into(), parameters(cursor)?.len()), place);
                    if cursor.eat("=") {
                        skip_past(cursor, ";")?;
                    } else {
                        cursor.expect("{")?;
                        skip_past(cursor, "}")?;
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
            self.items.push(IndexedItem { sort, name, bodies: Vec::new(), replaced: None });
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
