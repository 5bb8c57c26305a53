//! Finds definitions by name. A dialect is indexed when it is first named, and a definition is
//! compiled when it is first used, so a small file pays only for what it holds.

mod suggestion;

use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::notation::{self, Index, Section};
use super::{
    Definition, DefinitionId, Enumeration, GrammarError, GrammarFile, Kind, Sort, Style, Support,
    embedded, split_at_dot,
};
use crate::diagnostic::Span;

/// The dialect whose fragments and enums every other may use.
const SHARED: &str = "builtin";
const MOST_DIALECTS: usize = 10_000;

#[derive(Debug)]
pub struct Registry {
    dialects: Vec<DialectEntry>,
    by_name: FxHashMap<String, u16>,
    without_lenient: OnceLock<Arc<Registry>>,
}

#[derive(Debug)]
struct DialectEntry {
    name: String,
    /// The texts of upstream's imported grammar, its overlay and its rules, which the `sections` amend.
    embedded: &'static [embedded::File],
    /// The parts of the user's grammars that belong to this dialect.
    sections: Vec<Section>,
    loaded: OnceLock<IndexedDialect>,
}

#[derive(Debug)]
struct IndexedDialect {
    index: Index,
    compiled: Vec<OnceLock<Arc<Definition>>>,
}

pub enum Lookup<'a> {
    Known(&'a Definition),
    /// The dialect is known, and has nothing of that name.
    Missing,
    /// The dialect is unknown, or other projects may add names to it.
    Foreign,
}

impl Registry {
    pub fn empty() -> Registry {
        let (dialects, by_name, without_lenient) = Default::default();
        Registry { dialects, by_name, without_lenient }
    }

