//! `Display` for a single type, attribute, value or operation, printed without aliases.

use std::fmt;

use super::{Literals, PrintOptions, PrintedNames, Printer};
use crate::diagnostic::{abridged, quoted};
use crate::dialect::{Definition, Kind, Style};
use crate::ir::constant::Context;
use crate::ir::{Attribute, Definer, Operation, RawAttributeId, RawTypeId, Type, Value};
use crate::limits::MAX_PRINTED_BYTES;

const LOCAL: &PrintOptions = &PrintOptions::new().local_scope(true);
const GENERIC: &PrintOptions = &PrintOptions::new().local_scope(true).generic(true);

/// How many bytes of a type, and of an operation, an editor is given.
const LONGEST_TYPE: usize = 200;
const LONGEST_OPERATION: usize = 1000;

/// Runs `$print` with a new printer, and returns the text, cut short with `…` past `$limit`.
macro_rules! printed {
    ($context:expr, $limit:expr, |$printer:ident| $print:expr) => {{
        let context: &Context = $context;
        let literals = Literals::new(context);
        let mut $printer = Printer::new(&literals, LOCAL, $limit);
        $print;
        let is_cut = $printer.is_stopped();
        $printer.out + if is_cut { "…" } else { "" }
    }};
}

/// A type in backticks for a diagnostic, abbreviated if it is long.
pub fn brief(ty: Type) -> String {
    brief_attribute(Attribute { context: ty.context, id: ty.context.type_attribute(ty.id) })
}

pub fn brief_attribute(attribute: Attribute) -> String {
    let text = printed!(attribute.context, 200, |printer| printer.attribute(attribute.id));
    if text.len() > 200 || text.contains(char::is_control) {
        quoted(&text)
    } else {
        format!("`{text}`")
    }
}

pub fn abridged_type(ty: Type) -> String {
    abridged(&printed!(ty.context, LONGEST_TYPE, |printer| printer.ty(ty.id)), LONGEST_TYPE)
}

/// An operation with the names of its source, and without what its regions hold. `None` if it is
/// opaque, or if the type of one of its values is not known.
pub fn abridged_generic_form(operation: Operation) -> Option<String> {
    let literals = Literals::new(operation.context());
    let mut printer = Printer::new(&literals, GENERIC, LONGEST_OPERATION);
    printer.names = PrintedNames::from_source(operation.module().root()).into();
    printer.elides_regions = true;
    printer.operation(operation);
    printer.error.is_none().then(|| abridged(&printer.out, LONGEST_OPERATION))
}

/// An attribute as the syntax of `owner` spells a field of this kind and style.
pub fn spell_item(
    literals: &Literals,
    value: RawAttributeId,
    owner: &Definition,
    kind: &Kind,
    style: &Style,
    implied: Option<RawTypeId>,
) -> Option<String> {
    let mut printer = Printer::new(literals, LOCAL, MAX_PRINTED_BYTES);
    printer.styled(value, owner, kind, style, implied)?;
    (!printer.is_stopped()).then_some(printer.out)
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&printed!(self.context, MAX_PRINTED_BYTES, |printer| printer.ty(self.id)))
    }
}

impl fmt::Display for Attribute<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .pad(&printed!(self.context, MAX_PRINTED_BYTES, |printer| printer.attribute(self.id)))
    }
}

/// Prints the custom form, with the value names of the whole module. The text ends in `…` where
/// [`Module::print`](crate::ir::Module::print) would fail.
impl fmt::Display for Operation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = self
            .ancestors()
            .find(|outer| outer.has(crate::dialect::Trait::Isolated))
            .or(self.ancestors().last());
        formatter.write_str(&printed!(self.context(), MAX_PRINTED_BYTES, |printer| {
            printer.names = PrintedNames::of(scope.unwrap_or(*self), false).into();
            printer.operation(*self)
        }))
    }
}

/// Prints the defining operation, or the type and index of a block argument, as MLIR does.
impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ty = || self.ty().map_or_else(|| "<<UNKNOWN TYPE>>".into(), |ty| ty.to_string());
        match self.definer() {
            Definer::Operation { owner, .. } => owner.fmt(formatter),
            Definer::Block { number, .. } => {
                write!(formatter, "<block argument> of type '{}' at index: {number}", ty())
            }
            Definer::Opaque => formatter.write_str(self.spelling()),
        }
    }
}
