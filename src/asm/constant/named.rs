//! Aliases, and the types and attributes of dialects.

use super::{Constants, Failure, ReadResult, fail};
use crate::asm::brief_attribute;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dialect::{DefinitionId, Sort, Support, Trait};
use crate::ir::constant::{AttributeData, Defined, Opaque, OpaqueText, TypeData};
use crate::ir::form::{Form, Refusal, is_of_kind};
use crate::ir::requirement::Evaluator;
use crate::ir::{RawAttributeId, RawTypeId};
use crate::lexer::{TokenKind, Tokens};
use crate::syntax::{Node, NodeKind};

enum Named {
    Alias(RawAttributeId),
    /// With the type that it has as an attribute.
    Defined(Defined, Option<RawTypeId>),
    Opaque(Opaque),
}

impl<'a> Constants<'a> {
    pub(super) fn named_type(&mut self, node: Node<'a>) -> ReadResult<RawTypeId> {
        match self.named(node, None)? {
            Named::Alias(value) => self
                .context
                .as_type(value)
                .map_or_else(|| fail(Code::InvalidType, node.span(), "expected a type"), Ok),
            Named::Opaque(opaque) => Ok(self.context.intern_type(TypeData::Opaque(opaque))),
            Named::Defined(defined, _) => {
                let ty = self.context.intern_type(TypeData::Defined(defined));
                self.check_defined_type(ty)
                    .or_else(|problem| fail(Code::InvalidType, node.span(), problem))?;
                Ok(ty)
            }
        }
    }

    pub(super) fn named_attribute(&mut self, node: Node<'a>) -> ReadResult<RawAttributeId> {
        let ty = node
            .children()
            .find(|child| child.kind() != NodeKind::KnownBody)
            .map(|ty| self.ty(ty))
            .transpose()?;
        Ok(self.context.intern(match self.named(node, ty)? {
            Named::Alias(value) => return Ok(value),
            Named::Opaque(opaque) => AttributeData::Opaque(
                opaque.into(),
                ty.filter(|&ty| *self.context.ty(ty) != TypeData::None),
            ),
            Named::Defined(defined, ty) => {
                let is_typed =
                    self.context.dialects.definition(defined.definition).has(Trait::Typed);
                AttributeData::Defined(defined, ty.filter(|_| is_typed))
            }
        }))
    }

    fn named(&mut self, node: Node<'a>, ty: Option<RawTypeId>) -> ReadResult<Named> {
        let (tokens, at) = (node.tokens(), node.first_token());
        let body = node.children().next().filter(|body| body.kind() == NodeKind::KnownBody);
        if let Some((body, id)) =
            body.and_then(|body| Some((body, DefinitionId::from_tag(body.tag())?)))
        {
            let definition = self.context.dialects.definition(id);
            let has_text = body.child(NodeKind::OpaqueValue).is_some();
            if definition.support == Support::Exact
                && !definition.has(Trait::AsWritten)
                && !has_text
            {
                if let Some(defined) = self.defined(body, id, ty)? {
                    return Ok(defined);
                }
            } else if definition.support == Support::Exact {
                self.fill(&mut Form::new(self.literals, definition, Vec::new()), body)?;
            }
            let text = tokens.text_of(body.range());
            let is_tight = text.starts_with('<')
                || text.is_empty()
                || tokens.touches_previous(body.first_token());
            let gap = if is_tight { "" } else { " " };
            return Ok(Named::Opaque(
                self.opaque(&format!("#{}", definition.name), &format!("{gap}{text}")),
            ));
        }
        let body = (tokens.kind(at + 1) == TokenKind::DialectBody).then(|| tokens.text(at + 1));
        if body.is_none() && !tokens.text(at).contains('.') {
            return self.alias(&tokens, at).map(Named::Alias);
        }
        let opaque = self.opaque(tokens.text(at), body.unwrap_or_default());
        if !TokenKind::of(&opaque.dialect).is_some_and(TokenKind::is_word) {
            let message = format!("{} cannot be the name of a dialect", quoted(&opaque.dialect));
            return fail(Code::InvalidToken, tokens.span(at), message);
        }
        Ok(Named::Opaque(opaque))
    }

