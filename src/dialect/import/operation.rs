use std::collections::HashMap;

use super::cpp;
use super::item::{self, Enums, ImportedItem};
use super::kind::ImportedKind;
use super::record::{DEEPEST, Record};

const TRAITS: [(&str, &str); 13] = [
    ("IsTerminator", "terminator"),
    ("NoTerminator", "no_terminator"),
    ("SingleBlock", "single_block"),
    ("NoRegionArguments", "no_region_arguments"),
    ("IsIsolatedFromAbove", "isolated"),
    ("RegionKindInterface", "graph"),
    ("SymbolOpInterface", "symbol"),
    ("SymbolTable", "symbol_table"),
    ("FunctionOpInterface", "function"),
    ("AttrSizedOperandSegments", "operand_segments"),
    ("AttrSizedResultSegments", "result_segments"),
    ("InferTypeOpInterface", "inferred_types"),
    ("FirstAttrDerivedResultType", "inferred_types"),
];

const TYPE_CLASSES: [(&str, &str); 7] = [
    ("TensorType", "tensor"),
    ("RankedTensorType", "ranked_tensor"),
    ("BaseMemRefType", "memref"),
    ("MemRefType", "ranked_memref"),
    ("VectorType", "vector"),
    ("ComplexType", "complex"),
    ("FunctionType", "function"),
];

#[derive(Default)]
struct Translation {
    item: ImportedItem,
    operands: Vec<String>,
    results: Vec<String>,
    /// The variadic operands and results.
    lists: Vec<String>,
    traits: Vec<&'static str>,
    rules: ImportedItem,
    /// The syntax of each native property that has its own parser, by the name of the property.
    spellings: HashMap<String, String>,
}

/// Translates an `Op` record.
pub fn translate(op: Record, enums: &mut Enums) -> ImportedItem {
    let mut translation = Translation::default();
    translation.operands = translation.values(op, "arguments", "operand");
    translation.results = translation.values(op, "results", "result");
    translation.attributes(op, enums);
    for (field, noun) in [("regions", "region"), ("successors", "successor")] {
        let declarations = op.arguments(field).enumerate().map(|(index, argument)| {
            let is_variadic = argument
                .record
                .is_some_and(|it| it.is("VariadicRegion") || it.is("VariadicSuccessor"));
            argument.name.map_or_else(|| format!("{noun}{index}"), String::from)
                + if is_variadic { "*" } else { "" }
                + argument.record.map_or("", blocks)
        });
        translation.item.state(field, declarations);
    }
    let mut traits = Vec::new();
    flatten_traits(op, 0, &mut traits);
    traits.iter().for_each(|&record| translation.add_trait(record, op));
    if translation.results.len() > 1
        && !traits.iter().any(|&it| trait_name(it) == "OpAsmOpInterface")
    {
        let names = op.arguments("results").filter_map(|result| result.name);
        names.for_each(|name| translation.rules.state("name", [format!("${name} = {name}")]));
    }

    let Translation { mut item, mut traits, rules, spellings, .. } = translation;
    traits.sort_unstable();
    traits.dedup();
    item.state("traits", traits.into_iter().map(String::from));
    item.statements.extend(rules.statements);
    item.state("default_dialect", default_dialect(op));
    item.state_syntax(op, |name| spellings.get(name).cloned());
    item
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

impl Translation {
    /// Declares the operands or the results, and returns them as `$name`.
    fn values(&mut self, op: Record, field: &str, noun: &str) -> Vec<String> {
        let values = op
            .arguments(field)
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
            let types = self.types(base, !arity.starts_with('*')).map(|types| format!(": {types}"));
            declarations.push(format!("{name}{arity}{}", types.unwrap_or_default()));
            variables.push(format!("${name}"));
            self.lists.extend((arity == "*").then(|| format!("${name}")));
        }
        self.item.state(&format!("{noun}s"), declarations);
        variables
    }

    fn types(&mut self, constraint: Record, is_single: bool) -> Option<String> {
        let (builder, class) =
            (constraint.text("builderCall"), cpp::bare(constraint.text("cppType")));
        let built = cpp::built_type(builder, constraint.dump);
        if !builder.is_empty() && built.is_none() {
            self.traits.push("inferred_types");
        }
        let has_body = |it: &Record| {
            !it.text("assemblyFormat").is_empty() || it.flag("hasCustomAssemblyFormat")
        };
        let definition = constraint.dump.with_cpp_type("TypeDef", &class).filter(has_body);
        let defined = (definition.and_then(Record::full_name).map(|name| format!("!{name}")))
            .or_else(|| cpp::llvm_type(&class).map(String::from))
            .filter(|_| is_single && !class.is_empty());
        let builtin = TYPE_CLASSES.iter().find(|(known, _)| *known == class).filter(|_| is_single);
        match (built, defined) {
            (Some(built), Some(defined)) => Some(format!("{defined} = {}", item::string(&built))),
            (Some(built), None) => Some(item::string(&built)),
            (None, defined) => defined.or_else(|| builtin.map(|(_, name)| (*name).into())),
        }
    }

    fn attributes(&mut self, op: Record, enums: &mut Enums) {
        let (mut attributes, mut native) = (Vec::new(), Vec::new());
        for argument in op.arguments("arguments") {
            let (Some(name), Some(record)) = (argument.name, argument.record) else { continue };
            let (kind, declarations) = match record {
                _ if record.is("Property") => (self.property(name, record, enums), &mut native),
                _ if record.is("Attr") => {
                    (ImportedKind::of_constraint(record, enums, 0), &mut attributes)
                }
                _ => continue,
            };
            let cpp_default = record.text("defaultValue");
            let default = kind.spell_default(cpp_default).filter(|_| !cpp_default.is_empty());
            let is_optional =
                record.flag("isOptional") || (default.is_none() && !cpp_default.is_empty());
            let mark = if is_optional && kind.text != "unit" { "?" } else { "" };
            let default = default.map(|default| format!(" = {default}")).unwrap_or_default();
            declarations.push(format!("{name}{mark}: {}{default}", kind.text));
        }
        self.item.state("attributes", attributes);
        self.item.state("native", native);
    }

    /// The kind of a native property, which is stored as the attribute that it converts to.
    fn property<'a>(
        &mut self,
        name: &str,
        record: Record<'a>,
        enums: &mut Enums,
    ) -> ImportedKind<'a> {
        if let Some(enumeration) =
            record.chain("baseProperty").find_map(|record| record.record("enum"))
        {
            let spelling = match record.text("mnemonic") {
                "" => format!("keyword(${name})"),
                mnemonic => format!("`{mnemonic}` `<` keyword(${name})^ `>`"),
            };
            self.spellings.insert(name.into(), spelling);
            return ImportedKind::of_enum(enumeration, enums);
        }
        ImportedKind::plain(match &*cpp::bare(record.text("interfaceType")) {
            _ if record.name() == "UnitProp" => {
                self.spellings.insert(name.into(), format!("is(${name}, unit)"));
                "any"
            }
            "bool" => "bool",
            "int32_t" | "uint32_t" => "i32",
            "int64_t" | "uint64_t" => "i64",
            "StringRef" => "string",
            _ => "unknown",
        })
    }

    fn add_trait(&mut self, record: Record, op: Record) {
        let name = trait_name(record);
        self.traits.extend(TRAITS.iter().find(|(known, _)| *known == name).map(|(_, name)| name));
        let operations = |template: &str| -> Option<Vec<String>> {
            let classes = name.strip_prefix(template)?.strip_suffix('>')?.split(',');
            classes.map(|class| operation_of_class(class, op)).collect()
        };
        let variable = |name: &str| format!("${name}");
        match &*name {
            "SameOperandsAndResultType" => self.same([&self.operands[..], &self.results].concat()),
            "SameTypeOperands" => self.same(self.operands.clone()),
            _ if record.is("AllTypesMatch") => {
                self.matching(record.texts("values").map(variable).collect())
            }
            _ if record.is("TypesMatchWith") => {
                match cpp::transformed_type(
                    record.text("transformer"),
                    &variable(record.text("lhs")),
                ) {
                    Some(term) => {
                        self.rules.state("type", [format!("${} = {term}", record.text("rhs"))])
                    }
                    None => self.traits.push("inferred_types"),
                }
            }
            _ if record.is("ShapedTypeMatchesElementCountAndTypes") => {
                self.rules.state(
                    "type",
                    [format!(
                        "${} = elements(${})",
                        record.text("elements"),
                        record.text("shaped")
                    )],
                );
            }
            _ if name.starts_with("SingleBlockImplicitTerminator<") => {
                self.traits.push("implicit_terminator");
                self.rules.state(
                    "ends_with",
                    operations("SingleBlockImplicitTerminator<").unwrap_or_default(),
                );
            }
            _ => self.rules.state("parent", operations("HasParent<").unwrap_or_default()),
        }
    }

    /// Translates `AllTypesMatch`. If all fields are variadic, the results take the types of the
    /// operands one by one.
    fn matching(&mut self, variables: Vec<String>) {
        let (results, operands): (Vec<_>, Vec<_>) =
            variables.iter().partition(|it| self.results.contains(it));
        match operands[..] {
            [source] if variables.iter().all(|it| self.lists.contains(it)) => {
                results.iter().for_each(|it| self.rules.state("type", [format!("{it} = {source}")]))
            }
            _ => self.same(variables),
        }
    }

    fn same(&mut self, variables: Vec<String>) {
        if variables.len() > 1 {
            self.rules.state("same", variables);
        }
    }
}

