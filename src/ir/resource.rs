//! The entries of a file's `{-# … #-}` metadata, and the blobs among them.

use super::constant::AttributeData;
use super::{Attribute, Module};
use crate::lexer::string;

/// One entry. `value` is its source text.
#[derive(Clone, PartialEq)]
pub struct Resource {
    pub section: String,
    pub group: String,
    pub key: String,
    pub value: String,
}

impl Resource {
    /// Whether the entry is a blob for `dense_resource`.
    pub fn is_builtin(&self) -> bool {
        (&*self.section, &*self.group) == ("dialect_resources", "builtin")
    }

    /// The bytes of a blob, after the four that give its alignment.
    fn data(&self) -> Option<Vec<u8>> {
        let mut bytes = string::hex_bytes(&self.value).filter(|bytes| bytes.len() >= 4)?;
        bytes.drain(..4);
        Some(bytes)
    }
}

impl Module {
    /// The `dense<…>` that a `dense_resource<…>` of this module stands for. Each call decodes the
    /// blob. `None` if the file has no such blob, or if its size does not fit the type.
    pub fn resource_elements(&self, resource: Attribute) -> Option<Attribute<'_>> {
        let AttributeData::Resource(ty, key) = resource.id().view(self).ok()?.data() else {
            return None;
        };
        let blob = self.resources.iter().rfind(|it| it.is_builtin() && it.key == *key)?;
        let (mut bytes, (scalar, parts)) = (blob.data()?, self.context.numbers_in(*ty)?);
        let (count, size) = (self.context.shaped(*ty).element_count()?, scalar.size() * parts);
        (count.checked_mul(size as u64)? == bytes.len() as u64).then_some(())?;
        if !scalar.width().is_multiple_of(8) {
            bytes.chunks_mut(scalar.size()).for_each(|number| scalar.clear_spare_bits(number));
        }
        Some(self.attribute_at(self.context.dense(*ty, size, bytes)))
    }
}
