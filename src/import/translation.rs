//! Turns the records of an import into dialects that load.

use std::collections::BTreeMap;

use super::dialect::{Dialect, Key, Relation, SORTS, Shared};
use super::item::{Detail, ImportedItem};
use super::record::Record;
use super::{Imported, Importer, Upstream, operation, type_or_attribute, writer};
use crate::analysis::Dialects;
use crate::dialect::{Definition, GrammarFile, Registry, Support};

/// The TableGen class of each of [`SORTS`].
const CLASSES: [&str; 3] = ["Op", "TypeDef", "AttrDef"];

struct Translation<'a> {
    importer: &'a Importer,
    dialects: BTreeMap<String, Dialect>,
    /// The record of each item, by its dialect and its key.
    records: BTreeMap<(String, Key), Record<'a>>,
}

pub fn translate(importer: &Importer) -> Imported {
    let (dialects, records) = Default::default();
    let mut translation = Translation { importer, dialects, records };
    translation.collect();
    translation.open_what_is_unseen();
    translation.translate_all(&BTreeMap::new());
    let is_sound = translation.make_it_load() && importer.upstream != Upstream::Kept;
    Imported { dialects: translation.dialects, is_sound }
}

fn translate_item(record: Record, dialect: &mut Dialect, detail: Detail) -> ImportedItem {
    match record.is("Op") {
        true => operation::translate(record, &mut dialect.shared, detail),
        false => type_or_attribute::translate(record, &mut dialect.shared, detail),
    }
}

