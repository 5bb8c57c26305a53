//! Prints IR as mlir-opt does.
//!
//! The first pass over the module only collects the `aliases`, since aliases are numbered by depth
//! and defined before their uses. `names` numbers the values and blocks.

mod affine;
mod aliases;
mod attribute;
mod body;
mod compound;
mod custom;
mod debug;
mod display;
mod elements;
mod hint;
mod item;
mod names;
mod operation;
mod options;
mod progress;
mod region;
mod resources;
mod template;
mod types;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use display::{abridged_generic_form, abridged_type, brief, brief_attribute, spell_item};
pub use options::{PrintError, PrintOptions};

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::constant::Context;
use crate::ir::form::Cell;
use crate::ir::form::Literals;
use crate::ir::graph::NODES_PER_OPERATION;
use crate::ir::layout::Layout;
use crate::ir::{Module, Operation, RawOperationId, RawValueId};
use crate::lexer::string;
use crate::limits::{MAX_PRINT_GROWTH, MAX_PRINTED_BYTES};
use crate::pipeline;
use aliases::Aliases;
use names::PrintedNames;

struct Printer<'m> {
    context: &'m Context,
    literals: &'m Literals<'m>,
    options: &'m PrintOptions,
    out: String,
    /// Printing stops once the output exceeds this many bytes.
    limit: usize,
    indent: usize,
    /// Whether to omit the space before the next syntax element, because a separator ended with
    /// one.
    skips_space: bool,
    /// Whether each region is printed as `{…}`.
    elides_regions: bool,
    aliases: Aliases<'m>,
    names: Arc<PrintedNames<'m>>,
    /// The arguments that are printed with the name of an operand, each with that operand.
    shadows: FxHashMap<RawValueId, RawValueId>,
    default_dialect: &'m str,
    /// The cached text of each type that contains no alias, indexed by type id.
    type_texts: Vec<Option<Box<str>>>,
    /// The operations whose custom form was tried and could not express them.
    generic_only: FxHashSet<RawOperationId>,
    templates: Option<&'m template::Templates>,
    recording: Option<template::Recording>,
    error: Option<Diagnostic>,
    layout: Layout,
    spare_cells: Vec<Vec<Cell>>,
}

impl Module {
    /// The module as mlir-opt 22 prints it, up to its last line feed.
    ///
    /// Printing does not [`verify`](Self::verify), but fails if changes left IR that text cannot
    /// express: a use of a value or a block outside its defining region, a name in an
    /// [opaque](Operation::is_opaque) operation that would now refer to something else, or two
    /// definitions of one `distinct[N]` or named struct.
    ///
    /// A module with opaque operations keeps the value names of its source. If changes make two
    /// names clash, a value that no opaque text mentions is renamed.
    ///
    /// ```
    /// use mlirkit::{PrintOptions, ir::Module};
    ///
    /// let module = Module::parse("%answer = arith.constant 42 : i32")?;
    /// assert_eq!(module.print(&PrintOptions::new())?, "module {\n  %c42_i32 = arith.constant 42 : i32\n}\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn print(&self, options: &PrintOptions) -> Result<String, PrintError> {
        self.print_from(self.root(), options)
    }

    /// A dump as a pass manager prints it: an operation without a module is in local scope.
    pub(crate) fn print_fragment(&self, options: &PrintOptions) -> Result<String, PrintError> {
        let mut operations = self.body().operations();
        match (self.root().whole_span(), operations.next(), operations.next()) {
            (None, Some(only), None) => self.print_from(only, &options.clone().local_scope(true)),
            _ => self.print(options),
        }
    }

    fn print_from(&self, top: Operation, options: &PrintOptions) -> Result<String, PrintError> {
        self.check_constants()?;
        let (renamed, literals) = (self.values_to_rename()?, Literals::new(&self.context));
        // Operations that were built have no source, so each counts as a short line.
        let size = self.source().len().max(16 * self.store.operations.len());
        let templates = template::Templates::new(self.store.operations.len());
        let mut printer =
            Printer::new(&literals, options, MAX_PRINTED_BYTES + MAX_PRINT_GROWTH * size);
        printer.templates = Some(&templates);
        let (names, ()) = pipeline::beside(
            self.store.operations.len() * NODES_PER_OPERATION,
            || PrintedNames::without(&renamed, self.root(), options.is_generic),
            || printer.collect_aliases(top),
        );
        printer.names = names.into();
        printer.module(top);
        printer.finish(top.span()).map_err(PrintError::from)
    }
}

impl<'m> Printer<'m> {
    fn new(literals: &'m Literals<'m>, options: &'m PrintOptions, limit: usize) -> Self {
        Printer {
            context: literals.context,
            literals,
            options,
            out: String::new(),
            limit,
            indent: 0,
            skips_space: false,
            elides_regions: false,
            aliases: Aliases::default(),
            names: Arc::default(),
            shadows: FxHashMap::default(),
            default_dialect: "builtin",
            type_texts: Vec::new(),
            generic_only: FxHashSet::default(),
            templates: None,
            recording: None,
            error: None,
            layout: Layout::new(),
            spare_cells: Vec::new(),
        }
    }

    /// The first pass. Its output is discarded, so it can run before the values are named.
    fn collect_aliases(&mut self, root: Operation<'m>) {
        self.aliases.start_collecting(!self.options.is_local_scope);
        self.operation(root);
    }

    fn module(&mut self, root: Operation<'m>) {
        if self.is_stopped() {
            return;
        }
        self.out.clear();
        self.aliases.finish_collecting();
        self.source_alias_definitions();
        self.alias_definitions(false);
        self.operation(root);
        self.out.push('\n');
        self.alias_definitions(true);
        self.resources(root.module());
    }

    fn finish(self, span: Span) -> Result<String, Diagnostic> {
        if self.out.len() > self.limit {
            return Err(Diagnostic::new(
                Code::LimitExceeded,
                span,
                format!("this would print as more than {} bytes", self.limit),
            ));
        }
        self.error.map_or(Ok(self.out), Err)
    }

    #[inline]
    fn is_stopped(&self) -> bool {
        self.out.len() > self.limit || self.error.is_some()
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) {
        self.out.push_str(itoa::Buffer::new().format(number));
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        self.pad();
    }

    fn pad(&mut self) {
        string::pad(self.indent, &mut self.out);
    }

    #[inline]
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if self.is_stopped() {
                return;
            }
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    fn enclosed<T>(
        &mut self,
        [opener, closer]: [&str; 2],
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        self.text(opener);
        self.list(items, print);
        self.text(closer);
    }
}
