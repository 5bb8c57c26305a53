//! Formats a big text piece by piece, each while its tokens and its tree are in the cache.

use std::borrow::Cow;

use super::output::Output;
use super::writer::Page;
use super::{FormatOptions, heed_comments, lay_out_piece, piece};
use crate::lexer::chunk;
use crate::pipeline;
use crate::syntax::{Ledger, Piece};

/// `None` if only the whole tree can say what to do: the text has a finding, only some of its lines
/// may change, or a cut was a wrong guess.
pub fn lay_out<'a>(text: &'a str, options: &FormatOptions) -> Option<Cow<'a, str>> {
    if !pipeline::is_big(text.len()) || !options.lines.is_empty() {
        return None;
    }
    let (holds, pieces) = pipeline::beside(text.len(), || heed_comments(text), || cut(text));
    let holds = holds.ok().filter(|it| it.bytes.is_empty())?;
    let (pieces, start) = pieces?;
    let page = Page::new(text, start, options, holds);
    let (mut output, mut ledger, mut done) = (Output::new(text), Ledger::default(), start);
    pipeline::in_order(
        &pieces,
        || (),
        |(), piece| {
            let parsed = piece.parse(text, None, None)?;
            let own = piece::of_tokens(parsed.root(text), parsed.tokens.clone());
            Some((lay_out_piece(&own, &page).ok()?, parsed.names))
        },
        |piece, (written, names)| {
            // What lies between two chunks is no MLIR.
            output.push(&text[std::mem::replace(&mut done, piece.bytes.end)..piece.bytes.start]);
            output.push(&written);
            ledger.enter(piece, &names)
        },
    )?;
    output.push(&text[done..]);
    Some(output.finish())
}

/// The pieces of all chunks, and where the text starts.
fn cut(text: &str) -> Option<(Vec<Piece>, usize)> {
    let (parts, findings) = chunk::split(text);
    let chunks = parts.iter().filter(|part| part.is_mlir());
    let start = parts.first().filter(|_| findings.is_empty())?.range.start;
    Some((chunks.flat_map(|chunk| Piece::all_of(text, chunk)).collect(), start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_dumps_need_no_whole_tree() {
        let lines = |line: &str| {
            String::from_iter((0..20_000).map(|it| line.replace('N', &it.to_string())))
        };
        let (values, aliases) =
            (lines("  %N = demo.op loc(#locN)\n"), lines("#locN = loc(unknown)\n"));
        for [head, tail] in [
            ["func.func @f(\n    %a: i8\n) {", "}"],
            ["\"demo.outer\"() ({", "}) {size = 1} : () -> ()"],
        ] {
            let text = format!("{head}\n{values}{tail}\n{aliases}");
            let formatted = lay_out(&text, &FormatOptions::new());
            assert!(matches!(formatted, Some(Cow::Borrowed(same)) if same == text), "{head}");
        }
    }
}
