//! Changes to a file's text that leave all its other bytes alone.
//!
//! `original` finds each target operation, `plan` turns the requested changes into `splice`s, and
//! `read_back` checks the resulting text.

mod attributes;
mod grammar;
mod original;
mod placement;
mod plan;
mod read_back;
mod rename;
mod replace;
mod shorthand;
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
pub(crate) use rename::rename;
pub(crate) use splice::Splices;

/// A queue of changes to a [`SourceFile`]. The changes work in any dialect, and preserve comments,
/// names and layout.
///
/// Each method takes its operation as a [`Function`](crate::Function), a [`Symbol`](crate::Symbol),
/// or an [`Operation`](crate::ir::Operation) of IR that was read from the same text.
///
/// # Limits
///
/// - Each changed chunk is parsed and verified again. If the chunk had no errors, a change that
///   introduces one is refused, except for names that [`erase`](Self::erase) leaves undefined. This
///   check finds only what [`load`](crate::load) would.
/// - An operation of an unknown dialect can gain a first dictionary in only two cases: it has
///   nothing but operands and symbols before its `:`, or it is a function or a module, which takes
///   `attributes {…}` before its body. A visibility goes after the operation's name. These places
///   are only conventions, so give the grammar to [`dialects`](Self::dialects) to be sure.
/// - The end of such an operation is also a guess, so a change is refused if another operation may
///   follow on the same line.
/// - An operation whose grammar is opaque, or does not fit its text, gets no first dictionary.
/// - An operation that is not in the text, such as an implicit terminator, cannot be changed.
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
    /// Sets the grammars that say where an operation ends and where its attributes and visibility
    /// go. The default is the upstream dialects.
    pub fn dialects(&mut self, dialects: Dialects) -> &mut Self {
        self.dialects = dialects;
        self
    }

    /// Sets an entry of the operation's dictionary to a text such as `4 : i32`. An empty text or
    /// `unit` writes only the key.
    ///
    /// The text must be one attribute without comments, and is inserted verbatim. The change is
    /// refused if the operation's own syntax spells the attribute, such as the `callee` of a call,
    /// which [`replace_attribute`](Self::replace_attribute) can change. It is also refused if the
    /// entry is in a dictionary that an alias stands for.
    pub fn set_attribute(&mut self, on: impl Into<Target>, key: &str, value: &str) -> &mut Self {
        let value = Some(value.trim()).filter(|&value| value != "unit").unwrap_or_default();
        self.add(on, Change::Attribute(key.into(), Some(value.into())))
    }

    /// Gives an attribute another value wherever it is written, in a dictionary or in the
    /// operation's own syntax: a constant's `value`, a call's `callee`, a comparison's `predicate`.
    ///
    /// The value is an attribute, the case of an enum, or what the syntax has in that place. The old
    /// value completes it: a number or a `dense<…>` keeps the type, a number for a tensor is a splat,
    /// and a bare name for a reference is a symbol. The change is refused if the attribute follows
    /// from other text, or if the syntax has a clause for it that this operation lacks. In a text
    /// without warnings, an edit with a replacement may add no warning either.
    ///
    /// ```
    /// let file = mlirkit::parse("%a = arith.constant 1 : i8\n%b = arith.cmpi eq, %a, %a : i8");
    /// let module = file.to_ir()?;
    /// let all = Vec::from_iter(module.body().operations());
    ///
    /// let mut edit = file.edit();
    /// edit.replace_attribute(all[0], "value", "7").replace_attribute(all[1], "predicate", "slt");
    /// assert_eq!(edit.finish()?.text(), "%a = arith.constant 7 : i8\n%b = arith.cmpi slt, %a, %a : i8");
    /// # Ok::<(), mlirkit::ParseError>(())
    /// ```
    pub fn replace_attribute(
        &mut self,
        on: impl Into<Target>,
        key: &str,
        value: &str,
    ) -> &mut Self {
        self.add(on, Change::Replacement(key.into(), value.trim().into()))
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

    /// Renames a symbol and every reference to it in the same chunk. Strings and comments stay.
    ///
    /// A reference is looked up in the nearest symbol table; a reference in an alias is looked up
    /// at each use of the alias. An opaque operation counts as a table for the symbols inside it.
    /// The change is refused if the name is taken, or if a reference may also mean another symbol.
    pub fn rename_symbol(&mut self, symbol: impl Into<Target>, name: &str) -> &mut Self {
        self.add(symbol, Change::Name(name.into()))
    }

    /// Erases an operation and everything nested in it. Uses of its results or its symbol stay.
    ///
    /// The change is refused in a chunk with a syntax error.
    pub fn erase(&mut self, operation: impl Into<Target>) -> &mut Self {
        self.add(operation, Change::Erase)
    }

    /// Applies the changes and returns the new file. A refused change is an error at its position
    /// in the old text. A syntax error that remains is an error at its position in the new text.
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