    pub(super) fn alias(&self, tokens: &Tokens, at: usize) -> ReadResult<RawAttributeId> {
        self.aliases.get(tokens.text(at)).copied().ok_or_else(|| {
            let message =
                format!("the alias {} is not defined before this", quoted(tokens.text(at)));
            Failure {
                diagnostic: Box::new(Diagnostic::new(
                    Code::UndefinedName,
                    tokens.span(at),
                    message,
                )),
                is_echo: true,
            }
        })
    }

    pub(super) fn opaque(&self, name: &str, body: &str) -> Opaque {
        let (dialect, text) = match name[1..].split_once('.') {
            Some((dialect, rest)) => (dialect, format!("{rest}{body}")),
            None => {
                (&name[1..], body.get(1..body.len().saturating_sub(1)).unwrap_or_default().into())
            }
        };
        Opaque { dialect: dialect.into(), body: self.opaque_text(text) }
    }

    pub fn opaque_text(&self, text: String) -> OpaqueText {
        let mut aliases: Vec<_> = OpaqueText::possible_aliases(&text)
            .filter_map(|(_, name)| Some((name.to_owned(), *self.aliases.get(name)?)))
            .collect();
        aliases.sort();
        aliases.dedup();
        OpaqueText { text, aliases }
    }

    /// `None` if a conversion cannot work out what the body means.
    fn defined(
        &mut self,
        body: Node<'a>,
        id: DefinitionId,
        ty: Option<RawTypeId>,
    ) -> ReadResult<Option<Named>> {
        let definition = self.context.dialects.definition(id);
        let mut form = Form::new(self.literals, definition, Vec::new());
        self.fill(&mut form, body)?;
        form.own_type = ty;
        let refuse = |problem: String| {
            let sort = definition.sort;
            let code = if sort == Sort::Type { Code::InvalidType } else { Code::InvalidAttribute };
            fail(code, body.span(), format!("`{}{}` {problem}", sort.sigil(), definition.name))
        };
        match form.normalize_parameters() {
            Ok(()) => {}
            Err(Refusal::Unknown) => return Ok(None),
            Err(Refusal::Invalid(problem)) => return refuse(problem),
        }
        let mut parameters = Vec::new();
        for (index, field) in definition.fields.iter().enumerate() {
            let value = form.cells[index].attribute;
            if value.is_some_and(|value| !is_of_kind(self.literals, &field.kind, value)) {
                let message = format!(
                    "the parameter `{}` of `{}` must be {}",
                    field.name, definition.name, field.kind
                );
                return fail(Code::InvalidAttribute, body.span(), message);
            }
            parameters.push(value.filter(|_| value != form.default(index)));
        }
        let evaluator = Evaluator::new(&form, None);
        if let Some(broken) = evaluator.broken().next() {
            return refuse(evaluator.explain(broken, brief_attribute).problem);
        }
        Ok(Some(Named::Defined(Defined { definition: id, parameters }, form.own_type)))
    }

    /// Runs the dialect's verifier on a type, and checks that a struct's name has only one body.
    fn check_defined_type(&mut self, ty: RawTypeId) -> Result<(), &'static str> {
        let Some(hooks) = self.context.type_hooks(ty) else { return Ok(()) };
        (hooks.verify)(self.context, ty).map_or(Ok(()), Err)?;
        match self.context.struct_name(ty) {
            Some((name, true)) if !self.is_same_struct(name, ty) => {
                Err("this struct's name already stands for another body")
            }
            _ => Ok(()),
        }
    }

    fn is_same_struct(&mut self, name: RawAttributeId, ty: RawTypeId) -> bool {
        let earlier = *self.identities.structs.entry(name).or_insert(ty);
        // Mutually recursive structs unfold differently from each outermost struct. Such types are
        // always deep, so only shallow types are compared.
        let is_flat = |ty| self.context.type_facts(ty).depth <= 6;
        earlier == ty || !is_flat(earlier) || !is_flat(ty)
    }
}
