//! The traits of an operation, and the rules that follow from them.

use super::Translation;
use crate::dialect::{Registry, Sort};
use crate::import::class::ClassSort;
use crate::import::cpp;
use crate::import::dialect::Shared;
use crate::import::item::Detail;
use crate::import::predicate::Translator;
use crate::import::record::{DEEPEST, Record};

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

/// The traits and interfaces of an operation, with those that they stand for or derive from.
pub fn of(op: Record) -> Vec<Record> {
    fn add<'a>(record: Record<'a>, depth: usize, all: &mut Vec<Record<'a>>) {
        if depth < DEEPEST && all.iter().all(|it| it.name() != record.name()) {
            all.push(record);
            let inner = record.records("traits").chain(record.records("baseInterfaces"));
            inner.for_each(|it| add(it, depth + 1, all));
        }
    }
    let mut all = Vec::new();
    op.records("traits").for_each(|it| add(it, 0, &mut all));
    all
}

/// A trait's C++ name, without what all such names share.
pub fn name(record: Record) -> String {
    let name = cpp::bare(record.text("trait"));
    name.trim_start_matches("OpTrait::")
        .trim_end_matches("::Trait")
        .trim_end_matches("::Impl")
        .into()
}

impl Translation<'_> {
    pub(super) fn add_traits(&mut self, traits: &[Record], shared: &mut Shared) {
        traits.iter().for_each(|&record| self.add_trait(record));
        if self.detail == Detail::NoSyntax {
            return;
        }
        traits.iter().for_each(|&record| self.add_type_rules(record, shared));
        if self.results.len() > 1 && !traits.iter().any(|&it| name(it) == "OpAsmOpInterface") {
            let names = self.op.arguments("results").filter_map(|result| result.name);
            names.for_each(|name| self.rules.state("name", [format!("${name} = {name}")]));
        }
    }

    fn add_trait(&mut self, record: Record) {
        let (name, op) = (name(record), self.op);
        self.traits.extend(TRAITS.iter().find(|(known, _)| *known == name).map(|(_, name)| name));
        let operations = |template: &str| -> Option<Vec<String>> {
            let classes = name.strip_prefix(template)?.strip_suffix('>')?.split(',');
            classes.map(|class| operation_of_class(class, op)).collect()
        };
        const IMPLICIT: &str = "SingleBlockImplicitTerminator<";
        if name.starts_with(IMPLICIT) {
            self.traits.extend(["implicit_terminator", "single_block"]);
            match operations(IMPLICIT) {
                Some(terminator) => self.rules.state("ends_with", terminator),
                // The reader could not add a terminator that the text leaves out.
                None => self.traits.extend(["no_terminator", "as_written"]),
            }
        }
        self.rules.state("parent", operations("HasParent<").unwrap_or_default());
    }

    fn add_type_rules(&mut self, record: Record, shared: &mut Shared) {
        let variable = |name: &str| format!("${name}");
        match &*name(record) {
            "SameOperandsAndResultType" => self.same([&self.operands[..], &self.results].concat()),
            "SameTypeOperands" => self.same(self.operands.clone()),
            _ if record.is("AllTypesMatch") => {
                self.matching(record.texts("values").map(variable).collect())
            }
            _ if record.is("TypesMatchWith") => {
                match Translator::new(self.op, shared)
                    .transformed_type(record.text("transformer"), &variable(record.text("lhs")))
                {
                    Some(term) => {
                        self.rules.state("type", [format!("${} = {term}", record.text("rhs"))])
                    }
                    None => self.traits.push("inferred_types"),
                }
            }
            _ if record.is("ShapedTypeMatchesElementCountAndTypes") => {
                let (elements, shaped) = (record.text("elements"), record.text("shaped"));
                self.rules.state("type", [format!("${elements} = elements(${shaped})")]);
            }
            _ => {}
        }
    }

    /// Translates `AllTypesMatch`. If all fields are variadic, they match one by one.
    fn matching(&mut self, variables: Vec<String>) {
        let format = cpp::without_blanks(self.op.text("assemblyFormat"));
        let spelt = variables.iter().find(|it| format.contains(&format!("type({it})")));
        let source = spelt.or_else(|| variables.iter().find(|it| self.operands.contains(it)));
        match source.filter(|_| variables.iter().all(|it| self.lists.contains(it))) {
            Some(source) => {
                for other in variables.iter().filter(|&it| it != source) {
                    self.rules.state("type", [format!("{other} = {source}")]);
                }
            }
            None => self.same(variables),
        }
    }

    fn same(&mut self, variables: Vec<String>) {
        if variables.len() > 1 {
            self.rules.state("same", variables);
        }
    }
}

fn operation_of_class(class: &str, op: Record) -> Option<String> {
    match op.class_of(ClassSort::Operation, class) {
        Some(found) => found.full_name(),
        None => upstream_operation(class.trim_start_matches("::")),
    }
}

/// The operation that a class such as `scf::ForallOp` names, if upstream has it. A file need not
/// include the records of the operations that its traits name.
fn upstream_operation(class: &str) -> Option<String> {
    let (namespace, name) = class.split_once("::").unwrap_or(("builtin", class));
    let words = name.strip_suffix("Op")?.chars().enumerate().flat_map(|(index, it)| {
        (index > 0 && it.is_uppercase()).then_some('_').into_iter().chain(it.to_lowercase())
    });
    let (dialect, name) = (namespace.to_lowercase(), String::from_iter(words));
    Registry::upstream()
        .id_of(Sort::Operation, &dialect, &name)
        .map(|_| format!("{dialect}.{name}"))
}
