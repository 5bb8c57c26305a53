//! Fused locations, which MLIR keeps in a canonical form.

use rustc_hash::FxHashSet;

use super::{AttributeData, Context, LocationData, RawAttributeId};

/// A nested fused location with more parts than this is merged into its parent only for printing.
const MOST_MERGED_EARLY: usize = 64;

impl Context {
    /// `fused<metadata>[parts]`
    pub fn fused_location(
        &self,
        metadata: Option<RawAttributeId>,
        parts: Vec<RawAttributeId>,
    ) -> RawAttributeId {
        let is_large = |&part: &RawAttributeId| match self.attribute(part) {
            AttributeData::Location(LocationData::Fused(own, inner)) => {
                *own == metadata && inner.len() > MOST_MERGED_EARLY
            }
            AttributeData::Location(LocationData::Unmerged(own, _)) => *own == metadata,
            _ => false,
        };
        if parts.iter().any(is_large) {
            self.intern(AttributeData::Location(LocationData::Unmerged(metadata, parts)))
        } else {
            self.fuse(metadata, &parts)
        }
    }

    /// Flattens nested fused locations with the same metadata, and drops unknown and repeated
    /// parts.
    pub fn fuse(
        &self,
        metadata: Option<RawAttributeId>,
        parts: &[RawAttributeId],
    ) -> RawAttributeId {
        let mut pending: Vec<_> = parts.iter().rev().copied().collect();
        let (mut merged, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(part) = pending.pop() {
            match self.attribute(part) {
                _ if !seen.insert(part) => {}
                AttributeData::Location(LocationData::Unknown) => {}
                AttributeData::Location(
                    LocationData::Fused(own, inner) | LocationData::Unmerged(own, inner),
                ) if *own == metadata => pending.extend(inner.iter().rev()),
                _ => merged.push(part),
            }
        }
        if merged.is_empty() {
            merged.push(self.intern(AttributeData::Location(LocationData::Unknown)));
        }
        match (metadata, &merged[..]) {
            (None, [only]) => *only,
            _ => self.intern(AttributeData::Location(LocationData::Fused(metadata, merged))),
        }
    }
}
