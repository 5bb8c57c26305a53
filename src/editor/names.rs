//! Finds the definition and the uses of a name.

use std::sync::Arc;

use super::Document;
use crate::analysis::{ChunkAnalysis, NameKind, references};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::lexer::{TokenKind, string};

/// Every place of one value, block, symbol or alias.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occurrences {
    /// What the name stands for.
    pub kind: NameKind,
    /// The place that was asked about.
    pub span: Span,
    /// As [`Name::definition`](crate::Name::definition) gives it.
    pub definition: Span,
    /// In the order of the text.
    pub uses: Vec<Span>,
}

impl Document {
    /// The name that holds or ends at an offset. `None` also if it has no definition.
    ///
    /// A dialect may look for a symbol outside the nearest table. So a reference that is neither
    /// resolved nor an error is taken to mean the symbol of its name, if the chunk has only one.
    pub fn name_at(&self, offset: usize) -> Option<Occurrences> {
        occurrences(&*self.scope_of_name(offset)?, offset)
    }

    /// An analysis that has all places of the name at an offset, if there is a name.
    pub(super) fn scope_of_name(&self, offset: usize) -> Option<Arc<ChunkAnalysis>> {
        use TokenKind::*;
        let slice = self.slice_at(offset)?;
        let tokens = slice.root().tokens();
        let near = [offset, offset.saturating_sub(1)].map(|it| tokens.at_or_after(it));
        let is_shared = |at: usize| match tokens.kind(at) {
            String => tokens.is_keyword(at.saturating_sub(2), "sym_name"),
            HashNumber => !tokens.is_result_number(at),
            AttributeName | TypeName => !tokens.text(at).contains('.'),
            DialectBody => tokens.text(at).contains(['@', '#', '!']),
            kind => kind == SymbolName,
        };
        let touches = |at: &usize| tokens.range(*at).start <= offset;
        match near.into_iter().filter(touches).any(is_shared) {
            true => self.whole_at(offset).cloned(),
            false => Some(slice),
        }
    }
}

pub fn occurrences(analysis: &ChunkAnalysis, offset: usize) -> Option<Occurrences> {
    let at = |offset| resolved(analysis, offset).or_else(|| by_spelling(analysis, offset));
    let mut name = at(offset).or_else(|| at(offset.checked_sub(1)?))?;
    if name.kind == NameKind::Symbol {
        let spelled = spelled_symbol(analysis, name.definition);
        if only_symbol(analysis, &spelled).is_some() {
            name.uses.extend(loose_references(analysis, &spelled));
            name.uses.sort_by_key(|span| span.start());
        }
    }
    Some(name)
}

pub fn resolved(analysis: &ChunkAnalysis, offset: usize) -> Option<Occurrences> {
    let tokens = analysis.root().tokens();
    let at = tokens.at_or_after(offset);
    let offset = if tokens.is_result_number(at) { tokens.range(at - 1).start } else { offset };
    let name = analysis.names().at(offset)?;
    let span = name.uses().chain([name.definition()]).find(|it| it.range().contains(&offset))?;
    Some(Occurrences {
        kind: name.kind(),
        span,
        definition: name.definition(),
        uses: name.uses().collect(),
    })
}

/// The only symbol that has the name of the loose reference at an offset.
fn by_spelling(analysis: &ChunkAnalysis, offset: usize) -> Option<Occurrences> {
    let tokens = analysis.root().tokens();
    let has_reference = tokens.text(tokens.at_or_after(offset)).contains('@');
    let mut all = has_reference.then(|| unresolved_references(analysis))?.into_iter();
    let span =
        all.find(|it| it.range().contains(&offset)).filter(|&it| !is_reported(analysis, it))?;
    let definition = only_symbol(analysis, &spelled_symbol(analysis, span))?;
    Some(Occurrences { span, ..resolved(analysis, definition.start())? })
}

/// The name of a `@name` or of the string of a `sym_name`.
pub fn spelled_symbol(analysis: &ChunkAnalysis, span: Span) -> String {
    let text = &analysis.root().tokens().file()[span.range()];
    string::spelled(text.strip_prefix('@').unwrap_or(text)).into()
}

fn only_symbol(analysis: &ChunkAnalysis, name: &str) -> Option<Span> {
    let mut namesakes = analysis.symbols().into_iter().filter(|it| it.name() == name);
    namesakes.next().filter(|_| namesakes.next().is_none()).map(|it| it.name_span())
}

/// Each `@name` that no symbol table resolves.
pub fn unresolved_references(analysis: &ChunkAnalysis) -> Vec<Span> {
    let names = references::paths(analysis.root(), []).into_iter().flatten();
    names.filter(|it| analysis.names().at(it.start).is_none()).map(Span::new).collect()
}

/// The unresolved references of one name that are not known to be errors.
pub fn loose_references(analysis: &ChunkAnalysis, name: &str) -> Vec<Span> {
    let mut references = unresolved_references(analysis);
    references.retain(|&it| spelled_symbol(analysis, it) == name && !is_reported(analysis, it));
    references
}

fn is_reported(analysis: &ChunkAnalysis, reference: Span) -> bool {
    let user = analysis.operation_at(reference.start()).map(|it| it.span());
    let is_about_user =
        |it: &Diagnostic| it.code() == Code::InvalidSymbol && Some(it.span()) == user;
    analysis.findings().kept().iter().any(is_about_user)
}
