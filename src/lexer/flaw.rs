//! Explains why a stretch of text is not a valid token. The lexer records only
//! [`Invalid`](super::TokenKind::Invalid), and the text is scanned again if an error is reported.

use super::{body, string};
use crate::diagnostic::{Code, Diagnostic, Span, quoted};

#[derive(Clone, Copy)]
pub(super) enum Flaw {
    StrayCharacter,
    /// Reported with the offset just after the opening quote.
    UnclosedString,
    UnknownEscape,
    UnclosedBody,
    UnbalancedBody,
}

/// The error for the invalid token at `start`. `text` ends where the token's chunk does.
pub fn explain_invalid(text: &str, start: usize) -> Diagnostic {
    let bytes = &text.as_bytes()[start..];
    let (skipped, flaw) = match bytes {
        [b'"', rest @ ..] => (1, string::scan_rest(rest).flaw),
        [b'@', b'"', rest @ ..] => (2, string::scan_rest(rest).flaw),
        [b'<', ..] => (0, body::scan(bytes, &mut Vec::new()).flaw),
        _ => (0, None),
    };
    let (offset, flaw) = flaw.unwrap_or((0, Flaw::StrayCharacter));
    let offset = start + skipped + offset;
    let character = Span::new(offset..text.ceil_char_boundary(offset + 1));
    let found = &text[character.range()];
    let invalid = |span, message: String| Diagnostic::new(Code::InvalidToken, span, message);
    match flaw {
        Flaw::StrayCharacter if matches!(found, "%" | "^" | "#" | "!" | "@") => {
            invalid(character, format!("expected a name directly after `{found}`"))
        }
        Flaw::StrayCharacter => {
            invalid(character, format!("unexpected character {}", quoted(found)))
        }
        Flaw::UnclosedString => {
            invalid(Span::new(offset - 1..offset), "this string is not closed on its line".into())
        }
        Flaw::UnknownEscape => invalid(character, "unknown escape in a string".into())
            .with_help(r#"the escapes are \", \\, \n, \t and two hex digits such as \0D"#),
        Flaw::UnclosedBody => {
            Diagnostic::new(Code::UnbalancedBracket, character, "this `<` is never closed")
        }
        Flaw::UnbalancedBody => {
            let message =
                format!("unbalanced `{found}` in the body of a dialect type or attribute");
            Diagnostic::new(Code::UnbalancedBracket, character, message)
                .with_related(Span::new(start..start + 1), "the body starts here")
        }
    }
}
