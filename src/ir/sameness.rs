//! Whether two types may be the same although their opaque parts are spelt differently.

use super::constant::OpaqueText;
use super::transfer::Transfer;
use super::{Module, RawTypeId};

/// How closely the text of two opaque types of an unknown dialect must match for them to be equal.
pub enum Spelling {
    /// Any text may match: the file has opaque operations, so it is for a tool with more dialects.
    Free,
    SameButForBlanks,
    /// Every byte must match, as mlir-opt requires of a value between two unregistered operations.
    Same,
}

impl Module {
    #[inline]
    pub(crate) fn may_be_same(&self, left: RawTypeId, right: RawTypeId) -> bool {
        let spelling = || match self.opaque_operations.is_empty() {
            true => Spelling::SameButForBlanks,
            false => Spelling::Free,
        };
        left == right || self.may_mean_the_same(left, right, spelling)
    }

    /// Whether two different types may be equal because both have opaque parts, which only their
    /// dialect can compare. For an unknown dialect, `spelling` says which differences count.
    pub(crate) fn may_mean_the_same(
        &self,
        left: RawTypeId,
        right: RawTypeId,
        spelling: impl FnOnce() -> Spelling,
    ) -> bool {
        let both = [left, right].map(|ty| self.context.type_facts(ty));
        let differ_in_blanks = |mut transfer: Transfer| {
            transfer.rewrite_text = Box::new(remove_blanks);
            transfer.ty(left) == transfer.ty(right)
        };
        both.iter().all(|facts| facts.has_text())
            && both.iter().any(|facts| facts.has_known_dialect_text)
            || both.iter().all(|facts| facts.has_unknown_dialect_text)
                && match spelling() {
                    Spelling::Free => true,
                    Spelling::SameButForBlanks => {
                        Transfer::new(&self.context, &self.context).is_some_and(differ_in_blanks)
                    }
                    Spelling::Same => false,
                }
    }
}

/// Removes whitespace outside string literals.
fn remove_blanks(opaque: &mut OpaqueText) {
    let (mut is_in_string, mut is_escaped) = (false, false);
    opaque.text.retain(|character| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_in_string || !character.is_ascii_whitespace()
    });
}
