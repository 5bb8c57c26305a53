//! The outline, folds and selections.

use std::iter::Peekable;

use gen_lsp_types::*;
use mlirkit::Symbol;

use super::Snapshot;
use crate::lsp::transport::Answer;

/// The ranges of a selection are nested in JSON, whose readers limit the depth.
const MOST_SELECTIONS: usize = 100;

pub fn symbols(it: &Snapshot, _: DocumentSymbolParams) -> Answer<Option<DocumentSymbolResponse>> {
    let outline = with_dumps(it);
    Ok(Some(if it.client.has_nested_symbols {
        DocumentSymbolResponse::DocumentSymbolList(outline)
    } else {
        let mut list = Vec::new();
        flatten(it, outline, None, &mut list);
        DocumentSymbolResponse::SymbolInformationList(list)
    }))
}

/// In a log, the symbols stand under the headers of their dumps.
#[allow(deprecated, reason = "the protocol's type has such a field")]
fn with_dumps(it: &Snapshot) -> Vec<DocumentSymbol> {
    let mut symbols = it.document.symbols().peekable();
    let mut outline_until = |end: usize| {
        let before = std::iter::from_fn(|| symbols.next_if(|next| next.span().start() < end));
        outline(it, &mut before.peekable(), 0)
    };
    let mut all = Vec::new();
    for ((header, span), number) in it.document.dumps().zip(1..) {
        all.extend(outline_until(span.start()));
        let moment = if header.is_before() { "before" } else { "after" };
        all.push(DocumentSymbol {
            name: format!("{number}: {moment} {}", header.pass()),
            detail: header.has_failed().then(|| "failed".into()),
            kind: SymbolKind::Namespace,
            tags: None,
            deprecated: None,
            range: it.text.range(span),
            selection_range: it.text.range(header.span()),
            children: Some(outline_until(span.end())).filter(|it| !it.is_empty()),
        });
    }
    all.extend(outline_until(usize::MAX));
    all
}

#[allow(deprecated, reason = "the protocol's type has such a field")]
fn outline<'a>(
    it: &Snapshot,
    symbols: &mut Peekable<impl Iterator<Item = Symbol<'a>>>,
    depth: usize,
) -> Vec<DocumentSymbol> {
    let mut siblings = Vec::new();
    while let Some(symbol) = symbols.next_if(|next| next.depth() >= depth) {
        let (children, operation) =
            (outline(it, symbols, symbol.depth() + 1), symbol.operation_name());
        let kind = match symbol.as_function() {
            Some(_) => SymbolKind::Function,
            None if operation.ends_with("func") => SymbolKind::Function,
            None if operation.ends_with("module") || !children.is_empty() => SymbolKind::Module,
            None => SymbolKind::Variable,
        };
        let signature = symbol.signature().map(|it| format!(" {it}")).unwrap_or_default();
        siblings.push(DocumentSymbol {
            name: format!("@{}", symbol.name()),
            detail: Some(format!("{operation}{signature}")),
            kind,
            tags: None,
            deprecated: None,
            range: it.text.range(symbol.span()),
            selection_range: it.text.range(symbol.name_span()),
            children: Some(children).filter(|it| !it.is_empty()),
        });
    }
    siblings
}

#[allow(deprecated, reason = "the protocol's type has such a field")]
fn flatten(
    it: &Snapshot,
    outline: Vec<DocumentSymbol>,
    parent: Option<&str>,
    list: &mut Vec<SymbolInformation>,
) {
    for DocumentSymbol { name, kind, range, children, .. } in outline {
        let container_name = parent.map(Into::into);
        list.push(SymbolInformation {
            deprecated: None,
            location: Location { uri: it.file.uri.clone(), range },
            base_symbol_information: BaseSymbolInformation {
                name: name.clone(),
                kind,
                tags: None,
                container_name,
            },
        });
        flatten(it, children.unwrap_or_default(), Some(&name), list);
    }
}

pub fn folds(it: &Snapshot, _: FoldingRangeParams) -> Answer<Option<Vec<FoldingRange>>> {
    let fold = |span: mlirkit::Span| {
        let (text, Range { start, end }) = (&it.document.text()[span.range()], it.text.range(span));
        // The line of a closing bracket stays in sight, since it may go on, as in `} else {`.
        let end_line = end.line - u32::from(text.starts_with(['{', '[']));
        let is_comment = text.lines().all(|line| line.trim_start().starts_with("//"));
        let kind = is_comment.then_some(FoldingRangeKind::Comment);
        (start.line < end_line).then(|| FoldingRange {
            start_line: start.line,
            end_line,
            kind,
            ..Default::default()
        })
    };
    Ok(Some(it.document.folds().into_iter().filter_map(fold).collect()))
}

pub fn selection_ranges(
    it: &Snapshot,
    params: SelectionRangeParams,
) -> Answer<Option<Vec<SelectionRange>>> {
    let selection = |position| {
        let spans = it.document.enclosing(it.text.offset(position));
        let outermost_first = spans.into_iter().take(MOST_SELECTIONS).rev();
        let nested = outermost_first.fold(None, |parent: Option<SelectionRange>, span| {
            Some(SelectionRange { range: it.text.range(span), parent: parent.map(Box::new) })
        });
        nested.unwrap_or(SelectionRange {
            range: Range { start: position, end: position },
            parent: None,
        })
    };
    Ok(Some(params.positions.into_iter().map(selection).collect()))
}
