//! Chooses which types and attributes are printed as aliases, and names the aliases.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Printer;
use crate::ir::constant::{AttributeData, OpaqueText, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};

#[derive(Clone, Copy, Default, PartialEq)]
enum Pass {
    #[default]
    None,
    Collecting,
    Printing,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Type(RawTypeId),
    Attribute(RawAttributeId),
}

struct Visited<'m> {
    key: Key,
    stem: Option<&'m str>,
    /// The nesting depth of aliases in the entry, counting its own alias.
    depth: usize,
    /// Whether only operation locations use the entry, so that its alias is defined after the
    /// module.
    is_deferred: bool,
    children: Vec<usize>,
}

#[derive(Default)]
pub struct Aliases<'m> {
    pass: Pass,
    is_enabled: bool,
    /// In the order of their first visit.
    entries: Vec<Visited<'m>>,
    places: FxHashMap<Key, usize>,
    /// Replaces `places` during `collect_opaque_text`, which sets `is_unnamed` and creates no
    /// aliases.
    unnamed_places: FxHashMap<Key, usize>,
    is_unnamed: bool,
    /// The entry being visited. `is_deferring` is set while an operation's location is visited.
    parent: Option<usize>,
    pub is_deferring: bool,
    names: Arc<FxHashMap<Key, String>>,
    defined: Vec<(Key, bool)>,
    /// The source aliases that opaque text mentions, each after the aliases that its value
    /// mentions.
    source_aliases: Vec<&'m (String, RawAttributeId)>,
    source_alias_names: FxHashSet<&'m str>,
    /// Every `#name` and `!name` in opaque text, even if undefined. New aliases must avoid them
    /// all.
    mentioned_names: FxHashSet<&'m str>,
    pub resources: Vec<&'m str>,
    distinct: FxHashMap<u64, u64>,
    /// Whether any opaque text was seen. Such text may mention any resource, so all are printed.
    pub has_opaque_text: bool,
    keeps_distinct_ids: bool,
    /// Whether printing assigns no more names or distinct ids, so that it can run in parallel.
    pub is_settled: bool,
}

impl<'m> Aliases<'m> {
    pub fn start_collecting(&mut self, is_enabled: bool) {
        (self.pass, self.is_enabled) = (Pass::Collecting, is_enabled);
    }

    #[inline]
    pub fn is_collecting(&self) -> bool {
        self.pass == Pass::Collecting
    }

    pub fn finish_collecting(&mut self) {
        self.pass = Pass::Printing;
        self.is_settled = std::mem::take(&mut self.distinct).is_empty() && !self.keeps_distinct_ids;
        let mut named: Vec<_> =
            self.entries.iter().filter_map(|entry| Some((entry, entry.stem?))).collect();
        named.sort_by_key(|&(entry, stem)| {
            (entry.depth, matches!(entry.key, Key::Attribute(_)), stem)
        });
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        for (entry, stem) in named {
            let (sigil, count) = (
                if matches!(entry.key, Key::Type(_)) { '!' } else { '#' },
                counts.entry(stem).or_default(),
            );
            let separator =
                if stem.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
            let mut candidates = std::iter::repeat_with(|| {
                *count += 1;
                if *count == 1 {
                    format!("{sigil}{stem}")
                } else {
                    format!("{sigil}{stem}{separator}{}", *count - 1)
                }
            });
            Arc::make_mut(&mut self.names).extend(
                candidates
                    .find(|name| !self.mentioned_names.contains(&**name))
                    .map(|name| (entry.key, name)),
            );
            self.defined.push((entry.key, entry.is_deferred));
        }
    }

    /// The state that another thread needs to print a piece. Requires [`Self::is_settled`].
    pub fn for_a_piece(&self) -> Self {
        Aliases {
            pass: self.pass,
            is_enabled: self.is_enabled,
            names: self.names.clone(),
            ..Aliases::default()
        }
    }

    fn undefer(&mut self, entry: usize) {
        let mut pending = vec![entry];
        while let Some(entry) = pending.pop() {
            if std::mem::take(&mut self.entries[entry].is_deferred) {
                pending.extend(&self.entries[entry].children);
            }
        }
    }

    pub fn distinct_id(&mut self, id: u64) -> u64 {
        let next = self.distinct.len() as u64;
        if self.keeps_distinct_ids { id } else { *self.distinct.entry(id).or_insert(next) }
    }
}

impl<'m> Printer<'m> {
    /// Prints the alias of `key` if it has one, or else calls `print`. The first pass records a
    /// visit.
    pub(super) fn aliased(&mut self, key: Key, print: impl FnOnce(&mut Self)) {
        if self.aliases.is_collecting() {
            return self.visit(key, print);
        }
        match self.aliases.names.get(&key) {
            Some(name) => self.out.push_str(name),
            None => crate::stack::with_room(|| print(self)),
        }
    }

