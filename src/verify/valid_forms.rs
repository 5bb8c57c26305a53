//! Remembers the forms that were found valid. A module repeats few combinations of operation, types
//! and attributes, and a lookup costs less than the grammar's rules do.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::dialect::Role;
use crate::ir::form::Form;

/// Keeps the set small where most operations differ, as constants do.
const MOST_REMEMBERED: usize = 1 << 14;

type Key = SmallVec<[u32; 16]>;

#[derive(Default)]
pub struct ValidForms(FxHashSet<Key>);

impl ValidForms {
    /// `None` for an operation with regions, since rules may look into those.
    #[inline]
    pub fn key(form: &Form) -> Option<Key> {
        let mut key = Key::new();
        key.push(form.definition.id.to_tag());
        for (field, cell) in form.definition.fields.iter().zip(&form.cells) {
            match field.role {
                Role::Region => return None,
                Role::Attribute => {
                    key.push(cell.attribute.map_or(u32::MAX, |it| it.index() as u32))
                }
                Role::Successor => key.push(cell.values.len() as u32),
                _ => {
                    key.push(cell.types.len() as u32);
                    key.extend(
                        cell.types.iter().map(|ty| ty.map_or(u32::MAX, |it| it.index() as u32)),
                    );
                }
            }
        }
        Some(key)
    }

    pub fn contains(&self, key: &Key) -> bool {
        self.0.contains(key)
    }

    pub fn insert(&mut self, key: Key) {
        if self.0.len() == MOST_REMEMBERED {
            self.0.clear();
        }
        self.0.insert(key);
    }
}
