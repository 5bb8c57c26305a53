//! `Display` for a single type, attribute, value or operation, printed without aliases.

use std::fmt;

use super::{Literals, PrintOptions, PrintedNames, Printer};
use crate::diagnostic::quoted;
use crate::ir::constant::Context;
use crate::ir::{Attribute, Definer, Operation, Type, Value};
use crate::limits::MAX_PRINTED_BYTES;

const LOCAL: &PrintOptions = &PrintOptions::new().local_scope(true);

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

impl fmt::Debug for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Type({self})")
    }
}

impl fmt::Debug for Attribute<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Attribute({self})")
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
