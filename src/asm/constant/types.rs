//! Reads builtin types, and checks their element types, shapes and layouts.

use super::{Constants, ReadResult, fail, first_in_brackets};
use crate::diagnostic::{Code, quoted};
use crate::ir::constant::{AttributeData, DYNAMIC, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::lexer::{TokenKind, trivia};
use crate::syntax::{Node, NodeKind};

fn invalid<T>(node: Node, message: impl Into<String>) -> ReadResult<T> {
    fail(Code::InvalidType, node.span(), message)
}

#[derive(Default)]
struct ParsedShape {
    sizes: Vec<i64>,
    scalable: Vec<bool>,
    is_unranked: bool,
}

impl<'a> Constants<'a> {
    pub(super) fn new_type(&mut self, node: Node<'a>) -> ReadResult<RawTypeId> {
        let data = match node.kind() {
            NodeKind::ScalarType => {
                let unknown =
                    || invalid(node, format!("MLIR 22 has no type {}", quoted(node.text())));
                return self.context.scalar_type(node.text()).map_or_else(unknown, Ok);
            }
            NodeKind::NamedType => return self.named_type(node),
            NodeKind::ShapedType => self.shaped_type(node)?,
            NodeKind::TupleType => TypeData::Tuple(self.types(node)?),
            NodeKind::ComplexType => match self.types(node)?[..] {
                [part]
                    if self.context.may_be_float(part)
                        || matches!(self.context.ty(part), TypeData::Integer(..)) =>
                {
                    TypeData::Complex(part)
                }
                _ => return invalid(node, "the parts of a complex number are integers or floats"),
            },
            NodeKind::FunctionType => {
                let mut sides = node.children().map(|side| match side.kind() {
                    NodeKind::TypeList => self.types(side),
                    _ => self.ty(side).map(|only| vec![only]),
                });
                let mut next = || sides.next().transpose().map(Option::unwrap_or_default);
                TypeData::Function { inputs: next()?, results: next()? }
            }
            _ => return invalid(node, "expected a type"),
        };
        Ok(self.context.intern_type(data))
    }

    fn types(&mut self, list: Node<'a>) -> ReadResult<Vec<RawTypeId>> {
        list.children().map(|child| self.ty(child)).collect()
    }

    fn shaped_type(&mut self, node: Node<'a>) -> ReadResult<TypeData> {
        let ParsedShape { sizes, scalable, is_unranked } = shape(node)?;
        let mut children = node.children();
        let Some(element_node) = children.next() else {
            return invalid(node, "expected an element type");
        };
        let element = self.ty(element_node)?;
        let parameters: Vec<_> =
            children.map(|child| self.attribute(child)).collect::<ReadResult<_>>()?;
        let container = node.first_kind();
        let is_allowed = match self.context.ty(element) {
            TypeData::Complex(_) | TypeData::Vector { .. } => container != TokenKind::Vector,
            TypeData::MemRef { .. } => container == TokenKind::Memref,
            TypeData::None
            | TypeData::Tuple(_)
            | TypeData::Function { .. }
            | TypeData::Tensor { .. } => false,
            _ => true,
        };
        if !is_allowed {
            return invalid(
                element_node,
                format!("a {} cannot hold {}", node.first_text(), quoted(element_node.text())),
            );
        }
        let shape = (!is_unranked).then_some(sizes);
        match (container, shape) {
            (TokenKind::Tensor, shape) => {
                Ok(TypeData::Tensor { shape, element, encoding: parameters.first().copied() })
            }
            (TokenKind::Memref, shape) => self.memref(node, shape, element, &parameters),
            (_, Some(shape)) if shape.iter().all(|&size| size > 0) => {
                Ok(TypeData::Vector { shape, scalable, element })
            }
            _ => invalid(node, "a vector's sizes must all be positive numbers"),
        }
    }

    fn memref(
        &self,
        node: Node,
        shape: Option<Vec<i64>>,
        element: RawTypeId,
        parameters: &[RawAttributeId],
    ) -> ReadResult<TypeData> {
        let context = self.context;
        let rank_of = |layout| match context.attribute(layout) {
            AttributeData::AffineMap(map) => Some(map.dimensions as usize),
            AttributeData::Strided { strides, .. } => Some(strides.len()),
            _ => None,
        };
        let is_of_a_dialect = |id| {
            matches!(context.attribute(id), AttributeData::Defined(..) | AttributeData::Opaque(..))
        };
        let (layout, space) = match *parameters {
            [] => (None, None),
            [.., layout] if parameters.iter().all(|&it| rank_of(it).is_some()) => {
                (Some(layout), None)
            }
            [space] => (None, Some(space)),
            [layout, space] if rank_of(layout).is_some() || is_of_a_dialect(layout) => {
                (Some(layout), Some(space))
            }
            _ => return invalid(node, "a memref has at most a layout and then a memory space"),
        };
        if layout.and_then(rank_of).is_some_and(|rank| Some(rank) != shape.as_ref().map(Vec::len)) {
            return invalid(node, "the layout of a memref must have the memref's rank");
        }
        let is_space = |&space: &RawAttributeId| {
            use AttributeData::*;
            is_of_a_dialect(space)
                || matches!(context.attribute(space), Integer(..) | String(..) | Dictionary(_))
        };
        if !space.iter().all(is_space) {
            return invalid(
                node,
                "a memory space is an integer, a string, a dictionary or a dialect's attribute",
            );
        }
        let layout = layout
            .filter(|&layout| !context.as_map(layout).is_some_and(|map| context.is_identity(map)));
        Ok(TypeData::MemRef {
            shape,
            element,
            layout,
            space: space.filter(|&space| context.as_integer(space) != Some(0)),
        })
    }
}

fn shape(node: Node) -> ReadResult<ParsedShape> {
    let (tokens, mut shape) = (node.tokens(), ParsedShape::default());
    for at in (first_in_brackets(node)..).take_while(|&at| tokens.kind(at) == TokenKind::Dimensions)
    {
        let code = trivia::lines(tokens.text(at)).flat_map(|line| line.blanks().chars());
        let text: String = code.filter(char::is_ascii_graphic).collect();
        for size in text.split_terminator('x') {
            let scalable = size.strip_prefix('[').and_then(|size| size.strip_suffix(']'));
            match (size, scalable.unwrap_or(size).parse()) {
                ("*", _) => shape.is_unranked = true,
                ("?", _) => shape.sizes.push(DYNAMIC),
                (_, Ok(size)) => shape.sizes.push(size),
                _ => {
                    return invalid(
                        node,
                        format!("{} is not a size that MLIR 22 takes", quoted(size)),
                    );
                }
            }
            shape.scalable.push(scalable.is_some());
        }
    }
    Ok(shape)
}