    /// The dialects of upstream and of the frameworks.
    pub fn built_in() -> &'static Arc<Registry> {
        static BUILT_IN: LazyLock<Arc<Registry>> = LazyLock::new(|| Arc::new(Registry::embedded()));
        &BUILT_IN
    }

    /// The dialects of mlir-opt.
    pub fn upstream() -> &'static Arc<Registry> {
        Registry::built_in().without_lenient()
    }

    /// Like [`built_in`](Self::built_in), but a new registry that is freed when it is dropped.
    pub fn embedded() -> Registry {
        let mut registry = Registry::empty();
        for (name, files) in embedded::DIALECTS.iter().chain(embedded::FRAMEWORKS) {
            registry.entry(name).embedded = files;
        }
        registry
    }

    /// This registry with its lenient dialects unknown. Every definition keeps its id.
    pub fn without_lenient(&self) -> &Arc<Registry> {
        self.without_lenient.get_or_init(|| {
            let mut registry = Registry::empty();
            for own in &self.dialects {
                let entry = registry.entry(&own.name);
                (entry.embedded, entry.sections) = (own.embedded, own.sections.clone());
                if own.is_lenient() {
                    registry.by_name.remove(&own.name);
                }
            }
            Arc::new(registry)
        })
    }

    pub fn is_lenient(&self, dialect: &str) -> bool {
        self.knows(dialect) && !self.without_lenient().knows(dialect)
    }

    pub fn lenient_dialects(&self) -> impl Iterator<Item = &str> {
        self.names().filter(|name| self.is_lenient(name))
    }

    /// The names of the dialects.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.dialects.iter().map(|entry| &*entry.name)
    }

    /// Whether an id means the same definition in both registries.
    pub fn shares_ids_with(&self, other: &Registry) -> bool {
        let is_within = |part: &Registry, whole: &Registry| {
            whole.without_lenient.get().is_some_and(|it| std::ptr::eq(&**it, part))
        };
        std::ptr::eq(self, other) || is_within(self, other) || is_within(other, self)
    }

    /// This registry with one more grammar, which amends the earlier ones. Also returns the
    /// definitions that it could affect, none of which is compiled yet.
    pub fn with(&self, file: GrammarFile) -> Result<(Registry, Vec<DefinitionId>), GrammarError> {
        let (mut registry, file) = (Registry::empty(), Arc::new(file));
        for earlier in self.dialects.iter().filter(|entry| self.knows(&entry.name)) {
            let entry = registry.entry(&earlier.name);
            (entry.embedded, entry.sections) = (earlier.embedded, earlier.sections.clone());
        }
        let (mut touched, mut is_sealed) = (Vec::new(), false);
        for section in notation::sections(&file)? {
            if registry.dialects.len() == MOST_DIALECTS {
                let message = format!("there can be at most {MOST_DIALECTS} dialects");
                return Err(GrammarError::new(&file, Span::empty(0), message));
            }
            touched.push(section.dialect.clone());
            is_sealed = section.is_sealed;
            registry.entry(&section.dialect.clone()).sections.push(section);
        }
        let is_touched = |entry: &DialectEntry| {
            touched.iter().any(|name| [SHARED, &entry.name].contains(&&**name))
                && (!is_sealed || entry.may_be_faulty())
        };
        let mut affected = Vec::new();
        for (dialect, entry) in (0..).zip(&registry.dialects).filter(|(_, entry)| is_touched(entry))
        {
            let index = entry.index()?;
            notation::check_enums(&index)?;
            affected
                .extend((0..index.items.len() as u16).map(|index| DefinitionId { dialect, index }));
        }
        Ok((registry, affected))
    }

    fn entry(&mut self, name: &str) -> &mut DialectEntry {
        let next = self.dialects.len() as u16;
        let place = *self.by_name.entry(name.into()).or_insert(next);
        if place == next {
            let loaded = OnceLock::new();
            self.dialects.push(DialectEntry {
                name: name.into(),
                embedded: &[],
                sections: Vec::new(),
                loaded,
            });
        }
        &mut self.dialects[usize::from(place)]
    }

    #[inline]
    fn loaded(&self, dialect: u16) -> &IndexedDialect {
        let entry = &self.dialects[usize::from(dialect)];
        entry.loaded.get_or_init(|| {
            // This cannot fail, because a faulty grammar is refused when it is added.
            let index = entry.index().unwrap_or_default();
            IndexedDialect {
                compiled: index.items.iter().map(|_| OnceLock::new()).collect(),
                index,
            }
        })
    }

    fn compile(&self, id: DefinitionId) -> Result<Definition, GrammarError> {
        let shared = self.by_name.get(SHARED).map(|&dialect| &self.loaded(dialect).index);
        let scope =
            notation::NameScope { own: &self.loaded(id.dialect).index, shared, registry: self };
        notation::compile(self.blank(id), &scope)
    }

    /// Compiles a definition and keeps it, or tells why it does not compile.
    pub fn try_definition(&self, id: DefinitionId) -> Result<Arc<Definition>, GrammarError> {
        let definition = self.compile(id)?;
        Ok(self.loaded(id.dialect).compiled[usize::from(id.index)]
            .get_or_init(|| definition.into())
            .clone())
    }

    /// The warnings in the added grammars, each once, by file and position.
    pub fn warnings(&self) -> Vec<&GrammarError> {
        let added = self.definitions_of(DialectEntry::may_be_faulty);
        let mut warnings = Vec::from_iter(added.flat_map(|definition| &definition.warnings));
        warnings.retain(|warning| !warning.is_embedded() && !warning.is_imported());
        warnings.sort_by_key(|&warning| (warning.name(), warning.diagnostic().span().start()));
        warnings.dedup_by_key(|&mut warning| (warning.name(), warning.diagnostic()));
        warnings
    }

    pub fn blank(&self, id: DefinitionId) -> Definition {
        let item = &self.loaded(id.dialect).index.items[usize::from(id.index)];
        let dialect = &self.dialects[usize::from(id.dialect)].name;
        Definition::new(id, item.sort, format!("{dialect}.{}", item.name))
    }

    #[inline]
    pub fn definition(&self, id: DefinitionId) -> &Definition {
        self.shared_definition(id)
    }

    #[inline]
    pub fn shared_definition(&self, id: DefinitionId) -> &Arc<Definition> {
        self.loaded(id.dialect).compiled[usize::from(id.index)].get_or_init(|| {
            self.compile(id)
                .unwrap_or_else(|_| Definition { support: Support::Opaque, ..self.blank(id) })
                .into()
        })
    }

    pub(super) fn index_of(&self, dialect: &str) -> Option<&Index> {
        Some(&self.loaded(*self.by_name.get(dialect)?).index)
    }

    /// Whether the dialect may have names of this sort that no grammar declares.
    pub(super) fn is_open(&self, sort: Sort, dialect: &str) -> bool {
        self.index_of(dialect).is_none_or(|index| index.is_open[sort as usize])
    }

    /// Finds a definition without compiling it, so that definitions may refer to each other.
    pub fn id_of(&self, sort: Sort, dialect: &str, name: &str) -> Option<DefinitionId> {
        let dialect = *self.by_name.get(dialect)?;
        Some(DefinitionId {
            dialect,
            index: *self.loaded(dialect).index.by_name[sort as usize].get(name)?,
        })
    }

    #[inline]
    pub fn lookup(&self, sort: Sort, dialect: &str, name: &str) -> Lookup<'_> {
        let Some(&dialect) = self.by_name.get(dialect) else { return Lookup::Foreign };
        let index = &self.loaded(dialect).index;
        match index.by_name[sort as usize].get(name) {
            Some(&index) => Lookup::Known(self.definition(DefinitionId { dialect, index })),
            None if index.is_open[sort as usize] => Lookup::Foreign,
            None => Lookup::Missing,
        }
    }

    /// Finds an operation by the name in its custom form. `default` is the dialect of names that
    /// have none: empty if there is no default dialect, and `None` if it is not known.
    #[inline]
    pub fn operation(&self, name: &str, default: Option<&str>) -> Lookup<'_> {
        let (dialect, own, has_dialect) = match (split_at_dot(name), default) {
            (Some((dialect, own)), _) => (dialect, own, true),
            (None, Some(dialect)) => (dialect, name, false),
            (None, None) => return Lookup::Foreign,
        };
        let lookup = match dialect {
            "" if !has_dialect => Lookup::Missing,
            _ => self.lookup(Sort::Operation, dialect, own),
        };
        match lookup {
            Lookup::Missing if (dialect, own) == ("builtin", "func") => {
                self.lookup(Sort::Operation, "func", "func")
            }
            Lookup::Missing if !has_dialect && self.is_mlir_14() => {
                self.lookup(Sort::Operation, "std", own)
            }
            _ => lookup,
        }
    }

    /// Whether upstream's dialects were imported from MLIR 14. It had functions in the builtin
    /// dialect, and looked in `std` for any other name without a dialect.
    pub fn is_mlir_14(&self) -> bool {
        self.id_of(Sort::Operation, "builtin", "func").is_some()
    }

    /// Finds a type or an attribute by its `!name` or `#name` token. `rest` is the text after the
    /// token, where `!dialect<name …>` has the name.
    pub fn type_or_attribute(&self, token: &str, rest: &str) -> Lookup<'_> {
        let (sort, dialect, name) = split_reference(token, rest);
        self.lookup(sort, dialect, name)
    }

    /// Finds a definition by its full name, `dialect.name`.
    pub fn find(&self, sort: Sort, name: &str) -> Option<&Definition> {
        let (dialect, name) = name.split_once('.')?;
        Some(self.definition(self.id_of(sort, dialect, name)?))
    }

    /// The enum whose cases spell an attribute of this kind in this style, if any do.
    #[inline]
    pub fn enumeration<'a>(&'a self, kind: &'a Kind, style: &Style) -> Option<&'a Enumeration> {
        match kind {
            Kind::Enum(enumeration) => Some(enumeration),
            Kind::Defined(id, _) if matches!(style, Style::Keyword | Style::Quoted) => {
                self.definition(*id).wrapped_enum()
            }
            _ => None,
        }
    }

    /// The enum that an attribute of this kind holds, as an integer or in a dialect's attribute.
    pub fn cases_of<'a>(&'a self, kind: &'a Kind) -> Option<&'a Enumeration> {
        self.enumeration(kind, &Style::Keyword)
    }

    pub fn takes_any_generic_operation(&self, dialect: &str) -> bool {
        self.by_name.get(dialect).is_none_or(|&dialect| self.loaded(dialect).index.is_open[3])
    }

    /// Whether the dialect's grammar is the embedded one, though a user's may amend it.
    pub fn is_built_in(&self, dialect: &str) -> bool {
        self.by_name.get(dialect).is_some_and(|&it| {
            !self.dialects[usize::from(it)].embedded.is_empty()
                && !self.loaded(it).index.is_replaced
        })
    }

    /// Whether a user's grammar replaces any dialect.
    pub fn has_replacement(&self) -> bool {
        self.dialects.iter().flat_map(|entry| &entry.sections).any(|section| section.replaces)
    }

    pub fn knows(&self, dialect: &str) -> bool {
        self.by_name.contains_key(dialect)
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.definitions_of(|_| true).filter(|it| self.knows(it.split_name().0))
    }

    fn definitions_of(
        &self,
        is_wanted: fn(&DialectEntry) -> bool,
    ) -> impl Iterator<Item = &Definition> {
        let dialects = (0..).zip(&self.dialects).filter(move |(_, entry)| is_wanted(entry));
        dialects.flat_map(move |(dialect, _)| {
            let count = self.loaded(dialect).compiled.len() as u16;
            (0..count).map(move |index| self.definition(DefinitionId { dialect, index }))
        })
    }
}