impl<'a> Translation<'a> {
    /// Whether a dialect is upstream's, and not a project's own that has the same name.
    fn is_upstream(&self, dialect: Record) -> bool {
        let (name, namespace) = (dialect.text("name"), dialect.namespace());
        let outer = namespace.rsplit_once("::").map_or(namespace, |it| it.0);
        outer == "mlir" && Registry::upstream().knows(name) && !self.importer.own.contains(name)
    }
    fn collect(&mut self) {
        let mut disputed = Vec::new();
        for (sort, class) in CLASSES.into_iter().enumerate() {
            for record in self.importer.dumps.instances(class) {
                let Some((owner, name)) = record.mlir_name() else { continue };
                let dialect = owner.text("name");
                let is_known = self.relation(owner) == Relation::Extends
                    && Registry::upstream().id_of(SORTS[sort], dialect, name).is_some();
                if is_known
                    || (dialect == "builtin" && sort > 0)
                    || !is_valid_name(dialect)
                    || self.importer.left_out.contains(dialect)
                {
                    continue;
                }
                self.dialect(owner);
                let key = (dialect.to_owned(), (sort, name.to_owned()));
                let first = *self.records.entry(key.clone()).or_insert(record);
                let facts = |it: Record<'a>| {
                    (it.namespace(), it.text("assemblyFormat"), it.arguments("arguments").count())
                };
                if facts(first) != facts(record) {
                    disputed.push(key);
                }
            }
        }
        // Two dialects of one name, as in the chapters of a tutorial: a file may mean either.
        disputed.into_iter().for_each(|(dialect, key)| self.drop_item(dialect, key));
    }

    fn relation(&self, dialect: Record) -> Relation {
        match self.importer.upstream {
            Upstream::Kept => Relation::Independent,
            Upstream::Extended if self.is_upstream(dialect) => Relation::Extends,
            _ if Registry::built_in().knows(dialect.text("name")) => Relation::Replaces,
            _ => Relation::Independent,
        }
    }

    fn dialect(&mut self, record: Record) {
        let relation = self.relation(record);
        let guesses = self.importer.upstream != Upstream::Kept && !self.is_upstream(record);
        let dialect = self.dialects.entry(record.text("name").into()).or_default();
        (dialect.relation, dialect.shared.guesses) = (relation, guesses);
        if relation != Relation::Extends {
            dialect.open_what_cpp_parses(record);
        }
    }

    fn drop_item(&mut self, name: String, key: Key) {
        if let Some(dialect) = self.dialects.get_mut(&name) {
            dialect.is_open[key.0] = true;
            dialect.items.remove(&key);
        }
        self.records.remove(&(name, key));
    }

    fn open_what_is_unseen(&mut self) {
        if self.importer.upstream == Upstream::Kept {
            return;
        }
        // A constraint on a type or an attribute that only C++ defines.
        for (sort, class) in [(1, "DialectType"), (2, "DialectAttr")] {
            for record in self.importer.dumps.instances(class).filter(|it| !it.is(CLASSES[sort])) {
                let name = record.dialect().map_or("", |it| it.text("name"));
                let dialect =
                    self.dialects.get_mut(name).filter(|it| it.relation != Relation::Extends);
                dialect.into_iter().for_each(|it| it.is_open[sort] = true);
            }
        }
        self.dialects.retain(|name, dialect| {
            let has = |sort| self.records.keys().any(|(own, key)| own == name && key.0 == sort);
            let is_left_open = self.importer.left_open.contains(name);
            if is_left_open || dialect.relation != Relation::Extends {
                // A sort without any record may be wholly in C++.
                for (sort, is_open) in dialect.is_open.iter_mut().enumerate() {
                    *is_open |= is_left_open || !has(sort);
                }
            }
            // The built-in grammar says more than a few types that a project has included.
            has(0)
                || self.importer.own.contains(name)
                || dialect.relation != Relation::Replaces
                || Registry::upstream().knows(name)
        });
    }

    /// Translates each item with its detail, or else in full.
    fn translate_all(&mut self, details: &BTreeMap<(String, Key), Detail>) {
        for dialect in self.dialects.values_mut() {
            dialect.shared = Shared { guesses: dialect.shared.guesses, ..Shared::default() };
        }
        for (place, &record) in &self.records {
            if let Some(dialect) = self.dialects.get_mut(&place.0) {
                let detail = details.get(place).copied().unwrap_or(Detail::Full);
                let item = translate_item(record, dialect, detail);
                dialect.items.insert(place.1.clone(), item);
            }
        }
    }

    /// A stray bracket or quote in one item keeps the whole file from being read. This tries each
    /// item in a file of its own, and lowers its detail or drops it. Returns whether any was at fault.
    fn set_aside_malformed(&mut self, details: &mut BTreeMap<(String, Key), Detail>) -> bool {
        let mut has_changed = false;
        for (place, record) in self.records.clone() {
            let guesses = self.dialects.get(&place.0).is_some_and(|it| it.shared.guesses);
            let is_well_formed = |&detail: &Detail| {
                let mut alone = Dialect::default();
                alone.shared.guesses = guesses;
                let item = translate_item(record, &mut alone, detail);
                alone.items.insert(place.1.clone(), item);
                let text = writer::file([(&place.0, &alone)].into_iter()).into();
                let indexed = Registry::empty().with(GrammarFile { name: "".into(), text });
                indexed.is_ok_and(|(_, items)| items.len() == 1)
            };
            let current = details.get(&place).copied().unwrap_or(Detail::Full);
            let found = std::iter::successors(Some(current), |it| it.lower()).find(is_well_formed);
            has_changed |= found != Some(current);
            match found {
                Some(detail) => _ = details.insert(place, detail),
                None => self.drop_item(place.0, place.1),
            }
        }
        self.translate_all(details);
        has_changed
    }

    /// Translates each item that does not load with less detail, and at last leaves it out.
    /// Returns whether all loads then.
    fn make_it_load(&mut self) -> bool {
        let mut details = BTreeMap::new();
        loop {
            let text = writer::file(self.dialects.iter()).into();
            let base = match self.importer.upstream {
                Upstream::Kept => Dialects(Registry::empty().into()),
                _ => Dialects::upstream(),
            };
            let Ok((loaded, faults)) =
                base.with_faulty_grammars([GrammarFile { name: "".into(), text }])
            else {
                if self.set_aside_malformed(&mut details) {
                    continue;
                }
                return false;
            };
            let (mut has_changed, does_load) = (false, faults.is_empty());
            for (id, fault) in faults {
                let blank = loaded.0.blank(id);
                let (name, key) = key_of(&blank);
                let Some(&record) = self.records.get(&(name.clone(), key.clone())) else {
                    continue;
                };
                let detail = details.entry((name.clone(), key.clone())).or_insert(Detail::Full);
                has_changed = true;
                let Some(lower) = detail.lower() else {
                    self.drop_item(name, key);
                    continue;
                };
                *detail = lower;
                if let Some(dialect) = self.dialects.get_mut(&name) {
                    let mut item = translate_item(record, dialect, *detail);
                    item.reason = Some(fault.diagnostic().message().into());
                    dialect.items.insert(key, item);
                }
            }
            if !has_changed && !does_load && self.set_aside_malformed(&mut details) {
                continue;
            }
            if !has_changed {
                self.explain(&loaded.0);
                return does_load;
            }
        }
    }

    /// Keeps a reason, and the directives that lack a fragment, for just the opaque items.
    fn explain(&mut self, registry: &Registry) {
        for (name, dialect) in &mut self.dialects {
            for ((sort, own), item) in &mut dialect.items {
                let definition = registry.find(SORTS[*sort], &format!("{name}.{own}"));
                let Some(definition) = definition.filter(|it| it.support == Support::Opaque) else {
                    (item.reason, item.directives) = Default::default();
                    continue;
                };
                item.directives.retain(|it| definition.unknown_directives.contains(&it.0));
                let names: Vec<_> = item.directives.iter().map(|it| &*it.0).collect();
                if !names.is_empty() {
                    item.reason = Some(format!("custom<{}> is C++", names.join(">, custom<")));
                }
                item.reason.get_or_insert_with(|| "one of its attributes has C++ syntax".into());
            }
        }
    }
}

fn key_of(definition: &Definition) -> (String, Key) {
    let (dialect, name) = definition.split_name();
    (dialect.to_owned(), (definition.sort as usize, name.to_owned()))
}

fn is_valid_name(dialect: &str) -> bool {
    super::item::name(dialect) == dialect && !dialect.contains('.')
}
