//! Renames copied distinct attributes, resources and aliases to avoid clashes in the target module.

use rustc_hash::FxHashMap;

use crate::diagnostic::quoted;
use crate::ir::constant::opaque_text::ends_with;
use crate::ir::constant::{AttributeData, OpaqueText};
use crate::ir::inventory::{Inventory, StructBody};
use crate::ir::resource::Resource;
use crate::ir::transfer::Transfer;
use crate::ir::{Module, RawAttributeId, RawOperationId, RawTypeId};
use crate::lexer::string;

/// Far above the numbers that a later `parse_attribute` is likely to spell.
const FIRST_NEW_DISTINCT: u64 = 1 << 32;

/// The identity of the context that first read a distinct attribute, and the attribute's id there.
type Origin = (u64, u64);

/// State that a target module caches between copies, so that each copy need not rescan the module.
#[derive(Clone, Default)]
pub struct Imports {
    /// The names used by anything that the module has ever held.
    taken: Inventory,
    /// How many of the context's types and attributes `taken` covers. `None` before the first copy.
    counted: Option<[usize; 2]>,
    distinct: FxHashMap<Origin, u64>,
    origins: FxHashMap<u64, Origin>,
    distinct_tried: u64,
}

/// The new distinct ids and resource keys for one copy, and the resources that the copy adds.
#[derive(Default)]
pub struct ImportedNames {
    distinct: FxHashMap<u64, u64>,
    blobs: FxHashMap<String, String>,
    pub resources: Vec<Resource>,
}

impl Imports {
    /// Chooses names in `to` for everything in `used`. An error message is worded to follow the
    /// name of the copied operation.
    pub fn plan(
        &mut self,
        used: &Inventory,
        from: &Module,
        to: &Module,
    ) -> Result<ImportedNames, String> {
        self.catch_up(to);
        let mut renaming = ImportedNames::default();
        for number in sorted(used.distinct.iter().copied()) {
            renaming.distinct.insert(number, self.distinct_number(number, from, to));
        }
        for key in sorted(&used.blobs) {
            self.plan_blob(key, from, to, &mut renaming);
        }
        let may_be_used = |it: &&Resource| {
            it.section == "dialect_resources" && !it.is_builtin() && used.words.contains(&it.key)
        };
        for new in from.resources.iter().filter(may_be_used) {
            let has_same_key = |old: &&Resource| {
                (&old.section, &old.group, &old.key) == (&new.section, &new.group, &new.key)
            };
            match to.resources.iter().find(has_same_key) {
                None => renaming.resources.push(new.clone()),
                Some(old) if old.value == new.value => {}
                Some(_) => {
                    return Err(format!(
                        "mentions the resource {} of {}, whose name is taken in the other module",
                        quoted(&new.key),
                        quoted(&new.group)
                    ));
                }
            }
        }
        Ok(renaming)
    }

    fn catch_up(&mut self, module: &Module) {
        let (context, counts) = (&module.context, module.context.counts());
        let counted = self.counted.replace(counts).unwrap_or_else(|| {
            let pieces = module.opaque_operations.values().flat_map(|it| &it.text);
            pieces.for_each(|piece| self.taken.add_text(context, piece));
            [0, 0]
        });
        (counted[0]..counts[0])
            .for_each(|index| self.taken.add_type(context, RawTypeId::new(index)));
        for index in counted[1]..counts[1] {
            self.taken.add_attribute(context, RawAttributeId::new(index));
        }
    }

    /// The id in `to` of a distinct attribute of `from`. The mapping is remembered, so operations
    /// that share the attribute still share it when they are copied one by one.
    fn distinct_number(&mut self, number: u64, from: &Module, to: &Module) -> u64 {
        let own = (from.context.identity.number(), number);
        let origin = from.imports.origins.get(&number).copied().unwrap_or(own);
        if origin.0 == to.context.identity.number() {
            return origin.1;
        }
        *self.distinct.entry(origin).or_insert_with(|| {
            while !self.taken.distinct.insert(FIRST_NEW_DISTINCT + self.distinct_tried) {
                self.distinct_tried += 1;
            }
            self.origins.insert(FIRST_NEW_DISTINCT + self.distinct_tried, origin);
            FIRST_NEW_DISTINCT + self.distinct_tried
        })
    }

