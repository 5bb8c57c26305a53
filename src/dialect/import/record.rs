//! TableGen's records, as its JSON backend prints them. A missing field reads as empty.

use serde_json::Value;

pub struct Dump(Value);

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub dump: &'a Dump,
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

impl Dump {
    pub fn parse(json: &str) -> Result<Dump, String> {
        let dump: Value = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if !dump["!instanceof"].is_object() {
            return Err("it has no `!instanceof`".into());
        }
        Ok(Dump(dump))
    }

    pub fn instances(&self, class: &str) -> impl Iterator<Item = Record<'_>> {
        list(&self.0["!instanceof"][class]).iter().filter_map(|name| self.named(name))
    }

    fn named(&self, name: &Value) -> Option<Record<'_>> {
        Some(Record { dump: self, fields: self.0.get(name.as_str()?)? })
    }

    /// The instance of `class` that stands for a C++ type, which may lack its outer namespaces.
    pub fn with_cpp_type(&self, class: &str, cpp_type: &str) -> Option<Record<'_>> {
        let suffix = format!("::{}", cpp_type.trim_start_matches("::"));
        self.instances(class).find(|record| {
            let name = record.text(if class == "EnumInfo" { "className" } else { "cppClassName" });
            let namespace = [Some(*record), record.record("dialect")]
                .into_iter()
                .flatten()
                .map(|it| it.text("cppNamespace"));
            namespace
                .filter(|it| !it.is_empty())
                .take(1)
                .any(|it| format!("::{it}::{name}").ends_with(&suffix))
        })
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
        self.fields[field].as_str().unwrap_or_default().trim()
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

    pub fn record(self, field: &str) -> Option<Record<'a>> {
        self.dump.named(&self.fields[field]["def"])
    }

    pub fn records(self, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        list(&self.fields[field]).iter().filter_map(move |item| self.dump.named(&item["def"]))
    }

    pub fn arguments(self, field: &str) -> impl Iterator<Item = DagArgument<'a>> + use<'a> {
        list(&self.fields[field]["args"]).iter().map(move |pair| {
            let record = self.dump.named(&pair[0]["def"]);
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

    /// For an operation, type or attribute: the record of its dialect, and its name within the
    /// dialect.
    pub fn mlir_name(self) -> Option<(Record<'a>, &'a str)> {
        let (dialect, name) =
            if self.is("Op") { ("opDialect", "opName") } else { ("dialect", "mnemonic") };
        Some((self.record(dialect)?, self.text(name))).filter(|(_, name)| !name.is_empty())
    }

    /// `dialect.name`
    pub fn full_name(self) -> Option<String> {
        let (dialect, name) = self.mlir_name()?;
        Some(format!("{}.{name}", dialect.text("name")))
            .filter(|_| dialect.text("name") != "builtin" || self.is("Op"))
    }
}
