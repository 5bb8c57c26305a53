//! Reads `loc(…)` from its tokens.

use super::{Constants, ReadResult, fail, first_in_brackets};
use crate::diagnostic::Code;
use crate::dialect::{Lookup, Origin, Support};
use crate::ir::RawAttributeId;
use crate::ir::constant::{AttributeData, LocationData};
use crate::lexer::TokenKind::*;
use crate::lexer::string;
use crate::syntax::Node;

impl<'a> Constants<'a> {
    pub(super) fn location(&mut self, node: Node<'a>) -> ReadResult<RawAttributeId> {
        self.location_at(node, &mut first_in_brackets(node))
    }

    /// Reads the location that starts at token `at`, and moves `at` past it.
    fn location_at(&mut self, node: Node<'a>, at: &mut usize) -> ReadResult<RawAttributeId> {
        let (tokens, start) = (node.tokens(), *at);
        *at += 1;
        let location = match tokens.kind(start) {
            AttributeName | HashNumber => return self.named_location(node, start, at),
            String if tokens.kind(*at) == Colon => {
                LocationData::File(self.spelled(tokens.text(start)), file_range(node, at)?)
            }
            String => {
                let child = (tokens.kind(*at) == LeftParen)
                    .then(|| self.inner_location(node, at).inspect(|_| *at += 1))
                    .transpose()?;
                LocationData::Name(
                    self.spelled(tokens.text(start)),
                    child.filter(|&child| !self.is_unknown(child)),
                )
            }
            _ if tokens.is_keyword(start, "callsite") => {
                let location = LocationData::CallSite(
                    self.inner_location(node, at)?,
                    self.inner_location(node, at)?,
                );
                *at += 1;
                location
            }
            _ if tokens.is_keyword(start, "fused") => return self.fused(node, at),
            _ => LocationData::Unknown,
        };
        Ok(self.context.intern(AttributeData::Location(location)))
    }

    /// Skips one token, such as `(` or `at`, and reads the location that follows.
    fn inner_location(&mut self, node: Node<'a>, at: &mut usize) -> ReadResult<RawAttributeId> {
        *at += 1;
        crate::stack::with_room(|| self.location_at(node, at))
    }

    fn is_unknown(&self, location: RawAttributeId) -> bool {
        *self.context.attribute(location) == AttributeData::Location(LocationData::Unknown)
    }

    fn named_location(
        &mut self,
        node: Node<'a>,
        name: usize,
        at: &mut usize,
    ) -> ReadResult<RawAttributeId> {
        let tokens = node.tokens();
        let error =
            || fail(Code::InvalidAttribute, tokens.span(name), "this attribute is no location");
        if tokens.kind(*at) == DialectBody || tokens.text(name).contains('.') {
            let (sort_and_name, body) =
                (tokens.text(name), (tokens.kind(*at) == DialectBody).then(|| tokens.text(*at)));
            *at += usize::from(body.is_some());
            let opaque = self.opaque(sort_and_name, body.unwrap_or_default());
            let dialects = &self.context.dialects;
            let is_unknown =
                match dialects.type_or_attribute(sort_and_name, body.unwrap_or_default()) {
                    Lookup::Known(known) => {
                        known.support != Support::Exact && known.origin == Origin::User
                    }
                    _ => !dialects.is_built_in(&opaque.dialect),
                };
            return if is_unknown {
                Ok(self.context.intern(AttributeData::Opaque(opaque.into(), None)))
            } else {
                error()
            };
        }
        let value = self.alias(&tokens, name)?;
        if matches!(
            self.context.attribute(value),
            AttributeData::Location(_) | AttributeData::Opaque(..)
        ) {
            Ok(value)
        } else {
            error()
        }
    }

    /// `fused<"why">["a", "b"]`
    fn fused(&mut self, node: Node<'a>, at: &mut usize) -> ReadResult<RawAttributeId> {
        let (tokens, context, mut metadata) = (node.tokens(), self.context, None);
        if let Some(child) =
            node.children().find(|child| tokens.kind(*at) == Less && child.first_token() == *at + 1)
        {
            (metadata, *at) = (Some(self.attribute(child)?), child.range().end + 1);
        }
        let mut parts = Vec::new();
        *at += usize::from(tokens.kind(*at + 1) == RightSquare);
        while tokens.kind(*at) != RightSquare {
            parts.push(self.inner_location(node, at)?);
        }
        *at += 1;
        Ok(context.fused_location(metadata, parts))
    }
}

/// `:3`, `:3:1`, `:3:1 to :8`, `:3:1 to 4:8`
fn file_range(node: Node, at: &mut usize) -> ReadResult<[u32; 4]> {
    let (tokens, mut numbers) = (node.tokens(), Vec::new());
    while matches!(tokens.kind(*at), Colon | Integer) || tokens.is_keyword(*at, "to") {
        if tokens.kind(*at) == Integer {
            match string::unsigned(tokens.text(*at)).map(u32::try_from) {
                Some(Ok(number)) => numbers.push(number),
                _ => {
                    return fail(
                        Code::InvalidAttribute,
                        tokens.span(*at),
                        "a line or a column has at most 32 bits",
                    );
                }
            }
        }
        *at += 1;
    }
    Ok(match numbers[..] {
        [line, column, last_line, last_column] => [line, column, last_line, last_column],
        [line, column, last_column] => [line, column, line, last_column],
        [line, column] => [line, column, line, column],
        [line, ..] => [line, 0, line, 0],
        [] => [0; 4],
    })
}
