//! A file as it is compared: a tree of hashes, wired by variables, with no names and no IR.

mod build;
mod extras;
mod fingerprint;
mod variables;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::DiffOptions;
use super::hash::of_bytes;
use crate::diagnostic::Span;
use crate::ir::graph::{ArenaRange, Source};
use crate::lexer::chunk::{self, Contents, Part};
use crate::lexer::{Slice, trivia};
use crate::limits::MAX_FILE_BYTES;

/// The index of an item or a variable that does not exist.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    File,
    Chunk,
    Operation,
    Region,
    Block,
    /// A resource, or a line of another language.
    Line,
}

#[derive(Clone)]
pub struct Item {
    pub kind: ItemKind,
    /// The hash of all that it says itself, but for which values and blocks it uses.
    pub shape: u64,
    /// The index of its name in [`Skeleton::names`]. A chunk has that of its first symbol.
    pub name: u32,
    /// The same for the symbol that it defines, or a resource's key, or else [`NONE`].
    pub symbol: u32,
    /// Whether its place among its siblings means nothing, as for a symbol in a table.
    pub is_unordered: bool,
    pub parent: u32,
    /// The index of the first later item that is not in it.
    pub end: u32,
    /// Its text, or the label of a block. Empty if it is only implied.
    pub span: Span,
    uses: ArenaRange,
    definitions: ArenaRange,
}

pub struct Alias {
    pub chunk: Span,
    pub name: Span,
    pub definition: Span,
    pub value: u64,
}

pub struct Skeleton {
    source: Arc<Source>,
    /// Parents first. The first is the file.
    pub items: Vec<Item>,
    /// The lists of variables that items use and define. A variable is a value or a block.
    variables: Vec<u32>,
    /// The item that defines each variable, or [`NONE`].
    pub definers: Vec<u32>,
    /// The names of operations and symbols, each with its hash.
    names: Vec<(Box<str>, u64)>,
    name_indices: FxHashMap<Box<str>, u32>,
    pub aliases: Vec<Alias>,
}

impl Skeleton {
    pub fn of_file(text: String, options: &DiffOptions) -> Skeleton {
        Skeleton::of_source(Source { text, ..Source::default() }.into(), options, false)
    }

    /// The same file, with each line that starts with a bare word as part of the operation before.
    pub fn without_indentation(&self, options: &DiffOptions) -> Skeleton {
        Skeleton::of_source(self.source.clone(), options, true)
    }

    fn of_source(
        source: Arc<Source>,
        options: &DiffOptions,
        ignores_indentation: bool,
    ) -> Skeleton {
        let mut skeleton = Skeleton::empty(source.clone());
        for part in chunk::split(&source.text).0 {
            match part.contents {
                Contents::Log => {}
                _ if source.text.len() > MAX_FILE_BYTES => {
                    skeleton.add_line(0, "", Span::empty(0), of_bytes(source.text.as_bytes()))
                }
                Contents::OtherLanguage => skeleton.add_lines(&part),
                _ => {
                    let before = skeleton.items.len();
                    let slice = Slice { ignores_indentation, ..Slice::from(&part) };
                    if !build::add_chunk(&mut skeleton, slice, options) {
                        skeleton.items.truncate(before);
                    }
                }
            }
        }
        skeleton.close(0);
        skeleton
    }

    /// The skeleton of one dump, given without its header.
    pub fn of_dump(text: String, options: &DiffOptions) -> Skeleton {
        let slice = Slice { is_fragment: true, ..Slice::from(0..text.len()) };
        let mut skeleton = Skeleton::empty(Source { text, ..Source::default() }.into());
        build::add_chunk(&mut skeleton, slice, options);
        skeleton.close(0);
        skeleton
    }

    fn empty(source: Arc<Source>) -> Skeleton {
        let (items, variables, definers, names, name_indices, aliases) = Default::default();
        let mut skeleton =
            Skeleton { source, items, variables, definers, names, name_indices, aliases };
        skeleton.intern("");
        skeleton.open(ItemKind::File, NONE, Span::empty(0));
        skeleton
    }

    /// The operation of a dump: its module, or the one operation in an implied module.
    pub fn top_operation(&self) -> u32 {
        // The file and its one chunk come first.
        const ROOT: u32 = 2;
        let mut inside =
            self.children(ROOT).flat_map(|it| self.children(it)).flat_map(|it| self.children(it));
        let only = inside.next().filter(|_| !self.is_written(ROOT) && inside.next().is_none());
        only.unwrap_or(ROOT)
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    #[inline]
    pub fn item(&self, index: u32) -> &Item {
        &self.items[index as usize]
    }

    #[inline]
    pub fn children(&self, parent: u32) -> impl Iterator<Item = u32> + Clone {
        let end = self.item(parent).end;
        let within = move |index| Some(index).filter(|&index| index < end);
        std::iter::successors(within(parent + 1), move |&child| within(self.item(child).end))
    }

    pub fn is_written(&self, index: u32) -> bool {
        !self.item(index).span.range().is_empty()
    }

    /// The item and those around it, innermost first.
    pub fn ancestors(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&it| {
            Some(self.item(it).parent).filter(|&it| it != NONE)
        })
    }

    #[inline]
    pub fn uses(&self, index: u32) -> &[u32] {
        &self.variables[self.item(index).uses.range()]
    }

    /// An operation's results, and what its opaque text binds; a block, and its arguments.
    #[inline]
    pub fn definitions(&self, index: u32) -> &[u32] {
        &self.variables[self.item(index).definitions.range()]
    }

    pub fn name(&self, index: u32) -> &str {
        &self.names[self.item(index).name as usize].0
    }

    #[inline]
    pub fn name_hash(&self, index: u32) -> u64 {
        self.names[self.item(index).name as usize].1
    }

    pub fn symbol(&self, index: u32) -> Option<&str> {
        Some(&self.names.get(self.item(index).symbol as usize)?.0)
    }

    fn intern(&mut self, name: &str) -> u32 {
        self.name_indices.get(name).copied().unwrap_or_else(|| {
            let index = self.names.len() as u32;
            self.names.push((name.into(), of_bytes(name.as_bytes())));
            self.name_indices.insert(name.into(), index);
            index
        })
    }

    /// Adds an item, which has no children unless it is [closed](Self::close) after them.
    #[inline]
    fn open(&mut self, kind: ItemKind, parent: u32, span: Span) -> u32 {
        let (index, (uses, definitions)) = (self.items.len() as u32, Default::default());
        let (shape, name, symbol, is_unordered, end) = (kind as u64, 0, NONE, false, index + 1);
        self.items.push(Item {
            kind,
            shape,
            name,
            symbol,
            is_unordered,
            parent,
            end,
            span,
            uses,
            definitions,
        });
        index
    }

    #[inline]
    fn close(&mut self, index: u32) {
        self.items[index as usize].end = self.items.len() as u32;
    }

    fn add_line(&mut self, parent: u32, key: &str, span: Span, shape: u64) {
        let symbol = if key.is_empty() { NONE } else { self.intern(key) };
        let index = self.open(ItemKind::Line, parent, span) as usize;
        let item = &mut self.items[index];
        (item.shape, item.symbol, item.is_unordered) = (shape, symbol, symbol != NONE);
    }

    fn add_lines(&mut self, part: &Part) {
        let source = self.source.clone();
        for line in trivia::lines(&source.text[part.range.clone()]).map(|it| it.text.trim_end()) {
            if !line.is_empty() && !line.trim_start().starts_with("//") {
                self.add_line(0, "", Span::of(line, &source.text), of_bytes(line.as_bytes()));
            }
        }
    }
}
