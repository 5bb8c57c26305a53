//! Follows the classes of each record, to tell which dialects a file adds to.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::outline::Record;
use super::sources::{SourceId, Sources, distance};

/// The classes of MLIR whose instances matter to a grammar.
const DIALECT: &str = "Dialect";
const OPERATION: &str = "Op";
const TYPES_AND_ATTRIBUTES: [&str; 4] = ["TypeDef", "AttrDef", "DialectType", "DialectAttr"];

/// What a file defines. A file of passes, patterns or interfaces defines nothing.
#[derive(Default)]
pub struct Definitions {
    /// The dialects whose own `def` it has.
    pub declared: BTreeSet<String>,
    /// The dialects that it declares or adds to.
    pub dialects: BTreeSet<String>,
    /// The dialects that it adds operations to.
    pub with_operations: BTreeSet<String>,
}

/// The definitions of each file.
pub fn definitions(sources: &Sources) -> Vec<Definitions> {
    let mut graph = ClassGraph { sources, by_name: HashMap::new() };
    for (id, source) in sources.files.iter().enumerate() {
        for record in &source.outline.records {
            graph.by_name.entry((record.is_class, &record.name)).or_default().push((id, record));
        }
    }
    (0..sources.files.len()).map(|id| graph.definitions(id)).collect()
}

/// A record, and the file that it is in.
type Placed<'a> = (SourceId, &'a Record);

struct ClassGraph<'a> {
    sources: &'a Sources,
    /// Classes and `def`s have separate names.
    by_name: HashMap<(bool, &'a str), Vec<Placed<'a>>>,
}

/// A record with all its classes.
struct Lineage<'a> {
    records: Vec<Placed<'a>>,
    class_names: HashSet<&'a str>,
    /// Whether a class is in none of the files, as when an include is missing.
    is_incomplete: bool,
}

impl<'a> ClassGraph<'a> {
    fn definitions(&self, id: SourceId) -> Definitions {
        let (source, mut found) = (&self.sources.files[id], Definitions::default());
        for record in source.outline.records.iter().filter(|record| !record.is_class) {
            let lineage = self.lineage((id, record));
            found.declared.extend(lineage.dialect_name());
            let is = |class: &str| lineage.class_names.contains(class);
            if is(OPERATION) || TYPES_AND_ATTRIBUTES.into_iter().any(is) || lineage.is_incomplete {
                let dialect = self.dialect_of(&lineage);
                found.with_operations.extend(dialect.clone().filter(|_| is(OPERATION)));
                found.dialects.extend(dialect);
            }
        }
        found.dialects.extend(found.declared.clone());
        found
    }

    /// The first dialect that a record or one of its classes passes to a class.
    fn dialect_of(&self, lineage: &Lineage<'a>) -> Option<String> {
        lineage.records.iter().find_map(|&(id, record)| {
            let mut named = record.arguments.iter().filter_map(|it| self.find(false, it, id));
            named.find_map(|argument| self.lineage(argument).dialect_name())
        })
    }

    fn lineage(&self, record: Placed<'a>) -> Lineage<'a> {
        let mut lineage =
            Lineage { records: vec![record], class_names: HashSet::new(), is_incomplete: false };
        let mut next = 0;
        while let Some(&(id, record)) = lineage.records.get(next) {
            for parent in record.parents.iter().filter(|&it| lineage.class_names.insert(it)) {
                let class = self.find(true, parent, id);
                lineage.is_incomplete |= class.is_none();
                lineage.records.extend(class);
            }
            next += 1;
        }
        lineage
    }

    /// The record that a name means in a file. A fragment includes nothing, so there it is the
    /// nearest one.
    fn find(&self, is_class: bool, name: &'a str, from: SourceId) -> Option<Placed<'a>> {
        let (files, candidates) = (&self.sources.files, self.by_name.get(&(is_class, name))?);
        if let [only] = candidates[..] {
            return Some(only);
        }
        candidates.iter().copied().min_by_key(|(id, _)| {
            (!files[from].closure.contains(id), distance(&files[from].path, &files[*id].path))
        })
    }
}

impl Lineage<'_> {
    /// The name of the dialect, if the record is one.
    fn dialect_name(&self) -> Option<String> {
        let label = || self.records.iter().find_map(|(_, record)| record.label.clone());
        self.class_names.contains(DIALECT).then(|| label().unwrap_or_default())
    }
}
