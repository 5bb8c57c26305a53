//! Changes to a file's text that leave all its other bytes alone.

mod attributes;
mod placement;
mod rename;
mod splice;
mod target;

use std::collections::BTreeMap;

pub use target::Target;

use crate::asm::Dialects;
use crate::diagnostic::{Code, Diagnostic, Findings, ParseError, quoted};
use crate::keywords::Visibility;
use crate::syntax::{self, Node, SourceFile, Symbol, Tree, symbols_in};
use attributes::Changes;
use splice::Splices;

/// Changes that wait to be made to a [`SourceFile`]. They work in any dialect, and keep comments,
/// names and layout.
///
/// Each takes an operation as a [`Function`](crate::Function), a [`Symbol`], or an
/// [`Operation`](crate::ir::Operation) of the IR that was read from the same text.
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
    /// By chunk, and then by node.
    planned: BTreeMap<usize, BTreeMap<usize, Plan>>,
    refusals: Findings,
}

/// What becomes of one operation.
#[derive(Debug, Default)]
struct Plan {
    attributes: Changes,
    visibility: Option<Visibility>,
    name: Option<String>,
    is_erased: bool,
}

impl SourceFile {
    /// Starts a set of changes. The file itself never changes.
    pub fn edit(&self) -> Edit<'_> {
        let (dialects, planned, refusals) = Default::default();
        Edit { file: self, dialects, planned, refusals }
    }
}

impl Edit<'_> {
    /// The grammars that say where an operation keeps its attributes and its visibility. Without
    /// one, they go where most dialects have them.
    pub fn dialects(&mut self, dialects: Dialects) -> &mut Self {
        self.dialects = dialects;
        self
    }

    /// Sets an entry of the operation's dictionary to a text such as `4 : i32`. An empty text or
    /// `unit` leaves the key alone there.
    pub fn set_attribute(&mut self, on: impl Into<Target>, key: &str, value: &str) -> &mut Self {
        let (target, value) = (on.into(), value.trim());
        let value = if value == "unit" { "" } else { value };
        match Tree::parse_attribute(value, &self.dialects.0) {
            Err(error) if !value.is_empty() => {
                let message = format!("{} is no attribute: {}", quoted(value), error.message());
                self.refusals.push(Diagnostic::new(Code::InvalidEdit, target.span, message));
                self
            }
            _ => self.plan(target, |plan| plan.attributes.set(key, Some(value.into()))),
        }
    }

    /// Removes an entry from the operation's dictionary, if it is there.
    pub fn remove_attribute(&mut self, on: impl Into<Target>, key: &str) -> &mut Self {
        self.plan(on.into(), |plan| plan.attributes.set(key, None))
    }

    /// Sets a symbol's visibility.
    pub fn set_visibility(&mut self, symbol: impl Into<Target>, to: Visibility) -> &mut Self {
        self.plan(symbol.into(), |plan| plan.visibility = Some(to))
    }

    /// Renames a symbol, and each reference to it in its chunk.
    pub fn rename_symbol(&mut self, symbol: impl Into<Target>, name: &str) -> &mut Self {
        self.plan(symbol.into(), |plan| plan.name = Some(name.into()))
    }

    /// Erases an operation with all in it. Uses of its results or of its symbol stay.
    pub fn erase(&mut self, operation: impl Into<Target>) -> &mut Self {
        self.plan(operation.into(), |plan| plan.is_erased = true)
    }

    /// The changed file. It is an error if a change cannot be made, at its place in the old text,
    /// or if the new text has a syntax error, at its place there.
    pub fn finish(&self) -> Result<SourceFile, ParseError> {
        let (text, mut refusals) = (self.file.text(), self.refusals.clone());
        let mut splices = Splices::default();
        for (&chunk, plans) in &self.planned {
            let Some(tree) = &self.file.chunks()[chunk].tree else { continue };
            self.carry_out(tree.root(text), plans, &mut splices, &mut refusals);
        }
        if !refusals.is_empty() {
            return Err(ParseError::new(text, refusals));
        }
        syntax::parse(splices.apply(text)).into_result()
    }

    fn plan(&mut self, target: Target, change: impl FnOnce(&mut Plan)) -> &mut Self {
        match target.find(self.file) {
            Ok((chunk, node)) => {
                change(self.planned.entry(chunk).or_default().entry(node.index()).or_default());
            }
            Err(refusal) => self.refusals.push(refusal),
        }
        self
    }

    fn carry_out(
        &self,
        root: Node,
        plans: &BTreeMap<usize, Plan>,
        splices: &mut Splices,
        refusals: &mut Findings,
    ) {
        let symbols: Vec<Symbol> = symbols_in(root).collect();
        let mut new_names = BTreeMap::new();
        for (&index, plan) in plans {
            let node = root.at(index);
            let symbol = symbols.binary_search_by_key(&index, |it| it.node.index()).ok();
            if plan.is_erased {
                splices.remove_lines(root.tokens().file(), node.span().range());
            } else if symbol.is_none() && (plan.name.is_some() || plan.visibility.is_some()) {
                refusals.push(refusal(node, "is no symbol"));
            } else {
                let mut attributes = plan.attributes.clone();
                if let Some((symbol, visibility)) = symbol.zip(plan.visibility) {
                    let symbol = symbols[symbol];
                    placement::visibility(
                        symbol,
                        visibility,
                        &self.dialects,
                        &mut attributes,
                        splices,
                    );
                }
                refusals.extend(attributes.make(node, &self.dialects, splices).err());
            }
            new_names.extend(symbol.zip(plan.name.as_deref()).filter(|_| !plan.is_erased));
        }
        let is_erased = |node: Node| plans.get(&node.index()).is_some_and(|plan| plan.is_erased);
        refusals.extend(rename::clashes(&symbols, &new_names, is_erased));
        rename::rename(root, &symbols, &new_names, splices);
    }
}

fn refusal(operation: Node, problem: &str) -> Diagnostic {
    let message = format!("{} {problem}", quoted(&operation.operation_name()));
    Diagnostic::new(Code::InvalidEdit, operation.tokens().span(operation.name_token()), message)
}
