//! The operands, results, attributes, regions and successors of an operation.

use super::{Stated, Translation, property};
use crate::import::class::{self, ClassSort};
use crate::import::dialect::Shared;
use crate::import::item::{self, Detail};
use crate::import::kind::ImportedKind;
use crate::import::record::Record;
use crate::import::{cpp, idiom};

const TYPE_CLASSES: [(&str, &str); 7] = [
    ("TensorType", "tensor"),
    ("RankedTensorType", "ranked_tensor"),
    ("BaseMemRefType", "memref"),
    ("MemRefType", "ranked_memref"),
    ("VectorType", "vector"),
    ("ComplexType", "complex"),
    ("FunctionType", "function"),
];

impl Translation<'_> {
    /// Declares the operands or the results, and returns them as `$name`.
    pub(super) fn values(&mut self, field: &str, noun: &str) -> Vec<String> {
        let values = self.op.arguments(field);
        let values = values
            .filter_map(|it| Some((it.name, it.record.filter(|it| it.is("TypeConstraint"))?)));
        let (mut variables, mut declarations) = (Vec::new(), Vec::new());
        for (index, (name, constraint)) in values.enumerate() {
            let name = name.map_or_else(|| format!("{noun}{index}"), String::from);
            let arity = match constraint {
                _ if constraint.is("VariadicOfVariadic") => {
                    format!("**(${})", constraint.text("segmentAttrName"))
                }
                _ if constraint.is("Variadic") => "*".into(),
                _ if constraint.is("Optional") => "?".into(),
                _ => String::new(),
            };
            let base =
                constraint.record("baseType").filter(|_| !arity.is_empty()).unwrap_or(constraint);
            let types = self.types(base, &arity).map(|types| format!(": {types}"));
            let fixed = types.as_ref().and_then(|it| it.split('"').nth(1));
            let stated = fixed.map_or(Stated::Nothing, |it| Stated::FixedType(it.into()));
            self.constrained.push((format!("${name}"), base, stated));
            declarations.push(format!("{name}{arity}{}", types.unwrap_or_default()));
            variables.push(format!("${name}"));
            self.lists.extend((arity == "*").then(|| format!("${name}")));
        }
        self.item.state(&format!("{noun}s"), declarations);
        variables
    }

    /// The class of a value's type, its fixed type, or both.
    fn types(&mut self, constraint: Record, arity: &str) -> Option<String> {
        let builder = constraint.text("builderCall");
        let built = cpp::built_type(builder, self.op).filter(|_| self.detail == Detail::Full);
        if !builder.is_empty() && built.is_none() {
            self.traits.push("inferred_types");
        }
        let class = self.class(constraint).filter(|_| !arity.starts_with('*'));
        match (built.map(|it| item::string(&it)), class) {
            (Some(built), Some(defined)) if defined.starts_with('!') || defined == "foreign" => {
                Some(format!("{defined} = {built}"))
            }
            (built, class) => built.or(class),
        }
    }

    fn class(&self, constraint: Record) -> Option<String> {
        // Before MLIR 20, a constraint had the name of its class in `cppClassName`.
        let name = ["cppType", "cppClassName"].map(|field| constraint.text(field));
        let name = cpp::without_blanks(name.into_iter().find(|it| !it.is_empty())?);
        let described = match constraint.is("TypeDef") {
            true => Some((ClassSort::Type, constraint)),
            false => self.op.class(&name),
        };
        let has_body = |it: Record| !it.text("assemblyFormat").is_empty() || it.has_cpp_parser();
        let bare = cpp::bare(&name);
        match described {
            Some((ClassSort::Type, it)) if let Some(name) = it.full_name() => match has_body(it) {
                true => Some(format!("!{name}")),
                // It inherits any parser that its base class has.
                false => (!class::is_parsed_by_mlir(it.text("cppBaseClassName")))
                    .then(|| "foreign".into()),
            },
            _ if let Some(name) = cpp::llvm_type(&bare) => Some(name.into()),
            _ if let Some((_, class)) = TYPE_CLASSES.iter().find(|it| it.0 == bare) => {
                Some((*class).into())
            }
            Some((ClassSort::TypeInterface, _)) => None,
            _ if constraint.is("TypeInterface") || class::is_parsed_by_mlir(&name) => None,
            _ => Some("foreign".into()),
        }
    }

    pub(super) fn attributes(&mut self, shared: &mut Shared, is_usual_function: bool) {
        let (mut attributes, mut native) = (Vec::new(), Vec::new());
        let mut usual =
            Vec::from_iter(idiom::FUNCTION_ATTRIBUTES.into_iter().filter(|_| is_usual_function));
        for argument in self.op.arguments("arguments") {
            let (Some(name), Some(record)) = (argument.name, argument.record) else { continue };
            let (kind, declarations) = match record {
                _ if let Some(index) =
                    usual.iter().position(|it| it.0.trim_end_matches('?') == name) =>
                {
                    let (name, kind) = usual.remove(index);
                    attributes.push(format!("{name}: {kind}"));
                    continue;
                }
                _ if record.is("Property") => (property::kind(record, shared), &mut native),
                _ if record.is("Attr") => {
                    (ImportedKind::of_constraint(record, self.op, shared, 0), &mut attributes)
                }
                _ => continue,
            };
            if record.is("Attr") {
                self.constrained.push((
                    format!("${name}"),
                    record,
                    Stated::Kind(kind.text.clone()),
                ));
            }
            let cpp_default = record.text("defaultValue");
            let default = kind
                .spell_default(cpp_default)
                .filter(|_| !cpp_default.is_empty() && self.detail == Detail::Full);
            let is_optional =
                record.flag("isOptional") || (default.is_none() && !cpp_default.is_empty());
            let mark = if is_optional && kind.text != "unit" { "?" } else { "" };
            let default = default.map(|default| format!(" = {default}")).unwrap_or_default();
            declarations.push(format!("{name}{mark}: {}{default}", kind.text));
        }
        self.item.state("attributes", attributes);
        self.item.state("native", native);
        self.item
            .state("discardable", usual.into_iter().map(|(name, kind)| format!("{name}: {kind}")));
    }

    pub(super) fn regions_and_successors(&mut self) {
        for (field, noun) in [("regions", "region"), ("successors", "successor")] {
            let declarations = self.op.arguments(field).enumerate().map(|(index, argument)| {
                let is_variadic = argument
                    .record
                    .is_some_and(|it| it.is("VariadicRegion") || it.is("VariadicSuccessor"));
                argument.name.map_or_else(|| format!("{noun}{index}"), String::from)
                    + if is_variadic { "*" } else { "" }
                    + argument.record.map_or("", blocks)
            });
            self.item.state(field, declarations);
        }
    }
}

/// The `: block` or `: blocks` for a region's constraint. TableGen has this fact only in the
/// constraint's C++ condition.
fn blocks(constraint: Record) -> &'static str {
    match constraint.record("predicate").map(|predicate| predicate.text("predExpr")) {
        Some(condition) if condition.contains("::hasNItems($_self, 1)") => ": block",
        Some(condition) if condition.contains("::hasNItemsOrMore($_self, 1)") => ": blocks",
        _ => "",
    }
}
