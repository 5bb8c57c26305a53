//! The last line of defence: the output must lex to the input's tokens and comments.

use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic};
use crate::lexer::{TokenKind, Tokens, scan, trivia};

/// `output` stands for the tokens `range` with the gaps before them, and for the chunk's last gap
/// if they reach it.
pub fn compare(input: &Tokens, range: Range<usize>, output: &str) -> Result<(), Diagnostic> {
    let is_last = range.end == input.last();
    let bytes = input.end_before(range.start)..input.end_before(range.end + usize::from(is_last));
    if input.file()[bytes] == *output {
        return Ok(());
    }
    let (mut matched, mut end, mut is_same) = (range.start, 0, true);
    let mut next = |kind, range: Range<usize>| {
        is_same = is_same
            && input.kind(matched) == kind
            && has_same_text(input, matched, &output[end..range.end], range.start - end);
        matched += usize::from(is_same);
        end = range.end;
    };
    scan(output, &mut next);
    if is_last {
        next(TokenKind::End, output.len()..output.len());
    } else {
        is_same &= matched == range.end && end == output.len();
    }
    if is_same {
        return Ok(());
    }
    let message = "formatting would change the code here, so the file is left as it is";
    Err(Diagnostic::new(Code::Internal, input.span(matched), message)
        .with_help("this is a bug in mlirkit; please report it"))
}

/// `written` is a gap of `gap_length` bytes and then a token.
#[inline]
fn has_same_text(input: &Tokens, at: usize, written: &str, gap_length: usize) -> bool {
    let original = &input.file().as_bytes()[input.end_before(at)..input.end_before(at + 1)];
    if original == written.as_bytes() && input.gap_range(at).len() == gap_length {
        return true;
    }
    let (gap, token) = written.split_at(gap_length);
    let has_comments = gap.contains('/') || input.gap(at).contains('/');
    token == input.text(at) && (!has_comments || trivia::comments(gap).eq(trivia::comments(input.gap(at))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexer::TokenList;

    fn difference(input: &str, output: &str) -> Option<usize> {
        let tokens = TokenList::new(input, 0..input.len());
        let tokens = tokens.view(input);
 compare(&tokens, 0..tokens.last(), output).err().map(|error| error.span().start())
    }

    #[test]
    fn whitespace_may_change() {
        assert_eq!(difference("a  ( b ) // c  ", "a(b) // c\n"), None);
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
