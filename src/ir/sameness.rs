//! Whether two types may be the same although their opaque parts are spelt differently.

use super::constant::OpaqueText;
use super::transfer::Transfer;
use super::{Module, TypeId};

/// How alike two types of an unknown dialect must be written, if they are to be the same.
pub enum Spelling {
    /// Opaque operations show that the file is for a tool that knows more dialects.
    Free,
    SameButForBlanks,
    /// Between two unregistered operations. mlir-opt reads those, and compares every byte.
    Same,
}

impl Module {
    #[inline]
    pub(crate) fn may_be_same(&self, left: TypeId, right: TypeId) -> bool {
        let spelling = || match self.opaque_operations.is_empty() {
            true => Spelling::SameButForBlanks,
            false => Spelling::Free,
        };
        left == right || self.may_mean_the_same(left, right, spelling)
    }

    /// Only a dialect knows which of its spellings mean the same. In an unknown dialect, `spelling`
    /// says which differences count.
    pub(crate) fn may_mean_the_same(
        &self,
        left: TypeId,
        right: TypeId,
        spelling: impl FnOnce() -> Spelling,
    ) -> bool {
        let both = [left, right].map(|ty| self.context.type_facts(ty));
        let differ_in_blanks = |mut transfer: Transfer| {
            transfer.rewrite_text = Box::new(remove_blanks);
            transfer.ty(left) == transfer.ty(right)
        };
        both.iter().all(|facts| facts.has_upstream_text)
            || both.iter().all(|facts| facts.has_foreign_text)
                && match spelling() {
                    Spelling::Free => true,
                    Spelling::SameButForBlanks => {
                        Transfer::new(&self.context, &self.context).is_some_and(differ_in_blanks)
                    }
                    Spelling::Same => false,
                }
    }
}

/// The blanks in strings stay.
fn remove_blanks(opaque: &mut OpaqueText) {
    let (mut is_in_string, mut is_escaped) = (false, false);
    opaque.text.retain(|character| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_in_string || !character.is_ascii_whitespace()
    });
}