fn flatten_traits<'a>(owner: Record<'a>, depth: usize, traits: &mut Vec<Record<'a>>) {
    for record in owner.records("traits").filter(|_| depth < DEEPEST) {
        if record.is("TraitList") {
            flatten_traits(record, depth + 1, traits)
        } else {
            traits.push(record)
        }
    }
}

fn trait_name(record: Record) -> String {
    let name = cpp::bare(record.text("trait"));
    name.trim_start_matches("OpTrait::")
        .trim_end_matches("::Trait")
        .trim_end_matches("::Impl")
        .into()
}

/// The operation that a C++ class stands for, seen from the namespace of `op`.
fn operation_of_class(class: &str, op: Record) -> Option<String> {
    let (own, suffix) =
        (format!("::{}::{class}", cpp::bare(op.text("cppNamespace"))), format!("::{class}"));
    let class_of = |it: &Record| {
        let name = it.name().split_once('_').map_or(it.name(), |(_, name)| name);
        format!("::{}::{name}", cpp::bare(it.text("cppNamespace")))
    };
    let qualified = || {
        op.dump.instances("Op").find(|it| class.contains("::") && class_of(it).ends_with(&suffix))
    };
    match op.dump.instances("Op").find(|it| class_of(it) == own).or_else(qualified) {
        Some(found) => found.full_name(),
        None => (class == "ModuleOp").then(|| "builtin.module".into()),
    }
}

fn default_dialect(op: Record) -> Option<String> {
    let (_, body) = op.text("extraClassDeclaration").split_once("getDefaultDialect()")?;
    let returned = body.trim_start().strip_prefix('{')?.trim_start().strip_prefix("return \"")?;
    Some(item::name(returned.split_once('"')?.0))
}
