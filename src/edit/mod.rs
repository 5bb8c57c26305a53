//! Changes to a file's text that leave all its other bytes alone.
//!
//! `original` finds each operation, `plan` turns what is asked of it into `splice`s, and `read_back`
//! checks the text that those give.

mod attributes;
mod dictionary;
mod grammar;
mod original;
mod placement;
mod plan;
mod read_back;

mod rename;
mod splice;
mod target;
mod visibility;

use std::collections::BTreeMap;

pub use target::Target;

use crate::analysis::{Dialects, LoadOptions};
use crate::diagnostic::{Code, Diagnostic, Findings, ParseError, quoted};
use crate::keywords::Visibility;
use crate::syntax::{self, Node, SourceFile};
use original::Original;
use plan::Change;
use splice::Splices;

/// Changes that wait to be made to a [`SourceFile`]. They work in any dialect, and keep comments,
/// names and layout.
///
/// Each takes an operation as a [`Function`](crate::Function), a [`Symbol`](crate::Symbol), or
/// an [`Operation`](crate::ir::Operation) of the IR that was read from the same text.
///
/// # Limits
///
/// - Each changed chunk is read back. If it had no errors, a change that gives it one is refused,
///   except for what [`erase`](Self::erase) leaves undefined. That check knows no more than
///   [`load`](crate::load) does.
/// - An operation of an unknown dialect gets its first dictionary only if it has one of two plain
///   shapes: nothing but operands and symbols before its `:`, or a function or a module, which takes
///   `attributes {…}` before its body. Any other is refused. Its visibility goes after its name.
///   Those places are conventions, so give its grammar to [`dialects`](Self::dialects) to be sure.
/// - Where such an operation ends is a guess too, so it is refused if another may follow on its line.
/// - An operation whose grammar is opaque, or does not fit its text, gets no first dictionary.
/// - An operation that is only implied, such as a terminator that is left out, is refused.
///
/// ```
/// let file = mlirkit::parse("func.func @old() { // stays\n  call @old() : () -> ()\n  return\n}");
/// let function = file.functions().next().unwrap();
///
/// let mut edit = file.edit();
/// edit.rename_symbol(function, "new").set_visibility(function, mlirkit::Visibility::Private);
/// assert_eq!(
///     edit.finish()?.text(),
///     "func.func private @new() { // stays\n  call @new() : () -> ()\n  return\n}",
/// );
/// # Ok::<(), mlirkit::ParseError>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing changes before `finish`"]
pub struct Edit<'a> {
    file: &'a SourceFile,
    dialects: Dialects,
    changes: Vec<(Target, Change)>,
}

impl SourceFile {
    /// Starts a set of changes. The file itself never changes.
    pub fn edit(&self) -> Edit<'_> {
        Edit { file: self, dialects: Dialects::default(), changes: Vec::new() }
    }
}

impl Edit<'_> {
    /// The grammars that say where an operation ends, and where it keeps its attributes and its
    /// visibility. The default is upstream's.
    pub fn dialects(&mut self, dialects: Dialects) -> &mut Self {
        self.dialects = dialects;
        self
    }

    /// Sets an entry of the operation's dictionary to a text such as `4 : i32`. An empty text or
    /// `unit` leaves the key alone there.
    ///
    /// The text must be one attribute without comments, and is written as it is. An attribute that
    /// the operation's own syntax spells, such as the `callee` of a call, is refused. So is one in a
    /// dictionary that an alias stands for.
    pub fn set_attribute(&mut self, on: impl Into<Target>, key: &str, value: &str) -> &mut Self {
        let value = Some(value.trim()).filter(|&value| value != "unit").unwrap_or_default();
        self.add(on, Change::Attribute(key.into(), Some(value.into())))
    }

    /// Removes an entry from the operation's dictionary, if it is there. Comments stay.
    ///
    /// An attribute that is written in the operation's own syntax or in an alias is refused.
    /// Without a grammar, only dictionaries are searched.
    pub fn remove_attribute(&mut self, on: impl Into<Target>, key: &str) -> &mut Self {
        self.add(on, Change::Attribute(key.into(), None))
    }

    /// Sets a symbol's visibility.
    pub fn set_visibility(&mut self, symbol: impl Into<Target>, to: Visibility) -> &mut Self {
        self.add(symbol, Change::Visibility(to))
    }

    /// Renames a symbol, and each reference to it in its chunk. Strings and comments stay.
    ///
    /// A reference is looked up in the nearest symbol table, and one in an alias wherever the alias
    /// is used. An operation without a grammar counts as a table for the names that it defines.
    /// The change is refused if the name is taken, or if a reference may mean another symbol too.
    pub fn rename_symbol(&mut self, symbol: impl Into<Target>, name: &str) -> &mut Self {
        self.add(symbol, Change::Name(name.into()))
    }

    /// Erases an operation with all in it. Uses of its results or of its symbol stay.
    ///
    /// It is refused in a chunk with a syntax error.
    pub fn erase(&mut self, operation: impl Into<Target>) -> &mut Self {
        self.add(operation, Change::Erase)
    }

    /// The changed file. It is an error if a change cannot be made, at its place in the old text,
    /// or if a syntax error of the old text is still there, at its place in the new one.
    pub fn finish(&self) -> Result<SourceFile, ParseError> {
        let (text, chunks) = (self.file.text(), self.file.chunks());
        let mut by_chunk: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for change in &self.changes {
            let chunk = chunks.partition_point(|chunk| chunk.range.end <= change.0.span.start());
            by_chunk.entry(chunk).or_default().push(change);
        }
        let source = LoadOptions::new().source(text.into());
        let (mut splices, mut refusals) = (Splices::default(), Findings::default());
        for (chunk, changes) in by_chunk {
            match chunks.get(chunk).and_then(|it| Original::new(&source, it, &self.dialects)) {
                Some(original) => {
                    splices.append(plan::carry_out(&original, &changes, &mut refusals))
                }
                None => refusals.extend(changes.iter().map(|(target, _)| target.not_written())),
            }
        }
        if !refusals.is_empty() {
            return Err(ParseError::new(text, refusals));
        }
        syntax::parse(splices.apply(text, 0..text.len()).text).into_result()
    }

    fn add(&mut self, target: impl Into<Target>, change: Change) -> &mut Self {
        self.changes.push((target.into(), change));
        self
    }
}

fn refusal(operation: Node, problem: &str) -> Diagnostic {
    let message = format!("{} {problem}", quoted(&operation.operation_name()));
    Diagnostic::new(Code::InvalidEdit, operation.tokens().span(operation.name_token()), message)
}
