//! The entries of a file's `{-# … #-}` metadata, and the blobs among them.

use super::constant::AttributeData;
use super::{Attribute, Module};
use crate::diagnostic::Span;
use crate::lexer::string;

/// One entry. `value` is its source text.
#[derive(Clone)]
pub struct Resource {
    pub section: String,
    pub group: String,
    pub key: String,
    pub value: String,
    /// Its key and its value in the text that it was read from.
    pub span: Span,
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

/// Writes `{-# … #-}` after a blank line, as mlir-opt does, unless there are no resources.
pub fn write_metadata(resources: Vec<&Resource>, out: &mut String) {
    let sections = resources.chunk_by(|left, right| left.section == right.section);
    for (index, section) in sections.enumerate() {
        out.extend([if index == 0 { "\n{-#\n  " } else { ",\n  " }, &section[0].section, ": {"]);
        for (index, group) in section.chunk_by(|left, right| left.group == right.group).enumerate()
        {
            *out += if index == 0 { "\n    " } else { ",\n    " };
            string::write_name(group[0].group.as_bytes(), out);
            for (index, resource) in group.iter().enumerate() {
                *out += if index == 0 { ": {\n      " } else { ",\n      " };
                string::write_name(resource.key.as_bytes(), out);
                out.extend([": ", &resource.value]);
            }
            *out += "\n    }";
        }
        *out += "\n  }";
    }
    *out += if resources.is_empty() { "" } else { "\n#-}\n" };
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
