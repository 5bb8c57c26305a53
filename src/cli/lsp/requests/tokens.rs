//! Semantic tokens.

use gen_lsp_types::*;
use mlirkit::Span;

use super::{LARGEST_DECORATED, Snapshot};
use crate::lsp::capabilities::TOKEN_TYPES;
use crate::lsp::transport::Answer;

/// A client that can ask for what is on the screen gets only that of a large text.
pub fn in_document(it: &Snapshot, _: SemanticTokensParams) -> Answer<Option<SemanticTokens>> {
    let length = it.document.text().len();
    Ok((length <= LARGEST_DECORATED || !it.client.has_token_ranges).then(|| encode(it, 0..length)))
}

pub fn in_range(
    it: &Snapshot,
    params: SemanticTokensRangeParams,
) -> Answer<Option<SemanticTokens>> {
    Ok(Some(encode(it, it.text.bytes(params.range))))
}

fn encode(it: &Snapshot, bytes: std::ops::Range<usize>) -> SemanticTokens {
    let (mut data, mut previous) = (Vec::new(), Position::default());
    for (span, class) in it.document.tokens(bytes) {
        let Some(token_type) = TOKEN_TYPES.iter().position(|it| it.0 == class) else { continue };
        let mut offset = span.start();
        // A run of numbers may have several lines, but a token of the protocol has one.
        for line in it.document.text()[span.range()].split(['\n', '\r']) {
            let Range { start, end } = it.text.range(Span::new(offset..offset + line.len()));
            offset += line.len() + 1;
            if !line.is_empty() {
                let column = if start.line == previous.line { previous.character } else { 0 };
                data.push(SemanticToken {
                    delta_line: start.line - previous.line,
                    delta_start: start.character - column,
                    length: end.character - start.character,
                    token_type: token_type as u32,
                    token_modifiers_bitset: 0,
                });
                previous = start;
            }
        }
    }
    SemanticTokens { result_id: None, data }
}
