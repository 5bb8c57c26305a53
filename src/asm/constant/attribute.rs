//! Reads builtin attributes, and dispatches on the kind of an attribute's node.

use super::{Constants, ReadResult, fail, first_in_brackets, invalid, number};
use crate::cache::Digest;
use crate::diagnostic::Code;
use crate::dialect::Sort;
use crate::ir::constant::{AttributeData, DYNAMIC, Scalar};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::lexer::{LINKAGE_ATTRIBUTE, TokenKind, string};
use crate::syntax::{Node, NodeKind};

impl<'a> Constants<'a> {
    pub(super) fn new_attribute(
        &mut self,
        node: Node<'a>,
        implied: Option<RawTypeId>,
    ) -> ReadResult<RawAttributeId> {
        let (tokens, context) = (node.tokens(), self.context);
        let data = match node.kind() {
            NodeKind::Literal => return self.literal(node, implied),
            NodeKind::NamedAttribute => return self.named_attribute(node),
            NodeKind::LinkageAttribute => return self.linkage(node),
            NodeKind::Elements => return self.elements(node, implied),
            NodeKind::DenseArray => return self.dense_array(node),
            NodeKind::Location => return self.location(node),
            NodeKind::AffineMap | NodeKind::AffineSet => self.affine(node)?,
            NodeKind::SymbolReference => {
                let names = node.range().filter(|&at| tokens.kind(at) == TokenKind::SymbolName);
                AttributeData::SymbolReference(
                    names.map(|at| self.spelled(&tokens.text(at)[1..])).collect(),
                )
            }
            NodeKind::ArrayAttribute if tokens.kind(node.first_token() + 1) == TokenKind::Colon => {
                return invalid(node, "MLIR 22 writes this as `array<type: …>`");
            }
            NodeKind::ArrayAttribute => AttributeData::Array(
                node.children().map(|item| self.attribute(item)).collect::<ReadResult<_>>()?,
            ),
            NodeKind::Dictionary => {
                let entries = node.children().map(|entry| {
                    let value =
                        entry.children().next().map(|value| self.attribute(value)).transpose()?;
                    Ok((
                        self.spelled(entry.first_text()),
                        value.unwrap_or_else(|| context.intern(AttributeData::Unit)),
                    ))
                });
                return Ok(context.dictionary(entries.collect::<ReadResult<_>>()?));
            }
            NodeKind::StridedLayout => strided(node)?,
            NodeKind::DistinctAttribute => self.distinct(node)?,
            _ => AttributeData::Type(self.ty(node)?),
        };
        Ok(context.intern(data))
    }

    /// The string attribute for a bare word or a string literal, with escapes decoded.
    pub fn spelled(&mut self, token: &'a str) -> RawAttributeId {
        let key = Digest::of(token.as_bytes(), 0);
        self.caches.strings.get(key).unwrap_or_else(|| {
            let string = self.context.string(string::spelled_bytes(token));
            self.caches.strings.insert(key, string);
            string
        })
    }

    fn literal(
        &mut self,
        node: Node<'a>,
        implied: Option<RawTypeId>,
    ) -> ReadResult<RawAttributeId> {
        let (tokens, context) = (node.tokens(), self.context);
        let own = node.children().next().map(|ty| self.ty(ty)).transpose()?;
        let is_negative = node.first_kind() == TokenKind::Minus;
        let at = node.first_token() + usize::from(is_negative);
        let usual = match tokens.kind(at) {
            TokenKind::Boolean => return Ok(context.boolean(tokens.text(at) == "true")),
            TokenKind::Word => return Ok(context.intern(AttributeData::Unit)),
            TokenKind::String => {
                let ty = own.or(implied).filter(|&ty| Some(ty) != context.scalar_type("none"));
                return Ok(context.intern(AttributeData::String(
                    string::spelled_bytes(tokens.text(at)).into(),
                    ty,
                )));
            }
            TokenKind::Float => "f64",
            _ => "i64",
        };
        let ty = own.or(implied).or_else(|| context.scalar_type(usual));
        let Some((ty, scalar)) = ty.and_then(|ty| Some((ty, Scalar::of(context.ty(ty))?))) else {
            return invalid(node, "the type of a number is an integer, index or float type");
        };
        let mut bytes = Vec::new();
        match number::push(scalar, is_negative, tokens.text(at), &mut bytes) {
            Ok(()) => Ok(context.number(ty, scalar, &bytes)),
            Err(problem) => fail(Code::InvalidAttribute, tokens.span(at), problem),
        }
    }

    fn linkage(&mut self, node: Node<'a>) -> ReadResult<RawAttributeId> {
        let case = string::spelled(node.tokens().text(first_in_brackets(node)));
        let definition = self.context.dialects.find(Sort::Attribute, &LINKAGE_ATTRIBUTE[1..]);
        match definition.and_then(|definition| self.literals.wrap_case(definition, &case)) {
            Some(linkage) => Ok(linkage),
            None => Err(super::Failure {
                is_echo: true,
                ..invalid::<()>(node, "unknown linkage").unwrap_err()
            }),
        }
    }

    fn distinct(&mut self, node: Node<'a>) -> ReadResult<AttributeData> {
        let Some(id) = string::unsigned(node.tokens().text(first_in_brackets(node))) else {
            return invalid(node, "the number of a distinct attribute has at most 64 bits");
        };
        let referenced = node.children().next().map(|child| self.attribute(child)).transpose()?;
        let referenced = referenced.unwrap_or_else(|| self.context.intern(AttributeData::Unit));
        if *self.identities.distinct.entry(id).or_insert(referenced) != referenced {
            return invalid(node, format!("an earlier `distinct[{id}]` holds another attribute"));
        }
        Ok(AttributeData::Distinct(id, referenced))
    }
}

fn strided(node: Node) -> ReadResult<AttributeData> {
    let (tokens, mut numbers) = (node.tokens(), Vec::new());
    for at in node.range() {
        let sign = if tokens.kind_before(at) == TokenKind::Minus { -1 } else { 1 };
        match (tokens.kind(at), string::unsigned(tokens.text(at)).map(i64::try_from)) {
            (TokenKind::Question, _) => numbers.push(DYNAMIC),
            (TokenKind::Integer, Some(Ok(number))) => numbers.push(sign * number),
            (TokenKind::Integer, _) => {
                return invalid(node, "a stride or an offset has at most 64 bits");
            }
            _ => {}
        }
    }
    // MLIR 14's `offset: 0, strides: [1]`
    if node.first_text() == "offset" {
        return Ok(AttributeData::Strided { offset: numbers.remove(0), strides: numbers });
    }
    let last_in_angles = node.range().end - 2;
    let has_offset = tokens.kind(last_in_angles) != TokenKind::RightSquare;
    let offset = numbers.pop_if(|_| has_offset).unwrap_or(0);
    Ok(AttributeData::Strided { strides: numbers, offset })
}
