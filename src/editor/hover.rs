//! Describes the name or the operation at a place.

use super::Document;
use super::hints::types_named;
use super::names::occurrences;
use crate::analysis::{ChunkAnalysis, NameKind};
use crate::asm::abridged_generic_form;
use crate::diagnostic::{Span, abridged};
use crate::dialect::{Grammar, Lookup};
use crate::lexer::TokenKind;
use crate::syntax::{Node, NodeKind};

/// How many bytes of one token and of a whole statement are shown.
const LONGEST_TOKEN: usize = 80;
const LONGEST_STATEMENT: usize = 600;

/// A description of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The text that is described.
    pub span: Span,
    /// Each a heading, which may be empty, and some MLIR.
    pub sections: Vec<(&'static str, String)>,
}

impl Document {
    /// For a value, its type and its definition. For a block, a symbol or an alias, its definition.
    /// For an operation, its syntax and its generic form. Long text is shortened.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let slice = self.slice_at(offset)?;
        // A slice has the aliases that it uses, but maybe not the inside of every symbol.
        let hover = describe_by_grammar(&slice, offset).or_else(|| describe_name(&slice, offset));
        hover.or_else(|| describe_name(&*self.scope_of_name(offset)?, offset))
    }
}

fn describe_name(analysis: &ChunkAnalysis, offset: usize) -> Option<Hover> {
    let name = occurrences(analysis, offset)?;
    let (start, file) = (name.definition.start(), analysis.root().tokens().file());
    let definition = summary(analysis.root().statement_at(start)?);
    let sections = match name.kind {
        NameKind::Value => {
            let ty = analysis.operation_at(start).and_then(|it| types_named(it, start));
            let typed = ty.map(|ty| ("", format!("{} : {ty}", &file[name.definition.range()])));
            typed.into_iter().chain([("Defined by", definition)]).collect()
        }
        _ => vec![("", definition)],
    };
    Some(Hover { span: name.span, sections })
}

fn describe_by_grammar(analysis: &ChunkAnalysis, offset: usize) -> Option<Hover> {
    let (tokens, dialects) = (analysis.root().tokens(), &analysis.dialects.0);
    let at = Some(tokens.at_or_after(offset)).filter(|&at| tokens.range(at).start <= offset)?;
    let (definition, operation) = match tokens.kind(at) {
        TokenKind::TypeName | TokenKind::AttributeName => {
            match dialects.type_or_attribute(tokens.text(at), tokens.rest_after(at)) {
                Lookup::Known(definition) => (definition, None),
                _ => return None,
            }
        }
        _ => {
            let node = analysis.root().statement_at(offset).filter(|it| it.name_token() == at)?;
            let operation = analysis.operation_of(node)?;
            (
                operation.definition()?,
                Some(operation).filter(|_| node.kind() != NodeKind::GenericOperation),
            )
        }
    };
    let syntax = Grammar { definition, dialects }.syntax().map(|it| ("Syntax", it));
    let generic = operation.and_then(abridged_generic_form).map(|it| ("Generic form", it));
    let sections = Vec::from_iter(syntax.into_iter().chain(generic));
    (!sections.is_empty()).then(|| Hover { span: tokens.span(at), sections })
}

/// A statement on one line, without what its regions hold.
pub fn summary(statement: Node) -> String {
    let (tokens, mut text) = (statement.tokens(), String::new());
    let (mut regions, mut at) = (statement.regions().peekable(), statement.first_token());
    while at < statement.range().end && text.len() <= LONGEST_STATEMENT {
        if !text.is_empty() && !tokens.touches_previous(at) {
            text.push(' ');
        }
        let region = regions.next_if(|it| it.first_token() == at);
        let longest = if tokens.kind(at) == TokenKind::DialectBody {
            LONGEST_STATEMENT
        } else {
            LONGEST_TOKEN
        };
        text += &abridged(region.map_or(tokens.text(at), |_| "{…}"), longest);
        at = region.map_or(at + 1, |it| it.range().end);
    }
    abridged(&text, LONGEST_STATEMENT)
}
