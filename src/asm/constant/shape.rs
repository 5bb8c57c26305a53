//! Shares out the sizes and the element type of a `shape(…)` among its fields.

use super::{Constants, ReadResult, invalid};
use crate::diagnostic::quoted;
use crate::dialect::{FieldId, Kind};
use crate::ir::RawAttributeId;
use crate::ir::constant::{AttributeData, DYNAMIC};
use crate::ir::form::Form;
use crate::lexer::SizeList;
use crate::syntax::Node;

impl<'a> Constants<'a> {
    pub(super) fn shape(
        &mut self,
        form: &mut Form<'a>,
        fields: &[FieldId],
        node: Node<'a>,
    ) -> ReadResult<()> {
        let (context, list) = (self.context, SizeList::at(&node.tokens(), node.first_token()));
        let mut sizes = &list.sizes[..];
        for &field in fields {
            form.cells[field].attribute = match (&form.definition.fields[field].kind, sizes) {
                (Kind::Unit, ["*"]) => {
                    sizes = &[];
                    Some(context.intern(AttributeData::Unit))
                }
                (Kind::Unit, _) => None,
                (Kind::Type, _) => match (node.children().next(), context.scalar_type(list.rest)) {
                    (Some(element), _) => Some(context.type_attribute(self.ty(element)?)),
                    (None, Some(scalar)) => Some(context.type_attribute(scalar)),
                    _ => {
                        return invalid(node, format!("MLIR 22 has no type {}", quoted(list.rest)));
                    }
                },
                (kind, _) if let Some(element) = kind.element() => {
                    let items = std::mem::take(&mut sizes).iter().map(|&size| match size {
                        "?" => self.size(element, &DYNAMIC.to_string(), node),
                        _ => self.size(element, size, node),
                    });
                    self.literals.pack(kind, &items.collect::<ReadResult<Vec<_>>>()?)
                }
                (kind, [size, rest @ ..]) => {
                    sizes = rest;
                    Some(self.size(kind, size, node)?)
                }
                _ => return invalid(node, "this shape has too few sizes"),
            };
        }
        if sizes.is_empty() { Ok(()) } else { invalid(node, "this shape has too many sizes") }
    }

    fn size(&self, kind: &Kind, text: &str, node: Node) -> ReadResult<RawAttributeId> {
        let size = text.parse().ok().and_then(|size| {
            self.literals.number(kind, size).filter(|&it| self.context.as_integer(it) == Some(size))
        });
        size.map_or_else(|| invalid(node, format!("{} cannot be a size here", quoted(text))), Ok)
    }
}