    pub(super) fn has_alias(&self, key: Key) -> bool {
        self.aliases.is_enabled && self.aliases.pass != Pass::None && self.stem(key).is_some()
    }

    fn visit(&mut self, key: Key, print: impl FnOnce(&mut Self)) {
        let (next, stem) =
            (self.aliases.entries.len(), self.stem(key).filter(|_| self.aliases.is_enabled));
        let place = *self.aliases.places.entry(key).or_insert(next);
        if place == next {
            let is_deferred = self.aliases.is_deferring;
            self.aliases.entries.push(Visited {
                key,
                stem,
                depth: usize::from(stem.is_some()),
                is_deferred,
                children: Vec::new(),
            });
            let (parent, start) = (self.aliases.parent.replace(place), self.out.len());
            crate::stack::with_room(|| print(self));
            self.aliases.parent = parent;
            self.out.truncate(start);
        } else if !self.aliases.is_deferring {
            self.aliases.undefer(place);
        }
        let depth = self.aliases.entries[place].depth;
        if let Some(parent) = self.aliases.parent.map(|parent| &mut self.aliases.entries[parent]) {
            parent.children.push(place);
            parent.depth = parent.depth.max(depth + usize::from(depth > 0));
        }
    }

    fn stem(&self, key: Key) -> Option<&'m str> {
        let context = self.context;
        let defined = match key {
            Key::Type(ty) => match context.ty(ty) {
                TypeData::Defined(defined) => defined,
                other => return other.is_long_tuple().then_some("tuple"),
            },
            Key::Attribute(attribute) => match context.attribute(attribute) {
                AttributeData::AffineMap(_) => return Some("map"),
                AttributeData::IntegerSet(..) => return Some("set"),
                AttributeData::Location(_) => return Some("loc"),
                AttributeData::Distinct(_, held) => {
                    return (*context.attribute(*held) != AttributeData::Unit)
                        .then_some("distinct");
                }
                AttributeData::Defined(defined, _) => defined,
                _ => return None,
            },
        };
        context.dialects.definition(defined.definition).alias.as_deref()
    }

    pub(super) fn note_opaque_text(&mut self, opaque: &'m OpaqueText) {
        if !self.aliases.is_collecting() {
            return;
        }
        self.aliases.has_opaque_text = true;
        self.aliases.keeps_distinct_ids |= opaque.text.contains("distinct");
        self.aliases
            .mentioned_names
            .extend(OpaqueText::possible_aliases(&opaque.text).map(|(_, name)| name));
        for alias in &opaque.aliases {
            if self.aliases.source_alias_names.insert(&alias.0) {
                self.collect_opaque_text(alias.1);
                self.aliases.source_aliases.push(alias);
            }
        }
    }

    /// Records the opaque text and the resources in an attribute, without creating aliases for it.
    pub(super) fn collect_opaque_text(&mut self, attribute: RawAttributeId) {
        if !self.context.facts(attribute).needs_definitions {
            return;
        }
        let (start, parent) = (self.out.len(), self.aliases.parent.take());
        let is_enabled = std::mem::take(&mut self.aliases.is_enabled);
        let swap_places = |it: &mut Aliases| std::mem::swap(&mut it.places, &mut it.unnamed_places);
        let is_outermost = !std::mem::replace(&mut self.aliases.is_unnamed, true);
        if is_outermost {
            swap_places(&mut self.aliases);
        }
        crate::stack::with_room(|| self.attribute(attribute));
        if is_outermost {
            swap_places(&mut self.aliases);
        }
        (self.aliases.is_enabled, self.aliases.is_unnamed, self.aliases.parent) =
            (is_enabled, !is_outermost, parent);
        self.out.truncate(start);
    }

    pub(super) fn without_aliases(&mut self, print: impl FnOnce(&mut Self)) {
        let outer =
            (std::mem::take(&mut self.aliases.names), std::mem::take(&mut self.aliases.is_enabled));
        print(self);
        (self.aliases.names, self.aliases.is_enabled) = outer;
    }

    pub(super) fn source_alias_definitions(&mut self) {
        for (name, value) in std::mem::take(&mut self.aliases.source_aliases) {
            self.out += &format!("{name} = ");
            self.without_aliases(|printer| printer.attribute(*value));
            self.text("\n");
        }
    }

    pub(super) fn alias_definitions(&mut self, deferred: bool) {
        for (key, _) in self.aliases.defined.clone().into_iter().filter(|it| it.1 == deferred) {
            self.out += &format!("{} = ", self.aliases.names[&key]);
            match key {
                Key::Type(ty) => self.type_in_full(ty),
                Key::Attribute(attribute) => {
                    self.attribute_in_full(attribute, super::attribute::Elision::Never)
                }
            }
            self.text("\n");
        }
    }
}