impl DialectEntry {
    fn may_be_faulty(&self) -> bool {
        self.sections.iter().any(|section| !section.is_sealed)
    }
    fn index(&self) -> Result<Index, GrammarError> {
        Index::new(&self.sections()?)
    }

    fn sections(&self) -> Result<Vec<Section>, GrammarError> {
        let mut sections = Vec::new();
        for &(name, text) in self.embedded {
            let file = GrammarFile { name: name.into(), text: text.into() };
            sections.push(notation::only_section(&Arc::new(file))?);
        }
        let (built_in, is_lenient) = (sections.len(), sections.iter().any(|it| it.is_lenient));
        sections.extend_from_slice(&self.sections);
        // A user's grammar for a framework's dialect is whole in itself, unless it is lenient too.
        if let Some(first) = sections.get_mut(built_in) {
            first.replaces |= is_lenient && !first.is_lenient;
        }
        Ok(sections)
    }

    fn is_lenient(&self) -> bool {
        let sections = self.sections().unwrap_or_default();
        let start = sections.iter().rposition(|it| it.replaces).unwrap_or(0);
        sections[start..].iter().any(|it| it.is_lenient)
    }
}

/// The sort, dialect and name of `#dialect.name` or `!dialect<name …>`.
pub fn split_reference<'a>(token: &'a str, rest: &'a str) -> (Sort, &'a str, &'a str) {
    let sort = if token.starts_with('!') { Sort::Type } else { Sort::Attribute };
    let (dialect, name) = split_at_dot(&token[1..])
        .unwrap_or_else(|| (&token[1..], leading_name(rest.strip_prefix('<').unwrap_or_default())));
    (sort, dialect, name)
}

/// The name that the body of a dialect's type or attribute starts with. It may be empty.
pub fn leading_name(body: &str) -> &str {
    let body = body.trim_start();
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte);
    &body[..body.bytes().take_while(is_in_name).count()]
}