    fn plan_blob(&self, key: &str, from: &Module, to: &Module, renaming: &mut ImportedNames) {
        let blob = blob_in(&from.resources, key);
        let free = first_suffixed(key, |name| {
            match blob_in(&to.resources, name).or(blob_in(&renaming.resources, name)) {
                Some(old) => blob.is_some_and(|new| new.value == old.value),
                // Skip keys of elided blobs, whose references would come to mean the new blob.
                None => {
                    blob.is_none()
                        || !(self.taken.blobs.contains(name)
                            || renaming.blobs.values().any(|it| it == name))
                }
            }
        });
        if blob_in(&to.resources, &free).or(blob_in(&renaming.resources, &free)).is_none() {
            renaming.resources.extend(blob.map(|it| Resource { key: free.clone(), ..it.clone() }));
        }
        renaming.blobs.insert(key.into(), free);
    }

    /// Sets up `transfer` to apply `renaming` and to rename clashing aliases. A struct's name is
    /// its identity and cannot change, so this fails if `to` has another body for a struct in
    /// `used`.
    pub fn apply<'a>(
        &'a mut self,
        renaming: &'a ImportedNames,
        transfer: &mut Transfer<'a>,
        used: &Inventory,
        to: &Module,
    ) -> Result<(), String> {
        let Inventory { aliases, structs, .. } = &mut self.taken;
        transfer.rewrite = Box::new(|data| renaming.attribute(data));
        transfer.rewrite_text = Box::new(|opaque| renaming.text(opaque, aliases));
        let mut in_use = None;
        for name in sorted(used.structs.keys()) {
            for body in &used.structs[name] {
                let body = match *body {
                    StructBody::Type(ty) => StructBody::Type(transfer.ty(ty)),
                    ref text => text.clone(),
                };
                let clashes =
                    |all: Option<&Vec<_>>| all.into_iter().flatten().any(|it| *it != body);
                // `taken` includes dead types, so confirm a clash against the live operations.
                if clashes(structs.get(name))
                    && clashes(in_use.get_or_insert_with(|| live_inventory(to)).structs.get(name))
                {
                    return Err(format!(
                        "uses the struct {}, whose body is written differently in the other module",
                        quoted(name)
                    ));
                }
            }
        }
        Ok(())
    }
}

impl ImportedNames {
    fn attribute(&self, data: &mut AttributeData) {
        match data {
            AttributeData::Distinct(number, _) => {
                *number = *self.distinct.get(number).unwrap_or(number)
            }
            AttributeData::Resource(_, key) => *key = self.blobs.get(key).unwrap_or(key).clone(),
            _ => {}
        }
    }

    /// Renames the aliases, distinct ids and resource keys in opaque text. The values of the
    /// aliases have already been transferred to the target module.
    fn text(&self, opaque: &mut OpaqueText, taken: &mut FxHashMap<String, RawAttributeId>) {
        let mut aliases = FxHashMap::default();
        for (name, value) in &mut opaque.aliases {
            // A name that starts with a digit can hold only digits.
            let is_number = name[1..].starts_with(|first: char| first.is_ascii_digit());
            let mut take = |name: &str| *taken.entry(name.into()).or_insert(*value) == *value;
            if !take(name) {
                let stem = [&name[..1], if is_number { "_" } else { "" }, &name[1..]].concat();
                let free = first_suffixed(&stem, take);
                aliases.insert(std::mem::replace(name, free.clone()), free);
            }
        }
        opaque.aliases.sort();
        opaque.aliases.dedup();
        opaque.replace_tokens(|before, token| {
            if ends_with(before, &["distinct", "["]) {
                self.distinct.get(&string::unsigned(token.text)?).map(u64::to_string)
            } else if ends_with(before, &["dense_resource", "<"]) {
                let key = self.blobs.get(&*token.spelled()).filter(|it| **it != token.spelled())?;
                let mut text = String::new();
                string::write_name(key.as_bytes(), &mut text);
                Some(text)
            } else {
                aliases.get(token.text).cloned()
            }
        });
    }
}

fn live_inventory(module: &Module) -> Inventory {
    let all =
        (0..module.store.operations.len()).map(|it| module.operation_at(RawOperationId::new(it)));
    Inventory::of(all.filter(|operation| !operation.data().is_erased))
}

fn blob_in<'a>(resources: &'a [Resource], key: &str) -> Option<&'a Resource> {
    resources.iter().find(|resource| resource.key == key && resource.is_builtin())
}

/// The first of `stem`, `stem_0`, `stem_1` and so on that `fits`.
fn first_suffixed(stem: &str, mut fits: impl FnMut(&str) -> bool) -> String {
    let suffixed = (0u64..).map(|suffix| format!("{stem}_{suffix}"));
    std::iter::once(stem.to_owned()).chain(suffixed).find(|name| fits(name)).unwrap_or_default()
}

/// Sorts `items`, so that results do not depend on the order of a hash table.
fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}
