//! The last line of defence: the output must lex to the input's tokens and comments.

use crate::diagnostic::{Code, Diagnostic};
use crate::lexer::{TokenKind, Tokens, scan, trivia};

pub fn compare(input: &Tokens, output: &str) -> Result<(), Diagnostic> {
    let (mut matched, mut end, mut is_same) = (0, 0, true);
    let mut next = |kind, range: std::ops::Range<usize>| {
        is_same = is_same
            && input.kind(matched) == kind
            && input.text(matched) == &output[range.clone()]
            && has_same_comments(input.gap(matched), &output[end..range.start]);
        matched += usize::from(is_same);
        end = range.end;
    };
    scan(output, &mut next);
    next(TokenKind::End, output.len()..output.len());
    if is_same {
        return Ok(());
    }
    let message = "formatting would change the code here, so the file is left as it is";
    Err(Diagnostic::new(Code::Internal, input.span(matched), message)
        .with_help("this is a bug in mlirkit; please report it"))
}

#[inline]
fn has_same_comments(left: &str, right: &str) -> bool {
    let has_none = |gap: &str| !gap.bytes().any(|byte| byte == b'/');
    (has_none(left) && has_none(right)) || trivia::comments(left).eq(trivia::comments(right))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexer::TokenList;

    fn difference(input: &str, output: &str) -> Option<usize> {
        let tokens = TokenList::new(input, 0..input.len());
        compare(&tokens.view(input), output).err().map(|error| error.span().start())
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
