//! `dense`, `sparse`, `dense_resource` and `array`.

use std::ops::Range;

use super::{Constants, ReadResult, fail, invalid, number};
use crate::diagnostic::{Code, Span};
use crate::ir::constant::{AttributeData, Scalar, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::lexer::{TokenKind::*, Tokens, string};
use crate::limits::MAX_LITERAL_BYTES;
use crate::syntax::{Node, NodeKind};

impl<'a> Constants<'a> {
    pub(super) fn elements(
        &mut self,
        node: Node<'a>,
        implied: Option<RawTypeId>,
    ) -> ReadResult<RawAttributeId> {
        let (tokens, mut children) = (node.tokens(), node.children());
        let data = children.next().filter(|data| {
            data.kind() == NodeKind::ElementData && data.children().next().is_none()
        });
        let ty = children.next().map(|ty| self.ty(ty)).transpose()?.or(implied);
        let (Some(data), Some(ty), false) = (data, ty, node.first_kind() == Word) else {
            return invalid(node, "MLIR 22 does not read this form of elements");
        };
        let inside = data.first_token() + 1..data.range().end - 1;
        match (node.first_kind(), self.context.shaped(ty).element_count()) {
            (DenseResource, _) if self.context.shaped(ty).element().is_some() => {
                Ok(self.context.intern(AttributeData::Resource(
                    ty,
                    string::spelled(tokens.text(inside.start)).into(),
                )))
            }
            (_, None) => {
                invalid(node, "elements need a tensor, vector or memref type with a static shape")
            }
            (Sparse, _) => self.sparse(&tokens, inside, ty),
            _ => self.dense(&tokens, inside, ty),
        }
    }

    fn dense(
        &self,
        tokens: &Tokens,
        literal: Range<usize>,
        ty: RawTypeId,
    ) -> ReadResult<RawAttributeId> {
        let (context, span) = (self.context, tokens.span_of(literal.clone()));
        let error = |message: &str| fail(Code::InvalidAttribute, span, message);
        let (shaped, shape) = (context.shaped(ty), literal_shape(tokens, literal.clone())?);
        let count = shaped.element_count().unwrap_or(0);
        if (!shape.is_empty() && Some(&shape[..]) != shaped.shape())
            || (literal.is_empty() && count > 0)
        {
            return error(&format!(
                "this literal has the shape {shape:?}, and its type {:?}",
                shaped.shape().unwrap_or_default()
            ));
        }
        let (part, parts) = match shaped.element().map(|element| context.ty(element)) {
            Some(TypeData::Complex(part)) => (Scalar::of(context.ty(*part)), 2),
            element => (element.and_then(Scalar::of), 1),
        };
        let Some(scalar) = part else {
            let values = literal.filter(|&at| {
                !tokens.kind(at).is_opener()
                    && !tokens.kind(at).is_closer()
                    && tokens.kind(at) != Comma
            });
            let strings = values.map(|at| {
                (tokens.kind(at) == String).then(|| string::spelled_bytes(tokens.text(at)).into())
            });
            let Some(mut strings) = strings.collect::<Option<Vec<Box<[u8]>>>>() else {
                return error("the elements of this type are strings");
            };
            // Like mlir-opt, read `("a", "b")` as two strings, and drop any surplus strings.
            if strings.len() > 1 && (strings.len() as u64) < count {
                return error("this literal has fewer strings than its type has elements");
            }
            strings.truncate(count.max(1).try_into().unwrap_or(usize::MAX));
            if strings.iter().all(|string| *string == strings[0]) {
                strings.truncate(1);
            }
            return Ok(context.intern(AttributeData::DenseStrings(ty, strings)));
        };
        let size = scalar.size() * parts;
        let bytes = match tokens.kind(literal.start) {
            String => hex(tokens.text(literal.start), scalar, size, count).map_or_else(
                || {
                    error("expected \"0x…\" with the bytes of one element or of all")
                        .map(|_: RawAttributeId| Vec::new())
                },
                Ok,
            )?,
            _ if literal.clone().any(|at| tokens.kind(at) == LeftParen) != (parts == 2)
                && count > 0 =>
            {
                return error(
                    "complex elements, and no others, are written as `(real, imaginary)`",
                );
            }
            _ => numbers(tokens, literal, scalar)?,
        };
        if !shape.is_empty() && bytes.len() as u64 != count.saturating_mul(size as u64) {
            return error("each element must be complex, or none");
        }
        Ok(context.dense(ty, size, bytes))
    }

    fn sparse(
        &self,
        tokens: &Tokens,
        inside: Range<usize>,
        ty: RawTypeId,
    ) -> ReadResult<RawAttributeId> {
        let context = self.context;
        let (shape, element) = (
            context.shaped(ty).shape().unwrap_or_default(),
            context.shaped(ty).element().unwrap_or(ty),
        );
        let tensor = |shape, element| {
            context.intern_type(TypeData::Tensor { shape: Some(shape), element, encoding: None })
        };
        let comma = if tokens.kind(inside.start).is_opener() {
            tokens.closer_of(inside.start) + 1
        } else {
            inside.start + 1
        };
        let (indices, values) =
            (inside.start..comma.min(inside.end), (comma + 1).min(inside.end)..inside.end);
        let (mut index_shape, mut value_shape) =
            (literal_shape(tokens, indices.clone())?, literal_shape(tokens, values.clone())?);
        if index_shape.is_empty() {
            index_shape = vec![i64::from(!inside.is_empty()), shape.len() as i64];
        }
        if value_shape.is_empty() {
            value_shape = vec![index_shape[0]];
        }
        let fits = index_shape[1..] == [shape.len() as i64]
            || (index_shape.len() == 1 && shape.len() == 1);
        let fits = fits && value_shape == index_shape[..1];
        let indices = self.dense(tokens, indices, tensor(index_shape, context.signless(64)))?;
        let mut bounds = context.integers(indices).into_iter().flatten().zip(shape.iter().cycle());
        if !fits || bounds.any(|(index, &size)| !(0..size).contains(&index)) {
            return fail(
                Code::InvalidAttribute,
                tokens.span_of(inside),
                "expected one index within the shape for each value",
            );
        }
        Ok(context.intern(AttributeData::Sparse {
            ty,
            indices,
            values: self.dense(tokens, values, tensor(value_shape, element))?,
        }))
    }

    pub(super) fn dense_array(&mut self, node: Node<'a>) -> ReadResult<RawAttributeId> {
        let Some(type_node) = node.children().next() else {
            return invalid(node, "expected a type");
        };
        let element = self.ty(type_node)?;
        let is_whole = |scalar: &Scalar| {
            scalar.is_boolean() || (*scalar != Scalar::Index && scalar.width().is_multiple_of(8))
        };
        let Some(scalar) = Scalar::of(self.context.ty(element)).filter(is_whole) else {
            return invalid(
                type_node,
                "a dense array holds `i1`, or integers or floats of whole bytes",
            );
        };
        let values = type_node.range().end + 1..node.range().end - 1;
        Ok(self.context.intern(AttributeData::DenseArray(
            element,
            numbers(&node.tokens(), values, scalar)?.into(),
        )))
    }
}

/// The shape that a literal's nested brackets give. Empty for a single element without brackets.
fn literal_shape(tokens: &Tokens, literal: Range<usize>) -> ReadResult<Vec<i64>> {
    let (mut shape, mut open, mut element_depth): (Vec<Option<i64>>, Vec<i64>, _) =
        Default::default();
    let mut at = literal.start;
    while at < literal.end {
        let mut is_even = true;
        let count = match tokens.kind(at) {
            Comma | Minus => 0,
            LeftSquare => {
                open.push(0);
                shape.resize(shape.len().max(open.len()), None);
                0
            }
            RightSquare => {
                let length = open.pop().unwrap_or(0);
                is_even = *shape[open.len()].get_or_insert(length) == length;
                1
            }
            kind => {
                is_even = *Option::get_or_insert(&mut element_depth, open.len()) == open.len();
                at = if kind == LeftParen { tokens.closer_of(at) } else { at };
                1 + if kind == Numbers {
                    memchr::memchr_iter(b',', tokens.bytes(at)).count() as i64
                } else {
                    0
                }
            }
        };
        if !is_even || element_depth.is_some_and(|depth| depth != shape.len()) {
            return fail(
                Code::InvalidAttribute,
                tokens.span(at),
                "the lists of this literal differ in length or depth",
            );
        }
        open.last_mut().into_iter().for_each(|length| *length += count);
        at += 1;
    }
    Ok(shape.into_iter().flatten().collect())
}

/// Encodes all numbers among these tokens as dense storage.
fn numbers(tokens: &Tokens, range: Range<usize>, scalar: Scalar) -> ReadResult<Vec<u8>> {
    let mut bytes = Vec::new();
    for at in range {
        let mut start = match tokens.kind(at) {
            Numbers | Integer | Float | Boolean => tokens.range(at).start,
            String => {
                return fail(
                    Code::InvalidAttribute,
                    tokens.span(at),
                    "expected a number, found a string",
                );
            }
            _ => continue,
        };
        for written in tokens.text(at).split(',') {
            let signed = written.trim_start_matches([' ', '\t', '\0']);
            let digits = signed.strip_prefix('-');
            let is_negative = digits.is_some() || tokens.kind_before(at) == Minus;
            let span = || Span::new(start + written.len() - signed.len()..start + written.len());
            if bytes.len() > MAX_LITERAL_BYTES {
                return fail(
                    Code::LimitExceeded,
                    span(),
                    format!("a list of elements can take at most {MAX_LITERAL_BYTES} bytes"),
                );
            }
            number::push(scalar, is_negative, digits.unwrap_or(signed), &mut bytes)
                .or_else(|problem| fail(Code::InvalidAttribute, span(), problem))?;
            start += written.len() + 1;
        }
    }
    Ok(bytes)
}

/// Decodes a `"0x…"` literal that holds one element or `count` elements. In the text, `i1` elements
/// are packed as one bit each.
fn hex(token: &str, scalar: Scalar, size: usize, count: u64) -> Option<Vec<u8>> {
    let bytes = string::hex_bytes(token)?;
    match bytes[..] {
        _ if scalar.width() != 1 || size != 1 => (bytes.len() == size
            || bytes.len() as u64 == count.saturating_mul(size as u64))
        .then_some(bytes),
        [splat @ (0 | 0xFF)] => Some(vec![splat & 1]),
        _ => (bytes.len() as u64 == count.div_ceil(8))
            .then(|| (0..count as usize).map(|bit| bytes[bit / 8] >> (bit % 8) & 1).collect()),
    }
}
