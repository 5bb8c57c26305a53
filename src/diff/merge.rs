//! Walks the children of two partners together.

use super::matching::Matching;
use super::{NEW, OLD};

/// Two partners, or an item of one side that has none.
pub type Merged = [Option<u32>; 2];

impl Matching<'_> {
    /// The children of two partners in the new order. What is removed comes before the partner of
    /// the old child that follows it, and before what is added there.
    pub fn merged_children(&self, old: u32, new: u32) -> Vec<Merged> {
        let olds = Vec::from_iter(self.sides[OLD].children(old));
        let (mut merged, mut added) = (Vec::with_capacity(olds.len()), Vec::new());
        for new in self.sides[NEW].children(new).map(Some).chain([None]) {
            let partner = new.and_then(|it| self.partner(NEW, it));
            if new.is_some() && partner.is_none() {
                added.push([None, new]);
                continue;
            }
            let earlier = &olds[..olds.partition_point(|&it| partner.is_none_or(|end| it < end))];
            let last_kept = earlier.iter().rposition(|&it| self.partner(OLD, it).is_some());
            let removed = &earlier[last_kept.map_or(0, |it| it + 1)..];
            merged.extend(removed.iter().map(|&it| [Some(it), None]));
            merged.append(&mut added);
            merged.extend(new.map(|_| [partner, new]));
        }
        merged
    }

    pub fn differs(&self, merged: Merged) -> bool {
        match merged {
            [Some(_), Some(new)] => self.has_changes(new),
            _ => true,
        }
    }

    /// Whether a region has a change that only the text of its operation can show: in the arguments
    /// of a block without a label, or in what the custom form implies.
    pub fn has_implied_change(&self, region: Merged) -> bool {
        let [Some(old), Some(new)] = region else { return true };
        self.changed_children(old, new).any(|block| match block {
            [Some(old), Some(new)] if self.is_changed(new) => {
                !self.sides[OLD].is_written(old) || !self.sides[NEW].is_written(new)
            }
            [Some(old), Some(new)] => !self.changed_children(old, new).any(|it| self.has_text(it)),
            _ => !self.has_text(block),
        })
    }

    fn changed_children(&self, old: u32, new: u32) -> impl Iterator<Item = Merged> {
        let children = self.has_changes(new).then(|| self.merged_children(old, new));
        children.into_iter().flatten().filter(|&it| self.differs(it))
    }

    /// Whether either side has text for an item, or for one of its children.
    fn has_text(&self, merged: Merged) -> bool {
        self.sides.iter().zip(merged).any(|(skeleton, item)| {
            let mut items =
                item.into_iter().chain(item.into_iter().flat_map(|it| skeleton.children(it)));
            items.any(|it| skeleton.is_written(it))
        })
    }
}
