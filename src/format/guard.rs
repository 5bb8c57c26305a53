//! Checks the formatter's work: the output must lex to the same tokens and comments as the input.

use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic};
use crate::lexer::{NO_GRAMMARS, TokenKind, Tokens, scan, trivia};
use crate::simd;
use crate::syntax::{Chunk, Node, parse_chunks};

/// The formatted text of one piece: each token with the gap before it. The last piece of a chunk
/// also has the gap at the chunk's end.
pub struct FormattedPiece {
    pub text: String,
    pub seams: Vec<Seam>,
}

/// A place where the output is known to line up with the input: the start of the gap before a
/// statement that starts a line. The text between two seams is compared on its own, and is not
/// lexed if only its indentation changed.
#[derive(Clone, Copy)]
pub struct Seam {
    pub token: usize,
    pub offset: usize,
}

pub fn compare(
    input: &Tokens,
    range: Range<usize>,
    written: &FormattedPiece,
) -> Result<(), Diagnostic> {
    let bytes = input.end_before(range.start)
        ..input.end_before(range.end + usize::from(range.end == input.last()));
    if input.file()[bytes] == written.text {
        return Ok(());
    }
    let mut from = Seam { token: range.start, offset: 0 };
    let end = Seam { token: range.end, offset: written.text.len() };
    for &to in written.seams.iter().filter(|seam| seam.token > range.start).chain([&end]) {
        let (tokens, text) = (from.token..to.token, &written.text[from.offset..to.offset]);
        if !is_only_moved(input, tokens.clone(), &written.text, from.offset..to.offset)
            && !is_only_wrapped(input, tokens.clone(), text)
            && let Some(at) = first_difference(input, tokens, text)
        {
            let message = "formatting would change the code here, so the file is left as it is";
            return Err(Diagnostic::new(Code::Internal, input.span(at), message)
                .with_help("this is a bug in mlirkit; please report it"));
        }
        from = to;
    }
    Ok(())
}

/// Checks that the output has the same operations as the input. Indentation can decide where an
/// opaque operation ends, so indenting only some lines may change that. `action` says which.
pub fn compare_operations(
    input: &str,
    chunks: &[Chunk],
    output: &str,
    action: &str,
) -> Result<(), Diagnostic> {
    fn operations<'a>(text: &'a str, chunks: &'a [Chunk]) -> impl Iterator<Item = Node<'a>> {
        chunks.iter().filter_map(|chunk| chunk.root(text)).flat_map(Node::operations)
    }
    let (output_chunks, _) = parse_chunks(output);
    let mut after = operations(output, &output_chunks).map(Node::range);
    let Some(changed) =
        operations(input, chunks).find(|before| after.next() != Some(before.range()))
    else {
        return Ok(());
    };
    let message =
        format!("left unformatted, because {action} would change where this operation ends");
    Err(Diagnostic::new(
        Code::PinnedPositions,
        changed.tokens().span(changed.first_token()),
        message,
    ))
}

/// Whether these bytes of the output, and these tokens with the gap before them, each start with a line
/// break, and are the same byte for byte after their indentation.
#[inline]
fn is_only_moved(input: &Tokens, range: Range<usize>, output: &str, bytes: Range<usize>) -> bool {
    let old = input.end_before(range.start)..input.end_before(range.end);
    let (old, new) = (after_indentation(input.file(), old), after_indentation(output, bytes));
    range.end < input.last() && old.is_some() && old == new
}

/// `None` unless the bytes start with a line feed.
#[inline(always)]
fn after_indentation(text: &str, bytes: Range<usize>) -> Option<&[u8]> {
    // The search is quickest if it may read past a short line.
    let rest = text.as_bytes()[bytes.start..].strip_prefix(b"\n")?;
    rest.get(simd::leading_spaces(rest)..bytes.len().checked_sub(1)?)
}

/// Whether `text` is these tokens and their gaps byte for byte, but for gaps that became a line break
/// and indentation. Such a gap must have had only blanks, or else lie just inside a bracket or after
/// a comma, so no token can split or join.
fn is_only_wrapped(input: &Tokens, range: Range<usize>, text: &str) -> bool {
    let (file, end) = (input.file().as_bytes(), input.end_before(range.end));
    let (mut old, mut new, mut at) = (input.end_before(range.start), text.as_bytes(), range.start);
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\n');
    if range.end == input.last() || !new.starts_with(b"\n") {
        return false;
    }
    while file[old..end] != *new {
        let same = simd::common_prefix(&file[old..end], new);
        while at < range.end && input.end_before(at + 1) <= old + same {
            at += 1;
        }
        let gap = input.gap_range(at);
        if at == range.end || gap.start < old || gap.end < old + same {
            return false;
        }
        let rest = &new[gap.start - old..];
        let (new_gap, rest) = rest.split_at(rest.iter().take_while(|it| is_blank(it)).count());
        let previous = input.kind_before(at);
        let is_apart = !gap.is_empty()
            || previous.is_opener()
            || previous == TokenKind::Comma
            || input.kind(at).is_closer();
        let is_break = new_gap.contains(&b'\n') && file[gap.clone()].iter().all(is_blank);
        if !(is_apart && is_break && rest.starts_with(input.bytes(at))) {
            return false;
        }
        (old, new, at) = (input.end_before(at + 1), &rest[input.bytes(at).len()..], at + 1);
    }
    true
}

