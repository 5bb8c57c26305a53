//! TableGen's records, as its JSON backend prints them. A missing field reads as empty.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::class::Classes;

/// The records of every file of one import.
#[derive(Debug, Default)]
pub struct Dumps {
    all: Vec<Value>,
    pub classes: Classes,
    /// For each dump, the name of the type constraint that has each predicate.
    constraint_names: Vec<FxHashMap<String, String>>,
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub dumps: &'a Dumps,
    /// The index of its own dump, within which the names of records are unique.
    pub dump: usize,
    fields: &'a Value,
}

/// An argument of a dag such as `(ins I32:$size)`.
pub struct DagArgument<'a> {
    pub name: Option<&'a str>,
    pub record: Option<Record<'a>>,
    /// The argument itself, if it is a string and not a record.
    pub text: &'a str,
}

/// How deep lists of traits and wrapped constraints are followed. Only a dump with a cycle goes
/// deeper.
pub const DEEPEST: usize = 16;

/// Most of a dump's size is in these fields, which the import does not read.
const UNUSED_FIELDS: [&str; 6] = ["!fields", "!locs", "description", "summary", "body", "builders"];

impl Dumps {
    pub fn add(&mut self, json: &str) -> Result<(), String> {
        let mut dump: Value = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if !dump["!instanceof"].is_object() {
            return Err("it has no `!instanceof`".into());
        }
        let records = dump.as_object_mut().into_iter().flat_map(|it| it.values_mut());
        for fields in records.filter_map(Value::as_object_mut) {
            fields.retain(|name, _| !UNUSED_FIELDS.contains(&&**name));
        }
        self.all.push(dump);
        let mut classes = std::mem::take(&mut self.classes);
        classes.add(self, self.all.len() - 1);
        self.classes = classes;
        self.constraint_names.push(self.name_constraints(self.all.len() - 1));
        Ok(())
    }

    /// Of several constraints with one predicate, the shortest name wins. A lower-case name might be
    /// a word of the notation.
    fn name_constraints(&self, dump: usize) -> FxHashMap<String, String> {
        let is_usable = |name: &str| {
            name.starts_with(|first: char| first.is_ascii_uppercase())
                && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        let mut named = Vec::from_iter(
            self.instances_in(dump, "TypeConstraint").filter(|it| is_usable(it.name())),
        );
        named.sort_by_key(|it| std::cmp::Reverse((it.name().len(), it.name())));
        let pair = |it: Record| Some((it.record("predicate")?.name().into(), it.name().into()));
        named.into_iter().filter_map(pair).collect()
    }

    /// The instances of a class in every dump. A file that several include gives its own each time.
    pub fn instances(&self, class: &str) -> impl Iterator<Item = Record<'_>> {
        (0..self.all.len()).flat_map(move |dump| self.instances_in(dump, class))
    }

    pub fn instances_in(&self, dump: usize, class: &str) -> impl Iterator<Item = Record<'_>> {
        let names = list(&self.all[dump]["!instanceof"][class]).iter();
        names.filter_map(move |name| self.named(dump, name.as_str()?))
    }

    pub fn named(&self, dump: usize, name: &str) -> Option<Record<'_>> {
        Some(Record { dumps: self, dump, fields: self.all[dump].get(name)? })
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl<'a> Record<'a> {
    pub fn name(self) -> &'a str {
        self.text("!name")
    }

    pub fn is(self, class: &str) -> bool {
        self.texts("!superclasses").any(|superclass| superclass == class)
    }

    pub fn text(self, field: &str) -> &'a str {
        self.untrimmed(field).trim()
    }

    pub fn untrimmed(self, field: &str) -> &'a str {
        self.fields[field].as_str().unwrap_or_default()
    }

    pub fn texts(self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        list(&self.fields[field]).iter().filter_map(Value::as_str)
    }

    pub fn number(self, field: &str) -> i64 {
        self.fields[field].as_i64().unwrap_or_default()
    }

    pub fn flag(self, field: &str) -> bool {
        self.number(field) != 0
    }

    fn referenced(self, value: &Value) -> Option<Record<'a>> {
        self.dumps.named(self.dump, value["def"].as_str()?)
    }

    pub fn record(self, field: &str) -> Option<Record<'a>> {
        self.referenced(&self.fields[field])
    }

    pub fn records(self, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        list(&self.fields[field]).iter().filter_map(move |item| self.referenced(item))
    }

    pub fn arguments(self, field: &str) -> impl Iterator<Item = DagArgument<'a>> + use<'a> {
        list(&self.fields[field]["args"]).iter().map(move |pair| {
            let record = self.referenced(&pair[0]);
            let record = record.map(|record| record.record("constraint").unwrap_or(record));
            DagArgument {
                name: pair[1].as_str(),
                record,
                text: pair[0].as_str().unwrap_or_default(),
            }
        })
    }

    /// This record, the record in its `field`, the record in that record's `field`, and so on.
    pub fn chain(self, field: &'static str) -> impl Iterator<Item = Record<'a>> {
        std::iter::successors(Some(self), move |record| record.record(field)).take(DEEPEST)
    }

    /// For a predicate, the name of a type constraint that has it.
    pub fn constraint_name(self) -> Option<&'a str> {
        self.dumps.constraint_names.get(self.dump)?.get(self.name()).map(String::as_str)
    }

    pub fn dialect(self) -> Option<Record<'a>> {
        self.record("opDialect").or_else(|| self.record("dialect"))
    }

    /// For an operation, type or attribute: the record of its dialect, and its name within the
    /// dialect.
    pub fn mlir_name(self) -> Option<(Record<'a>, &'a str)> {
        let name = self.text(if self.is("Op") { "opName" } else { "mnemonic" });
        Some((self.dialect()?, name)).filter(|_| !name.is_empty())
    }

    /// `dialect.name`
    pub fn full_name(self) -> Option<String> {
        let (dialect, name) = self.mlir_name()?;
        Some(format!("{}.{name}", dialect.text("name")))
            .filter(|_| dialect.text("name") != "builtin" || self.is("Op"))
    }

    /// Its C++ namespace, without a leading `::`.
    pub fn namespace(self) -> &'a str {
        let all = [Some(self), self.dialect()].into_iter().flatten();
        let first = all.map(|it| it.text("cppNamespace")).find(|it| !it.is_empty());
        first.unwrap_or_default().trim_start_matches("::")
    }

    /// Whether C++ parses the operation, type or attribute. Up to MLIR 14, `parser` held that C++.
    pub fn has_cpp_parser(self) -> bool {
        self.flag("hasCustomAssemblyFormat")
            || !self.text("parser").is_empty()
            || self.text("extraClassDeclaration").contains(" parse(")
    }
}