/// The index of the first input token in `range` that `text` does not reproduce, with its comments.
fn first_difference(input: &Tokens, range: Range<usize>, text: &str) -> Option<usize> {
    let (mut matched, mut end, mut is_same) = (range.start, 0, true);
    let mut next = |kind, token: Range<usize>| {
        let gap = end..token.start;
        // Without its line break, the first token could run into the one before the seam.
        let is_apart =
            matched > range.start || matched == 0 || text[gap.clone()].contains(['\n', '\r']);
        is_same = is_same && is_apart && input.kind(matched) == kind && {
            let old_gap = input.gap_range(matched);
            let old = &input.file().as_bytes()[old_gap.end..input.end_before(matched + 1)];
            let has_no_room_for_comments = old_gap.len().max(gap.len()) < "//".len();
            old == &text.as_bytes()[token.clone()]
                && (has_no_room_for_comments
                    || has_same_comments(&input.file()[old_gap], &text[gap]))
        };
        matched += usize::from(is_same);
        end = token.end;
    };
    scan(text, 0, NO_GRAMMARS, |token| next(token.kind, token.start..token.end));
    if range.end == input.last() {
        next(TokenKind::End, text.len()..text.len());
    } else {
        is_same &= matched == range.end && end == text.len();
    }
    (!is_same).then_some(matched.min(input.last()))
}

fn has_same_comments(left: &str, right: &str) -> bool {
    let has_none = |gap: &str| !gap.bytes().any(|byte| byte == b'/');
    (has_none(left) && has_none(right)) || trivia::comments(left).eq(trivia::comments(right))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexer::TokenList;

    fn difference(input: &str, output: &str) -> Option<usize> {
        let tokens = TokenList::new(input, 0..input.len(), NO_GRAMMARS);
        let tokens = tokens.view(input);
        let written = FormattedPiece { text: output.into(), seams: Vec::new() };
        compare(&tokens, 0..tokens.last(), &written).err().map(|error| error.span().start())
    }

    #[test]
    fn whitespace_may_change() {
        assert_eq!(difference("a  ( b ) // c  ", "a(b) // c\n"), None);
    }

    #[test]
    fn only_new_indentation_counts_as_a_move() {
        let input = "x\n  a.b %c\nend";
        let tokens = TokenList::new(input, 0..input.len(), NO_GRAMMARS);
        let is_moved = |new: &str| is_only_moved(&tokens.view(input), 1..3, new, 0..new.len());
        assert!(is_moved("\na.b %c") && is_moved(&format!("\n{}a.b %c", " ".repeat(70))));
        for new in ["", "\n  ", "  a.b %c", "\n  a.b%c", "\n  a.b %c ", "\n  a.b %d"] {
            assert!(!is_moved(new), "{new}");
        }
    }

    #[test]
    fn only_a_line_break_between_tokens_needs_no_lexing() {
        let input = "x\n  a.b(%c, %d) \"e f\" !g<h> // i\n j\nend";
        let tokens = TokenList::new(input, 0..input.len(), NO_GRAMMARS);
        let (tokens, own) = (tokens.view(input), &input[1..input.len() - "\nend".len()]);
        let is_wrapped =
            |old, new| is_only_wrapped(&tokens, 1..tokens.last() - 1, &own.replace(old, new));
        assert!(is_wrapped("  a.b(%c, %d) ", "a.b(\n  %c,\n  %d\n)\n  "));
        for (old, new) in [
            ("e f", "e\nf"),
            ("g<", "g\n<"),
            (" // i", ""),
            ("%d", "\n%x"),
            (" j", ""),
            (" j", "j k"),
        ] {
            assert!(!is_wrapped(old, new), "{new}");
        }
    }

    #[test]
    fn tokens_and_comments_may_not() {
        assert_eq!(difference("a b c", "a bc"), Some(2));
        assert_eq!(difference("a b", "a"), Some(2));
        assert_eq!(difference("a", "a b"), Some(1));
        assert_eq!(difference("a //--\nb", "a // --\nb"), Some(7));
        assert_eq!(difference("#a.b<1,2>", "#a.b<1, 2>"), Some(4));
    }
}
